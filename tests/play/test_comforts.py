import pytest


async def test_roll_works_anywhere_and_again_after_a_restart(t):
    assert (await t("dice d20: 7 9 \n ana: dm /roll dice:d20+1")).dm("ana").count("= 8") == 1
    assert "= 10" in (await t("restart \n ana: click Roll again")).dm("ana")
    await t(f"ana: /roll dice:d4+5 # {'long: ' * 60}")
    assert "1d4" in (await t("restart \n ben: click Roll again")).table
    assert "needs a GM" in await t.refused("ana: /roll dice:d20 secret:blind")


async def test_personal_macros_come_before_the_campaigns(king):
    assert "Only a GM" in await king.refused("ana: /macro save name:hit dice:d4 scope:campaign")
    await king(
        "gm: /macro save name:Hit dice:d4+1 scope:campaign \n ana: /macro save name:hit dice:d20+5"
    )
    assert (
        "“climbing”\n1d20 (3) + 5 + 1 = 9"
        in (await king("dice d20: 3 \n ana: /roll dice:hit+1 # climbing")).table
    )
    assert "1d4" in (await king("ben: /roll dice:HIT")).table
    assert "hit = d20+5" in (await king("ana: /macro list")).only("ana")
    assert "1d4" in (await king("ana: /macro delete name:hit \n ana: /roll dice:hit")).table
    assert "read as dice" in await king.refused("ana: /macro save name:d20 dice:d4")


async def test_odds_of_dice_come_with_a_chart_and_its_alt_text(t):
    out = await t("ana: /odds dice dice:2d6>=7")
    assert "Success: 58.33% (7/12)" in out.table
    assert (
        "(file odds.png) Bar chart of the chance of each total of 2d6 vs 7. Average 7" in out.table
    )
    assert t.stage.newest_file("ana")[1].startswith(b"\x89PNG")
    assert "too large" in await t.refused("ana: /odds dice dice:100d20kh50")


async def test_odds_of_a_real_character(king):
    # Two or more of five dice at even odds: 1 - 6/32. Of six: 1 - 7/64.
    text = await king.refused("ana: /odds check stat:body")
    assert "Success: 81.25% (13/16)\nWith 1 Fate die: 89.06% (57/64)" in text
    assert "Success: 2.78% (1/36)" in await king.refused("ana: /odds save stat:heart")


async def test_odds_of_earthbloods_rolls(skirmish):
    # +7 against AC 14 hits on 7 or more. A 19 or 20 threatens, and confirms as often as it hits.
    assert "Hit: 70% (7/10)\nCritical hit: 7% (7/100)" in await skirmish.refused(
        "gm: /odds attack who:Torvald targets:Ghoul"
    )
    text = await skirmish.refused("ben: /odds bloodcraft effect:rend")
    assert "Success: 30% (3/10)" in text
    assert "Misfire: 5%" in text


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ("6", "Too few"),
        ("1 2 3 4 5 6 " * 10, "means nothing"),
        ("6 " * 60, "Remarkably high"),
        ("1 6 " * 30, "uneven"),
    ],
)
async def test_luck_says_whether_the_difference_means_anything(king, faces, verdict):
    await king(
        f"dice d6: {faces} \n ana: /roll dice:{len(faces.split())}d6 \n ben: /roll dice:100d4"
    )
    text = (await king("ben: /luck player:ana")).table
    assert (verdict in text, "d4" in text) == (True, False)
    assert "d4: 100 rolled" in (await king("ben: /luck")).table


async def test_the_log_is_paged_and_makes_a_recap(king):
    for number in range(40):
        await king(f"ana: /roll dice:10d6 # roll number {number}.")
    first = (await king("ben: /log")).only("ben")
    assert ("number 39." in first, "number 0." in first) == (True, False)
    assert "number 39." not in (await king("ben: click Older")).only("ben")
    await king("ben: click Recap file")
    recap = king.stage.newest_file("ben")[1].decode()
    assert recap.startswith("# Crypt")
    assert recap.index("number 0.") < recap.index("Ysolde's player “roll number 39.")


async def test_targets_complete_name_by_name_and_a_label_works_as_text(brawl):
    offered = await brawl.suggest("gm", "damage", "targets", "Ysolde, og")
    assert list(offered) == ["Ysolde, Ogre"]
    await brawl(f"gm: /damage targets:{offered['Ysolde, Ogre']} amount:1")
    assert [(await brawl.get(name)).vigor for name in ("Ysolde", "Ogre")] == [1, 0]


