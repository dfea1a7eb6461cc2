"""`/session`."""

from cogs.base import BaseCog


class Sessions(BaseCog):
    pass
