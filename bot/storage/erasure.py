"""Taking one person out of a campaign's log, and remembering the erasures that are under way."""

from collections.abc import Iterable

from pydantic_core import to_json

from bot.rules.state.erasure import Leaver
from bot.rules.state.record import Record
from bot.storage import campaigns, journal, outbox
from bot.storage.database import Db


def begin(db: Db, user: int) -> None:
    db.execute("INSERT OR IGNORE INTO erasures VALUES (?)", [user])


def finish(db: Db, user: int) -> None:
    db.execute("DELETE FROM erasures WHERE user = ?", [user])


def unfinished(db: Db) -> list[int]:
    return [user for (user,) in db.execute("SELECT user FROM erasures")]


def leaver(db: Db, campaign: int, user: int) -> Leaver:
    """A hero is theirs if they own it, or owned it when it was deleted."""
    former = "SELECT creature, owner FROM former_heroes WHERE campaign = ?"
    present = (
        "SELECT json_extract(json, '$.id'), json_extract(json, '$.owner') FROM state "
        "WHERE campaign = ? AND key GLOB 'creature:*' AND json_extract(json, '$.owner')"
    )
    owners = dict(db.execute(former, [campaign])) | dict(db.execute(present, [campaign]))
    theirs = {hero for hero, owner in owners.items() if owner == user}
    own = db.execute("SELECT id FROM journal WHERE campaign = ? AND actor = ?", [campaign, user])
    return Leaver(user, theirs, set(owners) - theirs, {entry for (entry,) in own})


def with_traces(db: Db, campaign: int, who: Leaver) -> list[int]:
    """The entries that may hold something of theirs.

    Newest first, so that the notice of an undo is met while the entry that it retells is theirs.
    """
    # On a long record GLOB is five times as quick as instr, and every table waits for this.
    patterns = [f"*{each}*" for each in (who.user, *who.creatures, '"kind":"restored"')]
    query = (
        "SELECT id FROM journal WHERE campaign = ? AND "
        "(actor = ? OR EXISTS (SELECT 1 FROM json_each(?) WHERE record GLOB value)) "
        "ORDER BY id DESC"
    )
    return [row[0] for row in db.execute(query, [campaign, who.user, to_json(patterns).decode()])]


def erase_from(db: Db, campaign: int, who: Leaver, entries: Iterable[int]) -> None:
    # Entries may go, and an undo that stepped over one would restore half a state.
    journal.clear_undo(db, campaign)
    journal.clear_redo(db, campaign)
    query = "SELECT actor, record FROM journal WHERE campaign = ? AND id = ?"
    for entry in entries:
        if not (found := db.execute(query, [campaign, entry]).fetchone()):
            continue
        actor, text = found
        own = actor == who.user
        # An entry that names no creature, such as a plain roll, holds nothing of anyone else's.
        is_plain = own and '"names":' not in text
        left = Record() if is_plain else who.taken_from(Record.model_validate_json(text), own=own)
        _rewrite(db, entry, journal.NOBODY if own else actor, left)


def _rewrite(db: Db, entry: int, actor: int | None, record: Record) -> None:
    if record.events:
        text = record.model_dump_json(exclude_defaults=True)
        db.execute("UPDATE journal SET actor = ?, record = ? WHERE id = ?", [actor, text, entry])
    else:
        db.execute("DELETE FROM journal WHERE id = ?", [entry])


def erase(db: Db, campaign: int, user: int) -> None:
    """All that is left of them, once the campaign's rows no longer name them."""
    who = leaver(db, campaign, user)
    erase_from(db, campaign, who, with_traces(db, campaign, who))
    db.execute("DELETE FROM former_heroes WHERE campaign = ? AND owner = ?", [campaign, user])
    outbox.clear(db, campaign, user)
    campaigns.remove_member(db, campaign, user)
