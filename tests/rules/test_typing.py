import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.games.earthblood.sheet import EarthCreature
from bot.rules.games.earthblood.weapons import Weapon as EarthWeapon
from bot.rules.games.king.sheet import KingCreature, Weapon
from bot.sheets import fields, json_reader
from bot.text.durations import read_duration
from bot.text.names import choose
from bot.text.refusal import Refusal


def filled(model, text):
    thing = model(name="X")
    fields.fill(thing, text)
    return thing.model_dump(exclude_defaults=True, exclude={"name"})


@pytest.mark.parametrize(
    "text",
    [
        "body 16, mind 12",
        "Body: 16; Mind: 12",
        "BODY=16 MIND=12",
        "body16 mind12",
        "16 body, 12 mind",
        "16 Body 12 Mind",
        "\ufeffbody\u00a016，mind 12.",
        "body 16\nmind 12",
        "bod 16 and min 12",
        "Body 16 (+3) / Mind 12 (+1)",
    ],
)
def test_stats_in_any_usual_spelling(text):
    assert filled(KingCreature, text) == {"body": 16, "mind": 12}


@pytest.mark.parametrize(
    ("model", "text", "expected"),
    [
        (KingCreature, "tree body mind 12", {"tree": "body", "mind": 12}),
        (
            KingCreature,
            "heavy armor, shield, martial artist",
            {"armour": "heavy", "shield": True, "caster": "martial artist"},
        ),
        (
            KingCreature,
            "tier 3, resist fire, cold, ac 15",
            {"level": 5, "resist": ["fire", "cold"], "ac": 15},
        ),
        (Weapon, "Slashing, heavy, +1", {"type": "slashing", "heavy": True, "magical": 1}),
        (KingCreature, "vulnerable to fire, no shield", {"vulnerable": ["fire"]}),
        (EarthCreature, "hp 12 (2d8+3), damage 7 (1d8 + 2)", {"max_hp": 12, "damage": "1d8+2"}),
        (EarthCreature, "attack (+4), damage 1d8 (+2)", {"attack": 4, "damage": "1d8+2"}),
        (Weapon, "magical +2 light", {"magical": 2, "light": True}),
        (
            EarthCreature,
            "hp 12, ac 14, attack +4, damage 1d8 + 2",
            {"max_hp": 12, "ac": 14, "attack": 4, "damage": "1d8+2"},
        ),
        (
            EarthCreature,
            "STR 14 INT 8 attack −1 large",
            {"strength": 14, "intelligence": 8, "attack": -1, "size": "large"},
        ),
        (
            EarthWeapon,
            "2d6 18–20/×3 bow",
            {"damage": "2d6", "threat": 18, "multiplier": 3, "kind": "bow"},
        ),
    ],
)
def test_sheet_fields_among_the_stats(model, text, expected):
    assert filled(model, text) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("body 23", "body can be at most 22"),
        ("body +3", "plain number"),
        ("body 16, body 14", "given twice"),
        ("bdoy 16", "Did you mean body"),
        ("16 12 10", "which field"),
        ("body", "needs a value"),
        ("body strong", "whole number"),
        ("body 16.5", "whole number"),
        ("s 12", "Which field"),
        ("resist fire, light", "resist or for armour"),
        ("resist fire 5", "no wound type"),
        ("body 16 (+2)", "whole number"),
        ("resist fier", "Did you mean fire"),
    ],
)
def test_doubtful_stats_are_refused_by_name(text, reason):
    with pytest.raises(Refusal, match=reason):
        filled(KingCreature, text)


TROLL = {
    "max_hp": 63,
    "constitution": None,
    "attacks": "2 claws +9 (1d6+6) and bite +4 (1d6+3)",
    "dr": "10/silver",
    "resist": "fire 10, cold 5",
    "immune": "poison, mind-affecting effects",
    "regeneration": "5 (acid or fire)",
    "fast_healing": 2,
    "ac": 16,
}


