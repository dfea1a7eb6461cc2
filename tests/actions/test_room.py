"""What a campaign stores is bounded where it is stored, whatever the command."""

import pytest

from bot.sheets import campaign_export, campaign_file
from bot.storage import campaigns
from bot.text import limits
from bot.text.refusal import Refusal
from tests.actions.direct_table import CAMPAIGN
from tests.actions.stored_table import ANA, GM

LONG = "n" * 4_000


def size(table, *, prep):
    return campaigns.size(table.db, CAMPAIGN, prep=prep)


def write_notes(table, who, text=LONG):
    return table(GM, "character edit", who=who, field="notes", value=text)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm bestiary add", {"name": "Twin", "copy": "Lich"}),
        ("gm encounter add", {"name": "Crypt", "foe": "Lich", "level": 2}),
        ("character edit", {"who": "Bone Rat", "field": "notes", "value": LONG}),
        ("item add", {"who": "Lich", "name": "Staff"}),
    ],
)
def test_no_command_takes_the_preparation_past_its_bound(keep, monkeypatch, command, options):
    keep(GM, "gm bestiary add", name="Lich", level=3)
    write_notes(keep, "Lich")
    monkeypatch.setattr(limits, "PREP_BYTES", size(keep, prep=True))
    before = keep.rows
    assert "would make more" in keep(GM, command, **options)
    assert keep.rows == before


def test_preparation_that_is_past_its_bounds_plays_and_shrinks(keep, monkeypatch):
    for name in ("Lich", "Ghast"):
        keep(GM, "gm bestiary add", name=name, level=3)
        keep(GM, "gm encounter add", name=f"{name} hall", foe=name)
    for limit in ("PREP_BYTES", "SAVED_FOES", "ENCOUNTERS"):
        monkeypatch.setattr(limits, limit, 1)
    assert "at most 1 saved foes" in keep(GM, "gm bestiary add", name="Imp", level=1)
    assert "at most 1 encounters" in keep(GM, "gm encounter add", name="Den", foe="Lich")
    assert "Lich joins" in keep(GM, "combat start", encounter="Lich hall")
    assert "out of the bestiary" in keep(GM, "gm bestiary remove", name="Ghast")
    assert "is removed" in keep(GM, "gm encounter remove", name="Ghast hall")
    keep(GM, "undo")
    assert keep.scene.encounters.names.same("Ghast hall")


@pytest.mark.parametrize("room_to_play", [5_000, -100], ids=["full", "from an earlier release"])
def test_with_its_sheets_full_a_campaign_still_plays_and_shrinks(keep, monkeypatch, room_to_play):
    write_notes(keep, "Warden")
    monkeypatch.setattr(limits, "SHEETS_BYTES", size(keep, prep=False) - 200)
    monkeypatch.setattr(limits, "PLAY_BYTES", size(keep, prep=False) + room_to_play)
    assert "would make more" in keep(ANA, "item add", name="Rope")
    assert "would make more" in keep(ANA, "character create", name="Wren")
    keep.begin("Bone Rat", "Warden")
    keep(GM, "damage", targets="Warden", amount="3")
    assert (keep.scene.fight.round, keep["Warden"].vigor) == (1, 0)
    write_notes(keep, "Warden", "Less")
    assert "Rope" in keep(ANA, "item add", name="Rope")


def test_a_fight_cannot_take_a_campaign_past_what_one_file_holds(keep, monkeypatch):
    keep(GM, "gm bestiary add", name="Lich", level=3)
    write_notes(keep, "Lich")
    monkeypatch.setattr(limits, "SHEETS_BYTES", 10_000)
    monkeypatch.setattr(limits, "PLAY_BYTES", 30_000)
    keep(GM, "combat start")
    assert "would make more" in keep(GM, "combat add", name="Lich", count=8)
    assert "join" in keep(GM, "combat add", name="Lich", count=4)


def test_undo_keeps_as_many_actions_as_fit_and_always_the_newest(keep, monkeypatch):
    write_notes(keep, "Warden")
    row = len(keep.rows[f"creature:{keep['Warden'].id}"])
    for room, kept in ((3.9 * row, 3), (1, 1)):
        monkeypatch.setattr(limits, "UNDO_BYTES", room)
        for letter in "abcdef":
            write_notes(keep, "Warden", letter * 4_000)
        undone = ["nothing left" not in keep(GM, "undo") for _ in range(5)]
        assert undone == [True] * kept + [False] * (5 - kept)
        assert keep["Warden"].notes[0] == "abcdef"[-1 - kept]
        for _ in range(kept):
            keep(GM, "redo")
        assert keep["Warden"].notes[0] == "f"


def test_an_action_too_large_to_log_is_refused(keep, monkeypatch):
    keep(GM, "combat start")
    keep(GM, "combat add", name="Bone Rat", count=90)
    monkeypatch.setattr(limits, "ENTRY_BYTES", 3_000)
    assert "too much to log" in keep(GM, "check", stat="body", who="foes")


def test_creatures_are_bounded_by_what_it_takes_to_read_them(keep, monkeypatch):
    keep.begin("Bone Rat", "Warden")
    hex_ = {"targets": "party", "modifier": "1 fire wound each round, 1 cold wound each round"}
    keep(GM, "condition add", name="Hex", **hex_)
    monkeypatch.setattr(limits, "DETAILS", 5)
    assert "would make more" in keep(GM, "condition add", name="Curse", **hex_)
    (file,) = campaign_export.export("king", "full.json", keep.rows)
    with pytest.raises(Refusal, match="holds over 5 abilities"):
        campaign_file.read(file.content)
    keep(GM, "condition remove", targets="Warden", name="Hex")
    keep(GM, "combat end")
    assert (keep["Warden"].effects, keep.scene.combat) == ([], None)
