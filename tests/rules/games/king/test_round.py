import pytest


async def phase(t):
    combat = (await t.campaign()).combat
    return combat.phase, bool(combat.order[0].rank)


async def test_initiative_is_d8_and_the_mind_die_anew_each_round(brawl):
    out = await brawl("dice d8: 2 3 4 8 \n dice d3: 1 \n gm: /combat begin \n gm: /combat proceed")
    assert "Ysolde: d8 (2) + Mind d3 (1) = 3" in out.table
    assert await brawl.order() == ["Ogre", "Corvin", "Ysolde"]
    await brawl("gm: /combat proceed \n gm: /combat initiative targets:Ogre bonus:-2")
    await brawl.finish_round()
    out = await brawl("dice d8: 8 1 1 3 \n dice d3: 3 \n gm: /combat proceed")
    assert "Ogre: 1 (with Lasting -2)" in out.table
    assert await brawl.order() == ["Ysolde", "Corvin", "Ogre"]


async def test_ties_go_to_mind_then_the_party_then_a_lot_that_holds(brawl):
    await brawl("""
        cy: /character create name:Pell
        gm: /combat add name:Imp
        gm: /combat initiative targets:party, foes count:5
        dice d1000: 1 2
        gm: /combat begin
    """)
    await brawl.skip_declarations()
    order = ["Corvin", "Ysolde", "Pell", "Imp", "Ogre"]
    await brawl("gm: /damage targets:Ogre amount:1 \n restart")
    for name in order:
        assert (await brawl.order(), await brawl.acting()) == (order, name)
        await brawl("gm: /next")


@pytest.mark.parametrize(
    ("order", "role", "phases"),
    [
        ("initiative_first", "foe", [("foes", False), ("party", True)]),
        ("initiative_first", "leader", [("foes", True), ("party", True)]),
        ("tactics_first", "foe", [("foes", False), ("party", False)]),
        ("tactics_first", "leader", [("foes", False), ("party", False)]),
    ],
)
async def test_who_declares_knowing_the_order(brawl, order, role, phases):
    await brawl(
        f"gm: /campaign rules rule:phase_order value:{order} \n gm: /combat add name:Chief role:{role} \n gm: /combat begin"
    )
    for expected in [*phases, ("turns", True)]:
        assert await phase(brawl) == expected
        await brawl("gm: /combat proceed")


async def test_a_fallen_leaders_picks_stand_and_a_new_one_counts_from_next_round(brawl):
    await brawl("gm: /combat add name:Chief role:leader")
    await brawl.fix_order("Ysolde", "Corvin", "Ogre", "Chief")
    await brawl(
        "gm: /combat begin \n gm: click All: Defend \n gm: /combat proceed \n gm: /damage targets:Chief amount:9"
    )
    assert (await brawl.get("Ogre")).effect("Defend")
    await brawl.finish_round()
    await brawl("gm: /combat add name:Heir role:leader")
    assert await phase(brawl) == ("foes", False)
    await brawl.skip_declarations()
    await brawl.finish_round()
    assert await phase(brawl) == ("foes", True)


@pytest.mark.parametrize(("rule", "known"), [("shown", True), ("hidden", False)])
async def test_whether_players_learn_the_foes_picks_first(brawl, rule, known):
    await brawl(f"gm: /campaign rules rule:enemy_tactics value:{rule} \n gm: /combat begin")
    out = await brawl("gm: /declare maneuver:Step detail:toward the lever")
    assert ("lever" in out.table, "lever" in out.dm("ana"), "lever" in brawl.tracker) == (
        known,
    ) * 3
    await brawl("gm: /combat proceed")
    assert "lever" in brawl.ever_seen_by("ana")


