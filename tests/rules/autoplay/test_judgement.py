"""What a player would object to, and what tactics may know."""

from collections import Counter

import pytest

from bot.actions.core.forecast_batch import SeededDice
from bot.rules.autoplay import table as tactics
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import using
from bot.rules.games.king.sheet import Injury
from bot.rules.state.events import Rolled
from bot.rules.state.orders import Orders
from tests.rules.autoplay.test_policy import aim, auto, give, move, pick, used
from tests.rules.table import Table, one


def test_fire_is_tried_once_on_the_immune_and_not_again_on_their_like(ford):
    ford.foe("Imp", "hp 90, immune fire", count=2)
    give(ford, "Torvald", Flame="standard, 1 foe, 6d6 fire")
    ford.begin("Torvald")
    assert used(auto(ford)) == ["Flame"]
    ford.next_round()
    assert move(ford, "Torvald")[0] == "Attack with Sword"
    ford.foe("Bear", "hp 90")
    assert move(ford, "Torvald") == ("Flame", ["Bear"])


def test_a_weapon_that_was_stopped_gives_way_to_another(ogre):
    ogre.set("Ogre", resist=["slashing"])
    ogre.weapon("Ysolde", "Sword", "slashing")
    ogre.weapon("Ysolde", "Mace", "bludgeoning")
    ogre.begin("Ysolde")
    assert move(ogre, "Ysolde")[0] == "Attack with Sword"
    auto(ogre.dice(d20=15))  # Half of one wound is none.
    ogre.next_round()
    assert move(ogre, "Ysolde")[0] == "Attack with Mace"


@pytest.mark.parametrize(
    ("immune", "name", "does"),
    [
        ("paralysis", "Hold", "standard, 1 foe, paralyzed, 3 rounds"),
        ("poison", "Venom", "standard, 1 foe, fortitude dc 30 negates, nauseated, 3 rounds"),
    ],
)
def test_an_affliction_that_was_shrugged_off_is_not_tried_again(ford, immune, name, does):
    ford.foe("Golem", f"hp 90, immune {immune}")
    ford.hero("Pip", "level 4")
    give(ford, "Pip", **{name: does})
    ford.begin("Pip")
    assert used(auto(ford)) == [name]
    ford.next_round()
    assert used(auto(ford)) == []


def test_what_a_condition_stops_is_tried_again_once_that_ends(ford):
    ford.foe("Mage", "hp 90")
    give(ford, "Mage", Ward="standard, self, immune fire, 1 round")
    give(ford, "Torvald", Flame="standard, 1 foe, 6d6 fire")
    ford.begin("Mage", "Torvald")
    ford.do(
        lambda scene: using.use(scene, mage := one(scene, "Mage"), uses.named(scene, mage, "Ward"))
    )
    ford.end_turn()
    assert move(ford, "Torvald")[0] == "Attack with Sword"
    ford.damage("Mage", 5, "fire")
    ford.next_round()
    ford.end_turn()
    assert move(ford, "Torvald")[0] == "Flame"


def test_harm_to_the_hidden_teaches_nobody(ford):
    ford.foe("Imp", "hp 90, immune fire", hidden=True)
    ford.damage("Imp", 5, "fire")
    ford.damage("Imp", 5, "cold")
    assert (ford["Imp"].fight.stopped, ford["Imp"].fight.seen_taken) == ({}, 0)


def test_rend_life_is_not_risked_on_a_foe_who_is_nearly_down(ford):
    """It costs 5 VIT, and at +5 against DC 20 it fails seven times in ten."""
    ford.foe("Ghoul", "hp 14")
    ford.weapon("Maeve", "Knife", "damage 1d4")
    ford.begin("Maeve")
    ford.damage("Ghoul", 8)
    assert move(ford, "Maeve")[0] != "Rend Life"


