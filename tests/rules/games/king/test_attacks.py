import pytest

from bot.rules.state.events import Attacked, Rolled
from bot.rules.state.facts import Damaged, Fell
from bot.rules.state.options import AttackOptions
from bot.text.refusal import Forbidden
from tests.rules.table import terms


def attack(t, natural, who="Ysolde", target="Ogre", **options):
    """Every d6 shows 3, so Ysolde's total is the d20 + 5."""
    return t.dice(d20=natural, d6=[3, 3]).attack(who, target, **options)


def outcome(played):
    return played.one(Attacked).rolls[0].outcome


def roll_of(played):
    return played.all(Rolled)[0]


@pytest.mark.parametrize(
    ("rule", "added", "needed"),
    [("die_and_tier", {"Body": 3, "Tier": 2}, 7), ("flat", {"Body": 3}, 9)],
)
def test_an_attack_hits_when_it_meets_the_ac(ogre, rule, added, needed):
    ogre.house(attack_roll=rule)
    missed = attack(ogre, needed - 1)
    assert (outcome(missed), roll_of(missed).passed, missed.all(Damaged)) == ("miss", False, [])
    ogre.set("Ogre", banked=[])
    hit = attack(ogre, needed)
    assert terms(roll_of(hit)) == {"": needed, **added}
    assert (outcome(hit), roll_of(hit).passed, roll_of(hit).total) == ("hit", True, 12)
    assert (hit.one(Damaged, "Ogre").amount, hit.one(Damaged).source) == (1, ogre["Ysolde"].id)


def test_naturals_decide_whatever_the_total(ogre):
    assert outcome(attack(ogre, 1, bonus=50)) == "miss"
    assert outcome(attack(ogre, 20, bonus=-50)) == "crit"
    assert (ogre["Ogre"].vigor, ogre["Ogre"].wounds) == (0, 1)


def test_only_a_heros_ac_is_told(ogre):
    assert roll_of(attack(ogre, 5)).against == ""
    assert roll_of(attack(ogre, 5, "Ogre", "Ysolde")).against == "AC 13"


def test_the_untrained_use_body_in_melee_and_cunning_at_range_and_bank_nothing(ogre):
    ogre.hero("Pell", "body 8, cunning 14")
    melee = ogre.dice(d20=5, d3=2).attack("Pell", "Ogre")
    assert terms(roll_of(melee)) == {"": 5, "Body": -2, "Tier": 1}
    ranged = ogre.dice(d20=5, d4=4).attack("Pell", "Ogre", range="normal")
    assert terms(roll_of(ranged)) == {"": 5, "Cunning": 4, "Tier": 1}
    ogre.set("Pell", body=16)
    assert outcome(attack(ogre, 2, "Pell")) == "miss"
    assert ogre["Ogre"].banked == []


def test_a_tree_comes_before_the_casting_stat_but_not_in_a_mystic_attack(ogre):
    ogre.hero("Pell", "mind 18, sense 14, caster wizard, tree sense")
    assert set(terms(roll_of(attack(ogre, 5, "Pell")))) == {"", "Sense", "Tier"}
    assert set(terms(roll_of(attack(ogre, 5, "Pell", kind="mystic")))) == {"", "Mind", "Tier"}


@pytest.mark.parametrize(
    ("cunning", "properties", "pick", "bonus", "lowest"),
    [
        (4, "", "Step", 0, 20),
        (10, "", "Step", -3, 20),
        (14, "", "Step", 0, 18),
        (10, "heavy", "Step", 0, 19),
        (10, "", "Empower", 0, 19),
        (10, "", "Step", 2, 18),
        (22, "heavy", "Step", 0, 13),
        (22, "heavy", "Empower", 0, 12),
        (22, "heavy", "Empower", 3, 12),
    ],
)
def test_the_crit_range_stacks_to_twelve_and_no_further(
    ogre, cunning, properties, pick, bonus, lowest
):
    ogre.set("Ysolde", cunning=cunning, crit=bonus)
    ogre.weapon("Ysolde", "Maul", properties)
    ogre.begin_with({"Ysolde": pick}, "Ysolde")
    assert outcome(attack(ogre, lowest - 1)) == "hit"
    assert attack(ogre, lowest, by="gm").one(Damaged).amount == 2
    assert outcome(ogre.last) == "crit"


def test_a_roll_in_the_crit_range_must_still_hit(ogre):
    ogre.set("Ysolde", cunning=22)
    assert outcome(attack(ogre, 19, bonus=-13)) == "miss"


@pytest.mark.parametrize(
    ("cover", "needed"), [("half", 9), ("three-quarters", 12), ("creature in the way", 9)]
)
def test_cover(ogre, cover, needed):
    ogre.weapon("Ysolde", "Bow", "ranged")
    assert outcome(attack(ogre, needed - 1, cover=cover)) == "miss"
    assert outcome(attack(ogre, needed, cover=cover)) == "hit"


