"""Printed attack routines: `2 claws +9 (1d6+6) and bite +4 (1d6+3) or rock +3 ranged (2d6)`."""

import re
from collections.abc import Iterable

from bot.rules.games.earthblood.notation.damage import DICE, with_damage, write_damage
from bot.rules.games.earthblood.notation.parts import ATTACKS, PrintedAttack, Routine
from bot.rules.games.earthblood.notation.phrases import (
    SIZE,
    is_blank,
    masked,
    signed,
    split_outside,
    tidy_entry,
)
from bot.text.refusal import Refusal
from bot.text.wording import quote

_COUNT_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = re.compile(rf"([1-9]\d?|{'|'.join(_COUNT_WORDS)})(?: ?x)? (?!handed|bladed|weapon)")
_KINDS = r"(?: ?\b(?:melee|ranged|touch|incorporeal|attacks?)\b){0,4}"

# These two are matched against masked text. A name may hold a bonus of its own (`+1 battleaxe`),
# so the attack's bonus is the one that only its kind and damage follow.
_ROLLED = re.compile(
    r"(?P<name>.{1,90}?),? ?(?<![/\d])(?P<bonuses>[+-] ?\d{1,3}(?: ?/ ?[+-]? ?\d{1,3}){0,11})"
    rf"(?: to hit)?(?P<kinds>{_KINDS})"
    r"(?: (?P<feet>[1-9]\d{0,3}(?:/[1-9]\d{0,3})?) ?(?:ft\.?|'))?"
    rf"(?: ?\((?P<damage>_*)\)(?P<later_kinds>{_KINDS})| (?P<bare>\d{{0,3}}d\d.*))?"
    r"(?P<after> plus .+| ?\(_*\))?(?P<using> with [a-z][a-z -]{1,30})?"
)
_UNROLLED = re.compile(r"(?P<name>(?:[a-z]{1,20} )?(?:swarm|troop)(?: attack)?) ?\((_*)\)")

# A weapon's own bonus leads its name, or follows a word that is no weapon, or ends the name.
_ENHANCEMENT = re.compile(
    rf"(?:\bwith |^(?:(?:{SIZE}|mwk|masterwork|adamantine|mithral|silver|cold iron|primary"
    r"|rapid shot|manyshot|flurry of blows)[ /]){0,3})"
    r"[+-]\d{1,2}(?:/\+\d{1,2}|/mwk)? | \+[1-5]$"
    r"|[(\[][^()]{0,30}(?:str|\+\d)[^()]{0,30}[)\]]"
)
_BONUSES = r"[+-]\d[\d/+-]{0,50}"
_NAMELESS = rf"{_BONUSES}(?: to hit| ?\(| melee| ranged)"
_TOGETHER = rf",(?! ?{_NAMELESS})|\band\b|&|(?<=\))/(?! ?x?\d)"
_TWO_HANDS = re.compile(
    rf"(?:2|two) ([^()]{{1,60}}) ({_BONUSES}{_KINDS}) "
    rf"\(({DICE}[\d/x-]{{0,9}}), ({DICE}[\d/x-]{{0,9}})\)"
)
# Copying from a PDF can lose the comma at a line's end, so a damage bracket ends an attack too.
_LOST_COMMA = re.compile(
    rf"[+-]\d{{1,3}}{_KINDS} ?\(_*\) (?:plus )?"
    r"(?=(?:\+?\d{1,2} ){0,2}[a-z][a-z' -]{1,50}[+-]\d)"
)
_IRREGULAR = {"hoof": "hooves", "knife": "knives", "staff": "staves", "tooth": "teeth"}
_IRREGULAR |= {"foot": "feet", "antenna": "antennae", "leaf": "leaves"}


def read_routines(text: str, ranged: bool = False) -> tuple[Routine, ...]:
    """Every alternative in the text, or a refusal that names the piece that is not an attack.

    `ranged` is the kind of the attacks that do not say which they are.
    """
    routines, unread = scan_routines(text, ranged)
    if unread:
        raise Refusal(
            f"{quote(unread[0])} is not an attack that I can read. "
            "Write attacks like 2 claws +9 (1d6+6) and bite +4 (1d6+3)."
        )
    return routines


