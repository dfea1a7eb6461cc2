"""The fifth edition's attacks, which are sentences, in the notation of the other layouts."""

import re
from itertools import islice, product
from typing import NamedTuple

from bot.rules.games.earthblood.notation.damage import DAMAGE_TYPE, DICE
from bot.sheets.printed.distances import find_reach

_NAME = r"([^\W\d][^.:()]{0,40}?|\+\d [^.:()]{1,40}?)(?: ?\(([^()]{1,60})\))?"
TRAIT = re.compile(rf"{_NAME} ?[.:] ")
_ATTACK = re.compile(
    rf"{_NAME}(?: ?[.:,] ?| - | )"
    r"(?P<kind>(?:melee|ranged|weapon|spell|attack)[a-z ]{0,35}[:,]? ?)?"
    r"(?P<bonus>[+-] ?\d{1,2}(?:/[+-]\d{1,2}){0,4})(?P<to_hit> to hit)?(?!\w)"
)
_AMOUNT = rf"(?:\d{{1,3}} ?\( ?({DICE}) ?\)|({DICE}|\d{{1,3}}(?= [a-z]+ damage| damage)))"
_DAMAGE = re.compile(rf"(?<![\w/]){_AMOUNT}(?: ({DAMAGE_TYPE}|poison))?(?: damage)?")
_AND_MORE = re.compile(r",? (?:plus|and|\+) (?:an additional |an extra )?")
_TWO_HANDS = re.compile(
    rf"(?:,? or | \(){_DAMAGE.pattern}[a-z ]{{0,20}} (?:two hands|two-handed|versatile)[a-z ]*"
)
_MOST_ROUTINES = 6
_COUNTS = {"a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4}
_COUNTS |= {"five": 5, "six": 6, "seven": 7, "eight": 8} | {str(n): n for n in range(1, 10)}


class Attack(NamedTuple):
    name: str
    numbers: str  # `+6 (2d8+4 bludgeoning)`
    ranged: bool
    aim: str  # Its reach or range, and its targets.
    has_poison: bool  # As damage, which Earthblood does not have.
    rest: str  # What else a hit does.

    @property
    def reach(self) -> int | None:
        return find_reach(self.aim.partition("reach ")[2].partition(" or ")[0], "")


def read_attack(text: str) -> Attack | None:
    """`Slam. Melee Weapon Attack: +6 to hit, reach 5 ft. Hit: 13 (2d8 + 4) bludgeoning damage.`"""
    text = text.lower().removeprefix("actions ")
    if not (opening := _ATTACK.match(text)):
        return None
    kind = opening["kind"] or ""
    aim, hit, effect = text[opening.end() :].partition("hit: ")
    if not hit:
        first = _DAMAGE.search(aim, 0, 70)
        is_attack = kind or opening["to_hit"] or (first and not aim[: first.start()].strip(" ,(;"))
        if not first or not is_attack:
            return None
        aim, effect = aim[: first.start()], aim[first.start() :]
    lots: list[tuple[str, str]] = []
    at = 0
    while (lot := _DAMAGE.match(effect, at)) and not (lots and effect.startswith(" if", lot.end())):
        lots.append(((lot[1] or lot[2]).replace(" ", ""), lot[3] or ""))
        done = (_TWO_HANDS.match(effect, lot.end()) or lot).end()
        more = _AND_MORE.match(effect, done)
        at = more.end() if more else done
        if not more:
            break
    damage = " plus ".join(f"{dice} {kind.replace('poison', '')}".strip() for dice, kind in lots)
    rest = effect[at:].strip(" ,.;)")
    if critical := re.match(r"(?:/ ?(?:1\d-20|20| ?x\d)){1,3}", rest):
        damage, rest = damage + critical[0], rest[critical.end() :].strip(" ,.;)")
    if found := re.match(r"\(?(?:range|reach):? [\d/]+(?: ft)?", rest):
        aim, rest = f"{aim} {found[0]}", rest[found.end() :].strip(" ,.;)")
    ranged = "melee" not in kind and "range" in f"{opening[2]} {kind} {aim}"
    numbers = f"{opening['bonus']}{' ranged' * ranged}" + (f" ({damage})" if damage else "")
    has_poison = any(kind == "poison" for _, kind in lots)
    # This edition has no touch AC, and a name that ends in that word would be rolled against it.
    name = re.sub(r" touch$", "-touch", opening[1].strip())
    return Attack(name, numbers, ranged, aim, has_poison, rest)


def read_multiattack(text: str, attacks: list[Attack]) -> tuple[list[str], bool]:
    """The routines that a Multiattack allows, and whether they are all that it says."""
    text = re.sub(r"[.,;] (?:or|alternatively,) (?:it|she|he) ", " or it ", text.lower())
    text = re.sub(rf"^(?=(?:{'|'.join(_COUNTS)}) )(?!an? )", "makes ", text)
    sentences = [each for each in re.split(r"[.;](?: |$)", text) if each]
    counting = [each for each in sentences if re.search(r"\bmakes? |\battacks (?:tw|thr)", each)]
    if not counting:
        return [], False
    before, said = re.split(r"\b(?:makes?|attacks) ", counting[0], maxsplit=1)
    if re.search(r"\b(?:if|while|when)\b", before):
        return [], False
    said, *others = re.split(r",? (?:and|or)(?: it)?(?: can)? (?:uses?|casts?)\b", said)
    routines: list[str] = []
    for choice in re.split(rf",? or (?:it makes )?(?=(?:{'|'.join(_COUNTS)}) (?!with))", said):
        if not (found := _routines(choice, attacks)):
            return routines, False
        routines += found
    return routines, not (others or sentences[1:] or "use" in before)


def _routines(said: str, attacks: list[Attack]) -> list[str]:
    """`three attacks: one with its bite and two with its claws`, or `two melee attacks`."""
    _, *parts = re.split(rf"\b({'|'.join(_COUNTS)})\b", said)
    counted = [(_COUNTS[n], words) for n, words in zip(parts[::2], parts[1::2], strict=True)]
    named = [(count, _named(words, attacks)) for count, words in counted]
    if len(named) > 1 and not named[0][1]:  # A total, and then its parts.
        if named.pop(0)[0] != sum(count for count, _ in named):
            return []
    elif len(named) == 1 and not named[0][1]:
        kind = re.fullmatch(r"(?: (melee|ranged))?(?: weapon)?(?: attacks)?", counted[0][1])
        fitting = [a for a in attacks if kind and kind[1] in (None, ("melee", "ranged")[a.ranged])]
        named = [(named[0][0], fitting)]
    choices = [[_times(count, attack) for attack in which] for count, which in named]
    has_choice = any(each[1:] for each in choices)
    if not choices or (has_choice and " or " not in said and _named(said, attacks)):
        return []
    return [" and ".join(each) for each in islice(product(*choices), _MOST_ROUTINES)]


def _named(words: str, attacks: list[Attack]) -> list[Attack]:
    """The attacks that the words name, where `greatclub` does not name a club."""
    words = words.replace(" touch", "-touch")
    found = [a for a in attacks if re.search(rf"\b{re.escape(_one(a.name))}(?:e?s)?\b", words)]
    if not found:  # By its last word, if that is no other's.
        found = [a for a in attacks if re.search(rf"\b{re.escape(a.name.split()[-1])}\b", words)]
        found = found if len(found) == 1 else []
    return [a for a in found if not any(a.name != b.name and a.name in b.name for b in found)]


def _one(name: str) -> str:
    return name if name.endswith(("ss", "us")) else name.removesuffix("s")


def _times(count: int, attack: Attack) -> str:
    return f"{count} {attack.name} {attack.numbers}" if count > 1 else written(attack)


def written(attack: Attack) -> str:
    return f"{attack.name} {attack.numbers}"


def as_printed_breath(text: str) -> str:
    """`DC 13 Dexterity saving throw, taking 24 (7d6) fire damage` in the other layouts' words."""
    text = re.sub(rf"\d{{1,3}} \(({DICE})\)(?: poison)?", r"\1", text.lower())
    for score, save in {"constitution": "fort", "dexterity": "ref", "wisdom": "will"}.items():
        text = text.replace(f"{score} sav", f"{save} sav")
    return text if "half" in text else f"{text} negates"
