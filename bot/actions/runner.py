"""Load, call a rule, commit. Only then does anyone speak."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.actions.action import Action, Origin
from bot.actions.commit import Commit
from bot.actions.entropy import stamp
from bot.actions.member import Member
from bot.rules.dice.source import Dice
from bot.rules.engine import choices, rounds
from bot.rules.engine.game import Scene
from bot.rules.engine.player_view import PlayerView
from bot.rules.games.registry import GAMES
from bot.rules.state.events import Asked, Record
from bot.storage import campaigns, journal, profiles
from bot.storage.alarms import Alarm
from bot.storage.campaigns import Stored
from bot.storage.database import Database, Db, flush, transaction
from bot.text.refusal import Refusal


class NoCampaign(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no campaign in this channel yet. Start one, and be its GM.")


class Replayed(Exception):
    """Discord delivered an interaction that was already handled."""


@dataclass
class ActionResult:
    """A committed action."""

    origin: Origin
    intent: Action
    record: Record
    changed: set[str]
    guild: int
    warned: int
    moved: bool  # Play now waits for something else than it did.
    request: int | None
    _scene: Scene
    _views: dict[int | None, PlayerView] = field(default_factory=dict)

    @property
    def channel(self) -> int:
        """Where the table is: here, or for an action from elsewhere, where its fight is."""
        fight = self.known().fight
        return self.origin.channel or (fight.channel if fight else self.origin.campaign)

    @property
    def has_secrets(self) -> bool:
        return any(event.audience != "table" for event in self.record.events)

    def known(self, user: int | None = None) -> PlayerView:
        if user not in self._views:
            self._views[user] = PlayerView(self._scene, user)
        return self._views[user]


class ActionRunner:
    def __init__(self, database: Database, dice: Dice, now: Callable[[], int]) -> None:
        self.database = database
        self.dice = dice
        self.now = now
        self.on_alarm: Callable[[], None] = lambda: None

    async def locate(self, channel: int, parent: int | None) -> int:
        """A thread shares its parent's campaign unless it has its own."""
        if parent is None or await self.database.run(campaigns.exists, channel):
            return channel
        return parent

    def member(self, stored: Stored | None, user: int | None, channel: int = 0) -> Member:
        if stored is None:
            raise NoCampaign
        return Member(Scene(GAMES[stored.system], stored.rows, self.dice, stamp), user, channel)

    async def look(self, campaign: int, user: int | None, *, prep: bool = False) -> Member:
        """A seat for reading. Nothing done with it is kept."""
        return self.member(await self.database.run(campaigns.load, campaign, prep=prep), user)

    async def act(
        self,
        origin: Origin,
        intent: Action,
        draft: Callable[[ActionResult], object] = lambda done: None,
    ) -> ActionResult:
        """The database's one thread plays actions in turn, so none overlap and none need a lock.

        `draft` runs here while the disk syncs. It may prepare messages, and must send none.
        """
        loop = asyncio.get_running_loop()

        def meanwhile(done: ActionResult) -> None:
            loop.call_soon_threadsafe(draft, done)

        done, paced = await self.database.run(self._play, origin, intent, self.now(), meanwhile)
        if paced:
            self.on_alarm()
        return done

    def _play(
        self,
        db: Db,
        origin: Origin,
        intent: Action,
        now: int,
        meanwhile: Callable[[ActionResult], object],
    ) -> tuple[ActionResult, bool]:
        if journal.handled(db, origin.interaction):
            raise Replayed
        stored = campaigns.load(db, origin.campaign, prep=intent.prep)
        member = self._take_seat(origin, intent, stored)
        if intent.entry == "newest":
            member.entry = journal.newest_undoable(db, origin.campaign)
        elif intent.entry:
            member.entry = journal.by_interaction(db, origin.campaign, intent.entry)
        waited, paced = member.scene.waiting_on, _pace(origin.campaign, member.scene, now)

        intent.run(member)
        scene = member.scene
        _give_standing_answers(db, scene)
        rounds.keep_moving(scene)

        pace = _pace(origin.campaign, scene, now)
        new_pace = pace if pace != paced or intent.founds else None
        commit = Commit.of(origin, intent, member, now, new_pace)
        guild, warned = (stored.guild, stored.warned) if stored else (origin.guild, 0)
        changed, moved = set(commit.rows), scene.waiting_on != waited
        done = ActionResult(
            origin, intent, commit.record, changed, guild, warned, moved, member.request, scene
        )
        with transaction(db):
            commit.write(db)
            meanwhile(done)
        return done, bool(new_pace)

    def _take_seat(self, origin: Origin, intent: Action, stored: Stored | None) -> Member:
        if intent.founds:
            empty = Stored(origin.guild, intent.founds.key, 0, {})
            member = self.member(empty, origin.user, origin.channel)
            member.replaces = self.member(stored, origin.user) if stored else None
            return member
        member = self.member(stored, origin.user, origin.channel)
        if intent.gm:
            member.require_gm("use that")
        member.scene.authority = origin.authority if member.is_gm else "player"
        return member

    async def delete(self, campaign: int) -> None:
        await self.database.write(campaigns.delete, campaign)
        await self.database.run(flush)


def _give_standing_answers(db: Db, scene: Scene) -> None:
    """Answer for those whose `/preferences` say what they always do."""
    for event in scene.events:  # It grows as answers open further choices.
        if not isinstance(event, Asked):
            continue
        choice = next((each for each in choices.pending(scene) if each.id == event.choice), None)
        if choice and choice.standing and (player := scene[choice.owner].player):
            key = getattr(profiles.load(db, player), choice.standing)
            if key in (option.key for option in choice.options(scene)):
                event.words = []
                choices.close(scene, choice, key)


def _pace(campaign: int, scene: Scene, now: int) -> list[Alarm]:
    """The alarms that the present wait would get, were it to begin now."""
    combat, settings = scene.combat, scene.settings
    pace = []
    if combat and combat.round and settings.reminder:
        pace.append(Alarm(campaign, "reminder", now + settings.reminder, combat.stamp))
    if combat and combat.declaring and settings.deadline:
        pace.append(Alarm(campaign, "deadline", now + settings.deadline, combat.stamp))
    return pace
