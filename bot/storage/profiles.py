"""What belongs to a person and not to a campaign: preferences, macros and DM channel."""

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
    dms_stopped: bool = False  # By Stop DMs, until prompts are turned on again.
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
    if profile.dm_prompts:
        profile.dms_stopped = False
    note_use(db, user)
    stored = profile.model_dump_json(exclude_defaults=True)
    db.execute("INSERT OR REPLACE INTO profiles VALUES (?, ?)", [user, stored])
    return Profile.model_validate_json(stored)


def delete(db: Db, user: int) -> None:
    db.execute("DELETE FROM profiles WHERE user = ?", [user])
    db.execute("DELETE FROM people WHERE user = ?", [user])


def note_use(db: Db, user: int) -> None:
    db.execute("INSERT OR IGNORE INTO people (user) VALUES (?)", [user])


def note_visit(db: Db, user: int) -> None:
    """Looking at a campaign is use too, but is kept only for those whom a campaign names anyway."""
    query = "SELECT 1 FROM members WHERE user = ?1 AND ?1 NOT IN (SELECT user FROM people)"
    if db.execute(query, [user]).fetchone():
        note_use(db, user)


def accepts_dm(db: Db, user: int, *, is_prompt: bool) -> bool:
    """Discord's policy forbids DMs to people who have never dealt with the bot."""
    if not db.execute("SELECT 1 FROM people WHERE user = ?", [user]).fetchone():
        return False
    profile = load(db, user)
    return profile.dm_prompts if is_prompt else not profile.dms_stopped


def dm_channel(db: Db, user: int) -> int | None:
    found = db.execute("SELECT dm_channel FROM people WHERE user = ?", [user]).fetchone()
    return found[0] if found else None


def set_dm_channel(db: Db, user: int, channel: int | None) -> None:
    db.execute("UPDATE people SET dm_channel = ? WHERE user = ?", [channel, user])
