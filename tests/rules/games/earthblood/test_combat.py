import pytest


async def swing(t, faces, options="", *, by="ana", at="Ghoul"):
    return (
        await t(f"dice d20: {faces} \n dice d8: 5 5 5 \n {by}: /attack targets:{at} {options}")
    ).table


async def test_initiative_ties_go_to_dex_and_then_another_d20(skirmish):
    await skirmish("dice d20: 8 10 10 4 4 3 9 \n gm: /combat begin")
    assert await skirmish.order() == ["Torvald", "Ghoul", "Maeve"]


@pytest.mark.parametrize(("rule", "first"), [("off", "Torvald"), ("on", "Ghoul")])
async def test_initiative_is_rolled_once_or_every_round(skirmish, rule, first):
    await skirmish(
        f"gm: /campaign rules rule:reroll_initiative value:{rule} \n dice d20: 15 10 5 1 2 20 \n gm: /combat begin"
    )
    await skirmish.finish_round()
    assert await skirmish.acting() == first


@pytest.mark.parametrize(("rule", "phase"), [("off", "turns"), ("on", "party")])
async def test_declarations_are_a_house_rule(skirmish, rule, phase):
    await skirmish(f"gm: /campaign rules rule:declarations value:{rule} \n gm: /combat begin")
    assert (await skirmish.campaign()).combat.phase == phase


async def test_free_text_declarations_by_dm_are_revealed_together(skirmish):
    await skirmish("""
        gm: /campaign rules rule:declarations value:on
        gm: /combat begin
        ana: click Write
        restart
        ana: submit declaration:Kick the *brazier* over
    """)
    assert "brazier" not in skirmish.ever_seen_by("ben")
    out = await skirmish("ben: dm /declare maneuver:Hide behind Torvald")
    assert "Torvald: Kick the *brazier* over" in out.table
    assert "Maeve: Hide behind Torvald" in out.table


async def test_the_turn_does_not_slip_when_the_order_changes(skirmish):
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    await skirmish(
        "gm: /next \n gm: /combat remove targets:Torvald \n dice d20: 20 2 \n gm: /combat add name:Wight stats:dex 14 \n gm: /combat add name:Rat"
    )
    turns = []
    for _ in range(4):
        turns.append(await skirmish.acting())
        await skirmish("gm: /next")
    assert turns == ["Maeve", "Ghoul", "Rat", "Wight"]


async def test_an_effect_ends_where_in_the_order_it_began(skirmish):
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    await skirmish("gm: /next \n gm: /condition add targets:party, foes name:Shaken rounds:1")
    for name in ("Ghoul", "Torvald"):
        await skirmish("gm: /next")
        assert (await skirmish.acting(), bool((await skirmish.get(name)).effects)) == (name, True)
    assert (await skirmish("gm: /next")).table.count("Shaken ends") == 3


async def test_an_effect_ends_on_time_though_its_maker_has_left(skirmish):
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    await skirmish(
        "gm: /next \n gm: /condition add targets:Torvald name:Shaken rounds:1 \n gm: /combat remove targets:Maeve \n gm: /next"
    )
    assert "Shaken ends" in (await skirmish("gm: /next")).table


@pytest.mark.parametrize(
    "steps", ["ana: /action name:Delay targets:Maeve", "ana: click Delay \n ana: click act now"]
)
async def test_delay_takes_a_later_count_and_keeps_it(skirmish, steps):
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    await skirmish(steps)
    turns = []
    for _ in range(6):
        turns.append(await skirmish.acting())
        await skirmish("gm: /next")
    assert turns == ["Maeve", "Torvald", "Ghoul"] * 2


async def test_the_surprised_lose_round_one_and_are_flat_footed(skirmish):
    await skirmish(
        "ana: /character edit field:dodge value:1 \n gm: /combat surprise targets:Torvald"
    )
    await skirmish.begin("Torvald", "Ghoul", "Maeve")
    assert "vs AC 16" in await swing(skirmish, 2, by="gm", at="Torvald")
    await skirmish.finish_round()
    assert "AC 19" in skirmish.tracker


