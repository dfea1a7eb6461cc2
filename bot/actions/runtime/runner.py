"""Load, call a rule, commit. Only then does anyone speak."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol, TypeVar

from cachetools import TTLCache

from bot.actions.core.action import Action, Founding, Origin, action
from bot.actions.core.entropy import stamp
from bot.actions.core.member import Member
from bot.actions.play import pace, tactics
from bot.actions.runtime import commit, owed
from bot.actions.runtime.personal_queue import PersonalQueue
from bot.actions.runtime.result import ActionResult
from bot.rules.dice.source import Dice
from bot.rules.engine.campaign import recaps
from bot.rules.engine.core.game import Scene
from bot.rules.engine.rolling import requests
from bot.rules.engine.step import step
from bot.rules.games.registry import GAMES
from bot.rules.state.campaign import Campaign
from bot.rules.state.record import Record
from bot.rules.state.rows import Rows
from bot.storage import alarms, campaigns, journal
from bot.storage.campaigns import Stored
from bot.storage.database import Database, Db
from bot.storage.journal import Journal
from bot.storage.outbox import Owed
from bot.text.refusal import Refusal

T = TypeVar("T")


class NoCampaign(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no campaign in this channel yet. Start one, and be its GM.")


class Replayed(Exception):
    """Discord delivered an interaction that was already handled."""


class Expired(Exception):
    """An interaction waited too long, and Discord has told its sender that it failed."""


class Deadline(Protocol):
    def is_in_time(self) -> bool:
        """Whether the interaction can surely still be answered."""

    async def is_alive(self) -> bool:
        """Asks Discord for more time if need be, and says whether it can be answered."""


class ActionRunner:
    """The database's one thread plays actions in turn, so none overlap."""

    def __init__(self, database: Database, dice: Dice, now: Callable[[], int]) -> None:
        self.database = database
        self.dice = dice
        self.now = now
        self.on_alarm: Callable[[], None] = lambda: None
        self._queues: TTLCache[int | None, PersonalQueue] = TTLCache(10_000, ttl=120)

    def _turn(self, user: int | None) -> AbstractAsyncContextManager[PersonalQueue]:
        # The bot's own work, such as drawing trackers, is no flood.
        queue = self._queues[user] = self._queues.get(user) or PersonalQueue(rests=bool(user))
        return queue.turn()

    async def locate(self, channel: int, parent: int | None) -> int:
        """A thread shares its parent's campaign unless it has its own."""
        if parent is None or await self.database.run(campaigns.exists, channel):
            return channel
        return parent

    async def read(
        self, campaign: int, user: int | None, reader: Callable[[Member], T], *, prep: bool = False
    ) -> T:
        """Run `reader` on the database's thread. Nothing that it changes is kept."""

        def work(db: Db) -> T:
            stored = campaigns.load(db, campaign, prep=prep)
            return reader(_member(db, Origin(campaign, user, 0), stored, self.dice))

        async with self._turn(user) as queue:
            return await self.database.run(queue.timed(work))

    async def look(self, campaign: int, user: int | None, *, prep: bool = False) -> Member:
        return await self.read(campaign, user, lambda member: member, prep=prep)

    async def act(
        self, origin: Origin, action: Action, deadline: Deadline | None = None
    ) -> ActionResult:
        now = self.now()  # Here, since the demo's clock does not reach the database's thread.

        def play_now(db: Db) -> ActionResult:
            return play(db, origin, action, self.dice, now)

        def play_if_in_time(db: Db) -> ActionResult | None:
            return play_now(db) if not deadline or deadline.is_in_time() else None

        async with self._turn(origin.user) as queue:
            result = await self.database.write(queue.timed(play_if_in_time))
            if not result:
                if deadline and not await deadline.is_alive():
                    raise Expired
                result = await self.database.write(queue.timed(play_now))
        if result.paced:
            self.on_alarm()
        return result

    async def recall(
        self, find: Callable[[Db, int, T], list[Owed]], campaign: int, which: T
    ) -> list[tuple[Owed, ActionResult | None]]:
        """Messages from the outbox, each with its action as the campaign now stands."""

        def work(db: Db) -> list[tuple[Owed, ActionResult | None]]:
            found = find(db, campaign, which)
            stored = campaigns.load(db, campaign) if found else None
            if not stored:
                return []
            member = _member(db, Origin(campaign, None, 0), stored, self.dice)
            return [(each, _recalled(member, stored.guild, each)) for each in found]

        return await self.database.run(work)

    async def move_fight(self, campaign: int, old: int, new: int) -> None:
        """For a fight whose channel is gone. It is no action, and so is not logged or undone."""

        def work(db: Db) -> None:
            if stored := campaigns.load(db, campaign):
                state = Campaign(GAMES[stored.system].shapes, stored.rows)
                if state.combat and state.combat.channel == old:
                    state.combat.channel = new
                    campaigns.put_rows(db, campaign, state.changes())

        await self.database.write(work)

    async def delete(self, campaign: int) -> None:
        """A piece at a time, so that other tables play in between."""
        while await self.database.write(campaigns.thin_out, campaign):
            pass
        await self.database.write(campaigns.delete, campaign)
        await self.database.flush()


