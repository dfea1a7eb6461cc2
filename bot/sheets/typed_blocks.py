"""Foes written as a name and then their fields, in the words that `stats` takes."""

import re
from collections.abc import Iterator
from itertools import islice

from bot.rules.engine.core.game import Game
from bot.sheets import fields, foe_columns, sheet_lists
from bot.sheets.foe_draft import FoeDraft
from bot.sheets.rows import ROWS, LeftOut, header_key
from bot.text import limits
from bot.text.refusal import Refusal

LINES = 15_000
_OPENING_LINES = 200  # Text with no field so far down is about something else.
_NAME_LABEL = re.compile(r"(?i)name ?[:=] ?")
_NAME_AND_MORE = re.compile(r"([^:,(]{1,80}?)(?:[:,] ?| - | \((?=.*\)$))(.+)")
_ROLE = re.compile(r"(?i)(?:^|, ?|(?<=\d) )(?:role ?:? ?)?(foe|minion|leader|ally) ?(?=,|$)")


def read_blocks(game: Game, lines: list[str]) -> Iterator[FoeDraft | LeftOut]:
    """Text with no field in it gives nothing."""
    lines = [line.replace("\t", " ").strip() for line in lines]
    opening = islice(filter(None, lines), _OPENING_LINES)
    if not any(
        _opens_field(game, part) for line in opening for part in re.split("[:,(-]", line)[:2]
    ):
        return
    if sum(map(bool, lines)) > LINES:
        raise Refusal(f"That has more than {LINES:,} lines. Send it in parts, or as a spreadsheet.")
    blocks = list(_blocks(game, lines))
    if len(blocks) > ROWS:
        raise Refusal(f"That holds more than {ROWS:,} foes. Send it in parts.")
    for number, (name, body) in enumerate(blocks, 1):
        try:
            draft = _draft(game, name, body)
            given = draft.sheet.model_fields_set
            if draft.doubts and game.vocabulary.dice and given.isdisjoint(("max_hp", "level")):
                raise Refusal("It gives no hit points or level, so it may be part of a foe.")
            yield draft
        except Refusal as refusal:
            yield LeftOut.block(number, name, str(refusal))


def _blocks(game: Game, lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    block: tuple[str, list[str]] | None = None
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if not line:
            continue
        if opened := _heading(game, line, after, is_apart=not before, is_first=not block):
            if block:
                yield block
            block = opened
        elif block:
            block[1].append(line)
        else:
            block = "", [line]
    if block:
        yield block


def _heading(
    game: Game, line: str, after: str, *, is_apart: bool, is_first: bool
) -> tuple[str, list[str]] | None:
    """The name that this line gives a new foe, with any fields that follow it on the line."""
    if not is_first and _is_weapon(game, line):
        return None
    labelled = _NAME_LABEL.match(line)
    line = line[labelled.end() :] if labelled else line
    if (found := _NAME_AND_MORE.fullmatch(line)) and _opens_field(game, found[2]):
        is_name = not _column(game, found[1]) and not _are_fields(game, found[1], alone=False)
        is_name = is_name and not re.search(r"\b(?:AC|HP) \d", found[1])  # It is a sentence.
        stands_out = is_apart or labelled
        if is_name and (stands_out or _opens_foe(game, line, found[2])):
            is_bracketed = line[found.end(1) : found.start(2)] == " ("
            return found[1], [found[2][:-1] if is_bracketed else found[2]]
    line = line.removesuffix(":")
    if labelled:
        return line, []
    if len(line) > 80 or ":" in line or line.endswith("."):
        return None
    if is_apart:  # A Mind Flayer or a Wizard opens as a field does.
        has_number = _opens_field(game, line) and re.search(r"\d", line)
        is_field = has_number or (not is_first and _are_fields(game, line, alone=False))
        return None if is_field else (line, [])
    if re.search(r"[\d,]", line) or _opens_field(game, line) or not _opens_field(game, after):
        return None
    return line, []


def _opens_foe(game: Game, line: str, rest: str) -> bool:
    """Under another foe, `Wolf: level 2` is a new foe, and `Hide: self, +2 ac` an ability."""
    return _are_fields(game, rest, alone=True) and not _is_ability(game, line)


def _column(game: Game, words: str) -> str | None:
    return foe_columns.columns(game).get(header_key(words[: limits.NAME]))


def _opens_field(game: Game, line: str) -> bool:
    words = re.findall(r"[^\W\d]+|[+-]?\d\S*", line[:80].lower())[:4]
    if words and words[0].isdecimal():  # 16 body
        words = words[1:]
    if not words:
        return False
    if any(_column(game, "".join(words[:length])) for length in (1, 2, 3)):
        return True
    try:
        return bool(game.creature.shorthand(words) != words)
    except Refusal:  # It is another game's field, which will be refused by name.
        return True


def _are_fields(game: Game, text: str, *, alone: bool) -> bool:
    """Unless `alone` allows it, one word is a name, though Wizard is also a caster."""
    if not _opens_field(game, text) or (text.isalpha() and not alone):
        return False
    try:
        return bool(fields.fill(game.creature(name="Foe"), text))
    except Refusal:
        return _column(game, text.partition(" ")[0]) in ("role", "notes")


def _is_ability(game: Game, line: str) -> bool:
    return "," in line and _reads_as(game, "abilities", line)  # One phrase is as likely a field.


def _is_weapon(game: Game, line: str) -> bool:
    """`weapon Club: damage 1d6` is a weapon, though it reads as a foe with that damage too."""
    label, _, rest = line.partition(" ")
    return ":" in rest and _column(game, label) == "weapons" and _reads_as(game, "weapons", rest)


def _reads_as(game: Game, which: str, line: str) -> bool:
    try:
        sheet_lists.add(game, game.creature(name="Foe"), which, line)
    except Refusal:
        return False
    return True


def _roles_apart(game: Game, body: list[str]) -> Iterator[str]:
    """A role is no field of a sheet, though people write it among them."""
    for line in body:
        found = _ROLE.search(line)
        rest = _ROLE.sub("", line, count=1).strip(", ")
        if found and (not rest or _are_fields(game, rest, alone=True)) and not _is_note(game, rest):
            yield from filter(None, [f"role {found[1]}", rest])
        else:
            yield line


def _is_note(game: Game, line: str) -> bool:
    return _column(game, re.split("[ :]", line, maxsplit=1)[0]) == "notes"


def _draft(game: Game, name: str, body: list[str]) -> FoeDraft:
    if not name:
        raise Refusal("It has no name. Put that on a line of its own, above the fields.")
    draft = FoeDraft.named(game, name)
    editable = fields.entries(game.creature)
    stats: list[str] = []
    cells: dict[str, list[str]] = {}
    for line in _roles_apart(game, body):
        label, rest = (*re.split(r" ?: ?| ", line, maxsplit=1), "")[:2]
        column = _column(game, label)
        if column == "notes" or (column and column not in (*editable, "tier")):
            cells.setdefault(column, []).append(rest)
        elif ": " in line and not _column(game, line.partition(":")[0]) and _is_ability(game, line):
            cells.setdefault("abilities", []).append(line)
        elif _opens_field(game, line):
            stats.append(line)
        else:
            draft.doubt("", line)
    if not stats and not cells:
        raise Refusal("It gives no field, such as level 3.")
    typed = fields.fill(draft.sheet, "\n".join(stats))
    if game.totals:  # What is pasted is as printed.
        game.totals.mark(draft.sheet, typed)
    foe_columns.fill(
        game, draft, {key: "\n".join(each) for key, each in cells.items()}, strict=True
    )
    return draft
