"""Sheets: nothing on one is lost unless somebody chose to lose it."""

import pytest

from bot.actions.play import abilities, combat, health, items
from bot.actions.prep import characters, edits, sheet_import, weapons_and_skills
from bot.rules.state.options import AttackOptions, CastOptions, SkillEntry, UseOptions
from bot.sheets import files
from bot.views.narration import events
from tests.actions.stored_table import ANA, BEN, GM


def export(table, name):
    return files.export_character(table.game, table[name])


def said(result):
    return "\n".join(events.lines(result.record))


@pytest.mark.parametrize(("user", "player"), [(GM, BEN), (BEN, None), (ANA, BEN)])
def test_an_import_never_takes_another_players_hero(crypt, user, player):
    text = crypt.refused(user, sheet_import.import_sheet, export(crypt, "Ysolde"), player)
    assert "already someone called Ysolde" in text or "Only a GM" in text


def test_an_import_whose_name_differs_by_a_mark_is_another_hero(crypt):
    file = export(crypt, "Ysolde").replace(b"Ysolde", "Ysöldé".encode())
    crypt(ANA, sheet_import.import_sheet, file, None)
    assert [hero.name for hero in crypt.scene.heroes] == ["Ysolde", "Corvin", "Ysöldé"]


def test_an_older_export_lists_each_change_and_can_keep_the_present_state(crypt):
    older = export(crypt, "Ysolde")
    crypt(ANA, edits.edit, "level", "4", None, None)
    crypt(ANA, weapons_and_skills.add_weapon, "Axe", None, None, False, None)
    crypt(GM, health.set_value, "Ysolde", "wounds", "2")
    crypt(GM, health.roll_injury, "wound", "Ysolde")
    crypt(GM, health.add_condition, "Ysolde", "Hexed", None, "-1 ac")
    present = crypt["Ysolde"]
    assert len(present.injuries) == 1
    imported = crypt(ANA, sheet_import.import_sheet, older, None)
    for change in ("evel 4 → 3", "Wounds 2 → 0", "loses Axe", "loses Hexed", "ailments: loses"):
        assert change in said(imported)
    interaction = imported.origin.interaction
    assert "Only a GM" in crypt.refused(BEN, sheet_import.keep_present_state, interaction)
    crypt(GM, health.damage, "Corvin", "1", None)
    crypt(ANA, sheet_import.keep_present_state, interaction)
    kept = crypt["Ysolde"]
    assert (kept.level, kept.weapons) == (3, [])
    assert (kept.wounds, kept.injuries, kept.effects) == (2, present.injuries, present.effects)
    assert "changed since" in crypt.refused(ANA, sheet_import.keep_present_state, interaction)


def test_keeping_the_present_state_in_earthblood_never_undoes_later_harm(ford):
    older = export(ford, "Torvald")
    ford(GM, health.damage, "Torvald", "7", None)
    imported = ford(ANA, sheet_import.import_sheet, older, None)
    assert "HP 13 → 20" in said(imported)
    ford(ANA, sheet_import.keep_present_state, imported.origin.interaction)
    assert ford["Torvald"].hp == 13
    again = ford(ANA, sheet_import.import_sheet, older, None).origin.interaction
    ford(GM, health.damage, "Torvald", "15", None)
    assert "changed since" in ford.refused(ANA, sheet_import.keep_present_state, again)


def test_an_import_tells_of_items_and_spent_uses_and_can_leave_the_uses_spent(ford):
    ford(ANA, abilities.add, "Hardy", "standard, self, 5 temporary hp, 2 per day", None)
    ford(ANA, items.add, "Gold", 20, None, None)
    older = export(ford, "Torvald")
    ford(ANA, items.add, "Gold", 100, None, None)
    ford(ANA, abilities.use, "Hardy", None, None, UseOptions())
    imported = ford(ANA, sheet_import.import_sheet, older, None)
    for change in ("The file has Gold ×20", "Hardy, 1 used"):
        assert change in said(imported)
    ford(ANA, sheet_import.keep_present_state, imported.origin.interaction)
    assert ford["Torvald"].abilities[0].used == 1


