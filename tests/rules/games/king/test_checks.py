import pytest

from bot.rules.state.events import PoolRolled
from bot.rules.state.facts import Gained, Spent
from bot.text.refusal import Forbidden


def size(played):
    return len(played.one(PoolRolled).faces)


def resources(t):
    return t["Ysolde"].stamina, t["Ysolde"].fate_points


@pytest.mark.parametrize(("face", "successes", "passed"), [("4", 2, True), ("5", 1, False)])
def test_a_pool_is_modifier_plus_tier_at_the_rollers_own_tier(crypt, face, successes, passed):
    crypt.house(pool_success=face)
    pool = crypt.dice(d6=[6, 4, 3, 2, 2]).check("Ysolde", "body").one(PoolRolled, "Ysolde")
    assert (pool.faces, pool.lowest) == ([6, 4, 3, 2, 2], int(face))
    assert (pool.successes, pool.need, pool.passed) == (successes, 2, passed)
    assert [(term.label, term.value) for term in pool.sources] == [("Body", 3), ("Tier", 2)]


@pytest.mark.parametrize(("score", "dice", "successes"), [(4, 2, 1), (11, 2, 1), (12, 3, 2)])
def test_with_no_modifier_only_sixes_count_on_tier_dice(crypt, score, dice, successes):
    crypt.set("Ysolde", heart=score)
    pool = crypt.dice(d6=[5, 6]).check("Ysolde", "heart").one(PoolRolled)
    assert (len(pool.faces), pool.successes) == (dice, successes)


@pytest.mark.parametrize(
    ("difficulty", "need"),
    [("Basic", 1), ("improved", 2), ("Greater", 3), ("Heroic", 4), ("Legendary", 5),
     ("1", 1), ("tier 4", 4), ("T5", 5)],
)  # fmt: skip
def test_a_check_needs_as_many_successes_as_its_tier(crypt, difficulty, need):
    assert crypt.check("Ysolde", "body", difficulty=difficulty).one(PoolRolled).need == need


@pytest.mark.parametrize(
    ("stat", "difficulty"), [("strength", ""), ("vit", ""), ("body", "6"), ("body", "0")]
)
def test_a_stat_or_tier_that_king_lacks_is_refused(crypt, stat, difficulty):
    with crypt.refused():
        crypt.check("Ysolde", stat, difficulty=difficulty)


@pytest.mark.parametrize(("rule", "each"), [("each", 2), ("once", 1)])
def test_ones_cost_stamina_and_give_fate(crypt, rule, each):
    crypt.house(ones=rule)
    played = crypt.dice(d6=[1, 1, 3, 3, 3]).check("Ysolde", "body")
    assert resources(crypt) == (14 - each, each)
    spent, gained = played.one(Spent, public=True), played.one(Gained, public=True)
    assert (spent.resource, spent.amount) == ("stamina", each)
    assert (gained.resource, gained.amount) == ("Fate", each)


def test_ones_on_a_save_do_nothing(crypt):
    crypt.dice(d6=[1] * 5).save("Ysolde", "body")
    assert resources(crypt) == (14, 0)


def test_a_one_on_a_fate_die_does_nothing(crypt):
    crypt.set("Ysolde", fate_points=1)
    crypt.dice(d6=[6, 2, 2, 2, 2, 1]).check("Ysolde", "body")
    crypt.answer("Ysolde", "fate")
    assert resources(crypt) == (14, 0)


def test_each_fate_point_adds_a_die(crypt):
    crypt.dice(d6=[1, 1, 6, 2, 2, 3, 5]).check("Ysolde", "body")
    first = crypt.answer("Ysolde", "fate")
    assert (first.one(PoolRolled).passed, first.one(Spent).amount) == (False, 1)
    pool = crypt.answer("Ysolde", "fate").one(PoolRolled)
    assert (pool.bought, pool.successes, pool.passed) == ([3, 5], 2, True)
    assert resources(crypt) == (12, 0)
    assert "fate" not in crypt.offered("Ysolde")


@pytest.mark.parametrize("kind", ["check", "save"])
@pytest.mark.parametrize(
    ("sixes", "fate", "offered"),
    [(1, 2, True), (1, 1, False), (2, 1, True), (3, 5, False), (2, 0, False)],
)
def test_fate_is_offered_only_where_it_could_change_the_result(crypt, kind, sixes, fate, offered):
    crypt.set("Ysolde", fate_points=fate)
    crypt.dice(d6=[6] * sixes).check("Ysolde", "body", kind=kind, difficulty="3")
    assert ("fate" in crypt.offered("Ysolde")) == offered


