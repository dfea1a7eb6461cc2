"""A printed creature's riders, special attacks and auras as abilities, by `data/powers.toml`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import cast

from bot.rules.abilities.vocabulary import KINDS
from bot.rules.games.earthblood.notation.attacks import scan_routines, write_routines
from bot.rules.games.earthblood.notation.parts import ENTRY, PrintedAttack
from bot.rules.games.earthblood.notation.phrases import SIZE, split_outside
from bot.rules.games.earthblood.sheet import EarthCreature
from bot.sheets.foe_draft import FoeDraft
from bot.sheets.printed import power_numbers
from bot.sheets.printed.foe import PrintedFoe
from bot.sheets.printed.power_numbers import TABLE, names_in
from bot.sheets.printed.special_attacks import add_ability
from bot.text import limits
from bot.text.wording import listed

_CALLED = {
    name: key for key, power in TABLE.powers.items() for name in names_in(power.names or key)
}
_COUNTED = frozenset(names_in(TABLE.counted))
_ALIGNMENTS = {"l": "lawful", "c": "chaotic", "g": "good", "e": "evil"}
_KIND = re.compile(rf"\b({'|'.join(KINDS)}|incorporeal)\b")
_QUALITIES = frozenset(names_in(TABLE.qualities))
_ASIDE = re.compile(r"(?:legendary|lair|bonus) actions|reactions\b")
_MANEUVERS = {"trip": "trip", "push": "bull rush|push", "pull": "drag|pull"}
_RESISTANCE = re.compile(r" (\d\d?)(?: \([\w +]{1,30}\))?\.?$")
_CALLS_FOR_A_SAVE = re.compile(r"(?:Fort|Ref|Will)\w* (?:save )?\(?DC \d|DC \d+ (?:Fort|Ref|Will)")
_SAID_IF_USUAL = ("dice", "feet", "rounds", "effect")
_TOTAL = r"([+-]\d\d?)\b"
_MOST = 40  # Powers of one creature that are looked at.


@dataclass
class _Power:
    """`listed` is all that the attacks and lists say of it, and `described` its paragraph."""

    name: str
    listed: str = ""
    described: str = ""
    carriers: list[PrintedAttack] = field(default_factory=list)
    is_aura: bool = False


def kind(foe: PrintedFoe) -> str:
    """Such as `chaotic evil incorporeal undead`."""
    about = " ".join(foe.told("type", "subtype", "size", "alignment", "al")).lower()
    found = _KIND.findall(about)
    if short := re.search(rf"\b([lnc][gne]) (?:{SIZE})\b|\b([lnc][gne])$", about):
        found = [_ALIGNMENTS.get(each, "") for each in short[1] or short[2]] + found
    if "incorporeal" in " ".join(foe.told("qualities")).lower():
        found.append("incorporeal")
    words = [*filter(None, dict.fromkeys(found))]
    while len(" ".join(words)) > limits.NAME:
        del words[0]
    return " ".join(words)


def add_powers(draft: FoeDraft, foe: PrintedFoe) -> None:
    attacks = [attack for routine in foe.routines for attack in routine]
    powers = _gathered(foe, attacks)
    if "grab" in powers and "constrict" in powers:
        grab, squeeze = powers.pop("grab"), powers.pop("constrict")
        both = _Power("grab and constrict", squeeze.listed, squeeze.described)
        grabbing = grab.carriers or _named_in(grab.described, attacks) or attacks[:1]
        both.carriers = _named_in(squeeze.listed, grabbing) or grabbing
        if not _add(draft, foe, both.name, both):
            powers |= {"grab": grab, "constrict": squeeze}
        elif others := [each for each in grabbing if each not in both.carriers]:
            powers["grab"] = _Power(grab.name, carriers=others)
    for key, power in list(powers.items())[:_MOST]:
        if key.startswith("breath weapon") and foe.breaths:
            continue
        is_counted = key in _COUNTED or any(each.name == key for each in attacks if each.damage)
        if not _add(draft, foe, key, power) and not is_counted:
            draft.unplayed.append(power.name)
    for weapon, name, phrases in foe.worded_riders[:_MOST]:
        end = f" ({weapon})" * (sum(each[1] == name for each in foe.worded_riders) > 1)
        if not add_ability(draft, _title(name) + end, f"on hit with {weapon}, {phrases}"):
            draft.unplayed.append(f"{weapon}'s {name}")
    asides = (_ASIDE.match(f"{label} {text}".strip().lower()) for label, _, text in foe.entries)
    draft.unplayed += [each[0] for each in asides if each]


def _name(text: str) -> str:
    """`constrict` from `Constrict (1d6+4)`, and `bleed` from `1d4 bleed`."""
    if power_numbers.saps(text.partition("(")[0]):
        return text.partition("(")[0].strip()
    bare = re.sub(r"^\d[\dd+]* (?=bleed|burn)", "", text)
    return re.split(r" ?[(\[]| [+-]?\d| dc\b", bare)[0].strip(" .*") or text


def _gathered(foe: PrintedFoe, attacks: Sequence[PrintedAttack]) -> dict[str, _Power]:
    powers: dict[str, _Power] = {}

    def take(text: str) -> _Power:
        name = _name(text.lower())
        power = powers.setdefault(_CALLED.get(name, name), _Power(name))
        power.listed += f" {text}" * (text not in power.listed)
        kindred = (text for each, text in foe.paragraphs.items() if each.endswith(f" {name}"))
        power.described = power.described or foe.paragraphs.get(name) or next(kindred, "")
        return power

    for attack in attacks:
        for rider in attack.riders:
            if not re.match(r"dc ?\d|\d+ hp", rider):
                take(rider).carriers.append(attack)
    for item in _items(foe, "special_attacks"):
        take(item)
    for item in _items(foe, "aura"):
        take(item).is_aura = True
    for item in _items(foe, "qualities"):
        if _CALLED.get(_name(item.lower())) in _QUALITIES:
            take(item)
    for text in foe.told("sr", "spell resistance"):
        take(f"spell resistance {text}")
    for name in (*foe.traits, *sorted(foe.paragraphs.keys() & {"poison", "disease"})):
        take(name)
    for name, text in foe.paragraphs.items():
        is_listed = any(
            name in e.name or e.name in name or e.name in text[:40] for e in powers.values()
        )
        is_a_power = name in _CALLED and _CALLED[name] not in powers and not is_listed
        if (
            is_a_power
            or _CALLED.get(name) in _QUALITIES
            or (_CALLS_FOR_A_SAVE.search(text) and not is_listed)
        ):
            take(name)
    if "incorporeal" in kind(foe):
        take("incorporeal")
    return powers


def _items(foe: PrintedFoe, label: str) -> Iterator[str]:
    for text in foe.told(label):
        yield from split_outside(text, r"[,;]|(?<=\)) ")


def _named_in(text: str, attacks: Sequence[PrintedAttack]) -> list[PrintedAttack]:
    words = {each.removesuffix("s") for each in re.findall("[a-z]+", text.lower())}
    return [each for each in attacks if _weapon(each).split()[-1].removesuffix("s") in words]


def _weapon(attack: PrintedAttack) -> str:
    """The end of its name, which is enough for a line to know it by."""
    words = re.findall(r"[a-z][a-z'-]*", re.split(r" with |\(", attack.name)[0])
    return next((each for each in reversed(words) if each != "attack"), "attack")


def _row(key: str, power: _Power, numbers: dict[str, str]) -> str:
    """The row of the table that plays it."""
    if key == "poison" and re.search(r"onset \S+ (?:minute|hour|day)", power.described):
        return "slow poison"
    if key == "poison" and "doses" in numbers and numbers.get("effect", "").endswith("damage"):
        return "poison each round"
    if key == "fear" and power.is_aura:
        return "fear aura"
    if key in TABLE.powers:
        return key
    if re.search(r"\b(?:onset|incubation)\b", power.described) and power.carriers:
        return "disease"
    if power.is_aura or re.search(r"\b(?:aura|gaze)\b", key):
        return "aura"
    return "rider" if power.carriers else "action"


def _contest(foe: PrintedFoe, row: str) -> str:
    """With its CMB for that maneuver, or in 3.5 its grapple bonus."""
    maneuver = _MANEUVERS.get(row, "grappl|grab")
    text = " ".join(foe.told("cmb")).lower()
    found = re.search(rf"([+-]\d\d?) (?:to |when )?(?:{maneuver})", text) or re.match(_TOTAL, text)
    if not found and row not in _MANEUVERS:
        grapple = [*foe.told("grapple", "grp"), *(e.partition("/")[2] for e in foe.told("bab"))]
        found = re.match(_TOTAL, "".join(grapple[:1]).strip())
    return f"contested str at {found[1]}" if found else "contested str"


def _from_its_attacks(foe: PrintedFoe, row: str, power: _Power, dice: str) -> dict[str, str]:
    """The blanks that a power takes from the attack that it goes with."""
    attacks = [attack for routine in foe.routines for attack in routine]
    found = _named_in("bite" if row == "swallow whole" else power.listed, attacks) or attacks
    usual = found[0].damage.dice if found and found[0].damage else ""
    if row == "swallow whole":
        return {"bite": f"{usual} piercing" if usual and "bite" in found[0].name else ""}
    more, less = (re.fullmatch(r"(\d+)d(\d+)([+-]\d+)?", each) for each in (dice, usual))
    if row != "powerful charge" or not more or not less or more[2] != less[2]:
        return {}
    count, flat = (int(more[n] or 0) - int(less[n] or 0) for n in (1, 3))
    extra = [f"{count:+}d{more[2]}"] * bool(count) + [f"{flat:+}"] * bool(flat)
    return {"extra": ", ".join(f"{each} damage on a charge" for each in extra)} if extra else {}


def _add(draft: FoeDraft, foe: PrintedFoe, key: str, power: _Power) -> bool:
    """Whether it is played."""
    attacks = [attack for routine in foe.routines for attack in routine]
    numbers = power_numbers.read(power.listed.strip(), power.described)
    row = _row(key, power, numbers)
    numbers |= _from_its_attacks(foe, row, power, numbers.get("dice", ""))
    numbers["contest"] = _contest(foe, row)
    if row == "action":
        numbers |= power_numbers.as_an_action(power.described, numbers)
    elif row == "spell resistance" and (given := _RESISTANCE.search(power.listed)):
        numbers["number"] = given[1]
    elif row == "rend" and numbers.get("hits", "2") != "2":
        return False
    line, usual = TABLE.powers[row].line, TABLE.powers[row].usual
    if (saps := power_numbers.saps(key)) and row == "rider":
        line = line if "dc" in numbers else "on hit{with}, {effect}"
        numbers["effect"] = saps
    elif row in ("rider", "aura") and power_numbers.deals_damage(power.described):
        return False  # Its hit point damage would be lost.
    assumed = [name for name in usual if name not in numbers and name in _SAID_IF_USUAL]
    numbers = usual | numbers
    if numbers.get("dice", "").isdecimal():
        numbers["life"] = str(5 * int(numbers["dice"]))
    weapons = _weapons(row, power, attacks) if "{with}" in line else [""]
    for weapon in weapons:
        end = f" ({weapon})" if weapons[1:] else ""
        try:
            filled = line.format_map(numbers | {"with": f" with {weapon}" * bool(weapon)})
            attack = TABLE.powers[row].attack.format_map(numbers)
        except KeyError:
            return False
        if attack and not _add_attack(draft, attack):
            return False
        if not add_ability(draft, _title(power.name) + end, filled):
            return False
    if row == "action":
        draft.changes.append(f"its {power.name} has only the save and the effect of its paragraph")
    if assumed and weapons:
        values = (f"{usual[name]} ft" if name == "feet" else usual[name] for name in assumed)
        what = "1 level" if row == "energy drain" else listed(values)
        draft.changes.append(f"its {power.name} has the usual {what}")
    return bool(weapons)


def _add_attack(draft: FoeDraft, attack: str) -> bool:
    """One that only its power makes. It is the last of the sheet's."""
    sheet = cast(EarthCreature, draft.sheet)
    routines, unread = scan_routines(f"{sheet.attacks} or {attack}")
    if fits := not unread and len(written := write_routines(routines)) <= ENTRY:
        sheet.attacks = written
    return fits


def _title(name: str) -> str:
    return " ".join(each if each == "and" else each.capitalize() for each in name.split())


def _weapons(row: str, power: _Power, attacks: Sequence[PrintedAttack]) -> list[str]:
    """Those that carry it. An empty name stands for them all."""
    carriers = power.carriers or _named_in(power.listed, attacks)
    carriers = carriers or _named_in(power.described.partition(". ")[0], attacks)
    if not carriers and row == "rend":
        carriers = [each for each in attacks if each.count > 1][:1]
    names = list(dict.fromkeys(map(_weapon, carriers)))
    every = set(map(_weapon, attacks))
    if row == "rend":  # The two hits are of one weapon.
        return names
    is_on_all = set(names) == every if names else len(every) == 1
    return [""] if attacks and is_on_all else names
