"""A line of phrases, read into a tree. What is unknown or contradictory is refused by name."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.rules.abilities import contradictions, defaults, matching, tree
from bot.rules.abilities.matching import is_phrase, tidy
from bot.rules.abilities.phrases.grammar import JOINING
from bot.rules.abilities.phrases.table import PHRASES
from bot.rules.abilities.readers import Ends, Parts, Setting
from bot.rules.abilities.tree import Aim, Duration, Mechanics
from bot.rules.abilities.vocabulary import Vocabulary
from bot.rules.abilities.writing import write
from bot.text import limits, plurals
from bot.text.cleaning import clean, fold
from bot.text.names import nearest, read_note
from bot.text.refusal import Refusal
from bot.text.wording import listed, quote

_FIELDS = {
    Aim: "aim",
    tree.Area: "area",
    tree.Trigger: "trigger",
    tree.Proviso: "proviso",
    tree.Limit: "limit",
    tree.Attack: "attack",
    tree.Save: "save",
    Duration: "duration",
}
NOTE_ADVICE = " Words that change nothing go at the end, after note: and a space."
MOST_PARTS = 3
_SEPARATOR = "[,;，；、\n]"
_MOST_NAMED = 6
_REPEATABLE = ("own", "range", "trigger")
_OF_THE_WHOLE = ("timing", "trigger", "passive", "worn", "limit", "recharge", "check")
_OF_EACH_PART = ("tier", "caster_level", "unresisted")


class NotUnderstood(Refusal):
    """`with_note` is the line with those phrases moved to its note, if that would be accepted."""

    def __init__(self, message: str, phrases: Sequence[str] = (), with_note: str = "") -> None:
        super().__init__(message)
        self.phrases, self.with_note = phrases, with_note


@lru_cache(maxsize=2048)
def read(words: Vocabulary, line: str, *, item: bool = False, lasting: bool = False) -> Mechanics:
    """With `lasting` it is a condition's, in which `+2 fate` can only be a modifier."""
    if len(line) > limits.ABILITY_LINE:
        raise Refusal(f"What it does can have at most {limits.ABILITY_LINE} characters.")
    rest, note = _cut(line, "notes?")
    rest, granted = _cut(rest, "grants?")
    groups = [phrases for each in re.split("[;；]", rest) if (phrases := _phrases(each))]
    if not (groups or note or granted):
        raise Refusal(
            "Say what it does, in phrases with commas between them. See /rules abilities."
        )
    matched = [[(each, matching.parts(words, each)) for each in group] for group in groups]
    unknown = [phrase for group in matched for phrase, parts in group if not parts]
    if unknown := unknown + [e for e in _phrases(granted) if not matching.parts(words, e)]:
        raise NotUnderstood(_not_understood(words, unknown), unknown)
    first, *others = _in_parts([[(e, parts or []) for e, parts in group] for group in matched])
    if granted:
        inner = _granted(words, granted)
        harms = inner.aim.side == "self" and any(map(tree.is_hostile, inner.outcomes))
        first.append(("grants:", [tree.Grant(write(words, inner), harms)]))
    does = _read_part(words, first, {"note": read_note(note)}, item=item, lasting=lasting)
    if others:
        does = replace(does, also=tuple(_further(words, does, each) for each in others))
        contradictions.check_parts(does)
    if len(write(words, does)) > limits.ABILITY_LINE:
        raise Refusal(f"Written out, that has over {limits.ABILITY_LINE} characters. Shorten it.")
    return does


def normalise(
    words: Vocabulary, line: str, *, item: bool = False, held: Collection[str] = ()
) -> str:
    """A line that somebody typed, as it is stored and said back.

    `held` names its owner's counters and items, which can be a cost with no word before them.
    """
    if len(line) <= limits.ABILITY_LINE:
        line = _with_costs(words, _note_last(words, line), held)
    try:
        does = read(words, line, item=item)
    except NotUnderstood as refusal:
        kept = _with_note(words, line, refusal.phrases, item=item)
        raise NotUnderstood(str(refusal), refusal.phrases, kept) from None
    contradictions.check_new(does, defaults.timing_of(words, does), item=item)
    return write(words, does)


def _cut(line: str, label: str) -> tuple[str, str]:
    """What comes before a label such as `note:`, and all that follows it."""
    before, *after = re.split(rf"(?i)(?:^|{_SEPARATOR})\s*{label}\s*[:：]", line, maxsplit=1)
    return before, "".join(after).strip()


def _phrases(text: str) -> list[str]:
    text = re.sub(r"(?i)(level\w*)\s*,\s*(?=\(?max)", r"\1 ", text)
    sentences = r"(?<!\bft)(?<!\bvs)(?<!\bmin)(?<!\bmax)\. (?=[A-Z])"
    return [clean(each) for each in re.split(f"{_SEPARATOR}|{sentences}", text) if tidy(each)]


