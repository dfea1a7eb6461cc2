import pytest

from bot.actions.play import health
from bot.rules.engine.lasting import effects
from bot.rules.state.effect import Addend
from bot.rules.state.facts import EffectEnded
from bot.text.refusal import Refusal


@pytest.fixture(params=["ogre", "ghoul"])
def t(request):
    """Either game, on the first turn of a fight with Pell, whose AC is 10."""
    t = request.getfixturevalue(request.param)
    t.hero("Pell")
    t.begin("Pell")
    return t


def ac(t):
    gauges = t.game.summary.gauges(t.scene, t["Pell"])
    return next(gauge.value for gauge in gauges if gauge.name == "AC")


def ac_by_round(t):
    """From round 3, since a round lasts into round 2 where initiative is rerolled."""
    t.next_round()
    return [t.next_round() and ac(t) for _ in range(5)]


def test_a_shorter_condition_does_not_replace_a_longer(t):
    t.afflict("Pell", "Sickened", 10)
    t.afflict("Pell", "Sickened", 1)
    for _ in range(3):
        t.next_round()
    assert t.effects("Pell") == ["Sickened"]
    assert t["Pell"].effect("Sickened").rounds == 7


def test_a_longer_condition_replaces_a_shorter(t):
    t.afflict("Pell", "Sickened", 1)
    t.afflict("Pell", "Sickened", 10)
    assert [each.rounds for each in t["Pell"].effects] == [10]


def test_a_timed_condition_does_not_replace_a_lasting_one(t):
    t.afflict("Pell", "Sickened")
    t.afflict("Pell", "Sickened", 5)
    assert [each.rounds for each in t["Pell"].effects] == [None]


@pytest.mark.parametrize("strong_first", [False, True])
def test_the_stronger_holds_while_it_lasts_and_then_the_longer(t, strong_first):
    for bonus, rounds in [(5, 1), (1, 5)] if strong_first else [(1, 5), (5, 1)]:
        t.effect("Pell", "Ward", rounds, ac=bonus)
    assert ac(t) == 15
    later = ac_by_round(t)
    assert (later[:3], later[-1]) == ([11, 11, 11], 10)


def test_the_heavier_penalty_is_the_stronger(t):
    t.effect("Pell", "Hex", 1, ac=-4)
    t.effect("Pell", "Hex", 5, ac=-1)
    assert (ac(t), ac_by_round(t)[0]) == (6, 9)


def test_a_weaker_and_shorter_one_changes_nothing(t):
    t.effect("Pell", "Ward", 5, ac=5)
    t.effect("Pell", "Ward", 1, ac=1)
    assert (ac(t), ac_by_round(t)[0]) == (15, 15)


def test_removing_a_condition_removes_the_weaker_one_beneath_it_too(t):
    t.effect("Pell", "Ward", 5, ac=1)
    t.effect("Pell", "Ward", 1, ac=5)
    t.do(lambda scene: effects.end(scene, scene.heroes[-1], scene.heroes[-1].effect("ward")))
    assert (ac(t), ac_by_round(t)[0]) == (10, 10)


def test_time_outside_a_fight_runs_down_both(crypt):
    crypt.hero("Pell")
    crypt.effect("Pell", "Ward", 10, ac=1)
    crypt.effect("Pell", "Ward", 2, ac=5)
    seen = [crypt.wait(6 * rounds) and ac(crypt) for rounds in (1, 1, 7, 1)]
    assert seen == [15, 11, 11, 10]


def test_with_rerolled_initiative_it_ends_with_the_nth_round_after_this(ogre):
    ogre.begin("Ysolde")
    ogre.effect("Ysolde", "Slow", 1, ac=-1)
    assert ogre.finish_round().all(EffectEnded) == []
    ended = ogre.finish_round().one(EffectEnded, "Ysolde")
    assert (ended.name, ended.expired) == ("Slow", True)


def test_with_a_fixed_order_it_ends_where_it_began(ghoul):
    ghoul.begin("Torvald", "Ghoul", "Maeve")
    ghoul.end_turn()
    ghoul.effect("Maeve", "Slow", 1, ac=-1)
    ghoul.next_round()
    assert ghoul.effects("Maeve") == ["Slow"]
    assert ghoul.end_turn().one(EffectEnded, "Maeve").name == "Slow"


def test_a_condition_outlasts_a_fight_and_a_stance_does_not(ogre):
    ogre.begin_with({"Ysolde": "Defend"}, "Ogre")
    ogre.effect("Ysolde", "Cursed", save=-1)
    ogre.effect("Ysolde", "Slow", 3, ac=-1)
    ogre.end_fight()
    assert ogre.effects("Ysolde") == ["Cursed", "Slow"]


MODIFIABLE = {name: name for name in ("attack", "damage", "ac", "save")}


@pytest.mark.parametrize(
    ("typed", "modifiers", "edges"),
    [
        ("+2 attack, -1 ac", {"attack": 2, "ac": -1}, {}),
        ("AC +1; attack: −2", {"ac": 1, "attack": -2}, {}),
        ("+2 attack and damage", {"attack": 2, "damage": 2}, {}),
        ("disadvantage on save", {}, {"save": "disadvantage"}),
        ("+2 to Attack and -1 AC", {"attack": 2, "ac": -1}, {}),
        ("+2 attack -1 ac", {"attack": 2, "ac": -1}, {}),
        ("attack +2 ac -1", {"attack": 2, "ac": -1}, {}),
        ("+2 att, init=+1", {"attack": 2, "initiative": 1}, {}),
        ("dis saves; attacks: advantage", {}, {"save": "disadvantage", "attack": "advantage"}),
        ("2 attack, ac 1", {"attack": 2, "ac": 1}, {}),
    ],
)
def test_a_custom_condition_is_read_as_people_write_it(t, typed, modifiers, edges):
    t.run(health.add_condition, "Pell", "Odd", None, typed)
    effect = t["Pell"].effect("Odd")
    assert (effect.modifiers, effect.edges) == (modifiers, edges)


@pytest.mark.parametrize("typed", ["+2", "attack", "+1 ac, +2 ac", "advantage on ac", "+1 luck"])
def test_a_modifier_that_is_unclear_is_refused(t, typed):
    with t.refused():
        t.run(health.add_condition, "Pell", "Odd", None, typed)


def test_a_condition_may_have_dice_and_any_other_lasting_phrase(ford):
    typed = "+1d4 attack, +2 att; resist fire 5, cannot act"
    ford.run(health.add_condition, "Maeve", "Trance", 2, typed)
    effect = ford["Maeve"].effect("Trance")
    assert (effect.dice, effect.modifiers) == ({"attack": Addend(1, 4)}, {"attack": 2})
    assert (effect.defences, effect.cannot_act) == ([("resist", "fire", 5)], True)


@pytest.mark.parametrize("typed", ["+1d4 ac", "1d6 fire", "+1d4 attack for 2 rounds", "1d4 rounds"])
def test_a_phrase_that_is_no_modifier_is_refused(ford, typed):
    with pytest.raises(Refusal):
        ford.run(health.add_condition, "Maeve", "Trance", None, typed)
