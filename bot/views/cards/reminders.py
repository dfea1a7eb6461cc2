"""A reminder, for those whom the table is really waiting on."""

from bot.actions.play.pace import Reminder
from bot.rules.engine.player_view import PlayerView
from bot.text.wording import listed
from bot.views.cards import questions, turn
from bot.views.kit.card import Button, Card, encode
from bot.views.kit.markup import bold, escape


def card(campaign: int, view: PlayerView, reminder: Reminder) -> Card:
    shown = turn.now(campaign, view).plain() if reminder.play else Card([])
    which = "A last reminder" if reminder.is_last else "A reminder"
    shown.lines.insert(0, f"{which}: the table is waiting.")
    asked = view.asked(reminder.choices)
    shown.lines += [
        f"{bold(each.name)} has yet to decide {escape(each.summary)}." for each in asked
    ]
    shown.controls += questions.controls(campaign, asked)
    for request in filter(None, map(view.request, reminder.requests)):
        names = listed(
            (e.name for e, result in request.results if not result and not e.gone), most=8
        )
        shown.lines.append(f"{bold(request.title)}, still to roll: {escape(names)}")
        shown.controls.append(Button("Roll", encode("request", campaign, request.id), "primary"))
    shown.pings = reminder.people
    return shown
