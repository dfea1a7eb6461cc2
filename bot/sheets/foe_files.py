"""A bestiary from a paste or a file, and as a CSV. Each can take seconds, so a worker does it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice

from bot.rules.engine.core.game import Game
from bot.rules.games.earthblood.game import EARTHBLOOD
from bot.rules.games.registry import GAMES
from bot.rules.state.creature import Creature
from bot.rules.state.rows import SAVED_FOE, Rows, prep_of, size_of
from bot.sheets import archives, campaign_file, files, foe_columns, typed_blocks, yaml_notes
from bot.sheets.foe_draft import FoeDraft
from bot.sheets.markup import plain_lines
from bot.sheets.opening import FILE, Opened, Sheets, open_source
from bot.sheets.printed import blocks, conversion
from bot.sheets.printed.columns import D20_HEADERS
from bot.sheets.printed.foe import PrintedFoe
from bot.sheets.rows import (
    LeftOut,
    Row,
    find_columns,
    find_rows,
    lacking_names,
    markdown_tables,
    write_csv,
)
from bot.text import limits
from bot.text.cleaning import name_key
from bot.text.refusal import Refusal
from bot.text.wording import listed, shorten

BLOCK_TEXT = 2_000_000  # Characters of stat blocks, descriptions included.
BLOCK_LINES = 120_000
_EXPORTED_TOGETHER = FILE  # Of stored foes. Whatever their text, this much zips into one file.
_OUR_FORMAT = re.compile(r'(?i)\s*\{\s*"format"\s*:\s*"kingsblood-(campaign|character)"')
_HIT_DICE = re.compile(r"(?i)\b(?:hp|hit points)\W{1,3}\d+ \(|\b(?:hd|hit dice)\b")
_HIT_POINTS = re.compile(r"(?i)\b(?:hp|hit points|hit dice)[:* ]{1,4}\d|\d ?hp\b")
_NO_FOE = {
    "earthblood": "A stat block needs a name, and under it an AC and hit points. "
    "A spreadsheet needs a header row with Name and HP.",
    "king": "Write a name, and under it fields such as level 3, body 16. "
    "A spreadsheet needs a header row with Name and a field such as Level.",
}


@dataclass
class Remarks:
    """All that the GM should know of how a file was read."""

    left_out: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    unplayed: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    missing: Counter[str] = field(default_factory=Counter)
    note_columns: dict[str, None] = field(default_factory=dict)
    unread_columns: dict[str, None] = field(default_factory=dict)
    guessed_encoding: str = field(default="", compare=False)

    def take(self, draft: FoeDraft) -> None:
        if draft.doubts:
            self.doubts.append(f"{draft.sheet.name}: {listed(draft.doubts, most=5)}")
        if draft.changes:
            self.changes.append(f"{draft.sheet.name}: {listed(draft.changes)}")
        if draft.unplayed:
            self.unplayed.append(f"{draft.sheet.name}: {listed(draft.unplayed)}")
        self.missing.update(draft.missing)
        self.note_columns |= dict.fromkeys(draft.note_columns)


@dataclass
class ImportedFoes:
    system: str
    rows: dict[str, str]  # Ready to store, by name. There is at least one.
    remarks: Remarks


def _finished(drafts: Iterable[FoeDraft | LeftOut]) -> tuple[list[tuple[str, str]], Remarks]:
    """Each foe's name and stored row."""
    foes, remarks = [], Remarks()
    for found in drafts:
        if isinstance(found, LeftOut):
            remarks.left_out.append(str(found))
        else:
            found.finish()
            remarks.take(found)
            foes.append((found.sheet.name, found.sheet.model_dump_json(exclude_defaults=True)))
    return foes, remarks


