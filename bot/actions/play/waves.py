"""Foes who are still to come."""

from bot.actions.core.action import action
from bot.actions.core.member import Member
from bot.rules.engine.fight import roster
from bot.text.refusal import Stale


@action("a wave's arrival", gm=True)
def hasten(member: Member, fight: int) -> None:
    combat = member.scene.combat
    if not combat or combat.id != fight or not combat.foes_to_come or not member.view.won:
        raise Stale("The fight has moved on since then. /gm screen lists who is still to come.")
    roster.hasten_wave(member.scene)
