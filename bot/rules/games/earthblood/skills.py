"""Skills on a sheet."""

from bot.rules.games.earthblood.checks import ABILITY_NAMES
from bot.rules.games.earthblood.sheet import Skill
from bot.rules.games.earthblood.tables import SKILLS
from bot.rules.state.options import SkillEntry
from bot.text.names import choose, exact, find, read_name, refuse_typo
from bot.text.numbers import within
from bot.text.refusal import Refusal


def read(given: SkillEntry) -> Skill:
    known = {name: name for name in SKILLS}
    name = exact(given.name, known) if given.ability else find(given.name, known, "skill")
    if not name and not given.ability:
        refuse_typo(given.name, SKILLS, "For a skill of your own, give its ability.")
        raise Refusal(f"{read_name(given.name)} is a skill of your own, so give its ability too.")
    if exact(given.name, ABILITY_NAMES):
        raise Refusal(f"{given.name} is an ability. Set it with /character edit.")
    return Skill(
        name=name or read_name(given.name),
        ranks=within(given.ranks, 0, 100, "Ranks"),
        ability=choose(given.ability, ABILITY_NAMES, "ability") if given.ability else None,
        bonus=given.bonus,
        trained_only=given.trained_only,
    )
