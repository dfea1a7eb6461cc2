"""What people set by hand: present values, and what follows from a changed sheet."""

from collections.abc import Mapping

from bot.rules.engine.game import WordList
from bot.rules.engine.reports import report
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.tables import DIFFICULTIES
from bot.rules.games.earthblood import harm, recovery, tables
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.tables import CONDITIONS, SKILLS
from bot.rules.state.facts import Measured
from bot.text import limits
from bot.text.names import choose_word, exact
from bot.text.numbers import read_change, within
from bot.text.refusal import Refusal

VALUES = {"hp": "", "nonlethal": "the tally", "stable": "yes stops the dying"} | vitality.VALUES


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
    value = within(
        read_change(text, getattr(who, field), field), -limits.AMOUNT, limits.AMOUNT, field
    )
    if field == "hp":
        who.hp = value
    else:
        who.nonlethal = max(0, value)
    report(scene, who, Measured(by_hand=True), show=["HP", "Nonlethal"])
    harm.follow_set_hp(scene, who)


def conform(scene: EarthScene, who: EarthCreature) -> None:
    """A file may name a skill or a condition in any case, and leave a condition's numbers out."""
    for skill in who.skills:
        skill.name = exact(skill.name, {name: name for name in SKILLS}) or skill.name
    for effect in who.effects:
        if name := exact(effect.name, {name: name for name in CONDITIONS}):
            effect.name, effect.modifiers = name, dict(CONDITIONS[name].modifiers)
    harm.follow_hp(scene, who)


def words(scene: EarthScene, which: WordList, who: EarthCreature | None) -> Mapping[str, str]:
    own = {skill.name: f"ranks {skill.ranks}" for skill in who.skills} if who else {}
    skills = own | {name: own.get(name, "") for name in tables.SKILLS}
    words: dict[WordList, Mapping[str, str]] = {
        "check": {each.upper(): "" for each in tables.ABILITIES} | skills,
        "save": {name: ability.upper() for name, ability in tables.SAVES.items()},
        "difficulty": {str(dc): name for name, dc in DIFFICULTIES.items()},
        "action": tables.ACTIONS,
        "damage": harm.KINDS,
        "pool": recovery.POOLS,
        "rest": recovery.RESTS,
        "value": VALUES,
        "condition": {name: condition.effect for name, condition in tables.CONDITIONS.items()},
        "weapon": {weapon.name: weapon.damage for weapon in who.weapons} if who else {},
        "skill": skills,
    }
    return words.get(which, {})
