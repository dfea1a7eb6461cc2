"""An Earthblood creature in plain words: for the tracker, `/status` and the sheet."""

from bot.rules.games.bloodcraft import vitality
from bot.rules.games.earthblood import checks, conditions
from bot.rules.games.earthblood.conditions import armour_class, total
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.tables import ABILITIES, SAVES
from bot.rules.state.events import Gauge


def gauges(scene: EarthScene, who: EarthCreature) -> list[Gauge]:
    bruises = [Gauge("Nonlethal", who.nonlethal)] if who.nonlethal else []
    hp, ac = Gauge("HP", who.hp, who.full_hp), Gauge("AC", armour_class(who))
    return [hp, *bruises, *vitality.gauges(scene, who), ac]


def health(who: EarthCreature) -> str:
    if not who.up:
        return who.life
    if who.hp_lost:
        return "wounded" if 2 * who.hp >= who.full_hp else "badly wounded"
    return "bruised" if who.nonlethal else "unhurt"


def marks(scene: EarthScene, who: EarthCreature) -> list[str]:
    return ["Staggered"] * who.staggered + vitality.marks(scene, who)


def calling(who: EarthCreature) -> str:
    return f"Level {who.level}, {who.size} size"


def sheet(scene: EarthScene, who: EarthCreature) -> dict[str, list[str]]:
    parts = ("armour", "shield", "natural", "dodge", "deflection")
    touch, flat = armour_class(who, touch=True), armour_class(who, flat_footed=True)
    fighting = [
        f"BAB {who.bab:+}" if who.attack is None else f"Attack {who.attack:+}",
        f"Damage {who.damage}" * bool(who.damage),
        f"Touch AC {touch}, flat-footed AC {flat}",
        ", ".join(f"{p} {getattr(who, p):+}" for p in parts if getattr(who, p)).capitalize(),
        f"Initiative {total(conditions.ability(who, 'dex')) + who.initiative:+}",
        "Cannot be surprised" * who.alert,
    ]
    roll = vitality.modifier(who) + who.bloodcraft
    return {
        "Abilities": [
            f"{each.upper()} {who.score(each)} ({who.modifier(each):+})" for each in ABILITIES
        ],
        "Saves": [", ".join(f"{name} {total(checks.save_mods(who, name)):+}" for name in SAVES)],
        "In a fight": list(filter(None, fighting)),
        "Bloodcraft": [f"Roll {roll:+} (ranks {who.bloodcraft}), save DC {vitality.save_dc(who)}"],
        "Weapons": list(map(str, who.weapons)),
        "Skills": [
            f"{each} {total(checks.skill_mods(who, each.name)[1]):+}" for each in who.skills
        ],
    }


def secrets(who: EarthCreature) -> list[str]:
    return []


def ailments(scene: EarthScene, who: EarthCreature) -> list[str]:
    return vitality.ailments(scene, who)
