"""Notes on a session, and its end."""

from bot.actions.action import action
from bot.actions.member import Member
from bot.rules.engine import sessions


@action("/session note")
def note(member: Member, text: str, secret: bool) -> None:
    assert member.user
    sessions.add_note(member.scene, member.user, text, secret=secret)


@action("/session end", gm=True)
def end(member: Member, title: str | None) -> None:
    sessions.end(member.scene, title)
