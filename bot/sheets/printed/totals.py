"""The printed numbers: hit points, AC, saves, scores and skills. Text is tidied, in lower case."""

import re

from bot.rules.games.earthblood.notation.phrases import masked, signed
from bot.sheets.printed.foe import SAVES, SCORES, Absent, Save, Score

SCORE_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")

_NUMBER = re.compile(
    r"([+-]? ?(?:\d{1,2},\d{3}|\d{1,6}))(?:[.,]00?)?\*{0,2}(?=$|[;(]|[,.](?!\d)| (?![\d/+-]|d\d))"
)
_HIT_DICE = re.compile(
    r"(?<![\d/])(?:1/\d ?|\d{1,3})d\d{1,2}(?: ?(?:[+-]|plus) ?\d{1,4}(?:d\d{1,2})?){0,12}"
)
_HIT_POINTS = re.compile(r"\b(\d{1,2},\d{3}|\d{1,5}) ?(?:hp|hit points?)\b|\bhp:? ?(\d{1,5})\b")
_TOUCH = re.compile(r"\btouch(?: ac)?:? ?([+-]?\d{1,3})\b")
# A PDF's ligature leaves a gap in `flat` or `reflex`.
_FLAT_FOOTED = re.compile(r"\b(?:f ?l ?at\W{0,2}foot(?:ed)?|ff)(?: ac)?:? ?([+-]?\d{1,3})\b")
_SAVE = re.compile(r"\b(fort|ref|will)(?:itude| ?l ?ex)?\.?:? ?([+-]? ?\d{1,3})\b")
_SCORE = re.compile(
    rf"\b({'|'.join([*SCORE_NAMES, *SCORES])})\.?:? ?(\d{{1,3}}\b|-(?!\d)|ø|n/a|none)"
)
_SKILL = re.compile(r"([a-z][a-z' -]{0,40}?(?: ?\(_{0,120}\))?) ?([+-] ?\d{1,3})\b\*?")


def leading_number(text: str) -> tuple[int, str] | None:
    """`15 (+2 Dex)` gives 15 and the rest. `12.5`, `12-15` and `2d8` give None."""
    match = _NUMBER.match(text)
    if match is None:
        return None
    return signed(match[1].replace(",", "")), text[match.end() :].strip(" ,;.")


def find_hit_dice(text: str) -> tuple[str | None, int | None]:
    """The dice as printed, and how many there are unless they are a fraction of one."""
    dice = _HIT_DICE.search(text)
    formula = dice[0].replace("plus", "+").replace(" ", "") if dice else None
    if stated := re.search(r"(?<![\d/])(\d{1,3}) ?hd\b", text):
        return formula, int(stated[1])
    if formula is None or "/" in formula:
        return formula, None
    return formula, sum(map(int, re.findall(r"(\d+)d", formula)))


def find_hit_points(text: str) -> list[int]:
    """Each `63 hp` or `hp 63` in the text."""
    return [int("".join(found).replace(",", "")) for found in _HIT_POINTS.findall(text)]


def find_other_acs(text: str) -> tuple[int | None, int | None, str]:
    """Touch AC, flat-footed AC, and whatever else the text says besides the sum's parts."""
    outside = masked(text)
    touch = _TOUCH.search(outside) or _TOUCH.search(text)
    flat_footed = _FLAT_FOOTED.search(outside) or _FLAT_FOOTED.search(text)
    rest = _FLAT_FOOTED.sub("", _TOUCH.sub("", text, count=1), count=1)
    rest = re.sub(r"\((?![^()]{0,300}(?:vs|against|when|while|with|;))[^()]{0,300}\)", "", rest)
    return (
        int(touch[1]) if touch else None,
        int(flat_footed[1]) if flat_footed else None,
        rest.strip(" ,;."),
    )


def find_saves(text: str) -> tuple[dict[Save, int], str]:
    """The first of each save, and the rest of the text."""
    found, rest = _first_of_each(_SAVE, text)
    return {save: signed(found[save[:3]]) for save in SAVES if save[:3] in found}, rest


def find_scores(text: str) -> tuple[dict[Score, int | Absent], str]:
    found, rest = _first_of_each(_SCORE, text)
    scores: dict[Score, int | Absent] = {
        score: int(found[score]) if found[score].isdigit() else Absent.SCORE
        for score in SCORES
        if score in found
    }
    return scores, rest


def _first_of_each(pattern: re.Pattern[str], text: str) -> tuple[dict[str, str], str]:
    found: dict[str, str] = {}
    rest = ""
    done = 0
    for match in pattern.finditer(masked(text)):
        if match[1][:3] not in found:
            found[match[1][:3]] = match[2]
            rest += text[done : match.start()]
            done = match.end()
    return found, (rest + text[done:]).strip(" ,;.*")


def find_skills(text: str) -> tuple[dict[str, int], bool]:
    """Each skill's total, and whether the text says more, such as `(+11 acting)`."""
    totals, racial, _ = text.partition("racial mod")
    mask = masked(totals)
    skills: dict[str, int] = {}
    position = 0
    says_more = bool(racial)
    for gap in re.finditer(r"[,;]|(?<=[\d)]) (?=[a-z])|$", mask):
        match = _SKILL.match(mask, position, gap.start())
        if match:
            name, _, subjects = totals[position : match.end(1)].partition("(")
            for subject in re.split("[,;]", subjects.rstrip(")")):
                key = f"{name.strip()} ({subject.strip()})" if subject else name.strip()
                skills.setdefault(key, signed(match[2]))
        if mask[match.end() if match else position : gap.start()].strip(" ."):
            says_more = True
        position = gap.end() + mask.startswith(" ", gap.end())
    return skills, says_more
