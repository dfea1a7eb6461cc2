"""Taking an action that has a typed line in it."""

from collections.abc import Callable

from bot.actions.core.action import Action
from bot.actions.runtime.result import ActionResult
from bot.rules.abilities.reading import NOTE_ADVICE, NotUnderstood
from bot.text.refusal import Stale
from bot.views.cards import guide
from bot.views.kit.markup import aside, escape
from cogs.support.context import CommandContext

Entering = Callable[[str | None], Action]


async def commit(
    ctx: CommandContext, entering: Entering, line: str | None, verb: str
) -> ActionResult | None:
    """Or else refuse, with a button of that verb that keeps the unknown words as a note."""
    try:
        return await ctx.commit(entering(line))
    except NotUnderstood as refusal:
        if not refusal.with_note:
            raise
        card = guide.note(str(refusal).removesuffix(NOTE_ADVICE))
        card.lines.append(aside(escape(f"With a note, which changes no roll: {refusal.with_note}")))
        card.controls = [
            ctx.offer("Keep as a note", verb, ctx.campaign, entering(refusal.with_note))
        ]
        await ctx.reply(card)
        return None


async def run(ctx: CommandContext, entering: Entering, line: str | None) -> None:
    if result := await commit(ctx, entering, line, "offered"):
        await ctx.announce(result)


def offered(ctx: CommandContext, token: str) -> Action:
    """The action behind a button that `CommandContext.offer` made."""
    if action := ctx.services.offered.pop(token, None):
        return action
    raise Stale("That offer has lapsed, or was already taken. Give the command again.")
