"""The games on offer. A new one is a folder of rules and an entry here."""

from bot.rules.engine.game import Game
from bot.rules.games.earthblood.game import Earthblood
from bot.rules.games.king.game import King

GAMES: dict[str, Game] = {King.key: King(), Earthblood.key: Earthblood()}
