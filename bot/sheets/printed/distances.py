"""How far a printed creature moves and reaches. Text is tidied, in lower case."""

import re

_FEET = r"(\d{1,3})(?:-1/2)? ?(?:ft|feet|foot|')"
_NUMBER = r"(?<![\d.])(\d{1,3})(?![.,]?\d| ?(?:m\b|met|sq))"  # But not in metres or squares.
_WAY = re.compile(rf"(?:\b(fly|swim|climb|burrow)(?:ing)?(?: speed)?:? )?{_NUMBER}")
_IN_ARMOUR = re.compile(rf"{_FEET}\.? (?:in|with) [a-z ]{{0,20}}(?:armou?r|mail|plate)")
_AREA = re.compile(
    r"\b(\d{1,3})[ -]{0,2}(?:ft\.?|foot|feet)(?:[ -]long(?:, \d\d?-foot-wide)?)?[ -]{0,2}"
    r"(cone|line|radius)"
)
PLAIN = re.compile(r"\d{1,4} ?(?:ft|feet|')?\.?")  # It says nothing that the sheet will not.


def find_speed(text: str) -> tuple[int, bool] | None:
    """The faster of its walk and its flight, or else its other speed, and whether it flies."""
    if text.isdecimal() and 0 < int(text[:4]) < 10:  # It may count squares.
        return None
    ways: dict[str, int] = {}
    for way, feet in _WAY.findall(re.sub(r"\([^()]*\)", "", text)):
        ways.setdefault(way, int(feet))
    if worn := _IN_ARMOUR.search(text):
        ways[""] = int(worn[1])
    if not ways:
        return None
    return max(ways.get("", 0), ways.get("fly", 0)) or max(ways.values()), bool(ways.get("fly"))


def find_reach(text: str, weapon: str) -> int | None:
    """From `10 ft./5 ft. (10 ft. with bite)`, its reach with that weapon."""
    usual, _, others = text.partition("(")
    for feet, weapons in re.findall(rf"{_FEET}\.? with ([a-z, ]+)", others):
        if weapon and weapon.split()[-1] in weapons:
            return int(feet)
    found = re.match(rf" ?{_NUMBER}", re.split(r"(?<!\d)/", usual)[-1])
    return int(found[1]) if found else None


def find_area(text: str) -> str:
    """Such as `30 ft cone`, as an ability's line has it."""
    found = _AREA.search(text)
    return f"{found[1]} ft {found[2]}" if found else ""
