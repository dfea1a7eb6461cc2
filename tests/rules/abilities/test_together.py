"""Abilities where they meet the other rules."""

from fractions import Fraction

import pytest

from bot.rules.engine import chances
from bot.rules.engine.core.recorder import Group
from bot.rules.engine.lasting import describing, uses
from bot.rules.engine.resolution import own_conditions, using
from bot.rules.state.events import Happened, PoolRolled, Said
from bot.rules.state.facts import Damaged, Healed, PickShown, Spent
from bot.rules.state.options import UseOptions
from tests.rules.table import one, some, terms


def odds(t, who, name, targets, **options):
    scene = t.scene
    user, at = one(scene, who), some(scene, targets)
    usable = uses.named(scene, user, name)
    return chances.of_ability(scene, user, usable, at, UseOptions(**options), knows_foes=True)


def condition(t, who, modifiers, rounds=None):
    return t.do(lambda s: own_conditions.give(s, one(s, who), "Odd", modifiers, rounds))


def with_form(t, **sheet):
    demon = t.game.creature(name="Demon", role="foe", **sheet)
    t.do(lambda scene: scene.bestiary.save("Demon", demon))


class TestAnInstant:
    def test_it_lasts_no_longer_for_having_its_targets_named_after_the_reveal(self, ogre):
        ogre.give("Corvin", "Bless", "instant, 1 ally, +1 ac, 2 rounds")
        ogre.begin_with({"Corvin": "Bless"}, "Ogre")
        ogre.answer("Corvin", str(ogre["Ysolde"].id))
        assert [ogre.next_round() and ogre.effects("Ysolde") for _ in range(2)] == [["Bless"], []]

    def test_nor_for_a_save_that_waited_on_fate(self, ogre):
        ogre.give("Ogre", "Reek", "instant, foes, body save negates, sickened, 1 round")
        ogre.set("Ysolde", fate_points=1)
        ogre.begin_with({"Ogre": "Reek"}, "Ogre")
        ogre.answer("Ysolde", "accept")
        assert ogre.effects("Ysolde") == ogre.effects("Corvin") == ["Sickened"]
        ogre.next_round()
        assert ogre.effects("Ysolde") == ogre.effects("Corvin") == []

    @pytest.mark.parametrize("aim", ["creatures", "3 creatures"])
    def test_one_for_either_side_asks_on_whom(self, ogre, aim):
        ogre.give("Corvin", "Fog", f"instant, {aim}, -1 attack")
        ogre.begin_with({"Corvin": "Fog"}, "Ogre")
        ogre.answer("Corvin", str(ogre["Ogre"].id))
        ogre.answer("Corvin", str(ogre["Ysolde"].id))
        assert ogre.effects("Ogre") == ogre.effects("Ysolde") == ["Fog"]


def test_a_spell_may_be_declared_for_the_turn_on_which_it_recharges(ogre):
    ogre.give("Corvin", "Bolt", "spell, 1 foe, 1 wound, recharge 1 round")
    ogre.begin_with({"Corvin": "Bolt"}, "Corvin")
    ogre.use("Corvin", "Bolt")
    ogre.finish_round()
    ogre.pick({"Corvin": "Bolt"})
    assert ogre.use("Corvin", "Bolt").one(Damaged).amount == 1


def test_a_deeds_save_is_at_the_tier_that_was_agreed(ogre):
    ogre.give("Ysolde", "Topple", "deed, body, 1 foe, body save negates, pinned")
    ogre.begin("Ysolde")
    assert odds(ogre, "Ysolde", "Topple", "Ogre", tier=1).rolls[1].lines["Saves"] == Fraction(1, 6)
    played = ogre.dice(d6=6).use("Ysolde", "Topple", tier=1)
    assert {each.need for each in played.all(PoolRolled)} == {1}


