"""A house rule: each round opens with secret declarations, in any words."""

from bot.rules.engine.core.menus import PickOption
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.state.creature import Pick
from bot.text.names import head
from bot.text.refusal import Refusal

FREE_TEXT = True


def is_played(scene: EarthScene) -> bool:
    return scene.rules.declarations == "on"


def shows_foes(scene: EarthScene) -> bool:
    return False


def open_phase(scene: EarthScene) -> None:
    """Nothing happens by itself."""


def options(scene: EarthScene, who: EarthCreature) -> list[PickOption]:
    return [PickOption(name, section="quick") for name in ("Attack", "Bloodcraft", "Move", "Wait")]


def read(
    scene: EarthScene, who: EarthCreature, maneuver: str, tier: int | None, detail: str
) -> Pick:
    if tier is not None:
        raise Refusal("Earthblood's declarations have no tier. Leave it out.")
    return Pick(name=head(maneuver), detail=detail)


def take_effect(scene: EarthScene, who: EarthCreature, pick: Pick) -> None:
    """A declaration binds nobody, and changes no roll."""
