"""Messages on a screen of 40 columns, and playing by taps alone."""

import textwrap

import pytest

from bot.views.kit.markup import PHONE, escape, width
from tests.harness import is_tracker


def rows(shown):
    """As a phone wraps it, with an emoji two columns wide."""
    lines = shown.words.splitlines()
    padded = ("".join("x" * width(c) if ord(c) > 127 else c for c in line) for line in lines)
    return sum(len(textwrap.wrap(line, PHONE)) or 1 for line in padded)


def wrapped(shown):
    return [line for line in shown.words.splitlines() if width(escape(line)) > PHONE]


@pytest.mark.parametrize("system", ["king", "earthblood"])
async def test_the_welcome_is_at_most_8_rows(t, system):
    [welcome] = (await t(f"gm: /campaign start system:{system} name:The Sunken Crypt")).news
    assert rows(welcome) <= 8
    assert "(House rules)" in welcome.text


@pytest.mark.parametrize(
    ("system", "leader", "minions"),
    [
        ("king", "Crypt Cantor", "Drowned Thrall"),
        ("earthblood", "Barrow King role:leader stats:hp 60", "Bog Raider"),
    ],
)
async def test_an_ordinary_fights_tracker_is_at_most_13_rows_and_none_wraps(
    t, system, leader, minions
):
    heroes = ["Ysolde of the Marsh", "Corvin", "Brother Aldous", "Wren"]
    await t(f"gm: /campaign start system:{system}")
    for player, hero in zip(("ana", "ben", "cy", "di"), heroes, strict=True):
        await t(f"{player}: /character create name:{hero} level:9")
    await t(f"""
        gm: /combat start
        gm: /combat add name:{leader}
        gm: /combat add name:{minions} count:6
        gm: /combat begin
    """)
    await t.skip_declarations()
    await t(f"""
        gm: /damage targets:party amount:5
        gm: /damage targets:{minions} 1, {minions} 4 amount:30
        gm: /damage targets:{minions} 2 amount:1
        gm: /condition add targets:party name:Shaken rounds:3
        gm: /condition add targets:Corvin, {minions} 3 name:Entangled
        gm: /condition add targets:Corvin name:Cursed by the drowned choir rounds:10
    """)
    await t.finish_round()
    for tracker in filter(is_tracker, t.everything):
        assert (rows(tracker) <= 13, wrapped(tracker)) == (True, []), tracker.words
    await t("gm: /condition add targets:Wren name:Hopelessly tangled in the kelp rounds:9")
    await t("gm: /condition add targets:Wren name:Wet")
    assert "Wet" in t.tracker, "a long condition crowds out no short one"
    assert "Cursed by the drowned choir" in (await t("ana: /combat show")).table


async def test_a_king_spell_on_7_foes_is_at_most_10_rows_with_the_dice_a_tap_away(king):
    await king("""
        ben: /character spell add name:Frost Fan tier:2 type:cold save:sense
        gm: /combat start
        gm: /combat add name:Crypt Cantor
        gm: /combat add name:Drowned Thrall count:6
    """)
    await king.fix_order("Corvin", "Ysolde", "Crypt Cantor", "Drowned Thrall")
    await king("gm: /combat begin \n gm: /combat proceed \n ben: select Frost Fan")
    await king.skip_declarations()
    out = await king("dice d6: 6 6 6 6 6 6 2 2 6 6 2 2 2 2 2 2 \n ben: /cast targets:foes")
    [cast] = [each for each in out.news if each.where == "table" and not is_tracker(each)]
    assert rows(cast) <= 10, cast.words
    assert ("❌ Failed" in cast.words, "✅ Saved" in cast.words) == (True, True)
    assert (await king("ana: click Dice")).only("ana").count("Sense save") == 7


async def test_an_earthblood_spell_on_7_foes_is_at_most_10_rows(earth):
    await earth("""
        gm: /combat start
        gm: /combat add name:Ghoul stats:hp 60
        gm: /combat add name:Gore Boar count:2 stats:hp 60
        gm: /combat add name:Bog Raider count:4 stats:hp 1
    """)
    await earth.begin("Maeve", "Torvald", "Ghoul", "Gore Boar", "Bog Raider")
    out = await earth("""
        dice d20: 19 2 2 19 3 19 4 5
        dice d8: 8 8 8
        ben: /bloodcraft effect:Vital Burst targets:foes
    """)
    [cast] = [each for each in out.news if each.where == "table" and not is_tracker(each)]
    assert rows(cast) <= 10, cast.words
    assert "Bog Raider 1, 3, 4: defeated" in cast.words
    assert "d20 (19)" in (await earth("gm: click Dice")).only("gm")