@pytest.mark.parametrize("system", ["", "king", "earthblood"])
async def test_every_autocomplete_answers_anyone_anywhere(t, system):
    if system:
        await t(
            f"gm: /campaign start system:{system} \n ana: /character create name:A \n gm: /combat start \n gm: /combat add name:B count:30"
        )
    answered = 0
    for command in t.stage.bot.tree.walk_commands():
        for parameter in getattr(command, "parameters", []):
            for name in ("gm", "ana") * parameter.autocomplete:
                answered += bool(await t.suggest(name, command.qualified_name, parameter.name))
    assert answered > (100 if system else 0)


async def test_anyones_sheet_is_suggested_but_no_foes(brawl):
    assert list(await brawl.suggest("ana", "character sheet", "who")) == ["Ysolde", "Corvin"]


async def test_a_fight_that_opens_with_foes_does_not_ask_for_some(king):
    assert "tap Begin when all" in (await king("gm: /combat start encounter:Waylaid")).table


async def test_two_saves_that_wait_on_one_hero_have_buttons_that_tell_them_apart(king):
    await king("""
        gm: /gm set targets:Ysolde field:fate value:1
        gm: /gm bestiary add name:Imp
        gm: /character ability add who:Imp name:Bolt does:1 foe, 1 wound, body save negates
        gm: /combat start
        gm: /combat add name:Imp count:2
    """)
    await king.begin("Imp", "Ysolde", "Corvin")
    await king("""
        dice d6: 1 1 1 1 1 2 2 2 2 2
        gm: /use name:Bolt targets:Ysolde who:Imp 1
        gm: /use name:Bolt targets:Ysolde who:Imp 2
    """)
    status = (await king("ana: /status")).table
    assert "(Spend Fate (1) · 1st) (Accept · 1st) (Spend Fate (1) · 2nd) (Accept · 2nd)" in status
    assert "(2, 2, 2, 2, 2) + Fate" in (await king("ana: click Spend Fate (1) · 2nd")).table


async def test_a_burst_that_could_strike_friends_offers_all_the_foes_as_one_choice(skirmish):
    await skirmish("gm: /combat add name:Rat count:2 stats:hp 50")
    await skirmish.begin("Maeve", "Torvald", "Ghoul", "Rat")
    await skirmish("""
        dice d20: 19 2 2 2
        dice d8: 4 4 4
        ben: select Vital Burst
        ben: select All the foes, Ghoul
    """)
    creatures = (await skirmish.campaign()).creatures
    lost = {each.name: each.hp_lost for each in creatures if each.hp_lost}
    assert lost == {"Ghoul": 2, "Rat 1": 2, "Rat 2": 2}  # 12 vital, past a pool of 10.


async def test_a_rider_that_a_whole_group_brings_is_read_out_once(earth):
    await earth("""
        gm: /combat start
        gm: /combat add name:Leech count:3 stats:hp 5, attacks bite +30 (1 plus grab)
    """)
    await earth.begin("Leech", "Torvald", "Maeve")
    told = (await earth("dice d20: 9 9 9 \n gm: select Torvald")).table
    assert (told.count("grab"), "grab. (×3)" in told) == (1, True)


async def test_a_heal_or_a_hit_that_changes_nothing_claims_no_change(skirmish):
    assert "Maeve heals nothing" in (await skirmish("gm: /heal targets:Maeve amount:3")).table
    await skirmish("gm: /character edit who:Ghoul field:immune value:fire")
    told = (await skirmish("gm: /damage targets:Ghoul amount:3 type:fire")).table
    assert ("takes 0 fire damage" in told, "Now" in told) == (True, False)


async def test_each_option_suggests_what_it_can_take_and_a_player_no_secret(brawl):
    await brawl("""
        gm: /combat add name:Shade level:1 hidden:true
        gm: /gm bestiary add name:Lich
        gm: /gm encounter add name:Tomb foe:Lich
    """)

    async def suggested(*asked, **given):
        return [list(await brawl.suggest(who, *asked, **given)) for who in ("gm", "ana")]

    assert await suggested("combat unhide", "targets") == [["Shade (hidden)"], []]
    assert await suggested("character edit", "value", field="becomes") == [["Lich"], []]
    assert "Corvin" in await brawl.suggest("ana", "item list", "who")
    for who, foes in (("gm", ["Lich"]), ("ana", [])):
        person, channel = brawl.stage.person(who), brawl.stage.channel
        found = await person.autocomplete(channel, "gm encounter remove", "foe", "", name="tomb")
        assert [each["value"] for each in found] == foes


async def test_a_typed_length_of_time_is_never_swapped_for_a_suggested_one(king):
    assert "1 day" in await king.suggest("gm", "campaign pace", "turn")
    assert list(await king.suggest("gm", "campaign pace", "turn", "2 hours")) == ["2 hours"]


async def test_a_fixed_initiative_is_told_as_a_number_and_not_a_sum(skirmish):
    assert "Maeve: 20 (fixed)" in (await skirmish.begin("Maeve", "Torvald", "Ghoul")).table