async def test_a_turn_says_which_actions_are_left(skirmish):
    assert (
        "standard and move, or full-round; swift; immediate"
        in (await skirmish.begin("Torvald", "Maeve", "Ghoul")).table
    )
    assert "Actions left: move; swift; immediate" in await swing(skirmish, 2)
    assert "no standard action left" in await skirmish.refused("ana: /attack targets:Ghoul")
    assert (
        "Actions left: none"
        in (
            await skirmish(
                "ana: /action name:move \n ana: /action name:swift \n ana: /action name:immediate"
            )
        ).table
    )


async def test_melee_uses_str_and_size_and_ranged_uses_dex(skirmish):
    await skirmish("""
        ana: /character edit field:size value:small
        ana: /character weapon add name:Bow damage:1d8 properties:bow
        ana: /character weapon add name:Crossbow damage:1d8 properties:ranged
    """)
    assert "d20 (6) + BAB 4 + STR 3 + Size 1 = 14 · Hit" in await swing(skirmish, 6)
    bow = await swing(skirmish, 10, "weapon:bow range:long")
    assert "d20 (10) + BAB 4 + DEX 2 - Long range 2 = 14 · Hit\nDamage: d8 (5) + STR 3 = 8" in bow
    assert "Damage: d8 (5) = 5" in await swing(skirmish, 10, "weapon:crossbow")


@pytest.mark.parametrize(
    ("options", "ac"), [("", "AC 23"), ("touch:true", "touch AC 15"), ("cover:half", "AC 25")]
)
async def test_the_right_ac(skirmish, options, ac):
    for part, value in (("natural", 3), ("dodge", 1), ("deflection", 2), ("size", "large")):
        await skirmish(f"ana: /character edit field:{part} value:{value}")
    assert f"vs {ac}" in await swing(skirmish, 2, f"who:Ghoul {options}", by="gm", at="Torvald")


async def test_a_dex_penalty_stays_when_flat_footed(skirmish):
    await skirmish("ben: /character edit field:dex value:6 \n gm: /combat surprise targets:Maeve")
    assert "AC 8" in (await skirmish("ben: /status")).table


async def test_a_full_attack_has_more_rolls_each_at_five_less(skirmish):
    await skirmish("ana: /character edit field:bab value:11")
    text = await swing(skirmish, "2 2 2", "kind:full")
    assert [total in text for total in ("= 16 · Hit", "= 11 · Miss", "= 6 · Miss")] == [True] * 3
    assert text.count("attacks") == 3


@pytest.mark.parametrize(("faces", "damage"), [("19 7", 13), ("19 6", 8), ("18", 8)])
async def test_a_confirmed_crit_multiplies_the_dice_and_not_str(skirmish, faces, damage):
    await swing(skirmish, faces)
    assert (await skirmish.get("Ghoul")).hp == 30 - damage


async def test_a_foe_of_final_numbers_crits_and_suffers_conditions(skirmish):
    await swing(skirmish, "20 20", "who:Ghoul", by="gm", at="Torvald")
    assert (await skirmish.get("Torvald")).hp == 20 - (5 * 2 + 2)
    await skirmish("gm: /condition add targets:Ghoul name:Fatigued")
    assert "13 (with Fatigued -1)" in await swing(skirmish, 10, "who:Ghoul", by="gm", at="Torvald")
    assert "Hit" in await swing(skirmish, 6)


async def test_a_hit_deals_at_least_one(skirmish):
    await skirmish(
        "ana: /character edit field:str value:1 \n dice d20: 18 \n dice d8: 1 \n ana: /attack targets:Ghoul"
    )
    assert (await skirmish.get("Ghoul")).hp == 29


