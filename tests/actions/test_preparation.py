"""Saved foes and encounters: found as people name them, and never changed unsaid."""

import pytest

from bot.actions.core.member import Member
from bot.actions.prep import forecasting, preparation
from bot.sheets import foe_files
from bot.text.refusal import Stale
from bot.views.cards import forecast
from bot.views.narration import events
from tests.actions.stored_table import ANA, BEN, GM


def foes(table):
    return [each.name for each in table.scene.combatants if not each.in_party]


def squads(table, name):
    return list(map(str, table.scene.encounters[name]))


@pytest.mark.parametrize("name", ["Dire Wolf", "wolf, dire", "Wolf Dire"])
def test_an_indexed_name_is_found_as_it_is_said(fen, name):
    fen(GM, "gm bestiary add", name="Wolf (Dire)", stats="hp 45")
    fen(GM, "combat start")
    fen(GM, "combat add", name=name)
    assert fen["Wolf (Dire)"].max_hp == 45
    assert "Wolf (Dire)" in fen(GM, "gm bestiary list", search=name)


def test_a_count_in_the_name_holds_with_stats_or_is_pointed_out(fen):
    fen(GM, "combat start")
    fen(GM, "combat add", name="2 Bog Raiders", stats="hp 10")
    assert "For several, give count" in fen(GM, "combat add", name="3 Zorks", stats="hp 10")
    assert foes(fen) == ["Bog Raider 1", "Bog Raider 2", "3 Zorks"]
    assert fen(GM, "status", who="raiders").count("HP 10/10") == 2


@pytest.mark.parametrize("search", ["boars", "gore baor"])
def test_a_search_that_finds_nothing_gives_the_nearest(fen, search):
    assert "The nearest:\nReady-made foes\nGore Boar" in fen(GM, "gm bestiary list", search=search)


def test_saving_says_what_it_changed_or_took_the_place_of(fen):
    assert "ready-made Gore Boar" in fen(GM, "gm bestiary add", name="gore boar", stats="hp 3")
    assert "changed the saved" in fen(GM, "gm bestiary add", name="gore boar", level=2)
    assert "replaced the saved" in fen(GM, "gm bestiary add", name="Gore Boar", copy="Clot Hound")
    assert list(fen.scene.bestiary.names) == ["Gore Boar"]
    assert "no saved foe has" in fen(GM, "gm bestiary add", name="Imp", stats="becomes Demon")


def test_editing_a_ready_made_foe_saves_a_copy(fen):
    assert "cannot be removed" in fen(GM, "gm bestiary remove", name="Gore Boar")
    told = fen(GM, "character edit", who="Gore Boar", field="hp", value="21")
    assert "a copy in your bestiary" in told
    assert "/gm set" not in told
    fen(GM, "character edit", who="gore", field="role", value="ally")
    boar = fen.scene.bestiary["Gore Boar"]
    assert (boar.max_hp, boar.role) == (21, "ally")
    assert "no creature called" in fen(ANA, "character sheet", who="Gore Boar")


def test_the_start_of_a_name_in_play_never_means_a_saved_foe(fen):
    fen(GM, "combat start")
    fen(GM, "combat add", name="Bog Raider", count=2)
    assert "Which creature" in fen(GM, "character edit", who="Bog", field="hp", value="1")


def test_an_import_tells_the_changed_from_the_unchanged(ford):
    def bring(text):
        return ford(GM, preparation.import_foes, foe_files.read("earthblood", text))

    bring("Name,HP\nImp,4\nOgre,29")
    told = "\n".join(events.lines(bring("Name,HP\nImp,4\nOgre,30").record))
    assert "Replaced Ogre." in told
    assert "Unchanged: 1 foe." in told


def test_an_encounter_is_built_on_another_and_loses_one_squad(keep):
    told = keep(GM, "gm encounter add", name="Ossuary Rats", foe="Footpad")
    assert "takes the place of the ready-made" in told
    keep(GM, "undo")
    assert "takes the place" not in keep(
        GM, "gm encounter add", name="Ossuary Rats", foe="Ossuary Rats"
    )
    first, wave = squads(keep, "Ossuary Rats")
    keep(GM, "gm encounter remove", name="Ossuary Rats", foe=wave)
    assert squads(keep, "Ossuary Rats") == [first]


def test_a_forecast_names_its_sides_and_minds_second_forms(ford):
    def ask(encounter, foes=None):
        return forecasting.ask(Member(ford.scene, GM, None), encounter, foes)

    ford(GM, preparation.save_foe, "Imp", None, "becomes Demon", None, None)
    ford(GM, preparation.add_to_encounter, "Pit", preparation.Wanted("Imp"))
    ford(GM, preparation.add_to_encounter, "Pit", preparation.Wanted("Bog Raider", 2, role="ally"))
    assert ask("Pit").unsaved == ["Demon"]
    assert forecast.failure(0, ask("Pit"), "").lines[1:3] == [
        "-# Against Imp",
        "-# Helped by Bog Raider ×2",
    ]
    assert (ask(None, "Pit").title, ask("Imp").foes) == ("Pit", ["Imp"])
    ford(GM, preparation.save_foe, "Demon", None, "hp 8", None, None)
    matchup = ask("Pit")
    ford(GM, preparation.save_foe, "Demon", None, "hp 80", None, None)
    with pytest.raises(Stale):
        ford(GM, forecasting.start, matchup.question, matchup.start)


def test_odds_take_saved_foes_groups_and_the_party(fen):
    fen(GM, "gm bestiary add", name="Imp", stats="attack +1, damage 1d3")
    fen(GM, "character ability add", name="Spit", does="foes, 1d6, reflex dc 12 halves", who="Imp")
    # +1 meets AC 17 on a 16, and AC 12 on an 11. Reflex +1 meets DC 12 on an 11.
    attack = fen(GM, "odds attack", who="Imp (saved)", targets="party")
    assert "Hit: 25%" in attack
    assert "Hit: 50%" in attack
    assert "50%" in fen(GM, "odds ability", name="Spit", who="Imp", targets="Bloodwitch")
    assert "Imp" in fen(GM, "odds ability", name="Red Needle", who="Bloodwitch", targets="Imp")
    assert "Success: 35%" in fen(GM, "odds save", stat="Will", who="Imp", difficulty="14")
    assert (
        fen(GM, "odds check", stat="DEX", who="party", difficulty="12").count("Success: 50%") == 2
    )
    assert "no creature called" in fen(BEN, "odds ability", name="Red Needle", targets="Imp")
    fen(GM, "combat start", encounter="Causeway Ambush")
    assert "AC 15" in fen(ANA, "odds attack", targets="Bog Raider")


def test_an_encounter_lists_what_is_said_and_a_lone_foe_can_leave_its_kind(keep):
    keep(GM, "gm encounter add", name="Den", foe="Footpad")
    keep(GM, "gm encounter add", name="Den", foe="Footpad", round=2, say="A whistle.")
    assert "Round 2: “A whistle.”" in keep(GM, "gm encounter list")
    keep(GM, "gm encounter remove", name="Den", foe="Footpad ×1")
    assert squads(keep, "Den") == ["Footpad (round 2)"]


def test_a_foe_may_have_the_name_of_its_encounter(keep):
    keep(GM, "gm encounter add", name="Wolf", foe="Wolf")
    keep(GM, "gm encounter add", name="Wolf", foe="Wolf", count=3)
    assert squads(keep, "Wolf") == ["Wolf", "Wolf ×3"]
