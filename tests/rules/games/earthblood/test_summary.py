"""The sheet is wording, so these look only at its numbers."""

import re

from bot.rules.games.earthblood import summary


def numbers(table, who, heading):
    lines = summary.sheet(table.scene, table[who])[heading]
    return re.findall(r"[+-]\d+", " ".join(lines))


def test_a_sheets_totals_have_every_condition_in_them(ford):
    ford.hero(
        "Pell", "con 14, dex 14, fort 2, bloodcraft 3", skills=[{"name": "Stealth", "ranks": 4}]
    )
    ford.weapon("Pell", "Bow", "bow")
    ford.afflict("Pell", "Fatigued")
    ford.afflict("Pell", "Shaken")
    assert numbers(ford, "Pell", "Saves") == ["+2", "-1", "-2", "-2"]
    assert numbers(ford, "Pell", "Skills") == ["+6"]
    assert numbers(ford, "Pell", "Weapons") == ["-1"]
    assert numbers(ford, "Pell", "Bloodcraft") == ["+1"]


def test_a_foes_sheet_has_its_crit_its_routine_and_its_defenses(ford):
    defenses = "dr 10/silver, resist fire 12, immune poison, vulnerable cold, regeneration 7"
    ford.foe("Wight", f"con —, attack +4, damage 1d8+2, 19-20/x3, fast healing 6, {defenses}")
    ford.foe("Troll", "attacks 2 claws +9 (1d6+6) and bite +4 (1d6+3)")
    ford.afflict("Troll", "Shaken")
    text = str(summary.sheet(ford.scene, ford["Wight"]))
    for value in ("CON —", "19-20/x3", "10/silver", "fire 12", "poison", "cold", " 7", " 6"):
        assert value in text
    assert numbers(ford, "Troll", "In a fight")[:4] == ["+7", "+6", "+2", "+3"]


def test_health_in_a_word(ford):
    words = []
    for amount, kind in [(0, ""), (1, "nonlethal"), (10, ""), (1, ""), (9, "")]:
        ford.damage("Torvald", amount, kind)
        words.append(summary.health(ford.scene, ford["Torvald"]))
    assert words == ["unhurt", "bruised", "wounded", "badly wounded", "dying"]


def test_each_weapon_has_its_own_bonuses(ford):
    ford.hero("Pell", "bab 6, str 16, dex 14")
    ford.weapon("Pell", "Club")
    ford.weapon("Pell", "Bow", "bow")
    assert numbers(ford, "Pell", "Weapons") == ["+9", "+4", "+8", "+3"]


def test_a_sheet_has_the_parts_of_ac_and_any_temporary_hp(ford):
    ford.heal("Torvald", 5, "temporary")
    assert ("Temp HP", 5, None) in summary.gauges(ford.scene, ford["Torvald"])
    assert "Armour +4, shield +2" in summary.sheet(ford.scene, ford["Torvald"])["In a fight"]
