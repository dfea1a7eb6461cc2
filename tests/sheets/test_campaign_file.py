import itertools
import json
from pathlib import Path

import pytest

from bot.rules.engine.campaign import encounters
from bot.rules.engine.core.game import Scene
from bot.rules.games.registry import GAMES
from bot.sheets import archives, campaign_export, campaign_file, files
from bot.text import limits
from bot.text.refusal import Refusal

FIXTURES = Path(__file__).parents[1] / "fixtures"


def installed(file):
    imported = campaign_file.read(file)
    scene = Scene(GAMES[imported.system], {}, None, itertools.count(1).__next__)
    campaign_file.install(scene, imported, [1], 0)
    return scene


def king(**more):
    return json.dumps({"system": "king", "name": "Crypt"} | more).encode()


def test_version_2_holds_abilities_items_orders_waves_and_sessions():
    scene = installed((FIXTURES / "king-campaign-2.json").read_bytes())
    (ysolde,), (wave,) = scene.heroes, scene.combat.waves
    assert "Second Wind" in [each.name for each in ysolde.abilities]
    assert ("Salve", 2) in [(each.name, each.count) for each in ysolde.items]
    assert ysolde.orders.given == {"target": "weakest", "spend": False}
    assert [(each.name, each.count) for each in scene.stash] == [("Gold", 120)]
    assert (scene.settings.turn, scene.settings.foe_orders.target) == (86_400, "leader")
    assert (wave.count, wave.round, wave.say) == (2, 3, "The water stirs.")
    assert (scene.sessions.number, scene.sessions.notes[0].secret) == (2, True)
    assert (scene.saved_foe("Lich").becomes, scene.saved_foe("Lich").attacks) == ("Ash Lich", 2)


def test_version_3_holds_a_battlefield_a_paused_hit_counters_gear_and_a_library():
    scene = installed((FIXTURES / "king-campaign-3.json").read_bytes())
    brann = scene.heroes[0]
    assert scene.combat.battlefield.places[brann.id] == "Bridge"
    assert [(each.owner, each.pauses) for each in scene.choices] == [(brann.id, True)]
    assert [each.name for each in brann.counters] == ["Grit"]
    assert ("Ring", "worn, +1 ac") in [(each.name, each.does) for each in brann.items]
    assert sum(key.startswith("prep.") for key in scene.every_row()) >= 2


def test_an_encounter_of_version_1_follows_the_saved_foe_that_it_equals():
    scene = installed((FIXTURES / "king-campaign-1.json").read_bytes())
    scene.saved_foe("Lich").level = 10
    assert encounters.sheet_of(scene, scene.encounters["Finale"][0]).level == 10


def test_a_campaign_with_3000_foes_exports_and_imports_zipped_or_not(monkeypatch):
    foes = [{"name": f"Rat {n}", "role": "foe", "body": 1 + n % 22} for n in range(3_000)]
    rows = installed(king(bestiary=foes)).every_row()
    assert json.loads(next(campaign_export.parts("king", rows)))["bestiary"][0] == foes[0]
    monkeypatch.setattr(limits, "CAMPAIGN_FILE", 50_000)
    ((name, content),) = campaign_export.export("king", "crypt.json", rows)
    assert (name, content[:4]) == ("crypt.json.zip", archives.ZIP)
    assert installed(content).every_row() == rows
    assert sum(key.startswith("prep.foe:") for key in rows) == 3_000


RAT = {"name": "Rat", "role": "foe"}
STALLS = {"abilities": [{"name": "Hex", "does": "gibberish"}]}


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"encounters": {"Horde": [{"sheet": RAT}] * 20_000}}, "over 10,000 entries"),
        ({"encounters": {"Horde": [{"sheet": RAT}] * 101}}, "over 100 combatants"),
        ({"encounters": {"Horde": [{"sheet": RAT, "count": 100}] * 2}}, "over 100 combatants"),
        ({"encounters": {"Horde": [], "horde": []}}, "twice"),
        ({"bestiary": [RAT] * 5_001}, "at most 5,000"),
        ({"bestiary": [RAT, RAT]}, "holds Rat twice"),
        ({"active": dict.fromkeys(range(1_001), 1)}, "active can hold at most 1,000"),
        ({"k" * 100_000: 1}, "over 200 characters"),
        ({"bestiary": [RAT | STALLS]}, "Rat's sheet: Hex"),
        ({"encounters": {"Den": [{"sheet": RAT | STALLS}]}}, "Rat's sheet: Hex"),
        ({"creatures": [{"name": "Ana"} | STALLS]}, "Ana's sheet: Hex"),
        ({"combat": {"waves": [{"sheet": RAT | STALLS, "round": 2}]}}, "Rat's sheet: Hex"),
        ({"stash": [{"name": "Vial", "does": "gibberish"}]}, "Vial"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_a_limit_or_with_a_line_that_cannot_be_read_is_refused(more, cause):
    with pytest.raises(Refusal, match=cause):
        campaign_file.read(king(**more))


def test_a_sheet_needs_no_wrapper_and_its_lines_are_checked():
    assert files.read_character(GAMES["king"], b'{"name": "Bob", "level": 2}').level == 2
    with pytest.raises(Refusal, match="Hex"):
        files.read_character(GAMES["king"], json.dumps({"name": "Bob"} | STALLS).encode())
