"""What comes after a fight, as buttons."""

from bot.rules.engine.campaign.solo import Step
from bot.rules.engine.player_view import PlayerView
from bot.views.kit.card import Button, Control, encode
from bot.views.kit.gauges import UNHURT

_STEPS: dict[Step, tuple[str, str]] = {
    "loot": ("Loot", "search"),
    "rest": ("Rest", "mend"),
    "level": ("Level up", "levelup"),
    "fight": ("Next fight", "nextfight"),
}


def solo_steps(campaign: int, view: PlayerView) -> list[Control]:
    """The first stands out, so that a newcomer need only follow the colour."""
    return [
        Button(label, encode(verb, campaign), "secondary" if number else "primary")
        for number, (label, verb) in enumerate(_STEPS[step] for step in view.solo_steps)
    ]


def rest(campaign: int, view: PlayerView) -> list[Control]:
    """Under a summary, where somebody is hurt. It is `/rest` for whoever taps it."""
    is_hurt = any(e.health not in (UNHURT, "dying") and not e.gone for e in view.heroes)
    return [Button("Rest", encode("rest", campaign))] if is_hurt else []