def _note_last(words: Vocabulary, line: str) -> str:
    """Phrases that were typed after a note go before it."""
    before, note = _cut(line, "notes?")
    following: list[str] = []
    while last := re.fullmatch(f"(?s)(.*){_SEPARATOR}(.*)", note):
        if clean(last[2]) and not is_phrase(words, last[2]):
            break
        note, following = last[1], [last[2], *following]
    return f"{','.join([before, *following])},note:{note}" if following else line


def _with_costs(words: Vocabulary, line: str, held: Collection[str]) -> str:
    names = {fold(spelling) for name in held for spelling in plurals.spellings(name)}
    before, note = _cut(line, "notes?")
    pieces = re.split(f"({_SEPARATOR})", before)
    for at, piece in enumerate(pieces):
        found = re.fullmatch(r"((?:re)?gains? )?\d+ (.+)", tidy(piece))
        if found and fold(found[2]) in names and not is_phrase(words, piece):
            pieces[at] = f"{found[0]} counter" if found[1] else f"costs {found[0]}"
    return line if "".join(pieces) == before else "".join(pieces) + f",note:{note}" * bool(note)


def _with_note(words: Vocabulary, line: str, unknown: Sequence[str], *, item: bool) -> str:
    before, note = _cut(line, "notes?")
    groups = ([e for e in _phrases(each) if e not in unknown] for each in re.split("[;；]", before))
    kept = "; ".join(", ".join(group) for group in groups if group)
    try:
        line = f"{kept}, note: {', '.join(filter(None, [*unknown, note]))}"
        return write(words, read(words, line, item=item))
    except Refusal:
        return ""


def _not_understood(words: Vocabulary, unknown: Sequence[str]) -> str:
    guesses = list(filter(None, (_mended(words, tidy(each)) for each in unknown[:_MOST_NAMED])))
    hint = f"Did you mean {listed(guesses)}?" if guesses else "/rules abilities lists the phrases."
    named = listed(map(quote, unknown), most=_MOST_NAMED)
    return f"I do not know the phrase{'s' * bool(unknown[1:])} {named}. {hint}{NOTE_ADVICE}"


def _mended(words: Vocabulary, text: str) -> str | None:
    """With its slips of spelling mended. No phrase that means something else is suggested."""
    terms = [form for phrase in PHRASES for form in phrase.forms]
    terms += [*words.timings, *words.conditions, *words.modifiable, *words.damage_types]
    terms += [*words.saves, *words.pools, JOINING, "all any"]
    known = sorted({word for term in terms for word in re.findall("[a-z]{2,}", term.lower())})
    mended = re.sub("[a-z]{3,}", lambda found: nearest(found[0], known, 75) or found[0], text)
    return mended if is_phrase(words, mended) else None


_Matched = list[tuple[str, Parts]]


def _in_parts(groups: list[_Matched]) -> list[_Matched]:
    """A semicolon starts a new part where what follows has its own targets and its own effect."""

    def has(group: _Matched, kinds: Any) -> bool:
        return any(isinstance(part, kinds) for _, parts in group for part in parts)

    # What its user gains at once is a part of its own, unless it might hang on a roll.
    own = (
        [e for e in groups[0] if Setting("own", True) in e[1] and not any(map(_lasts, e[1]))]
        if groups
        else []
    )
    if own and has(groups[0], tree.Harm) and not has(groups[0], tree.Save | tree.Attack):
        groups = [[each for each in groups[0] if each not in own], own, *groups[1:]]
    found: list[_Matched] = [[]]
    for group in groups:
        is_own = has(group, Aim) or any(Setting("own", True) in parts for _, parts in group)
        is_apart = has(found[-1], Aim | tree.Attack | tree.Trigger | tree.Area | tree.Save)
        is_apart |= not has(group, Aim) or has(group, tree.Restore)
        if (
            is_own
            and is_apart
            and has(group, tree.Outcome)
            and has(found[-1], tree.Outcome | tree.Attack)
        ):
            found.append([])
        found[-1] += group
    if found[MOST_PARTS:]:
        raise Refusal(f"A line can have at most {MOST_PARTS} parts.")
    return found


def _lasts(part: Any) -> bool:
    return isinstance(part, tree.Outcome) and tree.lasts(part)


