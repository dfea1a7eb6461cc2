"""`/odds`: each reads the same plan as the roll that it is about."""

import asyncio

from bot.rules import chances
from bot.rules.bloodcraft import casting
from bot.rules.dice import odds
from bot.rules.dice.notation import parse
from bot.rules.dice.tree import Roll
from bot.rules.model import Edge
from bot.rules.options import AttackKind, Attempt, Cover, Range, Strike, Working
from bot.table.macros import layered
from bot.table.seat import one
from bot.views import odds as view
from bot.views.card import Card
from cogs.base import Topic, group, slash
from cogs.call import Call, Services
from cogs.checks import SAVE
from cogs.turns import DC, EFFECT


def _work_out(roll: Roll, *, with_chart: bool) -> Card:
    return view.distribution(odds.spread(roll), roll.test, with_chart=with_chart)


class Odds(Topic):
    exact = group("odds", "Exact chances", dms=True)

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        # One at a time and off the event loop, so that no table waits on anybody's odds.
        self._worker = asyncio.Lock()

    @slash(exact, dice="Such as 4d6kh3, or d20+5 adv vs 15")
    async def dice(self, call: Call, dice: str) -> None:
        """The distribution of any roll, with a chart"""
        profile, seat = await call.profile(), await call.peek()
        roll = odds.admit(parse(dice, layered(profile.macros, seat.scene.macros if seat else {})))
        async with self._worker:
            card = await asyncio.to_thread(_work_out, roll, with_chart=call.responder.files)
        await call.reply(card)

    async def _attempt(self, call: Call, attempt: Attempt, who: str | None) -> None:
        seat = await call.look()
        roller = seat.actor(who)
        await call.reply(
            view.chances(roller.name, chances.of(seat.scene.game.plan(seat.scene, roller, attempt)))
        )

    @slash(exact)
    async def check(
        self,
        call: Call,
        stat: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        activity: str | None = None,
        who: str | None = None,
    ) -> None:
        """A character's chances on a check"""
        attempt = Attempt.typed(
            stat=stat, difficulty=difficulty, edge=edge, bonus=bonus, activity=activity
        )
        await self._attempt(call, attempt, who)

    @slash(exact, stat=SAVE)
    async def save(
        self,
        call: Call,
        stat: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        who: str | None = None,
    ) -> None:
        """A character's chances on a save"""
        attempt = Attempt.typed(
            kind="save", stat=stat, difficulty=difficulty, edge=edge, bonus=bonus
        )
        await self._attempt(call, attempt, who)

    @slash(exact)
    async def attack(
        self,
        call: Call,
        targets: str,
        weapon: str | None = None,
        edge: Edge | None = None,
        cover: Cover | None = None,
        bonus: int = 0,
        kind: AttackKind | None = None,
        touch: bool = False,
        who: str | None = None,
        range: Range | None = None,
    ) -> None:
        """The chances to hit and to crit"""
        strike = Strike.typed(
            weapon=weapon, edge=edge, cover=cover, bonus=bonus, kind=kind, touch=touch, range=range
        )
        seat = await call.look()
        attacker, target = seat.actors(who)[0], one(seat.some(targets))
        for found in chances.of_attack(seat.scene, attacker, target, strike, knows_ac=seat.is_gm):
            await call.reply(view.chances(attacker.name, found))

    @slash(exact, effect=EFFECT, difficulty=DC)
    async def bloodcraft(
        self,
        call: Call,
        effect: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        cost: int | None = None,
        who: str | None = None,
    ) -> None:
        """The chances of a casting, and of a misfire"""
        working = Working.typed(
            effect=effect, difficulty=difficulty, edge=edge, bonus=bonus, cost=cost
        )
        seat = await call.look()
        caster = seat.actor(who)
        test = casting.plan(seat.scene, caster, working)
        await call.reply(view.chances(caster.name, chances.of_test(test, fumble="Misfire")))
