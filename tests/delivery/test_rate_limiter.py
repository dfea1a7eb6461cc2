"""Discord's global limit, on a clock that the test moves."""

import asyncio
import itertools
import selectors

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.delivery.rate_limiter import RateLimiter


class Timeless(asyncio.SelectorEventLoop):
    """Where it would wait, it moves its clock on."""

    def __init__(self):
        self.now = 0.0
        loop = self

        class Skipping(selectors.DefaultSelector):
            def select(self, timeout=None):
                loop.now += timeout
                return []

        super().__init__(Skipping())

    def time(self):
        return self.now


def run(main):
    with asyncio.Runner(loop_factory=Timeless) as runner:
        return runner.run(main)


async def arrivals(trips, stalls, count=300):
    """When each request reaches Discord. Those that meet a stall all get there at its end."""
    loop, limiter, arrived = asyncio.get_running_loop(), RateLimiter(48), []

    async def request(table, there, back):
        await limiter.acquire(table, patient=table % 2 == 0)
        flight = await limiter.window.enter()
        await asyncio.sleep(there)
        for start, length in sorted(stalls):
            if start <= loop.time() < start + length:
                await asyncio.sleep(start + length - loop.time())
        arrived.append(loop.time())
        await asyncio.sleep(back)
        flight.cancel()

    await asyncio.gather(
        *(request(n, *trip) for n, trip in zip(range(count), itertools.cycle(trips)))
    )
    return arrived


@settings(max_examples=25)
@example([(0.03, 0.03)], [(2, 0.4)])
@given(
    st.lists(st.tuples(st.floats(0, 0.5), st.floats(0, 0.5)), min_size=1, max_size=7),
    st.lists(st.tuples(st.floats(0, 7), st.floats(0.1, 2)), max_size=4),
)
def test_no_second_holds_more_than_the_limit_however_requests_stall(trips, stalls):
    arrived = run(arrivals(trips, stalls))
    assert min(later - first for first, later in zip(arrived, arrived[48:], strict=False)) >= 1


def test_with_no_stall_it_loses_only_the_trip():
    """48 places, each held for 1.07 s, make 44.9 requests a second."""
    assert run(arrivals([(0.03, 0.03)], [], 449))[-1] < 10.1


def test_requests_that_are_never_answered_give_up_their_places():
    async def main():
        limiter = RateLimiter(48)
        for _ in range(49):
            await limiter.window.enter()
        return asyncio.get_running_loop().time()

    assert 10 < run(main()) < 12
