"""Reading a line of zones."""

import pytest

from bot.rules.engine.battlefield import layout
from bot.rules.games.registry import GAMES
from bot.text.refusal import Refusal

BRIDGE = "Road, Bridge (holds 2), Far Bank; Far Bank, Tower (half cover, difficult)"


def read(line, game="king"):
    return layout.read(GAMES[game].vocabulary, line)


def test_commas_make_a_row_and_another_row_joins_at_a_name_that_it_repeats():
    drawn = read("Road, Bridge, Bank; Bridge, Ford, Mill")
    assert drawn.neighbours["Bridge"] == ["Road", "Bank", "Ford"]
    assert drawn.apart["Bank"] == {"Bank": 0, "Bridge": 1, "Road": 2, "Ford": 2, "Mill": 3}
    assert (drawn.home(in_party=True), drawn.home(in_party=False)) == ("Road", "Mill")


def test_a_second_row_closes_a_ring():
    assert read("A, B, C, D; D, A").apart["A"]["D"] == 1


def test_every_trait_is_said_back():
    line = (
        "A (half cover), B (three-quarters cover, difficult), C (holds 2, out of sight), "
        "D (hazard: 1 fire wound)"
    )
    assert str(read(line)) == line


@pytest.mark.parametrize(
    "typed",
    [
        "Road,Bridge(holds 2),Far Bank;Far Bank,Tower(half cover,difficult)",
        " Road ,  Bridge ( Holds 2 ) , Far Bank ; far bank , Tower (Half-Cover; Difficult terrain). ",
        "Road，Bridge（holds ２）、Far Bank；Far Bank，Tower（½ cover，difficult）。",
        "Road، Bridge (holds 2)، Far Bank؛ Far Bank، Tower (half cover، difficult)",
        "Road, Bridge [holds: 2], Far\u00a0Bank\nFar Bank, Tower (difficult) (cover),",
        "Road, Bridge (holds 2), Far Bank. Far Bank, Tower (half cover, difficult)".replace(
            ".", ";;"
        ),
        "Road, Bridge (holds 2), Far Bank; Far Bank, Tower (half–cover and difficult)",
        f"“{BRIDGE}”",
    ],
)
def test_a_line_from_a_phone_reads_as_the_clean_one_does(typed):
    assert str(read(typed)) == BRIDGE


def test_a_hazard_keeps_its_own_commas_beside_other_traits():
    pit = read("A, Pit (hazard: 2d6 fire, reflex dc 12 halves, difficult)", "earthblood").zones[
        "Pit"
    ]
    assert pit.difficult
    assert set(pit.hazard.split(", ")) == {"2d6 fire", "reflex dc 12 halves"}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", layout.READY_MADE)
def test_a_ready_made_layout_is_written_as_it_is_said_back(game, name):
    assert str(read(layout.READY_MADE[name], game)) == layout.READY_MADE[name]


def test_twelve_zones_are_the_most():
    assert len(read(", ".join("ABCDEFGHIJKL")).zones) == 12
    with pytest.raises(Refusal, match="at most 12"):
        read(", ".join("ABCDEFGHIJKLM"))


@pytest.mark.parametrize(
    ("line", "named"),
    [
        (" , ; ", "Name the zones"),
        ("Road, Bridge, road", "Road is twice"),
        ("Road, Bridge; Mill, Weir", "Mill and Weir"),
        ("Road, Bridge (slippery)", "slippery"),
        ("Road, Bridge (dificult)", "Did you mean difficult"),
        ("Road, Bridge (holds 2", "brackets"),
        ("Road, Bridge (holds 2) Bank", "brackets"),
        ("Road, (holds 2)", "needs a zone's name"),
        ("Road, Bridge (holds 0)", "holds"),
        ("Road, Bridge (holds 2); Bridge (holds 3), Bank", "Bridge is given holds in two ways"),
        ("Road, Wall (half cover, 3/4 cover)", "Wall is given cover in two ways"),
        ("Road (holds 1), Bridge (holds 2)", "Every zone"),
        ("Road, Away", "Away"),
        ("None, Road", "None"),
        ("Road, Pit (hazard)", "Pit"),
        ("Road, Pit (hazard: lots of pain)", "Pit"),
        ("Road, Pit (hazard: 1 wound, push)", "cannot push"),
        ("Road, Pit (hazard: attack, 1 wound)", "Pit"),
        ("Road, " + "Bridge, " * 300, "characters"),
    ],
)
def test_a_bad_line_is_refused_by_name_and_changes_nothing(king, line, named):
    before = king.rows
    with king.refused() as raised:
        king.zones(line)
    assert named in str(raised.value)
    assert king.rows == before


def test_an_earthblood_hazard_with_a_save_needs_its_dc():
    with pytest.raises(Refusal, match="Pit needs a DC"):
        read("Road, Pit (hazard: 1d6 fire, reflex halves)", "earthblood")
