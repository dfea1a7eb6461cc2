"""Sessions and their notes. One is open until a GM ends it, and `recaps` fills it meanwhile.

It is a row like any other, so undo takes back whatever an action added to it.
"""

from collections.abc import Sequence

from bot.rules.engine.core.game import Scene
from bot.rules.state.events import Person
from bot.rules.state.sessions import (
    NOTES,
    SESSIONS,
    Highlight,
    Session,
    SessionNote,
)
from bot.text import limits
from bot.text.names import read_note
from bot.text.refusal import Refusal


def _key(number: int) -> str:
    """Each ended session has a row of its own, so that play never parses them."""
    return f"sessions:{number}"


def ended(scene: Scene, number: int) -> Session | None:
    return scene.row(_key(number), lambda: None)


def kept(scene: Scene) -> list[int]:
    """The numbers of the sessions that are stored. The last is the open one."""
    now = scene.sessions.number
    return [*(n for n in range(now - SESSIONS, now) if _key(n) in scene.rows), now]


def every(scene: Scene) -> list[Session]:
    """Oldest first. The last is the open one."""
    now = scene.sessions
    past = (ended(scene, number) for number in range(max(1, now.number - SESSIONS), now.number))
    return [*filter(None, past), now]


def find(scene: Scene, number: int | None) -> Session:
    """By default the open one, or the one before while nothing has happened in that."""
    now = scene.sessions
    if number is None:
        return (now.is_empty and not now.notes and ended(scene, now.number - 1)) or now
    if found := now if number == now.number else ended(scene, number):
        return found
    first = kept(scene)[0]
    held = f"Choose from {first} to {now.number}" if first < now.number else f"This is {first}"
    raise Refusal(f"There is no session {number}. {held}.")


def install(scene: Scene, sessions: Sequence[Session]) -> None:
    """Fill an empty campaign with what `every` gave."""
    if not sessions:
        return
    *past, now = sessions
    numbers = [session.number for session in sessions]
    if numbers != sorted(set(numbers)) or now.number - numbers[0] > SESSIONS:
        raise Refusal(
            f"In the file, sessions must be numbered in order, and at most {SESSIONS} apart."
        )
    scene.put("sessions", now)
    for session in past:
        scene.put(_key(session.number), session)


def add_note(scene: Scene, author: int, text: str, *, secret: bool) -> None:
    if not (text := read_note(text)):
        raise Refusal("A note needs some words.")
    if len(scene.sessions.notes) >= NOTES:
        raise Refusal(f"A session can have {NOTES} notes. A GM starts the next with /session end.")
    scene.sessions.notes.append(SessionNote(author=author, text=text, secret=secret))
    noted = " noted in secret: " if secret else " noted: "
    scene.say(Person(user=author), noted + text, to="secret" if secret else "table")


def end(scene: Scene, title: str | None) -> None:
    session = scene.sessions
    session.title = read_note(title)
    if session.is_empty and not session.notes and not session.title:
        raise Refusal(
            f"Nothing has happened in session {session.number} yet. "
            "To end it all the same, give it a title."
        )
    if session.number >= limits.NUMBER:
        raise Refusal(f"Sessions are numbered up to {limits.NUMBER:,}.")
    scene.put(_key(session.number), session)
    scene.put("sessions", Session(number=session.number + 1))
    scene.say(f"Session {session.number} ends", session.title and f": {session.title}")
    if ended(scene, oldest := session.number - SESSIONS):
        scene.put(_key(oldest), None)
        scene.say(
            f"I keep {SESSIONS} recaps, so that of session {oldest} is gone. "
            "To save it, /undo and /campaign export.",
            to="actor",
        )


def people(scene: Scene) -> set[int]:
    """Everyone whose id a session holds."""
    found = set()
    for session in every(scene):
        found |= {note.author for note in session.notes}
        found |= {roll.user for roll in (session.best, session.worst) if roll and roll.user}
    return found


def forget(scene: Scene, user: int, creatures: Sequence[int]) -> None:
    """Take a person's notes and rolls, and their characters, out of every session."""

    def unless_theirs(roll: Highlight | None) -> Highlight | None:
        theirs = roll and (roll.user == user or set(roll.creatures) & set(creatures))
        return None if theirs else roll

    for session in every(scene):
        session.notes = [note for note in session.notes if note.author != user]
        session.best, session.worst = unless_theirs(session.best), unless_theirs(session.worst)
        for creature in creatures:
            session.heroes.pop(creature, None)
