import asyncio
import itertools
import os
import subprocess
import sys
from functools import partial

import psutil
import pytest

from bot.text.refusal import Refusal
from bot.workers import pool, process
from bot.workers.pool import Busy, Workers
from bot.workers.process import Interrupted, JobFailed, Limits, TooHeavy
from tests.workers import jobs

ANA, BEN, CY = 1, 2, 3


@pytest.fixture
def workers():
    return Workers(2, idle_seconds=0.5)


async def gone(pid):
    async with asyncio.timeout(10):
        while psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return True


async def test_one_worker_serves_job_after_job_and_ends_when_idle(workers):
    pid = await workers.run(ANA, os.getpid)
    assert pid != os.getpid()
    assert psutil.Process(pid).nice() >= 5
    with pytest.raises(Refusal, match="No such foe"):
        await workers.run(ANA, jobs.refuse)
    with pytest.raises(JobFailed, match="ZeroDivisionError"):
        await workers.run(ANA, partial(divmod, 1, 0))
    assert await workers.run(ANA, os.getpid) == pid
    assert await gone(pid)


@pytest.mark.parametrize(
    ("job", "limits", "words"),
    [
        (partial(jobs.nap, 60), Limits(seconds=0.1), "after 0.1 seconds"),
        (partial(jobs.hoard, 500), Limits(), "more memory"),
        (os.abort, Limits(), "cut short"),
    ],
)
async def test_a_job_past_its_limits_is_refused_and_the_next_one_runs(workers, job, limits, words):
    with pytest.raises(TooHeavy, match=words):
        await workers.run(ANA, job, limits)
    assert await workers.run(ANA, partial(pow, 2, 5)) == 32


async def test_memory_is_capped_where_the_system_does_not_do_it(workers, monkeypatch):
    monkeypatch.setattr(process.Worker, "megabytes", lambda self: 111)
    with pytest.raises(TooHeavy, match="more memory"):
        await workers.run(ANA, partial(jobs.nap, 60))


async def test_a_worker_that_has_grown_is_replaced(workers):
    pid = await workers.run(ANA, partial(jobs.hoard, 70))
    assert await workers.run(ANA, os.getpid) != pid
    assert await gone(pid)


async def test_one_person_leaves_a_worker_for_the_rest_and_has_a_limit(workers):
    held = [asyncio.create_task(workers.run(ANA, partial(jobs.nap, 60))) for _ in range(3)]
    await asyncio.sleep(0)
    with pytest.raises(Busy, match="3 things for you"):
        await workers.run(ANA, os.getpid)
    assert await workers.run(BEN, partial(pow, 2, 5)) == 32
    workers.interrupt()
    endings = await asyncio.gather(*held, return_exceptions=True)
    assert [type(ending) for ending in endings] == [Interrupted] * 3


async def test_people_take_turns_and_the_queue_has_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "JOBS_IN_ALL", 6)
    workers, order = Workers(1, idle_seconds=0.5), []

    async def ask(user):
        await workers.run(user, partial(jobs.until, str(tmp_path / "go")))
        order.append(user)

    asked = [asyncio.create_task(ask(user)) for user in (ANA, ANA, ANA, BEN, BEN, CY)]
    await asyncio.sleep(0)
    with pytest.raises(Busy, match="too much"):
        await ask(4)
    (tmp_path / "go").touch()
    await asyncio.gather(*asked)
    assert order == [ANA, BEN, CY, ANA, BEN, ANA]


async def test_batches_come_in_order_and_let_others_in(workers):
    seen = []
    endless = (partial(jobs.nap, 0.01, number) for number in itertools.count())
    async with workers.batches(ANA, endless) as results:
        async for number in results:
            seen.append(number)
            if number == 3:
                assert await workers.run(BEN, partial(pow, 2, 5)) == 32
            if number == 7:
                break
    assert seen == list(range(8))


async def test_a_busy_worker_dies_with_the_bot():
    script = """
import asyncio, functools, os, time
from bot.workers.pool import Workers
async def main():
    workers = Workers()
    pid = await workers.run(1, os.getpid)
    asyncio.get_running_loop().call_later(0.2, lambda: print(pid, flush=True))
    await workers.run(1, functools.partial(time.sleep, 60))
asyncio.run(main())
"""
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", script, stdout=subprocess.PIPE)
    pid = int(await bot.stdout.readline())
    bot.kill()
    await bot.wait()
    assert await gone(pid)
