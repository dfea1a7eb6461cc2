"""Skills on a sheet."""

from bot.rules.games.earthblood import printed
from bot.rules.games.earthblood.checks import ABILITY_NAMES
from bot.rules.games.earthblood.sheet import EarthCreature, Skill
from bot.rules.games.earthblood.tables import SKILLS
from bot.rules.state.options import SkillEntry
from bot.text.names import by_name, choose, exact, find, read_name, refuse_typo
from bot.text.numbers import within
from bot.text.refusal import Refusal


def read(who: EarthCreature, given: SkillEntry) -> Skill:
    """A skill that is on the sheet already keeps whatever was not given again."""
    own = by_name(who.skills)
    known = {name: name for name in (*SKILLS, *own, *printed.read_skills(who.skill_totals))}
    name = exact(given.name, known) if given.ability else find(given.name, known, "skill")
    if not name and not given.ability:
        refuse_typo(given.name, known, "For a skill of your own, give its ability.")
        raise Refusal(f"{read_name(given.name)} is a skill of your own, so give its ability too.")
    if exact(given.name, ABILITY_NAMES):
        raise Refusal(f"{given.name} is an ability. Set it with /character edit.")
    if name in printed.read_skills(who.skill_totals):
        raise Refusal(f"{name} is a printed total. Change it with /character edit field:skills.")
    name = name or read_name(given.name)
    skill = own[name].model_copy() if name in own else Skill(name=name, ranks=1)
    if "ranks" in given.model_fields_set:
        skill.ranks = within(given.ranks, 0, 100, "Ranks")
    if given.ability:
        skill.ability = choose(given.ability, ABILITY_NAMES, "ability")
    if "bonus" in given.model_fields_set:
        skill.bonus = given.bonus
    if "trained_only" in given.model_fields_set:
        skill.trained_only = given.trained_only
    return skill
