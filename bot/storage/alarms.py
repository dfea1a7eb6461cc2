"""Things to do at a set time, stored so that they survive a restart."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from bot.storage.database import Db

Kind = Literal["reminder", "reminder 2", "reminder 3", "deadline", "turn", "request", "erasure"]
_SAME = "campaign = ? AND kind = ? AND due = ? AND stamp = ?"


class Alarm(NamedTuple):
    campaign: int
    kind: Kind
    due: int
    stamp: int = 0  # The wait that it is for.


def set_pace(db: Db, campaign: int, alarms: Sequence[Alarm], before: Sequence[Alarm]) -> None:
    """A requested roll's clock runs on while the turns go by. Any other starts again."""
    runs_on = any(each.kind == "request" and each in before for each in alarms)
    db.execute(
        "DELETE FROM alarms WHERE campaign = ? AND kind NOT IN ('erasure', ?)",
        [campaign, "request" if runs_on else ""],
    )
    db.executemany("INSERT OR IGNORE INTO alarms VALUES (?, ?, ?, ?)", alarms)


def schedule_erasure(db: Db, campaigns: Iterable[int], due: int, *, restart: bool) -> None:
    """Set those of these channels that hold a campaign to be erased."""
    db.executemany(
        f"INSERT OR {'REPLACE' if restart else 'IGNORE'} INTO alarms "
        "SELECT id, 'erasure', ?, 0 FROM campaigns WHERE id = ?",
        [(due, campaign) for campaign in campaigns],
    )


def cancel_erasure(db: Db, campaign: int) -> None:
    db.execute("DELETE FROM alarms WHERE campaign = ? AND kind = 'erasure'", [campaign])


def follow(db: Db, alarm: Alarm, after: Alarm) -> None:
    """Put another in an alarm's place, unless play has moved on and removed it."""
    if db.execute(f"DELETE FROM alarms WHERE {_SAME}", alarm).rowcount:
        db.execute("INSERT OR REPLACE INTO alarms VALUES (?, ?, ?, ?)", after)


def earliest(db: Db) -> Alarm | None:
    found = db.execute("SELECT * FROM alarms ORDER BY due LIMIT 1").fetchone()
    return Alarm(*found) if found else None


def clear(db: Db, alarm: Alarm, retry_at: int | None = None) -> None:
    """Remove an alarm, or put it off, unless a newer one has taken its place."""
    if retry_at:
        db.execute(f"UPDATE alarms SET due = ? WHERE {_SAME}", [retry_at, *alarm])
    else:
        db.execute(f"DELETE FROM alarms WHERE {_SAME}", alarm)
