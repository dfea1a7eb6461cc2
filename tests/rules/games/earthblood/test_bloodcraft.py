"""Maeve rolls d20 + 5, from a pool of 14."""

import pytest

from bot.rules.games import inspiration
from bot.rules.games.bloodcraft.tables import BANDS, POWERS

AIM = {
    "Life Leech": "Ghoul",
    "Vital Burst": "Ghoul",
    "Rend Life": "Ghoul",
    "Vital Surge": "Torvald",
    "Sanguine Blade": "Torvald",
}


async def work(t, effect, faces, options=""):
    aim = f"targets:{AIM[effect]}" if effect in AIM and "targets" not in options else ""
    return (
        await t(
            f"dice d20: {faces} \n dice d8: 5 5 5 \n ben: /bloodcraft effect:{effect} {aim} {options}"
        )
    ).table


@pytest.mark.parametrize(("rule", "dc"), [("gentle", 16), ("steep", 20)])
async def test_the_dc_follows_the_cost_which_is_paid_either_way(earth, rule, dc):
    await earth(f"gm: /campaign rules rule:bloodcraft_dc value:{rule}")
    assert f"d20 ({dc - 6}) + VIT 2 + Bloodcraft 3 = {dc - 1} vs DC {dc} · Failure" in await work(
        earth, "Blood Scry", dc - 6
    )
    assert "Success" in await work(earth, "Blood Scry", dc - 5)
    maeve = await earth.get("Maeve")
    assert (maeve.vit_spent, maeve.vit) == (6, 14)


@pytest.mark.parametrize(("rule", "pool"), [("score", 14), ("score_plus_level", 18)])
async def test_the_size_of_the_pool(earth, rule, pool):
    assert (
        f"VIT {pool}/{pool}"
        in (await earth(f"gm: /campaign rules rule:vit_pool value:{rule} \n ben: /status")).table
    )
    assert "VIT 30/30" in (await earth("ben: /character edit field:max_vit value:30")).table


async def test_vital_surge_heals(earth):
    await earth("gm: /damage targets:Torvald amount:10")
    await work(earth, "Vital Surge", 15)
    assert (await earth.get("Torvald")).hp == 17


@pytest.mark.parametrize(("save", "taken"), [(14, 5), (15, 2)])
async def test_life_leech(skirmish, save, taken):
    await skirmish("gm: /damage targets:Maeve amount:10")
    await work(skirmish, "Life Leech", f"15 {save}")
    assert [(await skirmish.get(name)).hp for name in ("Ghoul", "Maeve")] == [30 - taken, 2 + taken]


async def test_vital_burst_is_rolled_once_and_each_saves_but_the_caster(skirmish):
    await work(skirmish, "Vital Burst", "15 17 18", "targets:Ghoul, party")
    hit = [await skirmish.get(name) for name in ("Ghoul", "Torvald", "Maeve")]
    assert [(each.vit_spent, each.hp_lost) for each in hit] == [(10, 5), (7, 0), (4, 0)]


@pytest.mark.parametrize(("hp", "save", "after"), [(20, 17, 0), (20, 18, 20), (-3, 2, -3)])
async def test_rend_life_drops_to_zero_and_never_up(earth, hp, save, after):
    await earth(f"gm: /gm set targets:Torvald field:hp value:={hp}")
    await work(earth, "Rend Life", f"15 {save}", "targets:Torvald")
    assert (await earth.get("Torvald")).hp == after


@pytest.mark.parametrize(("save", "sickened"), [(13, True), (14, False)])
async def test_a_sanguine_blade_adds_an_unmultiplied_die_and_a_save(skirmish, save, sickened):
    await work(skirmish, "Sanguine Blade", 15)
    await skirmish(
        f"dice d20: 20 20 {save} \n dice d8: 5 \n dice d6: 4 \n ana: /attack targets:Ghoul"
    )
    ghoul = await skirmish.get("Ghoul")
    assert (ghoul.hp_lost, ghoul.vit_spent, bool(ghoul.effect("Sickened"))) == (13, 4, sickened)


