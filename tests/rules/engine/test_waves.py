import pytest

from bot.rules.engine.campaign import encounters
from bot.rules.engine.fight import roster
from bot.rules.state.events import Said, Suggested
from bot.text import limits


@pytest.fixture(params=["ogre", "ghoul"])
def t(request):
    """A fight of either game, not yet begun."""
    return request.getfixturevalue(request.param)


def audiences_of(played, text):
    return [each.audience for each in played.all(Said) if text in each.words]


def test_a_wave_comes_as_its_round_opens_and_acts_in_it(t):
    first = t.order
    t.foe("Imp", count=2, round=3)
    t.dice(d20=[10, 10, 10]).begin(*first)
    assert [t.turns_of_round() for _ in range(3)] == [first, first, [*first, "Imp 1"]]
    assert (t["Imp 2"].group, t.fight.waves) == ("Imp", [])


def test_a_wave_keeps_its_own_games_numbers_while_it_waits(ogre, ghoul):
    ogre.foe("Troll", "level 5, body 18", round=1)
    ogre.begin("Ysolde")
    assert (ogre["Troll"].body, ogre["Troll"].vigor) == (18, 3)
    ghoul.foe("Troll", "hp 63", round=1)
    ghoul.begin("Torvald")
    assert ghoul["Troll"].hp == 63


def test_the_table_learns_nothing_of_a_wave_until_its_words_are_read_out(t):
    first = t.order
    held = t.foe("Imp", round=2, say="Wings beat overhead.")
    assert {event.audience for event in held.events} == {"screen"}
    assert "Imp" not in t.begin(*first).record.model_dump_json()
    assert audiences_of(t.finish_round(), "Wings beat overhead.") == ["table"]


def test_a_hidden_wave_and_its_words_go_to_the_gm_alone(t):
    t.foe("Imp", round=1, hidden=True, say="An imp creeps in.")
    opened = t.open(*t.order)
    assert audiences_of(opened, "An imp creeps in.") == ["gm"]
    assert [each.audience for each in opened.happened("joins")] == ["gm"]


def test_a_wave_whose_round_has_opened_comes_at_once(t):
    t.begin(*t.order)
    assert audiences_of(t.foe("Imp", round=1, say="Boo."), "Boo.") == ["table"]
    assert ("Imp" in t.order, t.fight.waves) == (True, [])


def test_a_leader_who_comes_in_a_wave_declares_knowing_that_rounds_order(ogre):
    ogre.foe("Chief", role="leader", round=2)
    ogre.begin("Ysolde")
    ogre.finish_round()
    assert (ogre.fight.phase, "initiative" in ogre.fight.steps) == ("foes", False)


@pytest.mark.parametrize("role", ["foe", "minion", "ally"])
def test_a_wave_does_not_keep_the_table_from_taking_the_fight_for_won(t, role):
    first = t.order
    t.foe("Imp", role=role, round=2)
    t.begin(*first)
    assert not roster.is_won(t.scene)
    t.damage(first[-1], 30)
    assert roster.is_won(t.scene)
    assert [e.audience for e in t.last.all(Suggested)] == ([] if role == "ally" else ["gm"])


def test_room_is_kept_for_a_wave(t):
    t.foe("Imp", count=limits.COMBATANTS - 3, round=1)
    with t.refused():
        t.foe("Rat")
    t.open(*t.order)
    assert len(t.fight.members) == limits.COMBATANTS


def test_a_wave_that_never_came_ends_with_the_fight_unseen(t):
    t.foe("Imp", round=2)
    ended = t.end_fight().record
    assert "Imp" in ended.seen(gm=True).model_dump_json()
    assert "Imp" not in ended.seen(gm=False).model_dump_json()


@pytest.mark.parametrize(
    ("typed", "read"), [("Two bone rats", (2, "bone rats")), ("One Eye", (1, "One Eye"))]
)
def test_a_count_in_words_is_read_before_a_saved_foes_name(crypt, typed, read):
    assert encounters.count_and_name(crypt.scene, typed) == read
