"""What belongs to a person and not to a campaign: preferences and macros."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field

from bot.rules.state.campaign import Macros
from bot.rules.state.model import Model
from bot.storage.database import Db

KeepSpell = Literal["ask", "pay", "lose"]
FateOnSaves = Literal["ask", "accept"]


class Profile(Model):
    dm_prompts: bool = True
    keep_spell: KeepSpell = "ask"
    fate_on_saves: FateOnSaves = "ask"
    macros: Macros = Field(default_factory=dict)
    # Rolls too long for a Roll again button to carry, by the key that it carries instead.
    long_rolls: dict[str, str] = Field(default_factory=dict)


def load(db: Db, user: int) -> Profile:
    found = db.execute("SELECT json FROM profiles WHERE user = ?", [user]).fetchone()
    return Profile.model_validate_json(found[0]) if found else Profile()


def update(db: Db, user: int, change: Callable[[Profile], object]) -> Profile:
    profile = load(db, user)
    change(profile)
    stored = profile.model_dump_json(exclude_defaults=True)
    db.execute("INSERT OR REPLACE INTO profiles VALUES (?, ?)", [user, stored])
    return Profile.model_validate_json(stored)


def delete(db: Db, user: int) -> None:
    db.execute("DELETE FROM profiles WHERE user = ?", [user])
