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
        campaign = result.origin.campaign
        if not await self._database.run(profiles.accepts_dm, campaign, user, is_prompt=is_prompt):
            return False
        is_gm = user in result.view().gms
        if is_gm and not await self._sender.finds_member(result.guild, user, campaign):
            return False
        card = card.plain()
        card.controls += [link(result), STOP]
        return await self._sender.dm(user, card, campaign, nonce)
