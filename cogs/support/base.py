"""How a cog declares its commands and the controls that it answers."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.support.options import COMMON, Option, autocomplete
from cogs.support.services import Services
from cogs.support.serving import metered, serve

Method = TypeVar("Method", bound=Callable[..., Awaitable[None]])
SERVER_ONLY = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
ANYWHERE = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
ANY_INSTALL = app_commands.AppInstallationType(guild=True, user=True)


class BaseCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services


def _reach(*, is_subcommand: bool, dms: bool, anywhere: bool) -> dict[str, Any]:
    """`dms` adds the bot's own DMs. `anywhere` adds wherever a person who has the app goes."""
    if anywhere:
        return {"allowed_contexts": ANYWHERE, "allowed_installs": ANY_INSTALL}
    return {} if dms or is_subcommand else {"allowed_contexts": SERVER_ONLY}


def group(
    name: str,
    description: str,
    *,
    parent: app_commands.Group | None = None,
    dms: bool = False,
    anywhere: bool = False,
) -> app_commands.Group:
    reach = _reach(is_subcommand=parent is not None, dms=dms, anywhere=anywhere)
    return app_commands.Group(name=name, description=description, parent=parent, **reach)


def slash(
    under: app_commands.Group | None = None,
    called: str = "",
    /,
    *,
    dms: bool = False,
    anywhere: bool = False,
    **options: str | Option,
) -> Callable[[Callable[..., Coroutine[Any, Any, None]]], app_commands.Command[Any, ..., None]]:
    """A command that takes a CommandContext first. Options not described here are COMMON ones."""

    def declare(
        method: Callable[..., Coroutine[Any, Any, None]],
    ) -> app_commands.Command[Any, ..., None]:
        @functools.wraps(method)
        async def callback(self: BaseCog, interaction: discord.Interaction, **given: Any) -> None:
            await serve(self.services, interaction, lambda ctx: method(self, ctx, **given))

        for name in list(inspect.signature(method).parameters)[2:]:
            option = options.get(name) or COMMON[name]
            text, suggest = (option, None) if isinstance(option, str) else option
            app_commands.describe(**{name: text})(callback)
            if suggest:
                app_commands.autocomplete(**{name: metered(autocomplete(suggest))})(callback)
        command: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=called or method.__name__,
            description=inspect.getdoc(method) or "",
            callback=callback,
            parent=under,
            **_reach(is_subcommand=under is not None, dms=dms, anywhere=anywhere),
        )
        if under:
            under.add_command(command)
        return command

    return declare


def control(verb: str) -> Callable[[Method], Method]:
    """Marks the method that answers a button, menu or form. Its arguments come from the id."""

    def mark(method: Method) -> Method:
        method.verb = verb  # type: ignore[attr-defined]
        return method

    return mark
