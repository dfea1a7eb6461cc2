"""The one path of every attack and ability: what each stage of a step does, in the usual order."""

from typing import Any

from bot.rules.engine.core import choices
from bot.rules.engine.resolution import (
    attacks,
    cues,
    landing,
    moving,
    opportunity,
    reactions,
    strikes,
    triggers,
    using,
)

# What the path may stop to ask, in any game.
QUESTIONS = (
    using.Aiming
    | opportunity.Opportunity
    | reactions.Reaction
    | cues.Prompt
    | landing.Teleport
    | landing.Unliving
)
STAGES: dict[str, Any] = {
    # An ability, a spell, an item or Bloodcraft.
    "use": using.begin,
    "pay": using.pay,
    "cast": using.cast,
    "take effect": using.take_effect,
    "aim part": using.aim_part,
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
    # One attack roll.
    "roll to hit": strikes.roll_to_hit,
    "offer reactions": reactions.offer,
    "call allies": strikes.call_allies,
    "take the hit": strikes.take_the_hit,
    "meet the guard": reactions.meet_the_guard,
    "harm": strikes.harm,
    "follow through": strikes.follow_through,
    # What an ability does to one target.
    "save": landing.save,
    "land": landing.land,
    # What is set off.
    "cue": cues.offer,
    "fight start": triggers.fight_starts,
    "turn start": triggers.turn_starts,
    "turn end": triggers.turn_ends,
    "after harm": triggers.after_harm,
    # What resumes an action that has paused.
    "answer": choices.take_answer,
}
