"""The cogs that hold commands, in the order that the manual lists them."""

from cogs.abilities import Abilities, SheetAbilities
from cogs.battlefield import Battlefield
from cogs.bestiary import Bestiary
from cogs.building import Building
from cogs.buttons import Buttons
from cogs.campaign_files import CampaignFiles
from cogs.campaigns import Campaigns
from cogs.characters import Characters
from cogs.checks import Checks
from cogs.combat import Combat
from cogs.counters import Counters
from cogs.declarations import Declarations
from cogs.dice import Dice
from cogs.encounters import Encounters
from cogs.forecast import Forecast
from cogs.gm import Gm
from cogs.health import Health
from cogs.help import Help
from cogs.history import History
from cogs.items import Items
from cogs.library import Library
from cogs.odds import Odds
from cogs.personal import Personal
from cogs.sessions import Sessions
from cogs.solo import Solo
from cogs.support import groups
from cogs.support.base import BaseCog
from cogs.tactics import Tactics
from cogs.totals import Totals
from cogs.turns import Turns


# discord.py binds a command and all its subcommands to one cog.
class CharacterCommands(Characters, SheetAbilities, Counters, Tactics):
    command = groups.CHARACTER


class CampaignCommands(Campaigns, Solo, CampaignFiles):
    command = groups.CAMPAIGN


class CombatCommands(Combat, Battlefield):
    command = groups.COMBAT


class GmCommands(Gm, Bestiary, Library, Encounters, Building, Forecast):
    command = groups.GM


class OddsCommands(Odds):
    command = groups.ODDS


COGS: tuple[type[BaseCog], ...] = (
    Dice,
    Checks,
    Declarations,
    Turns,
    Abilities,
    Health,
    Items,
    CharacterCommands,
    CombatCommands,
    CampaignCommands,
    GmCommands,
    OddsCommands,
    History,
    Sessions,
    Help,
    Personal,
    Buttons,
    Totals,
)
