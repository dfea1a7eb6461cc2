"""Which model each stored row holds."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from bot.rules.state.ability import Item
from bot.rules.state.battlefield import ZoneLine
from bot.rules.state.combat import Combat
from bot.rules.state.downtime import Downtime
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.library import Entry, Tree
from bot.rules.state.prep import Squad
from bot.rules.state.request import Request
from bot.rules.state.rows import (
    BATTLEFIELD,
    ENCOUNTER,
    ENTRY_ROWS,
    REMOVED_FOE,
    SAVED_FOE,
    TREE,
)
from bot.rules.state.sessions import Session
from bot.rules.state.settings import Macros, Settings

_EMPTY = ("null", "[]", "{}")


class RowShapes:
    """The type of each kind of stored row, in one game."""

    def __init__(self, creature: Any, house_rules: type[HouseRules], choice: Any) -> None:
        self.house_rules = house_rules
        self.squads = list[Squad[creature]]
        self.choices = list[Annotated[choice, Field(discriminator="kind")]]
        kinds: dict[str, Any] = {
            "settings": Settings,
            "rules": house_rules,
            "combat": Combat[creature],
            "choices": self.choices,
            "requests": list[Request],
            "macros": Macros,
            "stash": list[Item],
            "downtime": Downtime,
            "sessions": Session,
            SAVED_FOE: creature,
            REMOVED_FOE: creature,
            ENCOUNTER: self.squads,
            BATTLEFIELD: ZoneLine | None,
            TREE: Tree | None,
            **dict.fromkeys(ENTRY_ROWS.values(), Entry | None),
            "creature": creature,
        }
        self._adapters = {kind: TypeAdapter(shape) for kind, shape in kinds.items()}

    def of(self, key: str) -> TypeAdapter[Any]:
        """A row's key is its kind, and after a colon, which one of that kind it is."""
        return self._adapters[key.partition(":")[0]]

    def dump(self, key: str, value: object) -> str | None:
        """The row that stores a value. What is empty has none."""
        text = self.of(key).dump_json(value, exclude_defaults=True).decode()
        return None if text in _EMPTY else text
