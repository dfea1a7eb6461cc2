"""Notes on a session, and its end."""

from bot.actions.core.action import action
from bot.actions.core.member import Member
from bot.actions.prep import fights
from bot.rules.engine.campaign import recaps, sessions


@action("/session note")
def note(member: Member, text: str, secret: bool) -> None:
    assert member.user
    sessions.add_note(member.scene, member.user, text, secret=secret)


@action("/session end", gm=True)
def end(member: Member, title: str | None, fight: int = 0) -> None:
    """`fight` is the one that the GM has agreed to end with it."""
    if fight:
        fights.end(member, fight)
        recaps.remember(member.scene)
    sessions.end(member.scene, title)