async def test_picks_can_change_and_are_revealed_together(brawl):
    out = await brawl("gm: /combat begin \n gm: click No Maneuver")
    assert "Crypt, round 1" in out.dm("ana")
    assert "to act" in out.dm("ana")
    await brawl("ana: click Brace \n ana: select Drink Potion")
    assert "Yet to declare: Corvin" in brawl.tracker
    assert "Ysolde: Drink" not in brawl.ever_seen_by("ben")
    assert "Drink" not in brawl.tracker
    out = await brawl("ben: click Defend")
    assert "Ysolde: Drink Potion" in out.table
    assert "Corvin: Defend" in out.table
    assert "has had this round's pick" in await brawl.refused("ana: /declare maneuver:Empower")


@pytest.mark.parametrize(
    ("rule", "natural", "vigor"), [("roll", 9, 1), ("roll", 8, 0), ("always", 1, 1)]
)
async def test_vigor_comes_back_one_at_a_time_and_only_to_the_party(brawl, rule, natural, vigor):
    await brawl(f"""
        gm: /campaign rules rule:vigor_regain value:{rule}
        gm: /gm set targets:Ysolde, Ogre field:vigor value:0
        dice d20: {natural}
        gm: /combat begin
        gm: /combat proceed
    """)
    assert [(await brawl.get(name)).vigor for name in ("Ysolde", "Corvin", "Ogre")] == [vigor, 2, 0]


async def test_brace_works_at_the_reveal_and_never_past_the_tier(brawl):
    await brawl(
        "gm: /gm set targets:Ogre field:vigor value:0 \n gm: /combat begin \n gm: click Brace \n ana: click Brace"
    )
    assert (await brawl.get("Ogre")).vigor == 0
    await brawl("ben: click Brace")
    assert [(await brawl.get(name)).vigor for name in ("Ogre", "Ysolde")] == [1, 2]


@pytest.mark.parametrize(("rule", "ac", "dice"), [("until_turn", 13, 6), ("whole_round", 15, 7)])
async def test_how_long_defend_and_focus_last(brawl, rule, ac, dice):
    await brawl(f"gm: /campaign rules rule:stance_lasts value:{rule}")
    await brawl.fix_order("Ogre", "Ysolde", "Corvin")
    await brawl(
        "gm: /combat begin \n gm: /combat proceed \n ana: click Defend \n ben: /declare maneuver:focus detail:Mind"
    )
    assert "AC 15" in (await brawl("ana: /status")).table
    assert "7d6" in (await brawl("ben: /save stat:mind")).table
    assert "6d6" in (await brawl("ben: /check stat:mind")).table
    assert "2d6" in (await brawl("ben: /save stat:body")).table
    await brawl("gm: /next \n gm: /next")
    assert f"AC {ac}" in (await brawl("ana: /status")).table
    assert f"{dice}d6" in (await brawl("ben: /save stat:mind")).table
    await brawl.finish_round()
    assert (await brawl.get("Ysolde")).effects == []


async def test_the_surprised_lose_round_one(brawl):
    await brawl(
        "gm: /combat add name:Hound stats:alert \n gm: /combat surprise targets:Ogre, Ysolde, Hound"
    )
    await brawl.fix_order("Ysolde", "Ogre", "Corvin", "Hound")
    out = await brawl("gm: /combat begin")
    assert "Ogre" not in out.only("gm")
    await brawl("gm: click Defend \n ben: click Defend")
    assert await brawl.acting() == "Corvin"
    assert "surprised" in await brawl.refused("ana: /attack targets:Ogre kind:opportunity")
    assert "Ogre" in (await brawl.finish_round()).only("gm")
    assert await phase(brawl) == ("foes", False)


