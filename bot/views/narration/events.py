"""Events as lines of markup."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce

from bot.rules.state.events import (
    DiceRolled,
    Happened,
    Person,
    PoolRolled,
    Revealed,
    Rolled,
    Said,
    Words,
)
from bot.rules.state.facts import (
    Damaged,
    Fact,
    Fell,
    FightEnded,
    Gained,
    Healed,
    ItemMoved,
    Measured,
    Turned,
    Used,
    added_up,
)
from bot.rules.state.record import AnyEvent, NameSnapshot, Record, Restored
from bot.text.wording import counted
from bot.views.kit.gauges import figures, gauge_rows, gauges
from bot.views.kit.markup import PHONE, aside, bold, escape, mention, packed, width
from bot.views.narration import dice, facts, folding, rolls
from bot.views.narration.folding import OneTarget, Roll, Spread, Told, Volley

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


def _attack(event: Rolled, names: Names, verdict: str) -> list[str]:
    """A weapon that would wrap the first row goes on the second, where that has room."""
    title, weapon = f"⚔️ {words(event.words, names)}", escape(f"with {event.label}")
    if event.label and width(title) > PHONE >= width(f"{verdict} {weapon}"):
        return [f"⚔️ {words(event.words[:-1], names)}", f"{verdict} {weapon}"]
    return [title, verdict]


def _roll(event: Roll, names: Names, *, working: bool = True) -> list[str]:
    title = words(event.words, names)
    if isinstance(event, Rolled) and event.style == "aside":
        return [aside(f"{title}: {rolls.in_a_line(event)}"), *rolls.notes(event)]
    if isinstance(event, Rolled) and event.style == "brief":
        if not working:
            return [f"{title}: {rolls.verdict(event)}"]
        return [f"{title}: {rolls.in_a_line(event)}", *rolls.notes(event)]
    lines = [title, f"{rolls.icon(event)} {rolls.verdict(event)}"]
    if isinstance(event, Rolled) and folding.is_attack(event):
        lines = _attack(event, names, lines[1])
    return lines + rolls.working(event) if working else lines


def _said(event: Said, names: Names, icon: str = "") -> list[str]:
    if event.style == "heading":
        return [f"### {words(event.words, names, emphasis=False)}"]
    text = words(event.words, names)
    if event.style == "aside":
        joint = " " if text.endswith(".") else ": "
        return [aside(f"{text}{joint}{gauges(event.gauges)}" if event.gauges else text)]
    if event.style == "grave":
        icon = icon or "⚠️"
    text = f"{icon} {text}".strip()
    together = f"{text} {gauges(event.gauges)}".strip()
    if text.endswith(":") or not event.gauges or width(together) <= PHONE:
        return [together]
    return [text, *map(aside, gauge_rows(event.gauges))]


def _headline(event: AnyEvent, names: Names) -> str:
    """What an event was, without its dice or its gauges."""
    match event:
        case DiceRolled():
            made = (f"{''.join(roll.pieces)} = {roll.total}" for roll in event.results[:4])
            return escape(f"a roll of {', '.join(made)}")
        case Rolled() | PoolRolled():
            return f"{words(event.words, names)}: {rolls.verdict(event)}"
        case Happened():
            return words(facts.happened(event).words, names)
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
    notice = f"↩️ {mention(event.by)} {verb} {bold(retold.action or 'the last action')}."
    return [notice, *(aside(_headline(each, retold.names)) for each in retold.events)]


def of_event(event: AnyEvent, names: Names) -> list[str]:
    match event:
        case Said():
            return _said(event, names)
        case Happened():
            return _said(facts.happened(event), names)
        case Used() if event.note:
            return [
                *_said(facts.sentence(event), names, facts.icon(event)),
                aside(escape(event.note)),
            ]
        case Fact():
            return _said(facts.sentence(event), names, facts.icon(event))
        case FightEnded():
            return [line for said in facts.fight_ended(event) for line in _said(said, names)]
        case Restored():
            return _restored(event)
        case Rolled() | PoolRolled():
            return _roll(event, names)
        case DiceRolled():
            first, *rest = dice.lines(event.results)
            roller = words(event.words, names)
            if event.results[0].comment:
                return [f"{roller} {first}".strip(), *rest]
            return [*filter(None, [roller]), first, *rest]
        case ItemMoved() if event.words:
            return [f"🎒 {words(event.words, names)}"]
        case Revealed() if event.words:
            return [f"**{words(event.words, names)}**"]
    return [words(event.words, names)] if event.words else []


def _phrases(outcome: OneTarget) -> list[str]:
    """With a save, how a foe now looks is left to the tracker."""
    found = []
    for event in outcome.results:
        if isinstance(event, Fact):
            found.append(facts.phrase(event))
            if not outcome.roll and isinstance(event, Damaged | Healed):
                found.append(event.health)
        elif event.words and isinstance(last := event.words[-1], str):
            found.append(last.strip(": ."))
    return list(filter(None, found))


def _alike(label: str, outcomes: Sequence[OneTarget], names: Names) -> list[str]:
    """What they all share goes beside the label, and the rest beside each one's name."""
    phrases = [_phrases(outcome) for outcome in outcomes]
    shared = [phrase for phrase in phrases[0] if all(phrase in each for each in phrases)]
    groups: dict[str, list[str]] = {}
    for outcome, own in zip(outcomes, phrases, strict=True):
        rest = ", ".join(phrase for phrase in own if phrase not in shared)
        groups.setdefault(rest, []).append(names[outcome.subject].name)
    cells = [
        bold(folding.roll_call(called)) + (f": {escape(rest)}" if rest else "")
        for rest, called in groups.items()
    ]
    top = f"{label} {escape(', '.join(shared))}".lstrip() if shared else label.rstrip(":")
    gauged = []
    for outcome in outcomes:
        now = {g.name: g for e in outcome.results if isinstance(e, Fact) for g in e.gauges}
        if now:
            gauged.append(f"{escape(names[outcome.subject].name)}: {figures(now.values())}")
    return [*packed([top, *cells]), *map(aside, packed(gauged))]


