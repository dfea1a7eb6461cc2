import pytest

from bot.text.cleaning import name_key
from bot.text.names import choose, choose_exactly, same_name
from bot.text.refusal import Refusal


@pytest.mark.parametrize(
    ("one", "other"),
    [("ガイ", "カイ"), ("Peña", "Pena"), ("Søren", "Soren"), ("Мой", "Мои"), ("Rat 1-3", "Rat 13")],
)
def test_names_that_differ_by_a_mark_are_two(one, other):
    options = {one: 1, other: 2}
    assert same_name(one, {other: 2}) is None
    assert (choose(one, options, "foe"), choose(other, options, "foe")) == (1, 2)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Old  Tom", "old-tom"), ("D’Arc", "d'arc"), ("Jose\u0301", "JOSÉ"), ("ｶﾞｲ", "ガイ")],
)
def test_case_spacing_and_encoding_make_no_second_name(one, other):
    assert name_key(one) == name_key(other)


def test_marks_may_be_left_out_of_a_look_up_unless_that_leaves_a_doubt():
    assert choose("soren", {"Søren": 1, "Sorensen": 2}, "foe") == 1
    with pytest.raises(Refusal, match="José or Josè"):
        choose("jose", {"José": 1, "Josè": 2}, "foe")


def test_what_cannot_be_undone_takes_the_whole_name():
    macros = {"hit": 1, "épée": 2}
    assert choose_exactly("HIT · 1d20+5", macros, "macro") == 1
    for typed, meant in [("h", "hit"), ("epee", "épée")]:
        with pytest.raises(Refusal, match=f"Did you mean {meant}"):
            choose_exactly(typed, macros, "macro")
