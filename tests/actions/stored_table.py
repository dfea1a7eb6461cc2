"""A campaign in a database in memory, played through the real actions with no Discord."""

import itertools
import sqlite3

import pytest

from bot.actions.campaign import campaigns
from bot.actions.core.action import Action, Origin
from bot.actions.prep import characters, fights
from bot.actions.runtime import runner
from bot.demo.dice import ScriptedDice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.player_view import PlayerView
from bot.rules.games.registry import GAMES
from bot.storage import campaigns as stored
from bot.storage import journal
from bot.storage.database import prepare, transaction
from bot.text.refusal import Refusal

CAMPAIGN = 9
GM, ANA, BEN, CAT = (700_000_000_000_000_001 + number for number in range(4))


class StoredTable:
    def __init__(self, system, seed=0):
        self.game = GAMES[system]
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        prepare(self.db)
        self.dice = ScriptedDice(seed)
        self._interactions = itertools.count(100)
        self.play(GM, Action.of(campaigns.start, "Test").founding(self.game, None))

    def play(self, user, action, authority="gm"):
        origin = Origin(CAMPAIGN, user, next(self._interactions), authority=authority)
        with transaction(self.db):
            return runner.play(self.db, origin, action, self.dice, 0)

    def __call__(self, user, function, *args):
        return self.play(user, Action.of(function, *args))

    def refused(self, user, function, *args):
        """The text of a refusal, which must change nothing."""
        before = self.rows
        with pytest.raises(Refusal) as raised:
            self(user, function, *args)
        assert self.rows == before
        return str(raised.value)

    def hero(self, user, name, stats=None, level=3):
        self(user, characters.create, name, level, stats, None, None)

    def fight(self, *order):
        """Against an Ogre, at the first turn of round 1."""
        self(GM, fights.start, None)
        self(GM, fights.add, "Ogre")
        for number, name in enumerate(order):
            self(GM, fights.set_initiative, name, str(20 - number), None)
        self(GM, fights.begin)
        while self.scene.combat.declaring:
            self(GM, fights.proceed)

    @property
    def rows(self):
        return dict(self.db.execute("SELECT key, json FROM state"))

    @property
    def scene(self):
        return Scene(self.game, stored.load(self.db, CAMPAIGN).rows, self.dice, None)

    def view(self, user=None):
        return PlayerView(self.scene, user)

    def __getitem__(self, name):
        return next(each for each in self.scene.creatures if each.name == name)

    @property
    def log(self):
        """Newest first."""
        return journal.recent(self.db, CAMPAIGN, 10_000)

    @property
    def dump(self):
        """The campaign's tables. Who has used the bot is kept apart from any campaign."""
        return "\n".join(line for line in self.db.iterdump() if 'INTO "people"' not in line)
