"""Damage reduction, resistances, immunities, vulnerabilities and healing, as they are printed.

Each `scan_` function returns what is certain and the pieces of text that are not. Its `read_`
twin is for typed fields, and refuses such a piece by name.
"""

import re
from typing import TypeVar

from rapidfuzz.distance import OSA

from bot.rules.games.earthblood.notation.damage import DAMAGE_TYPE, DAMAGE_TYPES, damage_type
from bot.rules.games.earthblood.notation.parts import DamageReduction, Regeneration
from bot.rules.games.earthblood.notation.phrases import is_blank, split_outside, tidy_entry
from bot.text.refusal import Refusal
from bot.text.wording import quote

T = TypeVar("T")
HALF = 0  # The amount of a resistance that halves.

_WORDS = r"[^\W\d_][^\W\d_]{0,24}(?:[ '/-]{1,2}[^\W\d_]{1,25}){0,5}"
_LIST = r"[,;&]|\b(?:and|or)\b"
_BYPASS = (
    "adamantine|cold iron|silver|magic|epic|good|evil|lawful|law|chaotic|chaos"
    "|bludgeoning|piercing|slashing"
)
_IMMUNITY = (
    rf"{DAMAGE_TYPE}|poisons?|diseases?|paralysis|petrification|polymorph(?:ing)?|stun(?:ning)?"
    r"|(?:magic )?sleep(?: effects)?|(?:charm|fear|death|mind-affecting)(?: effects)?|magic"
    r"|critical hits|energy drain|ability (?:damage|drain)|weapon damage|confusion|bleed"
    r"|fatigue|exhaustion|(?:undead|construct|plant|ooze|elemental|swarm) traits"
)

# How a list of special qualities opens each defense, and what may go on with it after a comma.
_QUALITIES = {
    "dr": (r"(?:damage reduction|dr) ?(?=\d)", _BYPASS),
    "immune": (r"immun(?:e|ity|ities)(?: to)? ", _IMMUNITY),
    "vulnerable": (r"vulnerab(?:le|ility|ilities)(?: to)? ", DAMAGE_TYPE),
    "resist": (
        rf"(?:energy )?resist(?:ances?|ant)?(?: to)? (?=(?:{DAMAGE_TYPE})\b)",
        rf"(?:{DAMAGE_TYPE})(?: \d{{1,3}})?",
    ),
    "regeneration": (r"regeneration (?=\d)", None),
    "fast_healing": (r"fast healing (?=\d)", None),
}
_TYPE_FIRST = re.compile(
    rf"((?:{DAMAGE_TYPE})(?: and (?:{DAMAGE_TYPE}))?) (resistance|immunity|vulnerability)\b"
)


def read_dr(text: str) -> tuple[DamageReduction, ...]:
    return _whole(scan_dr(text), "damage reduction", "10/silver or 5/—")


def read_resistances(text: str) -> dict[str, int]:
    return _whole(scan_resistances(text), "a resistance", "fire 10, cold half")


def read_kinds(text: str) -> tuple[str, ...]:
    """A list of immunities or vulnerabilities."""
    return _whole(scan_kinds(text), "a kind of harm", "fire, poison")


def read_regeneration(text: str) -> Regeneration | None:
    return _whole(scan_regeneration(text), "regeneration", "5 (acid or fire)")


def _whole(scanned: tuple[T, list[str]], what: str, example: str) -> T:
    value, unread = scanned
    if unread:
        raise Refusal(f"I cannot read {quote(unread[0])} as {what}. Write it like {example}.")
    return value


def _opened(text: str, opening: str) -> str:
    text = re.sub(rf"^(?:{opening})\b:? ?", "", tidy_entry(text).replace("*", "")).strip(" .,;")
    return "" if is_blank(text) else text


def _is_slip(word: str) -> bool:
    """Whether it is a type of damage misspelt, which as a kind of its own would stop nothing."""
    types = (each for each in (*DAMAGE_TYPES, "poison") if each[0] == word[0])
    return damage_type(word) not in DAMAGE_TYPES and any(OSA.distance(word, e) == 1 for e in types)


def scan_dr(text: str) -> tuple[tuple[DamageReduction, ...], list[str]]:
    found = []
    unread = []
    text = _opened(text, "dr|damage reduction")
    for piece in split_outside(text, r"(?:[,;]|\band\b) ?(?:dr )?(?=\d{1,3} ?/)|;"):
        piece = piece.strip(" ,")
        match = re.fullmatch(r"(\d{1,3}) ?/ ?(.*)", piece)
        if match and is_blank(match[2]):
            found.append(DamageReduction(int(match[1])))
        elif match and (bypass := _bypass(match[2])):
            found.append(DamageReduction(int(match[1]), *bypass))
        else:
            unread.append(piece)
    return tuple(found), unread