def test_long_range_gives_disadvantage_and_a_magical_weapon_its_bonus(ogre):
    ogre.weapon("Ysolde", "Bow", "piercing, ranged, magical +2")
    played = attack(ogre, [18, 4], range="long")
    assert terms(roll_of(played)) == {"": 4, "Body": 3, "Tier": 2, "Magical": 2}
    assert ogre["Ogre"].banked == []
    assert terms(roll_of(attack(ogre, [18, 4], range="normal")))[""] == 18


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"edge": "advantage"}, 18),
        ({"edge": "disadvantage", "range": "long"}, 4),
        ({"edge": "advantage", "range": "long"}, 9),
    ],
)
def test_advantage_and_disadvantage_cancel_and_do_not_stack(ogre, options, kept):
    faces = {18: [4, 18, 20], 4: [18, 4, 1], 9: [9, 20]}[kept]
    assert terms(roll_of(attack(ogre, faces, **options)))[""] == kept


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({}, "cold"),
        ({"range": "melee"}, "fire"),
        ({"kind": "opportunity"}, "fire"),
        ({"range": "normal"}, "cold"),
        ({"weapon": "axe"}, "acid"),
        ({"weapon": "axe", "range": "melee"}, "acid"),
        ({"weapon": "unarmed"}, "bludgeoning"),
    ],
)
def test_the_weapon_is_the_one_named_or_the_first_that_suits(ogre, options, kind):
    ogre.weapon("Ysolde", "Bow", "cold, ranged")
    ogre.weapon("Ysolde", "Torch", "fire")
    ogre.weapon("Ysolde", "Axe", "acid, thrown")
    assert attack(ogre, 15, **options).one(Damaged).type == kind


def test_a_thrown_weapon_serves_at_range_and_banks_only_in_melee(ogre):
    ogre.weapon("Ysolde", "Torch", "fire")
    ogre.weapon("Ysolde", "Axe", "acid, thrown")
    assert attack(ogre, 15, range="normal").one(Damaged).type == "acid"
    attack(ogre, 2, weapon="Axe")
    assert ogre["Ogre"].banked == []
    attack(ogre, 2, weapon="Axe", range="melee")
    assert ogre["Ogre"].banked == [6]


@pytest.mark.parametrize(
    "options",
    [
        {"weapon": "Bow", "range": "melee"},
        {"weapon": "Bow", "kind": "opportunity"},
        {"weapon": "Sword", "range": "long"},
        {"weapon": "Sword", "cover": "creature in the way"},
        {"weapon": "Trebuchet"},
        {"kind": "opportunity", "range": "normal"},
        {"kind": "full"},
        {"kind": "charge"},
        {"touch": True},
        {"nonlethal": True},
    ],
)
def test_an_attack_that_makes_no_sense_is_refused(ogre, options):
    ogre.weapon("Ysolde", "Sword")
    ogre.weapon("Ysolde", "Bow", "ranged")
    with ogre.refused():
        ogre.attack("Ysolde", "Ogre", **options)


def test_a_light_weapon_gains_only_on_last_turns_target(ogre):
    ogre.weapon("Ysolde", "Knife", "light")
    ogre.weapon("Ysolde", "Sword")
    ogre.foe("Imp")
    ogre.begin("Ysolde")
    turns = [("Ogre", "Knife", 0), ("Ogre", "Knife", 1), ("Imp", "Knife", 0), ("Imp", "Sword", 0)]
    for target, weapon, gain in turns:
        played = attack(ogre, 10, target=target, weapon=weapon)
        assert terms(roll_of(played)).get("Light", 0) == gain
        ogre.next_round()
    ogre.next_round()
    assert "Light" not in terms(roll_of(attack(ogre, 10, target="Imp")))


def test_banked_dice_all_go_to_the_next_attacker(ogre):
    attack(ogre, 2)
    assert ogre["Ogre"].banked == [6]
    ogre.gm_set("Ogre", "banked", "d4")
    played = ogre.dice(d20=3, d8=1, d6=2, d4=4).attack("Corvin", "Ogre")
    assert (roll_of(played).total, outcome(played)) == (3 + 1 + 2 + 2 + 4, "hit")
    assert ogre["Ogre"].banked == []


def test_a_miss_spends_the_bank_and_banks_anew(ogre):
    ogre.set("Ogre", banked=[4])
    attack(ogre, 1)
    assert ogre["Ogre"].banked == [6]


@pytest.mark.parametrize(("body", "banked"), [(8, []), (10, []), (12, [3]), (22, [12])])
def test_only_a_positive_body_die_is_banked(ogre, body, banked):
    ogre.set("Ysolde", body=body)
    attack(ogre, 1)
    assert ogre["Ogre"].banked == banked


