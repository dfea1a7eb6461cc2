"""Commands whose subcommands are declared in more than one file. `registry` joins them."""

from cogs.base import group

CHARACTER = group("character", "Sheets")
GM = group("gm", "For the GM")
ODDS = group("odds", "Exact chances", anywhere=True)
