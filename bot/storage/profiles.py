"""What belongs to a person and not to a campaign: preferences, macros and DM channel."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field

from bot.rules.state.model import Model
from bot.rules.state.settings import Macros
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
    stored = profile.model_dump_json(exclude_defaults=True)
    db.execute("INSERT OR REPLACE INTO profiles VALUES (?, ?)", [user, stored])
    return Profile.model_validate_json(stored)


def delete(db: Db, user: int) -> None:
    db.execute("DELETE FROM profiles WHERE user = ?", [user])
    db.execute("DELETE FROM people WHERE user = ?", [user])


def note_play(db: Db, campaign: int, user: int) -> None:
    """A look at a campaign counts too, but is kept only for those whom it names anyway."""
    is_member = "SELECT 1 FROM members WHERE campaign = ? AND user = ?"
    if not _has_played(db, campaign, user) and db.execute(is_member, [campaign, user]).fetchone():
        db.execute("INSERT OR IGNORE INTO people (user) VALUES (?)", [user])
        db.execute("INSERT INTO attendance VALUES (?, ?)", [campaign, user])


def _has_played(db: Db, campaign: int, user: int) -> bool:
    query = "SELECT 1 FROM attendance WHERE campaign = ? AND user = ?"
    return bool(db.execute(query, [campaign, user]).fetchone())


def accepts_dm(db: Db, campaign: int, user: int, *, is_prompt: bool) -> bool:
    """Discord's policy forbids DMs that nobody asked for, and a file can name anyone."""
    if not _has_played(db, campaign, user):
        return False
    profile = load(db, user)
    return profile.dm_prompts if is_prompt else not profile.dms_stopped


def dm_channel(db: Db, user: int) -> int | None:
    found = db.execute("SELECT dm_channel FROM people WHERE user = ?", [user]).fetchone()
    return found[0] if found else None


def set_dm_channel(db: Db, user: int, channel: int | None) -> None:
    db.execute("UPDATE people SET dm_channel = ? WHERE user = ?", [channel, user])
