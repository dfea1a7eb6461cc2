"""The games on offer. A new one is a folder of rules and an entry here."""

from bot.rules.earthblood.game import Earthblood
from bot.rules.game import Game
from bot.rules.king.game import King

GAMES: dict[str, Game] = {King.key: King(), Earthblood.key: Earthblood()}
