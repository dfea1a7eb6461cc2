"""The printed numbers: hit points, AC, saves, scores and skills. Text is tidied, in lower case."""

import re
from collections.abc import Iterable, Mapping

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
_SCORE_NAME = rf"(?:{'|'.join([*SCORE_NAMES, *SCORES])})\b"
_ROW_OF_NAMES = re.compile(rf"(?:{_SCORE_NAME}[ :/|,]{{0,3}}){{6}}")
_UNSIGNED = re.compile(r"(?<![\w+-])(?:\d{1,3}\b|-(?!\d)|none|n/a)")
_SAVE_OF: dict[str, Save] = {"con": "fort", "dex": "ref", "wis": "will"}
_SAVE_BY_SCORE = re.compile(rf"\b({_SCORE_NAME})\.?:? ?([+-]? ?\d{{1,2}})\b")
_SAVE_BY_MODIFIER = re.compile(rf"\b({_SCORE_NAME}):? \d+ \(?[+-]\d+\)?,? (?:save:? )?([+-]\d+)")
_SKILL = re.compile(
    r"([a-z][a-z' -]{0,40}?(?: ?\(_{0,120}\))?):? ?([+-] ?\d{1,3}|(?<= )\d{1,2}(?! ?[a-z]))\b\*?"
)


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
    """Each `63 hp` or `hp 63` in the text, or else the 11 of `2d8+2 (11)`."""
    found = _HIT_POINTS.findall(text) or re.findall(
        r"^[\dd +-]{0,40}d[\d +-]{1,9}\((\d{1,4})\)", text
    )
    return [int("".join(each).replace(",", "")) for each in found]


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


def find_saves_by_score(text: str) -> dict[Save, int]:
    """The fifth edition's `Dex +5, Con +6`."""
    return _as_saves(_SAVE_BY_SCORE.findall(masked(text)))


def find_saves_beside_scores(text: str) -> dict[Save, int]:
    """From `Dex 11 +0 +2`, where a save follows a modifier, or from a table's row of saves."""
    if row := re.search(r"\bsav[a-z ]{1,12}((?: [+-]\d{1,2}){6})", text):
        return _as_saves(zip(re.findall(_SCORE_NAME, text), row[1].split(), strict=False))
    return _as_saves(_SAVE_BY_MODIFIER.findall(text))


def _as_saves(pairs: Iterable[tuple[str, str]]) -> dict[Save, int]:
    return {_SAVE_OF[name[:3]]: signed(bonus) for name, bonus in pairs if name[:3] in _SAVE_OF}


def saves_from_scores(scores: Mapping[Score, int | Absent]) -> dict[Save, int]:
    """In the fifth edition, a save that is not printed is its score's modifier."""
    given = ((name, score) for name, score in scores.items() if isinstance(score, int))
    return _as_saves((name, str((score - 10) // 2)) for name, score in given)


def find_scores(text: str) -> tuple[dict[Score, int | Absent], str]:
    """Each score after its name, or all six after a row of names, or six in the usual order."""
    names = _ROW_OF_NAMES.match(text)
    numbers = _UNSIGNED.findall(masked(text), names.end() if names else 0)
    if names or not re.search(_SCORE_NAME, text):
        order = [name[:3] for name in re.findall(_SCORE_NAME, names[0])] if names else SCORES
        is_whole = len(numbers) == 6 or (names and "mod" in text and len(numbers) > 6)
        found, rest = dict(zip(order, numbers, strict=False)) if is_whole else {}, ""
        found = found if any(map(str.isdigit, found.values())) else {}  # An empty table.
    else:
        found, rest = _first_of_each(_SCORE, text)
    scores: dict[Score, int | Absent] = {
        score: int(found[score]) if found[score].isdigit() else Absent.SCORE
        for score in SCORES
        if score in found
    }
    return scores, rest if re.search("[a-z]", rest) else ""


def find_scores_as_modifiers(text: str) -> dict[Score, int | Absent]:
    """From all six of `STR +3`, or six signed numbers under a row of names."""
    names = [name[:3] for name in re.findall(_SCORE_NAME, text)]
    signs = re.findall(r"(?<![\w+-])(?:[+-]\d{1,2}|0)\b", text)
    given = dict(zip(names, signs, strict=True)) if len(names) == len(signs) == len(SCORES) else {}
    return {score: max(1, 10 + 2 * int(given[score])) for score in SCORES if score in given}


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
