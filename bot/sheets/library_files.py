"""A library from a command, a paste or a file, and as a CSV. A worker reads and writes files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from pydantic_core import from_json

from bot.rules.abilities.reading import NOTE_ADVICE, read
from bot.rules.engine import library
from bot.rules.engine.core.game import Game
from bot.rules.games.registry import GAMES
from bot.rules.state.ability import Ability
from bot.rules.state.library import KINDS, Entry, EntryKind, Listing, tier_at
from bot.rules.state.rows import ENTRY_ROWS, TREE, Rows, prep_of
from bot.sheets import archives
from bot.sheets.foe_files import Remarks
from bot.sheets.markup import Heading, plain_lines
from bot.sheets.opening import open_source
from bot.sheets.rows import LeftOut, Row, find_rows, header_key, lacking_names, write_csv
from bot.text import limits
from bot.text.cleaning import fold, name_key
from bot.text.names import choose, exact, head, read_name
from bot.text.numbers import read_number, within
from bot.text.refusal import Refusal
from bot.text.wording import quote, shorten, with_notes

NO_TREE = "none"
_COLUMNS = ("name", "does", "kind", "tree", "tier", "secret")
_HEADERS = {each: each for each in _COLUMNS} | {"line": "does", "effect": "does", "type": "kind"}
_KINDS: dict[str, EntryKind] = {kind: kind for kind in KINDS}
_KINDS |= {"abilities": "ability", "items": "item", "conditions": "condition"}
_KINDS |= {"spell": "ability", "spells": "ability", "potion": "item", "potions": "item"}
_SWITCH = dict.fromkeys(("yes", "y", "true", "1", "x"), True)
_SWITCH |= dict.fromkeys(("no", "n", "false", "0"), False)
_TIER = re.compile(r"(?i)(?:tier|t) ?(\d{1,3})")
_LINES = 4 * limits.LIBRARY  # Of a text, with its headings and gaps.
_HOW = "Write a line for each, as in Name: what it does. A spreadsheet needs Name and Does."


class Checked(NamedTuple):
    """A listing that is ready to save."""

    name: str
    kind: EntryKind
    does: str
    tree: str
    tier: int
    secret: bool | None


@dataclass
class ImportedLibrary:
    system: str
    entries: list[Checked]  # An ability of several trees comes once for each.
    has_all_trees: bool = False  # An ability then leaves any tree that it is not listed under.
    remarks: Remarks = field(default_factory=Remarks)


def check(game: Game, given: Listing, conditions: library.Conditions) -> Checked:
    words, name = game.vocabulary, read_name(head(given.name))
    kind = given.kind or ("item" if re.match(r"(?i)\s*(potion|worn)\b", given.does) else "ability")
    tree = read_name(head(given.tree)) if given.tree else ""
    in_a_tree = bool(tree) and fold(tree) != NO_TREE
    if in_a_tree and (kind != "ability" or given.secret):
        raise Refusal(f"A tree holds only abilities, and no secret ones. Leave {tree} out.")
    if given.tier is not None and not in_a_tree:
        raise Refusal("A tier says when a tree gives an ability. Name the tree, or leave it out.")
    if kind == "condition":
        library.check_condition_name(words, name)
    does = library.stored_line(words, kind, given.does, conditions)
    tier = (read(words, does).tier or 1) if in_a_tree and given.tier is None else given.tier
    tier = 0 if tier is None else within(tier, 1, _top_tier(game), "A tier")
    return Checked(name, kind, does, tree, tier, given.secret)


def _top_tier(game: Game) -> int:
    bounds = game.creature.model_fields["level"].metadata
    return tier_at(next(each.le for each in bounds if hasattr(each, "le")))


def read_source(system: str, source: str | bytes, known: list[Ability]) -> ImportedLibrary:
    """`known` has the conditions that the library already holds."""
    opened, encoding = open_source(source)
    imported = ImportedLibrary(system, [], remarks=Remarks(guessed_encoding=encoding))
    found: list[_Found] = []
    if (rows := find_rows(opened, _HEADERS)) is not None:
        found = [_from_row(imported, row) if isinstance(row, Row) else row for row in rows]
    elif cause := lacking_names(opened, _HEADERS):
        raise Refusal(f"I found no entry in that. {cause}")
    elif isinstance(opened, str):
        found = list(_from_text(opened))
    _keep_the_good(imported, found, known)
    if not imported.entries:
        cause = " ".join([*imported.remarks.left_out[:1], _HOW])
        raise Refusal(f"I found no entry in that. {cause}")
    return imported


class _Written(NamedTuple):
    where: str
    listing: Listing


_Found = _Written | LeftOut


def _keep_the_good(imported: ImportedLibrary, found: list[_Found], known: list[Ability]) -> None:
    game, conditions = GAMES[imported.system], {name_key(each.name): each for each in known}
    kept: dict[int, Checked] = {}
    left_out = {at: each for at, each in enumerate(found) if isinstance(each, LeftOut)}
    firsts: dict[tuple[str, str], tuple[str, Checked]] = {}
    for are_conditions in (True, False):  # A line may name a condition that comes after it.
        for at, each in enumerate(found):
            if isinstance(each, LeftOut) or (each.listing.kind == "condition") != are_conditions:
                continue
            try:
                new = check(game, each.listing, lambda name: conditions.get(name_key(name)))
            except Refusal as refusal:
                left_out[at] = LeftOut(each.where, str(refusal).removesuffix(NOTE_ADVICE))
                continue
            where, first = firsts.setdefault((new.kind, name_key(new.name)), (each.where, new))
            if (first.does, first.secret) != (new.does, new.secret):
                left_out[at] = LeftOut(each.where, f"{where} has that name, and differs.")
                continue
            kept[at] = new._replace(name=first.name)
            if len(firsts) > limits.LIBRARY:
                raise Refusal(f"A library can hold {limits.LIBRARY:,} entries, and that has more.")
            if are_conditions:
                conditions[name_key(new.name)] = Ability(name=new.name, does=new.does)
    imported.entries = [kept[at] for at in sorted(kept)]
    imported.remarks.left_out = [str(left_out[at]) for at in sorted(left_out)]


def _from_row(imported: ImportedLibrary, row: Row) -> _Found:
    cells = {"name": row.name}
    for header, cell in row.cells_but_name.items():
        column = _HEADERS.get(header_key(header))
        # A table may have both Does and a wordy Effect, or both Kind and a Type of its own.
        if column and not (column != header_key(header) and column in map(header_key, row.cells)):
            cells.setdefault(column, cell.strip())
        else:
            imported.remarks.unread_columns[header.strip()] = None
    imported.has_all_trees |= "tree" in cells
    try:
        listing = Listing(name=cells["name"], does=cells.get("does", ""))
        if kind := cells.get("kind"):
            listing.kind = choose(kind, _KINDS, "kind")
        if tier := cells.get("tier"):
            listing.tier = read_number(_TIER.sub(r"\1", tier), "A tier")
        if secret := cells.get("secret"):
            listing.secret = choose(secret, _SWITCH, "answer to Secret")
    except Refusal as refusal:
        return row.left_out(str(refusal))
    listing.tree = cells.get("tree", "")
    return _Written(row.left_out("").where, listing)


def _from_text(text: str) -> Iterator[_Found]:
    """Lines of `Name: line`, under headings that name a tree, a tier or a kind."""
    if len(list(islice(re.finditer("[\r\n]+", text), _LINES + 1))) > _LINES:
        raise Refusal(f"That has more than {_LINES:,} lines. Send it in parts.")
    under = Listing(name="", does="")
    unused: LeftOut | None = None  # A tree's heading, until an entry comes under it.
    for number, line in enumerate(plain_lines(text), 1):
        title, does = (
            each.strip() for each in [*re.split("[:\t]", line.strip(), maxsplit=1), ""][:2]
        )
        title = re.sub(r"^\d{1,4}[.)] ", "", title)
        where = with_notes(f"Line {number}", [shorten(title, limits.NAME)])
        if not title and not does:
            continue
        if fold(title) in ("tree", "tier") and does:
            title, does = f"{title} {does}", ""
        if does:
            unused = None
            yield _entry(where, title, does, under)
        elif tier := _TIER.fullmatch(title):
            under.tier = int(tier[1])
        elif kind := exact(title, _KINDS):
            under = Listing(name="", does="", kind=kind)
        elif isinstance(line, Heading) or re.fullmatch(r"[^\s,\d]+(?: [^\s,\d]+){0,3}", title):
            yield from filter(None, [unused])
            unused = LeftOut(where, "It looks like a tree's name, and no entry comes under it.")
            under = Listing(name="", does="", tree=re.sub(r"(?i)^tree | tree$", "", title))
        else:
            yield LeftOut(f"Line {number}", f"{quote(line)} has no colon after a name.")
    yield from filter(None, [unused])


def _entry(where: str, title: str, does: str, under: Listing) -> _Found:
    """Brackets after its name may say `tier 2`, its kind, or `secret`."""
    listing = under.model_copy(update={"name": title, "does": does})
    bracketed = re.fullmatch(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]", title)
    marks = [each.strip() for each in bracketed[2].split(",")] if bracketed else []
    marked = listing.model_copy(update={"name": bracketed[1]}) if bracketed else listing
    for mark in marks:
        if tier := _TIER.fullmatch(mark):
            marked.tier = int(tier[1])
        elif kind := exact(mark, _KINDS):
            marked.kind = kind
        elif fold(mark) == "secret":
            marked.secret = True
        else:  # The brackets are part of its name.
            return _Written(where, listing)
    if marked.kind in ("item", "condition") or marked.secret:
        marked.tree, marked.tier = "", None
    return _Written(where, marked)


def export(name: str, rows: Rows) -> list[archives.File]:
    """`rows` are the campaign's. Each tree comes in the order of its Tiers, and then the rest."""
    prep = prep_of(rows)

    def row(kind: EntryKind, name: str) -> dict[str, str | int | None]:
        entry = Entry.model_validate_json(prep.get(f"{ENTRY_ROWS[kind]}:{name}") or "")
        secret = "yes" if entry.secret else "no"
        return {"name": name, "does": entry.does, "kind": kind, "secret": secret}

    written: list[dict[str, str | int | None]] = []
    for tree in prep.names(TREE):
        tiers = from_json(prep.get(f"{TREE}:{tree}") or "").items()
        written += [
            row("ability", each) | {"tree": tree, "tier": tier}
            for each, tier in tiers
            if prep.get(f"{ENTRY_ROWS['ability']}:{each}")
        ]
    in_trees = {("ability", each["name"]) for each in written}
    every = ((kind, each) for kind in KINDS for each in prep.names(ENTRY_ROWS[kind]))
    written += [row(*each) for each in every if each not in in_trees]
    if not written:
        raise Refusal("Your library is empty. /gm library paste brings some entries in.")
    return [archives.File(name, write_csv(_COLUMNS, written))]
