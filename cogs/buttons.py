"""The buttons on sheets and results that have no command of their own."""

from cogs.base import BaseCog


class Buttons(BaseCog):
    pass
