"""Saves and initiative are typed as base values, where a printed page gives totals."""

from collections.abc import Sequence

from bot.actions.core.action import action
from bot.actions.core.member import Member
from bot.rules.state.creature import Creature
from bot.rules.state.events import Suggested
from bot.text.refusal import Stale
from bot.text.wording import listed

MOST_OFFERS = 3
# A button's id has 100 characters, for the start of each field's name and a saved foe's name.
_SHORT, _SAVED_NAME = 4, 50


def offer(member: Member, sheets: Sequence[Creature], typed: Sequence[str]) -> None:
    """Say what the fields just typed come to, and offer to take them as totals instead."""
    scene, totals = member.scene, member.scene.game.totals
    if not totals:
        return
    kinds = {sheet.group or sheet.name: sheet for sheet in reversed(sheets)}
    for name, sheet in list(kinds.items())[:MOST_OFFERS]:
        if not (found := totals.from_bases(sheet, typed)):
            continue
        words = f"With ability modifiers, {name} has {_written(found)}."
        saved = "" if sheet.id else name
        if saved and not (scene.saved_foe(saved) is sheet and _fits(saved)):
            hint = "If you typed totals, add the word totals to stats."
            scene.say(f"{words} {hint}", style="aside", to="actor")
            continue
        args: list[int | str] = [",".join(field[:_SHORT] for field in found), sheet.id, saved]
        button = Suggested(label="These are totals", verb="totals", args=args, audience="actor")
        scene.emit(button, words)


def _fits(name: str) -> bool:
    return len(name) + 2 * (name.count(":") + name.count("%")) <= _SAVED_NAME


def _written(totals: dict[str, int]) -> str:
    return listed(f"{field.capitalize()} {total:+}" for field, total in totals.items())


@action("These are totals")
def mark(member: Member, short: str, creature: int, saved: str) -> None:
    """For a saved foe, or for a creature and those of its group with the same numbers."""
    scene = member.scene
    totals = scene.game.require(scene.game.totals, "base values")
    if saved:
        member.require_gm("change a saved foe")
    first = scene.saved_foe(saved) if saved else scene.get(creature)
    if not first:
        raise Stale("That sheet is gone.")
    if not saved:
        member.own([first])
    if not first.up:
        member.require_gm("change the sheet of someone who has fallen")
    fields = [field for field in first.editable_fields() if field[:_SHORT] in short.split(",")]
    before = totals.from_bases(first, fields)
    if not before:
        raise Stale("Those numbers are totals already.")
    kin = [each for each in scene.creatures if first.group and each.group == first.group]
    for sheet in kin or [first]:
        if totals.from_bases(sheet, fields) == before:
            totals.mark(sheet, list(before))
    now = _written({field: getattr(first, field) for field in before})
    scene.say(f"{first.group or first.name} now rolls {now}, as typed.", to="actor")