@pytest.mark.parametrize(
    ("effect", "seconds"),
    [("Blood Sense", 600), ("Sanguine Blade", 60), ("Vital Armour", 600), ("Blood Scry", 60)],
)
async def test_lasting_effects_run_out(earth, effect, seconds):
    await work(earth, effect, 19)
    assert "ends" not in (await earth(f"gm: /gm time amount:{seconds - 6}s")).table
    assert f"{effect} ends" in (await earth("gm: /gm time amount:1 round")).table


@pytest.mark.parametrize(("hp", "corruption"), [(1, 1), (3, 2)])
async def test_overreach_is_confirmed_paid_first_and_ends_vital_armour(earth, hp, corruption):
    assert "AC 14" in await work(earth, "Vital Armour", 19)
    await earth(f"""
        gm: /campaign rules rule:overreach_hp value:{hp}
        gm: /campaign rules rule:overreach_corruption value:{corruption}
        gm: /gm set targets:Maeve field:vit value:1
    """)
    await work(earth, "Blood Scry", 19)
    assert (await earth.get("Maeve")).corruption == 0
    await earth("restart \n ben: click Overreach")
    maeve = await earth.get("Maeve")
    assert (maeve.vit_spent, maeve.hp_lost, maeve.corruption) == (14, 2 * hp, 2 * corruption)
    assert [effect.name for effect in maeve.effects] == ["Blood Scry"]


async def test_the_casting_resolves_even_if_the_caster_drops(skirmish):
    await skirmish(
        "gm: /gm set targets:Maeve field:vit value:1 \n gm: /gm set targets:Maeve field:hp value:2"
    )
    await work(skirmish, "Rend Life", "19 2")
    await skirmish("ben: click Overreach")
    assert [(await skirmish.get(name)).life for name in ("Maeve", "Ghoul")] == ["dying", "defeated"]


async def test_holding_back_returns_the_action(skirmish):
    await skirmish("gm: /gm set targets:Maeve field:vit value:1")
    await skirmish.begin("Maeve", "Torvald", "Ghoul")
    await work(skirmish, "Rend Life", 19)
    assert "attacks" in (await skirmish("ben: click Hold back \n ben: /attack targets:Ghoul")).table


async def misfire(t, effect, face):
    await t(
        f"gm: /gm set targets:Torvald field:hp value:10 \n dice d6: {face} 2 \n dice d4: 3 \n dice d3: 1 \n dice d2: 1"
    )
    await work(t, effect, "1 2")
    return [await t.get(name) for name in ("Maeve", "Torvald", "Ghoul")]


def worked(effect, target):
    return {
        "Vital Surge": target.hp_lost == 3,
        "Life Leech": target.hp_lost in (5, 15),
        "Vital Burst": target.vit_spent == 10,
        "Rend Life": target.hp == 0,
    }.get(effect, bool(target.effect(effect)))


@pytest.mark.parametrize("effect", POWERS)
async def test_each_misfire_with_each_effect(skirmish, effect):
    cost = POWERS[effect].cost
    for face in range(1, 7):
        maeve, torvald, ghoul = await misfire(skirmish, effect, face)
        aimed = {"Ghoul": ghoul, "Torvald": torvald}.get(AIM.get(effect), maeve)
        assert worked(effect, aimed) == (face == 6 or (face == 4 and aimed is torvald))
        if face == 1:
            # Vital Burst's 15 goes through the 10 points left in the pool.
            lost = {"Vital Surge": 7, "Life Leech": 5, "Vital Burst": 5, "Rend Life": 12}
            assert (maeve.hp_lost, maeve.effects) == (lost.get(effect, 0), [])
        else:
            assert maeve.vit_spent == cost + {2: cost, 6: 2}.get(face, 0)
        assert [e.rounds for e in maeve.effects if e.name == "Stunned"] == [3] * (face == 3)
        assert face != 4 or worked(effect, torvald)
        assert (maeve.corruption, bool(maeve.effect("Corruption mark"))) == (face == 5, face == 5)
        await skirmish("gm: /undo")


