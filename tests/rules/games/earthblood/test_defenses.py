import pytest

from bot.rules.state.effect import Defence, Effect
from bot.rules.state.facts import Damaged


@pytest.mark.parametrize(
    ("defense", "weapon", "taken"),
    [
        ("dr 5/silver", "1d8", 4),
        ("dr 5/silver", "1d8 silver", 9),
        ("dr 5/silver", "1d8 magic", 4),
        ("dr 10/silver", "1d8", 0),
        ("dr 10/silver", "1d8 + 1d6 fire", 3),
        ("dr 10/silver", "1d8 + 1d6", 2),
        ("dr 5/—", "1d8 slashing silver magic adamantine", 4),
        ("dr 5/bludgeoning", "1d8 bludgeoning", 9),
        ("dr 5/bludgeoning", "1d8 slashing", 4),
        ("dr 5/cold iron or good", "1d8 cold iron", 9),
        ("dr 5/good and silver", "1d8 silver", 4),
        ("dr 5/good and silver", "1d8 silver good", 9),
        ("dr 5/magic, 2/—", "1d8", 4),
        ("dr 5/magic, 2/—", "1d8 magic", 7),
        ("resist fire 10", "1d8 slashing + 1d6 fire", 9),
        ("resist fire 2", "1d8 + 1d6 fire + 1d6 fire", 13),
        ("immune fire", "1d8 slashing + 1d6 fire", 9),
        ("immune weapon damage", "1d8 + 1d6 fire", 3),
        ("vulnerable fire", "1d8 slashing + 1d6 fire", 13),
    ],
)
def test_a_defense_against_a_weapon(ford, defense, weapon, taken):
    """The weapon's 6 and STR make 9, and each d6 shows 3."""
    ford.foe("Beast", f"hp 50, {defense}")
    ford.weapon("Torvald", "Tool", weapon)
    played = ford.dice(d20=15, d8=6, d6=[3, 3]).attack("Torvald", "Beast", weapon="Tool")
    assert (played.one(Damaged).amount, ford["Beast"].hp) == (taken, 50 - taken)


@pytest.mark.parametrize(
    ("defense", "kind", "taken"),
    [
        ("resist fire 10", "Fire", 5),
        ("resist fire 10", "cold", 15),
        ("resist electricity 20", "lightning", 0),
        ("immune poison", "poison", 0),
        ("vulnerable cold", "cold", 22),
        ("vulnerable cold, resist cold 10", "cold", 12),
        ("dr 10/silver", "", 15),
        ("dr 10/silver", "fire", 15),
        ("dr 10/silver", "slashing", 5),
        ("dr 10/silver", "silver slashing", 15),
        ("dr 10/silver", "magic", 5),
    ],
)
def test_a_defense_against_typed_damage(ford, defense, kind, taken):
    ford.foe("Beast", f"hp 50, {defense}")
    fact = ford.damage("Beast", 15, kind).one(Damaged)
    assert (fact.amount, bool(fact.defences), ford["Beast"].hp) == (taken, taken != 15, 50 - taken)


@pytest.mark.parametrize(("weapon", "taken"), [("longsword", 1), ("+1 longsword", 6)])
def test_a_printed_weapons_name_says_what_it_passes(ford, weapon, taken):
    ford.set("Torvald", dr="5/magic")
    ford.foe("Knight", f"attacks {weapon} +9 (1d8+2)")
    assert ford.dice(d20=15, d8=4).attack("Knight", "Torvald").one(Damaged).amount == taken


@pytest.mark.parametrize(("granted", "taken"), [(5, 20 - 10), (15, 20 - 15)])
def test_of_a_sheets_resistance_and_an_effects_the_higher_holds(ford, granted, taken):
    ford.set("Torvald", resist="fire 10")
    ford.set(
        "Torvald", effects=[Effect(name="Ward", defences=[Defence("resist", "fire", granted)])]
    )
    assert ford.damage("Torvald", 20, "fire").one(Damaged).amount == taken


@pytest.mark.parametrize(("typed", "kept"), [("crits", "critical hits"), ("poisons", "poison")])
def test_an_immunity_is_kept_under_the_name_that_works(ford, typed, kept):
    ford.foe("Ooze", f"immune {typed}")
    assert ford["Ooze"].immune == kept


@pytest.mark.parametrize("typed", ["immune frie", "resist electricty 10", "vulnerable clod"])
def test_a_misspelt_type_is_refused_since_it_would_stop_nothing(ford, typed):
    with ford.refused():
        ford.foe("Ooze", typed)
