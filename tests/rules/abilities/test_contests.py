"""Contests, and the conditions that they leave."""

import pytest

from bot.rules.state.events import Rolled
from tests.rules.abilities.conftest import hit


@pytest.fixture
def t(either):
    is_king = either.game.key == "king"
    either.held, either.escape = ("Pinned", "Escape Pin") if is_king else ("Grappled", "Escape")
    contest = "contested body" if is_king else "contested str"
    either.give("Ana", "Grab", f"1 foe, {contest}, {either.held}")
    either.give("Ana", "Topple", f"{contest}, prone")
    either.begin("Ana", "Ogre")
    return either


@pytest.mark.parametrize(("theirs", "lands"), [(9, True), (10, False), (11, False)])
def test_only_the_higher_roll_wins(t, theirs, lands):
    t.dice(d20=[10, theirs]).use("Ana", "Grab", "Ogre")
    assert t.effects("Ogre") == [t.held] * lands


@pytest.mark.parametrize(("own", "escapes"), [(10, False), (11, True)])
def test_to_escape_is_a_contest_with_the_holder(t, own, escapes):
    t.dice(d20=[15, 2]).use("Ana", "Grab", "Ogre")
    t.end_turn()
    t.dice(d20=[own, 10]).act("Ogre", t.escape)
    assert t.effects("Ogre") == [t.held] * (not escapes)


@pytest.mark.parametrize("how", [lambda t: t.damage("Ana", 42), lambda t: t.remove("Ana")])
def test_a_hold_ends_with_its_holder(t, how):
    t.dice(d20=[15, 2]).use("Ana", "Grab", "Ogre")
    how(t)
    assert t.effects("Ogre") == []


def test_the_prone_stay_so_until_they_stand_and_can_then_attack(t):
    t.dice(d20=[15, 2]).use("Ana", "Topple", "Ogre")
    t.next_round()
    t.end_turn()
    assert t.effects("Ogre") == ["Prone"]
    t.act("Ogre", "Stand up")
    assert t.effects("Ogre") == []
    assert t.dice(d20=15).attack("Ogre", "Ana").all(Rolled)[0].passed


@pytest.mark.parametrize(("action", "condition"), [("Grapple", "Grappled"), ("Trip", "Prone")])
def test_anyone_in_earthblood_can_grapple_or_trip(ghoul, action, condition):
    ghoul.begin("Torvald")
    ghoul.dice(d20=[10, 12]).act("Torvald", action, "Ghoul")
    assert ghoul.effects("Ghoul") == [condition]


def test_harm_wakes_the_sleeping_and_not_the_paralyzed(ghoul):
    ghoul.begin("Torvald")
    ghoul.afflict("Ghoul", "asleep")
    ghoul.afflict("Ghoul", "paralyzed")
    hit(ghoul, "Torvald", "Ghoul")
    assert ghoul.effects("Ghoul") == ["Paralyzed"]
