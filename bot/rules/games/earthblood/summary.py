"""An Earthblood creature in plain words: for the tracker, `/status` and the sheet."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.engine.core.plans import Mod, Test, from_effects
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.earthblood import (
    attacks,
    bloodcraft,
    checks,
    conditions,
    order,
    printed,
    routines,
)
from bot.rules.games.earthblood.conditions import armour_class, total
from bot.rules.games.earthblood.harm import TEMPORARY
from bot.rules.games.earthblood.notation.attacks import scan_routines, write_routines
from bot.rules.games.earthblood.notation.parts import PrintedAttack
from bot.rules.games.earthblood.routines import Attack
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.tables import ABILITIES, SAVES, Ability
from bot.rules.games.earthblood.weapons import write_critical
from bot.rules.state.events import Gauge
from bot.rules.state.options import AttackOptions

_AC_PARTS = ("armour", "shield", "natural", "dodge", "deflection")


def gauges(scene: EarthScene, who: EarthCreature) -> list[Gauge]:
    found = [Gauge("HP", who.hp, who.full_hp)]
    if who.temporary_hp:
        found.append(Gauge(TEMPORARY, who.temporary_hp))
    if who.nonlethal:
        found.append(Gauge("Nonlethal", who.nonlethal))
    return [*found, *vitality.gauges(scene, who), Gauge("AC", armour_class(who))]


def health(scene: EarthScene, who: EarthCreature) -> str:
    if not who.up:
        return who.life
    if who.hp_lost:
        return "wounded" if 2 * who.hp >= who.full_hp else "badly wounded"
    return "bruised" if who.nonlethal else "unhurt"


def marks(scene: EarthScene, who: EarthCreature) -> list[str]:
    others = vitality.marks(scene, who)
    return ["Staggered", *others] if who.staggered else others


def level_line(who: EarthCreature) -> str:
    return f"Level {who.level}, {who.size} size"


def sheet(scene: EarthScene, who: EarthCreature) -> dict[str, list[str]]:
    """Every total is read from the modifiers that would be rolled, so conditions are in it."""

    casting = Test("", [*vitality.modifiers(who), Mod("Ranks", who.bloodcraft)])
    bloodcraft.hinder(who, casting)
    skills = {each.name: str(each) for each in who.skills}
    skills |= {name: name for name in printed.read_skills(who.skill_totals)}
    return {
        "Stats": [_score(who, each) for each in ABILITIES],
        "Saves": [
            ", ".join(f"{name} {_signed(checks.save_mods(scene, who, name))}" for name in SAVES)
        ],
        "In a fight": _fighting(who),
        "Defenses": _defenses(who),
        "Bloodcraft": [
            f"Roll {_signed(casting.mods)} (ranks {who.bloodcraft}), "
            f"save DC {vitality.save_dc(who)}"
        ]
        if vitality.has_some(who)
        else [],
        "Weapons": [
            f"{each} {_bonuses(who, AttackOptions(kind='full', weapon=each.name))}"
            for each in who.weapons
        ],
        "Skills": [
            f"{label} {_signed(checks.skill_mods(who, name))}" for name, label in skills.items()
        ],
    }


def _signed(mods: Sequence[Mod]) -> str:
    return f"{total(mods):+}" + "".join(f"{mod.value:+}d{mod.sides}" for mod in mods if mod.sides)


def _score(who: EarthCreature, which: Ability) -> str:
    if who.lacks(which):
        return f"{which.upper()} —"
    return f"{which.upper()} {who.score(which)} ({_signed(conditions.ability(who, which))})"


def _bonuses(who: EarthCreature, options: AttackOptions) -> str:
    return "/".join(_signed(attacks.bonus(who, each)) for each in routines.chosen(who, options))


def _fighting(who: EarthCreature) -> list[str]:
    lines = []
    if who.attack is None and (who.bab or not who.attacks):
        lines.append(f"BAB {who.bab:+}")
    lines += _printed_attacks(who)
    if who.damage:
        final = routines.with_final_damage(who)
        critical = write_critical(who.threat, who.multiplier)
        lines.append(
            f"Attack {_signed(attacks.bonus(who, final))}, damage {who.damage}, {critical}"
        )
    elif who.attack is not None:
        lines.append(f"Attack {who.attack:+}" + ", but for the printed ones" * bool(who.attacks))
    touch, flat = armour_class(who, touch=True), armour_class(who, flat_footed=True)
    lines.append(f"Touch AC {touch}, flat-footed AC {flat}")
    if parts := [f"{part} {getattr(who, part):+}" for part in _AC_PARTS if getattr(who, part)]:
        lines.append(", ".join(parts).capitalize())
    if who.shield > 0 and who.hands_full and not who.ac:
        lines.append(f"The shield gives nothing, as {who.weapons[0].name} is two-handed")
    initiative = [*order.initiative(who)[1:], Mod("", who.initiative)]
    lines.append(
        f"Initiative {_signed(initiative + from_effects(conditions.active(who), 'initiative'))}"
    )
    if who.alert:
        lines.append("Cannot be surprised")
    return lines


def _printed_attacks(who: EarthCreature) -> list[str]:
    """A line for each routine, with its bonuses as conditions leave them."""

    def moved(attack: PrintedAttack) -> PrintedAttack:
        bare = Attack(attack.name, "ranged" if attack.ranged else "melee", (), 20, 2, total=0)
        change = total(attacks.bonus(who, bare))
        return replace(attack, bonuses=tuple(bonus + change for bonus in attack.bonuses))

    return [
        ("Or " if number else "Attacks: ") + write_routines([tuple(map(moved, routine))])
        for number, routine in enumerate(scan_routines(who.attacks)[0])
    ]


def _defenses(who: EarthCreature) -> list[str]:
    written = {
        "DR": who.dr,
        "Resists": who.resist,
        "Immune to": who.immune,
        "Vulnerable to": who.vulnerable,
        "Regeneration": who.regeneration,
        "Fast healing": who.fast_healing,
        "Not played:": ", ".join(who.powers_left_out[0]) if who.unplayed else "",
    }
    return [f"{label} {value}" for label, value in written.items() if value]


def secrets(who: EarthCreature) -> list[str]:
    return []


def ailments(scene: EarthScene, who: EarthCreature) -> list[str]:
    return vitality.ailments(scene, who)