def play(db: Db, origin: Origin, action: Action, dice: Dice, now: int) -> ActionResult:
    """The one path of every action. It runs inside a transaction, which a refusal rolls back."""
    if journal.handled(db, origin.interaction):
        raise Replayed
    stored = campaigns.load(db, origin.campaign)
    if action.founds:
        member = _founder(db, origin, action.founds, stored, dice)
    else:
        member = _member(db, origin, stored, dice)
    if action.kind.gm_only:
        member.require_gm("use that")
    scene = member.scene
    loaded, waited = scene.rows, scene.waiting_on
    old_alarms = pace.alarms(origin.campaign, scene, now)
    # An undo puts back what was, so it answers nothing.
    standing = None if action.kind.undo == "skip" else tactics.standing_answers(member)
    change = step(scene, lambda: action.run(member), standing)
    tactics.carry_on(member, action.kind, waited)
    recaps.remember(scene)
    moved = scene.waiting_on != waited
    messages = owed.messages(origin, scene, moved=moved)
    changed = commit.write(db, origin, action, scene, change, messages, now)
    new_alarms = pace.alarms(origin.campaign, scene, now)
    if paced := new_alarms != old_alarms or bool(action.founds):
        alarms.set_pace(db, origin.campaign, new_alarms, old_alarms)
    return ActionResult(
        origin,
        action,
        scene.record(action.kind.name),
        scene,
        guild=stored.guild if stored else origin.guild,
        moved=moved,
        change=change,
        changed=changed,
        warned=stored.warned if stored else 0,
        requests=_changed_requests(loaded, scene, changed) if "requests" in loaded else [],
        paced=paced,
        owed=messages,
    )


@action("an earlier action", undo="skip")
def _already_played(member: Member) -> None:
    """Stands for the action of a result that is read back from the journal."""


def _recalled(member: Member, guild: int, message: Owed) -> ActionResult | None:
    """None if the action is undone, or its secrets are out or no longer the recipient's."""
    scene, record, actor = member.scene, Record(), None
    if message.kind == "secret" and message.user not in scene.settings.gms:
        return None
    if message.interaction:
        entry = member.journal.of_interaction(message.interaction)
        if not entry or entry.undone or (entry.revealed and message.kind == "secret"):
            return None
        record, actor = entry.record, entry.actor
    return ActionResult(
        Origin(message.campaign, actor, message.interaction or 0),
        Action.of(_already_played),
        record,
        scene,
        guild,
        moved=bool(message.stamp) and message.stamp == scene.waiting_on,
    )


def _member(db: Db, origin: Origin, stored: Stored | None, dice: Dice) -> Member:
    if stored is None:
        raise NoCampaign
    scene = Scene(GAMES[stored.system], stored.rows, dice, stamp)
    member = Member(scene, origin.user, Journal(db, origin.campaign), origin.channel)
    scene.authority = origin.authority if member.is_gm else "player"
    return member


def _founder(db: Db, origin: Origin, founds: Founding, old: Stored | None, dice: Dice) -> Member:
    """A member of an empty campaign, which keeps the GMs of any that it replaces."""
    member = _member(db, origin, Stored(origin.guild, founds.game.key, 0, {}), dice)
    if old:
        replaced = _member(db, origin, old, dice)
        founds.may_replace(replaced)
        member.scene.settings.gms = replaced.scene.settings.gms
    return member


def _changed_requests(loaded: Rows, scene: Scene, changed: set[str]) -> list[int]:
    """Reading every request takes a while, so most actions are ruled out first."""
    before = Scene(scene.game, loaded, scene.dice, stamp)
    offering = any(choice.request for choice in before.choices)
    if offering or "requests" in changed or before.identities != scene.identities:
        return requests.changed_since(before, scene)
    return []
