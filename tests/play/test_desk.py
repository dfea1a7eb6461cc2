import pytest


async def test_a_request_gathers_the_party_in_one_message(king):
    out = await king(
        "cy: /character create name:Pell \n cy: /character away \n gm: /gm request stat:body difficulty:2"
    )
    assert "To roll: Ysolde and Corvin" in out.table
    assert len(out.pinged) == 2
    asked = out.news[-1].message.id
    await king("dice d6: 6 1 2 2 2 5 6 6 \n ana: click Roll")
    assert "already made" in await king.refused("ana: click oldest Roll")
    out = await king("restart \n ana: click Spend Fate \n gm: click Roll")
    assert [shown.message.id for shown in out.news] == [asked]
    assert "2 successes vs Tier 2 · Success\n🎲 5d6 (6, 1, 2, 2, 2) + Fate (5)" in out.table
    assert "Corvin: 2 successes vs Tier 2 · Success\n🎲 2d6 (6, 6)" in out.table


async def test_a_blind_request_reaches_the_gm_once_all_have_rolled(earth):
    await earth("gm: /gm request stat:will kind:save difficulty:17 secret:blind \n dice d20: 13 14")
    assert (await earth("ana: click Roll")).dm("gm") == ""
    assert "Maeve: 16 vs DC 17 · Failure\nd20 (14) + WIS 2 = 16" in (
        await earth("ben: click Roll")
    ).dm("gm")
    assert "Only a GM" in await earth.refused("ana: click Results")
    assert "d20 (" not in earth.ever_seen_by("ana") + earth.ever_seen_by("ben")
    assert "Torvald: 13 vs DC 17" in (await earth("gm: click Reveal")).table


async def test_an_encounter_is_prepared_in_private_and_started_with_one_command(king):
    for step in (
        "gm: /gm bestiary add name:Lich level:9 stats:caster wizard, ac 18 role:leader",
        "gm: /character spell add who:Lich name:Wither tier:4",
        "gm: /gm encounter add name:Finale foe:lich",
        "gm: /gm encounter add name:finale foe:Bone Rat count:3",
        "gm: /gm encounter add name:finale foe:Shade hidden:true",
        "gm: /gm encounter list",
        "gm: /gm bestiary list",
    ):
        assert {shown.where for shown in (await king(step)).news} == {"only gm"}
    await king("gm: /combat start encounter:fin")
    assert await king.order() == ["Ysolde", "Corvin", "Lich", "Bone Rat 1", "Shade (hidden)"]
    lich = await king.get("Lich")
    assert (lich.role, lich.tier, lich.abilities[-1].name, (await king.get("Bone Rat 3")).role) == (
        "leader",
        5,
        "Wither",
        "minion",
    )
    await king(
        "gm: /damage targets:Lich amount:7 \n gm: /gm bestiary add name:Lesser Lich copy:Lich level:3"
    )
    await king("gm: /gm bestiary remove name:Lich \n gm: /gm encounter remove name:Finale")
    scene = await king.campaign()
    saved = map(scene.bestiary.get, scene.bestiary.names)
    assert [(foe.name, foe.wounds, len(foe.abilities)) for foe in saved] == [("Lesser Lich", 0, 1)]
    assert list(scene.encounters.names) == []


async def test_sheets_are_made_for_lent_and_given_to_others(king):
    assert "Only a GM" in await king.refused("ana: /character create name:Pell player:cy")
    await king("gm: /character create name:Pell player:cy \n ana: /character lend player:cy")
    assert "Pell: Body" in (await king("cy: /check stat:body")).table
    assert (
        "Ysolde: Body"
        in (await king("cy: /character use name:Ysolde \n cy: /check stat:body")).table
    )
    assert "Only a GM" in await king.refused("cy: /character delete name:Ysolde")
    assert "Pell: Body" in (await king("ana: /character lend \n cy: /check stat:body")).table
    await king("cy: /character edit field:owner value:@ben")
    assert "Pell: Body" in (await king("ben: /check stat:body who:Pell")).table


async def test_levelling_the_party_says_what_changed_and_current_values_rise(king):
    out = await king(
        "gm: /gm set targets:Ysolde field:stamina value:10 \n gm: /character edit field:level value:+2 who:party"
    )
    assert "Ysolde: level 3 → 5. Tier 3" in out.table
    assert "Wounds 0/6" in out.table
    assert "Stamina 17/21" in out.table
    assert (await king.get("Corvin")).level == 5


