"""A KING table at the stand-in, with a channel and people of its own."""

import asyncio

from bot.rules.engine.core.game import Scene
from bot.rules.engine.fight import declarations
from bot.rules.games.registry import GAMES
from bot.storage import campaigns, database
from tests.hosting.rest import components, text_of

HEROES = ("Ysolde", "Corvin", "Pell", "Maren")
FOE = "Ogre"


class Table:
    def __init__(self, discord, channel, heroes=2):
        self.discord = discord
        self.campaign = self.channel = channel
        self.gm = 10_000 + 10 * channel
        self.players = list(range(self.gm + 1, self.gm + 1 + heroes))
        self.played = []  # Every exchange of `step`.
        self._attacked = None

    async def send(self, command, **options):
        return await self.discord.send(
            command, **{"channel": self.channel, "by": self.gm} | options
        )

    async def ask(self, command, **options):
        return await (await self.send(command, **options)).reply()

    async def found(self):
        """Everyone has enough slots never to fall."""
        await self.ask("campaign start", system="king")
        for player, name in zip(self.players, HEROES, strict=False):
            await self.ask("character create", by=player, name=name, level=3, stats="slots 100")
        return self

    async def start_fight(self):
        """It stops with the foe's pick, so that `combat proceed` sends the players' pickers."""
        await self.ask("combat start")
        await self.ask("combat add", name=FOE, level=3, stats="slots 100")
        await self.ask("combat begin")
        return self

    async def gain(self, **options):
        """A point of Fate for each hero: several rows and a journal entry."""
        return await self.send("gm set", targets="party", field="fate", value="+1", **options)

    def said(self, words):
        """The replies and posts in its channel that hold these words."""
        replies = (each for sent in self.discord.exchanges.values() for each in sent.messages)
        here = [each for each in replies if each["channel_id"] == str(self.channel)]
        texts = map(text_of, here + self.discord.posted[self.channel])
        return [text for text in texts if words in text]

    # What is stored

    def query(self, query, path=None):
        with database.reading(path or self.discord.database) as db:
            return [row[0] for row in db.execute(query, [self.campaign])]

    def scene(self, path=None):
        with database.reading(path or self.discord.database) as db:
            db.execute("BEGIN")
            return Scene(GAMES["king"], campaigns.load(db, self.campaign).rows, None, None)

    def journal(self, path=None):
        return self.query("SELECT interaction FROM journal WHERE campaign = ? ORDER BY id", path)

    def fate(self, path=None):
        (points,) = {hero.fate_points for hero in self.scene(path).heroes}
        return points

    # Play

    def pickers(self, player, stamp):
        """Those that have reached a player by DM, for one round."""
        return [
            message
            for message in self.discord.dms(player)
            if any(f":{stamp}:" in each.get("custom_id", "") for each in components(message))
        ]

    def awaited(self):
        """How many pickers have reached each player who has yet to pick."""
        scene = self.scene()
        players = [each.player for each in declarations.awaited(scene) if each.player]
        return [len(self.pickers(player, scene.waiting_on)) for player in players]

    async def step(self):
        """Send the round's next action, or None if that waits on a picker.

        A round is the GM's pick, the players' picks by DM, and an attack and /next from each.
        The next action is read from the database, so play can go on after a crash.
        """
        scene = self.scene()
        if scene.combat.phase == "party":
            exchange = await self._pick(scene)
        elif scene.combat.phase == "turns":
            exchange = await self._take_turn(scene)
        else:
            exchange = await self.send("combat proceed")
        if exchange:
            self.played.append(exchange)
        return exchange

    async def _pick(self, scene):
        for hero in declarations.awaited(scene):
            if pickers := self.pickers(hero.player, scene.waiting_on):
                return await self.discord.click(pickers[0], "Defend", by=hero.player)
        return None

    async def _take_turn(self, scene):
        actor = scene[scene.combat.current.members[0]]
        by, turn = actor.player or self.gm, (scene.combat.round, actor.id)
        if self._attacked == turn:
            return await self.send("next", by=by)
        self._attacked = turn
        return await self.send("attack", by=by, targets=FOE if actor.player else HEROES[0])

    async def play(self, steps):
        for _ in range(steps):
            while not (exchange := await self.step()):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            await exchange.reply()

    def lost(self):
        """Actions that were answered, and are not stored."""
        return {each.id for each in self.played if each.messages} - set(self.journal())
