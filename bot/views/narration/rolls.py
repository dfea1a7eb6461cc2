"""A roll in words: its verdict large, and its working small."""

from collections.abc import Sequence

from bot.rules.state.events import PoolRolled, Rolled, Term
from bot.text.wording import counted
from bot.views.kit.markup import aside, bold, dotted, escape
from bot.views.narration.folding import Roll, is_attack


def icon(roll: Roll) -> str:
    if isinstance(roll, Rolled) and roll.result == "crit":
        return "💥"
    if is_attack(roll):
        return "🎯" if roll.passed else "💨"
    return {True: "✅", False: "❌", None: "🎲"}[roll.passed]


def _term(term: Term) -> str:
    if not term.sides:
        return f"{escape(term.label)} {abs(term.value)}".strip()
    faces = [str(face) for face in term.faces]
    count = len(faces) if len(faces) > 1 else ""
    if count and sum(term.faces) != abs(term.value):  # Advantage or disadvantage.
        count, dropped = "", 1 - term.faces.index(term.value)
        faces[dropped] = f"~~{faces[dropped]}~~"
    return f"{escape(term.label)} {count}d{term.sides} ({', '.join(faces)})".strip()


def _sum(terms: Sequence[Term]) -> str:
    """`d20 (14) + Body d6 (3) + Tier 2`"""
    signed = "".join(f" {'-' if term.value < 0 else '+'} {_term(term)}" for term in terms)
    return signed[3:] if signed.startswith(" +") else f"-{signed[3:]}" if signed else "0"


def verdict(roll: Roll) -> str:
    """`**17** vs AC 12 · **Hit**`"""
    if isinstance(roll, PoolRolled):
        score = f"{counted(roll.successes, 'success', 'successes')} vs Tier {roll.need}"
    else:
        score = f"**{roll.total}** vs {roll.against}" if roll.against else f"**{roll.total}**"
    return dotted([score, bold(roll.outcome.strip()) if roll.outcome else ""])


def _is_masked(roll: Rolled) -> bool:
    """Terms that make up the whole total hide nothing."""
    return roll.masked and (not roll.terms or sum(t.value for t in roll.terms) != roll.total)


def _seen(roll: Rolled) -> str:
    """Of a foe's roll, the terms that the table can see."""
    seen = (_term(t) if t.sides else f"{escape(t.label)} {t.value:+}" for t in roll.terms)
    return f"with {', '.join(seen)}" if roll.terms else ""


def in_a_line(roll: Rolled) -> str:
    """The working and the verdict together."""
    if _is_masked(roll):
        return f"{verdict(roll)} ({_seen(roll)})" if roll.terms else verdict(roll)
    if len(roll.terms) == 1 and not roll.terms[0].sides and roll.terms[0].label:
        return f"{verdict(roll)} ({escape(roll.terms[0].label.lower())})"
    return f"{_sum(roll.terms)} = {verdict(roll)}"


def notes(roll: Rolled) -> list[str]:
    text = "; ".join(roll.notes)
    return [aside(escape(text[:1].upper() + text[1:]))] if text else []


def working(roll: Roll) -> list[str]:
    if isinstance(roll, Rolled):
        dice = _seen(roll) if _is_masked(roll) else f"{_sum(roll.terms)} = {roll.total}"
        return [aside(dice), *notes(roll)] if dice else notes(roll)

    def faces(rolled: Sequence[int]) -> str:
        return ", ".join(f"**{face}**" if face >= roll.lowest else str(face) for face in rolled)

    lines = []
    if roll.faces:
        bought = f" + Fate ({faces(roll.bought)})" if roll.bought else ""
        lines.append(f"🎲 {len(roll.faces)}d6 ({faces(roll.faces)}){bought}")
    lines += [f"Injury: {_term(term)}" for term in roll.extra]
    if roll.sources:
        needs = f"{roll.lowest}+ succeeds" if roll.lowest < 6 else ""
        parts = [f"Dice: {_sum(roll.sources)}", needs, *map(escape, roll.notes)]
        lines.append(aside(dotted(parts)))
    return lines
