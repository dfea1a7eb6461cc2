"""Keeping the commands that Discord holds the same as the bot's own."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.delivery.attempts import persist
from bot.delivery.errors import INVALID_BODY, TROUBLE, describe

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
_LAUNCH = 4  # The type of the command that Discord itself adds to an app with an Activity.


def _essence(definition: Definition) -> Definition:
    found = {key: definition.get(key) for key in _COMPARED}
    found |= {key: sorted(definition.get(key) or []) for key in _SETS}
    found |= {key: [_essence(each) for each in definition.get(key) or []] for key in _LISTS}
    return {key: value for key, value in found.items() if value is not None and value is not False}


async def held_by_discord(tree: Tree) -> list[Definition]:
    client = tree.client
    held: Any = await persist(lambda: client.http.get_global_commands(client.application_id or 0))
    return list(held)


def differing(tree: Tree, held: list[Definition]) -> list[str]:
    """The names of the commands that are missing, changed or left over."""
    ours = {each.name: _essence(each.to_dict(tree)) for each in tree.get_commands()}
    theirs = {each["name"]: _essence(each) for each in held if each.get("type") != _LAUNCH}
    return sorted(name for name in {*ours, *theirs} if ours.get(name) != theirs.get(name))


async def sync(tree: Tree) -> dict[str, int]:
    """Gives each command's id. A failure is only logged, since most commands will still work."""
    held: list[Definition] = []
    try:
        held = await held_by_discord(tree)
        if differing(tree, held):
            held = await _overwrite(tree, [each for each in held if each.get("type") == _LAUNCH])
            log.info("The commands had changed, and are synced.")
    except TROUBLE as error:
        cause = describe(error)
        if isinstance(error, discord.HTTPException) and error.code == INVALID_BODY:
            # This names the command. A definition holds no token and nobody's words.
            cause = str(app_commands.CommandSyncFailure(error, list(tree.get_commands())))
        log.error("The commands are not synced, so Discord keeps its old ones: %s", cause)
    return {each["name"]: int(each["id"]) for each in held if each.get("type") != _LAUNCH}


async def _overwrite(tree: Tree, kept: list[Definition]) -> list[Definition]:
    """As `tree.sync`, which would drop whatever the tree does not hold."""
    client = tree.client
    every: Any = [*(each.to_dict(tree) for each in tree.get_commands()), *kept]
    synced: Any = await persist(
        lambda: client.http.bulk_upsert_global_commands(client.application_id or 0, every)
    )
    return list(synced)
