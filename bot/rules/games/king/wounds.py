"""Wounds: through Vigor, into slots, and on to dying and death."""

from bot.rules.engine.core import bearing
from bot.rules.engine.core.plans import Mod
from bot.rules.engine.core.reports import count_harm, note_defence, report, report_damage
from bot.rules.engine.fight import forms
from bot.rules.engine.lasting import effects
from bot.rules.engine.rolling.rolls import roll_mods, show
from bot.rules.games.king import disruption, injuries
from bot.rules.games.king.sheet import KingCreature, KingScene
from bot.rules.games.king.vocabulary import VOCABULARY
from bot.rules.state.creature import IMMUNE
from bot.rules.state.effect import ALL
from bot.rules.state.facts import (
    Damaged,
    Died,
    Fell,
    Gained,
    Healed,
    Stabilized,
    TimerTicked,
    Woke,
)
from bot.text.refusal import Refusal


def after_defences(who: KingCreature, count: int, kind: str) -> tuple[int, list[str]]:
    """The wounds that are left after immunity, vulnerability and resistance, and which applied."""
    held = [each.kind for each in bearing.defences(VOCABULARY, who) if each.type in (kind, ALL)]
    if "immune" in held:
        return 0, ["immune"]
    applied = []
    if "vulnerable" in held:
        count *= 2
        applied.append("vulnerable")
    if "resist" in held:
        count //= 2
        applied.append("resistant")
    return count, applied


def wound(
    scene: KingScene,
    who: KingCreature,
    count: int,
    kind: str = "",
    source: KingCreature | None = None,
    *,
    unstoppable: bool = False,
) -> int:
    """Apply wounds as if one at a time. Says how many it took to bring the creature this low."""
    if who.gone:
        return 0
    dealt = count
    count, applied = (count, []) if unstoppable else after_defences(who, count, kind)
    if applied:
        note_defence(scene, who, kind, IMMUNE if "immune" in applied else dealt - count)
    absorbed = 0 if unstoppable else min(who.vigor, count)
    open_slots = 0 if who.role == "minion" or not who.up else who.wound_slots - who.wounds
    filled = min(open_slots, count - absorbed)
    beyond = count - absorbed - filled
    who.vigor -= absorbed
    who.wounds += filled
    if count and source and source.effects:
        _mark_provoked(scene, source, who)
    fact = Damaged(
        source=source.id if source else None,
        amount=count,
        unit="wound",
        type=kind,
        defences=applied,
        absorbed={"Vigor": absorbed} if absorbed else {},
        lost=absorbed + filled + min(beyond, 1) if who.up else 0,
    )
    if beyond and not who.is_hero:
        report_damage(scene, who, fact, show=[])
        fall(scene, who)
        return fact.lost
    report_damage(scene, who, fact, show=[*fact.absorbed, "Wounds"] if count else [])
    if filled and who.wounds == who.wound_slots and who.is_hero:
        injuries.from_wound(scene, who, kind)
    if beyond and who.life != "dying":
        fall(scene, who)
        beyond -= 1
    if beyond:
        tick_dying(scene, who, beyond)
    if who.up:
        disruption.disrupt(scene, who, filled)
    return fact.lost


def _mark_provoked(scene: KingScene, source: KingCreature, target: KingCreature) -> None:
    if source.in_party != target.in_party and (provoke := source.condition("provoke")):
        source.drop(provoke)
        if target.role != "minion":
            target.drop(target.condition("provoked"))
            effects.stance(scene, target, "provoked", source=source.id)
            scene.tell("provoked", target, source)


def fall(scene: KingScene, who: KingCreature, timer: int | None = None) -> None:
    """A hero is dying, with a timer that only the GM learns. Anyone else is defeated."""
    if who.is_hero:
        fell = Fell(life="dying", again=not who.up)
        who.life, who.wounds = "dying", who.wound_slots
        report(scene, who, fell)
        if timer is None:
            rolled = roll_mods(scene, [Mod("", 1, 4), Mod("Tier", who.tier)])
            timer = rolled.total
            with scene.visible_to("gm"):
                show(scene, who, rolled, who, ": death timer", style="brief")
        who.timer = timer
    elif who.life != "defeated":
        if forms.take_next(scene, who):
            return
        who.life = "defeated"
        report(scene, who, Fell(life="defeated"))
    who.vigor = 0
    who.effects = [effect for effect in who.effects if not effect.stance]
    disruption.abandon(scene, who, "they fell")


def tick_dying(scene: KingScene, who: KingCreature, steps: int) -> None:
    who.timer = max(0, who.timer - steps)
    if who.timer:
        report(scene, who, TimerTicked(left=who.timer, audience="gm"))
    else:
        die(scene, who)


def die(scene: KingScene, who: KingCreature) -> None:
    who.life, who.timer = "dead", 0
    report(scene, who, Died())


def stabilize(scene: KingScene, who: KingCreature) -> None:
    if who.life == "dying":
        who.life, who.timer = "stable", 0
        report(scene, who, Stabilized())


def mend(scene: KingScene, who: KingCreature, count: int) -> None:
    """An open slot wakes the dying and the stable."""
    if who.gone:
        scene.tell("beyond_healing", who, life=who.life)
        return
    healed = min(count, who.wounds)
    who.wounds -= healed
    report(scene, who, Healed(amount=healed, unit=("wound", "wounds")), show=["Wounds"])
    if healed and not who.up:
        wake(scene, who)


def wake(scene: KingScene, who: KingCreature) -> None:
    who.life, who.timer = "up", 0
    report(scene, who, Woke())


def regain_vigor(scene: KingScene, who: KingCreature, points: int) -> None:
    if not scene.slot_of(who) or not who.up:
        scene.tell("no_vigor_to_regain", who)
        return
    gained = min(points, who.vigor_cap - who.vigor)
    who.vigor += gained
    report(scene, who, Gained(resource="Vigor", amount=gained if who.is_hero else None), ["Vigor"])


def revive(scene: KingScene, who: KingCreature) -> None:
    if who.up:
        raise Refusal(f"{who.name} is already standing.")
    who.life, who.timer = "up", 0
    who.wounds = min(who.wounds, who.wound_slots - 1)
    report(scene, who, Woke(revived=True), show=["Wounds"])


def fell(scene: KingScene, who: KingCreature, source: KingCreature | None = None) -> None:
    if who.up:  # It counts as the wounds that it would have taken.
        slots = 0 if who.role == "minion" else who.wound_slots - who.wounds
        count_harm(scene, who, source, who.vigor + slots + 1)
    if who.life != "dying":
        fall(scene, who)
