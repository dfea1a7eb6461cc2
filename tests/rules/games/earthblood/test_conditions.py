import pytest

from bot.rules.games.earthblood.conditions import actions_left, armour_class
from bot.rules.state.events import Rolled
from bot.rules.state.facts import Damaged, EffectEnded
from bot.text.refusal import Forbidden


def acs(who):
    return armour_class(who), armour_class(who, touch=True), armour_class(who, flat_footed=True)


@pytest.mark.parametrize(
    ("condition", "attack", "damage", "reflex", "stealth", "ac"),
    [
        ("Blinded", -4, 0, 0, 0, -4),
        ("Entangled", -2, 0, -2, -2, -2),
        ("Exhausted", -3, -3, -3, -3, -3),
        ("Fatigued", -1, -1, -1, -1, -1),
        ("Frightened", -2, 0, -2, -2, 0),
        ("Shaken", -2, 0, -2, -2, 0),
        ("Sickened", -2, -2, -2, -2, 0),
    ],
)
def test_a_condition_applies_its_numbers(ghoul, condition, attack, damage, reflex, stealth, ac):
    ghoul.afflict("Torvald", condition)
    played = ghoul.dice(d20=15, d8=5).attack("Torvald", "Ghoul")
    assert played.all(Rolled)[0].total == 22 + attack
    assert played.one(Damaged).amount == 8 + damage
    assert ghoul.dice(d20=10).save("Torvald", "reflex").one(Rolled).total == 12 + reflex
    assert ghoul.dice(d20=10).check("Torvald", "stealth").one(Rolled).total == 12 + stealth
    assert armour_class(ghoul["Torvald"]) == 18 + ac


def test_conditions_add_up_but_not_with_themselves_and_fear_replaces_fear(ford):
    for name in ("Shaken", "Shaken", "Frightened", "Sickened"):
        ford.afflict("Torvald", name)
    assert ford.dice(d20=10).save("Torvald", "will").one(Rolled).total == 6


def test_fatigue_twice_is_exhaustion_and_a_timed_dose_leaves_the_lasting_one(ghoul):
    ghoul.afflict("Torvald", "Fatigued")
    ghoul.begin("Torvald")
    ghoul.afflict("Torvald", "Fatigued", 1)
    assert ghoul.effects("Torvald") == ["Exhausted"]
    ghoul.next_round()
    assert ghoul.effects("Torvald") == ["Fatigued"]
    with ghoul.refused(Forbidden):
        ghoul.attack("Torvald", "Ghoul", kind="charge")
    with ghoul.refused(Forbidden):
        ghoul.act("Torvald", "Run")


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ("dex 14, armour 4, shield 2, natural 3, dodge 1, deflection 2, large", (23, 15, 20)),
        ("dex 6, armour 2", (10, 8, 10)),
        ("dex 14, ac 16", (16, 12, 14)),
        ("dex 14, ac 16, touch 11, flat-footed 15", (16, 11, 15)),
    ],
)
def test_ac_touch_ac_and_flat_footed_ac(ford, stats, expected):
    ford.hero("Pell", stats)
    assert acs(ford["Pell"]) == expected


def test_conditions_move_a_printed_ac(ford):
    ford.foe("Troll", "dex 14, ac 16, touch 11, flat-footed 14")
    ford.afflict("Troll", "Exhausted")  # DEX +2 becomes -1, and the flat-footed keep a penalty.
    assert acs(ford["Troll"]) == (13, 8, 13)


def test_the_stunned_lose_their_dex_bonus_and_are_easier_to_hit(ghoul):
    ghoul.afflict("Torvald", "Stunned")
    assert ghoul.dice(d20=10).attack("Ghoul", "Torvald").all(Damaged)  # 10 + 4 + 2 meets AC 16.
    assert not ghoul.dice(d20=9).attack("Ghoul", "Torvald").all(Damaged)
    with ghoul.refused(Forbidden):
        ghoul.attack("Torvald", "Ghoul", kind="opportunity")


def test_the_dazed_lose_their_turn_but_still_threaten(ghoul):
    ghoul.afflict("Torvald", "Dazed")
    ghoul.begin("Torvald", "Maeve")
    assert ghoul.acting == "Maeve"
    assert ghoul.dice(d20=15).attack("Torvald", "Ghoul", kind="opportunity").all(Damaged)


def test_the_nauseated_have_a_move_only(ghoul):
    ghoul.afflict("Maeve", "Nauseated")
    ghoul.begin("Maeve")
    assert actions_left(ghoul["Maeve"]) == ["move"]
    for name in ("Standard", "Swift", "Immediate"):
        with ghoul.refused(Forbidden):
            ghoul.act("Maeve", name)


def test_the_surprised_lose_round_one_and_are_flat_footed(ghoul):
    ghoul.do(lambda scene: setattr(scene.heroes[0].fight, "surprised", True))
    ghoul.begin("Torvald", "Ghoul")
    assert (ghoul.acting, armour_class(ghoul["Torvald"])) == ("Ghoul", 16)
    with ghoul.refused(Forbidden):
        ghoul.attack("Torvald", "Ghoul", kind="opportunity")
    ghoul.next_round()
    assert (ghoul.acting, armour_class(ghoul["Torvald"])) == ("Torvald", 18)


@pytest.mark.parametrize(
    ("taken", "left"),
    [
        ([], ["standard", "move", "full-round", "swift"]),
        (["Standard"], ["move", "swift"]),
        (["Move"], ["standard", "move", "swift"]),
        (["Move", "Move"], ["swift"]),
        (["Full-round"], ["swift"]),
        (["Swift"], ["standard", "move", "full-round"]),
    ],
)
def test_the_actions_of_a_turn(ghoul, taken, left):
    ghoul.begin("Torvald")
    for name in taken:
        ghoul.act("Torvald", name)
    assert actions_left(ghoul["Torvald"]) == left


def test_the_staggered_have_one_action(ghoul):
    ghoul.damage("Maeve", 5)
    ghoul.damage("Maeve", 7, "nonlethal")
    ghoul.begin("Maeve")
    with ghoul.refused(Forbidden):
        ghoul.act("Maeve", "Run")
    ghoul.act("Maeve", "Move")
    with ghoul.refused(Forbidden):
        ghoul.attack("Maeve", "Ghoul")


def test_an_effect_ends_where_in_the_order_it_began(ghoul):
    ghoul.begin("Torvald", "Maeve", "Ghoul")
    ghoul.end_turn()
    ghoul.afflict("Torvald", "Shaken", 1)
    ghoul.next_round()
    assert ghoul.effects("Torvald") == ["Shaken"]
    assert ghoul.end_turn().one(EffectEnded).name == "Shaken"


@pytest.mark.parametrize(
    ("condition", "ac"), [("Blinded", 10 + 1 - 2), ("Stunned", 10 + 1), ("Dying", 10)]
)
def test_the_blinded_and_the_stunned_keep_a_dodge_bonus_that_the_flat_footed_lose(
    ford, condition, ac
):
    ford.hero("Pell", "dex 14, dodge 1")
    ford.afflict("Pell", condition)
    assert ford.attack("Torvald", "Pell").all(Rolled)[0].against == f"AC {ac}"
