"""Bloodcraft's effects in its own game. Maeve rolls d20 + 5, from a pool of 14."""

import pytest

from bot.rules.games import inspiration
from bot.rules.games.bloodcraft.tables import BANDS, POWERS
from bot.rules.games.earthblood.conditions import armour_class
from bot.rules.state.events import Rolled
from bot.rules.state.facts import CorruptionBand
from bot.text.refusal import Refusal

AIM = dict.fromkeys(("Life Leech", "Vital Burst", "Rend Life"), "Ghoul")
AIM |= dict.fromkeys(("Vital Surge", "Sanguine Blade"), "Torvald")


def cast(table, effect, d20, targets=None, **dice):
    table.dice(d20=d20, d8=[5, 5, 5], **dice)
    return table.bloodcraft("Maeve", effect, targets or AIM.get(effect, ""))


@pytest.mark.parametrize(("rule", "dc"), [("gentle", 16), ("steep", 20)])
def test_the_dc_follows_the_cost_which_is_paid_either_way(ford, rule, dc):
    ford.house(bloodcraft_dc=rule)
    passed = [cast(ford, "Blood Scry", face).one(Rolled).passed for face in (dc - 6, dc - 5)]
    assert (passed, ford["Maeve"].vit_spent, ford["Maeve"].vit) == ([False, True], 6, 14)


@pytest.mark.parametrize(
    ("rule", "own", "pool"),
    [("score", None, 14), ("score_plus_level", None, 18), ("score", 30, 30)],
)
def test_the_size_of_the_pool(ford, rule, own, pool):
    ford.house(vit_pool=rule)
    ford.set("Maeve", max_vit=own)
    ford.damage("Maeve", pool + 1, "vital")
    assert ford["Maeve"].hp_lost == 1


def test_it_counts_as_a_skill_check_for_conditions(ford):
    ford.afflict("Maeve", "Shaken")
    assert cast(ford, "Blood Sense", 10).one(Rolled).total == 13


def test_the_vitally_drained_cannot_cast(ford):
    ford.afflict("Maeve", "Vitally Drained")
    with pytest.raises(Refusal):
        cast(ford, "Blood Sense", 10)


def test_vital_surge_heals(ford):
    ford.damage("Torvald", 10)
    cast(ford, "Vital Surge", 15)
    assert ford["Torvald"].hp == 17


@pytest.mark.parametrize(("save", "taken"), [(14, 5), (15, 2)])
def test_life_leech(ghoul, save, taken):
    ghoul.damage("Maeve", 10)
    cast(ghoul, "Life Leech", [15, save])
    assert (ghoul["Ghoul"].hp, ghoul["Maeve"].hp) == (30 - taken, 2 + taken)


def test_vital_burst_is_rolled_once_and_each_saves(ghoul):
    cast(ghoul, "Vital Burst", [15, 17, 18], "Ghoul, Torvald")
    hit = [ghoul[name] for name in ("Ghoul", "Torvald", "Maeve")]
    assert [(each.vit_spent, each.hp_lost) for each in hit] == [(10, 5), (7, 0), (4, 0)]


@pytest.mark.parametrize(("hp", "save", "after"), [(20, 17, 0), (20, 18, 20), (-3, 2, -3)])
def test_rend_life_drops_to_zero_and_never_up(ford, hp, save, after):
    ford.damage("Torvald", 20 - hp)
    cast(ford, "Rend Life", [15, save], "Torvald")
    assert ford["Torvald"].hp == after


@pytest.mark.parametrize(("save", "effects"), [(13, ["Sickened"]), (14, [])])
def test_a_sanguine_blade_adds_an_unmultiplied_die_and_a_save(ghoul, save, effects):
    cast(ghoul, "Sanguine Blade", 15)
    ghoul.dice(d20=[20, 20, save], d8=5, d6=4).attack("Torvald", "Ghoul")
    assert (ghoul["Ghoul"].hp_lost, ghoul["Ghoul"].vit_spent) == (13, 4)
    assert ghoul.effects("Ghoul") == effects


@pytest.mark.parametrize(
    ("effect", "rounds"),
    [("Blood Sense", 100), ("Sanguine Blade", 10), ("Vital Armour", 100), ("Blood Scry", 10)],
)
def test_how_long_effects_last(ford, effect, rounds):
    cast(ford, effect, 19)
    assert ford[AIM.get(effect, "Maeve")].effect(effect).rounds == rounds


@pytest.mark.parametrize(("hp", "corruption"), [(1, 1), (3, 2)])
def test_overreach_is_confirmed_paid_in_real_hp_and_ends_vital_armour(ford, hp, corruption):
    cast(ford, "Vital Armour", 19)
    assert (armour_class(ford["Maeve"]), armour_class(ford["Maeve"], touch=True)) == (14, 10)
    ford.house(overreach_hp=hp, overreach_corruption=corruption)
    ford.set("Maeve", vit_spent=13, temporary_hp=9)
    cast(ford, "Blood Scry", 19)
    assert ford["Maeve"].corruption == 0
    ford.answer("Maeve", ford.offered("Maeve")[0])
    maeve = ford["Maeve"]
    assert (maeve.vit_spent, maeve.hp_lost, maeve.corruption) == (14, 2 * hp, 2 * corruption)
    assert ford.effects("Maeve") == ["Blood Scry"]


