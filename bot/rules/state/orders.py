"""A creature's standing orders."""

from typing import Literal

from bot.rules.state.model import Model, Name, Note

WEAKEST, LEADER, RANDOM = "weakest", "leader", "random"
React = Literal["ask", "always", "never"]


class Orders(Model):
    """None is an order that was not given, which the policy decides."""

    maneuver: Note | None = None
    target: Name | None = None  # One of the three words above, or a creature's or group's name.
    spend: bool | None = None  # Whether to use Fate, stamina, items and limited uses.
    auto: bool | None = None  # Whether it plays without waiting.
    brace: bool | None = None  # Off in solo play, where it would undo a lone hero's every blow.
    react: React | None = None  # Its standing answer when it could take a reaction.

    @property
    def given(self) -> dict[str, str | bool]:
        return {name: value for name, value in vars(self).items() if value is not None}
