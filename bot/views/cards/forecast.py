"""A forecast, while it is worked out and when it is done."""

import math
from collections import Counter

from bot.actions.prep.forecasting import Matchup
from bot.rules.autoplay.forecast import MOST_ROUNDS
from bot.rules.autoplay.outlook import AREA
from bot.rules.autoplay.tally import Share, Tally
from bot.text.wording import counted, listed, shorten
from bot.views.kit.card import ID_LENGTH, Accent, Attachment, Button, Card, Control, Section, encode
from bot.views.kit.chart import Bars
from bot.views.kit.markup import aside, bold, dotted, escape, heading

_MOST_HEROES = 8
_MOST_KINDS, _LINE = 5, 250
_ASSUMED = (
    "Everyone plays by tactics and standing orders, to the end. {where} The hidden show "
    "themselves at once. Nobody finishes off the fallen, even after a loss. Notes do nothing."
)
_NOWHERE = (
    f"There is no battlefield: anyone can reach anyone, an area holds {AREA} foes, and there are "
    "no opportunity attacks."
)


def _percent(share: Share) -> str:
    """Only none of the fights is 0%, and only all of them 100%."""
    whole = round(100 * share.chance)
    return f"{whole if share.fights in (0, share.total) else min(99, max(1, whole))}%"


def _assumed(matchup: Matchup) -> str:
    zones = escape(listed(matchup.zones, most=4))
    return _ASSUMED.format(where=f"It is fought in {zones}." if zones else _NOWHERE)


def _title(matchup: Matchup) -> list[str]:
    change = matchup.question.change
    changed = f"{counted(abs(change), 'foe')} {'more' if change > 0 else 'fewer'}" if change else ""
    about = ", ".join(filter(None, [matchup.title, changed]))
    sides = {"Against": matchup.foes, "Helped by": matchup.allies}
    return [
        heading(f"Forecast: {about}" if about else "Forecast"),
        *(aside(escape(f"{side} {listed(who, most=8)}")) for side, who in sides.items() if who),
    ]


def _figures(matchup: Matchup, tally: Tally) -> list[str]:
    won, undecided = tally.ended("won"), tally.ended("undecided")
    length = ""
    if usual := tally.rounds(50):
        length = f"{counted(usual, 'round')} ({tally.rounds(10)} to {tally.rounds(90)})"
    fell, died = tally.share(tally.any_fell), tally.share(tally.any_died)
    lines = [
        f"**Party wins {_percent(won)}** (±{math.ceil(100 * won.margin)})",
        dotted([f"Someone falls {_percent(fell)}", f"dies {_percent(died)}"]),
        dotted([length, counted(tally.fights, "fight")]),
    ]
    if matchup.blunted:
        foes = escape(listed(matchup.blunted, most=4))
        lines[:1] = [
            f"⚠️ **The main attack of {foes} is not played in full**, so the fight is harder.",
            f"Without it, the party wins {_percent(won)} (±{math.ceil(100 * won.margin)})",
        ]
    if undecided.fights:
        lines.append(f"Undecided {_percent(undecided)}: still going after {MOST_ROUNDS} rounds")
    return lines


def progress(matchup: Matchup, tally: Tally) -> Card:
    figures = _figures(matchup, tally) if tally.fights else []
    lines = [*_title(matchup), *figures, aside("Playing it out…")]
    return Card(lines, private=True, accent=Accent.WAITING)


def _heroes(matchup: Matchup, tally: Tally) -> list[str]:
    """Those most at risk come first."""
    names = sorted(matchup.heroes, key=lambda name: (-tally.died[name], -tally.fell[name]))
    lines = []
    for name in names[:_MOST_HEROES]:
        fell, died = tally.share(tally.fell[name]), tally.share(tally.died[name])
        lines.append(dotted([f"{bold(name)} falls {_percent(fell)}", f"dies {_percent(died)}"]))
        left = dotted(
            f"{gauge} {round(total / tally.survived_wins[name], 1):g}/{most}"
            for (hero, gauge, most), total in tally.left.items()
            if hero == name
        )
        if left:
            lines.append(aside(f"After a win: {left}"))
    if names[_MOST_HEROES:]:
        lines.append(f"And {len(names) - _MOST_HEROES} more, at less risk.")
    return lines


def _assumptions(matchup: Matchup) -> list[str]:
    lines = [_assumed(matchup)]
    if matchup.away:
        lines.append(f"Not in it: {listed(matchup.away, most=4)}.")
    if matchup.unsaved:
        missing = listed(matchup.unsaved, "or", most=4)
        lines.append(f"No foe is saved as {missing}, so that second form is left out.")
    lines += [f"Not played for {shorten(each, _LINE)}." for each in matchup.unplayed[:_MOST_KINDS]]
    if more := matchup.unplayed[_MOST_KINDS:]:
        lines.append(f"The sheets of {len(more)} more name what is not played for them.")
    if matchup.unused:
        lines.append(f"Left out, as tactics never use them: {listed(matchup.unused, most=6)}.")
    return [aside(escape(line)) for line in lines]


def _buttons(campaign: int, matchup: Matchup) -> list[Control]:
    """None, where the foes are of too many kinds for a button to remember."""
    encounter, foes, change, _ = matchup.question
    found = [
        Button(label, encode("forecast", campaign, encounter, foes, change + by))
        for label, by, allowed in (
            ("One foe fewer", -1, matchup.can_shrink),
            ("One more", 1, matchup.can_grow),
        )
        if allowed
    ]
    found += start_button(campaign, matchup)
    return [*found] if all(len(button.id) <= ID_LENGTH for button in found) else []


def start_button(campaign: int, matchup: Matchup) -> list[Button]:
    """There is none while a fight is on."""
    *foes, layout = matchup.question
    start = encode("fight", campaign, *foes, matchup.start, layout)
    return [Button("Start", start, "success")] if matchup.start else []


def bars(tally: Tally) -> Bars | None:
    """How many fights ended in each round, and how many of those were won."""
    ended, won = Counter[int](), Counter[int]()
    for (ending, rounds), count in sorted(tally.endings.items()):
        if ending != "undecided":
            ended[rounds] += count
        if ending == "won":
            won[rounds] += count
    return Bars(ended, won, tally.fights, "Rounds", ("Won", "Lost")) if ended else None


def result(campaign: int, matchup: Matchup, tally: Tally, chart: bytes | None, why: str) -> Card:
    """`why` says what stopped it short of its margin, if anything did."""
    card = Card([*_title(matchup), *_figures(matchup, tally)], private=True, accent=Accent.SECRET)
    if why:
        card.lines.append(aside(escape(why)))
    if chart:
        words = "Bar chart of how many rounds the fights lasted, each bar split into won and lost."
        card.attachment = Attachment("forecast.png", chart, words)
    notes = _assumptions(matchup)
    card.controls = _buttons(campaign, matchup)
    if matchup.start and not card.controls:
        notes.append(aside("For buttons, save so many kinds of foe with `/gm encounter add`."))
    elif not matchup.start and (matchup.question.encounter or matchup.question.foes):
        notes.append(aside("This is without the fight that is on, so it has no Start."))
    card.sections = [Section(_heroes(matchup, tally)), Section(notes, divided=True)]
    return card


def failure(campaign: int, matchup: Matchup, why: str) -> Card:
    """Not one fight was finished."""
    lines = [*_title(matchup), escape(why)]
    return Card(lines, _buttons(campaign, matchup), private=True, accent=Accent.BAD)
