"""Load, call a rule, commit. Only then does anyone speak."""

from collections.abc import Callable
from typing import TypeVar

from bot.actions import commit
from bot.actions.action import Action, Founding, Origin
from bot.actions.entropy import stamp
from bot.actions.member import Member
from bot.actions.result import ActionResult
from bot.rules.dice.source import Dice
from bot.rules.engine.game import Scene
from bot.rules.engine.step import step
from bot.rules.games.registry import GAMES
from bot.rules.state.campaign import Campaign, Rows
from bot.storage import alarms, campaigns, journal, profiles
from bot.storage.alarms import Alarm
from bot.storage.campaigns import Stored
from bot.storage.database import Database, Db, flush
from bot.storage.journal import Journal
from bot.text.refusal import Refusal

T = TypeVar("T")


class NoCampaign(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no campaign in this channel yet. Start one, and be its GM.")


class Replayed(Exception):
    """Discord delivered an interaction that was already handled."""


class ActionRunner:
    """The database's one thread plays actions in turn, so none overlap and none need a lock."""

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

    async def read(
        self, campaign: int, user: int | None, reader: Callable[[Member], T], *, prep: bool = False
    ) -> T:
        """Run `reader` on the database's thread. Nothing that it changes is kept."""

        def work(db: Db) -> T:
            stored = campaigns.load(db, campaign, prep=prep)
            return reader(_member(db, Origin(campaign, user, 0), stored, self.dice))

        return await self.database.run(work)

    async def look(self, campaign: int, user: int | None, *, prep: bool = False) -> Member:
        return await self.read(campaign, user, lambda member: member, prep=prep)

    async def act(self, origin: Origin, action: Action) -> ActionResult:
        result = await self.database.write(play, origin, action, self.dice, self.now())
        if result.paced:
            self.on_alarm()
        return result

    async def delete(self, campaign: int) -> None:
        await self.database.write(campaigns.delete, campaign)
        await self.database.run(flush)


def play(db: Db, origin: Origin, action: Action, dice: Dice, now: int) -> ActionResult:
    """The one path of every action. It runs inside a transaction, which a refusal rolls back."""
    if journal.handled(db, origin.interaction):
        raise Replayed
    stored = campaigns.load(db, origin.campaign, prep=action.kind.prep)
    if action.founds:
        member = _founder(db, origin, action.founds, stored, dice)
    else:
        member = _member(db, origin, stored, dice)
    if action.kind.gm_only:
        member.require_gm("use that")
    scene = member.scene
    loaded, waited, old_pace = scene.rows, scene.waiting_on, _pace(origin.campaign, scene, now)

    def standing_answer(user: int, preference: str) -> str:
        return str(getattr(profiles.load(db, user), preference))

    change = step(scene, lambda: action.run(member), standing_answer)
    changed = commit.write(db, origin, action, scene, change, now)
    pace = _pace(origin.campaign, scene, now)
    if paced := pace != old_pace or bool(action.founds):
        alarms.set_pace(db, origin.campaign, pace)
    return ActionResult(
        origin,
        action,
        scene.record(action.kind.name),
        change,
        changed,
        guild=stored.guild if stored else origin.guild,
        warned=stored.warned if stored else 0,
        moved=scene.waiting_on != waited,
        requests=_changed_requests(loaded, scene) if "requests" in changed else [],
        paced=paced,
        _scene=scene,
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


def _changed_requests(loaded: Rows, scene: Scene) -> list[int]:
    before = {each.id: each.model_dump() for each in Campaign(scene.shapes, loaded).requests}
    still_open = (each for each in scene.requests if each.id in before)
    return [each.id for each in still_open if each.model_dump() != before[each.id]]


def _pace(campaign: int, scene: Scene, now: int) -> list[Alarm]:
    """The alarms that the present wait would get, were it to begin now."""
    combat, settings = scene.combat, scene.settings
    pace = []
    if combat and combat.round and settings.reminder:
        pace.append(Alarm(campaign, "reminder", now + settings.reminder, combat.stamp))
    if combat and combat.declaring and settings.deadline:
        pace.append(Alarm(campaign, "deadline", now + settings.deadline, combat.stamp))
    return pace
