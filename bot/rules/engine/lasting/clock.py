"""The campaign's clock, and the rests that move it. A day starts as a night's rest ends."""

from collections.abc import Mapping, Sequence

from bot.rules.engine.core.game import Scene
from bot.rules.engine.lasting import uses
from bot.rules.state.creature import Creature
from bot.text import limits
from bot.text.durations import DAY_SECONDS, ROUND_SECONDS
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import listed

NIGHT_SECONDS = 8 * 3600


def today(scene: Scene) -> int:
    return scene.downtime.clock // DAY_SECONDS + 1


def advance(scene: Scene, seconds: int) -> None:
    was = today(scene)
    scene.downtime.clock = min(scene.downtime.clock + seconds, limits.NUMBER * DAY_SECONDS)
    if today(scene) == was:
        return
    for creature in scene.creatures:
        uses.refresh(scene.game, creature, "day")
        scene.game.recovery.new_day(creature)
    for item in scene.stash:
        item.used = item.recharge = 0


def rest(scene: Scene, resting: Sequence[Creature], kind: str, nights: int) -> None:
    """The clock moves only if the whole party rests, or four players' rests would be four days."""
    within(nights, 1, limits.NIGHTS, "The number of nights")
    seconds = scene.game.recovery.rest(scene, resting, kind, nights)
    if seconds and nights > 1:
        raise Refusal("That kind of rest takes no night. Leave out nights, or kind.")
    if {hero.id for hero in scene.party} <= {each.id for each in resting}:
        advance(scene, seconds or nights * DAY_SECONDS - scene.downtime.clock % DAY_SECONDS)
        if nights > 1:
            scene.say(f"It is day {today(scene):,}.", style="aside")


def rounds_in(nights: int) -> int:
    """From the first evening to the last morning."""
    return ((nights - 1) * DAY_SECONDS + NIGHT_SECONDS) // ROUND_SECONDS


def what_came_back(who: Creature, amounts: Mapping[str, int]) -> str:
    """The end of a sentence about a rest, made before its uses are renewed."""
    back = [f"{amount:,} {what}" for what, amount in amounts.items() if amount > 0]
    back += [each.name for each in who.features if each.used]
    return f", and gets back {listed(back)}." if back and who.is_hero else "."
