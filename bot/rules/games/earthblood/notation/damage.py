"""What the brackets after an attack hold: `1d8+4/19-20 plus 1d6 fire and grab`."""

import re
from dataclasses import replace

from bot.rules.games.earthblood.notation.parts import PrintedAttack, PrintedDamage
from bot.rules.games.earthblood.notation.phrases import split_outside
from bot.text.refusal import Refusal
from bot.text.wording import quote

DAMAGE_TYPES = (
    *("acid", "cold", "electricity", "fire", "sonic", "force", "vital", "nonlethal"),
    *("bludgeoning", "piercing", "slashing", "negative energy", "positive energy"),
    *("lightning", "thunder", "necrotic", "radiant", "psychic"),
)
_SPELLINGS = {
    "b": "bludgeoning",
    "p": "piercing",
    "s": "slashing",
    "electric": "electricity",
    "electrical": "electricity",
    "subdual": "nonlethal",
    "non-lethal": "nonlethal",
    "negative": "negative energy",
    "positive": "positive energy",
}
DAMAGE_TYPE = "|".join([*DAMAGE_TYPES, *(word for word in _SPELLINGS if len(word) > 1)])

DICE = r"(?:[1-9]\d{0,2})?d[1-9]\d{0,2}(?: ?[+-] ?\d{1,4}(?![\dd]))?"
_AMOUNT = re.compile(rf"({DICE}|\d{{1,4}}(?:[+-]\d{{1,3}}(?![\dd]))?)(?!\w)(.*)")
_THREAT = re.compile(r"(?: ?[/,;] ?| )(?:crit(?:ical)? )?(1\d) ?- ?20(?!\d)|/(20)(?!\d)")
_MULTIPLIER = re.compile(r"(?: ?[/,;] ?| |(?<=\d))(?:crit(?:ical)? )?[x*] ?([2-9])(?!\w)")
_PARTS = r"[,;]|\b(?:plus|and)\b|&|\+(?= ?\d{0,3}d\d)|(?<=[a-z] )\+"
_ON_A_CRITICAL = re.compile(r" ?[(\[]([^()\[\]]{0,40}\bcrit[^()\[\]]{0,40})[)\]]")
# In `4 claws +5 (1d4+2, 1d4+1)` the second is another hand's damage, and is not added.
_ANOTHER_HAND = re.compile(rf"^{DICE}, ?{DICE}(?:$|,| plus)")
_NOT_HIT_POINTS = re.compile(
    r"\b(?:str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma"
    r"|ability|drain|bleed|levels?|rounds?|minutes?)\b"
)


def damage_type(word: str) -> str:
    return _SPELLINGS.get(word, word)


def with_damage(attack: PrintedAttack, text: str) -> PrintedAttack:
    """The attack with what its brackets say. `text` is tidied and in lower case."""
    if threat := _THREAT.search(text):
        attack = replace(attack, threat=int(threat[1] or threat[2]))
    if multiplier := _MULTIPLIER.search(text):
        attack = replace(attack, multiplier=int(multiplier[1]))
    rest = _THREAT.sub("", _MULTIPLIER.sub("", text, count=1), count=1)
    if _ANOTHER_HAND.match(rest):
        raise Refusal(f"{quote(text)} gives two amounts. To add them, write plus between them.")

    parts = split_outside(_ON_A_CRITICAL.sub(r", \1", rest.replace("*", "")), _PARTS)
    dealt: list[PrintedDamage] = []
    riders: list[str] = []
    for part in parts:
        if riders and re.fullmatch(r"\d{1,4} hp", part):  # A web's own: `DC 12, 2 hp`.
            riders.append(part)
        elif damage := read_damage(part):
            dealt.append(damage)
        elif dealt and dealt[-1].types and not riders and (types := _types(part)):
            dealt[-1] = replace(dealt[-1], types=dealt[-1].types + types)
        elif _is_doubtful(part, first=not dealt and not riders):
            raise Refusal(f"{quote(text)} is not damage like 1d8+4/19-20 plus 1d6 fire.")
        elif part != "-":
            riders.append(part)
    return replace(
        attack, damage=dealt[0] if dealt else None, extra=tuple(dealt[1:]), riders=tuple(riders)
    )


def read_damage(text: str) -> PrintedDamage | None:
    """`2d6+4`, `1d6 fire` or `4d6 points of cold damage`, and nothing more."""
    match = _AMOUNT.fullmatch(text)
    types = _types(match[2]) if match else None
    if match is None or types is None:
        return None
    dice = match[1].replace(" ", "")
    return PrintedDamage(f"1{dice}" if dice.startswith("d") else dice, types)


def _types(text: str) -> tuple[str, ...] | None:
    text = re.sub(r"\b(?:points?|of|damage|hp)\b|[()\[\].]", "", text)
    types = tuple(damage_type(word.strip()) for word in text.split("/") if word.strip())
    return types if all(each in DAMAGE_TYPES for each in types) else None


def _is_doubtful(part: str, first: bool) -> bool:
    """Whether a part that is not plain damage may yet be the attack's damage, or its critical."""
    if re.search(r"/ ?(?:x|\d\d)", part) or not re.search("[a-z]|^-$", part):
        return True
    return first and bool(re.search(r"^[\d+-].|\dd\d", part)) and not _NOT_HIT_POINTS.search(part)


def write_damage(attack: PrintedAttack) -> str:
    parts = [_written(each) for each in (attack.damage, *attack.extra) if each]
    parts += attack.riders
    critical = ""
    if attack.threat != 20:
        critical += f"/{attack.threat}-20"
    if attack.multiplier != 2:
        critical += f"/x{attack.multiplier}"
    if not parts:
        return critical
    return " plus ".join([parts[0] + critical, *parts[1:]])


def _written(damage: PrintedDamage) -> str:
    return f"{damage.dice} {'/'.join(damage.types)}".strip()