def _read_part(
    words: Vocabulary,
    phrases: _Matched,
    fields: dict[str, Any],
    *,
    item: bool = False,
    lasting: bool = False,
) -> Mechanics:
    said: dict[object, str] = {}
    listed_parts: list[Any] = []
    for phrase, parts in _without_overlap(phrases):
        for part in parts:
            subject = _subject(part)
            value = part.value if isinstance(part, Setting) else part
            if subject == "timing" and (joined := _joined(words, fields, value)):
                fields["timing"] = joined
            elif isinstance(part, Ends) and subject in said:
                continue
            elif subject in said and (subject not in _REPEATABLE or fields[str(subject)] != value):
                if said[subject] == phrase:
                    raise Refusal(f"{quote(phrase)} says two things that clash. Keep one of them.")
                raise Refusal(
                    f"{quote(said[subject])} and {quote(phrase)} clash. Keep one of them."
                )
            elif isinstance(subject, str):
                fields[subject] = value
            else:
                listed_parts.append(part)
            said[subject] = phrase
    fields["costs"] = tuple(each for each in listed_parts if isinstance(each, tree.Cost))
    fields["endings"] = tuple(sorted(each.on for each in listed_parts if isinstance(each, Ends)))
    fields["outcomes"] = tuple(each for each in listed_parts if isinstance(each, tree.Outcome))
    does = defaults.filled_in(words, fields, item=item)
    wording = {subject: tidy(phrase) for subject, phrase in said.items()}
    contradictions.check_wording(words, does, {"duration": ""} | wording if lasting else wording)
    contradictions.check(words, does, defaults.timing_of(words, does), item=item and not does.worn)
    for grant in does.every(tree.Grant):
        # An action is offered under the name of its effect, which must not be the line's own.
        if not _granted(words, grant.line).waits and not (does.called or lasting):
            raise Refusal(
                "What is granted needs a trigger, as in grants: when hit, 1 wound. To grant an "
                "action, give it a name first, as in called Burning Blade."
            )
    return does


def _without_overlap(phrases: _Matched) -> _Matched:
    """`resist physical` leaves out any of its types that has a phrase of its own."""
    alone = (e for _, parts in phrases if _is_one_defence(parts) for e in parts)
    own = {each.type for each in alone if isinstance(each, tree.Defend)}
    return [
        (phrase, [e for e in parts if not (isinstance(e, tree.Defend) and e.type in own)])
        if "physical" in phrase.lower() and not _is_one_defence(parts)
        else (phrase, parts)
        for phrase, parts in phrases
    ]


def _is_one_defence(parts: Sequence[Any]) -> bool:
    return len(parts) == 1 and isinstance(parts[0], tree.Defend)


def _further(words: Vocabulary, first: Mechanics, phrases: _Matched) -> Mechanics:
    """It has the first part's tier, and its timing in so far as that says how long things last."""
    is_whole_round = defaults.timing_of(words, first).whole_round
    timing = first.timing if is_whole_round else words.usual_timing
    for phrase, parts in phrases:
        whole = (*_OF_THE_WHOLE, *_OF_EACH_PART)
        if any(_subject(part) in whole or isinstance(part, tree.Cost) for part in parts):
            raise Refusal(f"{quote(phrase)} is for the whole line. Put it before the semicolon.")
    shared = {name: getattr(first, name) for name in _OF_EACH_PART}
    return replace(_read_part(words, phrases, {"timing": timing}), **shared)


def _granted(words: Vocabulary, line: str) -> Mechanics:
    does = read(words, line)
    if does.every(tree.Grant) or does.summons or does.limit or does.recharge:
        raise Refusal("What is granted cannot grant, summon, recharge or have a limit of uses.")
    timing = defaults.timing_of(words, does)
    if not does.waits and (does.passive or does.on_hit or timing.cast or timing.declared):
        raise Refusal("What is granted needs a trigger, as in grants: when hit, 1 wound.")
    return does


def _subject(part: Any) -> object:
    """What it settles. Two phrases may not settle the same thing."""
    match part:
        case Setting():
            return part.field
        case Ends():
            return part
        case tree.Cost():
            return "cost", part.resource
        case tree.Harm():
            return "harm", part.type, part.each_round
        case tree.Restore():
            return "restore", part.pool, part.each_round
        case tree.Afflict() | tree.Cure():
            return "condition", part.condition
        case tree.Modify():
            return "modify", part.what, bool(part.by.sides), part.versus, part.when
        case tree.GiveEdge():
            return "edge", part.what, part.versus, part.when
        case tree.Defend():
            return "defend", part.type
        case tree.GiveTrait():
            return "trait", part.trait
        case tree.Drain() | tree.Sap():
            return "drain", part.pool if isinstance(part, tree.Drain) else part.score
    return _FIELDS.get(type(part)) or type(part)


def _joined(words: Vocabulary, fields: dict[str, Any], timing: str) -> str | None:
    """`swift, spell` is a swift spell."""
    if not (first := fields.get("timing")):
        return None
    for both in (f"{first} {timing}", f"{timing} {first}"):
        if (both := words.spellings.get(both, both)) in words.timings:
            return both
    return None
