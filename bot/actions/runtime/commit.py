"""Everything that one action writes, in one transaction."""

from bot.actions.core.action import Action, Origin
from bot.actions.core.journal_changes import Erased, JournalChange, Redone, Undone, Unsealed
from bot.rules.engine.campaign import sessions
from bot.rules.engine.core.game import Scene
from bot.storage import alarms, campaigns, erasure, journal, outbox, profiles, room
from bot.storage.database import Db
from bot.storage.outbox import Owed


def write(
    db: Db,
    origin: Origin,
    action: Action,
    scene: Scene,
    change: JournalChange | None,
    owed: list[Owed],
    at: int,
) -> set[str]:
    """Says which rows changed."""
    campaign, undo = origin.campaign, action.kind.undo
    if action.founds:
        campaigns.create(db, campaign, origin.guild, action.founds.game.key)
    if isinstance(change, Undone | Redone):
        restored = change.entry.snapshot
        mark = journal.mark_undone if isinstance(change, Undone) else journal.mark_redone
        mark(db, campaign, change.entry, campaigns.get_rows(db, campaign, restored))
        campaigns.put_rows(db, campaign, restored)
    else:
        restored = {}
    changed = scene.changes()
    before = scene.as_loaded(changed)
    if not (action.founds or scene.must_finish):  # A file has limits of its own.
        room.check(db, campaign, scene, before, changed)
    record = scene.record(action.kind.name).model_dump_json(exclude_defaults=True)
    entry = journal.append(db, campaign, origin.interaction, origin.user, at, record)
    if undo == "keep":
        journal.keep_undo(db, campaign, entry, before)
    elif undo == "clear":
        journal.clear_undo(db, campaign)
    if undo != "skip":
        journal.clear_redo(db, campaign)
    campaigns.put_rows(db, campaign, changed)
    campaigns.add_members(db, campaign, _people(origin, action, scene))
    for message in owed:
        outbox.add(db, message)
    if origin.user:
        profiles.note_play(db, campaign, origin.user)
    if origin.channel:  # So the channel is there, whatever the bot can see of it.
        alarms.cancel_erasure(db, campaign)
    if isinstance(change, Unsealed):
        journal.set_revealed(db, change.entry.interaction, revealed=True)
    elif isinstance(change, Erased) and origin.user:
        erasure.erase(db, campaign, origin.user)
    return {*restored, *changed}


def _people(origin: Origin, action: Action, scene: Scene) -> set[int]:
    """Whoever the action leaves a trace of."""
    people = {origin.user, *(name.player for name in scene.names.values())}
    if action.kind.undo == "clear":
        people.update(scene.settings.gms, sessions.people(scene))
        people.update(user for hero in scene.heroes for user in (hero.owner, hero.borrower))
    return set(filter(None, people))
