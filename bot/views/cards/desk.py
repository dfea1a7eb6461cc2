"""The GM's screen and preparation."""

from collections.abc import Sequence

from bot.rules.engine.player_view import PlayerView
from bot.rules.state.events import Asked, Waiting
from bot.storage.journal import Entry
from bot.views.cards import questions, tracker, turn
from bot.views.kit.card import Accent, Button, Card, encode
from bot.views.kit.gauges import gauge_rows
from bot.views.kit.markup import aside, bold, dotted, escape, heading, in_line
from bot.views.narration import events

_LATELY = 5


def screen(campaign: int, view: PlayerView, recent: Sequence[Entry]) -> Card:
    """Everything that a DM to the GM might have said, since any of them may have failed."""
    card = Card([], private=True, accent=Accent.SECRET)
    in_fight = {creature.id for slot in view.order for creature in slot.creatures}
    card.lines += tracker.lines(view) if view.fight else [heading(view.name)]
    if view.waves:
        card.lines += [bold("Still to come"), *(aside(escape(wave)) for wave in view.waves)]
    for hero in view.heroes:
        if hero.id not in in_fight:
            notes = ["" if hero.up else hero.health, *map(escape, hero.tags)]
            card.lines += [dotted([bold(hero.name), *notes]), *map(aside, gauge_rows(hero.gauges))]
    if view.fight and view.pickers():
        card.controls.append(turn.declare(campaign, view.fight.stamp))
    for hidden in filter(None, map(view.turn, view.hidden_turns[:3])):
        if hidden.creatures and hidden.options:
            label = f"Act as {turn.called(hidden.creatures)}"
            card.controls.append(Button(label, encode("more", campaign, hidden.stamp)))
    if asked := view.questions:
        card.lines += ["", bold("Open choices")]
        card.lines += [escape(f"{each.name}: {each.summary}") for each in asked]
        card.controls += questions.controls(campaign, asked, named=True)
    for stamp, title in view.secret_requests:
        card.controls.append(Button(f"Results: {title}", encode("results", campaign, stamp)))
    _lately(campaign, recent, card)
    return card


def _lately(campaign: int, recent: Sequence[Entry], card: Card) -> None:
    told = []
    for entry in recent:
        sent = [e for e in entry.record.events if e.audience in ("gm", "secret") and not e.gathered]
        sent = [event for event in sent if not isinstance(event, Asked | Waiting)]
        if (lines := events.lines(entry.record.only(sent))) and not (
            entry.undone or entry.revealed
        ):
            told.append((entry, lines, any(event.sealed for event in sent)))
    if told:
        card.lines += ["", bold("Lately, in secret")]
    for number, (entry, lines, sealed) in enumerate(told[:_LATELY], 1):
        card.lines += [f"({number}) {in_line(lines[0])}", *lines[1:4]]
        if sealed:
            card.controls.append(
                Button(f"Reveal ({number})", encode("reveal", campaign, entry.interaction))
            )
