"""The fifth edition's Multiattack and breath, in the words of the other layouts."""

import re
from itertools import islice, product

from bot.rules.games.earthblood.notation.damage import DICE
from bot.sheets.printed.worded_attacks import COUNTS, Attack

TRAIT = re.compile(r"([^\W\d][^.:()]{0,40}?|\+\d [^.:()]{1,40}?)(?: ?\(([^()]{1,60})\))? ?[.:] ")
SCORE = r"\b(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?\b"
SAVES = {"str": "fortitude", "con": "fortitude", "dex": "reflex"}
SAVES |= dict.fromkeys(("int", "wis", "cha"), "will")
_MOST_ROUTINES = 6
_ANY_ATTACK = re.compile(r"(?: (melee|ranged))?(?: weapon)?(?: attacks)?(?: per \w+)?")


def read_multiattack(text: str, attacks: list[Attack]) -> tuple[list[str], bool]:
    """The routines that a Multiattack allows, and whether they are all that it says."""
    text = re.sub(r"[.,;] (?:or|alternatively,) (?:it|she|he) ", " or it ", text.lower())
    text = text.replace("melee or ranged attacks", "attacks").replace("×", "x")
    text = re.sub(r"(?<=\d) ?x\b", "", re.sub(r"([a-z]+) \(?x ?(\d)\)?", r"\2 \1", text))
    if "any combination" in text:
        text = re.sub(r" and (?!uses|can|casts)", " or ", text)
    if not re.search(rf"\b(?:{'|'.join(COUNTS)}|makes?)\b", text):  # `Bite and claws.`
        text = "one " + re.sub(r" (?:and|\+|&) |, ", " and one ", text)
    text = re.sub(rf"^(?=(?:{'|'.join(COUNTS)}) )(?!an? )", "makes ", text)
    sentences = [each for each in re.split(r"[.;](?: |$)", text) if each]
    counting = [each for each in sentences if re.search(r"\bmakes? |\battacks (?:tw|thr)", each)]
    if not counting:
        return [], False
    before, said = re.split(r"\b(?:makes?|attacks) ", counting[0], maxsplit=1)
    if re.search(r"\b(?:if|while|when)\b", before):
        return [], False
    said, *others = re.split(r",? (?:and|or)(?: it)?(?: can)? (?:uses?|casts?)\b", said)
    routines: list[str] = []
    for choice in re.split(rf",? or (?:it makes )?(?=(?:{'|'.join(COUNTS)}) (?!with))", said):
        if not (found := _routines(choice, attacks)):
            return routines, False
        routines += found
    return routines, not (others or sentences[1:] or "use" in before)


def _routines(said: str, attacks: list[Attack]) -> list[str]:
    """`three attacks: one with its bite and two with its claws`, or `two melee attacks`."""
    _, *parts = re.split(rf"\b({'|'.join(COUNTS)})\b", said)
    counted = [(COUNTS[n], words) for n, words in zip(parts[::2], parts[1::2], strict=True)]
    named = [(count, _named(words, attacks)) for count, words in counted]
    if len(named) > 1 and not named[0][1]:  # A total, and then its parts.
        if named.pop(0)[0] != sum(count for count, _ in named):
            return []
    elif len(named) == 1 and not named[0][1]:
        kind = _ANY_ATTACK.fullmatch(counted[0][1])
        fitting = [a for a in attacks if kind and kind[1] in (None, ("melee", "ranged")[a.ranged])]
        named = [(named[0][0], fitting)]
    choices = [[attack.times(count) for attack in which] for count, which in named]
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


def as_printed(text: str) -> str:
    """`DC 13 Dexterity saving throw, taking 24 (7d6) fire damage` in the other layouts' words."""
    text = re.sub(rf"\d{{1,3}} \(({DICE})\)(?: poison)?", r"\1", text.lower())
    text = re.sub(rf"{SCORE}(?= sav)", lambda score: SAVES[score[1]], text)
    return text if "half" in text else f"{text} negates"
