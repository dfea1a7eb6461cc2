"""A creature's standing orders."""

from bot.rules.state.model import Model


class Orders(Model):
    auto: bool = False