def scan_routines(text: str, ranged: bool = False) -> tuple[tuple[Routine, ...], list[str]]:
    """The attacks that are certain, and the pieces of text that are not."""
    # A star marks a footnote, unless it is a multiplier.
    text = re.sub(r"\*(?!\d)|[†‡]", "", tidy_entry(text)).rstrip(". ")
    if is_blank(text):
        return (), []
    routines = []
    unread = []
    weapon = ""
    for alternative in split_outside(text, r"\bor\b|;(?! and\b)"):
        routine = []
        for piece in _pieces(alternative):
            # Bonuses with no name are the last weapon's: `staff +5 (1d6+2) or +3/+3 (1d6+1)`.
            named = f"{weapon} {piece}" if weapon and re.match(_NAMELESS, piece) else piece
            try:
                attack = _attack(named, ranged)
            except Refusal:
                unread.append(piece)
                weapon = ""
            else:
                routine.append(attack)
                weapon = attack.name if attack.damage else ""
        if routine:
            routines.append(tuple(routine))
    if sum(map(len, routines)) > ATTACKS:
        raise Refusal(f"One entry can have at most {ATTACKS} attacks.")
    return tuple(routines), unread


def _pieces(alternative: str) -> list[str]:
    pieces: list[str] = []
    for piece in split_outside(alternative, f";|{_TOGETHER}"):
        if pieces and re.fullmatch(r"\+\d{1,2}(?: [a-z-]{1,20}){1,4}", pieces[-1]):
            piece = f"{pieces.pop()} {piece}"  # `+1 flaming, keen scimitar`
        if hands := _TWO_HANDS.fullmatch(piece):  # `2 daggers +3 (1d6+2, 1d6+1)`
            pieces += [f"{_singular(hands[1])} {hands[2]} ({hands[hand]})" for hand in (3, 4)]
            continue
        start = 0
        for match in _LOST_COMMA.finditer(masked(piece)):
            pieces.append(piece[start : match.end()].removesuffix("plus ").strip())
            start = match.end()
        pieces.append(piece[start:])
    return pieces


def _attack(piece: str, ranged: bool) -> PrintedAttack:
    mask = masked(piece)
    if match := _UNROLLED.fullmatch(mask):
        return with_damage(PrintedAttack(match["name"]), piece[match.start(2) : match.end(2)])
    rolled = _ROLLED.fullmatch(mask)
    if rolled is None:
        raise Refusal("An attack needs a name and a bonus.")
    found = {key: piece[slice(*rolled.span(key))].strip() for key in _ROLLED.groupindex}

    count, name = _counted(found["name"])
    bare_name = _ENHANCEMENT.sub("", name)
    if not any(map(str.isalpha, bare_name)) or re.search(r"[\d:+]", bare_name):
        raise Refusal("A number in an attack's name may be a count or another attack's bonus.")
    kinds = f"{found['kinds']} {found['later_kinds']}".split()
    words = name.split()
    ranged = "melee" not in kinds and (ranged or "ranged" in kinds or words[0] == "ranged")
    attack = PrintedAttack(
        f"{name} {found['using']}".strip(),
        count,
        bonuses=tuple(signed(bonus) for bonus in found["bonuses"].split("/")),
        ranged=ranged,
        feet=tuple(int(each) for each in found["feet"].split("/") if each and ranged),
        touch="touch" in kinds or words[-1] == "touch" or words[-2:] == ["touch", "attack"],
    )
    after = found["after"].removeprefix("plus ")
    if after.startswith("("):
        after = after[1:-1]
    return with_damage(attack, " plus ".join(filter(None, [found["damage"], found["bare"], after])))


def _counted(name: str) -> tuple[int, str]:
    match = _COUNT.match(name)
    if match is None:
        return 1, name
    count = int(match[1]) if match[1].isdigit() else _COUNT_WORDS.index(match[1]) + 1
    name = name[match.end() :]
    return count, _singular(name) if count > 1 else name


def _singular(name: str) -> str:
    for one, many in _IRREGULAR.items():
        if name.endswith(many):
            return name.removesuffix(many) + one
    if name.endswith(("ches", "shes", "sses")):
        return name[:-2]
    return name if name.endswith(("ss", "us", "is")) else name.removesuffix("s")


def _plural(name: str) -> str:
    for one, many in _IRREGULAR.items():
        if name.endswith(one):
            return name.removesuffix(one) + many
    plural = f"{name}es" if name.endswith(("ch", "sh", "ss")) else f"{name}s"
    return plural if _singular(plural) == name else name


def write_routines(routines: Iterable[Routine]) -> str:
    """The printed form, which `read_routines` reads back unchanged."""
    return " or ".join(" and ".join(map(_written, routine)) for routine in routines)


def _written(attack: PrintedAttack) -> str:
    words = [attack.name if attack.count == 1 else f"{attack.count} {_plural(attack.name)}"]
    if attack.bonuses:
        words.append("/".join(f"{bonus:+}" for bonus in attack.bonuses))
    if attack.ranged:
        words.append("ranged")
    if attack.touch:
        words.append("touch")
    if attack.feet:
        words.append(f"{'/'.join(map(str, attack.feet))} ft")
    if damage := write_damage(attack):
        words.append(f"({damage})")
    return " ".join(words)