@pytest.mark.parametrize(("harm", "chosen"), [(0, "Smite"), (8, "Attack with Sword")])
def test_nothing_scarce_is_spent_on_what_a_plain_hit_would_do(ford, harm, chosen):
    """The sword deals 7.5. One who is badly wounded by 8 has less than 8 left."""
    ford.foe("Ghoul", "hp 14")
    give(ford, "Torvald", Smite="standard, 1 foe, 6d6 fire, once per day")
    ford.begin("Torvald")
    if harm:
        ford.damage("Ghoul", harm)
    assert move(ford, "Torvald")[0] == chosen


@pytest.mark.parametrize(("cost", "is_cast"), [(1, True), (5, False)])
def test_the_chance_of_a_failed_casting_counts(ghoul, cost, is_cast):
    """It deals 14. At +3 that is 8.4 against DC 12, and 2.8 against DC 20. A sword deals 5."""
    ghoul.set("Torvald", bloodcraft=3)
    give(ghoul, "Torvald", Boil=f"bloodcraft, {cost} vit, 1 foe, 4d6 fire")
    ghoul.begin("Torvald")
    assert (move(ghoul, "Torvald")[0] == "Boil") == is_cast


@pytest.mark.parametrize(
    "does",
    [
        "spell, tier 1, 2 foes, mind save negates, cannot act, 2 rounds, 2 per rest",
        "instant, 2 stamina, 1 foe, attackers have advantage, this round",
    ],
)
@pytest.mark.parametrize(("role", "is_picked"), [("foe", True), ("minion", False)])
def test_sleep_and_paid_marks_are_not_for_minions(crypt, does, role, is_picked):
    crypt.foe("Rat", count=4, role=role)
    give(crypt, "Corvin", Trick=does)
    crypt.open("Corvin")
    crypt.proceed()
    assert (pick(crypt, "Corvin") == "Trick") == is_picked


@pytest.mark.parametrize(("picked", "done"), [("Mend", "Attack"), ("Defend", "Stabilize")])
def test_nobody_stabilizes_one_whom_a_friend_has_declared_mend_for(ogre, picked, done):
    ogre.hero("Pip")
    ogre.spell("Corvin", "Mend", effect="heal")
    ogre.begin_with({"Corvin": picked}, "Ysolde", "Corvin", "Ogre", "Pip")
    ogre.damage("Pip", 6)
    assert move(ogre, "Ysolde")[0] == done


@pytest.mark.parametrize(("injuries", "is_mended"), [(0, True), (2, False)])
def test_a_last_slot_is_not_reopened_for_a_third_injury(crypt, injuries, is_mended):
    crypt.foe("Ogre", count=4)
    crypt.hero("Pip", "caster prophet")
    crypt.spell("Pip", "Mend", effect="heal")
    had = [Injury(table="wound", row=row + 1) for row in range(injuries)]
    crypt.set("Ysolde", wounds=5, life="stable", injuries=had)
    crypt.open("Pip", "Ogre")
    crypt.proceed()
    assert (pick(crypt, "Pip") == "Mend") == is_mended


def test_ten_foes_do_not_all_attack_one_hero(ford):
    for name in ("Pip", "Quill"):
        ford.hero(name, "hp 20")
    ford.foe("Goblin", "attack -20, damage 1d4", count=10)
    ford.begin("Goblin")
    at = Counter(each.target for each in auto(ford).all(Rolled) if each.purpose == "attack")
    assert sorted(at.values()) == [1, 3, 3, 3]


def test_a_foe_turns_on_whoever_has_been_hurting_it(ford):
    ford.hero("Twin", "level 4, str 16, dex 14, con 14, hp 20, bab 4, armour 4, shield 2")
    ford.foe("Ogre", "hp 90, ac 1")
    ford.remove("Maeve")
    ford.begin("Twin", "Ogre")
    ford.dice(d20=10).attack("Twin", "Ogre")
    ford.end_turn()
    assert aim(ford, "Ogre") == ["Twin"]


