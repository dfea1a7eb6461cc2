import pytest


async def rolled(t, faces, step):
    return (await t(f"dice d20: {faces} \n {step}")).table


@pytest.mark.parametrize(
    ("face", "options", "shown"),
    [
        (12, "stat:STR difficulty:moderate", "d20 (12) + STR 3 = 15 vs DC 15 · Success"),
        (11, "stat:strength difficulty:DC 15", "d20 (11) + STR 3 = 14 vs DC 15 · Failure"),
        (20, "stat:int difficulty:legendary", "= 20 vs DC 30 · Success (natural 20)"),
        (
            1,
            "stat:str difficulty:very easy bonus:9",
            "= 13 vs DC 5 · Failure (natural 1, a fumble)",
        ),
        (9, "stat:stealth", "d20 (9) + DEX 2 = 11"),
    ],
)
async def test_a_check_succeeds_when_it_meets_the_dc(earth, face, options, shown):
    assert shown in await rolled(earth, face, f"ana: /check {options}")


async def test_a_rank_brings_three_more_and_some_skills_need_one(earth):
    assert "without a rank" in await earth.refused("ben: /check stat:Knowledge: Bloodcraft")
    await earth("ben: /character skill add name:knowledge ranks:2 bonus:1")
    assert "d20 (5) + WIS 2 + Ranks 2 + Trained 3 + Other 1 = 13" in await rolled(
        earth, 5, "ben: /check stat:knowledge"
    )


async def test_a_sheet_can_add_its_own_skill(earth):
    assert "give its ability" in await earth.refused("ana: /character skill add name:Smithing")
    await earth("ana: /character skill add name:Smithing ability:str")
    assert "STR 3 + Ranks 1 + Trained 3 = 12" in await rolled(earth, 5, "ana: /check stat:smith")


@pytest.mark.parametrize(
    ("save", "total"), [("fort", 12), ("Reflex", 13), ("will", 9), ("VITAL", 14)]
)
async def test_each_save_has_its_ability_and_base(earth, save, total):
    await earth(
        "cy: /character create name:Pell stats:con 12, dex 14, wis 7, vit 18, fort 1, ref 1, will 1"
    )
    assert f"= {total}" in await rolled(earth, 10, f"cy: /save stat:{save}")


@pytest.mark.parametrize(
    ("condition", "attack", "damage", "save", "check", "ac"),
    [
        ("Blinded", -4, 0, 0, 0, -4),
        ("Entangled", -2, 0, -2, -2, -2),
        ("Exhausted", -3, -3, -3, -3, -3),
        ("Fatigued", -1, -1, -1, -1, -1),
        ("Frightened", -2, 0, -2, -2, 0),
        ("Shaken", -2, 0, -2, -2, 0),
        ("Sickened", -2, -2, -2, -2, 0),
    ],
)
async def test_a_condition_applies_its_numbers_and_shows_them(
    skirmish, condition, attack, damage, save, check, ac
):
    await skirmish(f"gm: /condition add targets:Torvald name:{condition} \n dice d8: 5")
    swing = await rolled(skirmish, 15, "ana: /attack targets:Ghoul")
    assert f"- {condition} {-attack} = {22 + attack} · Hit" in swing
    assert f"takes {8 + damage} damage" in swing
    assert f"= {12 + save}" in await rolled(skirmish, 10, "ana: /save stat:reflex")
    assert f"= {12 + check}" in await rolled(skirmish, 10, "ana: /check stat:stealth")
    assert f"AC {18 + ac}" in (await skirmish("ana: /status")).table


async def test_conditions_do_not_stack_with_themselves_but_add_up(earth):
    for name in ("Shaken", "shaken", "Frightened", "Sickened"):
        await earth(f"ana: /condition add targets:Torvald name:{name}")
    assert "d20 (10) - Frightened 2 - Sickened 2 = 6" in await rolled(
        earth, 10, "ana: /save stat:will"
    )


async def test_fatigue_twice_is_exhaustion_and_an_hour_eases_it(skirmish):
    await skirmish("gm: /condition add targets:Torvald name:Fatigued")
    assert "cannot charge" in await skirmish.refused("ana: /attack targets:Ghoul kind:charge")
    assert "cannot run" in await skirmish.refused("ana: /action name:run")
    await skirmish("gm: /condition add targets:Torvald name:Fatigued")
    assert [e.name for e in (await skirmish.get("Torvald")).effects] == ["Fatigued", "Exhausted"]
    await skirmish("ana: /rest kind:hour")
    assert [e.name for e in (await skirmish.get("Torvald")).effects] == ["Fatigued"]


async def test_the_stunned_lose_their_dex_bonus_and_are_easier_to_hit(skirmish):
    await skirmish("gm: /condition add targets:Torvald name:Stunned")
    assert "16 (with Target stunned +2) vs AC 16 · Hit" in await rolled(
        skirmish, 10, "gm: /attack who:Ghoul targets:Torvald"
    )
    assert "cannot act" in await skirmish.refused("ana: /attack targets:Ghoul")


async def test_the_dazed_lose_their_turn_but_still_threaten(skirmish):
    await skirmish("gm: /condition add targets:Torvald name:Dazed")
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    assert await skirmish.acting() == "Maeve"
    assert (
        "opportunity attack"
        in (await skirmish("ana: /attack targets:Ghoul kind:opportunity")).table
    )


async def test_the_nauseated_have_a_move_only(skirmish):
    await skirmish("gm: /condition add targets:Maeve name:Nauseated")
    assert "Actions: move\n" in (await skirmish.begin("Maeve", "Torvald", "Ghoul")).table
    assert "move action only" in await skirmish.refused("ben: /bloodcraft effect:Blood Sense")


@pytest.mark.parametrize(
    ("face", "does", "acting", "hp"),
    [
        (1, "Attacks self", "Maeve", 13),
        (2, "Does nothing", "Maeve", 20),
        (6, "Does nothing", "Maeve", 20),
        (7, "Attacks the nearest", "Torvald", 20),
        (9, "Attacks the nearest", "Torvald", 20),
        (10, "Acts freely", "Torvald", 20),
    ],
)
async def test_the_confused_roll_on_their_own_turn(skirmish, face, does, acting, hp):
    await skirmish(
        f"gm: /condition add targets:Torvald name:Confused \n dice d10: {face} \n dice d8: 4"
    )
    assert does in (await skirmish.begin("Torvald", "Maeve", "Ghoul")).table
    assert (await skirmish.acting(), (await skirmish.get("Torvald")).hp) == (acting, hp)


async def test_the_vitally_drained_cannot_cast_and_save_worse(earth):
    await earth("gm: /condition add targets:Maeve name:Vitally Drained")
    assert "Vitally Drained" in await earth.refused("ben: /bloodcraft effect:Blood Sense")
    assert "VIT 2 - Vitally Drained 4 = 8" in await rolled(earth, 10, "ben: /save stat:vital")
    await earth("ben: /heal targets:Maeve amount:1 pool:vit")
    assert "= 12" in await rolled(earth, 10, "ben: /save stat:vital")
