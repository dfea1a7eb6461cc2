"""`/gm forecast`."""

from cogs.base import BaseCog


class Forecast(BaseCog):
    pass
