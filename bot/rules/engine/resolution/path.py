"""The one path of every attack and ability: what each stage of a step does, in the usual order."""

from typing import Any

from bot.rules.engine.core import choices
from bot.rules.engine.resolution import (
    attacks,
    impacts,
    moving,
    opportunity,
    reactions,
    strikes,
    using,
)

STAGES: dict[str, Any] = {
    # An ability, a spell, an item or Bloodcraft.
    "use": using.begin,
    "pay": using.pay,
    "cast": using.cast,
    "take effect": using.take_effect,
    # The Attack action.
    "attack": attacks.plan,
    "begin attack": attacks.begin,
    "next roll": attacks.next_roll,
    # A move on a battlefield, for its own sake or to make one of those possible.
    "set out": moving.set_out,
    "move": moving.begin,
    "chance": opportunity.offer,
    "enter": moving.enter,
    "act": moving.act,
    "turn start": moving.turn_starts,
    # One attack roll.
    "roll to hit": strikes.roll_to_hit,
    "offer reactions": reactions.offer,
    "meet the guard": reactions.meet_the_guard,
    "harm": strikes.harm,
    "follow through": strikes.follow_through,
    # What an ability does to one target.
    "save": impacts.save,
    "land": impacts.land,
    # What resumes an action that has paused.
    "answer": choices.take_answer,
}
