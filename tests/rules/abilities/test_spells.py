"""The ready-made d20 spells."""

import tomllib
from importlib.resources import files

import pytest

from bot.rules.abilities.reading import normalise, read
from bot.rules.abilities.scaling import for_user
from bot.rules.abilities.writing import write
from bot.rules.games.earthblood.sheet import EarthCreature
from bot.rules.games.earthblood.vocabulary import VOCABULARY

LISTED = tomllib.loads(files("data").joinpath("library/spells.toml").read_text("utf-8"))
SPELLS = {each["name"]: each["does"] for each in LISTED["earthblood"]}


def test_each_is_said_back_unchanged_and_says_what_is_left_to_the_table():
    assert len(SPELLS) == len(LISTED["earthblood"]) > 100
    for name, line in SPELLS.items():
        does = read(VOCABULARY, line)
        assert normalise(VOCABULARY, line) == line, name
        assert "spell" in does.timing, name
        assert does.outcomes, name
        assert "table" in does.note, name


@pytest.mark.parametrize(
    ("name", "level", "phrase"),
    [
        ("Fireball", 7, "7d6 fire"),
        ("Fireball", 15, "10d6 fire"),
        ("Magic Missile", 5, "3d4+3 force"),
        ("Magic Missile", 20, "5d4+5 force"),
        ("Cure Serious Wounds", 18, "heal 3d8+15"),
        ("Searing Light", 7, "3d8 damage"),
        ("Hold Person", 3, "3 rounds"),
        ("Divine Favor", 6, "+2 luck attack"),
    ],
)
def test_a_spell_grows_with_its_caster(name, level, phrase):
    cast = for_user(read(VOCABULARY, SPELLS[name]), EarthCreature(name="Ash", level=level))
    assert phrase in write(VOCABULARY, cast).split(", ")
