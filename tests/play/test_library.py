"""The library, as a GM and players use it."""

import pytest

from bot.text import limits
from tests.play.taps import by_taps

RAGE = "instant, 2 stamina, self, +1 crit, 3 rounds"
PASTE = rf"""
    gm: /gm library paste
    gm: submit text:Berserker\nRage: {RAGE}\nGash: on hit, bleeding, 2 rounds\nCleave (tier 2): 2 foes, attack\nUndying (tier 3): self, heal 3 wounds, once per rest\nItems\nRed Draught: heal 2 wounds\nConditions\nBleeding: 1 wound each round
"""


@pytest.fixture
async def stocked(king):
    await king(PASTE)
    return king


async def lines(t, name):
    return {each.name: each.does for each in (await t.get(name)).abilities}


async def test_a_tree_gives_what_the_tier_allows_and_follows_the_level(stocked):
    t = stocked
    assert "Berserker (tree)" in await t.suggest("ana", "character ability add", "name", "ber")
    await t("ana: /character ability add name:berserker")
    assert list(await lines(t, "Ysolde")) == ["Rage", "Gash", "Cleave"]
    await t("ana: /character ability remove name:Gash \n ana: /character edit field:level value:5")
    assert list(await lines(t, "Ysolde")) == ["Rage", "Cleave", "Undying"]
    await t("ana: /character ability add name:Cleave does:3 foes, attack")
    await t("ana: /character edit field:level value:1")
    assert list(await lines(t, "Ysolde")) == ["Rage", "Cleave"]
    await t("ana: /character ability remove name:Berserker")
    await t("ana: /character edit field:level value:9")
    assert list(await lines(t, "Ysolde")) == ["Cleave"]


async def test_an_item_and_a_condition_are_taken_by_name(stocked):
    await stocked("ana: /item add name:3 red draughts \n ana: /item add name:Red Draught")
    await stocked("ana: /condition add targets:Ysolde name:bleeding rounds:2")
    await stocked("gm: /gm time amount:5 rounds")
    ysolde = await stocked.get("Ysolde")
    held = [(each.name, each.count, each.does) for each in ysolde.items]
    assert held == [("Red Draught", 4, "potion, 1 ally, heal 2 wounds")]
    assert ysolde.wounds == 2


async def test_a_change_is_offered_to_unedited_copies_and_outlives_a_restart(stocked):
    t, new = stocked, "instant, self, +2 crit, 3 rounds"
    out = await t(f"""
        ana: /character ability add name:Rage
        ben: /character ability add name:Rage does:self, +1 ac, 1 round
        gm: /gm bestiary add name:Orc
        gm: /character ability add name:Rage who:Orc
        gm: /gm library add name:rage does:{new}
    """)
    assert "Ysolde and the saved Orc." in out.only("gm")
    assert await lines(t, "Ysolde") == {"Rage": RAGE}
    assert "Orc" not in (await t("restart \n gm: click Update them")).table
    assert await lines(t, "Ysolde") == {"Rage": new}
    assert await lines(t, "Corvin") == {"Rage": "action, self, +1 ac, 1 round"}
    assert (await t.campaign()).saved_foe("Orc").abilities[0].does == new
    assert "Nothing is left" in await t.refused("gm: click Update them")
    await t("gm: /undo")
    assert await lines(t, "Ysolde") == {"Rage": RAGE}


async def test_a_changed_condition_and_a_grown_tree_reach_their_sheets(stocked):
    await stocked("""
        ana: /character ability add name:Berserker
        gm: /gm library add name:Bleeding does:2 wounds each round, -1 ac
        gm: click Update them
        gm: /gm library add name:Howl does:foes, -1 attack, 1 round tree:Berserker tier:2
        gm: click Update them
        ben: /character ability add name:Gash
    """)
    gash = "on hit, 2 wounds each round, -1 ac, 2 rounds, called Bleeding"
    held = await lines(stocked, "Ysolde")
    assert (held["Gash"], "Howl" in held) == (gash, True)
    assert await lines(stocked, "Corvin") == {"Gash": gash}


