import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.actions.core import entropy
from bot.demo.dice import ScriptedDice
from bot.rules.dice.notation import parse
from bot.rules.dice.rolling import roll_all
from bot.text.refusal import Refusal
from bot.views.kit.markup import size, unmark
from bot.views.narration import dice as view


class Faces:
    """Exactly these faces, in order."""

    def __init__(self, *faces):
        self.left = list(faces)

    def roll(self, count, sides):
        return [self.left.pop(0) for _ in range(count)]


def rolled(text, *faces, macros=None):
    dice = Faces(*faces)
    results = roll_all(parse(text, macros), dice)
    assert dice.left == []
    return results


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("d20+5", [14], "1d20 (14) + 5 = 19"),
        ("(2d6+3)*2", [1, 4], "(2d6 (1, 4) + 3) × 2 = 16"),
        ("2+3*d4", [2], "2 + 3 × 1d4 (2) = 8"),
        ("10-(d4-1)", [3], "10 - (1d4 (3) - 1) = 8"),
        ("d6/2", [5], "1d6 (5) / 2 = 2"),
        ("-d6/2", [5], "-1d6 (5) / 2 = -3"),
        ("d%", [100], "1d100 (100) = 100"),
        ("4dF", [1, 2, 3, 3], "4dF (-1, 0, 1, 1) = 1"),
        ("4d6kh3", [1, 5, 3, 6], "4d6kh3 (~~1~~, 5, 3, 6) = 14"),
        ("4d6k3", [1, 5, 3, 6], "4d6kh3 (~~1~~, 5, 3, 6) = 14"),
        ("4d6d1", [1, 5, 3, 6], "4d6dl1 (~~1~~, 5, 3, 6) = 14"),
        ("4d6pl1", [1, 5, 3, 6], "4d6dl1 (~~1~~, 5, 3, 6) = 14"),
        ("4d6ph1", [1, 5, 3, 6], "4d6dh1 (1, 5, 3, ~~6~~) = 9"),
        ("2d20kl", [7, 12], "2d20kl1 (7, ~~12~~) = 7"),
        ("2d20k", [7, 12], "2d20kh1 (~~7~~, 12) = 12"),
        ("3d6d", [2, 1, 4], "3d6dl1 (2, ~~1~~, 4) = 6"),
        ("1d6!", [6, 6, 2], "1d6! (6!, 6!, 2) = 14"),
        ("1d6e6", [6, 2], "1d6! (6!, 2) = 8"),
        ("2d6!>=5", [5, 1, 3], "2d6!>=5 (5!, 3, 1) = 9"),
        ("2d6!!kh1", [6, 5, 3], "2d6!!kh1 (9!, ~~5~~) = 9"),
        ("2d6ro<3", [1, 4, 2], "2d6ro<3 (~~1~~, 2, 4) = 6"),
        ("1d6rr1", [1, 1, 5], "1d6rr1 (~~1~~, ~~1~~, 5) = 5"),
        ("2d6mi2ma5", [1, 6], "2d6mi2ma5 (2, 5) = 7"),
        ("4d6>=5", [5, 6, 1, 4], "4d6>=5 (5, 6, 1, 4) = 2"),
        ("4d6t5+1", [5, 6, 1, 4], "4d6>=5 (5, 6, 1, 4) + 1 = 3"),
        ("d20+5 vs 15", [10], "1d20 (10) + 5 = 15 vs 15 · Success"),
        ("1d20+4>=12", [9], "1d20 (9) + 4 = 13 vs 12 · Success"),
        ("4+1d20>=12", [7], "4 + 1d20 (7) = 11 vs 12 · Failure"),
        ("2d6>=7", [3, 3], "2d6 (3, 3) = 6 vs 7 · Failure"),
        ("d20+5 adv", [3, 17], "2d20kh1 (~~3~~, 17) + 5 = 22"),
        ("d4+d20 dis vs 5", [1, 3, 17], "1d4 (1) + 2d20kl1 (3, ~~17~~) = 4 vs 5 · Failure"),
        ("2d6[fire]+1", [2, 3], "2d6 (2, 3) [fire] + 1 = 6"),
    ],
)
def test_notation_is_read_rolled_and_repeated_back(text, faces, shown):
    (result,) = rolled(text, *faces)
    assert unmark(view.line(result)) == shown


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("1D20+2", "1d20+2"),
        ("4D6KH3", "4d6kh3"),
        ("1d20−1", "1d20-1"),
        ("1d20 – 1", "1d20-1"),
        ("2d6 × 2", "2d6*2"),
        ("2d6x2", "2d6*2"),
        ("2d6÷2", "2d6/2"),
        ("\ufeff 4 d 6  kh 3\u00a0", "4d6kh3"),
        ("１ｄ２０＋５", "1d20+5"),
        ("6d6 ≥ 5", "6d6>=5"),
        ("3d6 !", "3d6!"),
        ("d20 + 5 Advantage", "d20+5 adv"),
        ("d20 VS. 15", "d20 vs 15"),
        ("3#d20", "3x d20"),
        ("3X d20", "3x d20"),
        ("6 4d6", "6x 4d6"),
    ],
)
def test_input_as_people_type_it_means_the_same(typed, clean):
    assert parse(typed) == parse(clean)


