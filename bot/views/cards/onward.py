"""What comes after a fight, as buttons."""

from bot.rules.autoplay.risk import Risk, grade
from bot.rules.autoplay.tally import Tally
from bot.rules.engine.campaign.solo import Step
from bot.rules.engine.player_view import PlayerView
from bot.text.wording import counted
from bot.views.kit.card import Button, Card, Control, encode
from bot.views.kit.gauges import UNHURT
from bot.views.kit.markup import aside, bold

_FEWEST = 30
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


def scouting(risk: Risk, fights: int = 0) -> Card:
    tried = f"Trying foes against you: {counted(fights, 'fight')} so far" if fights else ""
    return Card([f"⏳ Looking for {_a_fight(risk)}…", aside(tried or "It takes a few seconds.")])


def odds(tally: Tally) -> list[str]:
    """What was found, which may not be what was looked for. A few fights say nothing."""
    found = _a_fight(grade(tally.ended("won")) or "deadly")
    return [f"This looks like {bold(found)}."] if tally.fights >= _FEWEST else []


def _a_fight(risk: Risk) -> str:
    return f"{'an' if risk == 'easy' else 'a'} {risk} fight"
