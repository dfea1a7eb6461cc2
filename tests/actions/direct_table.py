"""The real commands and controls, called directly with no Discord and no event loop.

It is far quicker than the simulator, and a move can be tried and then taken back.
"""

import inspect
import itertools
import random
import sqlite3
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

from discord import app_commands

from bot.actions.core.action import Action, Origin
from bot.actions.core.member import Member
from bot.actions.runtime import runner
from bot.actions.runtime.result import ActionResult
from bot.delivery.dispatcher import picker_card
from bot.rules.engine.core.game import Scene
from bot.rules.engine.player_view import PlayerView
from bot.rules.games.registry import GAMES
from bot.storage import campaigns
from bot.storage.database import prepare
from bot.storage.journal import Journal
from bot.text.refusal import Refusal
from bot.views.cards import play, restored
from bot.views.kit.card import Button, Card, decode, encode
from cogs.registry import COGS

CAMPAIGN = 9
TABLE = None  # In place of a person, for a message that everyone sees.


@dataclass
class Answer:
    """All that came of one command or tap."""

    user: int
    refusal: Refusal | None = None
    result: ActionResult | None = None
    sent: list[tuple[int | None, Card]] = field(default_factory=list)
    redrawn: dict[int, Card] = field(default_factory=dict)  # Requests' messages.

    @property
    def events(self):
        return self.result.record.events if self.result else []

    def cards(self, user):
        return [card.plain() for to, card in self.sent if to in (TABLE, user)]

    def text(self, user):
        return "\n".join(line for card in self.cards(user) for line in card.lines)

    def controls(self, user):
        return [control for card in self.cards(user) for control in card.controls]


class Context:
    """As much of a CommandContext as play needs."""

    campaign = channel = CAMPAIGN
    in_server = True

    def __init__(self, table, user, authority, values=(), fields=None):
        self.table, self.user, self.authority = table, user, authority
        self.values, self.fields = list(values), fields
        self.services = table.services
        self.interaction = SimpleNamespace(message=None)
        self.answer = Answer(user)

    def offer(self, label, verb, campaign, action):
        token = str(next(self.table.ids))
        self.services.offered[token] = action
        return Button(label, encode(verb, campaign, token))

    async def ask(self, form):
        pass

    async def locate(self):
        return CAMPAIGN

    async def look(self, prep=False):
        return Member(self.table.scene, self.user, Journal(self.table.db, CAMPAIGN), CAMPAIGN)

    peek = look

    async def read(self, reader, prep=False):
        return reader(await self.look())

    async def download(self, file, most):
        return file

    async def work(self, job, limits=None):
        return job()

    async def commit(self, action, authority=None):
        table = self.table
        origin = Origin(
            CAMPAIGN, self.user, next(table.ids), CAMPAIGN, 1, authority or self.authority
        )
        with table.savepoint():
            self.answer.result = runner.play(table.db, origin, action, table, 0)
        return self.answer.result

    async def announce(self, result, replies=None, update=None):
        public, private = replies or play.replies(result)
        for card in filter(None, [update, *public, *private]):
            await self.reply(card)
        sent = self.answer.sent
        for owed in result.owed:
            if owed.kind == "secret":
                sent += [(owed.user, card) for card in play.for_gm(result, owed.user)]
            elif card := picker_card(result, owed.user):
                sent.append((owed.user, card))
        sent += restored.letters(result)
        self.answer.redrawn = restored.requests(result, self.table.requests_posted)

    async def run(self, action):
        await self.announce(await self.commit(action))

    async def act(self, function, /, *args, **kwargs):
        await self.run(Action.of(function, *args, **kwargs))

    async def reply(self, card):
        self.answer.sent.append((self.user if card.private else TABLE, card))
        return True

    show = reply


@cache
def _handlers():
    """Each command's and each control's function, with the class of its cog."""
    commands, controls = {}, {}
    for cog in COGS:
        for command in cog(None).walk_app_commands():
            if isinstance(command, app_commands.Command):
                commands[command.qualified_name] = cog, command.callback.__wrapped__
        for _, method in inspect.getmembers(cog, lambda member: hasattr(member, "verb")):
            controls[method.verb] = cog, method
    return commands, controls


class DirectTable:
    """One seed gives its dice and its ids, so a fight repeats exactly."""

    def __init__(self, system, seed):
        self.game = GAMES[system]
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        prepare(self.db)
        self.ids = itertools.count(100)
        self.requests_posted = set()
        self.is_lucky = False  # The next die shows its highest face.
        self._random = random.Random(seed)

        async def run(work, *args):
            return work(self.db, *args)

        self.services = SimpleNamespace(
            command_ids={},
            offered={},
            database=SimpleNamespace(run=run, write=run),
            trackers=SimpleNamespace(refresh=lambda *args, **kwargs: None),
        )

    def roll(self, count, sides):
        if self.is_lucky:
            self.is_lucky = False
            return [sides] * count
        return [self._random.randint(1, sides) for _ in range(count)]

    def stamp(self):
        return self._random.getrandbits(47) | 1 << 47

    @property
    def rows(self):
        return campaigns.load(self.db, CAMPAIGN, prep=True).rows

    @property
    def scene(self):
        return Scene(self.game, self.rows, self, self.stamp)

    def view(self, user=TABLE):
        return PlayerView(self.scene, user)

    @contextmanager
    def savepoint(self, *, keep=True):
        self.db.execute("SAVEPOINT move")
        kept = False
        try:
            yield
            kept = keep
        finally:
            if not kept:
                self.db.execute("ROLLBACK TO move")
            self.db.execute("RELEASE move")

    @contextmanager
    def trial(self):
        """Whatever is played within is taken back, and the same dice come again."""
        state = self._random.getstate()
        with self.savepoint(keep=False):
            yield
        self._random.setstate(state)
        self.is_lucky = False

    def type(self, user, command, options, *, override=False):
        context = Context(self, user, "override" if override else "gm")
        return self._call(_handlers()[0][command], context, **options)

    def act(self, user, function):
        """For an action that no command reaches by itself."""
        origin = Origin(CAMPAIGN, user, next(self.ids), CAMPAIGN)
        return runner.play(self.db, origin, Action.of(function), self, 0)

    def attempt(self, user, action):
        """The refusal, if it is refused to one who taps."""
        origin = Origin(CAMPAIGN, user, next(self.ids), CAMPAIGN, 1, "player")
        try:
            with self.savepoint(), patch.object(runner, "stamp", self.stamp):
                runner.play(self.db, origin, action, self, 0)
        except Refusal as refusal:
            return refusal
        return None

    def tap(self, user, custom_id, values=(), fields=None):
        verb, _, args = decode(custom_id)
        handler = _handlers()[1][verb]
        kinds = list(inspect.signature(handler[1]).parameters.values())[2:]
        args = [int(a) if k.annotation is int else a for k, a in zip(kinds, args, strict=False)]
        return self._call(handler, Context(self, user, "player", values, fields), *args)

    def _call(self, handler, context, /, *args, **options):
        cog, function = handler
        instance = object.__new__(cog)  # discord.py would copy all its commands.
        instance.services = self.services
        try:
            with patch.object(runner, "stamp", self.stamp):
                function(instance, context, *args, **options).send(None)
        except StopIteration:
            return context.answer
        except Refusal as refusal:
            context.answer.refusal = refusal
            return context.answer
        raise AssertionError(f"{function.__name__} waited for something.")