async def test_a_newcomer_has_full_vigor_and_acts_next_round(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    await brawl(
        "cy: /character create name:Pell level:5 \n cy: /combat join \n gm: /next \n gm: /next \n gm: /next"
    )
    assert ((await brawl.get("Pell")).vigor, (await brawl.campaign()).combat.round) == (3, 2)
    assert "Pell" in (await brawl("gm: /combat proceed")).dm("cy")


async def test_an_ally_declares_with_the_party_through_the_gm(brawl):
    out = await brawl("gm: /combat add name:Squire role:ally \n gm: /combat begin")
    assert "Squire" not in out.only("gm")
    await brawl("gm: click Empower \n gm: click Defend")
    assert (await brawl.get("Squire")).fight.pick.name == "Defend"


@pytest.mark.parametrize(("rule", "places"), [("on", 4), ("off", 6)])
async def test_group_turns(brawl, rule, places):
    await brawl(
        f"gm: /campaign rules rule:group_turns value:{rule} \n gm: /combat add name:Rat count:3"
    )
    assert len(await brawl.order()) == places


@pytest.mark.parametrize(
    ("rule", "shown"), [("totals", "\n11 vs AC 13"), ("open", "d20 (10) + Tier 1 = 11 vs AC 13")]
)
async def test_foe_rolls(brawl, rule, shown):
    out = await brawl(
        f"gm: /campaign rules rule:foe_rolls value:{rule} \n dice d20: 10 \n gm: /attack who:Ogre targets:Ysolde"
    )
    assert shown in out.table


@pytest.mark.parametrize("turns_before", [0, 2])
async def test_a_stun_costs_exactly_one_turn_before_or_after_acting(brawl, turns_before):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    taken = []
    for number in range(8):
        if number == turns_before:
            await brawl("gm: /condition add targets:Corvin name:Stunned rounds:1")
        taken.append(await brawl.acting())
        await brawl("gm: /next")
        await brawl.skip_declarations()
    assert [taken.count(name) for name in ("Ysolde", "Corvin", "Ogre")] == [3, 2, 3]


async def test_a_timed_condition_ends_with_the_nth_round_after_this_and_outlasts_a_fight(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    await brawl("""
        gm: /condition add targets:Ysolde name:Slow rounds:1 modifier:-1 ac
        gm: /condition add targets:Ysolde name:Cursed modifier:-1 saves
    """)
    await brawl.finish_round()
    await brawl.skip_declarations()
    assert "Slow ends for Ysolde" in (await brawl.finish_round()).table
    await brawl(
        "gm: /combat proceed \n ana: click Defend \n gm: /combat proceed \n gm: /combat end"
    )
    hero = await brawl.get("Ysolde")
    assert ([effect.name for effect in hero.effects], hero.vigor) == (["Cursed"], 0)


async def test_rounds_do_not_run_on_when_nobody_can_act(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    out = await brawl("gm: /condition add targets:party, foes name:Stunned")
    assert "Nobody could act" in out.table
    await brawl("gm: click Next round")
    assert (await brawl.campaign()).combat.round == 3


async def test_a_usual_round_is_three_taps_for_a_player_and_five_for_the_gm(king):
    await king(
        "gm: /combat start \n gm: /combat add name:Toll Captain \n gm: /combat add name:Bone Rat count:6"
    )
    await king.fix_order("Ysolde", "Corvin", "Toll Captain", "Bone Rat")
    await king("""
        dice d20: 2 2 2 2 2 2 2 2 2
        gm: /combat begin
        gm: click All: Defend
        ana: click Empower
        ben: click Defend
        ana: select Bone Rat 1
        ana: click End turn
        ben: select Bone Rat 2
        ben: click End turn
        gm: select Ysolde
        gm: click End turn
        gm: select The whole party
        gm: click End turn
    """)
    assert (await king.campaign()).combat.round == 2


async def test_leaving_a_fight_is_no_way_to_vigor_a_second_turn_or_life(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    await brawl("ana: /combat remove targets:Ysolde \n gm: /damage targets:Corvin amount:8")
    assert "Only a GM" in await brawl.refused("ana: /combat join")
    for step in (
        "/combat remove targets:Corvin",
        "/character away",
        "/heal targets:Corvin amount:1",
    ):
        assert "Only a GM" in await brawl.refused(f"ben: {step}")
    assert "joins the fight" in (await brawl("gm: /combat join who:Ysolde")).table