def read(system: str, source: str | bytes, wanted: str = "foe") -> ImportedFoes:
    game = GAMES[system]
    opened, encoding = Opened({})
    if isinstance(source, bytes) and archives.holds_several(source, ".json"):
        drafts = _as_drafts(_foes_of(game, campaign_file.read(source)))
    else:
        opened, encoding = open_source(source)
        drafts = _drafts(game, opened)
    foes, remarks = _finished(drafts)
    if not foes:  # Last, since a stat block copied from a web page is such a table too.
        turned = _finished(_from_rows(game, find_columns(opened, _headers(game))))
        foes, remarks = turned if turned[0] else (foes, remarks)
    if not foes:
        cause = lacking_names(opened, _headers(game)) or [*remarks.left_out, _NO_FOE[system]][0]
        raise Refusal(f"I found no {wanted} in that. {cause}")
    remarks.guessed_encoding = encoding
    rows = {}
    for (name, row), new in zip(foes, told_apart([name for name, _ in foes]), strict=True):
        if new != name:
            remarks.renamed.append(new)
            sheet = game.creature.model_validate_json(row).model_copy(update={"name": new})
            row = sheet.model_dump_json(exclude_defaults=True)
        rows[new] = row
    return ImportedFoes(system, rows, remarks)


def _drafts(game: Game, opened: str | Sheets) -> Iterator[FoeDraft | LeftOut]:
    if isinstance(opened, str) and (ours := _OUR_FORMAT.match(opened)):
        return _as_drafts(_ours(game, ours, opened))
    is_page = isinstance(opened, str) and game is EARTHBLOOD and _is_page(opened)
    if (rows := find_rows(opened, _headers(game), in_markdown=not is_page)) is not None:
        return _from_rows(game, rows)
    return _from_notes(game, opened) if isinstance(opened, str) else iter(())


def _is_page(text: str) -> bool:
    """Whether it has stat blocks, so that a table with a Name column is only a part of it."""
    return bool(re.search(r"(?m)^#", text) and _HIT_POINTS.search(text))


def _from_notes(game: Game, text: str) -> Iterator[FoeDraft | LeftOut]:
    """A note's front matter sums up what is below it, so it is a foe only if nothing there is."""
    if len(text) > BLOCK_TEXT:
        raise Refusal(
            f"I found no header row, and stat blocks can come {BLOCK_TEXT:,} characters at a time."
        )
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")
    if sum(map(text.count, ("\n", "</tr>", " | "))) > BLOCK_LINES:
        raise Refusal(f"That has more than {BLOCK_LINES:,} lines. Send it in parts.")
    if (whole := yaml_notes.file_rows(text)) is not None:
        yield from _from_rows(game, whole)
        return
    note = yaml_notes.split(text)
    tables, prose = markdown_tables(note.text, ("hp", "hit points"))
    lines = plain_lines(prose)
    fenced = [*yaml_notes.fenced_rows(note), *tables]
    printed = blocks.read_blocks(lines, note.name)
    first = list(islice(printed, 1))
    if fenced or not first:
        yield from _from_rows(game, fenced or yaml_notes.front_rows(note))
    if first and not _are_typed(game, lines, first[0]):
        yield from (_from_block(n, foe) for n, foe in enumerate(chain(first, printed), 1))
    elif first or not (fenced or note.has_foe_in_front):
        yield from typed_blocks.read_blocks(game, lines)


def _are_typed(game: Game, lines: list[str], first: PrintedFoe | LeftOut) -> bool:
    """Whether lines with an AC and hit points are a sheet's own fields, and not a printed block."""
    if game is not EARTHBLOOD:
        if isinstance(first, PrintedFoe):
            raise Refusal(
                f"That is a d20 stat block, which {game.title} cannot use. {_NO_FOE[game.key]}"
            )
        return True
    if len(lines) > typed_blocks.LINES or any(map(_HIT_DICE.search, lines)):
        return False
    typed = list(typed_blocks.read_blocks(game, lines))
    return bool(typed) and not any(
        isinstance(each, LeftOut) or re.search(r"\d", "".join(each.doubts)) for each in typed
    )


def _as_drafts(sheets: Iterable[Creature]) -> Iterator[FoeDraft | LeftOut]:
    return (FoeDraft(sheet, [*sheet.notes.splitlines()]) for sheet in sheets)


def _headers(game: Game) -> list[str]:
    return [*foe_columns.columns(game), *(D20_HEADERS if game is EARTHBLOOD else ())]


def _from_rows(game: Game, rows: Iterable[Row | LeftOut]) -> Iterator[FoeDraft | LeftOut]:
    return (_from_row(game, row) if isinstance(row, Row) else row for row in rows)