def test_fate_is_no_longer_offered_once_the_rest_could_not_mend_it(crypt):
    crypt.set("Ysolde", fate_points=2)
    crypt.check("Ysolde", "body")
    crypt.answer("Ysolde", "fate")
    assert "fate" not in crypt.offered("Ysolde")


@pytest.mark.parametrize(("stamina", "paid"), [(14, 2), (1, 1)])
def test_a_setback_returns_the_stamina_that_was_paid_and_leaves_the_fate(crypt, stamina, paid):
    crypt.set("Ysolde", stamina=stamina)
    assert crypt.dice(d6=[1, 1, 4, 4]).check("Ysolde", "body").one(Spent).amount == paid
    assert crypt.answer("Ysolde", "setback").one(Gained).amount == paid
    assert resources(crypt) == (stamina, 2)
    assert "setback" not in crypt.offered("Ysolde")


def test_a_one_at_no_stamina_costs_nothing(crypt):
    crypt.set("Ysolde", stamina=0)
    played = crypt.dice(d6=[1, 6, 6]).check("Ysolde", "body")
    assert (played.all(Spent), resources(crypt), crypt["Ysolde"].exhaustion) == ([], (0, 1), 0)
    assert "setback" not in crypt.offered("Ysolde")


@pytest.mark.parametrize(
    ("step", "edge", "dice"),
    [("1", "advantage", 6), ("2", "advantage", 7), ("1", "disadvantage", 4), ("2", "disadvantage", 3)],
)  # fmt: skip
def test_an_edge_changes_the_pool(crypt, step, edge, dice):
    crypt.house(pool_advantage=step)
    assert size(crypt.save("Ysolde", "body", edge=edge)) == dice


@pytest.mark.parametrize(("edge", "dice"), [("advantage", 6), ("disadvantage", 5)])
def test_edges_cancel_and_do_not_stack(crypt, edge, dice):
    crypt.act("Corvin", "Help", "Ysolde")
    assert size(crypt.check("Ysolde", "body", edge=edge)) == dice


@pytest.mark.parametrize(
    ("modifies", "check", "save"),
    [("check", 7, 5), ("save", 5, 7), ("body", 7, 7), ("body save", 5, 7), ("mind", 5, 5)],
)
def test_a_condition_adds_dice_to_the_pools_that_it_names(crypt, modifies, check, save):
    crypt.effect("Ysolde", "Blessed", **{modifies: 2})
    assert (size(crypt.check("Ysolde", "body")), size(crypt.save("Ysolde", "body"))) == (
        check,
        save,
    )


def test_exhaustion_takes_dice_and_a_bonus_adds_them_but_one_is_always_left(crypt):
    crypt.set("Ysolde", exhaustion=2)
    assert size(crypt.check("Ysolde", "body", bonus=1)) == 5 - 2 + 1
    assert size(crypt.check("Ysolde", "heart", edge="disadvantage")) == 1


def test_failing_at_no_stamina_exhausts_but_only_after_fate(crypt):
    crypt.set("Ysolde", stamina=0)
    crypt.dice(d6=[1, 2, 2, 2, 6, 6]).check("Ysolde", "body")
    assert crypt["Ysolde"].exhaustion == 0
    crypt.answer("Ysolde", "fate")
    assert crypt["Ysolde"].exhaustion == 0
    gained = crypt.check("Ysolde", "body").one(Gained)
    assert (gained.resource, gained.amount, crypt["Ysolde"].exhaustion) == ("Exhaustion", 1, 1)


def test_only_a_check_that_began_at_no_stamina_exhausts(crypt):
    crypt.set("Ysolde", stamina=1)
    crypt.dice(d6=1).check("Ysolde", "body")
    crypt.save("Ysolde", "body")
    crypt.save("Ysolde", "body")
    assert (crypt["Ysolde"].stamina, crypt["Ysolde"].exhaustion) == (0, 0)


@pytest.mark.parametrize(
    "settle",
    [
        lambda t: t.answer("Ysolde", "accept"),
        lambda t: t.save("Ysolde", "mind"),
        lambda t: t.act("Ysolde", "Sprint"),
        lambda t: t.attack("Ysolde", "Corvin"),
    ],
)
def test_accepting_or_acting_again_settles_an_open_check_once(crypt, settle):
    crypt.set("Ysolde", stamina=0)
    crypt.dice(d6=[1, 6]).check("Ysolde", "body")
    assert crypt["Ysolde"].exhaustion == 0
    settle(crypt)
    crypt.wait(60)
    assert (crypt["Ysolde"].exhaustion, crypt["Ysolde"].fate_points) == (1, 1)


def test_the_fallen_save_but_make_no_check_and_spend_no_fate(crypt):
    crypt.set("Ysolde", fate_points=3)
    crypt.damage("Ysolde", 6)
    with crypt.refused(Forbidden):
        crypt.check("Ysolde", "body")
    assert size(crypt.save("Ysolde", "body")) == 5
    assert "fate" not in crypt.offered("Ysolde")


