"""The cogs that hold commands, in the order that the manual lists them."""

from cogs.base import BaseCog
from cogs.campaigns import Campaigns
from cogs.characters import Characters
from cogs.checks import Checks
from cogs.combat import Combat
from cogs.declarations import Declarations
from cogs.dice import Dice
from cogs.gm import Gm
from cogs.health import Health
from cogs.history import History
from cogs.odds import Odds
from cogs.personal import Personal
from cogs.turns import Turns

COGS: tuple[type[BaseCog], ...] = (
    Dice,
    Checks,
    Declarations,
    Turns,
    Health,
    Characters,
    Combat,
    Campaigns,
    Gm,
    Odds,
    History,
    Personal,
)