async def test_the_mark_lowers_the_vit_modifier_until_a_long_rest(skirmish):
    await misfire(skirmish, "Blood Sense", 5)
    assert "VIT 2 - Corruption mark 2 + Bloodcraft 3 = 13" in await work(
        skirmish, "Blood Sense", 10
    )
    await skirmish("ben: /rest kind:hour")
    assert (await skirmish.get("Maeve")).effect("Corruption mark")
    await skirmish("ben: /rest")
    assert "Bloodcraft 3 = 15" in await work(skirmish, "Blood Sense", 10)


async def test_outside_a_fight_the_gm_names_the_stray_target(earth):
    await earth("dice d6: 4")
    await work(earth, "Vital Armour", 1)
    await earth("gm: click Torvald")
    assert (await earth.get("Torvald")).effect("Vital Armour")


async def test_each_band_is_announced_as_it_is_crossed(earth):
    bands = {1: "Minor", 4: "Moderate", 7: "Significant", 10: "Severe", 13: "Near-Corrupted"}
    for points in range(1, 15):
        text = (await earth("gm: /gm set targets:Maeve field:corruption value:+1")).table
        crossed = [name for name in bands.values() if f"into {name}" in text]
        assert crossed == ([bands[points]] if points in bands else [])


@pytest.mark.parametrize(("points", "social", "vital"), [(3, 10, 17), (4, 8, 17), (7, 8, 7)])
async def test_the_bands_add_up(earth, points, social, vital):
    await earth(f"gm: /gm set targets:Maeve field:corruption value:{points}")
    assert f"= {social}" in (await earth("dice d20: 10 \n ben: /check stat:intimidate")).table
    assert (
        f"= {social + 2}" in (await earth("dice d20: 10 \n ben: /check stat:vital presence")).table
    )
    assert f"= {vital}" in (await earth("dice d20: 15 5 \n ben: /save stat:vital")).table
    assert ("Will save" in (await earth("ben: /action name:Other Magic")).table) == (points == 7)


async def test_an_effect_can_be_improvised(earth):
    assert "give it a cost" in await earth.refused("ben: /bloodcraft effect:Boil the River")
    assert "from 10 to 30" in await earth.refused(
        "ben: /bloodcraft effect:Blood Sense difficulty:5"
    )
    text = await work(earth, "Boil the River", 15, "cost:6 difficulty:hard")
    assert "= 20 vs DC 20 · Success" in text
    assert "VIT 8/14" in text


async def test_prompts_are_private_varied_and_fit_the_band(earth):
    assert set(inspiration.TABLES.corruption) == {"Untouched", *(band.name for band in BANDS)}
    told = {(await earth("gm: /gm inspire")).only("gm") for _ in range(20)}
    assert len(told) == 20
    for band in BANDS:
        out = await earth(
            f"gm: /gm set targets:Maeve field:corruption value:{band.points} \n gm: /gm inspire kind:corruption"
        )
        assert (f"Maeve: {band.name}" in out.only("gm"), out.table) == (True, "")
        told.add(out.only("gm"))
    assert not any(mark in text for text in told for mark in "{}@")


async def test_an_overreach_is_off_once_the_pool_has_emptied(earth):
    await earth(
        "gm: /gm set targets:Maeve field:vit value:1 \n ben: /bloodcraft effect:Vital Armour \n gm: /gm set targets:Maeve field:vit value:0"
    )
    assert "no longer" in await earth.refused("ben: click Overreach")


async def test_a_dc_that_follows_from_the_cost_stops_at_thirty(earth):
    assert (
        "vs DC 30" in (await earth("dice d20: 5 \n ben: /bloodcraft effect:Red Tide cost:12")).table
    )