def test_a_blind_check_costs_nothing_until_the_gm_applies_it(crypt):
    crypt.dice(d6=[1, 1]).check("Ysolde", "body", secret="blind")
    crypt.save("Ysolde", "mind")
    assert (resources(crypt), crypt.offered("Ysolde")) == ((14, 0), ["apply"])
    crypt.answer("Ysolde", "apply")
    assert resources(crypt) == (12, 2)


def test_a_blind_check_with_no_cost_leaves_nothing_open(crypt):
    crypt.set("Ysolde", fate_points=3)
    played = crypt.check("Ysolde", "body", secret="blind")
    assert (played.all(PoolRolled, public=True), crypt.offered("Ysolde")) == ([], [])


def test_of_a_foes_pool_the_table_learns_only_the_result(ogre):
    ogre.set("Ogre", body=14)
    played = ogre.dice(d6=[1, 5, 2]).check("Ogre", "body")
    told = played.one(PoolRolled, public=True)
    assert (told.faces, told.sources, told.successes, told.passed) == ([], [], 1, True)
    assert played.all(PoolRolled)[-1].faces == [1, 5, 2]
    assert played.all(Spent | Gained, public=True) == []


class TestInjuryDice:
    @staticmethod
    def risked(played):
        return [(term.label, term.sides) for term in played.one(PoolRolled).extra]

    @pytest.mark.parametrize(("face", "passed"), [(1, False), (2, True)])
    def test_a_one_ruins_a_check_whatever_the_pool_shows(self, crypt, face, passed):
        crypt.injure("Ysolde", "Nicked Artery")
        played = crypt.dice(d6=[6] * 5, d20=face).check(
            "Ysolde", "body", activity="Physical Exertion"
        )
        assert (played.one(PoolRolled).passed, self.risked(played)) == (
            passed,
            [("Nicked Artery", 20)],
        )

    def test_nothing_more_is_offered_on_a_ruined_check(self, crypt):
        crypt.injure("Ysolde", "Seizures")
        crypt.injure("Ysolde", "Hamstrung")
        crypt.set("Ysolde", fate_points=5)
        crypt.dice(d4=1).check("Ysolde", "body")
        assert crypt.offered("Ysolde") == []

    @pytest.mark.parametrize(
        ("activity", "names"),
        [
            ("", []),
            ("social interaction", ["Cauliflower Ear"]),
            ("socializing", ["Cauliflower Ear"]),
            ("physical activity", ["Nicked Artery"]),
            ("nicked", ["Nicked Artery"]),
            ("movement", []),
            ("social and physical", ["Nicked Artery", "Cauliflower Ear"]),
            ("physical exertion, social interaction", ["Nicked Artery", "Cauliflower Ear"]),
            ("all", ["Nicked Artery", "Cauliflower Ear"]),
        ],
    )
    def test_only_those_that_the_activity_involves_are_rolled(self, crypt, activity, names):
        for name in ("Faint Scar", "Nicked Artery", "Cauliflower Ear"):
            crypt.injure("Ysolde", name)
        played = crypt.check("Ysolde", "body", activity=activity)
        assert [name for name, _ in self.risked(played)] == names

    def test_an_activity_that_no_injury_involves_is_refused(self, crypt):
        crypt.injure("Ysolde", "Nicked Artery")
        with crypt.refused():
            crypt.check("Ysolde", "body", activity="knitting")

    def test_all_activity_is_always_rolled_and_the_rest_can_be_rolled_after(self, crypt):
        crypt.injure("Ysolde", "Seizures")
        crypt.injure("Ysolde", "Hamstrung")
        played = crypt.dice(d6=[6, 6], d4=[2, 1]).check("Ysolde", "mind")
        assert (self.risked(played), played.one(PoolRolled).passed) == ([("Seizures", 4)], True)
        (risk,) = crypt.offered("Ysolde")
        played = crypt.answer("Ysolde", risk)
        assert self.risked(played) == [("Seizures", 4), ("Hamstrung", 4)]
        assert (played.one(PoolRolled).passed, crypt.offered("Ysolde")) == (False, [])

    def test_saves_and_attacks_never_roll_them(self, crypt):
        crypt.injure("Ysolde", "Seizures")
        crypt.injure("Ysolde", "Hamstrung")
        with crypt.refused():
            crypt.save("Ysolde", "mind", activity="all")
        assert 4 not in crypt.save("Ysolde", "mind").sides
        assert crypt.offered("Ysolde") == []
        assert 4 not in crypt.attack("Ysolde", "Corvin").sides
