"""Rest, and damage or healing given by hand."""

import math
import re
from collections.abc import Sequence

from bot.rules.dice.notation import parse
from bot.rules.dice.rolling import roll_all
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.reports import remark, report
from bot.rules.engine.lasting import clock, effects, expiry, ongoing, uses
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.earthblood import harm
from bot.rules.games.earthblood.defenses import WEAPON, Damage
from bot.rules.games.earthblood.notation.damage import damage_type
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.weapons import QUALITIES, TYPES
from bot.rules.state.events import DiceRolled
from bot.rules.state.facts import Healed
from bot.text import limits
from bot.text.cleaning import plain
from bot.text.durations import HOUR, ROUND_SECONDS
from bot.text.names import choose, find, head
from bot.text.numbers import means_all, within
from bot.text.refusal import Refusal

RESTS = {
    "night": "in the wild: 1 HP per level, and all VIT",
    "day": "in the wild: 2 HP per level, and all VIT",
    "settled night": "or in a dungeon: 1 HP per level, and half the VIT pool",
    "settled day": "or in a dungeon: 2 HP per level, and half the VIT pool",
    "hour": "Exhausted becomes Fatigued",
}
_RESTS = {name: name for name in RESTS} | {"wild": "night", "full day": "day", "long rest": "night"}
_RESTS |= dict.fromkeys(
    ("settled", "dungeon", "night settled", "night in settled land"), "settled night"
)
_RESTS |= dict.fromkeys(("day settled", "day in settled land"), "settled day")
_CAN_REST = ("up", "unconscious", "stable")
POOLS = {"hp": "", "vit": "", "nonlethal": "", "temporary": "extra HP, which are lost first"}
_POOLS = {name: name for name in POOLS} | dict.fromkeys(("temporary hp", "temp hp"), "temporary")
DAMAGE = harm.KINDS | {name: "" for name in TYPES if name not in harm.KINDS}
_DAMAGE = {name: name for name in (*DAMAGE, *QUALITIES)}
# A few letters mean one of the three kinds before they mean a type: `l` is not lightning.
_KINDS = {name: name for name in harm.KINDS}


def _amount(scene: EarthScene, text: str) -> int:
    """A number, or dice rolled once for all the targets."""
    rolls = parse(text)
    if len(rolls) > 1 or rolls[0].repeats > 1 or rolls[0].test:
        raise Refusal("The amount is a number or one roll, such as 7 or 2d6+3.")
    if rolls[0].comment:
        raise Refusal("The amount is a number or dice alone. A kind of damage goes in type.")
    result = roll_all(rolls, scene.dice)[0]
    if result.thrown:
        scene.emit(DiceRolled(results=[result]))
    return within(
        max(0, result.total) if result.thrown else result.total, 0, limits.AMOUNT, "The amount"
    )


def _read_type(text: str) -> tuple[tuple[str, ...], list[str]]:
    """The types and the qualities in `fire`, or in `silver slashing`."""
    text = plain(head(text)).replace("cold iron", "cold-iron")
    words = [
        find(word, _KINDS, "kind of damage") or choose(damage_type(word), _DAMAGE, "type of damage")
        for word in re.findall(r"(?:non )?[^ ,/]+(?: energy)?", text)
        if word not in ("and", "damage")
    ]
    qualities = [word for word in words if word in QUALITIES]
    types = tuple(word for word in words if word not in (*qualities, "lethal"))
    if len(harm.KINDS.keys() & words) > 1 or len(set(types) - harm.KINDS.keys()) > 1:
        raise Refusal("One amount has one type. Give each its own /damage.")
    return (*types, WEAPON) if qualities and set(types) <= {"nonlethal"} else types, qualities


def damage(scene: EarthScene, targets: Sequence[EarthCreature], amount: str, kind: str) -> None:
    """With no type, the amount is final: no defense applies."""
    types, qualities = _read_type(kind)
    hit = [Damage(_amount(scene, amount), types)]
    for who in targets:
        harm.strike(scene, who, hit, qualities=qualities)


def heal(scene: EarthScene, targets: Sequence[EarthCreature], amount: str, pool: str) -> None:
    pool = choose(pool or "hp", _POOLS, "pool")
    if pool == "temporary" and means_all(amount):
        raise Refusal("Temporary HP have no maximum. Give a number or dice.")
    points = limits.AMOUNT if means_all(amount) else _amount(scene, amount)
    for who in targets:
        restore(scene, who, pool, points)


def restore(scene: EarthScene, who: EarthCreature, pool: str, points: int) -> None:
    if pool == "hp" or who.gone:
        harm.mend(scene, who, points)
    elif pool == "temporary":
        harm.grant_temporary(scene, who, points)
    elif pool == "vit":
        vitality.regain(scene, who, points)
    else:
        eased = min(points, who.nonlethal)
        who.nonlethal -= eased
        healed = Healed(amount=eased if who.is_hero else harm.as_told(points), unit=harm.NONLETHAL)
        report(scene, who, healed, ["HP", "Nonlethal"])
        harm.follow_hp(scene, who)


def rest(scene: EarthScene, party: Sequence[EarthCreature], kind: str, nights: int = 1) -> int:
    kind = choose(kind or "night", _RESTS, "kind of rest")
    length = "hour" if kind == "hour" else kind.split()[-1]
    settled = kind.startswith("settled")
    where = "" if kind == "hour" else " in settled land" if settled else " in the wild"
    one = f"{'An' if kind == 'hour' else 'A'} {length}'s"
    scene.tell("rest_begins", rest=f"{f'{nights} {length}s of' if nights > 1 else one} rest{where}")
    for who in party:
        if who.life in _CAN_REST:  # What comes each round runs its course first.
            ongoing.time_passes(scene, who, HOUR if kind == "hour" else limits.ROUNDS)
        if who.life not in _CAN_REST:
            scene.tell("beyond_rest", who, life=who.life)
        elif kind == "hour":
            if exhausted := who.condition("exhausted"):
                effects.end(scene, who, exhausted)
                who.drop(who.condition("fatigued"))
                effects.afflict(scene, who, "fatigued", None)
        else:
            _long_rest(scene, who, nights, whole_day=length == "day", settled=settled)
    return HOUR * ROUND_SECONDS if kind == "hour" else 0


def nights_to_mend(who: EarthCreature) -> int:
    return max(1, math.ceil(who.hp_lost / who.level))


def new_day(who: EarthCreature) -> None:
    who.treated = False


def treatments(scene: EarthScene, who: EarthCreature) -> list[Option]:
    is_hurt = who.is_hero and (who.hp_lost or who.nonlethal) and who.life != "dying"
    is_due = is_hurt and not who.treated and not scene.combat
    return [Option("Treat Wounds", "Treat Wounds: an hour, Heal DC 15")] if is_due else []


def _long_rest(
    scene: EarthScene, who: EarthCreature, nights: int, *, whole_day: bool, settled: bool
) -> None:
    hp, vit = who.hp, vitality.pool(scene, who)
    who.hp += nights * (2 * who.level if whole_day else who.level)
    who.nonlethal, who.temporary_hp, who.treated = 0, 0, False
    most = vitality.most(scene, who)
    vitality.refill(scene, who, nights * (most // 2) if settled else most)
    back = {"HP": who.hp - hp, "VIT": vitality.pool(scene, who) - vit}
    remark(scene, who, f" rests{clock.what_came_back(who, back)}", show=["HP", "VIT"])
    harm.follow_hp(scene, who)
    uses.refresh(scene.game, who, "rest")
    expiry.rested(scene, who, nights)
