from pathlib import Path

SCRIPTS = Path(__file__).parents[1] / "scripts"


async def play(t, name):
    script = (SCRIPTS / name).read_text(encoding="utf-8")
    assert ": /" not in script.partition("click Begin")[2]
    return await t(script)


async def test_a_king_fight_with_a_rage_a_sleep_a_riposte_and_a_potion(t):
    await play(t, "king_abilities.txt")
    ysolde, corvin, ogre = [await t.get(name) for name in ("Ysolde", "Corvin", "Ogre")]
    # Rage cost 2 and stopped the cleaver, and Riposte cost 1.
    assert (ysolde.stamina, ysolde.vigor) == (14 - 2 - 1, 2)
    # The riposte's wound, and two from a 19 that Rage made a crit.
    assert (ogre.vigor, ogre.wounds) == (0, 1)
    assert (await t.get("Bandit 2")).effect("Sleep")
    assert (corvin.wounds, corvin.items[0].count) == (3 - 2, 1)


async def test_an_earthblood_fight_with_regeneration_three_attacks_and_a_breath(t):
    await play(t, "earthblood_abilities.txt")
    assert (await t.get("Troll")).hp == 63 - 6 + 5 - (4 + 3 + 5)
    assert (await t.get("Torvald")).hp == 70 - (7 + 8 + 6) - 21
    assert (await t.get("Maeve")).hp == 50 - 21 // 2
    assert (await t.acting(), (await t.get("Drake")).abilities[0].recharge) == ("Drake", 1)
    assert "Breath" not in t.ever_seen_by("ana").partition("uses Breath")[0]


async def test_react_is_two_taps_and_outlives_a_restart_and_an_undo(skirmish):
    await skirmish.begin("Ghoul")
    await skirmish("ana: click React\nrestart\ndice d20: 15\ndice d8: 4")
    await skirmish("ana: click Torvald: Opportunity attack")
    assert (await skirmish.get("Ghoul")).hp == 30 - 4 - 3
    assert "nobody who can react" in await skirmish.refused("ana: click React")
    await skirmish("gm: /undo")
    assert not (await skirmish.get("Torvald")).fight.reacted


async def test_use_with_no_target_named_asks_with_a_menu(skirmish):
    await skirmish("""
        gm: /combat add name:Rat
        ben: /character ability add name:Spark does:1 foe, 3 fire
        ben: /use name:spark
        ben: select Spark → Ghoul
    """)
    assert (await skirmish.get("Ghoul")).hp == 30 - 3


async def test_a_foes_abilities_and_items_stay_with_the_gm(skirmish):
    await skirmish("""
        gm: /character ability add name:Paralysis does:on hit, cannot act, 1 round who:Ghoul
        gm: /item add name:Silver Key who:Ghoul
        ana: /character sheet who:Ghoul
    """)
    await skirmish.begin("Ghoul")
    await skirmish.refused("ana: /item list who:Ghoul")
    await skirmish.refused("ana: /odds ability name:Paralysis who:Ghoul")
    assert not await skirmish.suggest("ana", "item remove", "name", who="Ghoul")
    seen = skirmish.ever_seen_by("ana")
    assert "Paralysis" not in seen
    assert "Silver Key" not in seen


async def test_a_bad_line_is_refused_with_the_nearest_phrase_and_saves_nothing(earth):
    refusal = await earth.refused("ana: /character ability add name:Glare does:1 foe, shakn")
    assert "“shakn”" in refusal
    assert "Did you mean shaken?" in refusal
    assert (await earth.get("Torvald")).abilities == []


async def test_odds_and_the_list_of_items(skirmish):
    await skirmish("""
        gm: /character ability add name:Spit does:1 foe, 2d6 acid, reflex dc 13 halves who:Ghoul
        ana: /item add name:Gold count:1200 who:stash
    """)
    odds = (await skirmish("gm: /odds ability name:Spit who:Ghoul targets:Torvald")).only("gm")
    assert "Saves: 50%" in odds
    assert "7 on average" in odds
    assert "Gold ×1,200" in (await skirmish("ben: /item list")).only("ben")