@pytest.mark.parametrize(
    "text",
    [
        "hp 63, con —, attacks 2 claws +9 (1d6+6) and bite +4 (1d6+3), dr 10/silver, resist fire 10, "
        "cold 5, immune poison, mind-affecting effects, regeneration 5 (acid or fire), "
        "fast healing 2, ac 16",
        "HP 63 Con - Attacks: 2 Claws +9 (1d6 + 6), Bite +4 (1d6+3) DR 10/Silver Resist fire 10 "
        "resist cold 5 Immune poison and mind-affecting effects Regen 5 (acid, fire) fast healing 2 AC 16",
        "Full Attack 2 claws +9 melee (1d6+6) and bite +4 melee (1d6+3)\nDamage reduction 10/silver;"
        "resistance to fire 10 and cold 5; immunity to poison, mind-affecting effects, 63 hp, con --,"
        "regeneration=5 (acid or fire) and fast healing 2|ac16.",
    ],
)
def test_a_printed_monster_in_any_usual_spelling(text):
    assert filled(EarthCreature, text) == TROLL


def test_a_printed_monster_survives_a_file():
    sheet = EarthCreature(name="X", **TROLL)
    extras = (
        "fort 11, totals, skills Spot +6, Knowledge (arcana) +2, vulnerable cold, dr 5, notes Big"
    )
    fields.fill(sheet, extras)
    sheet.weapons.append(EarthWeapon(name="Brand"))
    fields.fill(sheet.weapons[0], "1d8 slashing + 1d6 fire, cold iron, finesse, two-handed")
    stored = sheet.model_dump(mode="json", exclude_defaults=True)
    assert json_reader.validate(EarthCreature, stored).model_dump() == sheet.model_dump()


@pytest.mark.parametrize(
    ("model", "text", "expected"),
    [
        (
            KingCreature,
            "body 16, Notes: Half-orc, of strong mind 12 years on. Becomes angry, becomes Dire Wolf, mind 8",
            {
                "body": 16,
                "notes": "Half-orc, of strong mind 12 years on. Becomes angry",
                "becomes": "Dire Wolf",
                "mind": 8,
            },
        ),
        (EarthCreature, "becomes Large Worm hp 9", {"becomes": "Large Worm", "max_hp": 9}),
        (EarthCreature, "dr 5, large", {"dr": "5/—", "size": "large"}),
        (EarthCreature, "resist vital 5, vital 2", {"resist": "vital 5", "vital": 2}),
        (EarthCreature, "damage 1d8 vital 2", {"damage": "1d8", "vital": 2}),
        (EarthCreature, "att +4 dam 1d8", {"attack": 4, "damage": "1d8"}),
        (
            EarthCreature,
            "attacks bite +4 (1d6), natural weapon +2 (1d4), shield bash +1 (1d3), shield 2",
            {
                "attacks": "bite +4 (1d6) and natural weapon +2 (1d4) and shield bash +1 (1d3)",
                "shield": 2,
            },
        ),
        (
            EarthCreature,
            "attacks melee touch attack +3 (1d6 cold)",
            {"attacks": "melee touch attack +3 touch (1d6 cold)"},
        ),
        (
            EarthCreature,
            "skills hide +3, Bloodcraft 2",
            {"skill_totals": "Hide +3", "bloodcraft": 2},
        ),
        (
            EarthCreature,
            "totals fort 11 init 2",
            {"fortitude": 11, "initiative": 2, "totals": ["fortitude", "initiative"]},
        ),
        (
            EarthCreature,
            "fort 11, will 2, totals fort",
            {"fortitude": 11, "will": 2, "totals": ["fortitude"]},
        ),
        (
            EarthCreature,
            "1d6+2 piercing plus 1d4 acid, ac 12",
            {"damage": "1d6+2 piercing + 1d4 acid", "ac": 12},
        ),
        (
            EarthWeapon,
            "damage 1d8 Slashing+1d6 FIRE, silver magic 19-20 two handed, finesse",
            {
                "damage": "1d8 slashing + 1d6 fire",
                "counts_as": ["silver", "magic"],
                "threat": 19,
                "two_handed": True,
                "finesse": True,
            },
        ),
        (
            EarthWeapon,
            "1d8 cold iron bow",
            {"damage": "1d8", "counts_as": ["cold-iron"], "kind": "bow"},
        ),
        (
            EarthWeapon,
            "1d8 cold, magic +1",
            {"damage": "1d8 cold", "counts_as": ["magic"], "attack": 1},
        ),
    ],
)
def test_free_text_ends_where_another_field_begins(model, text, expected):
    assert filled(model, text) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("dr ten", "damage reduction"),
        ("resist fire", "a resistance"),
        ("attacks claws", "not an attack"),
        ("immune", "needs a value"),
        ("hp 5, totals", "needs a value"),
        ("immune poison, hpp 20", "hpp 20"),
        ("damage 1d8 fier", "fier"),
        ("regeneration 5, regen 6", "given twice"),
        ("skills Spot +1, spot +2", "given twice"),
        ("vit —", "whole number"),
    ],
)
def test_doubtful_printed_stats_are_refused_by_name(text, reason):
    with pytest.raises(Refusal, match=reason):
        filled(EarthCreature, text)


