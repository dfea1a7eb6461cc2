import pytest

from bot.rules.games.king import injuries
from bot.rules.games.king.tables import INJURIES
from bot.rules.state.facts import Injured, InjuryRemoved
from tests.rules.table import one


def carried(t):
    return [injuries.row_of(injury).name for injury in t["Ysolde"].injuries]


def call(t, rule, *args):
    return t.do(lambda scene: rule(scene, one(scene, "Ysolde"), *args))


def test_there_are_five_tables_of_twenty_rows():
    assert {table: len(rows) for table, rows in INJURIES.items()} == dict.fromkeys(
        ("wound", "trauma", "burn", "corruption", "disease"), 20
    )
    assert [rows[19].name for rows in INJURIES.values()] == ["Roll Twice"] * 4 + ["Plague"]
    for rows in INJURIES.values():
        assert not rows[0].die
        assert all(row.die and row.treatment for row in rows[1:19])
    knee = INJURIES["trauma"][18]
    assert (knee.name, knee.die, knee.litany) == ("Shattered Knee", 3, "Restore the Maimed")


@pytest.mark.parametrize(
    ("kind", "injury"),
    [
        ("slashing", "Stiff Joint"),
        ("falling", "Trick Joint"),
        ("acid", "Tight Skin"),
        ("psychic", "Cold Spot"),
        ("sonic", "Stiff Joint"),
        ("", "Stiff Joint"),
    ],
)
def test_the_table_fits_the_wound(crypt, kind, injury):
    assert crypt.dice(d4=3).damage("Ysolde", 5, kind).one(Injured, "Ysolde").name == injury
    assert carried(crypt) == [injury]


@pytest.mark.parametrize(
    ("answer", "left"), [("burn", ["Tight Skin"]), ("mixed", ["Trick Joint"]), ("skip", [])]
)
def test_the_gm_changes_the_table_or_skips(crypt, answer, left):
    crypt.dice(d4=[3, 2]).damage("Ysolde", 5)
    crypt.check("Ysolde", "body")
    crypt.wait(60)
    assert crypt.offered("Ysolde") == ["trauma", "burn", "corruption", "mixed", "skip"]
    assert crypt.scene.choices[0].for_gm
    assert crypt.answer("Ysolde", answer).one(InjuryRemoved).name == "Stiff Joint"
    assert carried(crypt) == left


@pytest.mark.parametrize(
    ("rule", "table", "expected"),
    [
        ("d4_plus_tier", "", ["Torn Muscle"]),
        ("d20", "wound", ["Hamstrung", "Ragged Scar"]),
        ("d4_plus_tier", "disease", ["Plague"]),
    ],
)
def test_the_roll_and_row_twenty(crypt, rule, table, expected):
    crypt.house(injury_roll=rule)
    call(crypt.dice(d4=4, d20=[20, 17, 20, 2]), injuries.roll, table)
    assert carried(crypt) == expected


@pytest.mark.parametrize(
    ("face", "table"), [(1, "wound"), (2, "trauma"), (3, "burn"), (4, "corruption")]
)
def test_a_mixed_cause_is_a_d4_for_the_table(crypt, face, table):
    played = call(crypt.dice(d4=[face, 1]), injuries.roll, "mixed")
    assert [(each.table, each.row) for each in crypt["Ysolde"].injuries] == [(table, 3)]
    assert played.sides == [4, 4]


@pytest.mark.parametrize(
    ("row", "table", "name"),
    [("1", "wound", "Faint Scar"), ("19", "wound", "Throat Scar"), ("20", "disease", "Plague")],
)
def test_the_gm_can_name_any_row(crypt, row, table, name):
    call(crypt, injuries.add, row, table)
    assert carried(crypt) == [name]


@pytest.mark.parametrize(
    ("row", "table"), [("20", "wound"), ("0", "burn"), ("3", ""), ("Gout", "")]
)
def test_a_row_that_is_no_injury_is_refused(crypt, row, table):
    with crypt.refused():
        call(crypt, injuries.add, row, table)


def test_rests_clear_only_what_rest_can_cure(crypt):
    for name in ("Faint Scar", "Ragged Scar", "Sliced Ear"):
        crypt.injure("Ysolde", name)
    for left in (["Ragged Scar", "Sliced Ear"], ["Sliced Ear"], ["Sliced Ear"]):
        crypt.rest("Ysolde")
        assert carried(crypt) == left


@pytest.mark.parametrize(
    ("name", "medicine", "litany", "cured"),
    [
        ("Sliced Ear", 9, "", False),
        ("Sliced Ear", 10, "", True),
        ("Sliced Ear", None, "Seal Wounds", False),
        ("Mangled Hand", 30, "Seal Wounds", False),
        ("Mangled Hand", None, "restore the maimed", True),
        ("Mangled Hand", None, "Litany: Restore the Maimed", True),
        ("Facial Scar", 9, "", False),
    ],
)
def test_medicine_and_litanies(crypt, name, medicine, litany, cured):
    crypt.injure("Ysolde", name)
    call(crypt, injuries.treat, name, medicine, litany)
    assert carried(crypt) == ([] if cured else [name])


def test_treating_takes_a_cure_and_removing_takes_an_injury(crypt):
    crypt.injure("Ysolde", "Sliced Ear")
    with crypt.refused():
        call(crypt, injuries.treat, "Sliced Ear", None, "")
    assert call(crypt, injuries.remove, "sliced").one(InjuryRemoved).name == "Sliced Ear"
    with crypt.refused():
        call(crypt, injuries.remove, "sliced")


def test_a_table_given_with_a_name_is_honoured_or_refused(crypt):
    def add(name, table):
        return crypt.do(lambda s: s.game.injuries.add(s, s.heroes[0], name, table))

    with crypt.refused():
        add("Nicked Artery", "burn")
    assert add("nicked", "wound").one(Injured).name == "Nicked Artery"


def test_only_the_gm_may_change_an_injurys_table_or_skip_it(crypt):
    crypt.damage("Ysolde", 5)
    (choice,) = crypt.scene.choices
    assert {option.gm_only for option in choice.options(crypt.scene)} == {True}
