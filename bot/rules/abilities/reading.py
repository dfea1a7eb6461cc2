"""A line of phrases, read into a tree. What is unknown or contradictory is refused by name."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NoReturn

from bot.rules.abilities import contradictions, tree
from bot.rules.abilities.phrases import JOINING, PHRASES, patterns
from bot.rules.abilities.readers import Parts, Setting
from bot.rules.abilities.tree import Aim, Duration, Mechanics
from bot.rules.abilities.vocabulary import Timing, Vocabulary
from bot.rules.abilities.writing import write
from bot.rules.state.effect import Until
from bot.text import limits
from bot.text.cleaning import clean, plain
from bot.text.names import nearest, read_note
from bot.text.refusal import Refusal
from bot.text.wording import quote

_FIELDS = {
    Aim: "aim",
    tree.Area: "area",
    tree.OnHit: "on_hit",
    tree.Limit: "limit",
    tree.Attack: "attack",
    tree.Save: "save",
    Duration: "duration",
}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
COUNTS = {word: count for count, word in enumerate(_NUMBERS.split(), 1)}
NOTE_ADVICE = " Words that change nothing go at the end, after note: and a space."
_BY_ITSELF = Timing("It works by itself.")
_SEPARATOR = "[,;，；、\n]"

_WORK_BY_THEMSELVES = {"on_hit", "when_hit", "passive"}


@lru_cache(maxsize=2048)
def read(words: Vocabulary, line: str, *, item: bool = False, lasting: bool = False) -> Mechanics:
    """With `lasting` it is a condition's, in which `+2 fate` can only be a modifier."""
    if len(line) > limits.ABILITY_LINE:
        raise Refusal(f"What it does can have at most {limits.ABILITY_LINE} characters.")
    phrases, note = _split(words, line)
    if not phrases and not note:
        raise Refusal(
            "Say what it does, in phrases with commas between them. See /rules abilities."
        )
    fields: dict[str, Any] = {"note": note}
    said: dict[object, str] = {}
    listed_parts: list[Any] = []
    for phrase in phrases:
        for part in _parts(words, phrase) or _refuse(words, phrase):
            subject = _subject(part)
            if subject == "timing" and (joined := _joined(words, fields, part.value)):
                fields["timing"] = joined
            elif subject in said:
                raise Refusal(
                    f"{quote(said[subject])} and {quote(phrase)} clash. Keep one of them."
                )
            elif isinstance(subject, str):
                fields[subject] = part.value if isinstance(part, Setting) else part
            else:
                listed_parts.append(part)
            said[subject] = phrase
    fields["costs"] = tuple(each for each in listed_parts if isinstance(each, tree.Cost))
    fields["outcomes"] = tuple(each for each in listed_parts if not isinstance(each, tree.Cost))
    if item and fields.keys() & _WORK_BY_THEMSELVES:
        fields["worn"] = True
    if "worn" in fields:  # It is read as an ability of its wearer's.
        item = False
        if not fields.keys() & {"timing", *_WORK_BY_THEMSELVES}:
            fields["passive"] = True
    does = _with_defaults(words, fields, item=item)
    wording = {subject: _tidy(phrase) for subject, phrase in said.items()}
    contradictions.check_wording(words, does, {"duration": ""} | wording if lasting else wording)
    contradictions.check(words, does, timing_of(words, does), item=item)
    if len(write(words, does)) > limits.ABILITY_LINE:
        raise Refusal(f"Written out, that has over {limits.ABILITY_LINE} characters. Shorten it.")
    return does


def normalise(words: Vocabulary, line: str, *, item: bool = False) -> str:
    """The line as it is stored and said back."""
    does = read(words, line, item=item)
    if does.worn and not item:
        raise Refusal(
            "“worn” is for an item, which /item add gives. For an ability, write passive."
        )
    return write(words, does)


def _tidy(phrase: str) -> str:
    text = plain(phrase).strip(" .!")
    text = re.sub(r"(?<=\d) ?([+-]) ?(?=\d*d\d|\d+\b(?! ?(?:to|on)\b))", r"\1", text)  # 1d8 + 3
    text = re.sub(r"(?:^|(?<= ))([+-]) (?=d?\d)", r"\1", text)  # + 2 ac
    text = re.sub(r"(?<=\d)(?=[a-z]{2})", " ", text)  # 3rounds
    text = re.sub(r"(?<=[a-z]) ?[:=]|[()]", " ", text)  # tier: 2, and will (dc 15)
    number = rf"\b(?<!with )({'|'.join(COUNTS)})\b(?![-'])"
    return " ".join(re.sub(number, lambda m: str(COUNTS[m[1]]), text).split())


