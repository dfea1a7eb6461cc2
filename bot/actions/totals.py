"""Saves and initiative are typed as base values, where a printed page gives totals."""

from collections.abc import Sequence

from bot.actions.member import Member
from bot.rules.state.creature import Creature


def offer(member: Member, sheets: Sequence[Creature], typed: Sequence[str]) -> None:
    """Say what the fields just typed come to, and offer to take them as totals instead."""
