"""One action's work is bounded, and what a table must be able to do stays within the bound."""

import pytest

from bot.actions.core.forecast_batch import SeededDice
from bot.actions.core.member import Member
from bot.actions.play import health
from bot.rules.autoplay import table
from bot.rules.engine.core import recorder
from bot.rules.engine.fight import roster
from bot.rules.state.facts import EffectEnded
from bot.text.refusal import TooMuchWork
from tests.rules.table import GM, Table


def crowd(game, heroes, conditions, modifier):
    t = Table(game, SeededDice(1))

    def rule(scene):
        for number in range(heroes):
            hero = t.game.creature(name=f"Hero {number}", id=scene.stamp(), owner=2)
            scene.add(hero)
        for number in range(conditions):
            member = Member(scene, GM, None)
            scene.unwatched = True
            health.add_condition(member, "party", f"Hex {number}", None, modifier)

    t.do(rule, by="gm")
    return t


def test_a_rest_that_would_hold_up_every_table_is_refused():
    t = crowd("earthblood", 100, 10, "heal 1d2 each round, 1d2 fire each round")
    with t.refused(TooMuchWork):
        t.run(health.rest, None, None)


@pytest.mark.parametrize("game", ["king", "earthblood"])
def test_the_largest_party_can_always_end_its_fight_and_rest(game):
    t = crowd(game, 100, 20, "+1 ac")
    t.do(lambda s: [setattr(e, "until", "fight") for who in s.heroes for e in who.effects])
    t.do(lambda scene: roster.start(scene, 0))
    t.open()
    assert len(t.end_fight().all(EffectEnded)) == 100
    t.run(health.rest, None, None)
    assert not t["Hero 99"].effects


def test_a_condition_that_does_nothing_does_not_make_a_rest_too_long(ford):
    ford.set("Torvald", immune="fire")
    ford.run(health.add_condition, "Torvald", "Embers", None, "1d6 fire each round")
    ford.rest("Torvald")
    assert ford["Torvald"].hp == 20


def test_tactics_stop_short_of_the_bound_and_leave_the_turn_open(crypt):
    crypt.source = SeededDice(1)
    crypt.set("Ysolde, Corvin", ac=60, slots=100)
    crypt.foe("Wasp", "attacks 10", count=90)
    crypt.begin("Wasp")
    crypt.do(lambda scene: table.play_turn(scene, scene.fight.current))
    acted = sum(bool(each.fight.used) for each in crypt.scene.combatants)
    assert 0 < acted < 90
    assert crypt.acting == "Wasp 1"


def test_a_fight_ends_however_much_work_that_takes(ogre, monkeypatch):
    ogre.begin("Ysolde")
    monkeypatch.setattr(recorder, "MOST_WORK", 0)
    ogre.end_fight()
    assert not ogre.scene.combat


def test_an_event_costs_more_the_more_that_bears_on_its_subject():
    def work(conditions):
        t, done = crowd("king", 1, conditions, "+1 ac"), []
        t.do(lambda s: [health.rest(Member(s, GM, None), None, None), done.append(s.work_done)])
        return done[0]

    assert work(48) > work(0) + 10


@pytest.mark.parametrize(("game", "unit"), [("king", "wound"), ("earthblood", "hp")])
def test_a_large_partys_rest_takes_under_half_the_budget(game, unit):
    t, done = crowd(game, 8, 3, "+1 ac"), []
    t.run(health.add_condition, "party", "Mending", None, f"heal 1 {unit} each round")
    t.run(health.damage, "party", "3", None)
    t.do(lambda s: [health.rest(Member(s, GM, None), None, None), done.append(s.work_done)])
    assert 2 * done[0] < recorder.MOST_WORK
