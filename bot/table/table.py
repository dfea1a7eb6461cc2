"""Lock, load, call a rule, commit. Only then does anyone speak."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bot.rules import choices, rounds
from bot.rules.dice.source import Dice
from bot.rules.events import Asked, Record
from bot.rules.games import GAMES
from bot.rules.known import Known
from bot.rules.refusal import Refusal
from bot.rules.scene import Scene
from bot.storage import campaigns, journal, profiles
from bot.storage.alarms import Alarm
from bot.storage.campaigns import Stored
from bot.storage.database import Database, Db, flush
from bot.table.commit import Commit
from bot.table.entropy import stamp
from bot.table.intent import Intent, Origin
from bot.table.seat import Seat


class NoCampaign(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no campaign in this channel yet. Start one, and be its GM.")


class Replayed(Exception):
    """Discord delivered an interaction that was already handled."""


@dataclass
class Done:
    """A committed action."""

    origin: Origin
    intent: Intent
    record: Record
    changed: set[str]
    guild: int
    warned: int
    moved: bool  # Play now waits for something else than it did.
    request: int | None
    _scene: Scene
    _views: dict[int | None, Known] = field(default_factory=dict)

    @property
    def channel(self) -> int:
        """Where the table is: here, or for an action from elsewhere, where its fight is."""
        fight = self.known().fight
        return self.origin.channel or (fight.channel if fight else self.origin.campaign)

    @property
    def has_secrets(self) -> bool:
        return any(event.audience != "table" for event in self.record.events)

    def known(self, user: int | None = None) -> Known:
        if user not in self._views:
            self._views[user] = Known(self._scene, user)
        return self._views[user]


class Table:
    def __init__(self, database: Database, dice: Dice, now: Callable[[], int]) -> None:
        self.database = database
        self.dice = dice
        self.now = now
        self.on_alarm: Callable[[], None] = lambda: None
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, campaign: int) -> asyncio.Lock:
        return self._locks.get(campaign) or self._locks.setdefault(campaign, asyncio.Lock())

    async def locate(self, channel: int, parent: int | None) -> int:
        """A thread shares its parent's campaign unless it has its own."""
        if parent is None or await self.database.read(campaigns.exists, channel):
            return channel
        return parent

    def seat(self, stored: Stored | None, user: int | None, channel: int = 0) -> Seat:
        if stored is None:
            raise NoCampaign
        return Seat(Scene(GAMES[stored.system], stored.rows, self.dice, stamp), user, channel)

    async def look(self, campaign: int, user: int | None, *, library: bool = False) -> Seat:
        """A seat for reading. Nothing done with it is kept."""
        return self.seat(await self.database.read(campaigns.load, campaign, library=library), user)

    async def act(self, origin: Origin, intent: Intent) -> Done:
        async with self.lock(origin.campaign):
            stored, entry = await self.database.read(_load, origin, intent)
            seat = self._take_seat(origin, intent, stored)
            seat.entry = entry
            waited = _waiting(seat.scene)
            intent.run(seat)
            scene = seat.scene
            await self._give_standing_answers(scene)
            rounds.keep_moving(scene)
            waiting = _waiting(scene)
            pace = (
                self._pace(origin.campaign, scene) if waiting != waited or intent.founds else None
            )
            commit = Commit.of(origin, intent, seat, self.now(), pace)
            await self.database.write(commit.write)
        if pace:
            self.on_alarm()
        guild, warned = (stored.guild, stored.warned) if stored else (origin.guild, 0)
        moved = waiting[0] != waited[0]
        return Done(
            origin,
            intent,
            scene.record,
            set(commit.rows),
            guild,
            warned,
            moved,
            seat.request,
            scene,
        )

    def _take_seat(self, origin: Origin, intent: Intent, stored: Stored | None) -> Seat:
        if intent.founds:
            empty = Stored(origin.guild, intent.founds.key, 0, {})
            seat = self.seat(empty, origin.user, origin.channel)
            seat.replaces = self.seat(stored, origin.user) if stored else None
            return seat
        seat = self.seat(stored, origin.user, origin.channel)
        if intent.gm:
            seat.require_gm("use that")
        seat.scene.authority = origin.authority if seat.is_gm else "player"
        return seat

    async def delete(self, campaign: int) -> None:
        async with self.lock(campaign):
            await self.database.write(campaigns.delete, campaign)
        await self.database.read(flush)

    async def _give_standing_answers(self, scene: Scene) -> None:
        """Answer for those whose `/preferences` say what they always do."""
        for event in scene.events:  # It grows as answers open further choices.
            if not isinstance(event, Asked):
                continue
            choice = next((each for each in scene.choices if each.id == event.choice), None)
            if choice and choice.standing and (player := scene[choice.owner].player):
                key = getattr(await self.database.read(profiles.load, player), choice.standing)
                if key in (option.key for option in choice.options(scene)):
                    event.words = []
                    choices.close(scene, choice, key)

    def _pace(self, campaign: int, scene: Scene) -> list[Alarm]:
        combat, settings, now = scene.combat, scene.settings, self.now()
        pace = []
        if combat and combat.round and settings.reminder:
            pace.append(Alarm(campaign, "reminder", now + settings.reminder, combat.stamp))
        if combat and combat.declaring and settings.deadline:
            pace.append(Alarm(campaign, "deadline", now + settings.deadline, combat.stamp))
        return pace


def _waiting(scene: Scene) -> tuple[int, int, int]:
    """What play waits for, and at what pace. When this changes, so do the alarms."""
    return (
        scene.waiting_on,
        scene.settings.reminder,
        scene.settings.deadline,
    )


def _load(db: Db, origin: Origin, intent: Intent) -> tuple[Stored | None, journal.Entry | None]:
    if journal.handled(db, origin.interaction):
        raise Replayed
    entry = None
    if intent.entry == "newest":
        entry = journal.newest_undoable(db, origin.campaign)
    elif intent.entry:
        entry = journal.by_interaction(db, origin.campaign, intent.entry)
    return campaigns.load(db, origin.campaign, library=intent.library), entry
