"""DMs that the recipient did not just ask for, and so must have agreed to."""

from bot.actions.runtime.result import ActionResult
from bot.delivery.sender import Sender
from bot.storage import profiles
from bot.storage.database import Database
from bot.views.kit.card import Button, Card, Link, encode

STOP = Button("Stop DMs", encode("stopdms", 0))


def link(result: ActionResult) -> Link:
    return Link("To the table", f"https://discord.com/channels/{result.guild}/{result.channel}")


class DirectMessages:
    def __init__(self, database: Database, sender: Sender) -> None:
        self._database = database
        self._sender = sender

    async def reaches(self, user: int, result: ActionResult, *, is_prompt: bool = True) -> bool:
        """Whether they take this campaign's DMs, and are still in its server."""
        campaign, is_gm = result.origin.campaign, user in result.view().gms
        if not await self._database.run(profiles.accepts_dm, campaign, user, is_prompt=is_prompt):
            return False
        return await self._sender.finds_member(result.guild, user, campaign, is_gm=is_gm)

    async def send(
        self,
        user: int,
        result: ActionResult,
        card: Card,
        nonce: str = "",
        *,
        is_prompt: bool = True,
    ) -> bool:
        """Says whether it arrived."""
        is_reached = await self.reaches(user, result, is_prompt=is_prompt)
        return is_reached and await self.send_to_reached(user, result, card, nonce)

    async def send_to_reached(
        self, user: int, result: ActionResult, card: Card, nonce: str
    ) -> bool:
        """As `send`, once `reaches` has said yes."""
        card = card.plain()
        card.controls += [link(result), STOP]
        return await self._sender.dm(user, card, result.origin.campaign, nonce)
