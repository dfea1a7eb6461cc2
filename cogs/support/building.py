"""Running the encounter builder's search on the workers."""

import asyncio
import copy
import itertools
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from bot.actions.core import build_batch
from bot.actions.core.build_batch import Batch, Ground, Wanted
from bot.actions.core.entropy import stamp
from bot.rules.autoplay.builder import Search
from bot.rules.autoplay.foe_pool import Lineup
from bot.rules.autoplay.risk import BANDS
from bot.rules.autoplay.tally import FEWEST_FIGHTS, Tally
from bot.text.refusal import Refusal
from cogs.support.context import CommandContext

MOST_SECONDS = 17.0
_SEARCHING = 0.7  # Of the time. The rest is for the fresh dice.
_RETRYING = 0.85  # Until then, a choice that fails on fresh dice is made again.
_BATCH_SECONDS = 0.2  # The longest that anyone else's job waits behind a search.
_BETWEEN_EDITS = 2.0


@dataclass
class Build:
    """A search, and then fights on fresh dice. The search's own would flatter its choice."""

    search: Search
    ground: Ground
    foes: Lineup = ()  # Its choice, once it has one.
    tally: Tally = field(default_factory=Tally)
    searched: int = 0  # Fights.

    def jobs(self) -> Iterator[Callable[[], Batch]]:
        for seed in itertools.count(stamp()):
            if self.foes:
                yield partial(build_batch.play, self.ground, self.foes, seed, _BATCH_SECONDS)
            else:
                search = copy.copy(self.search)  # Another thread pickles it, while this one grows.
                search.tried = dict(search.tried)
                yield partial(build_batch.explore, self.ground, search, seed, _BATCH_SECONDS)

    def note(self, batch: Batch, *, may_search: bool) -> None:
        if batch.foes == self.foes:
            self.tally.add(batch.tally)
        self.search.note(batch.foes, batch.tally)
        self.searched += batch.tally.fights
        if not self.foes and (batch.is_answer or not may_search):
            self.foes = batch.foes if batch.is_answer else self.search.nearest(random.random) or ()

    def has_missed(self, fights: int) -> bool:
        """Short of so many fights, only a miss that the dice cannot explain counts."""
        won = self.tally.ended("won")
        doubt = won.margin if won.total < fights else 0
        return BANDS[self.search.risk].distance(won.chance) > doubt


async def build(
    ctx: CommandContext,
    wanted: Wanted,
    progress: Callable[[Build], Awaitable[object]],
    *,
    seconds: float = MOST_SECONDS,
    fights: int = FEWEST_FIGHTS,
) -> Build:
    """It ends once its choice has had so many fresh fights, or when the time is up."""
    started = next_edit = time.perf_counter()
    found = Build(*await ctx.work(partial(build_batch.plan, wanted, stamp())))
    missed = set[Lineup]()
    async with ctx.services.workers.batches(ctx.user, found.jobs()) as batches:
        with suppress(TimeoutError):
            while True:
                spent = time.perf_counter() - started
                # A busy host may need longer than a short search allows, to have any answer.
                left = (seconds if found.tally.fights else max(seconds, MOST_SECONDS)) - spent
                batch = await asyncio.wait_for(anext(batches), max(left, 0))
                may_search = time.perf_counter() - started < seconds * _SEARCHING
                found.note(batch, may_search=may_search)
                may_retry = found.tally.fights and spent < seconds * _RETRYING
                if may_retry and found.foes not in missed and found.has_missed(fights):
                    missed.add(found.foes)
                    found.foes, found.tally = (), Tally()
                elif found.tally.fights >= fights:
                    break
                if time.perf_counter() >= next_edit:
                    await progress(found)
                    next_edit = time.perf_counter() + _BETWEEN_EDITS
    if not found.tally.fights:
        waited = max(seconds, MOST_SECONDS)
        raise Refusal(f"Those fights are too long to judge in {waited:g} seconds. Try fewer foes.")
    return found