def _ours(game: Game, heading: re.Match[str], text: str) -> Iterator[Creature]:
    """The saved foes of an exported campaign, or an exported character as a foe."""
    if heading[1].lower() == "character":
        yield files.read_character(game, text.encode()).fresh().model_copy(update={"role": "foe"})
        return
    yield from _foes_of(game, campaign_file.read_unpacked(text.encode()))


def _foes_of(game: Game, campaign: campaign_file.ImportedCampaign) -> Iterator[Creature]:
    if campaign.system != game.key:
        raise Refusal(f"That file's system is not {game.title}, which this campaign plays.")
    yield from _saved(game, campaign.prep)


def _from_row(game: Game, row: Row) -> FoeDraft | LeftOut:
    try:
        if game is EARTHBLOOD:
            return conversion.from_row(row)
        draft = FoeDraft.named(game, row.name)
        foe_columns.fill(game, draft, row.cells_but_name, strict=True)
        return draft
    except Refusal as refusal:
        return row.left_out(str(refusal))


def _from_block(number: int, foe: PrintedFoe | LeftOut) -> FoeDraft | LeftOut:
    if isinstance(foe, LeftOut):
        return foe
    try:
        return conversion.from_block(foe)
    except Refusal as refusal:
        return LeftOut.block(number, foe.name, str(refusal))


def told_apart(names: list[str]) -> list[str]:
    """The names, where a second `Bog Imp` is `Bog Imp (2)`, unless another has that name."""
    taken = set(map(name_key, names))
    copies: Counter[str] = Counter()
    distinct = []
    for name in names:
        key = name_key(name)
        copies[key] += 1
        new = name
        while copies[key] > 1 and name_key(new) in taken:
            if new != name:
                copies[key] += 1
            suffix = f" ({copies[key]})"
            new = shorten(name, limits.NAME - len(suffix)) + suffix
        taken.add(name_key(new))
        distinct.append(new)
    return distinct


def as_character(system: str, file: bytes) -> tuple[bytes, Remarks]:
    """The one block or row in a file, as a character's own file."""
    game, imported = GAMES[system], read(system, file, "character")
    if len(imported.rows) + len(imported.remarks.left_out) > 1:
        raise Refusal(
            "That holds several creatures, and a character is one block or one row. "
            "A GM can save them all with /gm bestiary import."
        )
    (row,) = imported.rows.values()
    return files.export_character(game, game.creature.model_validate_json(row)), imported.remarks


def _saved(game: Game, rows: Rows, names: Iterable[str] | None = None) -> Iterator[Creature]:
    prep = prep_of(rows)
    for name in prep.names(SAVED_FOE) if names is None else names:
        yield game.creature.model_validate_json(prep.get(f"{SAVED_FOE}:{name}") or "")


def export(system: str, name: str, rows: Rows) -> list[archives.File]:
    """`rows` are the campaign's. A bestiary too large for one file comes in several."""
    prep = prep_of(rows)
    sizes = {each: size_of([prep.get(f"{SAVED_FOE}:{each}")]) for each in prep.names(SAVED_FOE)}
    if not sizes:
        raise Refusal("You have no saved foes yet. /gm bestiary paste brings some in.")
    batches = archives.batches(sizes, _EXPORTED_TOGETHER)
    return [
        file
        for number, batch in enumerate(batches, 1)
        for file in archives.packed(
            archives.numbered(name, number) if batches[1:] else name,
            [_as_csv(GAMES[system], rows, batch)],
            FILE,
        )
    ]


def _as_csv(game: Game, rows: Rows, names: list[str]) -> bytes:
    """A column that no foe uses is left out, but for the usual ones."""
    write = conversion.to_row if game is EARTHBLOOD else partial(foe_columns.write, game)
    written = (write(foe).items() for foe in _saved(game, rows, names))
    used = {header: None for cells in written for header, cell in cells if cell != ""}
    headers = dict.fromkeys(conversion.ALWAYS_WRITTEN if game is EARTHBLOOD else ()) | used
    return write_csv(list(headers), map(write, _saved(game, rows, names)))
