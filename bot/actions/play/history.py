"""Actions on the journal itself: undo, redo, Adjust and Reveal."""

from typing import Literal

from bot.actions.core.action import action
from bot.actions.core.journal_changes import Redone, Undone, Unsealed
from bot.actions.core.member import Member
from bot.rules.engine.core import choices
from bot.rules.engine.core.game import Scene
from bot.rules.engine.resolution import adjusting
from bot.rules.state.events import Asked, Attacked, Audience, Revealed
from bot.rules.state.record import Restored
from bot.rules.state.steps import AttackResult
from bot.storage.journal import Entry
from bot.text.refusal import Refusal, Stale


@action("/undo", undo="skip")
def undo(member: Member) -> Undone:
    if not (entry := member.journal.to_undo()):
        raise Refusal("There is nothing left to undo.")
    return Undone(entry, _restore(member, entry, "undo"))


@action("/redo", undo="skip")
def redo(member: Member, only: int | None = None) -> Redone:
    """A notice's button names its entry in `only`, so that a double tap redoes one action."""
    entry = member.journal.to_redo()
    if only and (not entry or entry.id != only):
        raise Stale("That is not the next action to redo. /redo takes the last one undone.")
    if not entry:
        raise Refusal(
            "There is nothing to redo. A new action closes the way back to what was undone."
        )
    return Redone(entry, _restore(member, entry, "redo"), member.journal.to_redo(entry.id))


def _restore(member: Member, entry: Entry, way: Literal["undo", "redo"]) -> Scene:
    """Returns the campaign as it stood before."""
    assert member.user
    record, scene = entry.record, member.scene
    if not member.is_gm and (entry.actor != member.user or record.told_something):
        raise Refusal(
            f"You can {way} only the newest action, if it is your own and it rolled and revealed "
            "nothing. Ask a GM."
        )
    before = Scene(scene.game, scene.rows, scene.dice, scene.stamp)
    scene.restore(entry.snapshot)
    # What was secret is taken back, and put back, in secret.
    retold = record.seen()
    audience: Audience = "table"
    if not retold.events:
        retold, audience = record.seen(gm=member.is_gm, actor=True), "actor"
    scene.emit(
        Restored(way=way, by=member.user, entry=entry.id, retold=retold.brief(), audience=audience)
    )
    return before


def attack_in(member: Member, interaction: int) -> tuple[Entry, Attacked]:
    """The attack that an Adjust button belongs to, while it is still the newest action."""
    entry = member.journal.to_undo()
    if entry and entry.interaction == interaction:
        for event in entry.record.events:
            if isinstance(event, Attacked) and event.steps:
                return entry, event
    raise Stale("Only the newest action can be adjusted. /undo back to it, or use /gm set.")


@action("an adjusted attack", gm=True)
def adjust(member: Member, interaction: int, roll: int, outcome: AttackResult) -> Undone:
    entry, made = attack_in(member, interaction)
    member.scene.restore(entry.snapshot)
    adjusting.remake(member.scene, made, roll, outcome)
    return Undone(entry)


@action("Reveal")
def reveal(member: Member, interaction: int) -> Unsealed:
    scene, entry = member.scene, member.journal.of_interaction(interaction)
    if not entry or entry.undone or entry.revealed:
        raise Stale("That roll is already revealed, or was taken back.")
    record = entry.record.seen(gm=member.is_gm, actor=entry.actor == member.user)
    sealed = [event for event in record.events if event.sealed and not isinstance(event, Asked)]
    if not sealed:
        raise Refusal("Only a GM can reveal that roll.")
    scene.emit(Revealed(entry=entry.interaction), "A secret roll is revealed")
    scene.names |= record.names_in(sealed)
    for event in sealed:
        scene.emit(event.model_copy(update={"audience": "table"}))
    asked = {event.choice for event in record.events if isinstance(event, Asked)}
    for choice in [
        choice for choice in choices.pending(scene) if (choice.first or choice.id) in asked
    ]:
        choice.reveal(scene)
    return Unsealed(entry)
