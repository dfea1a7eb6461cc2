"""A session's recap, and its notes."""

from collections.abc import Sequence

from bot.rules.engine.player_view import PlayerView
from bot.rules.state.sessions import FightSummary, Highlight, Session, SessionNote
from bot.text.wording import counted, listed, shorten, times
from bot.views.kit.card import Accent, Button, Card, encode, paged
from bot.views.kit.markup import aside, bold, cut, dotted, escape, heading, mention

RECAP_LINES = 15
_FIGHT_LINES = 3  # At least, when notes compete for the room.
_EVEN = 0.5  # The best of a few bad rolls is no highlight.
_NAMES = 150  # Characters of names in a line.
_LINE = 260  # With its markup, so that the whole recap fits one message.


def _title(session: Session, *, is_open: bool) -> str:
    if is_open:
        return heading(f"Session {session.number} so far")
    return heading(": ".join(filter(None, [f"Session {session.number}", session.title])))


def _fight(fight: FightSummary) -> str:
    foes = [times(name, count) for name, count in fight.foes.items()]
    if fight.other_foes:
        foes.append(f"{fight.other_foes} more")
    rounds = counted(fight.rounds, "round")
    outcome = {"won": "Beat", "lost": "Lost to", "broken off": "Fought"}[fight.outcome]
    return dotted(
        [f"**{outcome}** {escape(shorten(listed(foes), _NAMES)) or 'unseen foes'}", rounds]
    )


def _roll(label: str, roll: Highlight) -> str:
    roller = f"{mention(roll.user)}, " if roll.user else ""
    return f"**{label}** {escape(roll.dice)} · {roller}{escape(shorten(roll.what, 60))}"


def _happenings(session: Session) -> list[str]:
    """A line for each kind of thing, however many heroes it befell."""
    heroes = session.heroes.values()
    kinds = {
        "Died": [hero.name for hero in heroes if hero.dead],
        "Fell": [hero.name for hero in heroes if hero.fell and not hero.dead],
        "Scars": [f"{hero.name} ({', '.join(hero.scars)})" for hero in heroes if hero.scars],
    }
    for hero in heroes:
        for resource, points in hero.lasting.items():
            kinds.setdefault(resource, []).append(f"{hero.name} +{points}")
    kinds["Levels"] = [f"{hero.name} {hero.level}" for hero in heroes if hero.level]
    kinds["Loot"] = [times(name, count) for name, count in session.loot.items()]
    lines = [
        f"{bold(label)} {escape(shorten(listed(names, most=8), _NAMES))}"
        for label, names in kinds.items()
        if names
    ][:7]  # An imported file may name any number of resources.
    for label, roll in (("Best roll", session.best), ("Worst roll", session.worst)):
        if roll and roll.chance <= _EVEN:
            lines.append(_roll(label, roll))
    return lines


def _fitted(lines: Sequence[str], room: int, noun: str, unlisted: int = 0) -> list[str]:
    if len(lines) <= room and not unlisted:
        return list(lines)
    shown = lines[: room - 1]
    return [*shown, aside(f"and {counted(len(lines) - len(shown) + unlisted, f'more {noun}')}")]


def _readable(view: PlayerView, session: Session) -> list[SessionNote]:
    return [n for n in session.notes if not n.secret or view.is_gm or n.author == view.user]


def recap(campaign: int, session: Session, *, is_open: bool) -> Card:
    """The same for everyone, so that it is safe to post."""
    happenings = _happenings(session)
    noted = [f"“{escape(note.text)}”" for note in session.notes if not note.secret]
    room = RECAP_LINES - 1 - len(happenings)
    for_fights = max(_FIGHT_LINES, room - len(noted))
    fights = _fitted([*map(_fight, session.fights)], for_fights, "fight", session.other_fights)
    notes = _fitted(noted, room - len(fights), "note")
    lines = [*fights, *happenings, *notes] or [
        "Nothing to tell yet." if is_open else "A quiet one."
    ]
    title = _title(session, is_open=is_open)
    card = Card([cut(line, _LINE) for line in (title, *lines)], accent=Accent.INFO)
    if not set(noted) <= set(card.lines):
        card.controls.append(_notes_button(campaign, session))
    return card


def _notes_button(campaign: int, session: Session) -> Button:
    return Button("All notes", encode("notes", campaign, session.number))


def fight_is_on(ways: Sequence[Button]) -> Card:
    lines = [
        "A fight is still on.",
        aside("A fight is in the recap of the session that it ends in."),
    ]
    return Card(lines, list(ways), private=True)


def private_recap(
    campaign: int, view: PlayerView, session: Session, numbers: Sequence[int]
) -> Card:
    """`numbers` are the sessions that are kept, of which the last is open."""
    card = recap(campaign, session, is_open=session.number == numbers[-1])
    card.private = True
    if not card.controls and any(note.secret for note in _readable(view, session)):
        card.controls.append(_notes_button(campaign, session))
    for number in (session.number - 1, session.number + 1):
        if number in numbers:
            card.controls.append(Button(f"Session {number}", encode("session", campaign, number)))
    if not session.is_empty:
        card.controls.append(Button("Post", encode("postsession", campaign, session.number)))
    return card


def notes(campaign: int, view: PlayerView, session: Session, page: int) -> Card:
    lines = [
        f"{mention(note.author)}{' (secret)' if note.secret else ''}: {escape(note.text)}"
        for note in _readable(view, session)
    ]
    title = heading(f"Notes on session {session.number}")
    card = Card([title, *(lines or ["There are none."])], private=True)
    return paged(card, page, campaign, "notespage", session.number)
