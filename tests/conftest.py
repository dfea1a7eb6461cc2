import asyncio
import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from bot.workers import pool
from tests.harness import scratch_table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests of hosting mostly wait."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """As in the running bot, collections need not walk all that was imported."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture
async def t(monkeypatch):
    """An empty table. The simulator must close in the task that opened it, so it gets its own."""
    monkeypatch.setattr(pool, "KEPT_MEGABYTES", 100)  # A new worker takes a second to start.
    opened, finished = asyncio.Future(), asyncio.Event()

    async def hold():
        async with scratch_table() as table:
            opened.set_result(table)
            await finished.wait()

    holding = asyncio.create_task(hold())
    await asyncio.wait([opened, holding], return_when=asyncio.FIRST_COMPLETED)
    if opened.done():
        yield opened.result()
    finished.set()
    await holding


@pytest.fixture
async def king(t):
    """Both are Tier 2, with Vigor 2, 5 slots, 14 stamina and no Fate.

    Ysolde: Body +3 (d6), Mind +1 (d3), Body tree, AC 13. Corvin: a wizard, Mind +4 (d8), AC 10.
    """
    await t("""
        gm: /campaign start system:king name:Crypt
        ana: /character create name:Ysolde level:3 stats:body 16, mind 12, tree body, armour medium
        ben: /character create name:Corvin level:3 stats:mind 18, caster wizard
    """)
    return t


@pytest.fixture
async def brawl(king):
    """A KING fight not yet begun, with a Tier 1 ogre: AC 12, Vigor 1, 4 slots, no stat dice."""
    await king("""
        gm: /combat start
        gm: /combat add name:Ogre stats:ac 12
    """)
    return king


@pytest.fixture
async def earth(t):
    """Torvald: STR +3, DEX +2, CON 14, BAB 4, HP 20, AC 18. Maeve: VIT 14 (+2), 3 ranks, HP 12."""
    await t("""
        gm: /campaign start system:earthblood name:Ford
        ana: /character create name:Torvald level:4 stats:str 16, dex 14, con 14, hp 20, bab 4, armour 4, shield 2
        ana: /character weapon add name:Sword damage:1d8 properties:19-20/x2
        ben: /character create name:Maeve level:4 stats:vit 14, wis 14, bloodcraft 3, hp 12
    """)
    return t


@pytest.fixture
async def skirmish(earth):
    """An Earthblood fight not yet begun."""
    await earth("""
        gm: /combat start
        gm: /combat add name:Ghoul stats:hp 30, ac 14, attack +4, damage 1d8+2
    """)
    return earth
