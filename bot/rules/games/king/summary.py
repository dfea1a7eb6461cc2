"""A KING creature in plain words: for the tracker, `/status` and the sheet."""

from bot.rules.games.bloodcraft import vitality
from bot.rules.games.king import attacks, injuries
from bot.rules.games.king.sheet import KingCreature, KingScene, label
from bot.rules.games.king.tables import STATS
from bot.rules.state.events import Gauge


def gauges(scene: KingScene, who: KingCreature) -> list[Gauge]:
    found = [Gauge("Vigor", who.vigor, who.vigor_cap)] if scene.slot_of(who) else []
    found += [
        Gauge("Wounds", who.wounds, who.wound_slots),
        Gauge("Stamina", who.stamina, who.full_stamina),
        Gauge("Fate", who.fate_points),
    ]
    if who.role == "minion":
        found = []
    found.append(Gauge("AC", attacks.armour_class(who)))
    if who.exhaustion:
        found.append(Gauge("Exhaustion", who.exhaustion))
    return found + vitality.gauges(scene, who)


def health(scene: KingScene, who: KingCreature) -> str:
    if not who.up:
        return who.life
    if who.wounds:
        return "wounded" if 2 * who.wounds <= who.wound_slots else "badly wounded"
    return "winded" if who.vigor < who.vigor_cap and scene.slot_of(who) else "unhurt"


def marks(scene: KingScene, who: KingCreature) -> list[str]:
    banked = ["Banked " + " + ".join(f"d{sides}" for sides in who.banked)] if who.banked else []
    return banked + vitality.marks(scene, who)


def ailments(scene: KingScene, who: KingCreature) -> list[str]:
    return [*map(injuries.describe, who.injuries), *vitality.ailments(scene, who)]


def level_line(who: KingCreature) -> str:
    tree = f"{label(who.tree)} tree" if who.tree else "" if who.caster else "no tree"
    parts = [f"Level {who.level}", f"Tier {who.tier}", (who.caster or "").title(), tree]
    return ", ".join(filter(None, parts))


def _stat(who: KingCreature, stat: str) -> str:
    die = who.die(stat)
    rolled = f"{'-' if die.value < 0 else ''}d{die.sides}" if die.value else "no die"
    return f"{label(stat)} {getattr(who, stat)} ({who.modifier(stat):+}, {rolled})"


def sheet(scene: KingScene, who: KingCreature) -> dict[str, list[str]]:
    stats = [_stat(who, stat) for stat in STATS]
    if scene.has_bloodcraft:
        stats += [_stat(who, "vit"), f"Bloodcraft ranks {who.bloodcraft}"]
    worn = "Unarmoured" if who.armour == "none" else f"{who.armour.title()} armour"
    lowest = attacks.crit_from(who)
    fighting = []
    if who.ac is None:
        fighting.append(f"{worn} and shield" if who.shield else worn)
        if who.shield and who.hands_full:
            fighting.append(f"The shield gives nothing, as {who.weapons[0].name} is two-handed")
    if not scene.slot_of(who):
        fighting.append(f"Vigor {who.vigor_cap} at the start of a fight")
    fighting.append(f"Crits on {lowest}-20" if lowest < 20 else "Crits on 20")
    if who.attacks > 1:
        fighting.append(f"{who.attacks} attacks a turn")
    if who.attack:
        fighting.append(f"Attack {who.attack:+}")
    if who.initiative:
        fighting.append(f"Initiative {who.initiative:+}")
    if who.alert:
        fighting.append("Cannot be surprised")
    defences = {"Resists": who.resist, "Immune to": who.immune, "Vulnerable to": who.vulnerable}
    fighting += [f"{how} {', '.join(kinds)}" for how, kinds in defences.items() if kinds]
    return {
        "Stats": stats,
        "In a fight": fighting,
        "Weapons": list(map(str, who.weapons)),
    }


def secrets(who: KingCreature) -> list[str]:
    return [f"Death timer {who.timer}"] if who.life == "dying" else []
