import pytest

from bot.rules.state.events import Rolled
from bot.rules.state.facts import (
    Damaged,
    Died,
    EffectAdded,
    Fell,
    Healed,
    Injured,
    TimerTicked,
    Woke,
)


def test_wounds_go_through_vigor_and_slots_to_an_injury_and_then_dying(ogre):
    damaged = ogre.damage("Ysolde", 6).one(Damaged, "Ysolde")
    assert (damaged.amount, damaged.absorbed) == (6, {"Vigor": 2})
    assert (ogre["Ysolde"].vigor, ogre["Ysolde"].wounds, ogre["Ysolde"].injuries) == (0, 4, [])
    assert ogre.dice(d4=1).damage("Ysolde", 1).one(Injured, "Ysolde").name == "Nicked Artery"
    assert ogre["Ysolde"].life == "up"
    played = ogre.dice(d4=3).damage("Ysolde", 2)
    assert (played.one(Fell, "Ysolde").life, played.all(Injured)) == ("dying", [])
    assert (ogre["Ysolde"].life, ogre["Ysolde"].timer) == ("dying", 3 + 2 - 1)


def test_outside_a_fight_there_is_no_vigor(crypt):
    assert crypt.damage("Ysolde", 1).one(Damaged).absorbed == {}
    assert crypt["Ysolde"].wounds == 1


@pytest.mark.parametrize(
    ("defences", "left", "applied"),
    [
        ("resist fire", 1, ["resistant"]),
        ("vulnerable fire", 6, ["vulnerable"]),
        ("immune fire, vulnerable fire", 0, ["immune"]),
        ("resist fire, vulnerable fire", 3, ["vulnerable", "resistant"]),
        ("resist cold, immune acid", 3, []),
    ],
)
def test_defences(crypt, defences, left, applied):
    crypt.hero("Pell", f"slots 9, {defences}")
    damaged = crypt.damage("Pell", 3, "Fire").one(Damaged)
    assert (damaged.amount, damaged.type, damaged.defences) == (left, "fire", applied)
    assert crypt["Pell"].wounds == left


def test_the_timer_drops_on_each_of_its_turns_and_only_the_gm_learns_it(ogre):
    ogre.begin("Corvin", "Ysolde", "Ogre")
    played = ogre.dice(d4=[1, 1]).damage("Ysolde", 8)
    assert [(each.total, each.audience) for each in played.all(Rolled)][-1] == (3, "gm")
    for left in (2, 1):
        tick = ogre.end_turn().one(TimerTicked, "Ysolde")
        assert (tick.left, tick.audience, ogre.acting) == (left, "gm", "Ogre")
        ogre.next_round()
    assert ogre.end_turn().one(Died, "Ysolde", public=True)
    assert (ogre["Ysolde"].life, ogre["Ysolde"].timer) == ("dead", 0)


@pytest.mark.parametrize(
    ("wounds", "life", "timer"), [(3, "dying", 1), (4, "dead", 0), (9, "dead", 0)]
)
def test_each_further_wound_takes_one_from_the_timer(crypt, wounds, life, timer):
    crypt.damage("Ysolde", 6)
    assert crypt["Ysolde"].timer == 2 + 2
    assert crypt.damage("Ysolde", wounds).all(Fell) == []
    assert (crypt["Ysolde"].life, crypt["Ysolde"].timer) == (life, timer)


def test_the_stable_fall_again_with_a_new_timer(crypt):
    crypt.damage("Ysolde", 6)
    crypt.gm_set("Ysolde", "stable", "yes")
    assert (crypt["Ysolde"].life, crypt["Ysolde"].timer) == ("stable", 0)
    crypt.dice(d4=4).damage("Ysolde", 1)
    assert (crypt["Ysolde"].life, crypt["Ysolde"].timer) == ("dying", 4 + 2)


@pytest.mark.parametrize("life", ["dying", "stable"])
def test_a_healed_wound_wakes_the_fallen_and_the_last_slot_injures_every_time(crypt, life):
    crypt.damage("Ysolde", 6)
    crypt.set("Ysolde", life=life)
    played = crypt.heal("Ysolde", 1)
    assert (played.one(Healed).amount, played.one(Woke, "Ysolde").revived) == (1, False)
    assert (crypt["Ysolde"].life, crypt["Ysolde"].wounds, crypt["Ysolde"].timer) == ("up", 4, 0)
    crypt.damage("Ysolde", 1)
    assert len(crypt["Ysolde"].injuries) == 2


