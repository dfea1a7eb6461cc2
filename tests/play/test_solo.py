"""Solo play, and what it must not give to the players of an ordinary table."""

from importlib.resources import files

import pytest

from cogs import solo

WIN = "gm: /damage targets:Ghoul amount:99"


@pytest.fixture
async def alone(t):
    """Torvald has 20 HP at level 4, and acts before the Ghoul."""
    await t("""
        gm: /campaign start system:earthblood
        ana: /character create name:Torvald level:4 stats:hp 20
        gm: /campaign solo
        gm: /combat start
        gm: /combat add name:Ghoul stats:hp 30, attack +4, damage 1
    """)
    await t.fix_order("Torvald", "Ghoul")
    await t("ana: click Begin")
    return t


@pytest.fixture
def quickly(monkeypatch):
    monkeypatch.setattr(solo, "_FIGHTS", 1)


@pytest.fixture
async def unattended(skirmish):
    """An ordinary table, whose GM lets the foes play themselves."""
    await skirmish("gm: /character tactics who:foes auto:true")
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    return skirmish


async def test_a_win_leads_to_loot_a_rest_and_a_level_each_once(alone):
    await alone("gm: /damage targets:Torvald amount:9")
    assert (await alone(WIN)).table.endswith("standing.\n(End fight)")
    assert "(End fight)" in alone.tracker
    out = await alone("ana: click End fight")
    assert out.table.endswith("(Loot) (Rest) (Level up) (Next fight)")
    assert "(Loot) (Rest) (Level up) (Next fight)" in (await alone("ana: /help")).only("ana")
    await alone("restart")
    assert "Torvald finds Silver ×12" in (await alone("ana: click Loot")).table
    assert "3 nights of rest" in (await alone("ana: click Rest")).table  # 9 HP, at 4 a night.
    assert (await alone("ana: click Level up")).table.endswith("\n(Next fight)")
    hero = await alone.get("Torvald")
    assert (hero.hp, hero.level, len(hero.items)) == (20, 5, 2)
    for step in ("Loot", "Rest", "Level up"):
        assert "That step is past" in await alone.refused(f"ana: click {step}")


async def test_an_undo_gives_a_step_back(alone):
    await alone(f"{WIN} \n ana: click End fight \n ana: click Level up")
    assert "(Level up)" in (await alone("ana: /undo")).table
    assert (await alone.get("Torvald")).level == 4


@pytest.mark.parametrize("fall", ["gm: /damage targets:Torvald amount:99", "ana: select Flee"])
async def test_a_loss_leads_to_a_rest_and_another_try(alone, fall):
    assert (await alone(fall)).table.endswith("left standing.\n(End fight)")
    out = await alone("ana: click End fight")
    assert out.table.endswith("\n(Rest) (Next fight)")
    assert not out.dm("gm")
    await alone("ana: click Rest")
    assert (await alone.get("Torvald")).hp == 20


async def test_a_party_finds_its_loot_in_the_stash(alone):
    await alone(f"ben: /character create name:Maeve \n {WIN} \n ana: click End fight")
    assert "(Split Silver)" in (await alone("ben: click Loot")).table


async def test_a_bystander_takes_no_step(alone):
    await alone(WIN)
    assert "Only a GM" in await alone.refused("cat: click End fight")
    await alone("ana: click End fight")
    for step in ("Loot", "Rest", "Level up"):
        assert "Only a GM" in await alone.refused(f"cat: click {step}")


async def test_only_a_gm_turns_it_on_or_off_and_its_buttons_go_with_it(alone):
    assert "Only a GM" in await alone.refused("ana: /campaign solo off:true")
    assert "Only a GM" in await alone.refused("ana: /combat end")  # Both sides still stand.
    await alone(f"{WIN} \n ana: click End fight \n gm: /campaign solo off:true")
    for step in ("Loot", "Rest", "Level up"):
        assert "Only a GM" in await alone.refused(f"ana: click {step}")


async def test_a_player_cannot_end_a_fight_whose_foes_the_gm_plays(skirmish):
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    await skirmish(WIN)
    assert "Only a GM" in await skirmish.refused("ana: click End fight (GM)")


async def test_a_player_who_ends_a_fight_gets_nothing_else_of_the_gms(unattended):
    await unattended("""
        gm: /item add name:Opal who:Ghoul
        gm: /combat add name:Lurker stats:hp 5 hidden:true
        gm: /combat add name:Shade stats:hp 5 hidden:true round:9
        gm: /damage targets:Torvald amount:99
    """)
    assert "(End fight)" in (await unattended(WIN)).table
    out = await unattended("ben: click End fight")
    assert "(" not in out.table.splitlines()[-1]
    assert (await unattended.get("Torvald")).life == "dead"
    for secret in ("Opal", "Lurker", "Shade"):
        assert secret in out.dm("gm")
        assert secret not in unattended.ever_seen_by("ben")
    assert not (await unattended.campaign()).downtime.solo


