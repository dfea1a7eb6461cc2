"""`/luck`: how a table's dice have fallen, and whether that means anything."""

from collections.abc import Iterable

from bot.rules.engine.rolling.luck import DieLuck, Luck, measure
from bot.storage.journal import Entry
from bot.storage.journal_reading import Stretch
from bot.text.wording import counted
from bot.views.kit.card import Card
from bot.views.kit.markup import aside, heading, mention

LUCK_ACTIONS = 5_000
_TOO_FEW = 30
_DICE_SHOWN = 6


def _one_in(chance: float) -> str:
    return (
        f"about 1 time in {round(1 / chance):,}" if chance > 1e-6 else "under 1 time in a million"
    )


def _die(die: DieLuck) -> list[str]:
    lines = [f"**d{die.sides}**: {die.rolls:,} rolled, average {die.mean:.2f}"]
    fair = f"A fair average is {die.fair_mean:,.1f}".removesuffix(".0")
    if not die.counts:
        return [*lines, aside(f"{fair}.")]
    counts = ", ".join(f"{face}: {die.counts[face]}" for face in range(1, die.sides + 1))
    lines += [aside(f"{fair}, with {die.rolls / die.sides:.1f} of each."), aside(counts)]
    if die.unevenness is not None and die.unevenness < 0.01:
        lines.append(f"Its faces are uneven: fair dice look like that {_one_in(die.unevenness)}.")
    return lines


def _verdict(measured: Luck) -> str:
    lean = "high" if measured.tilt > 0 else "low"
    rarity = f"Fair dice do that {_one_in(measured.chance)}"
    if measured.rolls < _TOO_FEW:
        return f"Too few dice to tell anything. Ask again after {_TOO_FEW}."
    if measured.chance >= 0.05:
        return "The average is ordinary: the difference from fair dice means nothing."
    if measured.chance >= 0.001:
        return f"Running {lean}. {rarity}, so it is most likely luck."
    return f"Remarkably {lean}. {rarity}, so it is worth a look."


def card(player: int | None, entries: Iterable[Entry]) -> Card:
    """It reads many entries, so it runs in a worker."""
    stretch = Stretch(entries, LUCK_ACTIONS)
    measured = measure(((e.actor, piece) for e in stretch for piece in e.pieces()), player)
    title = heading("The table's luck") if player is None else f"### The luck of {mention(player)}"
    if not measured.dice:
        return Card([title, "No dice have been rolled in public yet."])
    dice = (line for die in measured.dice[:_DICE_SHOWN] for line in _die(die))
    newest = f"These are the newest {counted(stretch.count, 'action')}. " if stretch.is_cut else ""
    uncounted = aside(f"{newest}Secret and hidden dice are not counted.")
    return Card([title, _verdict(measured), *dice, uncounted])
