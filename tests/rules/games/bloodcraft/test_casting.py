"""What a casting is in both games."""

import pytest

from bot.actions.play import health
from bot.rules.games.bloodcraft import vitality
from bot.rules.state.events import Rolled
from bot.rules.state.facts import Damaged, EffectAdded, EffectEnded, Healed, Spent
from bot.text.refusal import Forbidden, Refusal
from tests.rules.table import terms

COSTS = {
    "Vital Surge": 1, "Blood Sense": 1, "Sanguine Blade": 2, "Life Leech": 2,
    "Vital Armour": 3, "Blood Scry": 3, "Vital Burst": 4, "Rend Life": 5,
}  # fmt: skip
AIMED = ("Life Leech", "Vital Burst", "Rend Life")


def cast(t, effect, natural=20, misfire=2, **options):
    """By Pell, and at the Imp if it needs a target. Any save fails."""
    if effect == "Vital Surge":
        t.set("Pell", **{"wounds" if t.game.key == "king" else "hp_lost": 1})
    t.dice(d20=natural, d6=misfire)
    return t.bloodcraft("Pell", effect, "Imp" if effect in AIMED else "", **options)


def pool(t, who="Pell"):
    return vitality.pool(t.scene, t[who])


def harm(t, who="Pell"):
    """HP lost, or slots filled."""
    return t[who].wounds if t.game.key == "king" else t[who].hp_lost


def ac(t):
    gauges = t.game.summary.gauges(t.scene, t["Pell"])
    return next(gauge.value for gauge in gauges if gauge.name == "AC")


@pytest.mark.parametrize(("effect", "cost"), COSTS.items())
def test_the_dc_follows_the_cost_which_is_paid_whether_or_not_it_works(t, effect, cost):
    needed = 10 + 2 * cost - 5
    failed = cast(t, effect, needed - 1)
    assert terms(failed.one(Rolled)) == {"": needed - 1, "VIT": 2, "Bloodcraft": 3}
    assert (failed.one(Rolled).passed, failed.one(Spent, "Pell").amount) == (False, cost)
    assert failed.all(Damaged | Healed | EffectAdded) == []
    assert cast(t, effect, needed).all(Rolled)[0].passed
    assert pool(t) == 14 - 2 * cost


@pytest.mark.parametrize(
    ("rule", "options", "dc"),
    [
        ("steep", {"cost": 3}, 20),
        ("steep", {"cost": 6}, 30),
        ("gentle", {"cost": 11}, 30),
        ("gentle", {"cost": 1, "difficulty": "Very Hard"}, 25),
        ("steep", {"cost": 1, "difficulty": "DC 10"}, 10),
        ("gentle", {"cost": 1, "difficulty": "30"}, 30),
    ],
)
def test_an_improvised_effect_and_its_dc(t, rule, options, dc):
    t.house(bloodcraft_dc=rule)
    assert cast(t, "Red Mist", **options).one(Rolled).against == f"DC {dc}"
    assert pool(t) == 14 - options["cost"]


def test_the_roll_takes_an_edge_and_a_bonus(t):
    rolled = cast(t, "Blood Sense", [3, 9], edge="advantage", bonus=-2).one(Rolled)
    assert (rolled.total, rolled.passed) == (9 + 5 - 2, True)


@pytest.mark.parametrize(
    ("effect", "targets", "options"),
    [
        ("Red Mist", "", {}),
        ("Red Mist", "", {"cost": 0}),
        ("Red Mist", "", {"cost": 21}),
        ("Vital Surge", "", {"cost": 2}),
        ("Vital Surge", "", {"difficulty": "9"}),
        ("Vital Surge", "", {"difficulty": "31"}),
        ("Vital Surge", "Pell, Imp", {}),
        ("Vital Armour", "Imp", {}),
        ("Life Leech", "", {}),
        ("Life Leech", "Pell, Imp", {}),
    ],
)
def test_a_casting_that_cannot_be_right_is_refused(t, effect, targets, options):
    with t.refused():
        t.bloodcraft("Pell", effect, targets, **options)


def test_the_defeated_are_no_target(t):
    t.damage("Imp", 99)
    with t.refused():
        cast(t, "Life Leech")


