"""After an undo or a redo, messages show the present, and whoever must act has their controls."""


async def test_a_request_is_redrawn_with_its_buttons(king):
    await king("""
        gm: /gm set targets:Ysolde field:fate value:1
        gm: /gm request stat:body difficulty:2 targets:Ysolde
        dice d6: 4 2 2 2 2 6
        ana: click Roll
        ana: click Spend Fate
    """)
    failed = (await king("restart \n gm: /undo")).table
    assert "Failure" in failed
    assert "Spend Fate (1)" in failed
    assert "To roll: Ysolde\n(Roll)" in (await king("gm: /undo")).table
    assert "took back the call for" in (await king("gm: /undo")).table
    await king("gm: /redo")
    assert "Success" in (await king("dice d6: 6 6 2 2 2 \n ana: click Roll")).table


async def test_a_shared_button_answers_the_choice_of_whoever_taps_it(king):
    await king("""
        gm: /gm set targets:party field:fate value:2
        gm: /gm request stat:body difficulty:2
        dice d6: 4 2 2 2 2 6 2 6
        gm: click Roll for the rest
    """)
    assert "no such choice" in await king.refused("cy: click Spend Fate")
    assert "For whom?" in await king.refused("gm: click Spend Fate")
    await king("ben: click Spend Fate")
    assert [(await king.get(name)).fate_points for name in ("Ysolde", "Corvin")] == [2, 1]
    assert "(Spend Fate)" in (await king("gm: /undo")).table


async def test_a_player_whose_pick_is_undone_is_told_and_can_pick_again(brawl):
    await brawl("gm: /combat begin \n gm: /combat proceed \n ana: click Empower")
    out = await brawl("gm: /undo")
    assert "took back a declaration" in out.dm("ana")
    assert "(Defend)" in out.dm("ana")
    assert "Empower" not in out.table
    assert not out.dm("ben")
    await brawl("ana: click Defend")
    assert (await brawl.get("Ysolde")).fight.pick.name == "Defend"


async def test_an_undone_attack_brings_back_the_menu_and_pings_its_player(skirmish):
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    out = await skirmish("ana: select Ghoul \n gm: /undo")
    assert "<Attack with Sword… Ghoul>" in out.table
    assert out.pinged == {skirmish.stage.person("ana").id}
    assert "<Attack" not in (await skirmish("gm: click Redo")).table


async def test_an_undone_overreach_is_asked_again(skirmish):
    await skirmish.begin("Maeve", "Torvald", "Ghoul")
    await skirmish("""
        gm: /gm set targets:Maeve field:vit value:1
        ben: /bloodcraft effect:Vital Burst targets:Ghoul
        ben: click Overreach
    """)
    assert "(Overreach) (Hold back)" in (await skirmish("gm: /undo")).table
    await skirmish("ben: click Hold back")
    assert (await skirmish.get("Maeve")).corruption == 0


async def test_an_undone_end_of_a_round_brings_back_the_last_turn(brawl):
    await brawl.begin("Ogre", "Corvin", "Ysolde")
    await brawl.finish_round()
    out = await brawl("gm: /undo")
    assert "Ysolde to act" in out.table
    assert "<Attack… Ogre>" in out.table
    assert "foes" in (await brawl("gm: /redo")).table