async def test_the_away_are_left_out_until_they_return(king):
    await king("ben: /character away \n gm: /combat start")
    assert await king.order() == ["Ysolde"]
    await king("ben: /character away \n ben: /combat join")
    assert await king.order() == ["Ysolde", "Corvin"]


async def test_reminders_and_deadlines_survive_a_restart(brawl):
    await brawl(
        "gm: /campaign pace reminder:2h deadline:1 day \n gm: /combat begin \n gm: /combat proceed \n ana: click Defend"
    )
    assert (await brawl("wait 119 min")).news == []
    out = await brawl("restart \n wait 2 min")
    assert (out.pinged, "waiting" in out.table) == ({brawl.stage.person("ben").id}, True)
    out = await brawl("restart \n wait 22h")
    assert "deadline" in out.table
    assert (await brawl.campaign()).combat.phase == "turns"
    await brawl("gm: /campaign pace reminder:off")
    assert (await brawl("wait 3 days")).news == []


async def test_with_no_campaign_or_character_the_refusal_offers_one(t):
    await t.refused("ana: /check stat:body")
    await t("ana: click Start KING")
    await t.refused("ben: /check stat:body")
    await t("ben: click Make my own \n ben: submit name:Ysolde level:3 stats:Body 16")
    assert (await t.get("Ysolde")).body == 16
    assert "Stalker" in (await t("cy: click Stalker")).table
    assert "already holds" in await t.refused("ben: /campaign start system:earthblood")


async def test_channels_are_independent_and_a_thread_shares_unless_it_has_its_own(king):
    await king("thread side")
    assert "Ysolde" in (await king("ana: /status")).table
    await king("gm: /campaign start system:earthblood")
    assert "no character" in await king.refused("ana: /status")
    await king("channel other")
    assert "no campaign" in await king.refused("ana: /status")


async def test_a_dm_asks_which_fight_when_there_are_two(brawl):
    await brawl("""
        gm: /combat begin
        gm: /combat proceed
        channel second
        ben: /campaign start system:king name:Other
        ana: /character create name:Twin
        ben: /character create name:Host
        ben: /combat start
        ben: /combat begin
    """)
    assert "more than one fight" in (await brawl("ana: dm /declare maneuver:brace")).dm("ana")
    await brawl("ana: click Crypt")
    assert (await brawl.get("Twin")).fight.pick is None
    await brawl("channel table")
    assert (await brawl.get("Ysolde")).fight.pick.name == "Brace"


@pytest.mark.parametrize("step", ["ben: close dms", "ben: /preferences dm_prompts:off"])
async def test_a_player_with_no_dm_declares_in_the_channel(brawl, step):
    out = await brawl(f"{step} \n gm: /combat begin \n gm: /combat proceed")
    assert (out.pinged, out.dm("ben"), bool(out.dm("ana"))) == (
        {brawl.stage.person("ben").id},
        "",
        True,
    )
    out = await brawl("ben: click Declare \n ben: click Brace")
    assert (out.table, "declared Brace" in out.only("ben")) == ("", True)


async def test_a_turn_pings_whoever_must_act_unless_they_just_did(brawl):
    await brawl("gm: /combat add name:Imp")
    await brawl.begin("Ysolde", "Ogre", "Imp", "Corvin")
    people = brawl.stage.people
    assert [(await brawl(f"{who}: /next")).pinged for who in ("ana", "gm", "gm")] == [
        {people["gm"].id},
        set(),
        {people["ben"].id},
    ]


async def test_a_secret_in_small_print_is_numbered_on_the_screen_with_no_stray_mark(brawl):
    await brawl("gm: /combat add name:Imp stats:becomes Nobody \n gm: /damage targets:Imp amount:9")
    assert "(1) Imp was to become" in (await brawl("gm: /gm screen")).only("gm")


async def test_gm_set_suggests_the_limited_abilities_of_its_targets(king):
    await king("ana: /character ability add name:Grit does:self, heal 1 wound, once per rest")
    assert "Grit" in await king.suggest("gm", "gm set", "field", targets="Ysolde")
    half_typed = await king.suggest("gm", "gm set", "field", targets="Nobody")
    assert ("wounds" in half_typed, "Grit" in half_typed) == (True, False)
