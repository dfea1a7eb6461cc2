"""Keeping the commands that Discord holds the same as the bot's own."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.delivery.errors import TROUBLE, describe

log = logging.getLogger(__name__)

Definition = dict[str, Any]
Tree = app_commands.CommandTree[Any]

# Discord adds fields of its own to what it is sent, and leaves out those with default values.
_COMPARED = (
    *("type", "name", "description", "value", "required", "autocomplete", "nsfw"),
    *("min_value", "max_value", "min_length", "max_length", "default_member_permissions"),
)
_SETS = ("contexts", "integration_types", "channel_types")
_LISTS = ("options", "choices")


def _essence(definition: Definition) -> Definition:
    found = {key: definition.get(key) for key in _COMPARED}
    found |= {key: sorted(definition.get(key) or []) for key in _SETS}
    found |= {key: [_essence(each) for each in definition.get(key) or []] for key in _LISTS}
    return {key: value for key, value in found.items() if value is not None and value is not False}


async def held_by_discord(tree: Tree) -> list[Definition]:
    held: Any = await tree.client.http.get_global_commands(tree.client.application_id or 0)
    return list(held)


def differing(tree: Tree, held: list[Definition]) -> list[str]:
    """The names of the commands that are missing, changed or left over."""
    ours = {each.name: _essence(each.to_dict(tree)) for each in tree.get_commands()}
    theirs = {each["name"]: _essence(each) for each in held}
    return sorted(name for name in {*ours, *theirs} if ours.get(name) != theirs.get(name))


async def sync(tree: Tree) -> dict[str, int]:
    """Gives each command's id. A failure is only logged, since most commands will still work."""
    held: list[Definition] = []
    try:
        held = await held_by_discord(tree)
    except TROUBLE as error:
        log.warning("Discord did not list its commands (%s).", describe(error))
    if differing(tree, held):
        try:
            synced = await tree.sync()
        except TROUBLE as error:
            # What Discord says of a definition holds no token and nobody's words.
            cause = str(error) if isinstance(error, discord.HTTPException) else describe(error)
            log.error("The commands are not synced, so Discord keeps its old ones: %s", cause)
        else:
            log.info("The commands had changed, and are synced.")
            return {command.name: command.id for command in synced}
    return {each["name"]: int(each["id"]) for each in held}