@pytest.mark.parametrize(
    ("text", "dice", "comment"),
    [
        ("1d20+3 dodge", "1d20 + 3", "dodge"),
        ("2d6 escape", "2d6", "escape"),
        ("2d8 ! midnight advance", "2d8", "midnight advance"),
        ("d20 # adv kh1 +5; really", "1d20", "adv kh1 +5; really"),
        ("d20 disarm the trap", "1d20", "disarm the trap"),
        ("2d6 to hit", "2d6", "to hit"),
        ("3d6 mind blast", "3d6", "mind blast"),
        ("d20 Kick – hard", "1d20", "Kick – hard"),
        ("d20 vs the ogre", "1d20", "vs the ogre"),
    ],
)
def test_a_comment_is_never_notation(text, dice, comment):
    (roll,) = parse(text)
    assert (str(roll), roll.comment) == (dice, comment)


def test_repeats_and_several_rolls():
    assert [r.total for r in rolled("2x d20+1; d8 # damage", 3, 4, 5)] == [4, 5, 5]


def test_a_macro_reads_as_its_expansion_would():
    macros = {"Hit": "d20+5 vs 12 # sword", "both": "d20; d8"}
    (result,) = rolled("hit+1 # climbing", 6, macros=macros)
    assert (result.total, result.passed, result.comment) == (12, True, "climbing")
    assert rolled("hit*2", 1, macros=macros)[0].total == 12
    assert [r.total for r in rolled("both", 9, 2, macros=macros)] == [9, 2]
    with pytest.raises(Refusal, match="must stand alone"):
        parse("both+1", macros)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1d1!", "never end"),
        ("1d6rr<7", "never end"),
        ("1d6rr<6!", "never end"),
        ("5000000d1000000", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("11x 100d6", "1,000 dice"),
        ("d1000001", "1,000,000 sides"),
        ("d0", "sides"),
        ("21x d6", "20 repeats"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1+" * 250 + "1", "500 characters"),
        ("d20 2d6", "could not read"),
        ("d20 5", "could not read"),
        ("d20 dodge +2", "could not read"),
        ("2d6 r1", "could not read"),
        ("d6²", "could not read"),
        ("1.5d6", "could not read"),
        ("d20+", "at the end"),
        ("(d20", "closing bracket"),
        ("d20+str", "neither dice nor"),
        ("2d6kh3", "must keep"),
        ("4d6kh3kl1", "only once"),
        ("2d6 adv", "single die"),
        ("", "expected dice"),
    ],
)
def test_what_cannot_be_read_is_refused_before_any_die(text, reason):
    with pytest.raises(Refusal, match=reason):
        parse(text)


def test_dividing_by_zero_and_runaway_explosions_are_refused():
    with pytest.raises(Refusal, match="divides by zero"):
        rolled("1/(d4-1)", 1)
    with pytest.raises(Refusal, match="past 1,000 dice"):
        rolled("d6!", *[6] * 1001)


TOKENS = [
    *"0123456789d+-*/()!<>=;#[]% xF",
    "d6",
    "2d20",
    "kh",
    "dl",
    "ro",
    "rr",
    "mi",
    "t",
    "vs",
    "adv",
]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(TOKENS), max_size=14).map("".join))
def test_any_text_gives_a_result_that_fits_or_a_refusal(text):
    try:
        results = roll_all(parse(text, {"x": "d4"}), ScriptedDice())
    except Refusal:
        return
    assert 0 < size("\n".join(view.lines(results))) <= 2000


def test_entropy_reaches_large_dice():
    faces = entropy.SystemDice().roll(1000, 1_000_000)
    assert len(faces) == 1000
    assert 1 <= min(faces) < 100_000 < 900_000 < max(faces) <= 1_000_000


@pytest.mark.parametrize(
    ("text", "read", "repeats"),
    [
        ("3d6!>=15", "3d6! vs 15", 1),
        ("3× d20", "1d20", 3),
        ("d20+5 (adv).", "2d20kh1 + 5", 1),
        ("3 × d20", "3 × 1d20", 1),
    ],
)
def test_what_could_be_read_two_ways_is_read_the_useful_one(text, read, repeats):
    (parsed,) = parse(text)
    assert (str(parsed), parsed.repeats) == (read, repeats)


@pytest.mark.parametrize(
    "text", ["d20>=10+5", "3d6!7", "2d6rr7", "d20+3 stealth adv", "d20 plus 5", "d20 advantge"]
)
def test_what_would_silently_do_nothing_is_refused(text):
    with pytest.raises(Refusal):
        parse(text)