def _split(words: Vocabulary, line: str) -> tuple[list[str], str]:
    """A note runs to the end of the line, less any phrases that follow it."""
    before, *after = re.split(rf"(?i)(?:^|{_SEPARATOR})\s*notes?\s*[:：]", line, maxsplit=1)
    phrases = re.split(_SEPARATOR, before)
    note, following = "".join(after).strip(), list[str]()
    while last := re.fullmatch(f"(?s)(.*){_SEPARATOR}(.*)", note):
        if clean(last[2]) and not _is_phrase(words, last[2]):
            break
        note, following = last[1], [last[2], *following]
    return [clean(each) for each in phrases + following if _tidy(each)], read_note(note)


def _is_phrase(words: Vocabulary, text: str) -> bool:
    try:
        return bool(_parts(words, text))
    except Refusal:
        return False


def _one(words: Vocabulary, text: str) -> Parts | None:
    for pattern, phrase in patterns(words):
        if (found := pattern.fullmatch(text)) and (parts := phrase.read(found, words)):
            return parts
    return None


def _qualified(words: Vocabulary, text: str) -> Parts | None:
    """A phrase beside a tier, a save or a duration, with no comma: `frightened 1d4 rounds`."""
    for space in re.finditer(" ", text):
        first, second = text[: space.start()], text[space.end() :]
        if not _is_qualifier(words, first) and not _is_qualifier(words, second):
            continue
        if (before := _one(words, first)) and (after := _one(words, second)):
            return before + after
    return None


def _is_qualifier(words: Vocabulary, text: str) -> bool:
    try:
        parts = _one(words, text)
    except Refusal:
        return False
    return bool(parts and _subject(parts[0]) in ("tier", "save", "duration", "range", "area"))


def _unjoined(words: Vocabulary, text: str) -> Parts | None:
    return _one(words, text) or _qualified(words, text)


def _parts(words: Vocabulary, phrase: str) -> Parts | None:
    """One phrase, or several run together: `+1 attack and damage for 3 rounds`."""
    text = _tidy(phrase)
    if whole := _unjoined(words, text):
        return whole
    # A number starts a piece, as in `+2 attack -1 ac`, or ends one, as in `attack +2 ac -1`.
    joints = (r" (?=for |until |[+-]d?\d)", r"(?<=\d) ")
    splits = (re.split(rf" (?:and|plus|&|\+) |{joint}", text) for joint in joints)
    if not re.fullmatch(r"(?:[a-z ]+[+-]\d+)+", text):
        return _pieced(words, next(splits))
    return next(filter(None, (_pieced(words, pieces) for pieces in splits)), None)


def _pieced(words: Vocabulary, pieces: list[str]) -> Parts | None:
    parts: Parts = []
    lead = ""  # The +1, or the resist, that a later piece may share.
    for piece in pieces if pieces[1:] else []:
        more = _sharing(words, lead, piece, parts[-1]) if parts else None
        if not more:
            more, lead = _unjoined(words, piece), piece.partition(" ")[0]
        if not more:
            return None
        parts += more
    return parts


def _sharing(words: Vocabulary, lead: str, piece: str, before: Any) -> Parts | None:
    """The piece, read with the first word of the phrase before it."""
    if isinstance(before, tree.Defend | tree.Cure):  # These would take any words for a name.
        alone = _unjoined(words, piece)
        if alone and not isinstance(alone[0], tree.Afflict):
            return None
    elif not isinstance(before, tree.Modify | tree.GiveEdge):
        return None
    return _unjoined(words, f"{lead} {piece}")


def _refuse(words: Vocabulary, phrase: str) -> NoReturn:
    guess = _suggestion(words, _tidy(phrase))
    hint = f"Did you mean {guess}?" if guess else "/rules abilities lists the phrases."
    raise Refusal(f"I do not know the phrase {quote(phrase)}. {hint}{NOTE_ADVICE}")


