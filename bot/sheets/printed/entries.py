"""Making a foe from labelled entries, which is what both a stat block and a row come down to."""

import re
from collections.abc import Callable, Iterable

from bot.rules.games.earthblood.notation.parts import ENTRY
from bot.rules.games.earthblood.notation.phrases import (
    is_blank,
    tidy,
)
from bot.sheets.printed import (
    attack_entries,
    defense_entries,
    number_entries,
    paragraphs,
    totals,
)
from bot.sheets.printed.draft import Draft, Entry
from bot.sheets.printed.foe import SAVES, SCORES, Absent, PrintedFoe
from bot.sheets.printed.labels import ATTACK_FIELDS
from bot.text.cleaning import clean
from bot.text.refusal import Refusal

_NUMBERS = ("hp", "ac", "touch", "flat_footed", "bab", "level", "fast_healing")
_SIX_SCORES = re.compile(r",? \[((?:\d\d?, ?){5}\d\d?)\]")
_IN_BRIEF = frozenset(("hp", "ac", "speed", "initiative", "saves", "scores"))
_OF_THE_FIFTH_EDITION = re.compile(r"(?i)passive perception|(?:to hit|attack roll).{0,90}hit: ")


_READERS: dict[str, Callable[[Draft, Entry, str], None]] = {
    **dict.fromkeys((*_NUMBERS, *SAVES, *SCORES), number_entries.number),
    **dict.fromkeys(ATTACK_FIELDS, attack_entries.attacks),
    **dict.fromkeys(("immune", "vulnerable"), defense_entries.kinds),
    "hp": number_entries.hit_points,
    "initiative": number_entries.initiative,
    "hit_dice": number_entries.hit_dice,
    "ac": number_entries.armor_class,
    "saves": number_entries.saves,
    "scores": number_entries.scores,
    "size": number_entries.size,
    "speed": number_entries.speed,
    "skills": number_entries.skill_totals,
    "senses": number_entries.senses,
    "qualities": defense_entries.qualities,
    "dr": defense_entries.reduction,
    "resist": defense_entries.resistances,
    "regeneration": defense_entries.regeneration,
    "fast_healing": number_entries.fast_healing,
    "special_attacks": attack_entries.special_attacks,
}


def make_foe(name: str, entries: Iterable[Entry]) -> PrintedFoe:
    """A refusal says why the entries are no foe: no hit points, or a wrong number."""
    draft = Draft(name)
    for entry in entries:
        _add(draft, entry)
    return _finish(draft)


def _add(draft: Draft, entry: Entry) -> None:
    if entry.field == "notes":
        draft.notes += filter(None, map(clean, entry.text.splitlines()))
        return
    entry = entry._replace(text=re.sub(r'^"([^"]*)"$', r"\1", tidy(entry.text).strip(" ,;|")))
    draft.is_fifth_edition |= bool(_OF_THE_FIFTH_EDITION.search(entry.text[:200]))
    if entry.field in _IN_BRIEF or entry.label.upper() in ("CR", "XP"):
        entry = attack_entries.without_attacks(draft, entry)
        if entry.field != "scores" and (six := _SIX_SCORES.search(entry.text)):
            draft.found.append(Entry("scores", "Scores", six[1]))
            entry = entry._replace(text=entry.text.replace(six[0], ""))
    if entry.field in SCORES and entry.text.lower() in ("-", "ø", "n/a", "none"):
        draft.set(entry, entry.field, Absent.SCORE)
    elif is_blank(entry.text):
        return
    elif entry.field == "note":
        draft.note(entry)
    elif entry.field == "reach":
        draft.reach = entry._replace(text=entry.text[:ENTRY])
    elif entry.field == "description":
        paragraphs.read(draft, entry)
    elif entry.field == "doubtful" or len(entry.text) > ENTRY:
        draft.doubt(entry, entry.text)
    else:
        _READERS[entry.field](draft, entry, entry.text.lower())
    while draft.found:
        _add(draft, draft.found.pop(0))


def _finish(draft: Draft) -> PrintedFoe:
    values = draft.values
    if "hp" not in values:
        raise Refusal("It gives no hit points.")
    if values["hp"] < 1:
        raise Refusal(f"Its hit points must be at least 1, not {values['hp']}.")
    attack_entries.add_single(draft)
    attack_entries.add_worded(draft)
    paragraphs.finish(draft)
    if "size" not in values:
        number_entries.size_from_notes(draft)
    if draft.reach:
        number_entries.reach(draft, draft.reach)
    values.setdefault("level", values.pop("dice_count", values.pop("class_level", None)))
    saves = {save: values.pop(save) for save in SAVES if save in values}
    scores = {score: values.pop(score) for score in SCORES if score in values}
    if draft.is_fifth_edition:
        usual = totals.saves_from_scores(scores)
        saves = usual | saves
        values.setdefault("initiative", usual.get("ref"))
    return PrintedFoe(
        name=draft.name,
        saves=saves,
        scores=scores,
        routines=tuple(dict.fromkeys(draft.routines)),
        skills=draft.skills,
        notes=tuple(draft.notes),
        entries=tuple(draft.noted),
        paragraphs=draft.abilities,
        doubts=tuple(dict.fromkeys(draft.doubts)),
        changes=tuple(dict.fromkeys(draft.changes)),
        **values,
    )
