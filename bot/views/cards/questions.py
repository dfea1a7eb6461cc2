"""Pending choices as controls, and a request's gathered results."""

import re
from collections.abc import Sequence

from bot.rules.engine.core.menus import Option
from bot.rules.engine.player_view import PlayerView
from bot.rules.engine.rolling.requests import APPLY
from bot.rules.engine.view_records import Question, RequestView
from bot.rules.state.record import Record
from bot.text.wording import listed
from bot.views.kit.card import (
    ID_LENGTH,
    MENU_OPTIONS,
    PAGE,
    Button,
    Card,
    Control,
    Item,
    Look,
    encode,
    menus,
)
from bot.views.kit.markup import aside, bold, dotted, escape, heading, ordinal, pages, size
from bot.views.narration import events, rolls
from bot.views.narration.folding import Roll

FOR_WHOM = "For whom?"
_MOST_BUTTONS = 10
_MOST_MENUS = 3
_MOST_NAMED = 5
_MARK = 3  # Hex digits of a choice's id, by which a shared button knows the choices it was for.


def _label(option: Option, label: str = "") -> str:
    label = label or option.label
    return f"{label} (GM)" if option.gm_only else label


def _answer(question: Question, option: Option, among: Sequence[Question], *, named: bool) -> str:
    """Where a creature is asked the same thing twice, its answers say which time is meant."""
    label = f"{question.name}: {_label(option)}" if named else _label(option)
    alike = [each.id for each in among if each.owner == question.owner and option in each.options]
    return dotted([label, ordinal(alike.index(question.id) + 1)]) if alike[1:] else label


def _look(question: Question, option: Option) -> Look:
    return "primary" if option == question.options[0] and not option.gm_only else "secondary"


def _mark(question: Question) -> str:
    return f"{question.id:0{_MARK}x}"[-_MARK:]


def _shared(campaign: int, questions: Sequence[Question], verb: str) -> list[Button]:
    """One button for each option, whoever has it. A count such as `(2)` is each owner's own."""
    having: dict[tuple[str, str], list[tuple[Question, Option]]] = {}
    for question in questions:
        for option in question.options:
            label = _label(option, re.sub(r" \(\d+\)$", "", option.label))
            having.setdefault((option.key, label), []).append((question, option))
    return [
        Button(
            label,
            encode("mine", campaign, verb, key, "".join(_mark(question) for question, _ in pairs)),
            _look(*pairs[0]),
        )
        for (key, label), pairs in having.items()
    ]


def behind(view: PlayerView, key: str, marks: str) -> list[Question]:
    """The open choices that a shared button stands for, and that this viewer may answer."""
    wanted = {marks[at : at + _MARK] for at in range(0, len(marks), _MARK)}
    return [
        question
        for question in view.questions
        if _mark(question) in wanted
        and (view.is_gm or question.player == view.user)
        and any(option.key == key for option in question.options)
    ]


def whose(campaign: int, own: Sequence[Question]) -> Card:
    return Card([FOR_WHOM], controls(campaign, own, named=True), private=True)


def still_open(campaign: int, asked: Sequence[Question]) -> Card:
    lines = [escape(f"{each.name} has yet to decide: {each.summary}.") for each in asked]
    return Card(lines[:_MOST_NAMED], controls(campaign, asked))


def controls(
    campaign: int, questions: Sequence[Question], *, named: bool = False, verb: str = "answer"
) -> list[Control]:
    """Buttons while they are few, and menus when they are many. `questions` are oldest first.

    Unless they are to be `named`, several players share one button for each option.
    """
    if not named and len({question.player for question in questions}) > 1:
        shared = _shared(campaign, questions, verb)
        if len(shared) <= _MOST_BUTTONS and all(size(each.id) <= ID_LENGTH for each in shared):
            return list(shared)
    named = named or len({question.owner for question in questions}) > 1
    answers = [
        (question, option, _answer(question, option, questions, named=named))
        for question in questions
        for option in question.options
    ]
    if len(answers) <= _MOST_BUTTONS:
        return [
            Button(label, encode(verb, campaign, question.id, option.key), _look(question, option))
            for question, option, label in answers
        ]
    items = [Item(label, f"{q.id} {option.key}", q.summary) for q, option, label in answers]
    newest = items[-_MOST_MENUS * MENU_OPTIONS :]
    return menus("Choose…", encode(f"{verb}s", campaign), newest, most=_MOST_MENUS)


def request(campaign: int, view: PlayerView, gathering: RequestView) -> Card:
    """One message for everybody's result. Only a GM's copy shows secret ones."""
    done = [(creature.name, result) for creature, result in gathering.results if result]
    waiting = [each.name for each, result in gathering.results if not result and not each.gone]
    top = [heading(f"🎲 {gathering.title}")]
    if gathering.secret:
        top.append(aside("The results go to the GM."))
    if waiting:
        top.append(f"To roll: {escape(listed(waiting, most=8))}")
    book = pages(top + [line for each in done for line in _result(*each)], PAGE)
    if len(book) > 1:
        book = pages(top + [_result(*each)[0] for each in done], PAGE)
    card = Card(book[0], private=view.is_gm)
    if len(book) > 1:
        card.lines.append(aside("The rest are in /log."))
    if view.user is None:
        card.request = gathering.id
    if waiting and view.user is None:
        card.controls += [
            Button("Roll", encode("request", campaign, gathering.id), "primary"),
            Button("Roll for the rest (GM)", encode("rollrest", campaign, gathering.id)),
        ]
    if gathering.secret:
        verb, label = ("unseal", "Reveal") if view.is_gm else ("results", "Results (GM)")
        card.controls.append(Button(label, encode(verb, campaign, gathering.id)))
    open_ = [question for question in view.questions if question.request == gathering.id]
    if len(costs := [each for each in open_ if each.options[0].key == APPLY]) > 1:
        card.controls.append(Button("Apply all the costs", encode("costs", campaign, gathering.id)))
        open_ = [question for question in open_ if question not in costs]
    named = view.is_gm or len({question.player for question in open_}) == 1
    card.controls += controls(campaign, open_, named=named, verb="gather")
    card.pings = [] if done or view.is_gm else [f.player for f, _ in gathering.results if f.player]
    return card


def _result(name: str, result: Record) -> list[str]:
    """The roll's own title is left out, since the request has one."""
    if not result.events or not isinstance(roll := result.events[0], Roll):
        return [f"{bold(name)}: rolled", *events.lines(result)]
    small = [aside(line.removeprefix(aside(""))) for line in rolls.working(roll)]
    rest = events.lines(result.only(result.events[1:]))
    return [f"{rolls.icon(roll)} {bold(name)}: {rolls.verdict(roll)}", *small, *rest]
