"""What people set by hand: present values, and what follows from a changed sheet."""

from collections.abc import Mapping

from bot.rules.engine.core.parts import WordList
from bot.rules.engine.core.reports import report
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.tables import DIFFICULTIES
from bot.rules.games.earthblood import harm, printed, recovery, routines, tables
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.tables import SKILLS
from bot.rules.state.facts import Measured
from bot.text import limits
from bot.text.names import choose_word, exact
from bot.text.numbers import read_change, within
from bot.text.refusal import Refusal

VALUES = {
    "hp": "",
    "nonlethal": "the tally",
    "temporary": "temporary HP",
    "stable": "yes stops the dying",
} | vitality.VALUES
_WEAPON_DAMAGE = {
    "1d4 piercing": "a dagger",
    "1d6 bludgeoning": "a club",
    "1d8 slashing": "a longsword",
    "1d8 piercing": "a spear or a longbow",
    "2d6 slashing": "a greatsword",
    "1d8 slashing + 1d6 fire": "a flaming sword",
}


def set_value(scene: EarthScene, who: EarthCreature, field: str, text: str) -> None:
    field = choose_word(field, VALUES, "value")
    if field in vitality.VALUES:
        vitality.set_value(scene, who, field, text)
        return
    if field == "stable":
        choose_word(text, ["yes", "true", "on", "1"], "value of stable")
        if who.life != "dying":
            raise Refusal(f"{who.name} is not dying.")
        harm.stabilize(scene, who)
        return
    attribute = "temporary_hp" if field == "temporary" else field
    value = read_change(text, getattr(who, attribute), field)
    within(value, -limits.AMOUNT, limits.AMOUNT, field)
    setattr(who, attribute, value if field == "hp" else max(0, value))
    report(scene, who, Measured(by_hand=True), show=["HP", harm.TEMPORARY, "Nonlethal"])
    if getattr(who, attribute) != value:
        scene.say(who, f": {field} stops at {getattr(who, attribute)}, not {value}.", style="aside")
    harm.follow_set_hp(scene, who)


def conform(scene: EarthScene, who: EarthCreature) -> None:
    """A file may name a skill in any case."""
    for skill in who.skills:
        skill.name = exact(skill.name, {name: name for name in SKILLS}) or skill.name
    harm.follow_hp(scene, who)


def _weapons(who: EarthCreature) -> dict[str, str]:
    attacks = (each for routine in routines.printed_routines(who.attacks) for each in routine)
    return {each.name: "" for each in attacks} | {each.name: each.damage for each in who.weapons}


def words(scene: EarthScene, which: WordList, who: EarthCreature | None) -> Mapping[str, str]:
    own = {skill.name: f"ranks {skill.ranks}" for skill in who.skills} if who else {}
    if who:
        own |= {name: f"{total:+}" for name, total in printed.read_skills(who.skill_totals).items()}
    skills = own | {name: own.get(name, "") for name in tables.SKILLS}
    words: dict[WordList, Mapping[str, str]] = {
        "check": {each.upper(): "" for each in tables.ABILITIES} | skills,
        "save": {name: ability.upper() for name, ability in tables.SAVES.items()},
        "difficulty": {str(dc): name for name, dc in DIFFICULTIES.items()},
        "action": tables.ACTIONS,
        "damage": recovery.DAMAGE,
        "weapon damage": _WEAPON_DAMAGE,
        "pool": recovery.POOLS,
        "rest": recovery.RESTS,
        "value": VALUES,
        "condition": {row.name: row.meaning for row in tables.CONDITIONS.values()},
        "weapon": _weapons(who) if who else {},
        "skill": skills,
    }
    return words.get(which, {})
