"""What befell a creature. Rules record these, and views put them into words."""

from collections import Counter
from typing import Literal, TypeAlias

from pydantic import Field

from bot.rules.state.creature import Life, Pick
from bot.rules.state.effect import Effect
from bot.rules.state.events import Event, Gauge
from bot.rules.state.steps import AttackResult


class Fact(Event):
    """Of a foe, the table gets `health` in a word, and `gauges` stays empty."""

    gauges: list[Gauge] = Field(default_factory=list)
    health: str = ""

    @property
    def subject(self) -> int:
        return self.subjects[0]


class Damaged(Fact):
    kind: Literal["damaged"] = "damaged"
    source: int | None = None
    amount: int  # After its defences.
    unit: str = ""  # What the game counts it in, if not in points of damage.
    type: str = ""
    defences: list[str] = Field(default_factory=list)  # Those that changed the amount.
    absorbed: dict[str, int] = Field(default_factory=dict)  # By the resource that took it.
    lost: int = 0  # What counts in a recap: the game's own measure of harm, less any overkill.


class Healed(Fact):
    kind: Literal["healed"] = "healed"
    amount: int | None  # None is fully, where the number would give a foe's away.
    unit: tuple[str, str]  # One, and several.


class Spent(Fact):
    kind: Literal["spent"] = "spent"
    resource: str
    amount: int
    purpose: str = ""


class Gained(Fact):
    kind: Literal["gained"] = "gained"
    resource: str
    amount: int | None  # None where the number would give a foe's away.
    reason: str = ""
    lasting: bool = False  # It stays with the creature, so a session's recap counts it.


class Measured(Fact):
    """Its gauges as they now stand: because a GM set one, or for the GM's eyes after a change."""

    kind: Literal["measured"] = "measured"
    by_hand: bool = False
    lasting: dict[str, int] = Field(default_factory=dict)  # Changes that a session's recap counts.


class Fell(Fact):
    kind: Literal["fell"] = "fell"
    life: Literal["unconscious", "dying", "defeated"]
    again: bool = False  # It was down already, and stable.


class TimerTicked(Fact):
    kind: Literal["ticked"] = "ticked"
    left: int


class Stabilized(Fact):
    kind: Literal["stabilized"] = "stabilized"


class Woke(Fact):
    kind: Literal["woke"] = "woke"
    revived: bool = False  # By the GM's word, and not by healing.


class Died(Fact):
    kind: Literal["died"] = "died"


class Injured(Fact):
    kind: Literal["injured"] = "injured"
    name: str
    description: str


class InjuryRemoved(Fact):
    kind: Literal["injury removed"] = "injury removed"
    name: str


class CorruptionBand(Fact):
    """It has crossed into a band, or out of one."""

    kind: Literal["band"] = "band"
    name: str
    entered: bool
    meaning: str = ""


class EffectAdded(Fact):
    kind: Literal["effect added"] = "effect added"
    effect: Effect
    condition: bool = False  # One of the game's own.
    meaning: str = ""


class EffectEnded(Fact):
    kind: Literal["effect ended"] = "effect ended"
    name: str
    others: list[str] = Field(default_factory=list)  # Those that ended with it, where many did.
    expired: bool = False


class Declared(Fact):
    kind: Literal["declared"] = "declared"
    pick: Pick


class PickShown(Fact):
    kind: Literal["pick shown"] = "pick shown"
    pick: Pick


class PickLost(Fact):
    kind: Literal["pick lost"] = "pick lost"
    name: str
    why: str


class Used(Fact):
    """An ability, a spell or an item. Its user is the first subject, and its targets the rest."""

    kind: Literal["used"] = "used"
    name: str
    verb: str = "uses"
    tier: int = 0
    left: int | None = None  # Of a hero's limited uses, or of the item.
    note: str = ""


class Turned(Fact):
    """A guard has made a hit on it a miss, or a crit a plain hit."""

    kind: Literal["turned"] = "turned"
    result: AttackResult


class Became(Fact):
    """In place of being defeated. The subject has its new name."""

    kind: Literal["became"] = "became"
    was: str


class Levelled(Fact):
    kind: Literal["levelled"] = "levelled"
    level: int


class ItemMoved(Event):
    """Its words say who had it and who has it. `gained` is the change in what the party holds."""

    kind: Literal["item moved"] = "item moved"
    name: str
    count: int
    gained: int = 0


class Tallied(Fact):
    """A hero's part in a fight that has ended."""

    kind: Literal["tallied"] = "tallied"
    dealt: int
    taken: int
    crits: int
    unit: tuple[str, str]
    life: Life


class FightEnded(Event):
    kind: Literal["fight ended"] = "fight ended"
    rounds: int
    foes: list[str]  # The kind of each foe that was seen.
    foes_down: int


AnyFact: TypeAlias = (
    Damaged | Healed | Spent | Gained | Measured | Fell | TimerTicked | Stabilized | Woke | Died
    | Injured | InjuryRemoved | CorruptionBand | EffectAdded | EffectEnded | Declared | PickShown
    | PickLost | Used | Turned | Became | Levelled | Tallied
)  # fmt: skip


def added_up(first: Event, second: Damaged | Healed | Gained) -> Damaged | Healed | Gained | None:
    """Two amounts of one kind on one creature, as one. None if they are not of one kind."""
    changes: dict[str, object] = {}
    match first, second:
        case Damaged(), Damaged():
            changes = {
                "type": first.type if first.type == second.type else "",
                "defences": list(dict.fromkeys(first.defences + second.defences)),
                "absorbed": dict(Counter(first.absorbed) + Counter(second.absorbed)),
                "lost": first.lost + second.lost,
            }
        case Healed(), Healed() if first.unit == second.unit:
            pass
        case Gained(), Gained() if first.resource == second.resource:
            pass
        case _:
            return None
    amounts = first.amount, second.amount
    changes["amount"] = None if None in amounts else sum(filter(None, amounts))
    changes["gauges"] = list({gauge.name: gauge for gauge in first.gauges + second.gauges}.values())
    return second.model_copy(update=changes)
