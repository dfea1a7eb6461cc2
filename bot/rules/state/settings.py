"""A campaign's name, its people, its pace and its macros."""

from typing import Annotated

from pydantic import Field

from bot.rules.state.model import Id, Model, Name, many
from bot.rules.state.orders import Orders
from bot.text import limits

Seconds = Annotated[int, Field(ge=0, le=30 * 86400)]
Macros = dict[Name, Annotated[str, Field(max_length=limits.ROLL_CHARACTERS)]]


class Settings(Model):
    name: Name
    gms: list[Id] = many(limits.GMS)
    roster: list[Id] = many(limits.CHARACTERS + limits.COMBATANTS)
    active: dict[Id, Id] = Field(default_factory=dict)
    reminder: Seconds = 0
    deadline: Seconds = 0
    turn: Seconds = 0  # After which a turn is played by its orders.
    foe_orders: Orders = Field(default_factory=Orders)  # For every foe, where its own are silent.
