"""Attacks in words, as the fifth edition and home-made notes have them.

Whatever its punctuation, one is a name, a bonus, perhaps some words of reach and range, and damage.
"""

import re
from typing import NamedTuple

from bot.rules.games.earthblood.notation.damage import DAMAGE_TYPE, DICE
from bot.rules.games.earthblood.notation.parts import ATTACKS, ENTRY
from bot.sheets.printed.distances import find_reach
from bot.sheets.printed.labels import ATTACK_FIELDS, FIELDS
from bot.sheets.rows import header_key

COUNTS = {"a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4}
COUNTS |= {"five": 5, "six": 6, "seven": 7, "eight": 8} | {str(n): n for n in range(1, 10)}

_AMOUNT = (
    rf"(?:\d{{0,3}} ?\( ?({DICE}) ?\)"
    rf"|({DICE}|\d{{1,3}}(?= (?:{DAMAGE_TYPE}|poison|damage|dmg)\b| [a-z]+ damage)))"
)
DAMAGE = re.compile(
    rf"(?<![\w/]){_AMOUNT}(?: ?\((?:avg|average)\.? \d+\))?"
    rf"(?: ?(?:magical |points of )?({DAMAGE_TYPE}|poison)\b)?(?: damage| dmg)?"
)
_WORD = r"[^\W\d][\w'-]{0,24}"
_FEET = r"\d{1,4}(?: ?/ ?\d{1,4})?(?: ?(?:ft|feet|foot|'))?"
_KIND = r"(?:(?:melee|ranged|or|weapon|spell|attacks?|atk|roll|bonus|to hit|hit)\b[ :,.]{0,3}){0,7}"
_AIM = (
    rf"(?:[ ,.;:/|(=>→-]|(?:to hit|hit|melee|ranged|attack|bonus|for|deal(?:s|ing)|damage|dmg)\b"
    rf"|(?:reach|range|thrown):? {_FEET}\)?|(?=\d+(?:/\d+)? ?(?:ft|feet|')){_FEET}\)?"
    r"|(?<=\()[a-z ]{3,30}\)|or(?= range)|(?:one|1|single) (?:target|creature)){1,24}?"
)
_ATTACK = re.compile(
    r"(?:^|(?<=[,;.|)] )|(?<= or )|(?<= and ))(?:or |and |\d\d?[.)] )?"
    r"(?:(?P<count>[2-9]|two|three|four) ?x? (?!hand))?"
    rf"(?P<name>(?:\+\d )?{_WORD}(?:[ /&]{{1,3}}{_WORD}){{0,5}}?(?: \+\d(?!\w))?)??"
    r"(?: ?[x*] ?(?P<times>[2-9]))?(?: ?\((?P<aside>[^()]{1,60})\))?[ .:,(-]{0,4}"
    rf"(?P<kind>{_KIND})(?:{_FEET}[.,; ]{{1,3}})??(?<![\w/+-])"
    r"(?P<bonus>[+-] ?\d{1,2}(?:/[+-]\d{1,2}){0,4})(?!\w)"
    rf"(?:(?P<aim>{_AIM})(?={DAMAGE.pattern})|(?P<worded>.{{0,160}}?(?<!to )\bhit:? ))"
)
_MAY_HOLD_ONE = re.compile(r"[+-] ?\d.{1,170}?(?:\dd\d|hit|\d [a-z]+(?:ing|age))")
_AND_MORE = re.compile(r",? (?:plus|and|\+) (?:an additional |an extra )?")
_TWO_HANDS = re.compile(
    rf"(?:,? or |,? \(|, )(?:{DAMAGE.pattern}[a-z ]{{0,20}} (?:two hands|two-handed|versatile)"
    rf"|(?:two-handed|versatile):? {DAMAGE.pattern})[a-z ]*"
)
_DISTANCE = re.compile(rf"\b(?:range|reach|thrown):? {_FEET}")
_IDLE = re.compile(
    r"\b(?:each|finesse|thrown|light|heavy|magical|two-handed|versatile|melee|none)\b"
)
_SHOT = re.compile(r"bow\b|\b(?:sling|pistol|musket|blowgun)\b")
_EDGES = " ,.;:()|-"


class Attack(NamedTuple):
    name: str
    numbers: str  # `+6 (2d8+4 bludgeoning)`
    ranged: bool
    aim: str  # Its reach or range, and its targets.
    has_poison: bool  # As damage, which a printed attack cannot deal.
    rest: str  # What else a hit does.
    many: int = 1

    @property
    def reach(self) -> int | None:
        return find_reach(self.aim.partition("reach ")[2].partition(" or ")[0], "")

    def times(self, count: int) -> str:
        """In the notation of the other layouts."""
        return f"{f'{count} ' * (count > 1)}{self.name} {self.numbers}"

    def __str__(self) -> str:
        return self.times(self.many)


def scan(text: str, *, ranged: bool = False) -> tuple[int, list[Attack]]:
    """Where in the text its attacks begin, and each of them."""
    text = text[:ENTRY].lower()
    if not _MAY_HOLD_ONE.search(text):
        return 0, []
    heads = [each for each in _ATTACK.finditer(text) if _is_of_an_attack(each)][:ATTACKS]
    ends = [*(each.start() for each in heads[1:]), len(text)]
    found = [_attack(e, text[e.end() : end], ranged) for e, end in zip(heads, ends, strict=False)]
    return heads[0].start() if heads else 0, found


def opens(line: str) -> bool:
    """Whether a line begins with an attack that has a name."""
    head = _MAY_HOLD_ONE.search(line := line[:300].lower()) and _ATTACK.match(line)
    return bool(head and head["name"] and _is_of_an_attack(head))


def _is_of_an_attack(head: re.Match[str]) -> bool:
    """`Init +2, 3d8 hit dice` is none."""
    field = FIELDS.get(header_key(head["name"] or ""), "attack")
    is_said = head["aim"] or head["kind"] or "to hit" in head["worded"]
    return bool(is_said) and field in (*ATTACK_FIELDS, "description")


def _damage(effect: str) -> tuple[list[tuple[str, str]], str]:
    """Each lot of dice and its type, and the text after them."""
    lots: list[tuple[str, str]] = []
    at = 0
    while (lot := DAMAGE.match(effect, at)) and not (lots and effect.startswith(" if", lot.end())):
        lots.append(((lot[1] or lot[2]).replace(" ", ""), lot[3] or ""))
        done = (_TWO_HANDS.match(effect, lot.end()) or lot).end()
        more = _AND_MORE.match(effect, done)
        at = more.end() if more else done
        if not more:
            break
    return lots, effect[at:]


def _attack(head: re.Match[str], effect: str, ranged: bool) -> Attack:
    lots, rest = _damage(effect)
    damage = " plus ".join(f"{dice} {kind.replace('poison', '')}".strip() for dice, kind in lots)
    if critical := re.match(r"(?:(?:[/,] ?| ?\()(?:1\d-20|20| ?x\d)\)?){1,3}", rest):
        damage += "".join(f"/{each}" for each in re.findall(r"1\d-20|x\d", critical[0]))
        rest = rest[critical.end() :]
    aside, aim = head["aside"] or "", head["aim"] or head["worded"]
    if (found := _DISTANCE.search(rest)) and len(rest) < 50:
        aim, rest = f"{aim} {found[0]}", rest.replace(found[0], "")
    rest = rest.strip(_EDGES).removesuffix(" or").removesuffix(" and").strip(_EDGES)
    rest = rest if re.search(r"\w", _IDLE.sub("", rest)) else ""
    name = re.sub(r"^actions | attacks$", "", head["name"] or "attack").replace("_", " ")
    kind = f"{aside} {head['kind']} {name if name in ('melee', 'ranged') else ''}"
    is_far = ranged or re.search(r"range|\d/\d", f"{kind} {aim}") or _SHOT.search(name)
    ranged = "melee" not in f"{kind} {aim}" and "reach" not in aim and bool(is_far)
    feet = re.search(r"\b([1-9]\d{0,3})(?: ?/ ?([1-9]\d{0,3}))?", f"{aim} {aside}" * ranged)
    numbers = head["bonus"].replace(" ", "") + " ranged" * ranged
    numbers += f" {'/'.join(filter(None, feet.groups()))} ft" if feet and int(feet[1]) > 5 else ""
    times = re.fullmatch(r"[x*] ?([2-9])|([2-9]) ?(?:x|attacks)", aside)
    count = head["count"] or head["times"] or (times[1] or times[2] if times else "1")
    has_poison = any(kind == "poison" for _, kind in lots)
    # This edition has no touch AC, and a name that ends in that word would be rolled against it.
    name = re.sub(r" touch$", "-touch", re.sub(r" (?:and|&|or) | ?/ ?", "-", name))
    numbers += f" ({damage})" if damage else ""
    return Attack(name, numbers, ranged, aim, has_poison, rest, COUNTS[count])
