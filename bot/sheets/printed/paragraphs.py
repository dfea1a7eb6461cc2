"""The paragraphs under a block: its powers, and the fifth edition's attacks."""

import re
from dataclasses import replace

from bot.rules.games.earthblood.notation.defenses import what_stops_regeneration
from bot.rules.games.earthblood.notation.parts import ENTRY, Regeneration
from bot.sheets.printed import fifth_edition, specials, worded_attacks
from bot.sheets.printed.attack_entries import note_poison
from bot.sheets.printed.draft import ABILITY_HEADING, Draft, Entry
from bot.text.wording import quote

# A wrapped line that opens with a capital, as `Constitution damage` does, goes on from these.
_CUT_SHORT = re.compile(r" (?:of|and|an?|the|or)$")
_LIKE_AN_ATTACK = re.compile(
    r"(?i)\b(?:weapon|spell) attack:|attack roll:|\d to hit(?! with).*\dd\d"
    r"|(?<![\d+-] )(?<!\w)\+\d\d?[ ,;:/(]{1,3}\d{1,2}d\d"
)
# A trait with any of these changes a fight, and so is either played or named.
_BEARS_ON_A_FIGHT = re.compile(
    r"(?i)\bdc ?\d\d? (?:[a-z]+ sav|str|dex|con|wis)|sav\w+(?: throw)?:? dc|\dd\d|recharge|\d/day"
    r"|spellcast|advantage on (?:an? |all |melee )?(?:attack|sav)"
)
_PREAMBLE = re.compile(
    r"^(?:(?i:attack|action|trait)s?: (?=[A-Z])"
    r"|(?:Multiattack[.:] |[A-Z][\w ]{1,30}[.:] [Mm]akes )(?=[\w ]{1,40} \(\+\d))"
)
_REGAINS = re.compile(r"regains (\d{1,3}) hit points at")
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
    elif worded_attacks.opens(text := _PREAMBLE.sub("", entry.text)):
        if "hit" in text.lower() or not draft.routines:
            draft.worded_attacks += worded_attacks.scan(text)[1]
    else:
        text = re.sub(r"^\d\d?[.)] ", "", text[:ENTRY])
        text = re.sub(r"^([A-Z][\w' ]{1,30}) - ", r"\1: ", text)
        if trait := fifth_edition.TRAIT.match(text):
            _trait(draft, trait[1].lower(), text)
        if _LIKE_AN_ATTACK.search(text[:300]) and not (draft.routines or draft.single_attacks):
            draft.doubts.append(f"Attack {quote(text)}")


def _trait(draft: Draft, name: str, text: str) -> None:
    """A paragraph that opens with its name, as the fifth edition's do."""
    said = re.split(r"[.:] ", text, maxsplit=1)[1]
    if re.fullmatch("multi[ -]?attack", name):
        draft.abilities.setdefault("multiattack", said)
    elif name == "regeneration" and (regains := _REGAINS.search(said)):
        stop = re.search(r"takes ([a-z, ]{1,60}) damage", said.lower())
        stopped_by = what_stops_regeneration(stop[1]) if stop else ()
        draft.values.setdefault("regeneration", Regeneration(int(regains[1]), stopped_by))
    elif "DC" in text and (re.search(r"\bbreath\b", name) or _AREA.search(text)):
        if breath := specials.read_breath(fifth_edition.as_printed(text)):
            draft.extend("breaths", [breath])
            note_poison(draft, "poison damage" in text.lower())
        else:
            draft.doubts.append(f"Breath weapon {quote(text)}")
    elif draft.is_fifth_edition or not draft.routines:
        draft.abilities.setdefault(name, fifth_edition.as_printed(text[len(name) :]))
        draft.extend("traits", [name] if _BEARS_ON_A_FIGHT.search(text) else [])
    else:
        draft.abilities.setdefault(name, said)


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
