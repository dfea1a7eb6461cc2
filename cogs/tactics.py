"""`/character tactics`, and the Auto buttons."""

from cogs.base import BaseCog


class Tactics(BaseCog):
    pass
