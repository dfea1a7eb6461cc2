import itertools
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.engine.core.game import Scene
from bot.rules.games.registry import GAMES
from bot.sheets import campaign_file, file_format, files, upgrade, upgrade_squads
from bot.text.refusal import Refusal

FIXTURES = Path(__file__).parents[1] / "fixtures"


async def exported(t, step):
    await t(step)
    return t.stage.newest_file(step.partition(":")[0])[1]


UNTOUCHED = ("name", "strike", "paused")  # Nobody writes a paused action's steps by hand.


def shouted(tree):
    """Keys in capitals, numbers in quotes and words in title case."""
    if isinstance(tree, dict):
        return {
            key.upper().replace("_", " "): each if key in UNTOUCHED else shouted(each)
            for key, each in tree.items()
        }
    if isinstance(tree, list):
        return [shouted(each) for each in tree]
    return tree if tree is None else str(tree).title()


def holds(new, old):
    """Whether a file says all that an older one did. It may have fields that came later."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], each) for key, each in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("system", GAMES)
async def test_a_character_round_trips_exactly(t, system):
    hero = GAMES[system].stock.heroes[3].name
    await t(f"""
        gm: /campaign start system:{system}
        ana: /character create name:Éowyn template:{hero} level:4
        ana: /damage targets:Éowyn amount:2
        ana: /condition add targets:Éowyn name:Hexed rounds:5 modifier:-1 ac, advantage on saves
    """)
    first = await exported(t, "ana: /character export")
    await t(
        f"ana: save a.json \n channel two \n gm: /campaign start system:{system} \n ben: /character import file:a.json"
    )
    assert await exported(t, "ben: /character export") == first


SAVED = {
    "as-is": (lambda tree: tree, "utf-8-sig"),
    "shouted": (shouted, "utf-16"),
}


@pytest.mark.parametrize("name", sorted(path.stem for path in FIXTURES.glob("*.json")))
@pytest.mark.parametrize("saved", SAVED)
async def test_a_released_file_imports_whole_however_it_was_saved(t, name, saved):
    (edit, encoding), (system, kind, _) = SAVED[saved], name.split("-")
    original = json.loads((FIXTURES / f"{name}.json").read_bytes())
    text = json.dumps(edit(original), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    (t.folder / "edited.json").write_bytes(text.encode(encoding))
    await t(f"gm: /campaign start system:{system} \n gm: /{kind} import file:edited.json")
    again = await exported(t, f"gm: /{kind} export")
    upgrade_squads.campaign_file(original, system, original["version"])
    getattr(upgrade, f"{kind}_file")(original, system)  # These have tests of their own.
    if edit is shouted:  # A macro's or an encounter's name keeps the case that it is given.
        again, original = again.lower(), json.loads(json.dumps(original).lower())
    assert holds(json.loads(again), original | {"version": 3})


async def test_a_released_file_made_while_saves_wait_on_fate_plays_on(t):
    imported = await t(f"gm: /campaign import file:{FIXTURES / 'midway' / 'king-open-save-1.json'}")
    for shown in (imported, await t("gm: /combat show")):
        (text,) = (each.text for each in shown.news if "Ysolde has yet to decide" in each.text)
        assert "(Accept)" in text
    await t("gm: /next")
    # Each had Vigor 2, and takes the Dirge's 2 wounds.
    assert [(await t.get(name)).vigor for name in ("Ysolde", "Corvin", "Pell")] == [0, 0, 2]


async def test_a_sheet_may_leave_out_every_default_and_replaces_its_owners_own(king):
    (king.folder / "a.json").write_text(
        '{"character": {"name": "YSOLDE", "Body": "18", "armor": "Heavy"}}'
    )
    assert "already someone called Ysolde" in await king.refused(
        "ben: /character import file:a.json"
    )
    await king("ana: /character import file:a.json")
    hero = await king.get("Ysolde")
    assert (hero.body, hero.armour, hero.owner) == (18, "heavy", king.stage.person("ana").id)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"character": {"name": "A", "body": 30}}', "character.body can be at most 22"),
        ('{"character": {"name": "A", "body": true}}', "character.body must be a whole number"),
        ('{"character": {"name": "A", "bdoy": 12}}', "Did you mean body"),
        ('{"character": {"name": "A", "body": 12, "Body": 14}}', "twice"),
        (
            '{"character": {"name": "A", "spells": [{"name": "B", "save": "luck"}]}}',
            "B: I do not know the phrase “luck save",
        ),
        (
            '{"character": {"name": "A", "spells": [{"name": "B"}, {"name": "b"}]}}',
            "character.abilities holds b twice",
        ),
        ('{"character": {"body": 12}}', "character.name is missing"),
        ('{"character": {"name": "A", "owner": 5}}', "cannot set owner"),
        ('{"character": {"name": "A"}, "gms": [5]}', "unknown field"),
        ('{"system": "earthblood", "character": {"name": "A"}}', "is not KING"),
        ('{"version": 4, "character": {"name": "A"}}', "version"),
        ('{"character": {"name": "A",}}', "line 1"),
        pytest.param('{"a":' * 40_000, "nests too deeply", id="deep"),
        pytest.param(" " * 1_100_000, "1 MB", id="large"),
    ],
)
async def test_a_wrong_file_is_refused_whole_naming_the_field(king, text, reason):
    (king.folder / "a.json").write_text(text)
    assert reason in await king.refused("ana: /character import file:a.json")


def test_a_file_of_the_other_kind_is_pointed_to_its_command():
    with pytest.raises(Refusal, match="Use /character import"):
        file_format.decode(b'{"format": "kingsblood-character"}', "campaign")


async def test_a_campaign_moves_house_mid_fight_and_grants_nobody_gm_rights(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    first = await exported(brawl, "gm: /campaign export")
    await brawl("gm: save c.json")
    assert "Only a GM" in await brawl.refused("ana: /campaign import file:c.json replace:true")
    assert "replace:True" in await brawl.refused("gm: /campaign import file:c.json")
    await brawl("channel two \n cy: /campaign import file:c.json")
    assert await exported(brawl, "cy: /campaign export") == first
    assert "Only a GM" in await brawl.refused("gm: /gm screen")
    assert "Corvin to act" in (await brawl("ana: click End turn")).table


def paths(tree, path=()):
    children = (
        tree.items()
        if isinstance(tree, dict)
        else enumerate(tree)
        if isinstance(tree, list)
        else ()
    )
    return [
        found for key, child in children for found in [(*path, key), *paths(child, (*path, key))]
    ]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@settings(max_examples=200)
@given(st.sampled_from(sorted(FIXTURES.glob("*.json"))), st.data())
def test_any_file_gives_a_result_or_a_refusal(fixture, data):
    tree = part = json.loads(fixture.read_bytes())
    *route, last = data.draw(st.sampled_from(paths(tree)))
    for key in route:
        part = part[key]
    part[last] = data.draw(JSON)
    content = data.draw(
        st.just(json.dumps(tree).encode()) | st.binary() | st.text().map(str.encode)
    )
    game = GAMES[fixture.name.split("-")[0]]
    try:
        if "campaign" in fixture.name:
            scene = Scene(game, {}, None, itertools.count(1).__next__)
            campaign_file.install(scene, campaign_file.read(content), [1], 0)
            stored = scene.changes()
        else:
            stored = {"creature:1": files.read_character(game, content).model_dump_json()}
    except Refusal:
        return
    assert all(game.shapes.of(key).validate_json(row) is not None for key, row in stored.items())


def bytes_on_disk(t):
    return b"".join(path.read_bytes() for path in t.folder.glob("table.db*"))


async def test_erasure_takes_a_persons_data_from_every_table_journal_included(brawl):
    await brawl("""
        ana: /macro save name:mine dice:d20 # Mymacro
        ana: /roll dice:d20 # Mynote
        gm: /campaign gm add:ana
        gm: /gm request stat:body
        gm: click Roll
        gm: /attack who:Ogre targets:Ysolde
        gm: /character edit who:Ysolde field:name value:Isolt
        gm: /combat begin
        ana: /privacy
        ana: click Erase my data
        ana: click Erase everything
    """)
    ana = brawl.stage.person("ana").id
    assert [
        word
        for word in (b"Ysolde", b"Isolt", b"Mynote", b"Mymacro", str(ana).encode())
        if word in bytes_on_disk(brawl)
    ] == []
    with closing(sqlite3.connect(brawl.folder / "table.db")) as db:
        assert str(ana) not in "".join(db.iterdump())
    assert "nothing left" in await brawl.refused("gm: /undo")
    assert "Isolt" not in brawl.tracker
    assert "Corvin" in (await brawl("gm: /combat proceed")).table


async def test_deleting_a_campaign_asks_first(brawl):
    assert "cannot be undone" in await brawl.refused("gm: /campaign delete")
    await brawl("gm: click Cancel \n gm: /campaign delete \n wait 1h")
    assert "too old" in await brawl.refused("gm: click Delete for good")
    await brawl("gm: /campaign delete \n gm: click Delete for good")
    assert (
        await brawl.rows(),
        b"Ysolde" in bytes_on_disk(brawl),
        brawl.stage.channel.pinned_messages(),
    ) == (None, False, [])


@pytest.mark.parametrize("gone", ["channel", "server", "channel, while the bot was down"])
async def test_a_campaign_whose_home_is_gone_is_erased_after_thirty_days(king, gone):
    stage = king.stage
    if "down" in gone:
        await stage.bot.remove_cog("Clock")
    stage.env.backend.remove_guild(
        stage.guild.id
    ) if gone == "server" else stage.env.backend.delete_channel(stage.channel.id)
    await stage.env.settle()
    await king("restart \n wait 29 days")
    assert await king.rows()
    await king("restart \n wait 2 days")
    assert await king.rows() is None


def test_an_id_saved_with_a_decimal_point_keeps_every_digit():
    text = b'{"system": "king", "name": "A", "creatures": [{"name": "B", "owner": 1456074443980800037.0}]}'
    assert (
        json.loads(campaign_file.read(text).checked)["creatures"][0]["owner"] == 1456074443980800037
    )
