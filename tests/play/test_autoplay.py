"""The forecast, and fights that run themselves, as people see them."""

import re
from pathlib import Path

import pytest

from bot.actions.prep.forecasting import Question
from bot.rules.autoplay import tally
from bot.rules.autoplay.driver import is_decided
from bot.views.cards import forecast as view
from bot.workers.process import Interrupted
from cogs import forecast

SCRIPT = Path(__file__).parents[1] / "scripts" / "runs_itself.txt"


@pytest.fixture(autouse=True)
def sure_at_once(monkeypatch):
    monkeypatch.setattr(tally, "FEWEST_FIGHTS", 1)
    monkeypatch.setattr(tally, "MARGIN", 1)
    monkeypatch.setattr(forecast, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(forecast, "stamp", lambda: 1)  # The seed.


async def test_a_prepared_fight_runs_itself_with_one_tap_a_round(t):
    await t(SCRIPT.read_text())
    assert "Bone Rat" not in t.ever_seen_by("ana")
    assert "Risen" not in t.ever_seen_by("ana")
    tapped_in = []
    for day in range(40):
        scene = await t.campaign()
        if is_decided(scene):
            break
        if day == 2:
            await t("restart")
        if "overdue" not in (await t("wait 1 day")).table:
            tapped_in.append(scene.fight.round)
            await t("gm: click Auto")
    await t("gm: click End fight")
    assert day > 2
    assert 0 < len(tapped_in) == len(set(tapped_in))
    seen = t.ever_seen_by("ana")
    assert "Rats pour from the font." in seen
    assert "Bone Rat 2" not in seen
    assert "Risen Sexton" in seen
    assert "turn is overdue" in seen
    assert (await t.campaign()).combat is None


async def test_a_forecast_is_private_and_changes_and_logs_nothing(king):
    log = (await king("gm: /log")).only("gm")
    king.stage.dice.queue(20, [7])
    shown = await king.refused("gm: /gm forecast foes:ditch bandit,  2 Bone Rats")
    assert re.search(r"Party wins \d+% \(±\d+\)\nSomeone falls \d+% · dies \d+%", shown)
    assert "Ditch Bandit and Bone Rat ×2" in shown
    assert king.stage.newest_file("gm", "forecast.png")[1].startswith(b"\x89PNG")
    assert (await king("gm: /log")).only("gm") == log
    assert king.stage.dice.roll(1, 20) == [7]
    assert "Only a GM" in await king.refused("ana: /gm forecast foes:Bone Rat")
    assert "No fight is on" in await king.refused("gm: /gm forecast")


async def test_its_buttons_outlive_a_restart_but_not_an_edit_of_the_foes(earth):
    await earth("""
        gm: /gm bestiary add name:Imp stats:hp 1
        gm: /gm forecast foes:2 Imp
        restart
    """)
    assert "Imp ×3" in (await earth("gm: click One more")).only("gm")
    await earth("gm: /gm bestiary add name:Imp stats:hp 99")
    assert "have changed" in await earth.refused("gm: click Start")
    await earth("gm: click One foe fewer \n gm: click Start")
    assert (await earth.get("Imp 2")).max_hp == 99
    assert "Imp ×2" in await earth.refused("gm: /gm forecast")


async def test_an_interrupted_forecast_says_so_and_keeps_its_figures(brawl, monkeypatch):
    async def interrupted(ctx, matchup, so_far):
        so_far.endings["won", 3] += played
        raise Interrupted

    monkeypatch.setattr(forecast, "_play", interrupted)
    for played in (0, 7):
        shown = await brawl.refused("gm: /gm forecast")
        assert "interrupted" in shown
        assert ("7 fights" in shown) == bool(played)


async def test_a_forecast_that_runs_out_of_time_says_so(brawl, monkeypatch):
    monkeypatch.setattr(forecast, "MOST_SECONDS", 0)
    assert "Not one fight was finished" in await brawl.refused("gm: /gm forecast")


@pytest.mark.parametrize(("kinds", "buttons"), [(6, 3), (9, 0)])
def test_buttons_are_left_off_where_their_ids_would_not_fit(kinds, buttons):
    question = Question(foes=",".join(["abcdef2"] * kinds), change=-10)
    matchup = view.Matchup(question, "king", {}, "", *[[]] * 6, True, True, [], "abcdef")
    assert len(view.failure(10**18, matchup, "").controls) == buttons


async def test_reminders_go_to_whoever_is_late_three_times_across_a_restart(skirmish):
    await skirmish("gm: /campaign pace reminder:2h")
    await skirmish.begin("Maeve", "Torvald", "Ghoul")
    ben = skirmish.stage.person("ben").id
    waits = ["wait 2h", "restart \n wait 2h", "wait 2h", "wait 2 days"]
    assert [(await skirmish(wait)).pinged for wait in waits] == [{ben}, {ben}, {ben}, set()]


async def test_no_reminder_comes_in_the_moment_that_the_turn_is_played(skirmish):
    await skirmish("gm: /campaign pace reminder:8h turn:1 day")
    await skirmish.begin("Maeve", "Torvald", "Ghoul")
    told = [(await skirmish("wait 8h")).table for _ in range(3)]
    assert ["last reminder" in each for each in told] == [False, True, False]
    assert "overdue" in told[2]


async def test_a_reminder_of_a_request_goes_to_those_yet_to_roll(earth):
    await earth("""
        gm: /campaign pace reminder:2h
        gm: /gm request stat:Perception
        ana: click Roll
    """)
    assert (await earth("wait 2h")).pinged == {earth.stage.person("ben").id}


async def test_a_long_run_of_turns_stops_for_a_tap(earth):
    await earth("""
        gm: /campaign rules rule:group_turns value:off
        gm: /character edit who:party field:ac value:99
        gm: /combat start
        gm: /combat add name:Rat count:30 stats:initiative 50, attack +0, damage 1
        gm: /character tactics who:foes auto:true
    """)
    assert "as much as one message holds" in (await earth("gm: click Begin")).table
    assert sum(slot.acted for slot in (await earth.campaign()).fight.order) == 25 + 1
    await earth("gm: click Auto")
    assert await earth.acting() in ("Torvald", "Maeve")


async def test_a_page_of_notes_is_forecast_whole_and_plays_every_power(t):
    script = SCRIPT.with_name("printed_powers.txt").read_text()
    await t(script.replace("file:", f"file:{SCRIPT.parent}/"))
    assert "Party wins" in t.ever_seen_by("gm")
    assert not re.search("Not played|Left out|only as a note", t.ever_seen_by("gm"))
    for hero in ("Torvald", "Isa"):  # So that the fight lasts.
        await t(f"gm: /character edit who:{hero} field:hp value:500")
    for foe in ("Mire Strangler", "Reed Adder", "Drowned Sexton", "Mother Sedge"):
        await t(f"gm: /character edit who:{foe} field:hp value:500")
    powers = ["Grab and Constrict", "Poison", "Energy Drain", "Stench"]
    powers += ["Hold Person", "Scorching Ray", "Magic Missile"]
    for _ in range(12):
        seen = t.ever_seen_by("ana")
        if not (unused := [e for e in powers if not re.search(rf"(?:uses|casts) \W*{e}", seen)]):
            break
        await t("gm: click Auto")
    assert unused == []
    assert "also brings" not in seen


async def test_a_forecast_says_first_that_a_main_attack_is_not_played(t):
    await t("gm: /campaign start system:earthblood \n ana: /character create name:Ash")
    await t("gm: /gm bestiary add name:Cockerel stats:hp 9, attacks bite +9 (1 plus petrification)")
    await t("gm: /gm forecast foes:Cockerel")
    seen = t.ever_seen_by("gm")
    assert seen.index("main attack of Cockerel is not played") < seen.index("party wins")
    assert "Party wins" not in seen
    assert "Not played for Cockerel: petrification." in seen
