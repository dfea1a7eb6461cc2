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