class TestOdds:
    def test_a_spell_that_was_declared_higher_is_saved_against_there(self, ogre):
        ogre.give("Corvin", "Sleep", "spell, 1 foe, mind save negates, cannot act, 1 round")
        ogre.open("Corvin")
        ogre.proceed()
        ogre.declare("Corvin", "Sleep", 2)
        ogre.to_turns()
        assert odds(ogre, "Corvin", "Sleep", "Ogre").rolls[0].lines["Saves"] == 0  # One die.

    def test_a_vit_save_with_no_bloodcraft_is_a_body_save(self, ogre):
        ogre.give("Ogre", "Chill", "1 foe, vit save negates, sickened")
        # Ysolde's five dice need one 4 or more.
        assert odds(ogre, "Ogre", "Chill", "Ysolde").rolls[0].lines["Saves"] == Fraction(31, 32)

    def test_bloodcrafts_edge_is_not_its_attacks(self, ghoul):
        ghoul.give("Maeve", "Grasp", "bloodcraft, 1 vit, touch attack, 1d6 vital")
        found = odds(ghoul, "Maeve", "Grasp", "Ghoul", edge="advantage")
        assert found.rolls[1].lines["Hit"] == Fraction(11, 20)  # +0 against touch AC 10.


def test_a_spell_outside_a_fight_keeps_its_attacks_edge(ogre):
    ogre.give("Corvin", "Ray", "spell, 1 foe, attack")
    assert ogre.dice(d20=15).use("Corvin", "Ray", "Ogre", edge="advantage").sides.count(20) == 3


@pytest.mark.parametrize("typed", ["sword", "swords", "longsword", "+1 longsword"])
def test_an_attack_finds_its_weapon_as_on_hit_does(ghoul, typed):
    ghoul.weapon("Maeve", "Dagger", "1d4")
    ghoul.weapon("Maeve", "+1 Longsword", "1d8")
    ghoul.give("Maeve", "Cut", f"attack with {typed}")
    ghoul.begin("Maeve")
    assert ghoul.dice(d20=15).use("Maeve", "Cut").sides == [20, 8]


def test_a_light_weapon_stays_on_the_target_of_last_turns_ability(ogre):
    ogre.weapon("Ysolde", "Knife", "light")
    ogre.give("Ysolde", "Jab", "attack")
    ogre.begin("Ysolde")
    ogre.use("Ysolde", "Jab")
    ogre.next_round()
    rolled = next(e for e in ogre.attack("Ysolde", "Ogre").events if hasattr(e, "terms"))
    assert terms(rolled)["Light"] == 1


def test_the_provoked_may_react_to_anyone(ogre):
    ogre.give("Ogre", "Swat", "reaction, 1 foe, 1 wound")
    ogre.begin_with({"Ysolde": "Provoke"}, "Ysolde")
    ogre.dice(d20=15).attack("Ysolde", "Ogre")
    assert ogre.use("Ogre", "Swat", "Corvin").who(Damaged) == ["Corvin"]


def test_the_provoked_are_offered_only_the_provoker_and_may_still_rally(ogre):
    ogre.give("Ogre", "Swat", "1 foe, 1 wound")
    ogre.give("Ogre", "Rally", "allies, +2 attack, -1 ac, 1 round")
    ogre.begin_with({"Ysolde": "Provoke"}, "Ysolde", "Ogre")
    ogre.dice(d20=15).attack("Ysolde", "Ogre")
    ogre.end_turn()
    assert [each.name for each in ogre.offer("Swat").targets] == ["Ysolde"]
    ogre.use("Ogre", "Rally")
    assert "Rally" in ogre.effects("Ogre")


def test_nobody_is_offered_a_reaction_while_their_save_is_unsettled(ogre):
    ogre.give("Ogre", "Roar", "1 foe, mind save negates, cannot act, 1 round")
    ogre.set("Ysolde", fate_points=1)
    ogre.begin("Ogre")
    ogre.use("Ogre", "Roar", "Ysolde")
    scene = ogre.scene
    offered = [bool(using.reaction_options(scene, e)) for e in some(scene, "Ysolde, Corvin")]
    assert offered == [False, True]


