"""The entries that give attacks, in a notation or in words."""

import re

from bot.rules.games.earthblood.notation.attacks import scan_routines, write_routines
from bot.rules.games.earthblood.notation.damage import DAMAGE_TYPE, DICE
from bot.rules.games.earthblood.notation.parts import ATTACKS
from bot.rules.games.earthblood.notation.phrases import (
    masked,
    split_outside,
)
from bot.sheets.printed import fifth_edition, fifth_riders, specials, worded_attacks
from bot.sheets.printed.draft import Draft, Entry
from bot.text.wording import quote

# The run-on blocks of 3.5 adventures name the weapon last: `+9 melee (1d8+4, 2 claws)`.
_WEAPON_LAST = re.compile(
    r"(^|[,;] |\b(?:or|and) )([+-]\d[\d/+-]{0,30} (?:melee|ranged)(?: touch)?) "
    r"\(([^(),]{1,60}), ([^(),]{1,60}(?:\[[^()]{0,30})?)\)"
)
_WEAPON_AGAIN = re.compile(r"(\b([a-z]{3,20}?)s? [+-]\d[^(),]{0,40}\()\2s? (?=\d)")
# Hero Lab puts a weapon's kind last, as a catalogue does: `Crossbow, Light +6`.
_KIND_LAST = re.compile(
    r"\b([a-z]{3,20}), (light|heavy|hand|composite|short|long|bastard|spiked|repeating)(?= [+-]\d)"
)
_NAMELESS = re.compile(r"[+-]\d[\d/+-]{0,30}(?: melee| ranged| touch){0,2} \([^,]*")
_IN_WORDS = re.compile(r" to hit|dc \d+ (?:str|dex|con|wis)|\brange \d+/\d|[(,] ?\d+/\d+(?: ft)?\)")


def attacks(draft: Draft, entry: Entry, text: str) -> None:
    if _IN_WORDS.search(text) and _in_words(draft, entry, text):
        return
    text = f"attack {text}" if _NAMELESS.fullmatch(text) else text
    # Slips that published pages make: `melee, (1d6)`, `(1d6)/x3`, and `/3` for `/x3`.
    text = re.sub(r"\)((?:/(?:x[2-4]|1\d-20)){1,2})", r"\1)", text)
    text = re.sub(r"(?<=\d)/([2-4])\)", r"/x\1)", text.replace(", (", " ("))
    text = re.sub(rf"(?<=\d) \+ (?=(?:{DICE}|\d\d?) (?:{DAMAGE_TYPE})\))", _plus, text)
    text = re.sub(r"(?<=\d) \+ (?=[a-z]{4,20}\))", " plus ", text)
    text = _WEAPON_LAST.sub(r"\1\4 \2 (\3)", text)
    text = _WEAPON_AGAIN.sub(r"\1", text)
    text = _KIND_LAST.sub(r"\2 \1", text)
    # Precision damage is plain damage that a critical hit does not multiply.
    text = re.sub(r"(?: ?\+| plus) ?(\d[\dd]{0,4}) precision(?: damage)?", r" plus \1", text)
    if scores := re.search(r"(?:, [a-z]{1,3} [+-]\d\b){4}.*", text):  # Modifiers, and no attacks.
        text = text[: scores.start()]
        draft.doubt(entry, scores[0].strip(", "))
    routines, unread = scan_routines(text, ranged=entry.field == "ranged")
    is_loose = not routines or re.search(r"\d ?[,/] ?\d+d\d", masked(text))
    go_together = entry.field == "melee" and "), " in text  # Attacks in words are alternatives.
    if unread and is_loose and not go_together and _in_words(draft, entry, text):
        return
    (draft.single_attacks if entry.field == "attack" else draft.routines).extend(routines)
    draft.doubt(entry, *unread)


def _plus(sign: re.Match[str]) -> str:
    """In `1d6+3 + 1 fire` it adds another type, and in `1d6 + 1 fire` it is part of the roll."""
    return " plus " if re.search(r"d\d+ ?[+-] ?\d+$", sign.string[: sign.start()]) else sign[0]


def _in_words(draft: Draft, entry: Entry, text: str) -> bool:
    """Read a list such as `Club +6, 2d8+4 bludgeoning`, if it is all like that."""
    multiattack = re.match(r"\(?multiattack\)?:? ([^;]*); ", text)
    text = text[multiattack.end() if multiattack else 0 :]
    start, found = worded_attacks.scan(text, ranged=entry.field == "ranged")
    if start or not found or any(re.match(r"\d+d\d", each.rest) for each in found):
        return False
    draft.worded_attacks += found
    draft.abilities |= {"multiattack": multiattack[1].strip()} if multiattack else {}
    draft.note(entry)
    return True


def without_attacks(draft: Draft, entry: Entry) -> Entry:
    """A foe in brief has its attacks after its other values, with no label."""
    start, found = worded_attacks.scan(entry.text)
    if not (start and found) or masked(entry.text)[start] == "_":
        return entry
    draft.found.append(Entry("full_attack", "Attacks", entry.text[start:]))
    return entry._replace(text=entry.text[:start].strip(" ,;|"))


def special_attacks(draft: Draft, entry: Entry, text: str) -> None:
    draft.note(entry)
    for item in split_outside(text, r"[,;]|(?<=\)) "):
        if "breath weapon" in item.partition("(")[0]:
            draft.abilities.setdefault("listed breath", item)
            if breath := specials.read_breath(item):
                draft.extend("breaths", [breath])


def note_poison(draft: Draft, has_some: bool) -> None:
    draft.changes += ["its poison damage is dealt as plain damage"] * has_some


def add_worded(draft: Draft) -> None:
    """A Multiattack comes first, and then each attack that it leaves out."""
    if "multiattack" in draft.abilities and not draft.worded_attacks:
        listed = [worded_attacks.scan(write_routines([each]))[1] for each in draft.routines]
        if all(len(each) == 1 and not each[0].rest for each in listed):
            draft.worded_attacks, draft.routines = [each[0] for each in listed], []
    attacks = draft.worded_attacks[:ATTACKS]
    written: list[str] = []
    if text := draft.abilities.get("multiattack"):
        written, is_whole = fifth_edition.read_multiattack(text, attacks)
        draft.doubts += [] if is_whole else [f"Multiattack {quote(text)}"]
    for attack in attacks:
        if not any(attack.times(1) in each for each in written):
            written.append(str(attack))
        _add_rider(draft, attack)
        note_poison(draft, attack.has_poison)
    melee = [each for each in attacks if each.reach is not None]
    if first := min(melee, key=lambda each: " ".join(written).index(each.name), default=None):
        draft.values["reach"] = first.reach
    for each in written:
        routines, unread = scan_routines(each)
        draft.routines += routines
        draft.doubts += map(quote, unread)


def _add_rider(draft: Draft, attack: worded_attacks.Attack) -> None:
    rider = fifth_riders.read(attack.rest) if attack.rest else None
    if rider:
        draft.extend("worded_riders", [(attack.name, rider.name, rider.phrases)])
    if rest := rider.unread if rider else attack.rest:
        draft.doubts.append(f"{attack.name}'s {quote(rest)}")


def add_single(draft: Draft) -> None:
    """3.5 prints one attack and then the full attack, which mostly repeats its weapons."""
    full = [attack for routine in draft.routines for attack in routine]
    for routine in draft.single_attacks:
        name = routine[0].name.removesuffix("s")
        alike = [each for each in full if each.name.startswith(name)]
        only_thrown_here = routine[0].ranged and not any(each.ranged for each in alike)
        if not alike or only_thrown_here:
            draft.routines.append(routine)