def test_the_casting_resolves_even_if_the_caster_drops(ghoul):
    ghoul.set("Maeve", vit_spent=13, hp_lost=10)
    cast(ghoul, "Rend Life", [19, 2])
    ghoul.answer("Maeve", ghoul.offered("Maeve")[0])
    assert (ghoul["Maeve"].life, ghoul["Ghoul"].life) == ("dying", "defeated")


def test_holding_back_returns_the_action(ghoul):
    ghoul.set("Maeve", vit_spent=13)
    ghoul.begin("Maeve")
    cast(ghoul, "Rend Life", 19)
    ghoul.answer("Maeve", ghoul.offered("Maeve")[-1])
    assert "attack" in ghoul.menu()


def test_an_overreach_is_off_once_the_pool_has_emptied(ford):
    ford.set("Maeve", vit_spent=13)
    cast(ford, "Vital Armour", 19)
    overreach = ford.offered("Maeve")[0]
    ford.set("Maeve", vit_spent=14)
    assert overreach not in ford.offered("Maeve")


def worked(effect, target):
    return {
        "Vital Surge": target.hp_lost == 3,
        "Life Leech": target.hp_lost in (5, 15),
        "Vital Burst": target.vit_spent == 10,
        "Rend Life": target.hp == 0,
    }.get(effect, bool(target.effect(effect)))


@pytest.mark.parametrize("effect", POWERS)
@pytest.mark.parametrize("face", range(1, 7))
def test_each_misfire_with_each_effect(ghoul, effect, face):
    ghoul.damage("Torvald", 10)
    cast(ghoul, effect, [1, 2], d6=[face, 2], d4=3, d3=1, d2=1)
    maeve, torvald = ghoul["Maeve"], ghoul["Torvald"]
    aimed = AIM.get(effect, "Maeve")
    assert worked(effect, ghoul[aimed]) == (face == 6 or (face == 4 and aimed == "Torvald"))
    if face == 1:
        # Vital Burst's 15 goes through the 10 points left in the pool.
        lost = {"Vital Surge": 7, "Life Leech": 5, "Vital Burst": 5, "Rend Life": 12}
        boons = ["Sanguine Blade"] * (effect == "Sanguine Blade")  # It was meant for Torvald.
        assert (maeve.hp_lost, ghoul.effects("Maeve")) == (lost.get(effect, 0), boons)
    else:
        cost = POWERS[effect].cost
        assert maeve.vit_spent == cost + {2: cost, 6: 2}.get(face, 0)
    stunned = [each.rounds for each in maeve.effects if each.name == "Stunned"]
    assert stunned == ([3] if face == 3 else [])
    assert face != 4 or worked(effect, torvald)
    assert (maeve.corruption, bool(maeve.effect("Corruption mark"))) == (face == 5, face == 5)


def test_the_mark_lowers_the_vit_modifier_until_a_long_rest(ford):
    cast(ford, "Blood Sense", 1, d6=5)
    ford.rest("Maeve", "hour")
    assert cast(ford, "Blood Sense", 10).one(Rolled).total == 13
    ford.rest("Maeve")
    assert cast(ford, "Blood Sense", 10).one(Rolled).total == 15


def test_outside_a_fight_the_gm_names_the_stray_target(ford):
    cast(ford, "Vital Armour", 1, d6=4)
    ford.answer("Maeve", str(ford["Torvald"].id))
    assert ford.effects("Torvald") == ["Vital Armour"]


def test_each_band_is_entered_at_its_points(ford):
    entered = {
        points: band.name
        for points in range(1, 15)
        for band in ford.gm_set("Maeve", "corruption", "+1").all(CorruptionBand)
    }
    assert entered == {
        1: "Minor",
        4: "Moderate",
        7: "Significant",
        10: "Severe",
        13: "Near-Corrupted",
    }


@pytest.mark.parametrize(
    ("options", "dc"), [({"cost": 6, "difficulty": "hard"}, 20), ({"cost": 12}, 30)]
)
def test_an_effect_can_be_improvised(ford, options, dc):
    with ford.refused():
        ford.bloodcraft("Maeve", "Boil the River")
    with ford.refused():
        ford.bloodcraft("Maeve", "Blood Sense", difficulty="5")
    rolled = ford.bloodcraft("Maeve", "Boil the River", **options).one(Rolled)
    assert (rolled.against, ford["Maeve"].vit_spent) == (f"DC {dc}", options["cost"])


@pytest.mark.parametrize("points", [0, *(band.points for band in BANDS)])
def test_a_prompt_for_each_band_is_filled_in_and_private(ford, points):
    ford.set("Maeve", corruption=points)
    played = ford.do(lambda scene: inspiration.corruption(scene, scene.heroes[1]))
    played.events += ford.do(inspiration.encounter).events
    assert {each.audience for each in played.events} == {"actor"}
    assert not set("{}@") & set("".join(str(word) for each in played.events for word in each.words))
