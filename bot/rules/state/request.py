"""A roll that the GM has asked for."""

from pydantic import Field

from bot.rules.state.impact import Impact
from bot.rules.state.model import Id, Model, Note, many
from bot.rules.state.options import CheckOptions
from bot.rules.state.record import Record
from bot.text import limits


class Request(Model):
    """A roll that the GM asked of several creatures, with the results so far."""

    id: Id
    title: Note
    attempt: CheckOptions
    fight: Id = 0  # The one that it was made in.
    failure: Impact | None = None  # What befalls each who fails.
    asked: list[Id] = many(limits.CHARACTERS + limits.COMBATANTS)
    results: dict[Id, Record] = Field(default_factory=dict)
