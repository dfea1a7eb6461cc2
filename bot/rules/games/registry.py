"""The games on offer. A new one is a folder of rules and an entry here."""

from bot.rules.engine.core.game import Game
from bot.rules.games.earthblood.game import EARTHBLOOD
from bot.rules.games.king.game import KING

GAMES: dict[str, Game] = {KING.key: KING, EARTHBLOOD.key: EARTHBLOOD}
