"""What is done on a turn, by command or from the turn's own controls."""

import typing

from bot.rules.attacks import Outcome
from bot.rules.model import Edge
from bot.rules.options import AttackKind, Cover, Range, Strike, Working
from bot.rules.refusal import Stale
from bot.storage import journal
from bot.table.intents import deeds, history
from bot.views import play, turn
from bot.views.card import Card
from bot.views.markup import bold
from cogs import options
from cogs.base import Topic, control, slash
from cogs.call import Call

EFFECT = ("One of the eight effects, or any name with a cost", options.EFFECT)
DC = ("The DC, from 10 to 30. By default it follows from the cost", options.DC)


class Turns(Topic):
    @slash()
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
        nonlethal: bool = False,
        who: str | None = None,
        range: Range | None = None,
    ) -> None:
        """Attack, through to wounds or HP"""
        strike = Strike.typed(
            weapon=weapon,
            edge=edge,
            cover=cover,
            bonus=bonus,
            kind=kind,
            touch=touch,
            nonlethal=nonlethal,
            range=range,
        )
        await call.act(deeds.attack(targets, strike, who))

    @slash(spell=("By default, the one declared", options.topic("spell")))
    async def cast(
        self,
        call: Call,
        spell: str | None = None,
        tier: int | None = None,
        targets: str | None = None,
        who: str | None = None,
    ) -> None:
        """KING: resolve a declared spell, manifest a power, or cast out of combat"""
        await call.act(deeds.cast(spell, tier, targets, who))

    @slash(effect=EFFECT, difficulty=DC)
    async def bloodcraft(
        self,
        call: Call,
        effect: str,
        targets: str | None = None,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        cost: int | None = None,
        who: str | None = None,
    ) -> None:
        """Work Bloodcraft: pay, roll, and apply the result"""
        working = Working.typed(
            effect=effect, difficulty=difficulty, edge=edge, bonus=bonus, cost=cost
        )
        await call.act(deeds.bloodcraft(working, targets, who))

    @slash(name=("The action", options.topic("action")))
    async def action(
        self, call: Call, name: str, targets: str | None = None, who: str | None = None
    ) -> None:
        """Dodge, Help, Stabilize, Delay and the other actions"""
        await call.act(deeds.action(name, targets, who))

    @slash()
    async def next(self, call: Call) -> None:
        """End the turn"""
        await call.act(deeds.end_turn())

    @control("next")
    async def end_turn(self, call: Call, stamp: int) -> None:
        await call.act(deeds.end_turn(stamp))

    @control("resume")
    async def act_now(self, call: Call, creature: int) -> None:
        await call.act(deeds.act_now(creature))

    @control("offer")
    async def offer(self, call: Call, stamp: int, key: str) -> None:
        seat = await call.look()
        offer, _ = seat.offer(stamp, key)
        if offer.targets:
            menu = turn.target_menu(call.campaign, seat.known, stamp, offer)
            await call.reply(Card([f"{bold(offer.label)}: on whom?"], [menu], private=True))
        else:
            await call.act(deeds.take_offer(stamp, key, []))

    @control("offers")
    async def offer_from_menu(self, call: Call, stamp: int) -> None:
        await self.offer(call, stamp, call.values[0])

    @control("aim")
    async def aim(self, call: Call, stamp: int, key: str) -> None:
        await call.act(deeds.take_offer(stamp, key, [int(value) for value in call.values]))

    @control("more")
    async def more(self, call: Call, stamp: int) -> None:
        seat = await call.look()
        seat.require_gm("act for a foe")
        if not (whole := seat.known.turn(stamp)) or not whole.figures:
            raise Stale("That turn is over. /combat show has the present one.")
        card = turn.card(call.campaign, seat.known, whole)
        card.private, card.pings = True, []
        await call.reply(card)

    @control("adjust")
    async def adjust(self, call: Call, interaction: int) -> None:
        (await call.look()).require_gm("adjust an attack")
        entry = await self.services.database.run(journal.newest_undoable, call.campaign)
        made = history.attack_in(entry, interaction)
        assert entry
        await call.reply(play.adjust(call.campaign, interaction, entry.record, made))

    @control("remake")
    async def remake(self, call: Call, interaction: int, swing: int, outcome: Outcome) -> None:
        await call.act(history.adjust(interaction, swing, outcome))

    @control("remakes")
    async def remake_from_menu(self, call: Call, interaction: int) -> None:
        swing, outcome = call.values[0].split()
        await self.remake(call, interaction, int(swing), typing.cast(Outcome, outcome))