def _bypass(text: str) -> tuple[tuple[str, ...], bool] | None:
    words = tuple(split_outside(text, _LIST))
    needs_all = bool(re.search(r"\band\b|&", text))
    needs_one = bool(re.search(r"\bor\b", text))
    if not words or (len(words) > 1 and needs_all == needs_one):
        return None
    if all(re.fullmatch(r"\+\d|[a-z]{2,20}(?:[ -][a-z]{2,20})?", word) for word in words):
        return words, needs_all
    return None


def scan_resistances(text: str) -> tuple[dict[str, int], list[str]]:
    found: dict[str, int] = {}
    unread = []
    waiting: list[str] = []  # In `cold and fire 10`, cold waits for the amount.
    text = _opened(text, "resist(?:ances?)?(?: to)?")
    for piece in split_outside(text, r"[,;&]|\band\b|(?<=\d) (?=[a-z]{3,12} \d)"):
        match = re.fullmatch(r"([a-z]{3,20}(?: energy)?):? ?(?:(\d{1,3})|\b(half))", piece)
        amount = int(match[2] or HALF) if match else 0
        if match and (_is_slip(match[1]) or not (amount or match[3])):
            unread.append(piece)
        elif match and found.get(damage_type(match[1]), amount) == amount:
            found |= dict.fromkeys(map(damage_type, [*waiting, match[1]]), amount)
            waiting = []
        elif re.fullmatch(DAMAGE_TYPE, piece):
            waiting.append(piece)
        else:
            unread.append(piece)
    return found, unread + waiting


def scan_kinds(text: str) -> tuple[tuple[str, ...], list[str]]:
    found = []
    unread = []
    text = _opened(text, "(?:immun|vulnerab)(?:e|le|ity|ities)(?: to)?")
    for piece in split_outside(text, _LIST):
        known = re.findall(rf"\b(?:{_IMMUNITY})\b", piece)
        if re.fullmatch(r"crit(?:ical)?s?(?: hits?)?", piece):
            found.append("critical hits")
        elif piece == "poisons":
            found.append("poison")
        elif " ".join(known) == piece:  # More than one, where a line's end lost its comma.
            found += known
        elif re.fullmatch(rf"(?:{DAMAGE_TYPE}) damage", piece):
            found.append(piece.removesuffix(" damage"))
        elif re.fullmatch(_WORDS, piece) and not _is_slip(piece):
            found.append(piece)
        else:
            unread.append(piece)
    return tuple(dict.fromkeys(map(damage_type, found))), unread


def scan_regeneration(text: str) -> tuple[Regeneration | None, list[str]]:
    text = _opened(text, "regeneration")
    if not text:
        return None, []
    match = re.fullmatch(r"(\d{1,3})(?: ?\((.*)\)| ?/ ?(.*))?", text)
    if match is None:
        return None, [text]
    condition = match[2] or match[3] or ""
    stopped_by = what_stops_regeneration(condition)
    unread = [condition] if condition and not stopped_by else []
    return Regeneration(int(match[1]), stopped_by), unread


def what_stops_regeneration(text: str) -> tuple[str, ...]:
    """`acid or fire`, or `good weapons, good spells`. Empty unless each is a plain kind."""
    text = re.sub(r"-aligned|\b(?:weapons?|spells?|effects?|damage|attacks?)\b", "", text)
    kinds = split_outside(text, _LIST)
    # `good and silver` asks for both in one weapon, which a list of alternatives cannot say.
    if re.search(rf"(?:{_BYPASS}) and (?:{_BYPASS})", text):
        return ()
    if all(re.fullmatch(f"{DAMAGE_TYPE}|{_BYPASS}", kind) for kind in kinds):
        return tuple(dict.fromkeys(map(damage_type, kinds)))
    return ()


def sort_qualities(text: str) -> tuple[list[tuple[str, str]], list[str]]:
    """The defenses in a list of special qualities, each as (field, text), and the other items.

    Commas separate the qualities and also a defense's own list, as in `immunity to cold, fire,
    and poison, low-light vision`, so a defense goes on only while its items are of its kind.
    """
    defenses: list[tuple[str, str]] = []
    others = []
    goes_on = None
    for item in split_outside(text, "[,;]"):
        lower = item.lower().rstrip(".").removeprefix("and ")
        if match := _TYPE_FIRST.match(lower):
            lower = f"{match[2]} to {match[1]}{lower[match.end() :]}"
        for field, (opening, kind) in _QUALITIES.items():
            if match := re.match(opening, lower):
                defenses.append((field, lower[match.end() :]))
                goes_on = kind
                break
        else:
            if goes_on and all(re.fullmatch(goes_on, each) for each in split_outside(lower, _LIST)):
                field, so_far = defenses.pop()
                defenses.append((field, f"{so_far}, {item.lower()}"))
            else:
                others.append(item)
                goes_on = None
    return defenses, others
