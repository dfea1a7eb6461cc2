"""The bot tells what happened, all of it, and nothing that it should not."""

import pytest

from bot.actions.play import health
from bot.rules.state.facts import Damaged
from tests.rules.table import Table

LAST_BLOW = "dice d20: 15\nana: /attack targets:Ghoul"


async def fell_the_last_foe(t):
    await t("gm: /gm set targets:Ghoul field:hp value:1")
    await t.begin("Torvald", "Ghoul", "Maeve")
    return await t(LAST_BLOW)


async def test_a_wave_that_is_due_changes_nothing_that_the_players_see(skirmish):
    await skirmish("gm: /combat add name:Wight stats:hp 9 round:5")
    out = await fell_the_last_foe(skirmish)
    assert "No foe in sight is left standing" in out.table
    assert "(End fight (GM))" in out.table
    assert "Wight" not in skirmish.ever_seen_by("ana")
    assert "Wight" in out.dm("gm")
    assert "Wight joins" in (await skirmish("gm: click Bring them now")).table
    assert not (await skirmish.campaign()).combat.waves
    assert "moved on" in await skirmish.refused("gm: click Bring them now")


@pytest.mark.parametrize(
    ("field", "value", "roll", "secret"),
    [
        ("vit", 0, "/save stat:Vital", "Drained"),
        ("corruption", 7, "/save stat:Vital", "Corruption"),
        ("corruption", 4, "/check stat:Bluff", "Corruption"),
    ],
)
async def test_a_foes_roll_betrays_neither_its_pool_nor_its_corruption(
    skirmish, field, value, roll, secret
):
    await skirmish(f"gm: /gm set targets:Ghoul field:{field} value:{value}")
    out = await skirmish(f"gm: {roll} who:Ghoul")
    assert secret in out.only("gm")
    assert secret not in out.table
    assert "advantage" not in out.table


async def test_a_foe_who_was_only_removed_was_fought_and_not_beaten(skirmish):
    await skirmish("gm: /combat begin\ngm: /combat remove targets:Ghoul\ngm: /combat end")
    assert "Fought Ghoul" in (await skirmish("gm: /session end")).table


async def test_a_session_that_ends_in_a_fight_asks_about_it(skirmish):
    await skirmish("gm: /combat begin\ngm: /damage targets:Ghoul amount:99")
    assert "A fight is still on" in await skirmish.refused("gm: /session end title:Ford")
    told = (await skirmish("gm: click End the fight too")).table
    assert "Session 1: Ford" in told
    assert "Beat Ghoul" in told
    campaign = await skirmish.campaign()
    assert not campaign.combat
    assert campaign.sessions.is_empty


async def test_a_fight_can_be_kept_for_the_next_session(skirmish):
    await skirmish("gm: /combat begin\ngm: /session end title:Ford\ngm: click Keep the fight")
    await skirmish("gm: /combat end")
    assert "Fought Ghoul" in await skirmish.refused("gm: /session recap number:2")


async def test_a_recap_tells_corruption_that_the_gm_gave_less_any_taken_back(earth):
    await earth("gm: /gm set targets:Maeve field:corruption value:+5")
    await earth("gm: /gm set targets:Maeve field:corruption value:3")
    assert "Corruption Maeve +3" in (await earth("gm: /session end")).table


async def test_rend_life_counts_as_all_the_hp_that_it_took(skirmish):
    await skirmish.begin("Maeve")
    await skirmish("dice d20: 20 2\nben: /bloodcraft effect:Rend Life targets:Ghoul")
    assert "Maeve dealt 30 HP" in (await skirmish("gm: /combat end")).table


async def test_all_the_rounds_of_passing_time_count_and_are_told_in_one_line(earth):
    await earth("""
        gm: /character edit who:Torvald field:hp value:100
        gm: /condition add targets:Torvald name:Burning modifier:2 fire each round rounds:30
    """)
    out = await earth("gm: /gm time amount:3 min")
    assert out.table.count("takes") == 1
    assert "takes 60 fire damage" in out.table
    assert (await earth.get("Torvald")).hp == 40


def test_defenses_and_healing_meet_each_round_of_passing_time_by_itself():
    t = Table("earthblood")
    t.hero("Torvald", "hp 5, resist fire 1")
    t.run(health.add_condition, "Torvald", "Embers", 40, "3 fire each round, heal 2 each round")
    played = t.wait(6 * 100)
    assert (t["Torvald"].hp, t["Torvald"].life, t.effects("Torvald")) == (5, "up", [])
    assert len(played.all(Damaged)) == 1


@pytest.mark.parametrize("name", ["2.5 gold", "1/2 gold", "-3 gold", "2,5 gold"])
async def test_a_count_that_is_no_whole_number_makes_no_item(earth, name):
    assert "whole number" in await earth.refused(f"ana: /item add name:{name}")


@pytest.mark.parametrize(
    ("one", "several"),
    [("Ruby", "rubies"), ("Knife", "knives"), ("Axe", "axes"), ("Leaf", "leaves")],
)
async def test_a_plural_is_the_same_item_as_its_singular(earth, one, several):
    await earth(f"ana: /item add name:{one}\nana: /item add name:3 {several}")
    assert [(e.name, e.count) for e in (await earth.get("Torvald")).items] == [(one, 4)]


async def test_a_tables_numbers_for_a_condition_of_ours_stand_in_place_of_ours(earth):
    await earth("gm: /condition add targets:Torvald name:Grappled")
    out = await earth("gm: /condition add targets:Torvald name:grappled modifier:-1 ac")
    assert "in place of the usual Grappled" in out.table
    assert "AC 17" in (await earth("ana: /status")).table
    await earth("gm: /condition remove targets:Torvald name:Grappled")
    assert not (await earth.get("Torvald")).effects
    shaken = "gm: /condition add targets:Torvald name:Shaken modifier:-1 ac"
    assert "its own numbers" in await earth.refused(shaken)
