"""Pending choices as controls, and a request's gathered results."""

from collections.abc import Sequence

from bot.rules.engine.player_view import PlayerView, Question, RequestView
from bot.rules.state.events import PoolRolled, Rolled
from bot.rules.state.record import Record
from bot.text.wording import listed
from bot.views import events
from bot.views.card import PAGE, Button, Card, Control, Item, encode, menus
from bot.views.markup import aside, bold, escape, heading, pages

_MOST_BUTTONS = 10


def controls(
    campaign: int, questions: Sequence[Question], *, named: bool = False, verb: str = "answer"
) -> list[Control]:
    """Buttons while they are few, and menus when they are many."""
    named = named or len({question.owner for question in questions}) > 1
    answers = [
        (question, option, f"{question.name}: {option.label}" if named else option.label)
        for question in questions
        for option in question.options
    ]
    if len(answers) <= _MOST_BUTTONS:
        return [
            Button(
                label,
                encode(verb, campaign, question.id, option.key),
                "primary" if option is question.options[0] and not option.gm_only else "secondary",
            )
            for question, option, label in answers
        ]
    items = [Item(label, f"{q.id} {option.key}", q.summary) for q, option, label in answers]
    return menus("Choose…", encode(f"{verb}s", campaign), items, most=3)


def request(campaign: int, view: PlayerView, gathering: RequestView) -> Card:
    """One message for everybody's result. Only a GM's copy shows secret ones."""
    done = [(creature.name, result) for creature, result in gathering.results if result]
    waiting = [creature.name for creature, result in gathering.results if not result]
    top = [heading(gathering.title)] + [aside("The results go to the GM.")] * gathering.secret
    top += [f"To roll: {escape(listed(waiting, most=8))}"] * bool(waiting)
    book = pages(top + [line for each in done for line in _result(*each)], PAGE)
    if len(book) > 1:
        book = pages(top + [_verdict(*each) for each in done], PAGE)
    card = Card(book[0] + [aside("The rest are in /log.")] * (len(book) > 1))
    if waiting and view.user is None:
        card.controls.append(Button("Roll", encode("request", campaign, gathering.id), "primary"))
    if gathering.secret:
        verb, label = ("unseal", "Reveal") if view.is_gm else ("results", "Results (GM)")
        card.controls.append(Button(label, encode(verb, campaign, gathering.id)))
    open_ = [question for question in view.questions if question.request == gathering.id]
    card.controls += controls(campaign, open_, named=True, verb="gather")
    card.private = view.is_gm
    card.pings = [] if done or view.is_gm else [f.player for f, _ in gathering.results if f.player]
    return card


def _result(name: str, result: Record) -> list[str]:
    """The roll's own title is left out, since the request has one."""
    _, roll, *rest = events.lines(result) if result.events else ["", "rolled"]
    return [f"{bold(name)}: {roll}", *rest]


def _verdict(name: str, result: Record) -> str:
    match result.events:
        case [Rolled() as roll, *_]:
            return f"{bold(name)}: {roll.total} {roll.outcome}"
        case [PoolRolled() as pool, *_]:
            return f"{bold(name)}: {pool.outcome}"
    return f"{bold(name)}: rolled"