def test_healing_stops_at_the_last_wound(crypt):
    crypt.damage("Ysolde", 2)
    played = crypt.heal("Ysolde", 9)
    assert (played.one(Healed).amount, played.all(Woke), crypt["Ysolde"].wounds) == (2, [], 0)


def test_only_the_gms_word_raises_the_dead(crypt):
    crypt.damage("Ysolde", 20)
    assert crypt.heal("Ysolde", 5).all(Healed) == []
    assert crypt.damage("Ysolde", 1).all(Damaged) == []
    assert crypt["Ysolde"].life == "dead"
    assert crypt.revive("Ysolde").one(Woke, "Ysolde").revived
    assert (crypt["Ysolde"].life, crypt["Ysolde"].wounds) == ("up", 4)
    with crypt.refused():
        crypt.revive("Ysolde")


def test_foes_take_no_injuries_and_are_defeated_where_a_hero_would_be_dying(ogre):
    ogre.damage("Ogre", 5)
    assert (ogre["Ogre"].life, ogre["Ogre"].wounds, ogre["Ogre"].injuries) == ("up", 4, [])
    played = ogre.damage("Ogre", 3)
    assert (played.one(Fell, "Ogre").life, ogre["Ogre"].life) == ("defeated", "defeated")
    assert played.drawn == []


def test_a_minion_has_no_vigor_and_falls_to_one_wound(crypt):
    crypt.foe("Rat", "level 9, resist cold", role="minion")
    crypt.damage("Rat", 1, "cold")
    assert (crypt["Rat"].vigor, crypt["Rat"].life) == (0, "up")
    crypt.damage("Rat", 1)
    assert crypt["Rat"].life == "defeated"


def test_the_table_is_told_how_a_foe_looks_and_not_its_numbers(ogre):
    damaged = ogre.damage("Ogre", 2).one(Damaged, public=True)
    assert (damaged.gauges, damaged.health) == ([], "wounded")
    assert ("Wounds", 1, 5) in ogre.damage("Ysolde", 3).one(Damaged, public=True).gauges


@pytest.mark.parametrize(("who", "counted"), [("Ogre", 1 + 4 + 1), ("Ysolde", 2 + 5 + 1)])
def test_overkill_does_not_count_in_the_recap(ogre, who, counted):
    assert ogre.damage(who, 9).one(Damaged).lost == counted
    ogre.damage(who, 1)
    assert ogre[who].fight.taken == counted


def test_falling_ends_stances_but_not_conditions_and_leaves_no_vigor_to_regain(ogre):
    ogre.house(vigor_regain="always")
    ogre.effect("Ysolde", "Cursed", save=-1)
    ogre.begin_with({"Ysolde": "Defend"}, "Ogre")
    ogre.damage("Ysolde", 8)
    assert ogre.effects("Ysolde") == ["Cursed"]
    ogre.heal("Ysolde", 1, "vigor")
    ogre.next_round()
    assert ogre["Ysolde"].vigor == 0


def test_the_sickened_have_disadvantage_on_attacks_checks_and_saves(crypt):
    added = crypt.afflict("Ysolde", "Sickened", 2).one(EffectAdded, "Ysolde")
    assert (added.effect.name, added.effect.rounds, added.condition) == ("Sickened", 2, True)
    assert len(crypt.check("Ysolde", "body").drawn) == len(crypt.save("Ysolde", "body").drawn) == 4
    assert crypt.dice(d20=[20, 3]).attack("Ysolde", "Corvin").all(Damaged) == []


@pytest.mark.parametrize("turns_before", [0, 2])
def test_a_stun_costs_exactly_one_turn_before_or_after_acting(ogre, turns_before):
    ogre.begin("Ysolde", "Corvin", "Ogre")
    taken = []
    for number in range(8):
        if number == turns_before:
            ogre.afflict("Corvin", "Stunned", 1)
        taken.append(ogre.acting)
        ogre.end_turn()
        ogre.to_turns()
    assert [taken.count(name) for name in ("Ysolde", "Corvin", "Ogre")] == [3, 2, 3]


def test_a_stun_takes_the_rounds_maneuver(ogre):
    ogre.spell("Corvin", "Frost")
    ogre.effect("Ysolde", "Blessed", attack=1)
    ogre.begin_with({"Ysolde": "Defend", "Corvin": "Frost"}, "Ogre")
    for name in ("Ysolde", "Corvin"):
        ogre.afflict(name, "Stunned", 1)
    assert ogre.effects("Ysolde") == ["Blessed", "Stunned"]
    assert ogre["Corvin"].fight.pick.state == "lost"
