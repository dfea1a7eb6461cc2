"""What other bots' users type is understood, or refused, and never dropped."""

import pytest

from bot.actions.core import macros
from bot.rules.dice.notation import macros_used, parse
from bot.rules.dice.tips import tips
from bot.text.refusal import Refusal


def read(text, known=None):
    return [(roll.repeats, str(roll), roll.comment) for roll in parse(text, known)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1d6e", "1d6!"),
        ("3d6 e", "3d6!"),
        ("3d6E+2", "3d6!+2"),
        ("4d6ek3", "4d6!k3"),
        ("2d6e fire", "2d6! fire"),
        ("1d20+4 t12", "1d20+4 vs 12"),
        ("d20+d4 t12", "d20+d4 vs 12"),
        ("2d6 t7", "2d6 vs 7"),
        ("d20+4 adv T 12", "d20+4 adv vs 12"),
    ],
)
def test_other_spellings(typed, meant):
    assert parse(typed) == parse(meant)


@pytest.mark.parametrize(
    "text",
    [
        *("4d6 ie", "4d10 c f1 t8", "4d10 t8 c", "4d6 ir 1", "4d6 stats kh3", "6d10 t7 ie10 f1"),
        *("4d6 drop lowest", "4d6 keep 3", "2d6 reroll 1s", "d6 exploding", "6d6t5+1 t2"),
    ],
)
def test_notation_that_is_not_understood_is_no_label(text):
    with pytest.raises(Refusal, match=r"could not read|unclear"):
        parse(text)


@pytest.mark.parametrize("text", ["2 к6", "3 wfrp45", "2 hit", "1 w20 Angriff", "d6; 3 wfrp45"])
def test_a_label_on_no_dice_is_refused(text):
    with pytest.raises(Refusal, match=r"no dice|could not read"):
        parse(text)


@pytest.mark.parametrize(
    "label", ["e poi attacco", "room b12", "goblin C", "keep the door shut", "fire", "cast t2"]
)
def test_ordinary_labels_stay(label):
    assert read(f"d20 {label}") == [(1, "1d20", label)]


def test_arithmetic_needs_no_dice():
    assert read("120/4 # gold each") == [(1, "120 / 4", "gold each")]


@pytest.mark.parametrize(
    ("text", "reading", "others"),
    [
        ("-d20+3", "-1d20 + 3", ["d20+3 dis"]),
        ("+D20 stealth", "1d20", ["d20 adv"]),
        ("d6!5", "1d6!=5", ["!>=5"]),
        ("3d10 e8", "3d10!=8", ["!>=8"]),
        ("2d6+3 x2", "2d6 + 3 × 2", ["2x 2d6+3", "(2d6+3)*2"]),
        ("2d6 x3 fire", "2d6 × 3", ["3x 2d6"]),
        ("2d6x2", "2d6 × 2", []),
        ("+5", "5", ["d20+5"]),
        ("20", "20", ["d20"]),
        ("20+7", "20 + 7", []),
        ("d6!6", "1d6!", []),
        ("d20-d4 # d6!5 x2", "1d20 - 1d4", []),
    ],
)
def test_a_reading_that_other_bots_do_not_share_has_a_tip(text, reading, others):
    assert str(parse(text)[0]) == reading
    assert [tip.partition("write ")[2] for tip in tips(text)] == others


def test_a_macro_that_is_taken_for_a_label_has_a_tip():
    assert tips("hit dmg", ["hit", "dmg"])[0].endswith("write hit; dmg")
    assert tips("hit goblin", ["hit", "dmg"]) == tips("hit # dmg", ["hit", "dmg"]) == []


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("d20+5, d8+3", "a ; between"),
        ("d20 d8", "a ; between"),
        ("d20+5 and 2d6", "a ; between"),
        ("1d8+3 slashing + 1d6 fire", r"1d6\[fire\]"),
        ("d20+5 with my +1 sword", "a # before"),
    ],
)
def test_further_dice_are_not_advised_into_a_comment(text, advice):
    with pytest.raises(Refusal, match=advice):
        parse(text)


def saved(**named):
    known = {}
    for name, dice in named.items():
        macros.save(known, name, dice)
    return known


def test_a_number_before_a_macro_repeats_it():
    known = saved(hit="d20+5", xbow="d8")
    assert read("2 hit+1", known) == [(2, "1d20 + 5 + 1", "")]
    assert read("3 xbow", known) == read("3 x xbow", known) == [(3, "1d8", "")]


@pytest.mark.parametrize("name", ["हमला", "โจมตี", "attaque_à_deux", "ガイ"])
def test_a_macro_may_be_named_in_any_script(name):
    assert read(f"{name}+1", saved(**{name: "d20"})) == [(1, "1d20 + 1", "")]


def test_names_that_differ_by_a_mark_are_two_macros():
    known = saved(ガイ="d4", カイ="d6")
    assert [str(parse(name, known)[0]) for name in known] == ["1d4", "1d6"]


def test_a_macro_follows_those_that_it_uses():
    known = saved(might="3", hit="d20+might # sword", twice="2x hit adv")
    assert macros.save(known, "Might", "4") == "Might = 4 (it was 3)"
    assert read("twice", known) == [(2, "2d20kh1 + 4", "sword")]
    with pytest.raises(Refusal, match="Might is used by hit"):
        macros.delete(known, "might")


def test_a_circle_is_refused_and_changes_nothing():
    known = saved(a="d6", b="a+1")
    with pytest.raises(Refusal, match="circle: a uses b uses a"):
        macros.save(known, "a", "b+1")
    assert known == {"a": "d6", "b": "a+1"}


def test_macros_cannot_grow_a_roll_without_end():
    wide = {"a": "1", "b": "+".join("a" * 200), "c": "+".join("b" * 200)}
    with pytest.raises(Refusal, match="at most 50 times"):
        parse("c", wide)
    deep = {f"m{n}": f"m{n + 1}" for n in range(9)} | {"m9": "d6"}
    with pytest.raises(Refusal, match="5 deep"):
        parse("m0", deep)


def test_macros_saved_by_the_first_release_still_roll_and_import():
    old = {"str": "3 strength", "stats": "4d6 ie"}
    assert read("d20+str", old) == [(1, "1d20 + 3", "strength")]
    assert [macros_used(dice, old) for dice in old.values()] == [set(), set()]


def test_a_suggestions_whole_label_means_its_value():
    known = {"hit": "d20+5"}
    assert parse("2x hit · d20+5", known) == parse("2x hit", known)
    assert read("hit # left · right", known) == [(1, "1d20 + 5", "left · right")]
