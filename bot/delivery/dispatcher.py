"""Sending what the outbox holds: just after an action, after a restart, or at someone's return."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from cachetools import TTLCache

from bot.actions.runtime.result import ActionResult
from bot.actions.runtime.runner import ActionRunner
from bot.delivery.channels import Channels
from bot.delivery.direct import DirectMessages
from bot.delivery.responder import Responder
from bot.storage import outbox
from bot.storage.database import Unavailable
from bot.storage.outbox import TABLE, Kind, Owed
from bot.views.cards import picker, play, turn
from bot.views.kit.card import Card
from bot.views.kit.markup import aside, escape

log = logging.getLogger(__name__)

_MOST_HANDED_OVER = 5  # With one reply. More would bury it.


def picker_card(result: ActionResult, user: int) -> Card | None:
    view = result.view(user)
    pickers = view.pickers(prompt=True)
    return picker.card(result.origin.campaign, view, pickers) if pickers else None


class Dispatcher:
    """A campaign has a task for each kind of message that it owes, and only while it owes one."""

    def __init__(self, runner: ActionRunner, direct: DirectMessages, channels: Channels) -> None:
        self._runner = runner
        self._database = runner.database
        self._direct = direct
        self._channels = channels
        self._holders: set[tuple[int, int]] = set()
        self._responders: dict[tuple[int, Kind], Responder | None] = {}
        self._notes: TTLCache[tuple[int, int], list[Card]] = TTLCache(1_000, 3600)
        self.tasks: dict[tuple[int, Kind], asyncio.Task[None]] = {}

    async def resume(self) -> None:
        """Go on with whatever the last run left unsent."""
        self._holders.update(await self._database.run(outbox.holders))
        for campaign, kind in await self._database.run(outbox.unsent):
            self.start(campaign, kind)

    def start(self, campaign: int, kind: Kind, responder: Responder | None = None) -> None:
        self._responders[campaign, kind] = responder
        if (campaign, kind) not in self.tasks:
            self.tasks[campaign, kind] = asyncio.create_task(self._send_all(campaign, kind))

    async def _send_all(self, campaign: int, kind: Kind) -> None:
        senders: dict[Kind, Callable[[Owed, ActionResult], Awaitable[bool]]] = {
            "picker": self._send_picker,
            "secret": self._send_secret,
            "public": self._send_public,
        }

        async def send(owed: Owed, result: ActionResult | None) -> bool:
            arrived = not result or await senders[kind](owed, result)
            if arrived or kind != "picker":
                await self.settle(owed, arrived=arrived)
            return arrived

        try:
            while batch := await self._runner.recall(outbox.next_to_send, campaign, kind):
                arrived = await asyncio.gather(*(send(*each) for each in batch))
                missed = [each for each, got in zip(batch, arrived, strict=True) if not got]
                if kind == "picker" and missed and (result := missed[0][1]):
                    await self._call_in_channel([owed for owed, _ in missed], result)
        except Unavailable as trouble:
            log.warning("Campaign %d's messages wait in the outbox: %s", campaign, trouble)
        except Exception:
            log.exception("Campaign %d's messages wait in the outbox", campaign)
        finally:
            del self.tasks[campaign, kind], self._responders[campaign, kind]

    async def settle(self, owed: Owed, *, arrived: bool) -> None:
        """What did not arrive is held, and is handed over with its recipient's next reply."""
        await self._database.write(outbox.remove if arrived else outbox.hold, owed)
        if not arrived:
            self._holders.add((owed.campaign, owed.user))

    async def _send_picker(self, owed: Owed, result: ActionResult) -> bool:
        """A large fight's picker is slow to draw, so none is drawn that could not be sent."""
        if not result.moved:
            return True
        if not await self._direct.reaches(owed.user, result):
            return False
        card, nonce = picker_card(result, owed.user), str(owed.nonce)
        return not card or await self._direct.send_to_reached(owed.user, result, card, nonce)

    async def _call_in_channel(self, missed: list[Owed], result: ActionResult) -> None:
        """For those whom no DM reached, unless they have picked meanwhile."""
        first, view = missed[0], result.view()
        players = {each.player for each in view.awaited}
        awaited = {*players, *(view.gms if None in players else ())}
        if pings := [owed.user for owed in missed if owed.user in awaited]:
            button = turn.declare(first.campaign, first.stamp)
            call = Card(["Press Declare for your private picker."], [button], pings=pings)
            responder = self._responders[first.campaign, "picker"]
            await self._channels.tell(result, call, responder, str(first.nonce))
        for owed in missed:
            await self._database.write(outbox.remove, owed)

    async def _send_secret(self, owed: Owed, result: ActionResult) -> bool:
        for number, card in enumerate(play.for_gm(result, owed.user)):
            named = replace(card, lines=[aside(escape(result.view().name)), *card.lines])
            nonce = f"{owed.nonce}-{number}"
            if not await self._direct.send(owed.user, result, named, nonce, is_prompt=False):
                return False
        return True

    async def _send_public(self, owed: Owed, result: ActionResult) -> bool:
        for number, card in enumerate(play.public(result)):
            if not await self._channels.tell(result, card, None, f"{owed.nonce}-{number}"):
                return False
        return True

    async def send_note(self, user: int, result: ActionResult, card: Card) -> None:
        """For what only tells someone of controls that they can also find at the table."""
        if not await self._direct.send(user, result, card):
            key = result.origin.campaign, user
            self._notes[key] = [*self._notes.get(key, []), card][-_MOST_HANDED_OVER:]

    async def hand_over(self, campaign: int, user: int, responder: Responder) -> None:
        """Follow a reply at the table with whatever is held for the table, or for this person."""
        for card in self._notes.pop((campaign, user), []):
            await responder.send(card)
        for recipient in (TABLE, user):
            if (campaign, recipient) in self._holders:
                self._holders.remove((campaign, recipient))
                with suppress(Unavailable):  # The next start finds them again.
                    await self._hand_over(campaign, recipient, responder)

    async def _hand_over(self, campaign: int, recipient: int, responder: Responder) -> None:
        held = await self._runner.recall(outbox.held_for, campaign, recipient)
        for number, (owed, result) in enumerate(held):
            if number == _MOST_HANDED_OVER or not await _follow_up(owed, result, responder):
                self._holders.add((campaign, recipient))
                return
            await self._database.write(outbox.remove, owed)

    def forget_notes(self) -> None:
        """Any of them might name someone who has erased their data."""
        self._notes.clear()


async def _follow_up(owed: Owed, result: ActionResult | None, responder: Responder) -> bool:
    if not result:
        return True
    if owed.kind == "secret":
        cards = play.for_gm(result, owed.user)
    else:
        late = aside("I could not post this when it happened.")
        cards = [replace(card, lines=[late, *card.lines]) for card in play.public(result)]
    return all([await responder.send(card) for card in cards])