def test_a_cost_in_hp_is_paid_and_is_no_damage(ford):
    ford.give("Torvald", "Frenzy", "costs 5 hp, +2 damage")
    ford.heal("Torvald", 9, "temporary")
    played = ford.use("Torvald", "Frenzy")
    assert (played.one(Spent).resource, played.all(Damaged)) == ("HP", [])
    assert (ford["Torvald"].hp, ford["Torvald"].temporary_hp) == (15, 9)


def test_ends_exhaustion_removes_one_level(crypt):
    crypt.carry("Ysolde", "Tonic", 1, "self, ends exhaustion")
    crypt.set("Ysolde", exhaustion=2)
    crypt.use("Ysolde", "Tonic")
    assert crypt["Ysolde"].exhaustion == 1


class TestEachRound:
    @pytest.mark.parametrize(
        ("game", "typed", "said"),
        [
            ("crypt", "1 poison wound each round", "takes 1 poison wound each round"),
            ("crypt", "2 wounds each round", "takes 2 wounds each round"),
            ("crypt", "heal 1 each round", "heals 1 wound each round"),
            ("crypt", "gain 1 vigor each round", "regains 1 vigor each round"),
            ("ford", "1d6 each round", "takes 1d6 damage each round"),
        ],
    )
    def test_it_is_told_in_the_games_own_unit(self, request, game, typed, said):
        t = request.getfixturevalue(game)
        t.hero("Pell")
        condition(t, "Pell", typed)
        assert describing.numbers(t["Pell"].effects[0]) == said

    def test_a_rest_heals_what_it_did_in_king(self, crypt):
        condition(crypt, "Ysolde", "1 poison wound each round", 2)
        crypt.rest("Ysolde")
        assert (crypt["Ysolde"].wounds, crypt.effects("Ysolde")) == (0, [])

    def test_and_in_earthblood(self, ford):
        condition(ford, "Torvald", "3 fire each round", 2)
        ford.rest("Torvald")
        assert ford["Torvald"].hp == 20 - 6 + 4

    def test_one_whom_it_fells_gets_nothing_from_the_rest(self, ford):
        condition(ford, "Torvald", "10 fire each round", 2)
        ford.rest("Torvald")
        assert (ford["Torvald"].hp, ford["Torvald"].life) == (0, "dying")

    def test_healing_wakes_the_dying_before_their_time_runs_out(self, crypt):
        crypt.afflict("Ysolde", "Dying")
        condition(crypt, "Ysolde", "heal 1 each round", 2)
        crypt.wait(60)
        assert (crypt["Ysolde"].life, crypt["Ysolde"].wounds) == ("up", 5 - 2)

    def test_the_unhurt_are_not_told_that_they_heal_nothing(self, crypt):
        condition(crypt, "Ysolde", "heal 1 each round")
        assert crypt.wait(60).all(Healed) == []

    def test_none_of_it_lands_on_a_second_form(self, ford):
        with_form(ford, max_hp=50)
        ford.foe("Cultist", "hp 2", becomes="Demon")
        condition(ford, "Cultist", "2 fire each round, 2 acid each round")
        ford.begin("Cultist")
        assert ford["Demon"].hp == 50

    def test_a_foe_whom_it_fells_does_not_go_on_to_regenerate(self, ford):
        ford.foe("Troll", "hp 2, fast healing 5")
        condition(ford, "Troll", "2 fire each round")
        told = [word for each in ford.begin("Troll").all(Said) for word in each.words]
        assert (ford["Troll"].life, "beyond healing" in str(told)) == ("defeated", False)


class TestASecondForm:
    def test_the_blow_that_brought_it_does_not_stop_its_regeneration(self, ford):
        with_form(ford, max_hp=50, regeneration="5 (fire)")
        ford.foe("Cultist", "hp 2", becomes="Demon")
        ford.damage("Cultist", 9, "fire")
        assert not ford["Demon"].regeneration_stopped

    def test_it_is_not_left_with_the_first_forms_save(self, crypt):
        with_form(crypt)
        crypt.foe("Cultist", "fate 14", becomes="Demon")
        crypt.give("Corvin", "Hex", "tier 1, 1 foe, mind save negates, stunned")
        crypt.begin("Corvin")
        crypt.use("Corvin", "Hex")
        assert crypt.offered("Cultist") == ["fate", "accept"]
        crypt.damage("Cultist", 9)
        crypt.end_turn()
        assert crypt.effects("Demon") == []


