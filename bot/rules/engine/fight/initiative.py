"""Rolling and keeping the order."""

from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Mod, from_effects
from bot.rules.engine.core.recorder import Group
from bot.rules.engine.rolling.rolls import roll_mods, show
from bot.rules.state.combat import InitiativeSlot, standing_of
from bot.rules.state.creature import Creature
from bot.text import limits
from bot.text.numbers import within
from bot.text.refusal import Refusal


def title(scene: Scene, slot: InitiativeSlot) -> Group:
    """How a place is called out: by those of its members who are left."""
    members = scene.each(slot.members)
    return Group([member for member in members if not member.gone] or members)


def roll_for(scene: Scene, slots: list[InitiativeSlot]) -> None:
    """Roll for these places, in the order their creatures were made, and call them out."""
    roster = scene.settings.roster
    rolls = []
    for slot in sorted(slots, key=lambda slot: roster.index(slot.members[0])):
        members = scene.each(slot.members)
        roller = next((member for member in members if not member.gone), None)
        if roller is None:
            slot.rank = []
            continue
        if roller.fight.count is None:
            mods = scene.game.order.initiative(roller)
            mods.append(Mod("Initiative", roller.initiative))
            mods += from_effects(bearing.on(scene.game.vocabulary, roller), "initiative")
        else:
            mods = [Mod("Fixed", roller.fight.count)]
        rolled = roll_mods(scene, mods)
        slot.rank = [rolled.total, *scene.game.order.tie_breaks(roller)]
        rolls.append((slot, roller, rolled))
    break_ties(scene)
    if scene.unwatched:
        return
    rolls.sort(key=lambda roll: standing_of(roll[0].rank), reverse=True)
    for slot, roller, rolled in rolls:
        told = len(scene.events)
        show(scene, roller, rolled, title(scene, slot), style="brief")
        # The working of foes' initiative would bury the GM in notes every round.
        del scene.events[told + 1 :]


def break_ties(scene: Scene) -> None:
    """Ties are rolled off once and kept, so the order never shifts by itself."""
    order = scene.fight.order
    while True:
        ranks = [slot.rank for slot in order]
        tied = [slot for slot in order if slot.rank and ranks.count(slot.rank) > 1]
        if not tied:
            break
        for slot in tied:
            slot.rank.append(scene.die(scene.game.order.TIE_DIE))
    scene.fight.sort()


def set_count(scene: Scene, creature: Creature, count: int | None) -> None:
    """Fix a place's count for the rest of the fight, or with None let it roll again."""
    slot = scene.fight.slot_of(creature.id)
    if not slot:
        raise Refusal(f"{creature.name} is not in the fight.")
    if count is not None:
        within(count, -limits.BONUS, limits.BONUS, "An initiative count")
    for member in scene.each(slot.members):
        member.fight.count = count
    if count is None:
        return
    order_is_made = "initiative" not in scene.fight.steps
    if slot.rank or (creature.fight.late and order_is_made):
        slot.rank = [count, *scene.game.order.tie_breaks(creature)]
        break_ties(scene)
    if creature.fight.late:
        set_waiting(scene, slot, waits=has_passed(scene, slot))


def has_passed(scene: Scene, slot: InitiativeSlot) -> bool:
    """Whether this round's turns have gone by its count."""
    current = scene.fight.current
    return current is not None and standing_of(slot.rank) > standing_of(current.rank)


def set_waiting(scene: Scene, slot: InitiativeSlot, *, waits: bool) -> None:
    """Settle whether a newcomer sits out the rest of this round."""
    slot.acted = waits
    for member in scene.each(slot.members):
        member.fight.late = waits
    if waits:
        scene.tell("sits_out", title(scene, slot))


def move_after(scene: Scene, slot: InitiativeSlot, other: InitiativeSlot) -> None:
    """Take the count just below another's, as one who delayed does."""
    depth = len(other.rank)
    for follower in scene.fight.order:  # Those who went there before make way.
        if (
            follower.rank[:depth] == other.rank
            and follower.rank[depth:]
            and follower.rank[depth] < 0
        ):
            follower.rank[depth] -= 1
    slot.rank = [*other.rank, -1]
    slot.acted = False
    break_ties(scene)
