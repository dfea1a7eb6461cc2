"""Events as lines of markup."""

from collections.abc import Mapping, Sequence

from bot.rules.state.events import (
    DiceRolled,
    Person,
    PoolRolled,
    Revealed,
    Rolled,
    Said,
    Term,
    Words,
)
from bot.rules.state.facts import Fact, FightEnded, Measured
from bot.rules.state.record import AnyEvent, NameSnapshot, Record, Restored
from bot.text.wording import counted
from bot.views import dice, facts
from bot.views.gauges import gauges
from bot.views.markup import aside, bold, dotted, escape, mention

Names = Mapping[int, NameSnapshot]


def words(parts: Words, names: Names, *, emphasis: bool = True) -> str:
    def shown(part: str | int | Person) -> str:
        if isinstance(part, Person):
            return mention(part.user)
        if isinstance(part, str):
            return escape(part)
        name = names[part].name if part in names else "Someone"
        return bold(name) if emphasis else escape(name)

    return "".join(map(shown, parts))


def _term(term: Term) -> str:
    if not term.sides:
        return f"{escape(term.label)} {abs(term.value)}".strip()
    faces = [str(face) for face in term.faces]
    count = len(faces) if len(faces) > 1 else ""
    if count and sum(term.faces) != abs(term.value):  # Advantage or disadvantage.
        count, dropped = "", 1 - term.faces.index(term.value)
        faces[dropped] = f"~~{faces[dropped]}~~"
    return f"{escape(term.label)} {count}d{term.sides} ({', '.join(faces)})".strip()


def working(terms: Sequence[Term]) -> str:
    """`d20 (14) + Body d6 (3) + Tier 2`"""
    signed = "".join(f" {'-' if term.value < 0 else '+'} {_term(term)}" for term in terms)
    return signed[3:] if signed.startswith(" +") else f"-{signed[3:]}" if signed else "0"


def _notes(notes: Sequence[str]) -> list[str]:
    text = "; ".join(notes)
    return [aside(escape(text[:1].upper() + text[1:]))] if notes else []


def _rolled(event: Rolled, names: Names) -> list[str]:
    if event.masked:
        seen = ", ".join(
            _term(t) if t.sides else f"{escape(t.label)} {t.value:+}" for t in event.terms
        )
        text = f"**{event.total}**" + (f" (with {seen})" if seen else "")
    else:
        text = f"{working(event.terms)} = **{event.total}**"
    text += f" vs {event.against}" if event.against else ""
    text = dotted([text, bold(event.outcome.strip()) if event.outcome else ""])
    if event.style == "aside":
        return [aside(f"{words(event.words, names)}: {text}")]
    if event.style == "brief":
        return [f"{words(event.words, names)}: {text}", *_notes(event.notes)]
    return [words(event.words, names), text, *_notes(event.notes)]


def _pool(event: PoolRolled, names: Names) -> list[str]:
    def faces(rolled: Sequence[int]) -> str:
        return ", ".join(f"**{face}**" if face >= event.lowest else str(face) for face in rolled)

    tally = f"{counted(event.successes, 'success', 'successes')} vs Tier {event.need}"
    if event.faces:
        bought = f" + Fate ({faces(event.bought)})" if event.bought else ""
        tally = f"{len(event.faces)}d6 ({faces(event.faces)}){bought} = {tally}"
    lines = [words(event.words, names), dotted([tally, bold(event.outcome)])]
    lines += [f"Injury: {_term(term)}" for term in event.extra]
    if event.sources:
        notes = [f"{event.lowest}+ succeeds"] * (event.lowest < 6) + event.notes
        lines.append(aside(dotted([f"Dice: {working(event.sources)}", *map(escape, notes)])))
    return lines


def _said(event: Said, names: Names) -> list[str]:
    if event.style == "heading":
        return [f"### {words(event.words, names, emphasis=False)}"]
    text = words(event.words, names)
    if event.style == "aside":
        return [aside(f"{text}: {gauges(event.gauges)}" if event.gauges else text)]
    if len(event.gauges) > 1 and not text.endswith(":"):
        return [text, aside(gauges(event.gauges))]
    return [f"{'⚠ ' * (event.style == 'grave')}{text} {gauges(event.gauges)}".strip()]


def _headline(event: AnyEvent, names: Names) -> str:
    """What an event was, without its dice or its gauges."""
    match event:
        case DiceRolled():
            rolls = (f"{''.join(roll.pieces)} = {roll.total}" for roll in event.results[:4])
            return escape(f"a roll of {', '.join(rolls)}")
        case Measured():
            return f"{words([event.subject], names)}: {gauges(event.gauges)}"
        case Fact():
            return words(facts.sentence(event).words, names)
        case FightEnded():
            return words(facts.fight_ended(event)[0].words, names)
    return words(event.words, names)


def _restored(event: Restored) -> list[str]:
    retold = event.retold
    verb = "took back" if event.way == "undo" else "put back"
    notice = f"⚠ {mention(event.by)} {verb} {bold(retold.action or 'the last action')}."
    return [notice, *(aside(_headline(each, retold.names)) for each in retold.events)]


def of_event(event: AnyEvent, names: Names) -> list[str]:
    match event:
        case Said():
            return _said(event, names)
        case Fact():
            return _said(facts.sentence(event), names)
        case FightEnded():
            return [line for said in facts.fight_ended(event) for line in _said(said, names)]
        case Restored():
            return _restored(event)
        case Rolled():
            return _rolled(event, names)
        case PoolRolled():
            return _pool(event, names)
        case DiceRolled():
            first, *rest = dice.lines(event.results)
            roller = words(event.words, names)
            if event.results[0].comment:
                return [f"{roller} {first}".strip(), *rest]
            return [*filter(None, [roller]), first, *rest]
        case Revealed() if event.words:
            return [f"**{words(event.words, names)}**"]
    return [words(event.words, names)] if event.words else []


def lines(record: Record) -> list[str]:
    return [line for event in facts.folded(record.events) for line in of_event(event, record.names)]