@pytest.mark.parametrize(
    ("line", "hp", "held"),
    [
        ("self, +4 str, -2 ac, 1 min", 12, [{"ac": -2}]),
        ("self, heal 3, -2 ac, 1 min", 12 - 3, [{"ac": -2}]),
        ("self, 3 temporary hp", 12, []),
    ],
)
def test_reversed_bloodcraft_keeps_its_harm_and_loses_its_boons(ford, line, hp, held):
    ford.give("Maeve", "Surge", f"bloodcraft, 1 vit, {line}")
    ford.dice(d20=1, d6=1).use("Maeve", "Surge")
    assert (ford["Maeve"].hp, [each.modifiers for each in ford["Maeve"].effects]) == (hp, held)


@pytest.mark.parametrize(
    ("defense", "taken"),
    [
        ("immune slashing", 6),
        ("vulnerable slashing", 6 + 6),
        ("dr 5/—", 10 - 5),
        ("dr 5/piercing", 6),
    ],
)
def test_two_physical_types_meet_defenses_apart_and_damage_reduction_once(ford, defense, taken):
    ford.foe("Ooze", f"hp 50, {defense}")
    ford.give("Maeve", "Shards", "1 foe, 4 slashing, 6 piercing")
    assert ford.use("Maeve", "Shards", "Ooze").one(Damaged).amount == taken


@pytest.mark.parametrize(("immune", "taken"), [("piercing", 2), ("piercing, bludgeoning", 0)])
def test_a_weapon_of_two_types_is_stopped_only_by_immunity_to_both(ford, immune, taken):
    ford.foe("Ooze", "hp 50, ac 5", immune=immune)
    ford.weapon("Maeve", "Morningstar", "1d8 bludgeoning/piercing")
    assert ford.dice(d20=15).attack("Maeve", "Ooze").one(Damaged).amount == taken


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("+1 attack, 3 rounds", "in rounds"),
        ("+1 attack for 1 min", "in rounds"),
        ("+1d4", r"“\+1d4”(?!.*note)"),
        ("+1d4 attack and swift", "something that lasts"),
    ],
)
def test_a_conditions_modifier_is_refused_in_its_own_terms(ford, typed, said):
    with ford.refused() as raised:
        condition(ford, "Maeve", typed)
    raised.match(said)


def test_an_override_of_several_rules_is_told_once(ghoul):
    ghoul.give("Maeve", "Mend", "1 ally, heal 1, once per day")
    ghoul.damage("Maeve", 1)
    ghoul.use("Maeve", "Mend")
    ghoul.begin("Ghoul")
    played = ghoul.use("Maeve", "Mend", "Ghoul", by="override")
    assert [each.what for each in played.all(Happened)] == ["by_leave"]


def test_a_groups_pick_is_one_line_though_some_cannot_act(crypt):
    crypt.foe("Rat", count=4)
    condition(crypt, "Rat 1", "cannot act")
    crypt.open()
    assert crypt.declare("Rat 2, Rat 3, Rat 4", "Defend").who(PickShown) == ["Rat ×3"]


def test_a_hidden_group_that_appears_one_by_one_is_one_group_again(ford):
    ford.foe("Shade", count=3, hidden=True)
    ford.begin("Shade A (hidden)")
    for letter in "ABC":
        ford.dice(d20=range(2, 19)).attack(f"Shade {letter} (hidden)", "Torvald", by="gm")
    assert ford.order == ["Shade 1", "Torvald", "Maeve"]


def test_two_parts_of_a_group_in_one_action_keep_their_own_names(crypt):
    crypt.foe("Rat", count=3)

    def rule(scene):
        rats = some(scene, "Rat")
        for members in (rats, rats[:2], rats):
            scene.say(Group(members))

    played = crypt.do(rule)
    told = [played.record.names[each.words[0]].name for each in played.events]
    assert told == ["Rat ×3", "Rat ×2", "Rat ×3"]