def test_a_player_sheds_no_corruption_mark_by_an_import(ford):
    older = export(ford, "Maeve")
    ford.dice.queue(20, [1])
    ford.dice.queue(6, [5])
    ford(BEN, combat.bloodcraft, CastOptions(effect="Blood Sense"), None, None)
    ford(BEN, sheet_import.import_sheet, older, None)
    assert ford["Maeve"].effect("Corruption mark")
    assert ford["Maeve"].corruption == 1


def test_a_skill_keeps_whatever_was_left_out(ford):
    def add(**given):
        ford(ANA, weapons_and_skills.add_skill, SkillEntry.typed(**given), None)
        skill = ford["Torvald"].skills[-1]
        return skill.name, skill.ranks, skill.bonus, skill.ability

    assert add(name="Stealth", ranks=4) == ("Stealth", 4, 0, None)
    assert add(name="steal", bonus=2) == ("Stealth", 4, 2, None)
    assert add(name="Stealth", ranks=5) == ("Stealth", 5, 2, None)
    assert add(name="Stealth", bonus=0) == ("Stealth", 5, 0, None)
    assert add(name="Brewing", ability="wis") == ("Brewing", 1, 0, "wis")
    assert add(name="brewing", ranks=3) == ("Brewing", 3, 0, "wis")
    assert len(ford["Torvald"].skills) == 2


def test_a_weapon_keeps_whichever_option_is_left_out_and_a_change_says_so(ford):
    def add(name, damage=None, properties=None, usual=False):
        told = said(ford(ANA, weapons_and_skills.add_weapon, name, damage, properties, usual, None))
        first = ford["Torvald"].weapons[0]
        return (first.name, first.damage, first.multiplier, first.attack), told

    add("Sword", "1d8")
    add("Axe", "1d12", "x3")
    assert add("axe", usual=True)[0] == ("Axe", "1d12", 3, 0)
    axe, told = add("Axe", "1d4")
    assert axe == ("Axe", "1d4", 3, 0)
    assert "It was Axe (1d12" in told
    assert add("Axe", properties="+1")[0] == ("Axe", "1d4", 2, 1)


def test_a_recap_has_a_heros_new_level_as_it_was_last_corrected(crypt):
    def level_after(typed):
        crypt(ANA, edits.edit, "level", typed, None, None)
        return [hero.level for hero in crypt.scene.sessions.heroes.values()]

    assert level_after("2") == []
    assert level_after("9") == [9]
    assert level_after("4") == [4]


def test_two_players_may_tap_one_ready_made_hero_but_nobody_gets_it_twice(crypt):
    template = crypt.game.stock.heroes[0].name
    tap = (characters.create, None, None, None, template, None)
    for user in (ANA, BEN):
        crypt(user, *tap)
        assert "already someone" in crypt.refused(user, *tap)
    assert (crypt[template].owner, crypt[f"{template} 2"].owner) == (ANA, BEN)


def test_a_player_with_two_heroes_acts_as_the_one_whose_turn_it_is(ford):
    ford.hero(ANA, "Sigrun")
    ford.fight("Torvald", "Sigrun", "Maeve", "Ogre")
    ford(ANA, combat.attack, "Ogre", AttackOptions(), None)
    assert (bool(ford["Torvald"].fight.used), bool(ford["Sigrun"].fight.used)) == (True, False)
    ford(ANA, edits.edit, "level", "9", None, None)  # A sheet goes by /character use.
    assert (ford["Torvald"].level, ford["Sigrun"].level) == (3, 9)


def test_only_a_foe_becomes_another_and_the_start_of_a_name_is_enough(crypt):
    assert "Only a foe" in crypt.refused(ANA, edits.edit, "becomes", "Bear", None, None)
    crypt.fight()
    foe = next(each.name for each in crypt.scene.combatants if not each.in_party)
    crypt(GM, edits.edit, "becomes", "toll cap", foe, None)
    assert crypt[foe].becomes == "Toll Captain"


def test_an_ability_is_used_by_the_one_of_a_players_heroes_who_has_it(ford):
    ford(BEN, abilities.add, "Guard", "self, +2 ac, 1 min", None)
    ford.hero(BEN, "Bryn")
    ford(BEN, abilities.use, "guard", None, None, UseOptions())
    assert ford["Maeve"].effect("Guard")


def test_nobody_is_winded_outside_a_fight(crypt):
    assert crypt.scene.game.summary.health(crypt.scene, crypt["Ysolde"]) == "unhurt"
