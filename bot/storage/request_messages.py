"""Which messages show which requests."""

from typing import NamedTuple

from bot.storage.database import Db

KEPT = 20  # For each campaign, the newest.


class RequestMessage(NamedTuple):
    request: int
    channel: int
    message: int


def add(db: Db, campaign: int, shown: RequestMessage) -> None:
    db.execute(
        "INSERT OR IGNORE INTO request_messages (campaign, request, channel, message) "
        "SELECT id, ?, ?, ? FROM campaigns WHERE id = ?",
        [*shown, campaign],
    )
    db.execute(
        "DELETE FROM request_messages WHERE message IN (SELECT message FROM request_messages "
        "WHERE campaign = ? ORDER BY message DESC LIMIT -1 OFFSET ?)",
        [campaign, KEPT],
    )


def remove(db: Db, message: int) -> None:
    db.execute("DELETE FROM request_messages WHERE message = ?", [message])


def of_campaign(db: Db, campaign: int) -> list[RequestMessage]:
    query = "SELECT request, channel, message FROM request_messages WHERE campaign = ?"
    return [RequestMessage(*row) for row in db.execute(query, [campaign])]