def test_nothing_is_banked_outside_a_fight(crypt):
    attack(crypt, 1, target="Corvin")
    assert crypt["Corvin"].banked == []


@pytest.mark.parametrize(
    ("defence", "hit", "crit"), [("resist", 0, 1), ("immune", 0, 0), ("vulnerable", 2, 4)]
)
def test_a_weapons_type_meets_the_targets_defences(crypt, defence, hit, crit):
    crypt.weapon("Ysolde", "Torch", "fire")
    crypt.foe("Troll", f"ac 5, slots 20, {defence} fire")
    crypt.set("Troll", vigor=0)
    attack(crypt, 10, target="Troll")
    assert crypt["Troll"].wounds == hit
    attack(crypt, 20, target="Troll")
    assert crypt["Troll"].wounds == hit + crit


def test_a_mystic_attack_kills_a_minion_and_takes_only_vigor_from_others(ogre):
    ogre.foe("Rat", role="minion")
    taken = attack(ogre, 20, "Corvin", kind="mystic").one(Damaged)
    assert (taken.amount, taken.source) == (1, ogre["Corvin"].id)
    assert attack(ogre, 15, "Corvin", kind="mystic").all(Damaged) == []
    assert (ogre["Ogre"].vigor, ogre["Ogre"].wounds) == (0, 0)
    killed = attack(ogre, 15, "Corvin", "Rat", kind="mystic")
    assert (killed.one(Damaged, "Rat").amount, killed.one(Fell, "Rat").life) == (1, "defeated")
    assert ogre["Corvin"].fight.dealt == 2


@pytest.mark.parametrize("caster", [None, "martial artist"])
def test_who_has_no_mystic_attack(ogre, caster):
    ogre.set("Ysolde", caster=caster)
    with ogre.refused(Forbidden):
        ogre.attack("Ysolde", "Ogre", kind="mystic")


def test_one_action_and_one_reaction(ogre):
    ogre.begin("Ysolde")
    with ogre.refused(Forbidden):
        ogre.attack("Corvin", "Ogre")
    ogre.attack("Ysolde", "Ogre")
    with ogre.refused(Forbidden):
        ogre.attack("Ysolde", "Ogre")
    ogre.attack("Corvin", "Ogre", kind="opportunity")
    for by in ("player", "gm"):
        with ogre.refused(Forbidden):
            ogre.attack("Corvin", "Ogre", kind="opportunity", by=by)
    assert ogre.attack("Corvin", "Ogre", kind="opportunity", by="override").all(Attacked)
    ogre.next_round()
    assert ogre.attack("Corvin", "Ogre", kind="opportunity").all(Attacked)


@pytest.mark.parametrize("kind", [None, "opportunity"])
def test_the_stunned_make_no_attack(ogre, kind):
    ogre.afflict("Ysolde", "Stunned")
    with ogre.refused(Forbidden):
        ogre.attack("Ysolde", "Ogre", kind=kind)


def test_the_maneuver_disengage_allows_no_opportunity_attack_this_round(ogre):
    ogre.begin_with({"Ogre": "Disengage"}, "Ogre")
    with ogre.refused(Forbidden):
        ogre.attack("Ysolde", "Ogre", kind="opportunity")
    ogre.next_round()
    assert ogre.attack("Ysolde", "Ogre", kind="opportunity").all(Attacked)


def test_conditions_exhaustion_and_bonuses_move_the_roll_and_the_ac(ogre):
    ogre.effect("Ysolde", "Blessed", attack=2, ac=-1)
    ogre.set("Ysolde", exhaustion=1, attack=4)
    assert terms(roll_of(attack(ogre, 5, bonus=-3))) == {
        "": 5, "Body": 3, "Tier": 2, "Attack": 4, "Exhaustion": -1, "Blessed": 2, "Bonus": -3,
    }  # fmt: skip
    assert outcome(attack(ogre, 10, "Ogre", "Ysolde")) == "miss"
    assert outcome(attack(ogre, 11, "Ogre", "Ysolde")) == "hit"


@pytest.mark.parametrize(("change", "dealt"), [(2, 3), (-1, 0), (-5, 0)])
def test_a_condition_may_change_the_wounds_dealt(ogre, change, dealt):
    ogre.effect("Ysolde", "Might", damage=change)
    assert attack(ogre, 15).one(Damaged).amount == dealt


def test_the_plan_that_odds_read_has_the_crit_range(ogre):
    ogre.set("Ysolde", cunning=14)
    ogre.weapon("Ysolde", "Maul", "heavy")
    test = ogre.game.attacks.plan(ogre.scene, ogre["Ysolde"], ogre["Ogre"], AttackOptions())
    assert (test.target, test.crit_from) == (12, 20 - 2 - 1)
