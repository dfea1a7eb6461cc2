"""The entries that give numbers: hit points, AC, saves, scores, speed and skills."""

import re
from collections.abc import Iterable

from bot.rules.games.earthblood.notation.phrases import (
    SIZE,
    SIZES,
    masked,
    split_outside,
)
from bot.sheets.printed import distances, totals
from bot.sheets.printed.draft import Draft, Entry
from bot.sheets.printed.foe import SAVES, SCORES
from bot.text.refusal import Refusal
from bot.text.wording import quote

_NEAR_THE_TOP = 8
_SIZE_IN_A_NOTE = re.compile(
    rf"(?i)(?:[^.]{{0,40}}?(?:[,;:|(·-]|\d) ?)??({SIZE})\b(?=.{{0,60}}$)(?!.*\.$)"
)
_NEEDED = ("hp", "ac", "touch", "flat_footed", "initiative", *SAVES, *SCORES)


def _leading(draft: Draft, entry: Entry, text: str) -> str:
    """Set the entry's leading number, and return the text that follows it."""
    # A table's cell may repeat its row's label, and a bar or a stroke may end a number.
    text = re.sub(r"^(?:ac|hp|base|total|normal|max):? |(?<=\d) ?[/|](?= ?[a-z])", " ", text)
    text = text.strip()
    if found := totals.leading_number(text):
        draft.set(entry, entry.field, found[0])
        return found[1]
    if entry.field in _NEEDED:
        raise Refusal(f"{entry.label} must be a whole number, not {quote(entry.text)}.")
    draft.doubt(entry, entry.text)
    return ""


def number(draft: Draft, entry: Entry, text: str) -> None:
    if entry.field == "bab":
        text = text.replace("/", "; ", 1)  # A grapple bonus or later attacks follow.
    if _leading(draft, entry, text):
        draft.note(entry)


def initiative(draft: Draft, entry: Entry, text: str) -> None:
    """A mythic creature's is marked `+13M`, and `+13/-7` gives it a second turn."""
    if mythic := re.match(r"([+-]\d{1,2})(?:ma?\b)?(/[+-]\d{1,2}\b)?", text):
        text = mythic[1] + text[mythic.end() :]
        if mythic[2]:
            draft.doubt(entry, entry.text)
    number(draft, entry, text)


def fast_healing(draft: Draft, entry: Entry, text: str) -> None:
    if "(" in text:  # It holds only in some place or state.
        draft.doubt(entry, entry.text)
    else:
        number(draft, entry, text.removeprefix("fast healing "))


def hit_points(draft: Draft, entry: Entry, text: str) -> None:
    if not totals.leading_number(text) and totals.find_hit_points(text):
        hit_dice(draft, entry, text)
        return
    if rolled := re.match(r"(\d{1,2})d(\d{1,2})(?: ?([+-]) ?(\d{1,3}))?(?=$|[,;])", text):
        mean = int(rolled[1]) * (int(rolled[2]) + 1) // 2 + int("".join(rolled.groups("0")[2:]))
        draft.changes.append(f"its hit points are the average of {rolled[0]}")
        text = f"{mean} ({rolled[0]}){text[rolled.end() :]}"
    left = re.match(r"(\d{1,4}) ?/ ?(\d{1,4})\b(?! ?/)", text)  # So many left, of so many.
    if left and int(left[1]) <= int(left[2]):
        text = text[left.start(2) :]
    rest = _leading(draft, entry, text)
    dice, *qualities = split_outside(rest, r"[;,]|(?<=\)) ") or [""]
    if re.match(r"\(|each|\d+d\d", dice):
        _dice(draft, entry, dice)
        if re.sub(r"\d|\b(?:hd|each|plus)\b|[d()+;, /-]", "", dice):
            draft.note(entry)
    else:
        qualities.insert(0, dice)
    draft.found.append(Entry("qualities", entry.label, ", ".join(qualities)))


def hit_dice(draft: Draft, entry: Entry, text: str) -> None:
    hit_points = totals.find_hit_points(text)
    if len(re.findall(r"d\d[^()]{0,30}\((?:hp )?\d+(?: hp)?\)", text)) > 1:
        raise Refusal(
            "It gives several creatures' hit points, and nothing marks the columns. "
            "Copy the table from a web page, or paste one creature at a time."
        )
    if hit_points:
        draft.set(entry, "hp", hit_points[0])
    if text.isdecimal() and len(text) <= 3:
        draft.set(entry, "level", int(text))
    elif not _dice(draft, entry, text) or hit_points[1:]:
        draft.note(entry)


