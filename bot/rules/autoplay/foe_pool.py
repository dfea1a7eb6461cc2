"""The line-ups that are worth trying: a few kinds of foe that suit one another, in any numbers."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.rules.autoplay.judgements import JUDGEMENTS
from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import Creature
from bot.text import plurals
from bot.text.cleaning import fold

Lineup = tuple[tuple[str, int], ...]  # Each kind of foe, and how many.
Luck = Callable[[], float]  # From 0 to 1, and different each time.

_USUAL_MOST = 12  # Foes, for a party of up to four. More would make a slow evening.
# Of the party's might, for the first foe of each band. The spare ones are for a narrow request.
_SHARES, _SPARE_SHARES = (0.75, 0.2, 0.4), (1.5, 0.55, 0.3, 1, 0.15, 2.5)
_PLENTY = 150  # Line-ups.
_SMALL_WORDS = {"", "a", "of", "the", "and"}


class Kind(NamedTuple):
    """What the search must know of a foe."""

    name: str
    level: int
    might: float
    role: str
    words: frozenset[str]  # Of its name and its kind.

    @property
    def is_leader(self) -> bool:
        return self.role == "leader"

    @staticmethod
    def of(scene: Scene, foe: Creature) -> "Kind":
        words = words_in(f"{foe.name} {foe.kind}")
        return Kind(foe.name, foe.level, might(scene, foe), foe.role, words)


def words_in(text: str) -> frozenset[str]:
    words = (fold(each) for each in re.split(r"[\s,;/()-]+", text))
    return frozenset(plurals.singular(e) for e in words if e not in _SMALL_WORDS) - {""}


def might(scene: Scene, who: Creature) -> float:
    """A first guess, which adds up over a side. The fights that are played then correct it."""
    judge = JUDGEMENTS[scene.game.key]
    toughness = 0.4 * math.sqrt(who.level) if who.role == "minion" else math.inf
    toughness = min(toughness, judge.harm_taken(who)[1])
    powers = 1.4 if who.role == "leader" else 1
    return powers * math.sqrt(toughness * judge.usual_harm(who) * who.level**0.7)


class Pool(NamedTuple):
    kinds: Sequence[Kind]
    met_together: Collection[frozenset[str]]  # The foes of each prepared encounter.
    party: float  # Its might.
    level: float  # The party's.
    met_lately: Collection[str] = ()

    def lineups(
        self, kept: Mapping[Kind, int], count: int | None, heroes: int, luck: Luck
    ) -> dict[Lineup, float]:
        """Each with how well it would please a GM, from 0 to 1."""
        found: dict[Lineup, float] = {}
        held = Counter({kind.name: number for kind, number in kept.items()})
        room = max(0, (count or max(_USUAL_MOST, 3 * heroes)) - held.total())
        if held and not (count and room):
            found[tuple(held.items())] = 1
        for place, band in enumerate(self._bands(list(kept), count, luck)):
            if place > len(_SHARES) and len(found) >= _PLENTY:
                break
            for numbers in _numbers(band, room, exactly=count is not None):
                if added := {e: n for e, n in zip(band, numbers, strict=True) if n}:
                    ranked = sorted(added, key=lambda kind: (-kind.might, kind.name))
                    foes = held + Counter({kind.name: added[kind] for kind in ranked})
                    crowd = 0 if count else max(0, foes.total() - 2 * heroes)
                    appeal = 0.8 ** min(place, 3) * 0.9**crowd * self._appeal(list(kept), added)
                    found.setdefault(tuple(foes.items()), appeal)
        return found

    def _appeal(self, kept: Sequence[Kind], added: Mapping[Kind, int]) -> float:
        side, appeal = list(kept), 0.8 if len({*kept, *added}) == 1 else 1
        for kind, number in added.items():
            appeal *= 0.6 ** self._flaw(kind)
            if side and not self._suits(kind, side):
                appeal *= 0.4
            if kind.role == "minion" and number == 1:
                appeal *= 0.5
            side.append(kind)
        return appeal

    def _bands(self, kept: Sequence[Kind], count: int | None, luck: Luck) -> Iterator[list[Kind]]:
        """Foes that might fight together."""
        free = [each for each in self.kinds if not (each.is_leader and each in kept)]
        shares = [*sorted(_SHARES, key=lambda _: luck()), *_SPARE_SHARES]
        taken: list[Kind] = []
        for share in shares:
            wanted = self.party * share * (2.5 / count if count else 0.5 if kept else 1)
            if not (first := self._pick([e for e in free if e not in taken], kept, wanted, luck)):
                return
            band = [first]
            for lesser in (0.4,) if kept else (0.5, 0.25):
                others = [each for each in free if each not in band and not each.is_leader]
                wanted = min(first.might, self.party / 2) * lesser
                if other := self._pick(others, [*kept, *band], wanted, luck):
                    band.append(other)
            taken.append(first)
            yield band

    def _pick(
        self, among: Sequence[Kind], beside: Sequence[Kind], wanted: float, luck: Luck
    ) -> Kind | None:
        def fit(kind: Kind) -> float:
            off = math.log(kind.might / wanted)
            return 3 * self._suits(kind, beside) - off**2 - self._flaw(kind) + luck()

        return max(among, key=fit, default=None)

    def _flaw(self, kind: Kind) -> float:
        """One far above the party kills by luck, and one far below it cannot hit."""
        above = kind.level - self.level - (3 if kind.is_leader else 2)
        below = self.level - kind.level - 3
        return max(0, above, below / 2) + 3 * (kind.name in self.met_lately)

    def _suits(self, kind: Kind, beside: Iterable[Kind]) -> bool:
        return any(
            kind.words & other.words
            or any({kind.name, other.name} <= foes for foes in self.met_together)
            for other in beside
        )


def _numbers(band: Sequence[Kind], room: int, *, exactly: bool) -> Iterator[tuple[int, ...]]:
    """How many of each. A leader comes alone, and of three kinds the first is one foe."""

    def counts(kind: Kind) -> list[int]:
        most = min(room, 1) if kind.is_leader and band[1:] else room
        return sorted({*range(min(most, 8) + 1), *(round(most * n / 8) for n in range(9))})

    for numbers in itertools.product(*map(counts, band[:-1])):
        left = room - sum(numbers)
        for last in [left] if exactly else counts(band[-1]):
            is_plain = len(band) < 3 or 0 in (*numbers, last) or (numbers[0] == 1 and last % 2 == 0)
            if 0 <= last <= left and is_plain:
                yield *numbers, last
