"""A printed breath weapon as an ability."""

from bot.rules.games.earthblood.game import EARTHBLOOD
from bot.rules.state.ability import Ability
from bot.sheets.foe_draft import FoeDraft
from bot.sheets.printed.foe import BreathWeapon, PrintedFoe
from bot.sheets.sheet_lists import normalised
from bot.text import limits
from bot.text.refusal import Refusal
from bot.text.wording import listed, shorten

_SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_USUAL_LIMIT = "recharge 1d4 rounds"


def add_breath(draft: FoeDraft, foe: PrintedFoe) -> None:
    if foe.breaths and not add_ability(draft, "Breath", _breath(foe.breaths[0], draft.changes)):
        draft.unplayed.append("breath weapon")
    if foe.breaths[1:]:
        draft.unplayed.append("each breath weapon after the first")


def add_ability(draft: FoeDraft, name: str, line: str) -> bool:
    """Whether the line can be read, and the sheet has room for it."""
    if len(draft.sheet.abilities) >= limits.ABILITIES:
        return False
    try:
        does = normalised(EARTHBLOOD, line)
    except Refusal:
        return False
    draft.sheet.abilities.append(Ability(name=shorten(name, limits.NAME), does=does))
    return True


def _breath(breath: BreathWeapon, changes: list[str]) -> str:
    """A dragon's block leaves out what nearly all breaths share, and the GM is told so."""
    usual = []
    if not (breath.save and breath.on_save):
        usual.append(f"{_SAVES[breath.save or 'ref'].title()} for half")
    if not breath.limit:
        usual.append(_USUAL_LIMIT)
    if usual:
        changes.append(f"its breath has the usual {listed(usual)}")
    result = "negates" if breath.on_save == "negates" else "halves"
    phrases = [
        "standard, creatures" if breath.area else "standard, foes",
        breath.area,
        f"{breath.damage.dice} {next(iter(breath.damage.types), 'damage')}",
        f"{_SAVES[breath.save or 'ref']} dc {breath.dc} {result}",
        breath.limit or _USUAL_LIMIT,
    ]
    return ", ".join(filter(None, phrases))
