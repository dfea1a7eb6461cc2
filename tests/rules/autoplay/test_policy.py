"""What a creature that plays itself chooses."""

import pytest

from bot.rules.autoplay import policy
from bot.rules.autoplay import table as tactics
from bot.rules.autoplay.policy import Policy
from bot.rules.state.ability import Ability, Item
from bot.rules.state.events import Rolled
from bot.rules.state.facts import Damaged, Used
from bot.rules.state.orders import Orders
from tests.benchmarks import tactics as benchmark
from tests.rules.table import one


def pick(table, who):
    scene = table.scene
    return Policy().pick(scene, one(scene, who))


def move(table, who):
    scene = table.scene
    found = Policy().move(scene, one(scene, who))
    return found and (found.option.label, [each.name for each in found.targets])


def aim(table, who):
    return move(table, who)[1]


def auto(table):
    return table.do(lambda scene: tactics.play_turn(scene, scene.fight.current))


@pytest.fixture
def mob(crypt):
    crypt.foe("Chief", role="leader")
    crypt.foe("Ogre")
    crypt.foe("Rat", role="minion")
    crypt.foe("Lurker", role="minion", hidden=True)
    crypt.begin("Ysolde", "Corvin")
    return crypt


@pytest.mark.parametrize(
    ("order", "target"),
    [(None, "Rat"), ("weakest", "Rat"), ("leader", "Chief"), ("Ogre", "Ogre"), ("Gone", "Rat")],
)
def test_it_aims_as_ordered(mob, order, target):
    mob.set("Ysolde", orders=Orders(target=order))
    assert aim(mob, "Ysolde") == [target]


def test_a_random_target_is_drawn_from_those_in_sight(mob):
    mob.set("Ysolde", orders=Orders(target="random"))
    drawn = {aim(mob.dice(d3=face), "Ysolde")[0] for face in (1, 2, 3)}
    assert drawn == {"Chief", "Ogre", "Rat"}


def test_the_weakest_is_whoever_looks_it_and_not_whoever_is(ford):
    ford.foe("Frail", "hp 2, ac 1")
    ford.foe("Giant", "hp 200, ac 30")
    ford.set("Giant", hp_lost=101)
    ford.begin("Torvald")
    assert aim(ford, "Torvald") == ["Giant"]


def test_the_provoked_aim_where_they_must(ogre):
    ogre.set("Ogre", orders=Orders(target="Corvin"))
    ogre.begin_with({"Ysolde": "Provoke"}, "Ysolde", "Ogre", "Corvin")
    ogre.dice(d20=15).attack("Ysolde", "Ogre")
    ogre.end_turn()
    assert aim(ogre, "Ogre") == ["Ysolde"]


def test_a_group_moves_on_from_one_who_falls(ford):
    ford.foe("Wolf", "attack +20, damage 1d4+12", count=3)
    ford.set("Wolf", orders=Orders(target="Maeve"))
    ford.begin("Wolf")
    assert auto(ford).who(Damaged) == ["Maeve", "Torvald", "Torvald"]


def test_it_defends_only_if_a_foe_goes_first_and_braces_when_winded(ogre):
    ogre.house(vigor_regain="roll")
    ogre.open("Ysolde", "Ogre", "Corvin")
    ogre.proceed()
    assert (pick(ogre, "Ysolde"), pick(ogre, "Corvin")) == ("Empower", "Defend")
    ogre.set("Ysolde", vigor=0)
    assert pick(ogre, "Ysolde") == "Brace"
    ogre.set("Ysolde", orders=Orders(maneuver="Step"))
    assert pick(ogre, "Ysolde") == "Step"
    ogre.set("Ysolde", orders=Orders(maneuver="A forgotten spell"))
    assert pick(ogre, "Ysolde") == "Brace"


def test_a_caster_declares_harm_but_heals_the_dying_first(ogre):
    ogre.spell("Corvin", "Bolt", tier=2, effect="damage")
    ogre.spell("Corvin", "Mend", effect="heal")
    ogre.open("Corvin", "Ogre", "Ysolde")
    ogre.proceed()
    assert pick(ogre, "Corvin") == "Bolt"
    ogre.damage("Ysolde", 8)
    assert pick(ogre, "Corvin") == "Mend"
    ogre.declare("Corvin", "Mend")
    auto(ogre)
    assert ogre["Ysolde"].up


def test_the_better_of_two_stabilizes_and_the_other_fights_on(ogre):
    ogre.hero("Pip")
    ogre.begin("Corvin", "Ysolde", "Ogre", "Pip")
    ogre.damage("Pip", 6)
    assert aim(ogre, "Corvin") == ["Ogre"]
    ogre.end_turn()
    assert move(ogre, "Ysolde") == ("Stabilize", ["Pip"])


def test_bloodcraft_heals_the_dying_unless_told_to_spend_nothing(ghoul):
    ghoul.begin("Maeve")
    ghoul.damage("Torvald", 21)
    label, targets = move(ghoul, "Maeve")
    assert ("Vital Surge" in label, targets) == (True, ["Torvald"])
    ghoul.damage("Torvald", 12)
    ghoul.set("Maeve", orders=Orders(spend=False))
    assert move(ghoul, "Maeve") == ("Stabilize", ["Torvald"])


@pytest.mark.parametrize("left", range(1, 6))
def test_it_never_overreaches(ghoul, left):
    ghoul.gm_set("Maeve", "vit", left)
    ghoul.begin("Maeve")
    auto(ghoul.dice(d20=18))
    assert ghoul["Maeve"].corruption == 0
    assert ghoul.acting != "Maeve"


