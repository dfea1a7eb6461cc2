"""Damage and healing that come each round: as a turn starts, or as time passes."""

from collections.abc import Sequence

from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Mod
from bot.rules.engine.lasting import effects, expiry
from bot.rules.engine.rolling.rolls import roll_amount
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Effect, Ongoing
from bot.rules.state.events import Rolled, Said
from bot.rules.state.facts import Damaged, Gained, Healed, Measured, added_up
from bot.rules.state.impact import Portion
from bot.rules.state.record import AnyEvent

# After so many rounds that change nothing, the next are taken to change nothing either.
_QUIET_ROUNDS = 20


def tick(scene: Scene, who: Creature) -> None:
    """Deal one round's damage and healing."""
    form = who.fight.form
    for effect in bearing.on(scene.game.vocabulary, who):
        for ongoing in effect.ongoing:
            if who.is_still_there(form):
                _tick_once(scene, who, effect, ongoing)


def _tick_once(scene: Scene, who: Creature, effect: Effect, ongoing: Ongoing) -> None:
    rules = scene.game.abilities
    scene.work(2)  # Even healing that finds nothing to heal.
    if ongoing.pool and rules.is_full(scene, who, ongoing.pool):
        return
    with scene.concerning(who):
        mods = [Mod("", *addend, own=False) for addend in ongoing.amount]
        amount = roll_amount(scene, None, effect.name, mods, always=True)
        if ongoing.pool:
            rules.restore(scene, who, ongoing.pool, amount)
        else:
            rules.hurt(scene, who, [Portion(amount, ongoing.type)], scene.get(effect.source))


def time_passes(scene: Scene, who: Creature, rounds: int) -> None:
    """Let rounds go by outside a fight, each in the order of a turn: healing may wake the dying."""
    was_dying, told, quiet, several = who.life == "dying", len(scene.events), 0, rounds > 1
    gauges = None
    while rounds and not who.gone and (ticking := _ticking(scene, who)):
        if quiet < _QUIET_ROUNDS:
            tick(scene, who)
            before, gauges, passing = gauges, scene.game.summary.gauges(scene, who), 1
            quiet = quiet + 1 if gauges == before else 0
        else:
            quiet, passing = 0, max(1, min(rounds, *map(effects.rounds_left, ticking)))
        was_dying = was_dying and who.life == "dying"
        if was_dying:
            scene.game.harm.tick_dying(scene, who, passing)
        if several:
            scene.events[told:] = _summed(scene.events[told:])
        expiry.count_down(scene, who, passing)
        rounds -= passing
        scene.work(4 + len(who.effects) // 3)
    if rounds and was_dying and who.life == "dying":
        scene.game.harm.tick_dying(scene, who, rounds)
    expiry.count_down(scene, who, rounds)


def _ticking(scene: Scene, who: Creature) -> list[Effect]:
    return [effect for effect in bearing.on(scene.game.vocabulary, who) if effect.ongoing]


def _summed(events: Sequence[AnyEvent]) -> list[AnyEvent]:
    """Many rounds' damage as one fact, and their healing as another, without each round's dice."""
    kept: list[AnyEvent] = []
    for event in events:
        if isinstance(event, Damaged | Healed | Gained):
            alike = (at for at, old in enumerate(kept) if old.kind == event.kind)
            for at in alike:
                if whole := added_up(kept[at], event):
                    kept[at] = whole
                    break
            else:
                kept.append(event)
        elif isinstance(event, Measured):
            kept = [*(each for each in kept if not isinstance(each, Measured)), event]
        elif not isinstance(event, Said | Rolled) or (isinstance(event, Rolled) and event.purpose):
            kept.append(event)
    return kept
