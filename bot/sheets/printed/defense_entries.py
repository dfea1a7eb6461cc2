"""The entries that give damage reduction, resistances, immunities and regeneration."""

import re

from bot.rules.games.earthblood.notation import defenses
from bot.rules.games.earthblood.notation.damage import DAMAGE_TYPE
from bot.sheets.printed.draft import Draft, Entry

_DEFENSE_LABELS = {
    "dr": "DR",
    "immune": "Immune",
    "vulnerable": "Vulnerable",
    "resist": "Resist",
    "regeneration": "Regeneration",
    "fast_healing": "Fast healing",
}
_WEAPONS = r"(?:bludgeoning[,/]? ?piercing[,/]? ?(?:and )?slashing|b/p/s|physical)(?: damage)?"
_MUNDANE = re.compile(
    rf"(?:{_WEAPONS} from non-?magical (?:attacks|weapons)|non-?magical {_WEAPONS})"
    r"(?: \(?(?:that aren't|not made with|not) (silvered|adamantine)(?: weapons)?\)?)?(?=$|[;.,])"
)
_TYPES = re.compile(rf"(?:(?:{DAMAGE_TYPE})(?:,? and |, |$)){{1,9}}")
_PASSED_BY = {"": "nonmagical", "silvered": "unsilvered", "adamantine": "nonadamantine"}


def qualities(draft: Draft, entry: Entry, text: str) -> None:
    if entry.label.lower().startswith("weak") and _TYPES.fullmatch(text):
        draft.found.append(entry._replace(field="vulnerable"))
        return
    found, others = defenses.sort_qualities(entry.text)
    if others:
        draft.note(entry._replace(text=", ".join(others)))
    for field, each in found:
        draft.found.append(Entry(field, _DEFENSE_LABELS[field], each))


def reduction(draft: Draft, entry: Entry, text: str) -> None:
    text = re.sub(r"^(\d{1,2}) (?!or\b|and\b)(?=[a-z])", r"\1/", text)  # Hero Lab's.
    found, unread = defenses.scan_dr(text)
    draft.extend("dr", found)
    draft.doubt(entry, *unread)


def resistances(draft: Draft, entry: Entry, text: str) -> None:
    text = _with_weapons_named(text)
    found, unread = defenses.scan_resistances(text)
    if not re.search(r"\d|half", text):  # The fifth edition's, which halve.
        halved = re.sub(r"(?:,? and|[,;]|$)", " half,", text.replace(" damage", "").strip(" ."))
        found, unread = defenses.scan_resistances(halved)
    draft.values["resist"] = found | draft.values.get("resist", {})
    draft.doubt(entry, *(each.removesuffix(" half") for each in unread) if found else [text])


def _with_weapons_named(text: str) -> str:
    return _MUNDANE.sub(lambda found: _PASSED_BY[found[1] or ""], text)


def kinds(draft: Draft, entry: Entry, text: str) -> None:
    text = _with_weapons_named(text)
    # Only some attacks are meant by `piercing from magic weapons`.
    if some := re.search(r"(?:bludgeoning|piercing|slashing)[a-z, ]* (?:from|that) [^;]*", text):
        draft.doubt(entry, some[0])
        text = text.replace(some[0], "")
    found, unread = defenses.scan_kinds(text)
    draft.extend(entry.field, found)
    draft.doubt(entry, *unread)


def regeneration(draft: Draft, entry: Entry, text: str) -> None:
    found, unread = defenses.scan_regeneration(text)
    draft.set(entry, "regeneration", found)
    draft.doubt(entry, *unread)
