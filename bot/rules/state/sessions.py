"""Where a campaign's sessions begin and end."""

from bot.rules.state.model import Model


class Sessions(Model):
    pass
