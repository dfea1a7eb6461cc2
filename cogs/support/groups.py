"""Commands whose subcommands are declared in more than one file. `registry` joins them."""

from cogs.support.base import group

CAMPAIGN = group("campaign", "This channel's campaign")
CHARACTER = group("character", "Sheets")
COMBAT = group("combat", "Run a fight")
GM = group("gm", "For the GM")
ODDS = group("odds", "Exact chances", anywhere=True)
ENCOUNTER = group("encounter", "Fights prepared in private", parent=GM)
