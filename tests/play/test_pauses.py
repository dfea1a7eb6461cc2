"""An attack that waits for an answer, as the table sees it."""

import pytest

HIT = "dice d20: 15\ngm: /attack targets:Torvald"


@pytest.fixture
async def t_parry(skirmish):
    """The Ghoul is to act, and a natural 15 hits Torvald by 1."""
    await skirmish("ana: /character ability add name:Parry does:immediate, when hit, +3 ac")
    await skirmish.begin("Ghoul", "Torvald", "Maeve")
    return skirmish


async def test_the_hit_has_the_reaction_and_pass_under_it_and_nothing_else_to_do(t_parry):
    out = await t_parry(HIT)
    assert "(Parry against Ghoul) (Pass)" in out.table
    assert "takes" not in out.table
    assert "End turn" not in out.table
    assert out.pinged == {t_parry.stage.person("ana").id}
    assert "not yours" in await t_parry.refused("ben: click Pass")
    assert "Parry against Ghoul" in (await t_parry("ben: /combat show")).news[-1].text
    assert "turns it into a miss" in (await t_parry("gm: click Parry")).table


async def test_it_outlives_a_restart_an_undo_and_a_redo(t_parry):
    await t_parry(f"{HIT}\nrestart\nana: click Parry")
    assert "(Parry against Ghoul) (Pass)" in (await t_parry("gm: /undo")).table
    await t_parry("gm: /redo\ngm: /undo\ndice d8: 5\nana: click Pass")
    assert (await t_parry.get("Torvald")).hp == 20 - 7


async def test_it_outlives_an_export(t_parry):
    await t_parry(f"{HIT}\ngm: /campaign export\ngm: save ford.json\nchannel elsewhere")
    await t_parry("gm: /campaign import file:ford.json\ndice d8: 5\nana: click Pass")
    assert (await t_parry.get("Torvald")).hp == 20 - 7


async def test_the_gm_can_adjust_a_hit_that_waits(t_parry):
    await t_parry(f"{HIT}\ngm: click Adjust\ngm: click Miss")
    campaign = await t_parry.campaign()
    assert (campaign.choices, campaign.combat.paused) == ([], [])
    assert (await t_parry.get("Torvald")).hp == 20


async def test_the_clock_answers_by_tactics(t_parry):
    await t_parry(f"gm: /campaign pace turn:1 hour\n{HIT}")
    assert "turns it into a miss" in (await t_parry("wait 2h")).table


async def test_auto_finishes_the_turn_once_the_answer_has_come(t_parry):
    await t_parry("gm: /character tactics who:Ghoul target:Torvald\ndice d20: 15\ngm: click Auto")
    assert await t_parry.acting() == "Ghoul"
    await t_parry("ana: click Parry")
    assert await t_parry.acting() == "Torvald"


async def test_a_foe_on_auto_that_attacks_last_in_the_round_can_be_answered(skirmish):
    await skirmish("""
        ana: /character ability add name:Riposte does:immediate, 1 foe, attack
        gm: /character tactics who:foes auto:true target:Torvald
    """)
    await skirmish.begin("Torvald", "Maeve", "Ghoul")
    out = await skirmish("gm: /next\ngm: /next")
    assert "Riposte → Ghoul" in out.table
    assert "Round 2" not in out.table
    out = await skirmish("ana: click Riposte")
    assert "Torvald attacks Ghoul" in out.table
    assert "Round 2" in out.table


async def test_the_reveal_asks_on_whom_before_anybody_dies(brawl):
    await brawl("""
        ana: /item add name:Draught does:heal 1 wound
        gm: /gm set targets:Corvin field:timer value:1
    """)
    await brawl.fix_order("Corvin", "Ysolde", "Ogre")
    out = await brawl("gm: /combat begin\ngm: /combat proceed\nana: /declare maneuver:Drink Potion")
    assert "The turns wait for Ysolde" in out.table
    assert "dies" not in out.table
    assert "wait for an answer" in await brawl.refused("gm: /next")
    assert "Corvin wakes" in (await brawl("ana: click Draught → Corvin")).table
    assert await brawl.acting() == "Corvin"