def _spread(run: Spread, names: Names) -> list[str]:
    first = run.outcomes[0]
    if not first.roll:
        assert isinstance(first.results[0], Fact)
        lines = _alike(facts.icon(first.results[0]), run.outcomes, names)
    else:
        need = (
            f"Tier {first.roll.need}" if isinstance(first.roll, PoolRolled) else first.roll.against
        )
        save = first.roll.label.partition(":")[0]
        lines = [aside(escape(f"{save} vs {need}" if need else save))]
        for passed, label in ((False, "❌ Failed:"), (True, "✅ Saved:")):
            if some := [each for each in run.outcomes if each.roll and each.roll.passed is passed]:
                lines += _alike(label, some, names)
    return lines


def _volley(run: Volley, names: Names) -> list[str]:
    made = [attack.roll for attack in run.attacks if attack.roll]
    attackers = {roll.subjects[0] for roll in made}
    called = folding.roll_call([names[each].name for each in attackers])
    weapon = escape(f" with {made[0].label}") if made[0].label else ""
    lines = [f"⚔️ {bold(called)} attack{weapon}"]
    by_target: dict[int, list[OneTarget]] = {}
    for attack in run.attacks:
        by_target.setdefault(attack.subject, []).append(attack)
    for target, attacks in by_target.items():
        tally = Counter(map(_result, attacks))
        hits: list[Damaged | Healed | Gained] = []
        rest: list[AnyEvent] = []
        for event in (event for attack in attacks for event in attack.results):
            if isinstance(event, Damaged) and event.subject == target:
                hits.append(event)
            elif not (isinstance(event, Rolled) and attackers.issuperset(event.subjects)):
                rest.append(event)
        kinds = (("crit", "crits"), ("hit", "hits"), ("miss", "misses"))
        counts = ", ".join(counted(tally[kind[0]], *kind) for kind in kinds if tally[kind[0]])
        icon = "💥" if tally["crit"] else "🎯" if tally["hit"] else "💨"
        lines.append(f"{icon} {words([target], names)}: {counts}")
        whole = [reduce(lambda a, b: added_up(a, b) or b, hits)] if hits else []
        lines += _told([*whole, *_without_repeats(rest)], names)
    return lines


def _result(attack: OneTarget) -> str:
    """The last word on it: its roll's, its confirmation's, or a guard's."""
    events = (attack.roll, *attack.results)
    return [e.result for e in events if isinstance(e, Rolled | Turned) and e.result][-1]


def _without_repeats(told: Sequence[AnyEvent]) -> list[AnyEvent]:
    """A remark that each of many hits brought is made once, with its count."""
    alike: dict[object, list[AnyEvent]] = {}
    for at, event in enumerate(told):
        event = facts.happened(event) if isinstance(event, Happened) else event
        alike.setdefault(repr(event.words) if isinstance(event, Said) else at, []).append(event)
    return [
        first.model_copy(update={"words": [*first.words, f" (×{1 + len(more)})"]})
        if more
        else first
        for first, *more in alike.values()
    ]


def _told(told: Sequence[Told], names: Names) -> list[str]:
    """Where any dice are left for the Dice button, so is the working of the rolls around them."""
    working = not folding.hides_dice(told)
    lines: list[str] = []
    for before, each, after in zip([None, *told], told, [*told[1:], None], strict=False):
        if isinstance(each, Spread):
            lines += _spread(each, names) + _told(each.rest, names)
        elif isinstance(each, Volley):
            lines += _volley(each, names)
        elif isinstance(each, Roll):
            if working or not _is_amount_of(each, after):
                lines += _roll(each, names, working=working)
        elif isinstance(each, Damaged) and _defeats(each, after):
            lines += _said(facts.defeat(each), names, "💀")
        elif not _defeats(before, each):
            lines += of_event(each, names)
    return lines


def _is_amount_of(roll: Roll, after: Told | None) -> bool:
    """The lines of a spread give the damage or the rounds that were rolled for it."""
    is_amount = isinstance(roll, Rolled) and roll.passed is None and not roll.outcome
    return is_amount and isinstance(after, Spread)


def _defeats(hit: Told | None, fall: Told | None) -> bool:
    if not (isinstance(hit, Damaged) and isinstance(fall, Fell)):
        return False
    return fall.life == "defeated" and hit.subjects == fall.subjects


def lines(record: Record, *, folded: bool = True) -> list[str]:
    return _told(folding.fold(record) if folded else record.events, record.names)
