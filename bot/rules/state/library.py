"""What a table has entered once: abilities, items, conditions, and trees of abilities."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from bot.rules.state.ability import Line
from bot.rules.state.model import Model, Name
from bot.text import limits

EntryKind = Literal["ability", "item", "condition"]
KINDS: tuple[EntryKind, ...] = get_args(EntryKind)

Tier = Annotated[int, Field(ge=1, le=limits.TIERS)]
Tree = Annotated[dict[Name, Tier], Field(max_length=limits.ABILITIES)]  # By its abilities' names.


class Entry(Model):
    does: Line
    secret: bool = False  # Only a GM can find it, or hand it out.


class Listing(Model):
    """An entry as people write it: in a command, a pasted line or a spreadsheet's row."""

    name: str
    does: str
    kind: EntryKind | None = None
    tree: str = ""
    tier: int | None = None
    secret: bool | None = None  # With None, as it was.


def tier_at(level: int) -> int:
    return (level + 1) // 2
