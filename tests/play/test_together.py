"""Where one feature meets another, with loaded dice: consequences, and reactions in a pause."""

TABLE = """
gm: /campaign start system:earthblood
ana: /character create name:Ysolde stats:hp 30
ben: /character create name:Corvin stats:hp 30
"""
OGRE = "gm: /combat add name:Ogre stats:hp 50, ac 10, attack +5, damage 1d4"


async def test_a_consequence_meets_evasion_a_ring_and_concentration(t):
    out = await t(f"""{TABLE}
        ana: /character ability add name:Ward does:spell, 1 ally, +2 ac, concentration
        ben: /character ability add name:Nimble does:passive, evasion
        ben: /item add name:Ring does:worn, +5 saves vs fire
        ana: /use name:Ward targets:Corvin
        gm: /gm request stat:Reflex difficulty:15 fail:10 fire, half
        dice d20: 1 1 10
        gm: click Roll for the rest""")
    assert "Ward ends for Corvin" in out.table
    assert [each.hp for each in (await t.campaign()).heroes] == [20, 30]


async def test_a_bonus_that_only_the_table_can_judge_is_still_offered(t):
    out = await t(f"""{TABLE}
        ben: /item add name:Boots does:worn, +5 saves vs traps
        gm: /gm request stat:Reflex difficulty:15 fail:10 fire
        dice d20: 10
        ben: click Roll""")
    assert "Boots vs trap" in out.table


async def test_one_consequence_leaves_another_be_and_may_be_the_librarys(t):
    await t(f"{TABLE}gm: /gm library add name:Lamed kind:condition does:half speed")
    for line in ("-1 ac", "-2 attack", "-1 ac", "lamed, 10 min"):
        await t(f"""gm: /gm request stat:Will difficulty:15 targets:Ysolde fail:{line}
            dice d20: 1
            ana: click Roll""")
    held = {each.name: each.modifiers for each in (await t.get("Ysolde")).effects}
    assert held == {"Consequence": {"ac": -1}, "Consequence 2": {"attack": -2}, "Lamed": {}}


async def test_a_riposte_that_is_on_offer_can_take_the_place_of_an_opportunity_attack(t):
    await t(f"""{TABLE}
        ana: /character ability add name:Riposte does:immediate, 1 foe, touch range, 7 fire
        gm: /combat start
        gm: /combat battlefield zones:A, B
        {OGRE} zone:A""")
    await t.begin("Ysolde", "Ogre", "Corvin")
    await t("ana: /move to:Ogre\nana: /next")
    await t("dice d20: 2\ngm: /attack targets:Ysolde\ngm: /move to:B")
    out = await t("ana: click Riposte")
    assert "Ogre moves to B" in out.table
    assert "opportunity" not in out.table
    assert (await t.get("Ogre")).hp == 43


async def test_a_weapon_is_not_handed_over_from_under_a_hit(t):
    await t(f"""{TABLE}
        ana: /character ability add name:Parry does:immediate, when hit, +12 ac
        gm: /combat start
        {OGRE}
        gm: /character weapon add name:Maul damage:2d6 who:Ogre""")
    await t.begin("Ogre", "Ysolde", "Corvin")
    await t("dice d20: 10\ngm: /attack targets:Ysolde weapon:Maul")
    assert "waiting for an answer" in await t.refused("gm: /item give name:Maul who:Ogre to:stash")
