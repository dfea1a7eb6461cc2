"""Who a stored creature is, without its sheet.

Most commands name one or two of a fight's creatures. Reading every sheet to find them, and writing
each out again to see that it had not changed, took a sixth of an attack.
"""

from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from pydantic_core import from_json

from bot.rules.state.creature import GONE, Creature


class Identity(NamedTuple):
    id: int
    name: str
    group: str | None
    hidden: bool
    gone: bool

    @classmethod
    def of(cls, who: Creature) -> "Identity":
        return cls(who.id, who.name, who.group, who.hidden, who.gone)


@cached(LRUCache(2048), key=hash, lock=Lock())  # To keep the rows themselves could take 20 MB.
def stored(row: str) -> Identity:
    held: dict[str, Any] = from_json(row)
    gone = held.get("life") in GONE
    return Identity(held["id"], held["name"], held.get("group"), held.get("hidden", False), gone)
