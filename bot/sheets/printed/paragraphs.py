"""The paragraphs under a block: its powers, and the fifth edition's attacks."""

import re
from dataclasses import replace

from bot.rules.games.earthblood.notation.parts import ENTRY
from bot.sheets.printed import fifth_edition, specials
from bot.sheets.printed.attack_entries import note_poison
from bot.sheets.printed.draft import ABILITY_HEADING, Draft, Entry
from bot.text.wording import quote

# A wrapped line that opens with a capital, as `Constitution damage` does, goes on from these.
_CUT_SHORT = re.compile(r" (?:of|and|an?|the|or)$")
_AREA = re.compile(r"(?i)\(recharge.{0,150}?foot (?:cone|line)")


def read(draft: Draft, entry: Entry) -> None:
    draft.note(entry)
    if heading := ABILITY_HEADING.match(entry.text):
        draft.abilities.setdefault(heading[1].lower(), entry.text[heading.end() : ENTRY])
    elif draft.abilities and _CUT_SHORT.search(
        draft.abilities[last := next(reversed(draft.abilities))]
    ):
        draft.abilities[last] = f"{draft.abilities[last]} {entry.text}"[:ENTRY]
    elif "hp" not in draft.values and (level := re.match(r"Level (\d\d?) [A-Z]", entry.text)):
        draft.values.setdefault("class_level", int(level[1]))
    elif attack := fifth_edition.read_attack(entry.text[:ENTRY]):
        if "hit" in entry.text.lower() or not draft.routines:
            draft.worded_attacks.append(attack)
    elif trait := fifth_edition.TRAIT.match(entry.text):
        _trait(draft, trait[1].lower(), entry.text[:ENTRY])


def _trait(draft: Draft, name: str, text: str) -> None:
    """A paragraph that opens with its name, as the fifth edition's do."""
    if name.replace("-", "") == "multiattack":
        draft.abilities.setdefault("multiattack", re.split(r"[.:] ", text, maxsplit=1)[1])
    elif "DC" in text and (re.search(r"\bbreath\b", name) or _AREA.search(text)):
        if breath := specials.read_breath(fifth_edition.as_printed_breath(text)):
            draft.extend("breaths", [breath])
            note_poison(draft, "poison damage" in text.lower())
        else:
            draft.doubts.append(f"Breath weapon {quote(text)}")
    elif re.search(r"(?i)\b(?:weapon|spell) attack:|attack roll:|\d to hit(?! with)", text[:120]):
        draft.doubts.append(quote(text))


def finish(draft: Draft) -> None:
    """The paragraphs under a block add to what its entries said."""
    regeneration = draft.values.get("regeneration")
    if regeneration and not regeneration.stopped_by:
        stop = specials.read_regeneration_stop(draft.abilities.get("regeneration", ""))
        draft.values["regeneration"] = replace(regeneration, stopped_by=stop)
    text = draft.abilities.get("fast healing", "")
    if re.search(r"\bonly (?:if|wh|in\b)", text) and "fast_healing" in draft.values:
        draft.notes.append(f"Fast healing {draft.values.pop('fast_healing')}")
        draft.doubts.append(f"Fast healing {quote(text)}")
    text = draft.abilities.get("breath weapon") or draft.abilities.get("listed breath", "")
    if text and "breaths" not in draft.values:
        if breath := specials.read_breath(text):
            draft.extend("breaths", [breath])
        else:
            draft.doubts.append(f"Breath weapon {quote(text)}")
