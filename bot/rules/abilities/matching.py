"""One phrase as people word it, matched to its parts. It may be several that run together."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.rules.abilities import readers, tree
from bot.rules.abilities.phrases.table import patterns
from bot.rules.abilities.readers import Ends, Parts, Setting
from bot.rules.abilities.tree import Aim, Amount, Duration, Scale
from bot.rules.abilities.vocabulary import Vocabulary, reworded
from bot.rules.state.effect import Addend
from bot.text import limits
from bot.text.cleaning import plain
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import quote

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
COUNTS = {word: count for count, word in enumerate(_NUMBERS.split(), 1)}
_MOST_WORDS = 18  # In one phrase, which bounds the time that it takes to refuse.
# What a rulebook puts before a phrase, and a line can do without.
_LEAD_IN = re.compile(
    r"(?:(?:and|also|to) )?(?:(?P<you>you) |(?:the |each )?targets? |it |they |which )?"
    r"(?:(?:can |may |must )?(?:gains?|gets?|has|have|grants?|gives?|takes?|suffers?|deals?"
    r"|inflicts?|makes?"
    r"|succeeds? on|rolls?|(?:is |are |be )?knocked|knocks?(?: it| them| the target)?|falls?"
    r"|is|are|be) )?"
    r"(?:an? )?(?P<rest>.+)"
)
_SCALED = re.compile(
    r"(?P<before>.+?)\.?(?: ?/ ?| per | (?P<whole>for every|for each) )"
    r"(?:(?P<levels>\d{1,2}) )?(?:(?:caster )?levels?|(?P<tier>tier))(?P<up> round(?:ed|ing) up)?"
    r"(?P<after>(?: (?!max)\S+)*?)(?: max(?:imum)?\.?(?: of)? \+?(?P<most>\d{1,4})\S*(?: [a-z]+)?)?"
)
_LIMITED = re.compile(
    r"(?P<before>.+?) (?:(?:against|vs\.?|versus) (?P<versus>.+)|(?:when|while) (?P<when>\D+)"
    r"|(?P<how>in melee|at range|on a charge)"
    r"|with (?:an? |the |your )?(?P<weapon>[a-z][a-z -]{1,30}))"
)
_NEXT_ATTACK = r"(?:on|to|for) (?:your|its|their|the) next attack(?: roll)?"


@lru_cache(maxsize=4096)
def tidy(phrase: str) -> str:
    text = plain(phrase).strip(" .!")
    text = re.sub(r"(?<=\d) ?([+-]) ?(?=\d*d\d|\d+\b(?! ?(?:to|on)\b))", r"\1", text)  # 1d8 + 3
    text = re.sub(r"(?:^|(?<= ))([+-]) (?=d?\d)", r"\1", text)  # + 2 ac
    text = re.sub(r"(?<=\d)(?=[a-z]{2})", " ", text)  # 3rounds
    text = re.sub(r"(?<=[a-z]) ?[:=]|[()]", " ", text)  # tier: 2, and will (dc 15)
    number = rf"\b(?<!with )({'|'.join(COUNTS)})\b(?![-'])"
    return " ".join(re.sub(number, lambda m: str(COUNTS[m[1]]), text).split())


@lru_cache(maxsize=4096)  # The lines of a library share most of their phrases.
def parts(words: Vocabulary, phrase: str) -> Parts | None:
    """None if it is not understood. What is understood but wrong is refused."""
    text = tidy(phrase)
    if len(text.split()) > _MOST_WORDS:
        return None
    return _joined(words, text) or _save_or(words, text) or _qualified(words, text, _joined)


def is_phrase(words: Vocabulary, text: str) -> bool:
    try:
        return bool(parts(words, text))
    except Refusal:
        return False


@lru_cache(maxsize=1024)  # Finding where phrases meet tries the same words many times over.
def _exact(words: Vocabulary, text: str) -> Parts | None:
    for pattern, phrase in patterns(words):
        if (found := pattern.fullmatch(text)) and (read := phrase.read(found, words)):
            return read
    return None


def _one(words: Vocabulary, text: str) -> Parts | None:
    """One phrase, with whatever scales it, limits it or leads into it."""
    return _unled(words, text) or _led(words, text)


def _unled(words: Vocabulary, text: str) -> Parts | None:
    if read := _scaled(words, text) or _exact(words, text):
        return read
    other = reworded(words, text)
    return _joined(words, other) if other and other != text else _limited(words, text)


def _led(words: Vocabulary, text: str) -> Parts | None:
    """`you gain +2 ac`, `the target is knocked prone`"""
    found = _LEAD_IN.fullmatch(text)
    if not found or found["rest"] == text:
        return None
    read = _unled(words, found["rest"])
    if read and isinstance(read[0], Aim | Duration):
        return None
    if not (read and found["you"]) or isinstance(read[0], tree.Attack | tree.Cost):
        return read
    is_a_boon = all(isinstance(e, tree.Outcome) and tree.is_boon(e) for e in read)
    return [*read, Setting("own", True)] if is_a_boon else None


def _scaled(words: Vocabulary, text: str) -> Parts | None:
    """`1d6 fire per level (max 10d6)`, `1 min/level`, `1 foe per 2 levels`"""
    found = _SCALED.fullmatch(text) if "level" in text or "tier" in text else None
    read = found and _exact(words, found["before"] + found["after"])
    if not found or not read or (found["tier"] and isinstance(read[0], tree.Harm | tree.Restore)):
        return None
    levels = 2 if found["tier"] else within(int(found["levels"] or 1), 1, 40, "A number of levels")
    scale = Scale(levels, bool(found["up"] or found["tier"]) and levels > 1)

    def capped(each: int) -> Scale:
        most = within(int(found["most"]), each, limits.AMOUNT, "The max") if found["most"] else 0
        return replace(scale, most=most // each)

    def amount(base: Amount) -> Amount:
        first, *others = base.addends
        if base.plus or base.per_tier or base.score:
            raise Refusal(f"{quote(text)} scales in two ways. Keep one of them.")
        if not others or found["whole"]:
            return replace(base, scale=capped(abs(first.number)))
        if others == [Addend(1)] and levels == 1:
            return Amount((first,), plus=capped(1))
        raise Refusal(
            f"How much of {quote(text)} scales? For all of it, write for every in place of per. "
            "For the last number alone, write such as 1d8+level or 1d8+half level."
        )

    match part := read[0]:
        case tree.Harm() | tree.Restore() | tree.Drain() | tree.Sap():
            return [replace(part, amount=amount(part.amount))]
        case Duration(rounds=Amount() as rounds) if (
            not found["most"] or "r" in found["before"][-6:]
        ):
            return [Duration(amount(rounds))]
        case Aim(most=int() as most) if part.side != "self":
            return [replace(part, scale=capped(most)), *read[1:]]
        case tree.Modify() if not part.score and part.what != tree.MISS_CHANCE:
            return [replace(part, scale=capped(abs(part.by.number)))]
    return None


def _limited(words: Vocabulary, text: str) -> Parts | None:
    """`+2 saves vs poison`, `+1 attack and damage when mounted`"""
    found = _LIMITED.fullmatch(text)
    if (
        not found
        or len(re.findall(r"[+-]\w|advantage|%", re.sub(r"\w-\w", "", found["before"]))) != 1
    ):
        return None
    if _exact_or_none(words, text[found.end("before") + 1 :], tree.Trigger, Duration, Ends, Aim):
        return None
    read = _joined(words, found["before"])
    if not read or not all(isinstance(e, tree.Modify | tree.GiveEdge) for e in read):
        return None
    if any(each.versus or each.when for each in read):  # It can be limited in one way only.
        return None
    if found["how"] or found["weapon"]:
        is_of_attacks = all(each.what in ("attack", "damage", "crit") for each in read)
        term = {"in melee": "melee", "at range": "ranged", "on a charge": "charge"}.get(
            found["how"]
        ) or f"with {found['weapon']}"
        is_a_weapon = not re.search(
            r"advantage|\b(?:and|or|vs|against|when|in|weapons?|attacks?)\b", term
        )
        fits = found["how"] or (is_of_attacks and is_a_weapon)
        return [replace(each, versus=(term,)) for each in read] if fits else None
    if found["versus"]:
        versus = readers.read_terms(found["versus"], words, any_noun=True)
        return [replace(each, versus=versus) for each in read] if versus else None
    proviso = _exact(words, f"when {found['when']}")
    if proviso and isinstance(proviso[0], tree.Proviso):
        if not proviso[0].of_target or proviso[0].negated or proviso[0].most_level:
            return [*read, *proviso, Setting("tests_one", len(read))]
        return [replace(each, versus=proviso[0].any_of) for each in read]
    when = found["when"]
    return [replace(each, when=when) for each in read] if len(when) <= limits.NAME else None


def _exact_or_none(words: Vocabulary, text: str, *kinds: type) -> bool:
    """Whether it is a phrase of one of those kinds."""
    try:
        read = _exact(words, text)
    except Refusal:
        return False
    return bool(read and isinstance(read[0], kinds))


def _save_or(words: Vocabulary, text: str) -> Parts | None:
    """`body save or knocked prone`, `stunned unless it makes a will save`"""
    found = re.fullmatch("(?P<save>.+?) or (?P<rest>.+)", text) or re.fullmatch(
        "(?P<rest>.+?) (?:unless|on a failed|if it fails) (?P<save>.+)", text
    )
    save = found and _unjoined(words, found["save"].replace("passes", "makes"))
    if not found or not save or not any(isinstance(e, tree.Save) and not e.result for e in save):
        return None
    rest = _joined(words, found["rest"]) or _qualified(words, found["rest"], _joined)
    outcomes = tuple(each for each in rest or () if isinstance(each, tree.Outcome))
    return [*save, *rest, Setting("or_else", outcomes)] if rest and outcomes else None


def _qualified(words: Vocabulary, text: str, read: Any = _one, depth: int = 2) -> Parts | None:
    """A phrase beside what only qualifies one, with no comma: `frightened 1d4 rounds`."""
    on_it = re.fullmatch(rf"(advantage|[+-]\w+(?: \w+)?? ?(?:bonus)?) {_NEXT_ATTACK}", text)
    if on_it and (attack := _exact(words, f"{on_it[1]} on attack")):
        return [*attack, Ends("next attack")]
    for space in re.finditer(" ", text):
        first, second = text[: space.start()], text[space.end() :]
        for qualifier, other in ((first, second), (second, first)):
            if not (own := _qualifier(words, qualifier)):
                continue
            rest = read(words, other) or (depth > 1 and _qualified(words, other, read, depth - 1))
            if rest:
                return own + rest if qualifier is first else rest + own
    return None


def _qualifier(words: Vocabulary, text: str) -> Parts | None:
    try:
        read = _scaled(words, text) or _exact(words, text)
    except Refusal:
        return None
    first = read[0] if read else None
    kinds = tree.Save, Duration, tree.Area, tree.Trigger, Ends
    is_targets = isinstance(first, Aim) and re.match(r"(?:all|each|every|\d|up to|against) ?", text)
    is_one = isinstance(first, Setting) and first.field in ("tier", "range")
    return read if isinstance(first, kinds) or is_targets or is_one else None


def _unjoined(words: Vocabulary, text: str) -> Parts | None:
    return _one(words, text) or _qualified(words, text, depth=1)


def _joined(words: Vocabulary, text: str) -> Parts | None:
    """One phrase, or several run together: `+1 attack and damage for 3 rounds`."""
    if whole := _unjoined(words, text):
        return whole
    # A number starts a piece, as in `+2 attack -1 ac`, or ends one, as in `attack +2 ac -1`.
    joints = (r" (?=for (?!every|each)|until |or until |[+-]d?\d)", r"(?<=\d) ")
    splits = (re.split(rf" (?:and|plus|&|\+) |{joint}", text) for joint in joints)
    if re.fullmatch(r"(?:[a-z ]+[+-]\d+)+", text):
        return next(filter(None, (_pieced(words, pieces) for pieces in splits)), None)
    led = _LEAD_IN.fullmatch(text)
    read = _pieced(words, next(splits))
    if read or not led or led["rest"] == text:
        return read
    read = _pieced(words, re.split(rf" (?:and|plus|&|\+) |{joints[0]}", led["rest"]))
    return read and read + [Setting("own", True)] * bool(led["you"])


def _pieced(words: Vocabulary, pieces: list[str]) -> Parts | None:
    found: Parts = []
    lead = ""  # The +1, or the resist, that a later piece may share.
    for piece in pieces if pieces[1:] else []:
        more = _sharing(words, lead, piece, found[-1]) if found else None
        if not more:
            more, lead = _unjoined(words, piece), piece.partition(" ")[0]
            if more and isinstance(more[0], tree.Modify) and more[0].kind:
                lead += f" {more[0].kind}"
        if not more:
            return None
        found += more
    # In `+1 ac and +2 saves vs poison`, nobody can say what the limit is for.
    limited = [
        bool(e.versus or e.when) for e in found if isinstance(e, tree.Modify | tree.GiveEdge)
    ]
    return None if limited[-1:] == [True] and not all(limited) else found


def _sharing(words: Vocabulary, lead: str, piece: str, before: Any) -> Parts | None:
    """The piece, read with the first word of the phrase before it."""
    if isinstance(before, tree.Defend | tree.Cure):  # These would take any words for a name.
        alone = _unjoined(words, piece)
        if alone and not isinstance(alone[0], tree.Afflict):
            return None
    elif not isinstance(before, tree.Modify | tree.GiveEdge):
        return None
    return _unjoined(words, f"{lead} {piece}")