async def test_a_condition_with_a_trigger_is_granted_by_a_line(king):
    await king("""
        gm: /gm library add name:Thorny does:when hit, 1 wound kind:condition
        ana: /character ability add name:Bark does:self, thorny, 3 rounds
        gm: /gm library add name:Thorny does:when hit, 2 wounds
        gm: click Update them
    """)
    bark = "action, self, 3 rounds, called Thorny, grants: when hit, 1 foe, 2 wounds"
    assert await lines(king, "Ysolde") == {"Bark": bark}


async def test_no_player_finds_a_secret_entry_or_a_foes_ability(stocked):
    t = stocked
    await t("""
        gm: /gm library add name:Doomword does:1 foe, 7 wounds secret:true
        gm: /gm library add name:Doomword does:1 foe, 8 wounds
        gm: /gm library add name:Doomed does:-7 ac kind:condition secret:true
    """)
    assert "Doomword" in await t.suggest("gm", "character ability add", "name", "doom")
    assert not await t.suggest("ana", "character ability add", "name", "doom")
    assert not await t.suggest("ana", "gm library remove", "name", "doom")
    assert "Doomed" not in await t.suggest("ana", "condition add", "name", "doom")
    for typed in ("name:doom", "name:doomwor", "name:Kneel", "name:Hex does:1 foe, doomed"):
        await t.refused(f"ana: /character ability add {typed}")
    for command in ("list", "export", "paste"):
        assert "Only a GM" in await t.refused(f"ana: /gm library {command}")
    assert "secret" in await t.refused("gm: /gm library add name:Doomword does:self tree:Berserker")
    assert "Doom" not in t.ever_seen_by("ana")


async def test_an_export_imports_back_whole_and_an_edit_moves_an_ability(stocked):
    t = stocked
    await t(f"""
        gm: /gm library add name:Rage does:{RAGE} tree:Wild tier:4
        gm: /gm library add name:=Doom does:1 foe, 7 wounds, note: a "word" secret:true
        gm: /gm library export
        gm: save library.csv
    """)
    before = await t.rows()
    await t("gm: /undo \n gm: /undo \n gm: /undo \n gm: /gm library import file:library.csv")
    assert await t.rows() == before
    file = t.folder / "library.csv"
    file.write_bytes(file.read_bytes().replace(b"Wild", b"Feral"))
    await t("gm: /gm library import file:library.csv")
    assert list((await t.campaign()).trees.names) == ["Berserker", "Feral"]


async def test_removing_an_entry_leaves_copies_and_makes_room(stocked, monkeypatch):
    t = stocked
    monkeypatch.setattr(limits, "LIBRARY", 6)
    assert "at most 6 entries" in await t.refused("gm: /gm library add name:Hum does:self")
    await t("ana: /character ability add name:Cleave \n gm: /gm library remove name:Cleave")
    assert list((await t.campaign()).trees["Berserker"]) == ["Rage", "Gash", "Undying"]
    assert "Cleave" in await lines(t, "Ysolde")
    await t("gm: /gm library add name:Rage does:heal 1 wound kind:item")
    assert "Rage (ability) or Rage (item)" in await t.refused("gm: /gm library remove name:Rage")
    await t("gm: /gm library remove name:Rage (item)")
    assert "Rage · Tier 1" in (await t("gm: /gm library list search:berserker")).only("gm")


@pytest.mark.parametrize("command", ["character ability add", "item add", "gm library add"])
async def test_unknown_words_are_kept_as_a_note_in_one_tap(king, command):
    who = "" if "library" in command else "who:Ysolde"
    told = await king.refused(f"gm: /{command} name:Tea does:heal 1 wound, minty, steams {who}")
    assert "“minty” and “steams”" in told
    await king("gm: click Keep as a note")
    assert "heal 1 wound, note: minty, steams" in str(await king.rows())


async def test_two_pasted_trees_are_played_by_taps(t):
    played = await by_taps(t, "trees.txt")
    told = "\n".join(out.table for _, out in played)
    order = [
        "Hexer is Paralyzed (5 rounds)",
        "Sneak Attack: 3d6 (1, 2, 3) = 6",  # One die for each two of five levels, rounded up.
        "Paralyzed ends for Hexer",
        "Wolf joins the fight",
        "Scorch comes to nothing",
        "Torvald takes the hit instead",
        "Wolf leaves the fight",
    ]
    plain = told.replace("*", "")
    assert sorted(order, key=plain.index) == order
    assert (await t.get("Maeve")).effect("Courage")
