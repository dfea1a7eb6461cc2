import pytest

from bot.rules.engine.fight import rounds
from bot.rules.state.events import Attacked, Happened
from bot.rules.state.facts import Declared, PickShown, TimerTicked
from bot.text.refusal import Forbidden


def test_rounds_do_not_run_on_when_nobody_can_act(ogre):
    ogre.begin("Ysolde")
    for name in ("Ogre", "Corvin", "Ysolde"):
        ogre.afflict(name, "Stunned")
    assert ogre.fight.phase == "lull"
    number = ogre.fight.round
    ogre.proceed()
    assert (ogre.fight.phase, ogre.fight.round) == ("lull", number + 1)


def test_a_turn_passes_when_its_creature_falls(ogre):
    ogre.begin("Ogre", "Corvin")
    ogre.damage("Ogre", 9)
    assert ogre.acting == "Corvin"


def test_with_the_last_hero_dying_and_the_last_foe_removed_play_waits_for_the_gm(ogre):
    ogre.remove("Corvin")
    ogre.begin("Ogre", "Ysolde")
    ogre.damage("Ysolde", 8)
    ogre.gm_set("Ysolde", "timer", 2)
    assert len(ogre.remove("Ogre").all(TimerTicked)) <= 1
    assert (ogre["Ysolde"].life, ogre.fight.phase) == ("dying", "lull")


def test_the_last_dying_hero_loses_at_most_one_hp_before_play_waits(ghoul):
    ghoul.remove("Maeve")
    ghoul.begin("Ghoul", "Torvald")
    ghoul.damage("Torvald", 21)
    ghoul.remove("Ghoul")
    assert ghoul["Torvald"].hp >= -2
    assert ghoul.fight.phase == "lull"


def test_the_surprised_have_no_pick_turn_or_reaction_in_round_one(ogre):
    ogre.foe("Hound", "alert")
    ogre.surprise("Ogre, Ysolde, Hound")
    ogre.open("Ysolde", "Ogre")
    with ogre.refused():
        ogre.declare("Ogre", "Defend")
    ogre.declare("Hound", "Defend")
    ogre.declare("Corvin", "Defend")
    with ogre.refused(Forbidden):
        ogre.attack("Ysolde", "Ogre", kind="opportunity")
    assert ogre.turns_of_round() == ["Corvin", "Hound"]
    assert (ogre.fight.phase, ogre.fight.order[0].rank) == ("foes", [])
    assert ogre.declare("Ogre", "Defend").all(Declared)
    assert ogre.turns_of_round() == ["Ysolde", "Ogre", "Corvin", "Hound"]


def test_picks_can_change_and_are_revealed_together(ogre):
    ogre.open("Ysolde")
    ogre.proceed()
    ogre.declare("Ysolde", "Brace")
    changed = ogre.declare("Ysolde", "Step")
    assert (changed.one(Declared).audience, changed.all(PickShown)) == ("actor", [])
    shown = ogre.declare("Corvin", "Defend").all(PickShown, public=True)
    assert [each.pick.name for each in shown] == ["Step", "Defend"]
    with ogre.refused():
        ogre.declare("Ysolde", "Empower")


def test_an_ally_declares_with_the_party(ogre):
    ogre.foe("Squire", role="ally")
    ogre.open("Ysolde")
    with ogre.refused(Forbidden):
        ogre.declare("Squire", "Defend")
    ogre.declare("Ogre", "Empower")
    ogre.declare("Ysolde, Corvin", "Step")
    assert ogre.fight.phase == "party"
    ogre.declare("Squire", "Defend")
    assert ogre.effects("Squire") == ["Defend"]


def test_a_late_pick_takes_an_override_and_works_at_once(ogre):
    ogre.begin("Ogre")
    with ogre.refused(Forbidden):
        ogre.declare("Ysolde", "Defend", by="gm")
    ogre.declare("Ysolde", "Defend", by="override")
    assert ogre.effects("Ysolde") == ["Defend"]


def test_play_never_waits_for_the_hidden(ogre):
    ogre.foe("Shade", hidden=True)
    ogre.open(ogre.order[-1])
    ogre.declare("Ogre", "Step")
    ogre.declare("Ysolde, Corvin", "Step")
    assert ogre.acting == "Ysolde"


def test_a_fight_begins_once(ogre):
    ogre.begin("Ysolde")
    with ogre.refused():
        ogre.do(rounds.begin)


def test_a_second_attack_on_a_foes_own_turn_is_not_called_out_of_turn(ogre):
    def remarks(played):
        return [each.what for each in played.all(Happened)]

    ogre.begin("Ogre", "Ysolde")
    ogre.attack("Ogre", "Ysolde", by="gm")
    second = remarks(ogre.attack("Ogre", "Ysolde", by="gm"))
    ogre.end_turn()
    assert second == ["extra_action"]
    assert remarks(ogre.attack("Ogre", "Ysolde", by="gm")) == ["out_of_turn"]


class TestAHeroOutsideTheRunningFight:
    @pytest.fixture(params=["king", "earthblood"])
    def t(self, request):
        t = request.getfixturevalue({"king": "ogre", "earthblood": "ghoul"}[request.param])
        if request.param == "king":
            t.house(bloodcraft="on")
        t.foe("Imp")
        t.begin("Imp")
        t.hero("Pell", "vit 14, bloodcraft 3")
        return t

    @pytest.mark.parametrize(
        "rule",
        [
            lambda t, by: t.attack("Pell", "Imp", by=by),
            lambda t, by: t.attack("Pell", "Imp", kind="opportunity", by=by),
            lambda t, by: t.bloodcraft("Pell", "Life Leech", "Imp", by=by),
        ],
    )
    def test_cannot_strike_into_it_unless_the_gm_overrides(self, t, rule):
        with t.refused(Forbidden):
            rule(t, "player")
        assert 20 in rule(t, "override").sides

    def test_cannot_stabilize_someone_in_it_again_and_again(self, t):
        patient = t.scene.heroes[0].name
        t.damage(patient, 8 if t.game.key == "king" else 21)
        with t.refused(Forbidden):
            t.act("Pell", "Stabilize", patient)

    def test_may_still_make_a_check(self, t):
        assert t.check("Pell", t.game.stats[0]).drawn

    def test_may_strike_once_joined_and_on_turn(self, t):
        t.join("Pell")
        while t.acting != "Pell":
            t.end_turn()
            t.to_turns()
        assert t.attack("Pell", "Imp").all(Attacked)
