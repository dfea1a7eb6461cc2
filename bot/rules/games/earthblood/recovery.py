"""Rest, and damage or healing given by hand."""

from collections.abc import Sequence

from bot.rules.dice.notation import parse
from bot.rules.dice.rolling import roll_all
from bot.rules.engine import effects
from bot.rules.engine.reports import remark, report
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.earthblood import conditions, harm
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.state.events import DiceRolled
from bot.rules.state.facts import Healed
from bot.text import limits
from bot.text.durations import HOUR
from bot.text.names import choose, choose_word
from bot.text.numbers import means_all, within
from bot.text.refusal import Refusal

RESTS = {
    "night": "in the wild: 1 HP per level, and all VIT",
    "day": "in the wild: 2 HP per level, and all VIT",
    "settled night": "or in a dungeon: 1 HP per level, and half the VIT pool",
    "settled day": "or in a dungeon: 2 HP per level, and half the VIT pool",
    "hour": "Exhausted becomes Fatigued",
}
_RESTS = {name: name for name in RESTS} | {"wild": "night", "full day": "day"}
_RESTS |= dict.fromkeys(
    ("settled", "dungeon", "night settled", "night in settled land"), "settled night"
)
_RESTS |= dict.fromkeys(("day settled", "day in settled land"), "settled day")
POOLS = {"hp": "", "vit": "", "nonlethal": ""}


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


def damage(scene: EarthScene, targets: Sequence[EarthCreature], amount: str, kind: str) -> None:
    kind = choose_word(kind or "lethal", harm.KINDS, "kind of damage")
    points = _amount(scene, amount)
    for who in targets:
        harm.hurt(scene, who, points, kind)


def heal(scene: EarthScene, targets: Sequence[EarthCreature], amount: str, pool: str) -> None:
    pool = choose_word(pool or "hp", POOLS, "pool")
    points = limits.AMOUNT if means_all(amount) else _amount(scene, amount)
    for who in targets:
        if pool == "hp":
            harm.mend(scene, who, points)
        elif pool == "vit":
            vitality.regain(scene, who, points)
        else:
            eased = min(points, who.nonlethal)
            who.nonlethal -= eased
            report(scene, who, Healed(amount=eased, unit=harm.NONLETHAL), ["HP", "Nonlethal"])
            harm.follow_hp(scene, who)


def rest(scene: EarthScene, party: Sequence[EarthCreature], kind: str) -> None:
    kind = choose(kind or "night", _RESTS, "kind of rest")
    length = "hour" if kind == "hour" else kind.split()[-1]
    settled = kind.startswith("settled")
    where = "" if kind == "hour" else " in settled land" if settled else " in the wild"
    scene.say(f"{'An' if kind == 'hour' else 'A'} {length}'s rest{where}", style="heading")
    for who in party:
        if who.life == "dying" or who.gone:
            scene.say(who, f" is {who.life}, and gets nothing from it.")
        elif kind == "hour":
            effects.time_passes(scene, who, HOUR)
            if who.drop("Exhausted"):
                who.drop("Fatigued")
                conditions.begin(scene, who, "Fatigued", None)
        else:
            _long_rest(scene, who, whole_day=length == "day", settled=settled)


def _long_rest(scene: EarthScene, who: EarthCreature, *, whole_day: bool, settled: bool) -> None:
    who.hp += who.level * (1 + whole_day)
    who.nonlethal, who.treated = 0, False
    vitality.refill(scene, who, vitality.most(scene, who) // (1 + settled))
    remark(scene, who, " rests.", show=["HP", "VIT"])
    harm.follow_hp(scene, who)
    effects.time_passes(scene, who, limits.ROUNDS)
    effects.expire(scene, who, lambda e: e.until is not None or e.name in ("Fatigued", "Exhausted"))