@pytest.mark.parametrize(("attacked", "provokes"), [("Corvin", True), ("Ysolde", False)])
def test_a_defender_provokes_a_foe_who_is_at_a_frailer_friend(ogre, attacked, provokes):
    ogre.weapon("Ysolde", "Sword")
    ogre.set("Ysolde", shield=True)
    ogre.begin("Ogre", "Ysolde", "Corvin")
    ogre.dice(d20=1).attack("Ogre", attacked)
    ogre.finish_round()
    ogre.proceed()
    assert (pick(ogre, "Ysolde") == "Provoke") == provokes


def test_a_spell_that_grows_with_its_tier_is_declared_at_its_casters_own(ogre):
    give(ogre, "Corvin", Dart="spell, tier 1, 1 foe, 1 fire wound per tier")
    ogre.open("Corvin")
    ogre.proceed()
    ogre.do(lambda scene: tactics.pick(scene, [one(scene, "Corvin")]))
    assert str(ogre["Corvin"].fight.pick) == "Dart (Tier 2)"


@pytest.mark.parametrize(("hp", "done"), [(-1, "Attack with Sword"), (-13, "Stabilize")])
def test_the_dying_of_earthblood_wait_unless_death_is_near(ghoul, hp, done):
    """Pip dies at -14, and stops dying by himself on an 8."""
    ghoul.house(death_at="minus_con")
    ghoul.hero("Pip", "hp 10, con 14")
    ghoul.remove("Maeve")
    ghoul.begin("Torvald")
    ghoul.damage("Pip", 10 - hp)
    assert move(ghoul, "Torvald")[0] == done


SECRETS = {
    "king": ["ac 30, slots 9, level 9, body 20, immune fire", "ac 5, slots 1, resist slashing"],
    "earthblood": ["hp 300, ac 30, level 20, will 20, immune fire", "hp 2, ac 3, dr 10/silver"],
}


@pytest.mark.parametrize("game", SECRETS)
@pytest.mark.parametrize("zones", ["", "Road, Bridge (holds 2), Bank"])
def test_no_choice_depends_on_a_foes_sheet_or_on_the_hidden(game, zones):
    def choices(first, second, lurker):
        table = Table(game, SeededDice(1))
        for hero in table.game.stock.heroes:
            table.hero(hero.name, **hero.model_dump(exclude_defaults=True, exclude={"name"}))
        table.foe("Ash", first, abilities=[{"name": "Hide", "does": "passive, +9 ac"}] * lurker)
        table.foe("Elm", second)
        if lurker:
            table.foe("Lurker", role="minion", hidden=True)
        if zones:
            table.zones(zones)
        names = [each.name for each in table.scene.heroes]
        table.open(*names)
        found = [pick(table, each) for each in names]
        table.to_turns()
        for name in names:
            found.append(move(table, name))
            table.end_turn()
        return found

    assert choices(*SECRETS[game], False) == choices(*reversed(SECRETS[game]), True)


def test_what_is_remembered_is_what_the_table_was_told(ford):
    """A blow of 9 leaves the same memory, whatever the foe had left or had to spare."""
    ford.foe("Frail", "hp 2")
    ford.foe("Warded", "hp 50", temporary_hp=6)
    ford.damage("Frail, Warded", 9)
    assert [ford[each].fight.seen_taken for each in ("Frail", "Warded")] == [9, 9]


def test_a_foe_that_good_rolls_miss_is_left_for_another(ford):
    ford.foe("Knight", "hp 50, ac 30")
    ford.foe("Squire", "hp 50")
    ford.begin("Torvald")
    assert aim(ford, "Torvald") == ["Knight"]
    ford.dice(d20=18).attack("Torvald", "Knight")
    ford.next_round()
    assert aim(ford, "Torvald") == ["Squire"]


def test_an_order_holds_over_what_looks_better(ford):
    ford.foe("Knight", "hp 50")
    ford.foe("Rat", role="minion")
    give(ford, "Torvald", Flame="standard, 1 foe, 6d6 fire")
    ford.set("Torvald", orders=Orders(target="Rat"))
    ford.begin("Torvald")
    assert aim(ford, "Torvald") == ["Rat"]
