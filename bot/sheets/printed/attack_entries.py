"""The entries that give attacks, in a notation or in words."""

import re

from bot.rules.games.earthblood.notation.attacks import scan_routines
from bot.rules.games.earthblood.notation.parts import ATTACKS
from bot.rules.games.earthblood.notation.phrases import (
    masked,
    split_outside,
)
from bot.sheets.printed import fifth_edition, specials
from bot.sheets.printed.draft import Draft, Entry
from bot.text.wording import quote

# The run-on blocks of 3.5 adventures name the weapon last: `+9 melee (1d8+4, 2 claws)`.
_WEAPON_LAST = re.compile(
    r"(^|[,;] |\b(?:or|and) )([+-]\d[\d/+-]{0,30} (?:melee|ranged)(?: touch)?) "
    r"\(([^(),]{1,60}), ([^(),]{1,60}(?:\[[^()]{0,30})?)\)"
)
# Hero Lab puts a weapon's kind last, as a catalogue does: `Crossbow, Light +6`.
_KIND_LAST = re.compile(
    r"\b([a-z]{3,20}), (light|heavy|hand|composite|short|long|bastard|spiked|repeating)(?= [+-]\d)"
)


def attacks(draft: Draft, entry: Entry, text: str) -> None:
    # Slips that published pages make: `melee, (1d6)`, `(1d6)/x3`, and `/3` for `/x3`.
    text = re.sub(r"\)((?:/(?:x[2-4]|1\d-20)){1,2})", r"\1)", text)
    text = re.sub(r"(?<=\d)/([2-4])\)", r"/x\1)", text.replace(", (", " ("))
    text = _WEAPON_LAST.sub(r"\1\4 \2 (\3)", text)
    text = _KIND_LAST.sub(r"\2 \1", text)
    # Precision damage is plain damage that a critical hit does not multiply.
    text = re.sub(r"(?: ?\+| plus) ?(\d[\dd]{0,4}) precision(?: damage)?", r" plus \1", text)
    routines, unread = scan_routines(text, ranged=entry.field == "ranged")
    if unread and re.search(r" to hit|\d, \d+d\d", masked(text)) and _in_words(draft, text):
        draft.note(entry)
        return
    (draft.single_attacks if entry.field == "attack" else draft.routines).extend(routines)
    draft.doubt(entry, *unread)


def _in_words(draft: Draft, text: str) -> bool:
    """Read a list such as `Club +6, 2d8+4 bludgeoning`, if it is all like that."""
    multiattack = re.match(r"\(multiattack\):? ([^;]*);", text)
    pieces = split_outside(text[multiattack.end() if multiattack else 0 :], ";")
    attacks = list(filter(None, map(fifth_edition.read_attack, pieces)))
    if len(attacks) == len(pieces):
        draft.worded_attacks += attacks
        draft.abilities |= {"multiattack": multiattack[1].strip()} if multiattack else {}
    return len(attacks) == len(pieces)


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
    attacks = draft.worded_attacks[:ATTACKS]
    written: list[str] = []
    if text := draft.abilities.get("multiattack"):
        written, is_whole = fifth_edition.read_multiattack(text, attacks)
        draft.doubts += [] if is_whole else [f"Multiattack {quote(text)}"]
    for attack in attacks:
        if not any(fifth_edition.written(attack) in each for each in written):
            written.append(fifth_edition.written(attack))
        draft.doubts += [f"{attack.name}'s {quote(attack.rest)}"] if attack.rest else []
        note_poison(draft, attack.has_poison)
    melee = [each for each in attacks if each.reach is not None]
    if first := min(melee, key=lambda each: " ".join(written).index(each.name), default=None):
        draft.values["reach"] = first.reach
    if any(each.ranged and "range " in each.aim for each in attacks):
        draft.changes.append("its ranged attacks have the usual range")
    for each in written:
        routines, unread = scan_routines(each)
        draft.routines += routines
        draft.doubts += map(quote, unread)


def add_single(draft: Draft) -> None:
    """3.5 prints one attack and then the full attack, which mostly repeats its weapons."""
    full = [attack for routine in draft.routines for attack in routine]
    for routine in draft.single_attacks:
        name = routine[0].name.removesuffix("s")
        alike = [each for each in full if each.name.startswith(name)]
        only_thrown_here = routine[0].ranged and not any(each.ranged for each in alike)
        if not alike or only_thrown_here:
            draft.routines.append(routine)
