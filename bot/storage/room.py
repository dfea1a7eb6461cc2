"""How much a campaign may store. Every action's writes are held to it here, and nowhere else.

A bound refuses only what adds to it, so a campaign that is already past one can still shrink.
"""

from collections.abc import Mapping

from bot.rules.state.campaign import Campaign
from bot.rules.state.rows import PREP, SAVED_FOE, counted_kinds, details_in, size_of
from bot.rules.state.shapes import RowShapes
from bot.storage import campaigns
from bot.storage.database import Db
from bot.text import limits
from bot.text.refusal import Refusal, TooMuchWork

Changes = Mapping[str, str | None]
_OF_CREATURES = ("creature:", "combat")  # A wave may hold a sheet.


def check(db: Db, campaign: int, state: Campaign, before: Changes, after: Changes) -> None:
    """Before the rows that an action changed are written."""
    for kinds, most, things in counted_kinds():
        keys = [key for key in after if key.startswith(kinds)]
        more = sum(bool(after[key]) - bool(before[key]) for key in keys)
        had = (campaigns.count(db, campaign, kind) for kind in kinds)
        if more > 0 and (total := sum(had) + more) > most:
            raise Refusal(
                f"A campaign can hold at most {most:,} {things}, and that would make {total:,}. "
                "Remove some first."
            )
    _check_prep(db, campaign, before, after)
    _check_play(db, campaign, state.shapes, before, after)
    _check_details(state.rows, before, after)


def _check_details(rows: Changes, before: Changes, after: Changes) -> None:
    """Any action may read every creature, so this bounds the time that no budget can refuse."""

    def details(held: Changes) -> int:
        return details_in(row for key, row in held.items() if key.startswith(_OF_CREATURES))

    growth = details(after) - details(before)
    if growth > 0 and details(rows) + growth > limits.DETAILS:
        raise Refusal(
            f"A campaign's creatures can have {limits.DETAILS:,} abilities, items, conditions and "
            "parts of conditions in all, and that would make more. Remove some first."
        )


def _growth(before: Changes, after: Changes, *, prep: bool) -> int:
    keys = [key for key in after if key.startswith(PREP) == prep]
    return size_of(after[key] for key in keys) - size_of(before[key] for key in keys)


def _check_prep(db: Db, campaign: int, before: Changes, after: Changes) -> None:
    growth = _growth(before, after, prep=True)
    # A removed foe's squads each gain a number, and that must not keep it from being removed.
    removes = any(key.startswith(SAVED_FOE) and not row for key, row in after.items())
    if growth <= 0 or (removes and not any(k.startswith(SAVED_FOE) and after[k] for k in after)):
        return
    if campaigns.size(db, campaign, prep=True) + growth > limits.PREP_BYTES:
        raise Refusal(
            f"Foes, encounters and the library can hold {limits.PREP_BYTES // limits.MB} MB, "
            "and that would make more. Remove some foes, or leave out columns of description."
        )


def _check_play(db: Db, campaign: int, shapes: RowShapes, before: Changes, after: Changes) -> None:
    """Sheets stop growing first, which leaves room to play.

    Only an earlier release can have stored more than the most, and such a campaign plays on.
    """
    if (growth := _growth(before, after, prep=False)) <= 0:
        return
    size = campaigns.size(db, campaign, prep=False)
    if size + growth <= limits.SHEETS_BYTES:
        return
    overflows = size <= limits.PLAY_BYTES < size + growth
    if overflows or _in_sheets(shapes, after) > _in_sheets(shapes, before):
        raise Refusal(
            f"A campaign's characters, fight and notes can hold {limits.SHEETS_BYTES // limits.MB} "
            "MB, and that would make more. Delete a character, some items, or some of the foes."
        )


def _in_sheets(shapes: RowShapes, rows: Changes) -> int:
    """The bytes of the heroes' sheets among these rows, apart from what has happened to them."""
    stored = ((key, row) for key, row in rows.items() if row and key.startswith("creature:"))
    creatures = (shapes.of(key).validate_json(row) for key, row in stored)
    return size_of(
        hero.model_dump_json(
            include={"name", "notes", "items", "abilities", *hero.sheet_lists},
            exclude={"abilities": {"__all__": {"used", "recharge"}}},
        )
        for hero in creatures
        if hero.is_hero
    )


def check_entry(record: str) -> None:
    if size_of([record]) > limits.ENTRY_BYTES:
        raise TooMuchWork(
            "That is too much to log as one action, so nothing was changed. Name fewer creatures."
        )


def trim(db: Db, campaign: int, table: str) -> None:
    """Drop the snapshots of `undo`, or of `redo`, that lie past its bounds. The next one stays."""
    nearest_first = "DESC" if table == "undo" else "ASC"
    query = f"SELECT rowid, size FROM {table} WHERE campaign = ? ORDER BY entry {nearest_first}"
    total = 0
    for at, (rowid, size) in enumerate(db.execute(query, [campaign]).fetchall()):
        total += size
        if at and (at >= limits.UNDO_DEPTH or total > limits.UNDO_BYTES):
            db.execute(f"DELETE FROM {table} WHERE rowid = ?", [rowid])