def test_a_full_attack_is_made_where_there_is_one(ghoul):
    ghoul.set("Torvald", bab=6)
    ghoul.begin("Torvald")
    assert len(auto(ghoul).all(Rolled, "Torvald")) == 2


@pytest.mark.parametrize(("spend", "kept"), [(None, True), (False, False)])
def test_it_pays_to_keep_a_spell_if_it_may_spend(ogre, spend, kept):
    ogre.spell("Corvin", "Bolt", tier=2, effect="damage")
    ogre.set("Corvin", orders=Orders(spend=spend))
    ogre.begin_with({"Corvin": "Bolt"}, "Corvin", "Ogre", "Ysolde")
    ogre.damage("Corvin", 3)
    auto(ogre)
    assert ogre["Corvin"].stamina == (12 if kept else 14)
    assert ogre["Corvin"].fight.pick.state == ("resolved" if kept else "lost")


def give(table, who, **lines):
    table.set(who, abilities=[Ability(name=name, does=does) for name, does in lines.items()])


def used(played):
    return [each.name for each in played.all(Used)]


@pytest.mark.parametrize(
    ("does", "spend", "chosen"),
    [
        ("standard, 1 foe, 6d6 fire", None, True),
        ("standard, 1 foe, 1d2 fire", None, False),
        ("standard, 1 foe, 6d6 fire, once per day", None, True),
        ("standard, 1 foe, 6d6 fire, once per day", False, False),
        ("standard, 1 foe, 6d6 fire, recharge 2 rounds", False, True),
        ("standard, 1 foe, 20d6 fire, costs 19 hp", None, False),
        ("standard, self, heal 6d6", None, False),
        ("standard, 1 foe, ends shaken", None, False),
    ],
)
def test_an_ability_is_used_where_it_beats_an_attack(ghoul, does, spend, chosen):
    give(ghoul, "Torvald", Trick=does)
    ghoul.set("Torvald", orders=Orders(spend=spend))
    ghoul.begin("Torvald")
    assert (move(ghoul, "Torvald")[0] == "Trick") == chosen


def test_an_area_holds_three_foes(ghoul):
    ghoul.foe("Rat", count=5)
    give(ghoul, "Torvald", Breath="standard, foes, 2d6 fire")
    ghoul.begin("Torvald")
    assert len(aim(ghoul, "Torvald")) == 3


def test_a_swift_boon_comes_before_the_attack_and_is_not_renewed(ghoul):
    give(ghoul, "Torvald", Focus="swift, self, +2 attack, 3 rounds")
    ghoul.begin("Torvald")
    played = auto(ghoul)
    assert (used(played), played.one(Rolled, "Torvald").total) == (["Focus"], 2 + 4 + 3 + 2)
    ghoul.next_round()
    assert used(auto(ghoul)) == []


def test_a_move_action_is_used_after_the_attack(ghoul):
    give(ghoul, "Torvald", Guard="move, self, +2 ac, 1 round")
    ghoul.begin("Torvald")
    played = auto(ghoul)
    assert (used(played), len(played.all(Rolled, "Torvald"))) == (["Guard"], 1)


def test_an_instant_is_picked_and_aimed(ogre):
    ogre.foe("Chief", role="leader")
    give(ogre, "Ysolde", Mark="instant, 1 foe, attackers have advantage")
    ogre.set("Ysolde", orders=Orders(target="leader", auto=True))
    ogre.open("Corvin", "Ogre", "Chief", "Ysolde")
    ogre.proceed()
    ogre.declare("Corvin", "Defend")
    ogre.do(tactics.carry_on)
    assert (ogre.effects("Chief"), ogre.effects("Ogre")) == (["Mark"], [])


def test_it_does_not_risk_exhaustion_for_an_ability(ogre):
    give(ogre, "Ysolde", Smash="action, 1 foe, 3 wounds, 15 stamina")
    ogre.begin("Ysolde")
    assert move(ogre, "Ysolde")[0] == "Attack"


def test_a_potion_is_drunk_by_the_badly_hurt(ogre):
    ogre.set("Ysolde", items=[Item(name="Tonic", does="heal 2 wounds")])
    ogre.open("Ysolde", "Ogre", "Corvin")
    ogre.proceed()
    assert pick(ogre, "Ysolde") == "Empower"
    ogre.set("Ysolde", wounds=4)
    assert pick(ogre, "Ysolde") == "Drink Potion: Tonic"


@pytest.mark.parametrize(("auto_order", "answers"), [(True, ["Riposte"]), (None, [])])
def test_one_that_plays_itself_answers_a_persons_attack(ogre, auto_order, answers):
    give(ogre, "Ogre", Riposte="reaction, 1 foe, attack")
    ogre.begin("Ysolde", "Corvin", "Ogre")
    ogre.set("Ogre", orders=Orders(auto=auto_order))

    ogre.attack("Ysolde", "Ogre")
    assert used(ogre.do(tactics.carry_on)) == answers


def test_attacks_left_over_go_to_the_next_foe(crypt):
    crypt.foe("Rat", "ac 1", count=3, role="minion")
    crypt.set("Ysolde", attacks=3)
    crypt.begin("Ysolde")
    assert sorted(auto(crypt).who(Damaged)) == ["Rat 1", "Rat 2", "Rat 3"]


def test_what_it_cannot_weigh_is_named(ogre):
    give(ogre, "Ysolde", Boast="action, note: everyone listens", Venom="on hit, sickened, 1 round")
    assert policy.unused(ogre.scene) == ["Boast"]


@pytest.mark.parametrize("game", ["king", "earthblood"])
def test_it_beats_random_play(game):
    won = benchmark.wins(game, benchmark.mirror(game), benchmark.RandomPlay(), 8)
    assert sum(won) / 16 >= benchmark.LEAST_OVER_RANDOM