def _suggestion(words: Vocabulary, text: str) -> str | None:
    """The phrase with its slips mended, or else the nearest example that this game reads."""
    examples = [form for phrase in PHRASES for form in phrase.forms if _is_phrase(words, form)]
    examples += [*words.timings, *(name.lower() for name in words.conditions)]
    terms = [*examples, *words.modifiable, *words.damage_types, *words.saves, *words.pools]
    terms += [JOINING, "all any"]  # These are no slips.
    known = {word for term in terms for word in re.findall("[a-z]{2,}", term.lower())}
    mended = re.sub("[a-z]{3,}", lambda m: nearest(m[0], sorted(known), 65) or m[0], text)
    return mended if _is_phrase(words, mended) else nearest(text, examples, 62)


def _subject(part: Any) -> object:
    """What it settles. Two phrases may not settle the same thing."""
    match part:
        case Setting():
            return part.field
        case tree.Cost():
            return "cost", part.resource
        case tree.Harm():
            return "harm", part.type, part.each_round
        case tree.Restore():
            return "restore", part.pool, part.each_round
        case tree.Afflict() | tree.Cure():
            return "condition", part.condition
        case tree.Modify():
            return "modify", part.what, bool(part.by.sides)
        case tree.GiveEdge():
            return "edge", part.what
        case tree.Defend():
            return "defend", part.type
        case tree.GiveTrait():
            return "trait", part.trait
    return _FIELDS.get(type(part)) or type(part)


def _joined(words: Vocabulary, fields: dict[str, Any], timing: str) -> str | None:
    """`swift, spell` is a swift spell."""
    if not (first := fields.get("timing")):
        return None
    for both in (f"{first} {timing}", f"{timing} {first}"):
        if (both := words.spellings.get(both, both)) in words.timings:
            return both
    return None


def timing_of(words: Vocabulary, does: Mechanics) -> Timing:
    return words.timings.get(does.timing, _BY_ITSELF)


def _with_defaults(words: Vocabulary, fields: dict[str, Any], *, item: bool) -> Mechanics:
    by_itself = fields.keys() & _WORK_BY_THEMSELVES
    usual = words.item_timings[0] if item else "" if by_itself else words.usual_timing
    does = replace(Mechanics(usual, Aim("self")), **_with_distances(words, fields))
    if does.passive and (does.timing or not (does.on_hit or does.when_hit)):
        return does
    does = replace(does, passive=False)  # Beside a trigger, it only says that it takes no action.
    timing = timing_of(words, does)
    for_whoever_is_hit = does.on_hit and (not does.outcomes or any(map(tree.arms, does.outcomes)))
    marks_the_attacker = does.when_hit and does.duration and not does.outcomes
    if "aim" not in fields and (does.hostile or for_whoever_is_hit or marks_the_attacker):
        does = replace(does, aim=Aim("foe"))
    elif "aim" not in fields and item and does.outcomes and not does.on_hit:
        does = replace(does, aim=Aim("ally"))
    if timing.tiered and not does.tier:
        does = replace(does, tier=1)
    if does.save and not does.save.result:
        harms = any(not harm.each_round for harm in does.every(tree.Harm))
        does = replace(does, save=replace(does.save, result="halves" if harms else "negates"))
    if not does.duration and any(map(tree.lasts, does.outcomes)):
        this_round = timing.whole_round and not item
        this_attack = (
            does.when_hit and does.guards and not any(map(tree.needs_turns, does.outcomes))
        )
        until: Until | None = "round" if this_round else "attack" if this_attack else None
        does = replace(does, duration=Duration(until=until))
    return does


def _with_distances(words: Vocabulary, fields: dict[str, Any]) -> dict[str, Any]:
    """Settle what a bare `touch` is, and whom an area or a range is for."""
    helps = any(map(tree.is_boon, fields["outcomes"]))
    side = fields["aim"].side if "aim" in fields else "ally" if helps else "foe"
    if fields.pop("touch", False):
        is_an_attack = words.touch and side != "ally"
        name, value = ("attack", tree.Attack(touch=True)) if is_an_attack else ("range", 0)
        if fields.setdefault(name, value) != value:
            raise Refusal(f"“touch” and the line's other {name} clash. Keep one of them.")
    if area := fields.get("area"):
        if side == "self" and area.shape == "radius":
            fields["area"] = replace(area, shape="around")
        if side == "self" or "aim" not in fields:
            fields["aim"] = Aim("ally" if helps else "creature", None)
    elif "range" in fields and helps and tree.Displace("teleport") not in fields["outcomes"]:
        fields.setdefault("aim", Aim("ally"))
    return fields
