"""A printed breath weapon or poison as an ability."""

import re

from bot.rules.games.earthblood.game import EARTHBLOOD
from bot.rules.games.earthblood.tables import CONDITIONS
from bot.rules.state.ability import Ability
from bot.sheets.foe_draft import FoeDraft
from bot.sheets.printed.foe import BreathWeapon, Poison, PrintedFoe
from bot.sheets.sheet_lists import normalised
from bot.text import limits
from bot.text.refusal import Refusal
from bot.text.wording import listed, shorten

_SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_CONDITION = re.compile(
    rf"(?i)(?:effect )?({'|'.join(CONDITIONS)}) (?:for )?((?:\d{{1,2}}d)?\d{{1,2}} rounds?)\b"
)


def add_abilities(draft: FoeDraft, foe: PrintedFoe) -> None:
    for breath in foe.breaths[:1]:
        _add(draft, "Breath", _breath(breath, draft.changes))
    if foe.breaths[1:]:
        draft.doubts.append("each breath weapon after the first")
    for poison in foe.poisons:
        for attack in poison.attacks:
            name = f"Poison ({attack})" if poison.attacks[1:] else "Poison"
            _add(draft, shorten(name, limits.NAME), _poison(poison, attack))


def _add(draft: FoeDraft, name: str, line: str) -> None:
    try:
        if len(draft.sheet.abilities) < limits.ENTRIES:
            draft.sheet.abilities.append(Ability(name=name, does=normalised(EARTHBLOOD, line)))
    except Refusal:
        draft.doubts.append(name)  # Its text is in the notes already.


def _breath(breath: BreathWeapon, changes: list[str]) -> str:
    """A dragon's block leaves out what nearly all breaths share, and the GM is told so."""
    usual = []
    if not (breath.save and breath.on_save):
        usual.append(f"{_SAVES[breath.save or 'ref'].title()} for half")
    if not (breath.recharge or breath.per_day):
        usual.append("recharge 1d4 rounds")
    if usual:
        changes.append(f"its breath has the usual {listed(usual)}")
    result = "negates" if breath.on_save == "negates" else "halves"
    phrases = [
        "standard, foes",
        breath.area,
        f"{breath.damage.dice} {next(iter(breath.damage.types), 'damage')}",
        f"{_SAVES[breath.save or 'ref']} dc {breath.dc} {result}",
        f"{breath.per_day} per day" if breath.per_day else "",
        f"recharge {breath.recharge or '1d4'} rounds"
        if breath.recharge or not breath.per_day
        else "",
    ]
    return ", ".join(filter(None, phrases))


def _poison(poison: Poison, attack: str) -> str:
    """Earthblood has no damage to scores, so the save is rolled and that effect is a note."""
    phrases = [f"on hit with {attack}", f"{_SAVES[poison.save]} dc {poison.dc} negates"]
    if condition := _CONDITION.search(poison.effect):
        phrases += condition.groups()
    if poison.effect:  # After a comma, `cure 1 save` would be read as a phrase.
        phrases.append(f"note: {shorten(re.sub('[,;] ?', ' / ', poison.effect), limits.NOTE)}")
    return ", ".join(phrases)
