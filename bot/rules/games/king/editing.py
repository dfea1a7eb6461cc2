"""What people set by hand. Nothing is rolled, and dying follows the new value."""

import re
from collections.abc import Mapping

from bot.rules.engine.core.parts import WordList
from bot.rules.engine.core.reports import report
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.king import injuries, recovery, spells, tables, wounds
from bot.rules.games.king.sheet import KingCreature, KingScene, label, stats_in_play
from bot.rules.state.facts import Measured
from bot.text import limits
from bot.text.cleaning import plain
from bot.text.names import choose_word
from bot.text.numbers import read_change, within
from bot.text.refusal import Refusal

_MOST_BANKED = 20
_VALUES = {
    "vigor": "up to the Tier",
    "wounds": "slots filled",
    "stamina": "",
    "fate": "Fate points",
    "exhaustion": "levels",
    "timer": "the secret death timer",
    "banked": "bank a die such as d6, or none",
    "stable": "yes stops the death timer",
}


def values(scene: KingScene) -> dict[str, str]:
    return _VALUES | (vitality.VALUES if scene.has_bloodcraft else {})


def set_value(scene: KingScene, who: KingCreature, field: str, text: str) -> None:
    field = choose_word(field, values(scene), "value")
    match field:
        case "vit" | "corruption":
            vitality.set_value(scene, who, field, text)
            return
        case "timer":
            _set_timer(scene, who, text)
            return
        case "banked":
            _bank(scene, who, text)
            return
        case "stable":
            choose_word(text, ["yes", "true", "on", "1"], "value of stable")
            if who.life != "dying":
                raise Refusal(f"{who.name} is not dying.")
            wounds.stabilize(scene, who)
            return
        case "vigor":
            if not scene.slot_of(who) or not who.up:
                raise Refusal(f"{who.name} has no Vigor while down, or outside a fight.")
            who.vigor = _changed(scene, text, who.vigor, who.vigor_cap, "Vigor")
        case "wounds":
            who.wounds = _changed(scene, text, who.wounds, who.wound_slots, "Wounds")
            if who.wounds < who.wound_slots and who.life in ("dying", "stable", "defeated"):
                wounds.wake(scene, who)
        case "stamina":
            who.stamina = _changed(scene, text, who.stamina, who.full_stamina, "Stamina")
        case "fate":
            who.fate_points = _changed(scene, text, who.fate_points, limits.AMOUNT, "Fate")
        case "exhaustion":
            who.exhaustion = _changed(scene, text, who.exhaustion, 100, "Exhaustion")
    report(scene, who, Measured(by_hand=True), show=[field.title()])


def _changed(scene: KingScene, text: str, current: int, most: int, what: str) -> int:
    """An adjustment stops at the bounds. A value outside them is a mistake."""
    value = read_change(text, current, what)
    if plain(text)[0] not in "+-":
        return within(value, 0, most, what)
    bounded = min(max(0, value), most)
    if bounded != value:
        scene.say(f"{what} can go no further than {bounded}, so not to {value}.", to="screen")
    return bounded


def _set_timer(scene: KingScene, who: KingCreature, text: str) -> None:
    if not who.is_hero:
        raise Refusal(f"{who.name} is no hero, and so has no death timer.")
    if who.life != "dying" and plain(text)[:1] in ("+", "-"):
        raise Refusal(f"{who.name} is not dying. Set the timer to a number to make them so.")
    timer = _changed(scene, text, who.timer, 100, "The timer")
    if who.life != "dying":
        wounds.fall(scene, who, timer)
    who.timer = timer
    wounds.tick_dying(scene, who, 0)


def _bank(scene: KingScene, who: KingCreature, text: str) -> None:
    if not scene.slot_of(who):
        raise Refusal("Dice are banked only in a fight.")
    if plain(text) in ("none", "0"):
        who.banked = []
        scene.tell("bank_emptied", who)
        return
    die = re.fullmatch(r"\+? ?1? ?d? ?(3|4|6|8|10|12)", plain(text))
    if not die:
        raise Refusal("Bank one Body die (d3, d4, d6, d8, d10 or d12), or none to empty the bank.")
    if len(who.banked) >= _MOST_BANKED:
        raise Refusal(f"At most {_MOST_BANKED} dice can be banked on one creature.")
    who.banked.append(int(die[1]))
    scene.tell("banked_by_hand", who, sides=int(die[1]))


def conform(scene: KingScene, who: KingCreature) -> None:
    """Keep resources within a sheet that has changed."""
    who.vigor = min(who.vigor, who.vigor_cap) if who.up and scene.slot_of(who) else 0
    who.wounds = min(who.wounds, who.wound_slots)
    if who.life in ("dying", "stable"):
        who.wounds = who.wound_slots
    if who.life == "unconscious":  # Another game's word, from a file.
        who.life = "stable"
    if who.life == "dying" and not who.timer:
        wounds.fall(scene, who)


def words(scene: KingScene, which: WordList, who: KingCreature | None) -> Mapping[str, str]:
    carried = [injuries.row_of(injury) for injury in who.injuries] if who else []
    words: dict[WordList, Mapping[str, str]] = {
        "check": {label(stat): "" for stat in stats_in_play(scene).values()},
        "difficulty": {str(tier): name for name, tier in tables.TIERS.items()},
        "activity": {row.activity: row.name for row in carried if row.die},
        "action": tables.ACTIONS,
        "damage": dict.fromkeys(tables.WOUND_TYPES, ""),
        "pool": recovery.pools(scene),
        "rest": recovery.RESTS,
        "value": values(scene),
        "condition": {row.name: row.meaning for row in tables.CONDITIONS.values()},
        "weapon": {weapon.name: "" for weapon in who.weapons} if who else {},
        "spell": {each.name: each.line for each in spells.on_sheet(scene, who)} if who else {},
        "injury": {row.name: row.treatment for row in carried},
        "table": dict.fromkeys([*injuries.TABLES, "mixed"], ""),
        "row": {name: f"{each.table} {each.row}" for name, each in injuries.ROWS.items()},
        "litany": dict.fromkeys(injuries.LITANIES, ""),
    }
    words["save"], words["weapon damage"] = words["check"], words["damage"]
    return words.get(which, {})
