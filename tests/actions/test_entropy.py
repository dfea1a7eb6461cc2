import itertools
import secrets

from bot.actions.core.entropy import SystemDice


def test_each_way_that_dice_can_fall_comes_from_exactly_one_draw(monkeypatch):
    draws = iter(range(6**3))

    def randbelow(ways):
        assert ways == 6**3
        return next(draws)

    monkeypatch.setattr(secrets, "randbelow", randbelow)
    rolls = [tuple(SystemDice().roll(3, 6)) for _ in range(6**3)]
    assert sorted(rolls) == list(itertools.product(range(1, 7), repeat=3))
