"""Rolling and keeping the order."""

from collections import Counter

from bot.rules import limits
from bot.rules.combat import Place, standing_of
from bot.rules.creature import Creature
from bot.rules.refusal import Refusal
from bot.rules.rolls import Mod, circumstance, from_effects, roll_mods, show
from bot.rules.scene import Group, Scene
from bot.rules.text import within


def title(scene: Scene, place: Place) -> Group:
    """How a place is called out: by those of its members who are left."""
    members = scene.each(place.members)
    return Group([member for member in members if not member.gone] or members)


def roll_for(scene: Scene, places: list[Place]) -> None:
    """Roll for these places, in the order their creatures were made, and call them out."""
    roster = scene.settings.roster
    rolls = []
    for place in sorted(places, key=lambda place: roster.index(place.members[0])):
        members = scene.each(place.members)
        roller = next((member for member in members if not member.gone), None)
        if roller is None:
            place.rank = []
            continue
        if roller.fight.count is None:
            mods = scene.game.initiative(roller)
            mods.append(circumstance("Lasting", roller.initiative))
            mods += from_effects(roller.effects, "initiative")
        else:
            mods = [Mod("Fixed", roller.fight.count)]
        rolled = roll_mods(scene, mods)
        place.rank = [rolled.total, *scene.game.tie_breaks(roller)]
        rolls.append((place, roller, rolled))
    break_ties(scene)
    rolls.sort(key=lambda roll: standing_of(roll[0].rank), reverse=True)
    for place, roller, rolled in rolls:
        told = len(scene.events)
        show(scene, roller, rolled, title(scene, place), style="brief")
        # The working of foes' initiative would bury the GM in notes every round.
        del scene.events[told + 1 :]


def break_ties(scene: Scene) -> None:
    """Ties are rolled off once and kept, so the order never shifts by itself."""
    order = scene.fight.order
    while True:
        counts = Counter(tuple(place.rank) for place in order if place.rank)
        tied = [place for place in order if counts[tuple(place.rank)] > 1]
        if not tied:
            break
        for place in tied:
            place.rank.append(scene.die(scene.game.tie_die))
    scene.fight.sort()


def set_count(scene: Scene, creature: Creature, count: int | None) -> None:
    """Fix a place's count for the rest of the fight, or with None let it roll again."""
    place = scene.fight.place_of(creature.id)
    if not place:
        raise Refusal(f"{creature.name} is not in the fight.")
    for member in scene.each(place.members):
        member.fight.count = count
    if count is not None:
        within(count, -limits.BONUS, limits.BONUS, "An initiative count")
        if place.rank:
            place.rank = [count, *scene.game.tie_breaks(creature)]
            break_ties(scene)


def move_after(scene: Scene, place: Place, other: Place) -> None:
    """Take the count just below another's, as one who delayed does."""
    depth = len(other.rank)
    for follower in scene.fight.order:  # Those who went there before make way.
        if (
            follower.rank[:depth] == other.rank
            and follower.rank[depth:]
            and follower.rank[depth] < 0
        ):
            follower.rank[depth] -= 1
    place.rank = [*other.rank, -1]
    place.acted = False
    break_ties(scene)
