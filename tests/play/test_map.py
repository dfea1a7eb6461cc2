"""The picture of a battlefield, and its words."""

import itertools

import pytest

from bot.rules.engine.player_view import PlayerView
from bot.views.cards import map as map_card
from bot.views.kit.map import arranged, drawn
from bot.workers.process import JobFailed, TooHeavy

OPENING = """
    gm: /campaign start system:king
    ana: /character create name:Ysolde level:3 template:Warden
    ben: /character create name:Corvin level:3 template:Wizard
    gm: /combat start
    gm: /combat battlefield zones:Road, Bridge (half cover), Far Bank
    gm: /combat add name:Rat count:2 stats:ac 12 zone:Bridge
"""
LURKER = "gm: /combat add name:Rat stats:ac 12 hidden:true zone:Road"


@pytest.fixture
async def bridge(t, monkeypatch):
    """A fight not yet begun. Its pictures are drawn in this process, which is quicker."""

    async def run(user, job, limits):
        return job()

    await t(OPENING)
    monkeypatch.setattr(t.services.workers, "run", run)
    return t


def pictures(out):
    return [(n.where, file["description"]) for n in out.news for file in n.message.attachments]


async def tokens(t):
    zones = map_card.plan(PlayerView(await t.campaign())).zones
    sides = (side for zone in zones for side in (zone.others, *itertools.chain(*zone.melees)))
    return {token.mark: token for side in sides for token in side}


async def test_a_worker_draws_it_as_the_fight_begins_and_not_at_each_action(t):
    await t(OPENING + "gm: click Begin\ngm: save begun.png")
    assert (t.folder / "begun.png").read_bytes().startswith(b"\x89PNG")
    await t("gm: /combat place targets:Ysolde zone:Bridge")
    assert [n.where for n in t.everything if n.message.attachments] == ["table"]


async def test_it_shows_and_says_who_is_where_engaged_down_and_acting(bridge):
    await bridge.begin("Ysolde")
    await bridge("ana: /move to:Rat 2\ngm: /damage targets:Corvin amount:8")
    assert pictures(await bridge("ben: /combat map")) == [
        (
            "table",
            "Round 1 · Ysolde to act. Road joins Bridge. Party: Corvin. Down: Corvin. "
            "Bridge (half cover) joins Road, Far Bank. Party: Ysolde. Foes: Rat 1, 2. "
            "Ysolde is engaged with Rat 2. Far Bank joins Bridge.",
        )
    ]
    shown = await tokens(bridge)
    assert [mark for mark, token in shown.items() if token.down] == ["C"]
    assert [mark for mark, token in shown.items() if token.acting] == ["Y"]
    middle = map_card.plan(PlayerView(await bridge.campaign())).zones[1]
    assert (middle.melees, middle.others) == ([([shown["Y"]], [shown["R2"]])], [shown["R1"]])


async def test_the_trackers_swords_part_only_those_who_are_engaged(bridge):
    await bridge.begin("Ysolde")
    await bridge("ana: /move to:Rat 2\ngm: /combat place targets:Corvin zone:Bridge")
    assert "📍 Bridge: Ysolde ⚔️ Rat 2; Corvin; Rat 1\n" in bridge.tracker
    await bridge("gm: /combat add name:Drowned Knight of the Seventh Gate count:3 zone:Bridge")
    assert "📍 Bridge: Ysolde ⚔️ Rat 2; Corvin; Rat 1 +3\n" in bridge.tracker


async def test_a_hidden_foe_changes_no_pixel_and_no_word_of_the_tables(bridge):
    async def seen(step):
        words = pictures(await bridge(step))
        await bridge(f"{step.partition(':')[0]}: save map.png")
        return words, (bridge.folder / "map.png").read_bytes()

    await bridge.begin("Ysolde")
    steps = "gm: /combat map", "ana: click Map"
    before = [await seen(step) for step in steps]
    await bridge(LURKER)
    assert [await seen(step) for step in steps] == before
    [(where, alt_text)], picture = await seen("gm: /combat map private:true")
    assert (where, "Rat (hidden)" in alt_text) == ("only gm", True)
    assert picture != before[0][1]


@pytest.mark.parametrize("trouble", [JobFailed("Ysolde"), TooHeavy("Too slow.")])
async def test_if_drawing_fails_the_fight_begins_and_words_are_sent(bridge, monkeypatch, trouble):
    async def run(user, job, limits):
        raise trouble

    monkeypatch.setattr(bridge.services.workers, "run", run)
    out = await bridge("gm: click Begin")
    assert "Bridge (half cover) joins Road, Far Bank. Foes: Rat 1, 2." in out.table
    assert not pictures(out)
    assert (await bridge.campaign()).combat.round == 1


async def test_without_a_battlefield_there_is_no_map(bridge):
    assert "(Map)" in bridge.tracker
    await bridge("gm: /combat battlefield layout:none")
    assert not pictures(await bridge("gm: click Begin"))
    assert "(Map)" not in bridge.tracker
    assert "no battlefield" in await bridge.refused("ana: /combat map")
    await bridge("gm: /combat end")
    assert "no fight" in await bridge.refused("ana: /combat map")


async def test_any_name_gets_a_mark_of_its_own_in_letters_that_every_host_has(bridge):
    names = [
        "骸骨の戦士",
        "骸骨の弓兵",
        "🐉",
        "غول",
        "Кощей",
        "Rook",
        "Raven",
        "???",
        '#panic("x")',
    ]
    await bridge("\n".join(f"gm: /combat add name:{name} stats:ac 12" for name in names))
    shown = await tokens(bridge)
    assert len(shown) == 4 + len(names)
    assert all(mark.isascii() and mark.isalnum() for mark in shown)
    assert drawn(map_card.plan(PlayerView(await bridge.campaign()))).startswith(b"\x89PNG")


async def test_what_is_too_long_for_alt_text_is_said_in_the_message(bridge):
    names = [f"{letter}-hall of the mountain king" for letter in "ABCDEFGHIJKL"]
    zones = ", ".join(f"{name} (three-quarters cover, difficult)" for name in names)
    await bridge(f"gm: /combat battlefield zones:{zones}")
    out = await bridge("ana: /combat map")
    assert all(f"{name} (" in out.table for name in names)
    assert "the message describes" in pictures(out)[0][1]


@pytest.mark.parametrize(
    "roads",
    [
        pytest.param("AB BC CD DE EF FG GH HI IJ JK KL", id="a row"),
        pytest.param("AB BC CD DE EF FG GH HI IJ JK KL LA", id="a ring"),
        pytest.param("AB BC BD BE", id="branches"),
    ],
)
def test_neighbours_are_drawn_beside_each_other(roads):
    pairs = roads.split()
    names = sorted(set("".join(pairs)))
    rows = arranged({a: [b for b in names if a + b in pairs or b + a in pairs] for a in names})
    level = {name: at for at, row in enumerate(rows) for name in row}
    assert sorted(itertools.chain(*rows)) == names
    assert all(abs(level[a] - level[b]) <= 1 for a, b in pairs)