@pytest.mark.parametrize(
    ("field", "text", "value"),
    [
        ("con", "—", None),
        ("con", "default", 10),
        ("dr", "none", ""),
        ("notes", "None", ""),
        ("becomes", "none", None),
    ],
)
def test_a_field_can_be_cleared(field, text, value):
    sheet = EarthCreature(name="X", constitution=14, dr="5/—", notes="Old", becomes="Wolf")
    entry = fields.entries(EarthCreature)[field]
    entry.set(sheet, text, adjust=True)
    assert getattr(sheet, entry.name) == value


WORDS = [
    *("attacks", "dr", "10/silver", "notes", "totals", "fort", "(", ")", "—", "silver", "fire"),
    "body",
    "str",
    "hp",
    "damage",
    "resist",
    "tier",
    "shield",
    "armour",
    "1d8",
    "x3",
    "16",
    "+",
    "-",
    ",",
    ":",
    " ",
    "no",
]


@settings(max_examples=1000)
@given(
    st.sampled_from([KingCreature, EarthCreature, Weapon, EarthWeapon]),
    st.text() | st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join),
)
def test_any_stats_give_a_sheet_that_can_be_stored_or_a_refusal(model, text):
    thing = model(name="X")
    try:
        fields.fill(thing, text)
    except Refusal:
        return
    assert model.model_validate_json(thing.model_dump_json()) == thing


NAMES = {name: name for name in ("Éowyn", "D'Arc", "Goblin 12", "Ash", "Ashen Knight", "Ashling")}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("eowyn", "Éowyn"),
        ("d’arc", "D'Arc"),
        ("ASH", "Ash"),
        ("ashe", "Ashen Knight"),
        ("goblin12 · unhurt", "Goblin 12"),
    ],
)
def test_a_name_matches_exactly_or_by_a_unique_prefix(typed, name):
    assert choose(typed, NAMES, "creature") == name


@pytest.mark.parametrize(
    ("typed", "reason"), [("as", "Which creature"), ("Goblin 1", "no creature")]
)
def test_a_name_is_never_guessed(typed, reason):
    with pytest.raises(Refusal, match=reason):
        choose(typed, NAMES, "creature")


@pytest.mark.parametrize(
    ("text", "seconds"), [("10 min", 600), ("1H 30m", 5400), ("3 rounds", 18), ("1.5 days", 129600)]
)
def test_lengths_of_time(text, seconds):
    assert read_duration(text) == seconds