async def test_a_sheet_rolls_its_checks_saves_and_skills_for_its_player_alone(earth):
    await earth("ana: /character sheet")
    assert "Torvald: STR check" in (await earth("restart \n ana: click STR")).table
    assert "Torvald: Will save" in (await earth("ana: click Will")).table
    assert "Torvald: Stealth" in (await earth("ana: select Stealth")).table
    assert "Torvald" in await earth.refused("ben: click Will")


async def test_the_picker_explains_each_maneuver_and_warns_whoever_acts_first(brawl):
    await brawl.fix_order("Ysolde", "Corvin", "Ogre")
    out = await brawl("gm: /combat begin \n gm: /combat proceed")
    assert "Defend: +2 AC until your turn starts" in out.dm("ben")
    assert ("end at once" in out.dm("ana"), "end at once" in out.dm("ben")) == (True, False)


async def test_end_turn_asks_before_it_throws_a_declared_spell_away(brawl):
    await brawl("ben: /character spell add name:Spark tier:1")
    await brawl.fix_order("Corvin", "Ysolde", "Ogre")
    await brawl("gm: /combat begin \n gm: /combat proceed \n ben: select Spark")
    await brawl.skip_declarations()
    assert "Spark is declared, and not yet used" in await brawl.refused("ben: click End turn")
    await brawl("ben: click End turn anyway")
    assert await brawl.acting() == "Ysolde"


async def test_the_form_for_a_hero_has_a_menu_of_the_ready_made(t):
    await t("gm: /campaign start system:king \n ana: click Make my own")
    assert "Warden" in [o["label"] for o in t.stage.form_fields("ana")["template"]["options"]]
    await t("ana: submit name:Ysolde template:Warden")
    assert (await t.get("Ysolde")).tree == "body"


async def test_a_hidden_and_a_shown_group_are_told_apart_in_the_gms_picker(king):
    out = await king("""
        gm: /combat start
        gm: /combat add name:Rat count:2
        gm: /combat add name:Rat count:2 hidden:true
        gm: /combat begin
    """)
    assert "<Rat ×2… " in out.only("gm")
    assert "<Rat ×2 (hidden)… " in out.only("gm")


async def test_the_menu_gains_stabilize_when_someone_falls(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    assert "Stabilize" in (await brawl("gm: /damage targets:Corvin amount:8")).table


async def test_a_tracker_posted_as_plain_content_is_redrawn_in_place(brawl):
    old = [shown for shown in brawl.everything if is_tracker(shown)][-1].message
    old.content, old.components, old.flags = "### Getting ready", [], 0
    out = await brawl("restart \n gm: /combat begin")
    [new] = filter(is_tracker, out.news)
    assert (new.message.id, new.message.content) == (old.id, "")
    assert "Round 1" in new.text


async def test_a_crowded_sheet_and_turn_keep_their_controls(skirmish):
    line = "standard, 1 foe, 1d6 fire, note: " + "a long note " * 8
    for number in range(14):
        await skirmish(f"ben: /character ability add name:Trick {number} does:{line}")
        await skirmish(f"ben: /item add name:Flask {number} does:heal 1d8")
    sheet = (await skirmish("ben: /character sheet")).table
    assert all(part in sheet for part in ("(Trick 0)", "Flask 13", "(Vital save)", "4 more"))
    await skirmish("gm: /gm set targets:Torvald field:hp value:=-1")
    turn = (await skirmish.begin("Maeve", "Torvald", "Ghoul")).table
    assert all(part in turn for part in ("Trick 13", "Rend Life", "Stabilize", "(React)"))
    assert "uses Trick 13" in (await skirmish("ben: select Trick 13 \n ben: select Ghoul")).table


async def test_an_ability_and_an_item_are_buttons_on_the_sheet(earth):
    await earth("""
        ana: /character ability add name:Hardiness does:standard, self, 1d10 temporary hp, 2 per day
        ana: /item add name:Gold count:30
        ana: /character sheet
    """)
    assert "Torvald uses Hardiness (1 left)" in (await earth("ana: click Hardiness")).table
    sheet = (await earth("ana: /status \n ana: click Sheet")).only("ana")
    assert ("Hardiness (1 of 2 left)" in sheet, "Gold ×30" in sheet) == (True, True)