async def test_nonlethal_staggers_at_current_hp_and_knocks_out_at_the_maximum(earth):
    await earth(
        "gm: /damage targets:Torvald amount:5 \n gm: /damage targets:Torvald amount:14 type:nonlethal"
    )
    assert not (await earth.get("Torvald")).staggered
    assert "staggered" in (await earth("gm: /damage targets:Torvald amount:1 type:nonlethal")).table
    await earth("gm: /damage targets:Torvald amount:5 type:nonlethal")
    assert (await earth.get("Torvald")).life == "unconscious"
    await earth("gm: /heal targets:Torvald amount:3")
    hero = await earth.get("Torvald")
    assert (hero.life, hero.hp, hero.nonlethal) == ("up", 18, 17)


async def test_the_staggered_have_one_action(skirmish):
    await swing(skirmish, 18, "who:Ghoul nonlethal:true", by="gm", at="Maeve")
    await skirmish("gm: /damage targets:Maeve amount:5")
    assert "Actions: standard or move;" in (await skirmish.begin("Maeve", "Torvald", "Ghoul")).table
    await skirmish("ben: /action name:Move")
    assert "no standard action" in await skirmish.refused("ben: /attack targets:Ghoul")


async def test_vital_damage_spills_from_the_pool_to_hp(earth):
    out = await earth("dice d6: 6 6 \n gm: /damage targets:Torvald amount:2d6+1 type:vital")
    assert "VIT 0/10" in out.table
    assert "HP 17/20" in out.table
    assert "Vitally Drained" in out.table


async def test_the_dying_save_first_and_new_damage_restarts_the_loss(skirmish):
    await skirmish("gm: /damage targets:Torvald amount:20 \n dice d20: 7 8")
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    assert ((await skirmish.get("Torvald")).hp, await skirmish.acting()) == (-1, "Maeve")
    await skirmish.finish_round()
    hero = await skirmish.get("Torvald")
    assert (hero.hp, hero.life) == (-1, "stable")
    await skirmish("gm: /damage targets:Torvald amount:1")
    assert (await skirmish.get("Torvald")).life == "dying"
    await skirmish("gm: /heal targets:Torvald amount:3")
    assert (await skirmish.get("Torvald")).life == "up"


@pytest.mark.parametrize(("rule", "floor"), [("minus_con", -14), ("minus_10", -10)])
async def test_death(earth, rule, floor):
    await earth(
        f"gm: /campaign rules rule:death_at value:{rule} \n gm: /gm set targets:Torvald field:hp value:={floor + 1}"
    )
    assert (await earth.get("Torvald")).life == "dying"
    await earth("dice d20: 2 \n gm: /gm time amount:10 min")
    hero = await earth.get("Torvald")
    assert (hero.life, hero.hp) == ("dead", floor)


async def test_a_foe_is_defeated_at_zero_and_the_fight_has_a_recap(skirmish):
    await skirmish("gm: /gm set targets:Ghoul field:hp value:8")
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    assert "No foe in sight is left standing" in await swing(skirmish, 10)
    out = await skirmish("gm: click End fight")
    assert "Foes down: 1 of 1" in out.table
    assert "Torvald dealt 8 HP, took 0" in out.table


@pytest.mark.parametrize(("face", "life"), [(13, "stable"), (12, "dying")])
async def test_a_heal_check_stabilises(earth, face, life):
    await earth(
        f"gm: /condition add targets:Torvald name:Dying \n dice d20: {face} \n ben: /action name:Stabilize"
    )
    assert (await earth.get("Torvald")).life == life


async def test_wounds_are_treated_once_between_rests(earth):
    treat = "ben: /action name:Treat Wounds targets:Torvald"
    await earth(
        f"gm: /damage targets:Torvald amount:15 \n dice d20: 13 13 \n dice d4: 3 1 \n {treat}"
    )
    assert "already treated" in await earth.refused(treat)
    await earth(f"ana: /rest \n {treat}")
    assert (await earth.get("Torvald")).hp == 5 + 3 + 4 + 1


