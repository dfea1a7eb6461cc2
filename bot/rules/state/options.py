"""The options that people give with a roll."""

from typing import Annotated, Literal, Self

from pydantic import Field

from bot.rules.state.model import Bonus, Edge, Model, Note, Secret
from bot.text import limits
from bot.text.names import read_note
from bot.text.numbers import within

Cover = Literal["half", "three-quarters", "creature in the way"]
COVER_BONUS: dict[Cover | None, int] = {
    None: 0,
    "half": 2,
    "creature in the way": 2,
    "three-quarters": 5,
}
AttackKind = Literal["opportunity", "mystic", "full", "charge"]
Range = Literal["melee", "normal", "long"]


class Options(Model):
    @classmethod
    def typed(cls, **options: object) -> Self:
        """From what was typed, where None is an option left out."""
        given = {
            name: read_note(value) if isinstance(value, str) else value
            for name, value in options.items()
            if value is not None
        }
        if isinstance(bonus := given.get("bonus"), int):
            within(bonus, -limits.BONUS, limits.BONUS, "A bonus")
        return cls.model_validate(given)


class CheckOptions(Options):
    """A check or a save."""

    stat: Note
    kind: Literal["check", "save"] = "check"
    difficulty: Note = ""
    edge: Edge | None = None
    bonus: Bonus = 0
    activity: Note = ""
    secret: Secret | None = None
    versus: Annotated[tuple[Note, ...], Field(max_length=limits.ENTRIES)] = ()  # What it resists.
    note: Note = ""


class AttackOptions(Options):
    weapon: Note = ""
    edge: Edge | None = None
    cover: Cover | None = None
    bonus: Bonus = 0
    kind: AttackKind | None = None
    touch: bool = False
    nonlethal: bool = False
    range: Range | None = None
    ability: Note = ""  # The one that makes it, and that has paid for it.
    bare: bool = False  # With no weapon and no damage of its own: a touch that carries an ability.
    number: int = 0  # Which roll of a full attack, from 0.
    when: Note = ""  # A circumstance that the table has judged to hold, such as `mounted`.
    # What the battlefield gives. A typed cover or range wins over it.
    found_cover: Cover | None = None
    found_far: bool = False

    @property
    def is_at_long_range(self) -> bool:
        return self.range == "long" if self.range else self.found_far

    @property
    def is_with_a_weapon(self) -> bool:
        """Whether its hit carries what works on a hit. A fist or a claw counts as a weapon."""
        return not self.bare and self.kind != "mystic"

    @property
    def cover_bonus(self) -> int:
        return COVER_BONUS[self.cover or self.found_cover]


OPPORTUNITY_ATTACK = AttackOptions(kind="opportunity")


class UseOptions(Options):
    """How an ability is used, apart from its targets."""

    tier: int | None = None
    edge: Edge | None = None
    activity: Note = ""
    difficulty: Note = ""  # Of a Bloodcraft roll, as is the bonus.
    bonus: Bonus = 0


class CastOptions(UseOptions):
    """What `/bloodcraft` was given."""

    effect: Note
    cost: int | None = None


class SpellEntry(Options):
    """What `/character spell add` was given."""

    name: Note
    tier: int | None = None
    kind: Literal["spell", "maneuver", "instant"] = "spell"
    effect: Note = ""
    amount: int | None = None
    type: Note = ""
    save: Note = ""


class SkillEntry(Options):
    """What `/character skill add` was given."""

    name: Note
    ranks: int = 1
    ability: Note = ""
    bonus: Bonus = 0
    trained_only: bool = False