async def test_healing_the_unhurt_is_refused_and_keeps_the_potion(king):
    await king("ana: /item add name:Draught count:2 does:heal 2 wounds")
    assert "would be wasted" in await king.refused("ana: /use name:Draught")
    await king("gm: /damage targets:Ysolde amount:1\nana: /use name:Draught")
    ysolde = await king.get("Ysolde")
    assert (ysolde.wounds, ysolde.items[0].count) == (0, 1)


async def test_a_player_is_refused_before_being_asked_on_whom(skirmish):
    await skirmish("""
        gm: /combat add name:Rat
        ben: /character ability add name:Spark does:1 foe, 3 fire
    """)
    await skirmish.begin("Ghoul")
    assert "on whom" not in await skirmish.refused("ben: /use name:Spark")


async def test_the_stash_is_taken_from_by_a_tap(earth):
    await earth("gm: /item add name:Potion does:heal 1d8 who:stash")
    assert "in the stash" in await earth.refused("ana: /use name:potion")
    await earth("ana: /item list\nben: /item list\nana: select Potion")
    assert [item.name for item in (await earth.get("Torvald")).items] == ["Potion"]
    assert "none of that left" in await earth.refused("ben: select Potion")


async def test_only_the_gm_is_told_of_loot_that_leaves_with_the_foes(skirmish):
    await skirmish("gm: /item add name:Silver Key who:Ghoul")
    assert "carried Silver Key" in (await skirmish("gm: /combat end")).only("gm")
    assert "Silver Key" not in skirmish.ever_seen_by("ana")


async def test_a_second_phase_that_is_not_saved_is_told_to_the_gm_in_good_time(earth):
    await earth("gm: /gm bestiary add name:Witch stats:hp 5, becomes Hag")
    assert "no saved foe has" in (await earth("gm: /gm encounter add name:Weir foe:Witch")).only(
        "gm"
    )
    assert "no saved foe has" in (await earth("gm: /combat start encounter:Weir")).only("gm")
    assert "Hag" not in earth.ever_seen_by("ana")


async def test_a_foe_keeps_its_old_name_until_it_takes_its_second_form(skirmish):
    await skirmish("""
        gm: /gm bestiary add name:Hag stats:hp 9
        gm: /combat add name:Witch stats:hp 5, becomes Hag
        gm: /combat add name:Rat stats:hp 9
    """)
    for targets in ("Witch", "foes"):
        for told in (
            await skirmish(f"gm: /damage targets:{targets} amount:6"),
            await skirmish("gm: /undo"),
        ):
            before, becomes, _ = told.table.partition("Witch becomes Hag")
            assert becomes
            assert "Hag" not in before


async def test_a_boon_on_a_crowd_says_nothing_of_their_health(skirmish):
    told = await skirmish("""
        gm: /combat add name:Rat count:2
        gm: /character ability add who:Ghoul name:Howl does:allies, +2 ac, 2 rounds
        gm: /use name:Howl who:Ghoul
    """)
    assert "Howl (+2 ac; 2 rounds)" in told.table
    assert "rounds), unhurt" not in told.table


async def test_an_undo_says_how_each_roll_had_gone(skirmish):
    await skirmish.begin("Torvald")
    await skirmish("dice d20: 2\nana: /attack targets:Ghoul")
    assert "Torvald attacks Ghoul with Sword: 9 · Miss" in (await skirmish("gm: /undo")).table


async def test_a_question_beside_anothers_turn_names_its_owner_and_pings_them(brawl):
    revealed = await brawl("""
        ben: /character ability add name:Taunt does:instant, 1 foe, -1 attack
        gm: /combat add name:Rat
        gm: /combat initiative targets:Ysolde count:20
        gm: click Begin
        gm: click All: Defend
        ben: select Taunt
        ana: click Empower
    """)
    assert "(Corvin: Taunt → Ogre) (Corvin: Taunt → Rat)" in revealed.table
    assert brawl.stage.person("ben").id in revealed.pinged
