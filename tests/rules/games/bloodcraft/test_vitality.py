import pytest

from bot.actions.play import health
from bot.rules.games.bloodcraft import vitality
from bot.rules.state.events import Said
from bot.rules.state.facts import CorruptionBand, EffectAdded, Gained, Spent
from bot.text.refusal import Refusal
from tests.rules.table import one


def pool(t, who="Pell"):
    return vitality.pool(t.scene, t[who])


@pytest.mark.parametrize(
    ("rule", "own", "size"), [("score", None, 14), ("score_plus_level", None, 18), ("score", 3, 3)]
)
def test_the_size_of_the_pool(t, rule, own, size):
    t.house(vit_pool=rule)
    t.set("Pell", max_vit=own)
    assert pool(t) == size


def test_the_pool_is_set_and_refilled_within_its_size(t):
    for typed, left in [("-20", 0), ("+3", 3), ("+20", 14), ("5", 5)]:
        t.gm_set("Pell", "vit", typed)
        assert (pool(t), t["Pell"].vit) == (left, 14)
    assert t.heal("Pell", 4, "vit").one(Gained, "Pell").amount == 4
    assert t.heal("Pell", 99, "vit").one(Gained, "Pell").amount == 5
    assert pool(t) == 14


def test_a_foes_pool_is_ten_and_is_the_gms_secret(t):
    assert pool(t, "Imp") == 10
    t.gm_set("Imp", "vit", 1)
    played = t.dice(d20=2).bloodcraft("Imp", "Vital Surge")
    assert (len(played.all(EffectAdded)), played.all(EffectAdded, public=True)) == (1, [])
    assert t.heal("Imp", 99, "vit").one(Gained, public=True).amount is None
    assert t.gm_set("Imp", "corruption", 4).all(CorruptionBand, public=True) == []


def test_each_band_is_announced_as_it_is_crossed(t):
    steps = [
        (1, ["Minor"]), (3, []), (4, ["Moderate"]), (6, []), (10, ["Significant", "Severe"]),
        (12, []), (13, ["Near-Corrupted"]),
    ]  # fmt: skip
    for points, names in steps:
        bands = t.gm_set("Pell", "corruption", points).all(CorruptionBand, "Pell", public=True)
        assert [(each.name, each.entered) for each in bands] == [(name, True) for name in names]
    left = t.gm_set("Pell", "corruption", "-1").one(CorruptionBand)
    assert (left.name, left.entered) == ("Near-Corrupted", False)
    t.gm_set("Pell", "corruption", "-99")
    assert t["Pell"].corruption == 0


@pytest.mark.parametrize(("level", "vit", "dc"), [(1, 10, 10), (4, 14, 14), (5, 9, 11)])
def test_the_save_dc_is_ten_and_half_the_level_and_the_modifier(t, level, vit, dc):
    t.set("Pell", level=level, vit=vit)
    assert vitality.save_dc(t["Pell"]) == dc


def test_rounds_are_not_dropped_from_a_condition_that_cannot_be_timed(t):
    try:
        t.run(health.add_condition, "Pell", "Vitally Drained", 2, None)
    except Refusal:
        assert pool(t) == 14
    else:
        t.wait(12)
        assert (pool(t), t.effects("Pell")) == (14, [])


@pytest.mark.parametrize(("cost", "paid"), [(3, 3), (20, 14)])
def test_a_cost_takes_no_more_than_the_pool_holds(t, cost, paid):
    spent = t.do(lambda scene: vitality.pay(scene, one(scene, "Pell"), cost)).one(Spent)
    assert (spent.resource, spent.amount, spent.gauges) == ("VIT", paid, [("VIT", 14 - paid, 14)])


@pytest.mark.parametrize(("written", "kept"), [(0, 4), (6, 6)])
def test_a_players_new_sheet_sheds_no_corruption(t, written, kept):
    old, new = (t.game.creature(name="Pell", corruption=points) for points in (4, written))
    vitality.keep_corruption(t.scene, old, new)
    assert new.corruption == kept


@pytest.mark.parametrize(
    ("field", "value", "told"), [("vit", "+1", 1), ("vit", "-14", 0), ("corruption", "-1", 1)]
)
def test_the_gm_is_told_when_a_value_stops_short(t, field, value, told):
    assert len(t.gm_set("Pell", field, value).all(Said)) == told


def test_a_hero_is_marked_as_drained_and_a_foe_is_not(t):
    def marks():
        return [t.game.summary.marks(t.scene, t[name]) for name in ("Pell", "Imp")]

    assert marks() == [[], []]
    t.set("Pell, Imp", vit_spent=14)
    assert marks() == [["Vitally Drained"], []]


def test_each_band_of_corruption_that_was_reached_is_an_ailment(t):
    t.set("Pell", corruption=4)
    lines = t.game.summary.ailments(t.scene, t["Pell"])
    assert [line.split()[0] for line in lines] == ["Minor", "Moderate"]
