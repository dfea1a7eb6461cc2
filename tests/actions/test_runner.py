"""Races, cancellation, replays and a failing disk. The simulator cannot overlap its calls."""

import asyncio
import itertools
import sqlite3
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest

from bot.actions.campaign import campaigns
from bot.actions.core.action import Action, Origin
from bot.actions.play import combat, health, history, rolling
from bot.actions.prep import characters, fights
from bot.actions.runtime import personal_queue
from bot.actions.runtime.runner import ActionRunner, Replayed
from bot.demo.dice import ScriptedDice
from bot.rules.games.registry import GAMES
from bot.rules.state.options import CheckOptions
from bot.storage import journal
from bot.storage.database import Database, Unavailable
from bot.text.refusal import Refusal, Stale

GM, ANA = 1, 2
ids = itertools.count(1000)
GAIN = Action.of(health.set_value, "party", "fate", "+1")


async def act(runner, action, campaign=1, user=GM):
    return await runner.act(Origin(campaign, user, next(ids)), action)


async def found(runner, campaign):
    await act(runner, Action.of(campaigns.start, "Test").founding(GAMES["king"], None), campaign)
    for name in ("Ysolde", "Corvin"):
        await act(runner, Action.of(characters.create, name, None, None, None, ANA), campaign)


async def fate(runner, campaign=1):
    return [hero.fate_points for hero in (await runner.look(campaign, GM)).scene.heroes]


async def entries(runner, campaign=1):
    return len(await runner.database.run(journal.recent, campaign, 10_000)) - 3


@pytest.fixture
async def runner(tmp_path):
    runner = ActionRunner(await Database.open(tmp_path / "t.db"), ScriptedDice(), lambda: 0)
    await found(runner, 1)
    yield runner
    await runner.database.close()


@pytest.mark.parametrize("tables", [1, 20])
async def test_overlapping_actions_are_neither_lost_nor_doubled(runner, tables):
    for campaign in range(2, tables + 1):
        await found(runner, campaign)
    await asyncio.gather(*(act(runner, GAIN, 1 + n % tables) for n in range(200)))
    for campaign in range(1, tables + 1):
        assert (await fate(runner, campaign), await entries(runner, campaign)) == (
            [200 // tables] * 2,
            200 // tables,
        )


async def test_a_replayed_interaction_counts_once(runner):
    results = await asyncio.gather(
        *(runner.act(Origin(1, GM, 7), GAIN) for _ in range(3)), return_exceptions=True
    )
    assert [isinstance(result, Replayed) for result in results] == [False, True, True]
    assert await fate(runner) == [1, 1]


class CancelledAt:
    """Runs a coroutine, and cancels it at its nth suspension."""

    def __init__(self, coroutine, nth):
        self.coroutine, self.nth, self.reached = coroutine, nth, False

    def __await__(self):
        for step in itertools.count():
            try:
                waiting = self.coroutine.send(None)
            except StopIteration:
                return
            if step == self.nth:
                self.reached = True
                waiting.cancel()
                self.coroutine.throw(asyncio.CancelledError())
            yield waiting


async def test_a_task_cancelled_at_any_await_applies_all_or_nothing(runner):
    for nth in itertools.count():
        attempt = CancelledAt(act(runner, GAIN), nth)
        with suppress(asyncio.CancelledError):
            await attempt
        assert await fate(runner) == [await entries(runner)] * 2
        if not attempt.reached:
            break
    assert nth >= 1
    for _ in range(await entries(runner)):
        await act(runner, Action.of(history.undo))
    assert await fate(runner) == [0, 0]


async def test_two_presses_of_end_turn_pass_one_turn(runner):
    for action in (
        Action.of(fights.start, None),
        Action.of(fights.begin),
        Action.of(fights.proceed),
    ):
        done = await act(runner, action)
    press = Action.of(combat.end_turn, done.view().fight.stamp)
    results = await asyncio.gather(
        act(runner, press), act(runner, press, user=ANA), return_exceptions=True
    )
    assert isinstance(results[1], Stale)
    assert [slot.current for slot in results[0].view().order] == [False, True]


async def test_one_fate_point_buys_one_die(runner):
    await act(runner, GAIN)
    done = await act(
        runner, Action.of(rolling.attempt, CheckOptions(stat="body", kind="save"), "Ysolde")
    )
    spend = Action.of(rolling.answer, done.view().questions[0].id, "fate")
    results = await asyncio.gather(
        act(runner, spend), act(runner, spend, user=ANA), return_exceptions=True
    )
    assert (len(results[0].record.events[0].bought), type(results[1])) == (1, Stale)


async def test_a_locked_file_refuses_and_loses_nothing(runner, tmp_path):
    with closing(sqlite3.connect(tmp_path / "t.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match="locked"):
            await act(runner, GAIN)
    await act(runner, GAIN)
    assert await fate(runner) == [1, 1]


async def test_a_full_disk_refuses_and_loses_nothing(runner):
    def limit(db, pages):
        db.execute(f"PRAGMA max_page_count = {pages}")

    async def fill():
        while True:
            await act(runner, GAIN)

    await runner.database.run(limit, 1)
    with pytest.raises(Unavailable, match="full disk"):
        await fill()
    await runner.database.run(limit, 1_000_000)
    await act(runner, GAIN)
    assert await fate(runner) == [await entries(runner)] * 2


async def test_undo_goes_fifty_deep_and_no_further(runner):
    for _ in range(55):
        await act(runner, GAIN)
    for _ in range(50):
        await act(runner, Action.of(history.undo))
    with pytest.raises(Refusal, match="nothing left"):
        await act(runner, Action.of(history.undo))
    assert await fate(runner) == [5, 5]


@pytest.mark.parametrize(("took", "rests"), [(0.002, []), (0.1, [0.4]), (5, [1])])
async def test_a_heavy_piece_of_work_earns_a_rest_and_a_usual_one_none(monkeypatch, took, rests):
    slept, readings = [], iter([0, took])

    async def sleep(seconds):
        slept.append(seconds)

    loop = SimpleNamespace(time=lambda: 0)
    clocks = SimpleNamespace(Lock=asyncio.Lock, sleep=sleep, get_running_loop=lambda: loop)
    monkeypatch.setattr(personal_queue, "asyncio", clocks)
    monkeypatch.setattr(personal_queue, "time", SimpleNamespace(thread_time=readings.__next__))
    queue = personal_queue.PersonalQueue(rests=True)
    async with queue.turn():
        queue.timed(lambda db: None)(None)
    async with queue.turn():
        assert slept == rests
