import pytest

from bot.rules.games.earthblood import skills
from bot.rules.games.earthblood.sheet import EarthCreature, Skill
from bot.rules.state.options import SkillEntry
from bot.text.refusal import Refusal

PELL = EarthCreature(
    name="Pell",
    skills=[Skill(name="Stealth", ranks=4), Skill(name="Smithing", ability="str", bonus=2)],
    skill_totals="Spot +6",
)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"name": "heal"}, Skill(name="Heal", ranks=1)),
        ({"name": "heal", "trained_only": True}, Skill(name="Heal", ranks=1, trained_only=True)),
        ({"name": "stealth", "bonus": 2}, Skill(name="Stealth", ranks=4, bonus=2)),
        ({"name": "stealth", "ranks": 1}, Skill(name="Stealth", ranks=1)),
        ({"name": "smith", "ranks": 3}, Skill(name="Smithing", ranks=3, ability="str", bonus=2)),
        ({"name": "Brewing", "ability": "wisdom"}, Skill(name="Brewing", ranks=1, ability="wis")),
    ],
)
def test_a_skill_added_again_keeps_what_was_not_given(given, expected):
    assert skills.read(PELL, SkillEntry.typed(**given)).model_dump() == expected.model_dump()


@pytest.mark.parametrize(
    "given",
    [
        {"name": "Brewing"},
        {"name": "STR", "ability": "str"},
        {"name": "Spot"},
        {"name": "Heal", "ranks": -1},
    ],
)
def test_a_doubtful_skill_is_refused(given):
    with pytest.raises(Refusal):
        skills.read(PELL, SkillEntry.typed(**given))
