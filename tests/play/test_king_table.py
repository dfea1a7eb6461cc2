"""A KING table through Discord: who may tap what, and who is shown it.

The rules themselves are tested directly, in tests/rules.
"""

import pytest


async def test_a_usual_round_is_three_taps_for_a_player_and_five_for_the_gm(king):
    await king("""
        gm: /combat start
        gm: /combat add name:Captain role:leader level:3
        gm: /combat add name:Rat count:6 role:minion stats:ac 12
    """)
    await king.fix_order("Ysolde", "Corvin", "Captain", "Rat")
    await king("""
        dice d20: 2 2 2 2 2 2 2 2 2
        gm: /combat begin
        gm: click All: Defend
        ana: click Empower
        ben: click Defend
        ana: select Rat 1
        ana: click End turn
        ben: select Rat 2
        ben: click End turn
        gm: select Ysolde
        gm: click End turn
    """)
    out = await king("gm: select The whole party")
    assert "Rat 1–6 attack\n💨 Ysolde: 3 misses\n💨 Corvin: 3 misses" in out.table
    await king("gm: click End turn")
    assert (await king.campaign()).combat.round == 2


@pytest.mark.parametrize(("rule", "known"), [("shown", True), ("hidden", False)])
async def test_players_see_picks_only_once_they_are_revealed(brawl, rule, known):
    await brawl(f"gm: /campaign rules rule:enemy_tactics value:{rule} \n gm: /combat begin")
    out = await brawl("gm: /declare maneuver:Step detail:toward the lever")
    assert {"lever" in seen for seen in (out.table, out.dm("ana"), brawl.tracker)} == {known}
    assert "Crypt" in out.dm("ana")
    await brawl("ana: click Brace \n ana: /declare maneuver:Step detail:up the stairs")
    assert "stairs" not in brawl.ever_seen_by("ben")
    await brawl("ben: click Defend")
    assert "stairs" in brawl.ever_seen_by("ben")
    assert "lever" in brawl.ever_seen_by("ana")


async def test_the_gm_picks_for_allies_and_a_newcomer_is_asked_next_round(brawl):
    await brawl("gm: /combat add name:Squire role:ally")
    await brawl.fix_order("Ysolde", "Corvin", "Ogre", "Squire")
    assert "Squire" not in (await brawl("gm: /combat begin")).only("gm").rpartition("Ogre")[2]
    await brawl("gm: click Empower \n gm: click Defend \n gm: /combat proceed")
    assert (await brawl.get("Squire")).fight.pick.name == "Defend"
    await brawl("cy: /character create name:Pell \n cy: /combat join")
    await brawl.finish_round()
    assert "Pell" in (await brawl("gm: /combat proceed")).dm("cy")


async def test_only_the_gm_ever_learns_the_death_timer(brawl):
    await brawl.begin("Corvin", "Ysolde", "Ogre")
    await brawl(
        "gm: /damage targets:Ysolde amount:8 \n gm: /gm set targets:Ysolde field:timer value:78"
    )
    assert "77" in (await brawl("ben: /next")).dm("gm")
    assert "77" in (await brawl("gm: /gm screen")).only("gm")
    assert "77" in (await brawl("gm: /combat end")).only("gm")
    await brawl("gm: click Tick")
    assert (await brawl.get("Ysolde")).timer == 76
    await brawl("ana: /status \n ana: /character sheet \n ana: /log \n ana: /character export")
    assert "timer" not in brawl.ever_seen_by("ana").lower()
    assert b"timer" not in brawl.stage.newest_file("ana")[1]


async def test_a_disruption_is_answered_after_a_restart_by_the_gm_or_by_a_preference(brawl):
    await brawl("ben: /character spell add name:Frost tier:2")
    await brawl.fix_order("Ogre", "Corvin", "Ysolde")
    out = await brawl("""
        gm: /combat begin
        gm: /combat proceed
        ben: select Frost
        gm: /combat proceed
        dice d20: 2 2 2 2
        gm: /damage targets:Corvin amount:5
        restart
        ben: click Pay 2
        gm: click Pay 2
        gm: /next
    """)
    assert "Pay 2" in out.table
    await brawl("""
        ben: click Pay 2
        ben: /preferences keep_spell:pay
        gm: /damage targets:Corvin amount:1
        ben: select Frost → Ogre
    """)
    assert ((await brawl.get("Corvin")).stamina, (await brawl.get("Ogre")).wounds) == (14 - 8, 1)


async def test_adjust_and_override_are_the_gms(brawl):
    await brawl("dice d20: 10 \n ana: /attack targets:Ogre")
    assert "GM" in await brawl.refused("ana: click Adjust")
    await brawl("gm: click Adjust \n gm: click Critical hit")
    assert (await brawl.get("Ogre")).wounds == 1
    await brawl("gm: /undo")
    assert (await brawl.get("Ogre")).vigor == 1
    await brawl("""
        gm: /combat add name:Rat count:2
        dice d20: 15 15
        gm: /attack who:Rat targets:party
        gm: click Adjust
        gm: select Miss: Rat 2
    """)
    assert [(await brawl.get(name)).vigor for name in ("Ysolde", "Corvin")] == [1, 2]
    await brawl("gm: /heal targets:Ysolde amount:1 pool:vigor")
    assert await brawl.refused("gm: click Adjust")
    await brawl.refused("gm: /attack who:Ysolde targets:Ogre kind:mystic")
    await brawl("dice d20: 19 \n gm: click Override")
    assert (await brawl.get("Ogre")).vigor == 0


async def test_a_setback_is_the_gms_and_a_settled_choice_takes_no_tap(king):
    await king("dice d6: 1 4 2 2 2 \n ana: /check stat:body")
    assert "GM" in await king.refused("ana: click Setback")
    await king("gm: click Setback \n ana: /save stat:mind difficulty:1")
    assert (await king.get("Ysolde")).stamina == 14
    assert await king.refused("ana: click oldest Spend Fate")


async def test_a_dying_heros_player_cannot_take_them_out_of_danger(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    await brawl("gm: /damage targets:Corvin amount:8")
    for step in ("/combat remove targets:Corvin", "/character away", "/heal targets:me amount:1"):
        assert "GM" in await brawl.refused(f"ben: {step}")


async def test_bad_input_gets_a_private_reason(brawl):
    await brawl("gm: /combat add name:Rat count:2")
    for step, reason in [
        ("ana: /check stat:strength", "strength"),
        ("ana: /check stat:body difficulty:6", "1 to 5"),
        ("ana: /check stat:body bonus:1000", "bonus"),
        ("ana: /check stat:body who:Corvin", "not yours"),
        ("ana: /attack targets:Rat", "Rat 1 or Rat 2"),
        ("ana: /bloodcraft effect:Vital Surge", "no Bloodcraft"),
        ("ana: /combat end", "GM"),
        ("cy: /check stat:body", "no character"),
        ("gm: /gm set targets:Ysolde field:wounds value:6", "0 to 5"),
    ]:
        assert reason in await brawl.refused(step)