@pytest.mark.parametrize(
    ("typed", "options"), [("Vital Armour", {}), ("vital armor", {}), ("vital armor", {"cost": 3})]
)
def test_vital_armour_however_it_is_spelled(t, typed, options):
    assert cast(t, typed, **options).one(EffectAdded, "Pell").effect.name == "Vital Armour"
    assert ac(t) == 10 + 4


@pytest.mark.parametrize(
    ("effect", "seconds"),
    [("Blood Sense", 600), ("Sanguine Blade", 60), ("Vital Armour", 600), ("Blood Scry", 60)],
)
def test_lasting_effects_run_out(t, effect, seconds):
    cast(t, effect)
    t.wait(seconds - 6)
    assert t.effects("Pell") == [effect]
    assert t.wait(6).one(EffectEnded, "Pell").name == effect


def test_a_burst_strikes_all_who_are_named_and_its_caster_too(t):
    t.foe("Rat")
    played = t.dice(d20=20).bloodcraft("Pell", "Vital Burst", "Imp, Pell, Rat")
    assert played.who(Damaged) == ["Imp", "Pell", "Rat"]
    assert {(each.type, each.source) for each in played.all(Damaged)} == {("vital", t["Pell"].id)}


def test_an_empty_pool_is_vitally_drained_and_casts_nothing(t):
    t.gm_set("Pell", "vit", 2)
    added = cast(t, "Life Leech").all(EffectAdded, "Pell")
    assert ([each.effect.name for each in added], t.offered("Pell")) == (["Vitally Drained"], [])
    with t.refused(Forbidden):
        cast(t, "Vital Surge")


class TestOverreach:
    @pytest.mark.parametrize(("price", "corruption"), [(1, 1), (2, 3), (0, 0)])
    def test_it_is_confirmed_and_paid_for_by_the_point_and_ends_vital_armour(
        self, t, price, corruption
    ):
        t.house(overreach_hp=price, overreach_corruption=corruption)
        cast(t, "Vital Armour")
        t.gm_set("Pell", "vit", 1)
        assert (cast(t, "Blood Scry").drawn, pool(t)) == ([], 1)
        t.answer("Pell", "overreach")
        assert (pool(t), harm(t), t["Pell"].corruption) == (0, 2 * price, 2 * corruption)
        assert ("Blood Scry" in t.effects("Pell"), ac(t)) == (True, 10)

    def test_holding_back_costs_nothing_and_is_the_default(self, t):
        t.gm_set("Pell", "vit", 1)
        for settle in (lambda: t.answer("Pell", "stop"), lambda: t.wait(6)):
            cast(t, "Blood Scry")
            assert (settle().drawn, pool(t), t.offered("Pell")) == ([], 1, [])

    def test_the_casting_resolves_even_if_the_caster_drops(self, t):
        t.house(overreach_hp=2 if t.game.key == "king" else 8)
        t.gm_set("Pell", "vit", 1)
        cast(t, "Vital Burst")
        assert t.answer("Pell", "overreach").who(Damaged) == ["Pell", "Imp"]
        assert t["Pell"].life == "dying"

    @pytest.mark.parametrize(
        "change", [lambda t: t.gm_set("Pell", "vit", 0), lambda t: t.afflict("Pell", "Stunned")]
    )
    def test_it_is_off_once_the_caster_could_not_cast(self, t, change):
        t.gm_set("Pell", "vit", 1)
        cast(t, "Blood Scry")
        change(t)
        assert t.offered("Pell") == ["stop"]


