"""The app's settings in the Developer Portal, and the commands that Discord holds."""

import discord

from bot.client import Kingsblood
from bot.delivery import command_sync, permissions
from bot.doctor.report import Report
from bot.text.wording import listed

_FEWEST_CONNECTIONS = 100  # Left of the day's allowance.


def check_settings(report: Report, app: discord.AppInfo) -> None:
    portal = f"At https://discord.com/developers/applications/{app.id}"
    if app.interactions_endpoint_url:
        report.fail(
            "An Interactions Endpoint URL is set, so no command reaches the bot.",
            f"{portal}, clear it under General Information.",
        )
    else:
        report.ok("No Interactions Endpoint URL is set.")
    if app.bot_require_code_grant:
        report.fail(
            "The invite link cannot add the bot.",
            f"{portal}, turn off Requires OAuth2 Code Grant under Bot.",
        )
    _check_guild_install(report, app, f"{portal}, under Installation,")
    if app.user_integration_config:
        report.ok("People can add the app to their accounts, to roll dice anywhere.")
    else:
        report.note("User Install is off, so dice can be rolled only where the bot is.")


def _check_guild_install(report: Report, app: discord.AppInfo, where: str) -> None:
    if not app.guild_integration_config:
        report.fail("The app cannot be added to a server.", f"{where} tick Guild Install.")
        return
    install = app.guild_integration_config.oauth2_install_params
    needed = listed(permissions.names(permissions.NEEDED.value))
    if not install or app.custom_install_url:
        report.ok(f"The bot is added with its own link: {permissions.invite(app.id)}")
    elif "bot" not in install.scopes:
        report.fail(
            "Discord's Add App button adds the commands without the bot.",
            f"{where} add the scope bot to Guild Install, with {needed}.",
        )
    elif not (install.permissions.administrator or install.permissions >= permissions.NEEDED):
        lacking = listed(permissions.names(permissions.NEEDED.value & ~install.permissions.value))
        report.fail(
            f"Discord's Add App button does not ask for {lacking}.",
            f"{where} add that to Guild Install's permissions.",
        )
    else:
        report.ok("Discord's Add App button adds the bot, with every permission that it needs.")


async def check_commands(report: Report, bot: Kingsblood) -> None:
    held = await command_sync.held_by_discord(bot.tree)
    if differing := command_sync.differing(bot.tree, held):
        names = listed((f"/{name}" for name in differing), most=5)
        report.fail(
            f"Discord's commands differ from this version's: {names}.",
            "Start or restart the bot, which syncs them. If that fails, its log says why.",
        )
    else:
        report.ok(f"Discord holds this version's {len(bot.tree.get_commands())} commands.")


async def check_connections(report: Report, bot: Kingsblood) -> None:
    """It asks without connecting, which would take interactions from a bot that is running."""
    *_, limit = await bot.http.get_bot_gateway()
    left = f"{limit['remaining']} of today's {limit['total']} connections are left."
    if limit["remaining"] < _FEWEST_CONNECTIONS:
        report.fail(
            f"Only {left}",
            "Something keeps restarting the bot. See its log, and set KINGSBLOOD_RESTART_GAP=300.",
        )
    else:
        report.ok(left)