@pytest.mark.parametrize(
    ("kind", "hp", "vit"),
    [("night", 6, 14), ("day", 10, 14), ("settled night", 6, 8), ("Settled Day", 10, 8)],
)
async def test_each_kind_of_rest(earth, kind, hp, vit):
    out = await earth(f"""
        gm: /gm set targets:Maeve field:hp value:2
        gm: /gm set targets:Maeve field:vit value:1
        gm: /gm set targets:Maeve field:nonlethal value:1
        gm: /condition add targets:Maeve name:Exhausted
        gm: /condition add targets:Maeve name:Shaken rounds:9000
        gm: /condition add targets:Maeve name:Blinded
        gm: /rest kind:{kind}
    """)
    hero = await earth.get("Maeve")
    assert (hero.hp, hero.nonlethal, [e.name for e in hero.effects]) == (hp, 0, ["Blinded"])
    assert f"VIT {vit}/14" in out.table


async def test_a_group_delays_as_one_even_when_last(skirmish):
    await skirmish("gm: /combat add name:Rat count:3")
    await skirmish.begin("Torvald", "Maeve", "Ghoul", "Rat")
    out = await skirmish("gm: /next \n gm: /next \n gm: /next \n gm: click Delay")
    assert (out.table.count("delays"), "Round 2" in out.table) == (1, True)


async def test_acting_now_comes_before_whoever_followed_that_turn_before(skirmish):
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    await skirmish(
        "ana: /action name:Delay targets:Ghoul \n ben: /action name:Delay \n dice d20: 20 1 \n ben: /action name:Act Now"
    )
    assert await skirmish.order() == ["Ghoul", "Maeve", "Torvald"]


async def test_one_nauseated_member_does_not_stop_a_groups_attack(skirmish):
    await skirmish(
        "gm: /combat add name:Rat count:3 \n gm: /condition add targets:Rat 1 name:Nauseated"
    )
    await skirmish.begin("Rat", "Torvald", "Maeve", "Ghoul")
    assert (await skirmish("dice d20: 2 2 \n gm: select Torvald")).table.count(
        "attacks Torvald"
    ) == 2


async def test_the_dazed_keep_an_immediate_action_and_the_stunned_do_nothing(skirmish):
    await skirmish(
        "gm: /condition add targets:Torvald name:Dazed \n gm: /condition add targets:Maeve name:Stunned"
    )
    assert "takes an immediate action" in (await skirmish("ana: /action name:Immediate")).table
    assert "stunned" in await skirmish.refused("ben: /check stat:Heal")
    await skirmish("gm: /condition add targets:Torvald name:Nauseated")
    assert "nauseated" in await skirmish.refused("ana: /attack targets:Ghoul kind:opportunity")


async def test_a_charge_is_in_melee_and_final_damage_is_never_passed_over_silently(skirmish):
    assert "in melee" in await skirmish.refused(
        "ana: /attack targets:Ghoul kind:charge range:normal"
    )
    assert "final damage" in await skirmish.refused(
        "gm: /character weapon add who:Ghoul name:Bow properties:bow usual:true"
    )
    await skirmish("gm: /character weapon add who:Ghoul name:Bow properties:bow")
    assert (
        "with Bow" in (await skirmish("gm: /attack who:Ghoul targets:Torvald range:normal")).table
    )


async def test_a_timed_second_dose_of_fatigue_leaves_the_lasting_one(earth):
    await earth(
        "ana: /condition add targets:me name:Fatigued \n ana: /condition add targets:me name:Fatigued rounds:2 \n gm: /gm time amount:1 min"
    )
    assert [effect.name for effect in (await earth.get("Torvald")).effects] == ["Fatigued"]


async def test_treating_wounds_takes_its_hour(earth):
    await earth(
        "gm: /damage targets:Torvald amount:1 \n ana: /condition add targets:me name:Shaken rounds:600 \n ben: /action name:Treat Wounds targets:Torvald"
    )
    assert (await earth.get("Torvald")).effects == []
    await earth("gm: /damage targets:Maeve amount:13")
    assert "Stabilize them first" in await earth.refused(
        "ana: /action name:Treat Wounds targets:Maeve"
    )