def _dice(draft: Draft, entry: Entry, text: str) -> bool:
    formula, count = totals.find_hit_dice(text)
    draft.set(entry, "hit_dice", formula)
    if count:
        draft.values.setdefault("dice_count", count)
    return bool(formula or count)


def armor_class(draft: Draft, entry: Entry, text: str) -> None:
    touch, flat_footed, rest = totals.find_other_acs(_leading(draft, entry, text))
    draft.set(entry, "touch", touch)
    draft.set(entry, "flat_footed", flat_footed)
    unread = None in (touch, flat_footed) and re.search(r"\d|touch|foot", masked(rest))
    if unread or re.search(r"\bor \d", rest):
        draft.doubt(entry, entry.text)
    elif rest or re.search(r"\+4 (?:armor|shield)", text):  # A spell of its own may give that.
        draft.note(entry)


def saves(draft: Draft, entry: Entry, text: str) -> None:
    text = text.replace("saving throw: ", "")
    saves, rest = totals.find_saves(text)
    if saves or not re.match("str|dex|con|int|wis|cha", text):
        _set_all(draft, entry, saves.items(), len(SAVES), rest)
    else:
        draft.is_fifth_edition = True
        _set_all(draft, entry, totals.find_saves_by_score(text).items(), 0, text)


def scores(draft: Draft, entry: Entry, text: str) -> None:
    scores, rest = totals.find_scores(text)
    if not scores and (scores := totals.find_scores_as_modifiers(text)):
        draft.changes.append("its scores are worked out from their modifiers")
        rest = ""
    _set_all(draft, entry, scores.items(), len(SCORES), rest)
    _set_all(draft, entry, totals.find_saves_beside_scores(text).items(), 0, "")


def _set_all(
    draft: Draft, entry: Entry, values: Iterable[tuple[str, object]], expected: int, rest: str
) -> None:
    values = list(values)
    for field, value in values:
        draft.set(entry, field, value)
    if len(values) < expected and (rest or not values):
        draft.doubt(entry, entry.text)
    elif rest:
        draft.note(entry)


def size(draft: Draft, entry: Entry, text: str) -> None:
    if size := re.search(rf"\b(?:{SIZE})\b", text):
        draft.set(entry, "size", size[0])
    if text not in SIZES:
        draft.note(entry)


def size_from_notes(draft: Draft) -> None:
    """As in `Type: Large fey`, or a line such as `CR 3 Huge marsh horror`."""
    for label, _, text in draft.noted[:_NEAR_THE_TOP]:
        is_about_it = label.lower() in ("", "type", "race", "cr", "alignment")
        if is_about_it and (found := _SIZE_IN_A_NOTE.match(text)):
            draft.values["size"] = found[1].lower()
            return


def speed(draft: Draft, entry: Entry, text: str) -> None:
    if found := distances.find_speed(text):
        draft.values.setdefault("speed", found[0])
        draft.values.setdefault("flying", found[1])
    _rest_of_distance(draft, entry, is_read=bool(found))


def reach(draft: Draft, entry: Entry) -> None:
    """A sheet has one reach, which is that of its first attack."""
    first = draft.routines[0][0].name if draft.routines else ""
    draft.values["reach"] = distances.find_reach(entry.text.lower(), first)
    _rest_of_distance(draft, entry, is_read=draft.values["reach"] is not None)


def _rest_of_distance(draft: Draft, entry: Entry, is_read: bool) -> None:
    if not is_read:
        draft.doubt(entry, entry.text)
    elif not distances.PLAIN.fullmatch(entry.text):
        draft.note(entry)


def skill_totals(draft: Draft, entry: Entry, text: str) -> None:
    skills, says_more = totals.find_skills(text)
    draft.skills |= skills
    if says_more:
        draft.note(entry)


def senses(draft: Draft, entry: Entry, text: str) -> None:
    for skill, bonus in re.findall(r"\b(perception|listen|spot) ([+-]\d{1,3})\b", text):
        draft.skills.setdefault(skill, int(bonus))
    draft.note(entry)
