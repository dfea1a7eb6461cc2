"""Format 2's spells, conditions and questions keep their meaning."""

import pytest

from bot.rules.abilities.reading import normalise
from bot.rules.games.registry import GAMES
from bot.sheets import upgrade

KING = GAMES["king"]


def upgraded(system, **sheet):
    upgrade.row("creature:1", sheet, system)
    return GAMES[system].creature.model_validate(sheet | {"name": "Pell"})


@pytest.mark.parametrize(
    ("spell", "line"),
    [
        ({}, "spell, tier 1, creatures, 1 wound per tier"),
        (
            {"tier": 2, "type": "cold", "save": "sense"},
            "spell, tier 2, creatures, sense save halves, 1 cold wound per tier",
        ),
        ({"kind": "maneuver", "wounds": 3}, "maneuver, tier 1, creatures, 3 wounds"),
        ({"effect": "heal", "save": "mind"}, "spell, tier 1, creatures, heal 1 wound per tier"),
        ({"effect": "vigor", "wounds": 2}, "spell, tier 1, creatures, gain 2 vigor"),
        ({"effect": "other", "save": "mind"}, "spell, tier 1, creatures, mind save negates"),
        ({"wounds": 0}, "spell, tier 1, creatures"),
        ({"kind": "instant", "wounds": 2}, "instant, creatures"),
        ({"type": "fire and ice"}, "spell, tier 1, creatures, 1 fire-and-ice wound per tier"),
    ],
)
def test_a_spell_becomes_a_line_that_is_said_back_unchanged(spell, line):
    (ability,) = upgraded("king", spells=[{"name": "Hex", **spell}]).abilities
    assert (ability.name, ability.does) == ("Hex", line)
    assert normalise(KING.vocabulary, line) == line


def test_a_sheet_that_was_full_of_both_keeps_them_all():
    abilities = [{"name": f"Feat {n}", "does": "action, self"} for n in range(25)]
    spells = [{"name": f"Spell {n}"} for n in range(25)]
    assert len(upgraded("king", abilities=abilities, spells=spells).abilities) == 50


@pytest.mark.parametrize(
    ("system", "effect", "condition"),
    [
        ("earthblood", {"name": "Shaken", "modifiers": {"attack": -2, "save": -2}}, "shaken"),
        ("earthblood", {"name": "Dazed"}, "dazed"),
        ("earthblood", {"name": "Dazed", "modifiers": {"ac": 1}}, ""),
        ("earthblood", {"name": "Vital Armour", "modifiers": {"natural armour": 4}}, "vital armour"),
        ("earthblood", {"name": "Charging", "fleeting": True}, "charging"),
        ("king", {"name": "Dodge", "fleeting": True}, "dodging"),
        ("king", {"name": "Dodge", "modifiers": {"ac": 1}}, ""),
        ("king", {"name": "Focus", "fleeting": True, "edges": {"mind save": "advantage"}}, "focus mind"),
        ("king", {"name": "Shaken"}, ""),
    ],
)  # fmt: skip
def test_a_condition_gets_its_id_and_an_ability_of_its_name_does_not(system, effect, condition):
    (held,) = upgraded(system, effects=[effect]).effects
    assert held.condition == condition
    assert not condition or condition in GAMES[system].vocabulary.table


def test_a_failed_spell_and_a_deed_that_wait_on_an_answer_become_steps():
    impact = {"name": "Shove", "damage": [[1, ""]]}
    pool = {"kind": "pool", "owner": 1, "title": "Body check", "lowest": 4, "need": 1, "faces": [2]}
    choices = [
        {"kind": "miscast", "owner": 1, "spell": {"name": "Hex"}, "tier": 3, "at": [2]},
        pool | {"deed": {"impact": impact, "at": [2, 3]}},
    ]
    upgrade.row("choices", choices, "king")
    miscast, deed = KING.shapes.of("choices").validate_python(choices)
    assert (miscast.use.name, miscast.use.options.tier, miscast.use.targets) == ("Hex", 3, [2])
    assert [(step.kind, step.target) for step in deed.deed] == [("land", 2), ("land", 3)]
