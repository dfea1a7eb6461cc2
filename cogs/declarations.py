"""`/declare` and the picker, in the channel or by DM."""

from bot.rules.refusal import Refusal, Stale
from bot.storage import campaigns
from bot.table.intents import deeds
from bot.table.seat import Seat
from bot.views import events, guide, picker, play
from bot.views.card import Card
from cogs import options
from cogs.base import Topic, control, slash
from cogs.call import Call


class Declarations(Topic):
    @slash(
        dms=True,
        maneuver=(
            "A Maneuver or spell; in Earthblood, any words. Leave out for the picker",
            options.MANEUVER,
        ),
        detail="Focus's save, or a note shown at the reveal",
    )
    async def declare(
        self,
        call: Call,
        maneuver: str | None = None,
        tier: int | None = None,
        detail: str | None = None,
        who: str | None = None,
    ) -> None:
        """Make this round's secret pick"""
        fights = (
            {await call.locate(): await call.look()} if call.in_server else await self._fights(call)
        )
        if not (maneuver or detail):
            if tier:
                raise Refusal("Name the spell or Maneuver that has that tier, in maneuver.")
            for campaign, seat in fights.items():
                await call.reply(_picker(campaign, seat, {each.id for each in seat.targets(who)}))
            return
        intent = deeds.declare(maneuver or detail or "", tier, maneuver and detail, who)
        if len(fights) == 1:
            (call.campaign,) = fights
            await call.act(intent)
            return
        card = guide.note("You are declaring in more than one fight. Which is this for?")
        card.controls = [
            call.offer(s.known.name, "offered", each, intent.until_play_moves(s.scene.waiting_on))
            for each, s in fights.items()
        ]
        await call.reply(card)

    async def _fights(self, call: Call) -> dict[int, Seat]:
        """From a DM: the fights in which this person can declare now."""
        fighting = await self.services.database.run(campaigns.fighting_with, call.user)
        seats = {each: await self.services.table.look(each, call.user) for each in fighting}
        if found := {each: seat for each, seat in seats.items() if seat.known.pickers(prompt=True)}:
            return found
        raise Refusal("No fight of yours is waiting for a declaration now.")

    @control("declare")
    async def open_picker(self, call: Call, stamp: int) -> None:
        seat = await call.look()
        deeds.current(seat, stamp)
        await call.reply(_picker(call.campaign, seat))

    @control("pickfor")
    async def pick_for(self, call: Call, stamp: int) -> None:
        seat = await call.look()
        deeds.current(seat, stamp)
        await call.show(_picker(call.campaign, seat, {int(call.values[0])}))

    @control("pick")
    async def pick(self, call: Call, stamp: int, first: int, maneuver: str) -> None:
        done = await call.commit(deeds.pick(stamp, first, maneuver))
        known = done.known(call.user)
        if not done.moved and (pickers := known.pickers()):
            card = picker.card(call.campaign, known, pickers)
        else:
            told = [event for event in done.record.events if event.audience == "actor"]
            card = Card(events.lines(done.record.only(told)), private=True)
        if not call.in_server:
            card.controls.append(self.services.herald.link(done))
        call.replies.private[:] = play.private(done, picked=True)
        await call.announce(done, update=card)

    @control("picks")
    async def pick_from_menu(self, call: Call, stamp: int, first: int) -> None:
        await self.pick(call, stamp, first, call.values[0])

    @control("write")
    async def write(self, call: Call, stamp: int, first: int) -> None:
        deeds.current(await call.look(), stamp)
        await call.responder.ask(picker.form(call.campaign, stamp, first))

    @control("written")
    async def written(self, call: Call, stamp: int, first: int) -> None:
        await self.pick(call, stamp, first, call.fields["declaration"])


def _picker(campaign: int, seat: Seat, only: set[int] | None = None) -> Card:
    fight = seat.scene.fight
    pickers = seat.known.pickers(anyone=bool(only))
    pickers = [p for p in pickers if not only or any(each.id in only for each in p.figures)]
    if pickers:
        return picker.card(campaign, seat.known, pickers)
    if fight.phase == "foes":
        raise Refusal("The foes are choosing first. You will be asked in a moment.")
    if fight.phase == "party":
        raise Refusal("You have nobody who can declare this round. See /status, or /combat join.")
    raise Stale("No declarations are open now. /combat show says where the fight stands.")