class TestMisfires:
    def test_only_a_natural_one_misfires_and_whatever_the_total(self, t):
        assert 6 not in cast(t, "Blood Sense", 2).sides
        assert 6 in cast(t, "Blood Sense", 1, bonus=50).sides

    @pytest.mark.parametrize("effect", ["Vital Surge", "Life Leech", "Vital Burst"])
    def test_1_harms_the_caster_alone_and_heals_nobody(self, t, effect):
        played = cast(t, effect, 1, 1)
        assert (played.who(Damaged), played.all(Healed)) == (["Pell"], [])

    def test_1_rends_the_caster(self, t):
        cast(t, "Rend Life", 1, 1)
        assert (t["Pell"].life, t["Imp"].life) == ("dying", "up")

    def test_1_fails_a_boon(self, t):
        cast(t, "Vital Armour", 1, 1)
        assert t.effects("Pell") == []

    @pytest.mark.parametrize(("had", "left", "hurt"), [(14, 8, 0), (5, 0, 1), (3, 0, 3)])
    def test_2_costs_double_and_then_harms_and_says_so_once(self, t, had, left, hurt):
        t.gm_set("Pell", "vit", had)
        played = cast(t, "Vital Armour", 1, 2)
        assert (pool(t), harm(t), t["Pell"].corruption, ac(t)) == (left, hurt, 0, 10)
        assert sum(each.amount for each in played.all(Spent | Damaged)) == 6

    def test_3_stuns_for_a_d4_of_rounds(self, t):
        t.dice(d20=1, d6=3, d4=4).bloodcraft("Pell", "Vital Armour")
        t.wait(18)
        assert t.effects("Pell") == ["Stunned"]
        t.wait(6)
        assert t.effects("Pell") == []

    def test_4_falls_by_lot_on_a_combatant_in_sight(self, t):
        t.foe("Shade", hidden=True)
        t.foe("Rat")
        t.damage("Rat", 99)
        assert t.dice(d20=1, d6=4, d5=5).bloodcraft("Pell", "Vital Armour").sides == [20, 6, 5]
        assert (t.effects("Imp"), t.effects("Pell")) == (["Vital Armour"], [])

    def test_4_with_a_burst_still_spares_the_caster(self, t):
        played = t.dice(d20=1, d6=4, d4=4).bloodcraft("Pell", "Vital Burst", t.order[0])
        assert played.who(Damaged) == ["Imp"]

    @pytest.mark.parametrize("struck", [True, False])
    def test_4_outside_a_fight_is_aimed_by_the_gm(self, t, struck):
        t.end_fight()
        friend = t.scene.heroes[0]
        cast(t, "Vital Armour", 1, 4)
        t.wait(6)
        assert t.scene.choices[0].for_gm
        t.answer("Pell", str(friend.id) if struck else "nobody")
        assert (t.effects(friend.name) == ["Vital Armour"], t.effects("Pell")) == (struck, [])

    def test_5_marks_the_caster_until_a_long_rest(self, t):
        t.end_fight()
        cast(t, "Vital Armour", 1, 5)
        t.wait(3600)
        assert (t["Pell"].corruption, t.effects("Pell")) == (1, ["Corruption mark"])
        assert cast(t, "Blood Sense", 3).one(Rolled).total == 3 + 5 - 2
        t.rest("Pell")
        assert (t["Pell"].corruption, t.effects("Pell")) == (1, [])

    def test_5s_mark_is_the_gms_to_remove(self, t):
        cast(t, "Vital Armour", 1, 5)
        with pytest.raises(Refusal):
            t.run(health.remove_condition, "Pell", "Corruption mark", player_of="Pell")
        t.run(health.remove_condition, "Pell", "Corruption mark")
        assert t.effects("Pell") == []

    def test_6_works_and_deals_the_caster_a_d6_of_vital_damage(self, t):
        taken = t.dice(d20=1, d6=[6, 5]).bloodcraft("Pell", "Vital Armour").one(Damaged, "Pell")
        assert (taken.type, taken.amount) == ("vital", 1 if t.game.key == "king" else 5)
        assert ac(t) == 14


@pytest.mark.parametrize(("natural", "bonus", "passed"), [(20, -20, True), (1, 20, False)])
def test_a_natural_roll_decides_whatever_the_total(t, natural, bonus, passed):
    played = t.dice(d20=natural).bloodcraft("Pell", "Blood Sense", bonus=bonus)
    assert played.all(Rolled, "Pell")[0].passed is passed


def test_the_table_does_not_see_a_foes_bloodcraft_modifiers(t):
    t.set("Imp", vit=18, bloodcraft=2)
    told = t.dice(d20=10).bloodcraft("Imp", "Blood Sense").one(Rolled, public=True)
    assert (told.total, told.masked) == (10 + 4 + 2, True)


def test_only_the_gm_says_whom_a_stray_casting_strikes(t):
    t.end_fight()
    cast(t, "Vital Surge", 1, 4)
    (stray,) = t.scene.choices
    assert {option.gm_only for option in stray.options(t.scene)} == {True}
    assert t.answer("Pell", "nobody").all(Healed) == []
