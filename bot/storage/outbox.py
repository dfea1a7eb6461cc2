"""Messages that an action owes, stored with the action so that a crash cannot lose them."""

from typing import Literal, NamedTuple

from bot.storage.database import Db

# A picker, a GM's copy of another's secrets, or what an action from a DM tells the table.
Kind = Literal["picker", "secret", "public"]

TABLE = 0  # In place of a user.
MOST_WAITING = 50  # Of one kind, for one recipient in one campaign. /log has those before them.
_COLUMNS = "campaign, kind, user, interaction, stamp, nonce"
_SAME = "campaign = ? AND kind = ? AND user = ? AND nonce = ?"


class Owed(NamedTuple):
    campaign: int
    kind: Kind
    user: int
    interaction: int | None  # Names its journal entry. A picker needs none.
    stamp: int  # The wait that the action opened, or 0.
    nonce: int  # Discord posts a message only once for each.


def add(db: Db, owed: Owed) -> None:
    """A new picker takes the place of any that is still waiting."""
    db.execute(f"INSERT INTO outbox ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", owed)
    db.execute(
        "DELETE FROM outbox WHERE id IN (SELECT id FROM outbox "
        "WHERE campaign = ? AND kind = ? AND user = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        [owed.campaign, owed.kind, owed.user, 1 if owed.kind == "picker" else MOST_WAITING],
    )


def next_to_send(db: Db, campaign: int, kind: Kind) -> list[Owed]:
    """The oldest for each recipient."""
    query = (
        f"SELECT {_COLUMNS} FROM outbox WHERE id IN (SELECT min(id) FROM outbox "
        "WHERE campaign = ? AND kind = ? AND NOT held GROUP BY user) ORDER BY id"
    )
    return [Owed(*row) for row in db.execute(query, [campaign, kind])]


def held_for(db: Db, campaign: int, user: int) -> list[Owed]:
    query = f"SELECT {_COLUMNS} FROM outbox WHERE campaign = ? AND user = ? AND held ORDER BY id"
    return [Owed(*row) for row in db.execute(query, [campaign, user])]


def unsent(db: Db) -> list[tuple[int, Kind]]:
    query = "SELECT campaign, kind FROM outbox WHERE NOT held GROUP BY 1, 2 ORDER BY min(id)"
    return db.execute(query).fetchall()


def holders(db: Db) -> list[tuple[int, int]]:
    """Each campaign and recipient for whom something is held."""
    return db.execute("SELECT DISTINCT campaign, user FROM outbox WHERE held").fetchall()


def hold(db: Db, owed: Owed) -> None:
    db.execute(f"UPDATE outbox SET held = 1 WHERE {_SAME}", [*owed[:3], owed.nonce])


def remove(db: Db, owed: Owed) -> None:
    db.execute(f"DELETE FROM outbox WHERE {_SAME}", [*owed[:3], owed.nonce])


def clear(db: Db, campaign: int, user: int) -> None:
    db.execute("DELETE FROM outbox WHERE campaign = ? AND user = ?", [campaign, user])