async def test_a_player_cannot_skip_a_wave(unattended):
    await unattended(f"gm: /combat add name:Wight stats:hp 5 round:9 \n {WIN}")
    assert "Wight joins" in (await unattended("ana: click End fight")).table
    assert (await unattended.campaign()).combat


async def test_a_summary_offers_a_rest_only_to_the_hurt(skirmish):
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    assert "(Rest)" not in (await skirmish("gm: /combat end")).table
    await skirmish("gm: /undo \n gm: /damage targets:party amount:9 \n gm: /combat end")
    await skirmish("ana: click Rest")
    assert [(await skirmish.get(each)).hp for each in ("Torvald", "Maeve")] == [15, 3]


async def test_the_rarer_actions_of_king_are_on_the_turns_menu(brawl):
    await brawl.begin("Ysolde", "Corvin", "Ogre")
    assert "sprints" in (await brawl("ana: select Sprint")).table
    await brawl("ana: click End turn \n ben: select Help \n ben: select Ysolde")
    assert (await brawl.get("Ysolde")).condition("helped")


async def test_the_pinned_can_try_to_escape_and_cannot_run(brawl):
    await brawl("gm: /condition add name:Pinned targets:Ysolde")
    card = (await brawl.begin("Ysolde", "Corvin", "Ogre")).table
    assert "(Escape Pin)" in card
    assert "Sprint" not in card
    assert "Flee" not in card
    assert "Escape Pin" in (await brawl("ana: click Escape Pin \n ana: select Ogre")).table


async def test_the_rarer_actions_of_earthblood_are_on_the_turns_menu(skirmish):
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    await skirmish("dice d20: 20 1 \n ana: select Trip \n ana: select Ghoul")
    assert (await skirmish.get("Ghoul")).condition("prone")
    out = await skirmish("ana: click End turn \n ben: select Flee the fight")
    assert "Maeve leaves the fight" in out.table
    assert "Flee" not in out.table  # A foe's menu is as short as it was.


@pytest.mark.parametrize("game", ["king", "earthblood"])
async def test_a_newcomer_plays_on_from_the_opening_by_the_newest_card(t, game, quickly):
    await t(files("bot.demo").joinpath(f"{game}-solo.txt").read_text(encoding="utf-8"))
    order = ("End fight", "Loot", "Rest", "Level up", "Next fight", "Begin", "Pass", "Declare")
    taps, card = [], "(Begin)"
    while taps.count("Begin") < 2:
        offered = [each for each in (*order, "Auto") if f"{each})" in card]
        assert offered, card
        taps.append(offered[0])
        out = await t(f"you: click {taps[-1]}")
        card = out.table or out.only("you")
        assert "(GM)" not in card
        assert not out.dm("you")
    assert taps[-6:] == [*order[:6]]
    scene = await t.campaign()
    assert (scene.party[0].level, bool(scene.combat.battlefield)) == (2, True)


async def test_the_next_fight_has_nothing_of_the_gms_and_starts_once(alone, quickly):
    ready_made = [foe.name for foe in (await alone.campaign()).game.stock.foes]
    for name in ("Unspeakable", *ready_made[:4]):
        await alone(f"gm: /gm bestiary add name:{name} stats:hp 777")
    await alone(f"{WIN} \n ana: click End fight \n ana: click Next fight")
    foes = (await alone.campaign()).side(False)
    assert all((foe.group or foe.name) in ready_made and foe.hp < 777 for foe in foes)
    assert "A fight is on" in await alone.refused("ana: click Next fight")
    assert "(Loot) (Rest) (Level up) (Next fight)" in (await alone("ana: /undo")).table


async def test_a_foes_turn_that_waits_for_an_answer_offers_only_that(alone):
    await alone("ana: /character ability add name:Parry does:immediate, when hit, +9 ac")
    out = await alone("dice d20: 10 \n ana: click End turn")
    assert out.table.endswith("for Torvald.\n(Torvald: Parry against Ghoul) (Torvald: Pass)")


async def test_no_round_follows_once_one_side_is_down(unattended):
    await unattended(f"{WIN} \n ana: click End turn")
    out = await unattended("ben: click End turn")
    assert out.table == "🏆 No foe in sight is left standing.\n(End fight) (Next round (GM))"
    assert "no round follows" in await unattended.refused("ben: /next")
    assert "Tap End fight" in (await unattended("ben: /help")).only("ben")
    assert "Round 2" in (await unattended("gm: click Next round")).table


async def test_a_solo_foe_never_braces(brawl):
    await brawl("gm: /campaign solo \n gm: /gm set targets:Ogre field:vigor value:0")
    assert "Ogre: Brace" not in (await brawl("ana: click Begin")).table
    await brawl("gm: /undo \n gm: /campaign solo off:true")
    await brawl("gm: /character tactics who:foes auto:true")
    assert "Ogre: Brace" in (await brawl("gm: /combat begin")).table
