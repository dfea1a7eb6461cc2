"""Reading a whole campaign from a worker, so that no table waits on it."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from bot.rules.state.rows import Rows
from bot.storage import campaigns
from bot.storage.database import reading
from bot.text.refusal import Stale

T = TypeVar("T")


def read(path: Path, campaign: int, system: str, reader: Callable[[Rows], T]) -> T:
    """`reader` sees the rows of one moment, and reads the preparation as it needs it."""
    with reading(path) as db:
        db.execute("BEGIN")
        stored = campaigns.load(db, campaign)
        if not stored or stored.system != system:
            raise Stale("The campaign has just been deleted or replaced.")
        return reader(stored.rows)
