"""Everything that one action writes, in one transaction."""

from dataclasses import dataclass
from typing import Self

from bot.actions.action import Action, Origin
from bot.actions.member import Member
from bot.rules.state.events import Record
from bot.storage import alarms, campaigns, journal
from bot.storage.alarms import Alarm
from bot.storage.database import Db


@dataclass
class Commit:
    origin: Origin
    intent: Action
    member: Member
    at: int
    pace: list[Alarm] | None
    rows: dict[str, str | None]
    record: Record
    people: set[int]

    @classmethod
    def of(
        cls, origin: Origin, intent: Action, member: Member, at: int, pace: list[Alarm] | None
    ) -> Self:
        scene, record = member.scene, member.scene.record
        rows = (member.entry.before if member.entry and member.rewound else {}) | scene.changes()
        people = {origin.user, *(billing.player for billing in scene.names.values())}
        if intent.undo == "clear":
            people.update(scene.settings.gms)
            people.update(user for hero in scene.heroes for user in (hero.owner, hero.borrower))
        return cls(origin, intent, member, at, pace, rows, record, set(filter(None, people)))

    def write(self, db: Db) -> None:
        origin, member, campaign = self.origin, self.member, self.origin.campaign
        if self.intent.founds:
            campaigns.create(db, campaign, origin.guild, self.intent.founds.key)
        campaigns.put_rows(db, campaign, self.rows)
        campaigns.add_members(db, campaign, self.people)
        stored = self.record.model_dump_json(exclude_defaults=True)
        entry = journal.append(db, campaign, origin.interaction, origin.user, self.at, stored)
        if member.entry and member.rewound:
            journal.mark_undone(db, campaign, member.entry)
        elif member.entry and member.revealed:
            journal.set_revealed(db, member.entry.interaction, revealed=True)
        if self.intent.undo == "keep":
            journal.keep_undo(
                db, campaign, entry, {key: member.scene.rows.get(key) for key in self.rows}
            )
        elif self.intent.undo == "clear":
            journal.clear_undo(db, campaign)
        if self.pace is not None:
            alarms.set_pace(db, campaign, self.pace)
        if member.erased is not None and origin.user:
            journal.erase(db, campaign, origin.user, member.erased)
            campaigns.remove_member(db, campaign, origin.user)
