"""Actions on the journal itself: undo, Adjust and Reveal."""

from bot.actions.action import intent
from bot.actions.member import Member
from bot.rules.engine import attacks, choices
from bot.rules.state.events import (
    AnyEvent,
    Asked,
    Attacked,
    DiceRolled,
    Person,
    Revealed,
    Said,
    Waiting,
    Words,
)
from bot.storage.journal import Entry
from bot.text.refusal import Refusal, Stale

_RETOLD = 4


@intent(undo="skip", entry="newest")
def undo(member: Member) -> None:
    assert member.user
    if not (entry := member.entry):
        raise Refusal("There is nothing left to undo.")
    record = entry.record
    revealing = any(map(_reveals, record.events))
    if not member.is_gm and (entry.actor != member.user or record.rolled or revealing):
        raise Refusal(
            "You can undo only the newest action, if it is your own and it rolled and revealed "
            "nothing. Ask a GM."
        )
    member.rewind()
    # What was secret is taken back in secret.
    public = _headlines(record.seen().events)
    lines = public or _headlines(record.seen(gm=member.is_gm, actor=True).events)
    if lines[_RETOLD:]:
        lines[_RETOLD:] = [["…and what followed."]]
    notice: Words = [Person(user=member.user), " took back: "]
    notice += lines[0] if lines else ["the last action."]
    for words in [notice, *lines[1:]]:
        member.scene.names.update(
            {each: record.names[each] for each in words if isinstance(each, int)}
        )
        said = Said(kind="said", words=words, style="grave" if words is notice else "aside")
        with member.scene.visible_to("table" if public else "actor"):
            member.scene.emit(said)


def _reveals(event: AnyEvent) -> bool:
    """A fall, or a tick of a death timer, tells something of a number that is the GM's."""
    if isinstance(event, Said):
        return event.style == "grave" or event.audience == "gm"
    return isinstance(event, Revealed)


def _headlines(events: list[AnyEvent]) -> list[Words]:
    if rolls := [
        each for e in events if isinstance(e, DiceRolled) and e.words for each in e.results
    ]:
        return [[f"a roll of {''.join(roll.pieces)} = {roll.total}"] for roll in rolls]
    told = [event for event in events if event.words]
    weighty = [event for event in told if not (isinstance(event, Said) and event.style == "aside")]
    return [
        ["the turn passing; ", *event.words] if isinstance(event, Waiting) else event.words
        for event in weighty or told
    ]


def attack_in(entry: Entry | None, interaction: int) -> Attacked:
    """The attack that an Adjust button belongs to, while it is still the newest action."""
    events = entry.record.events if entry and entry.interaction == interaction else []
    for event in events:
        if isinstance(event, Attacked):
            return event
    raise Stale("Only the newest action can be adjusted. /undo back to it, or use /gm set.")


@intent(gm=True, entry="newest")
def adjust(member: Member, interaction: int, swing: int, outcome: attacks.Outcome) -> None:
    made = attack_in(member.entry, interaction)
    member.rewind()
    member.scene.authority = "override"  # It was allowed the first time.
    attacks.remake(member.scene, made, swing, outcome)


@intent()
def reveal(member: Member) -> None:
    scene, entry = member.scene, member.entry
    if not entry or entry.undone or entry.revealed:
        raise Stale("That roll is already revealed, or was taken back.")
    record = entry.record.seen(gm=member.is_gm, actor=entry.actor == member.user)
    sealed = [event for event in record.events if event.sealed and not isinstance(event, Asked)]
    if not sealed:
        raise Refusal("Only a GM can reveal that roll.")
    member.revealed = True
    scene.emit(Revealed(kind="revealed", entry=entry.interaction), "A secret roll is revealed")
    for event in sealed:
        scene.names.update(
            {each: record.names[each] for each in event.words if isinstance(each, int)}
        )
        scene.emit(event.model_copy(update={"audience": "table"}))
    asked = {event.choice for event in record.events if isinstance(event, Asked)}
    for choice in [
        choice for choice in choices.pending(scene) if (choice.first or choice.id) in asked
    ]:
        choice.reveal(scene)
