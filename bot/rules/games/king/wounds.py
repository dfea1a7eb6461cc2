"""Wounds: through Vigor, into slots, and on to dying and death."""

from bot.rules.engine import effects
from bot.rules.engine.attacks import tally
from bot.rules.engine.plans import Mod
from bot.rules.engine.rolls import roll_mods, show
from bot.rules.games.king import disruption, injuries
from bot.rules.games.king.sheet import KingCreature, KingScene
from bot.rules.state.creature import Effect
from bot.text.refusal import Refusal
from bot.text.wording import counted


def after_defences(who: KingCreature, count: int, kind: str) -> tuple[int, str]:
    """The wounds that are left after immunity, vulnerability and resistance, and why."""
    if kind in who.immune:
        return 0, "immune"
    doubled, halved = kind in who.vulnerable, kind in who.resist
    why = ["vulnerable"] * doubled + ["resistant"] * halved
    return count * (1 + doubled) // (1 + halved), " and ".join(why)


def wound(
    scene: KingScene,
    who: KingCreature,
    count: int,
    kind: str = "",
    source: KingCreature | None = None,
    *,
    unstoppable: bool = False,
) -> int:
    """Apply wounds as if one at a time. Says how many landed, on Vigor or beyond it."""
    if who.gone:
        return 0
    count, why = (count, "") if unstoppable else after_defences(who, count, kind)
    took = counted(count, f"{kind} wound".strip()) + (f" ({why})" if why else "")
    absorbed = 0 if unstoppable else min(who.vigor, count)
    open_slots = 0 if who.role == "minion" or not who.up else who.wound_slots - who.wounds
    filled = min(open_slots, count - absorbed)
    beyond = count - absorbed - filled
    who.vigor -= absorbed
    who.wounds += filled
    tally(scene, source, who, count)
    if count and source:
        _mark_provoked(scene, source, who)
    if beyond and not who.is_hero:
        who.life = "defeated"
    soaked = f"; Vigor absorbs {absorbed}" if absorbed else ""
    shown = ["Vigor"] * bool(absorbed) + ["Wounds"] * bool(count)
    if who.life == "defeated":
        scene.say(who, f" takes {took}, and is defeated.", style="grave")
        fall(scene, who)
        return count
    scene.report(who, f" takes {took}{soaked}.", show=shown)
    if filled and who.wounds == who.wound_slots and who.is_hero:
        injuries.from_wound(scene, who, kind)
    if beyond and who.life != "dying":
        fall(scene, who)
        beyond -= 1
    if beyond:
        tick_dying(scene, who, beyond)
    if who.up:
        disruption.disrupt(scene, who, filled)
    return count


def _mark_provoked(scene: KingScene, source: KingCreature, target: KingCreature) -> None:
    if source.in_party != target.in_party and (provoke := source.effect("Provoke")):
        source.effects.remove(provoke)
        if target.role != "minion":
            target.drop("Provoked")
            mark = {"name": "Provoked", "until": None, "turns": 1, "source": source.id}
            target.effects.append(provoke.model_copy(update=mark))
            scene.say(target, " is provoked, and must aim its turn at ", source, ".")


def fall(scene: KingScene, who: KingCreature, timer: int | None = None) -> None:
    """A hero is dying, with a timer that only the GM learns. Anyone else is defeated."""
    if who.is_hero:
        who.life, who.wounds = "dying", who.wound_slots
        scene.say(who, " falls unconscious, and is dying.", style="grave")
        if timer is None:
            rolled = roll_mods(scene, [Mod("", 1, 4), Mod("Tier", who.tier)])
            timer = rolled.total
            with scene.visible_to("gm"):
                show(scene, who, rolled, who, ": death timer", style="brief")
        who.timer = timer
    elif who.life != "defeated":
        who.life = "defeated"
        scene.say(who, " is defeated.", style="grave")
    who.vigor = 0
    who.effects = [effect for effect in who.effects if not effect.fleeting]
    disruption.abandon(scene, who, "they fell")


def tick_dying(scene: KingScene, who: KingCreature, steps: int) -> None:
    who.timer = max(0, who.timer - steps)
    if who.timer:
        scene.say(who, f": death timer now {who.timer}.", to="gm")
    else:
        die(scene, who)


def die(scene: KingScene, who: KingCreature) -> None:
    who.life, who.timer = "dead", 0
    scene.say(who, " dies.", style="grave")


def stabilize(scene: KingScene, who: KingCreature) -> None:
    if who.life == "dying":
        who.life, who.timer = "stable", 0
        scene.say(who, " is stable, though still unconscious.")


def mend(scene: KingScene, who: KingCreature, count: int) -> None:
    """An open slot wakes the dying and the stable."""
    if who.gone:
        scene.say(who, f" is {who.life}, and beyond healing.")
        return
    healed = min(count, who.wounds)
    who.wounds -= healed
    wakes = healed and not who.up
    if wakes:
        who.life, who.timer = "up", 0
    words = f" heals {counted(healed, 'wound')}{', and wakes' if wakes else ''}."
    scene.report(who, words, show=["Wounds"])


def regain_vigor(scene: KingScene, who: KingCreature, points: int) -> None:
    if not scene.slot_of(who) or not who.up:
        scene.say(who, " has no Vigor to regain while down, or outside a fight.")
        return
    gained = min(points, who.vigor_cap - who.vigor)
    who.vigor += gained
    words = f" regains {gained} Vigor." if gained else "'s Vigor is already full."
    scene.report(who, words if who.is_hero else " braces.", show=["Vigor"])


def revive(scene: KingScene, who: KingCreature) -> None:
    if who.up:
        raise Refusal(f"{who.name} is already standing.")
    who.life, who.timer = "up", 0
    who.wounds = min(who.wounds, who.wound_slots - 1)
    scene.report(who, " is back on their feet.", show=["Wounds"])


def afflict(scene: KingScene, who: KingCreature, condition: str, length: int | None) -> None:
    effect = Effect(name=condition)
    if condition == "Sickened":
        effect.edges = dict.fromkeys(("attack", "check", "save"), "disadvantage")
    effect = effects.begin(scene, who, effect, length, costs_turns=condition == "Stunned")
    scene.say(who, f" is {effects.describe(effect)}.")
    if condition == "Stunned":
        disruption.abandon(scene, who, "stunned")
        instant = who.fight.pick.name if who.fight.pick else None
        who.effects = [each for each in who.effects if not (each.fleeting and each.name == instant)]
