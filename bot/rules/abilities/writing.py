"""A tree as its line, in the one form that reads in again unchanged."""

from typing import assert_never

from bot.rules.abilities import tree
from bot.rules.abilities.phrases import UNTIL_WORDS
from bot.rules.abilities.tree import Aim, Amount, Duration, Mechanics
from bot.rules.abilities.vocabulary import Vocabulary
from bot.rules.state.effect import formula
from bot.text.durations import HOUR

_MINUTE = HOUR // 60


def write(words: Vocabulary, does: Mechanics) -> str:
    always = "worn" if does.worn else "passive" * does.passive
    phrases = [always, does.timing, does.check, "when hit" * does.when_hit]
    if does.tier:
        phrases.append(f"tier {does.tier}")
    if does.on_hit:
        phrases.append("on hit" + _with(does.on_hit.weapon))
    for cost in does.costs:
        verb = "costs " if cost.resource == words.pools[0] else ""
        phrases.append(f"{verb}{cost.amount} {cost.resource}")
    is_implied = does.passive or (does.on_hit and does.aim.side != "self" and does.hostile)
    if not is_implied:
        phrases.append(_aim(does.aim))
    phrases += distance_phrases(does) + effect_phrases(words, does)
    if does.limit:
        phrases.append(
            f"{'once' if does.limit.uses == 1 else does.limit.uses} per {does.limit.per}"
        )
    if does.recharge:
        phrases.append(f"recharge {_rounds(does.recharge)}")
    if does.note:
        phrases.append(f"note: {does.note}")
    return ", ".join(filter(None, phrases))


def effect_phrases(words: Vocabulary, does: Mechanics) -> list[str]:
    """What it does to its targets, without when or at what cost."""
    phrases = []
    if attack := does.attack:
        kind = ("ranged " if attack.ranged else "") + ("touch " if attack.touch else "")
        bonus = f" at {attack.bonus:+}" if attack.bonus else ""
        phrases.append(f"{kind}attack{_with(attack.weapon)}{bonus}{_with(attack.edge or '')}")
    if save := does.save:
        between = f"dc {does.dc}" if does.dc and isinstance(does.dc, int) else "save"
        phrases.append(f"{save.stat} {between} {save.result}")
    if isinstance(does.dc, str):
        phrases.append(f"dc from {does.dc}")
    for outcome in does.outcomes:
        beside_a_cure = isinstance(outcome, tree.Afflict) and does.every(tree.Cure)
        phrases.append(("becomes " if beside_a_cure else "") + phrase(words, outcome))
    if does.duration:
        phrases.append(_duration(does.duration))
    return phrases


def distance_phrases(does: Mechanics) -> list[str]:
    phrases = []
    if does.range is not None:
        phrases.append(f"{does.range} ft" if does.range else "touch range")
    if area := does.area:
        phrases.append(f"{area.feet} ft {area.shape.replace('around', 'radius around self')}")
    return phrases


def _with(weapon: str) -> str:
    return f" with {weapon}" if weapon else ""


def _amount(amount: Amount) -> str:
    return formula(amount.addends) + (f"+{amount.score}" if amount.score else "")


def _aim(aim: Aim) -> str:
    if aim.side == "self":
        return "self"
    plural = "allies" if aim.side == "ally" else f"{aim.side}s"
    return {None: plural, 1: f"1 {aim.side}"}.get(aim.most, f"{aim.most} {plural}")


def _rounds(rounds: Amount) -> str:
    count = _amount(rounds)
    return f"{count} {'round' if count == '1' else 'rounds'}"


def _duration(duration: Duration) -> str:
    if not duration.rounds:
        return UNTIL_WORDS[duration.until]
    number, sides = duration.rounds.addends[0]
    if sides or number % _MINUTE:
        return _rounds(duration.rounds)
    if number % HOUR:
        return f"{number // _MINUTE} min"
    return "1 hour" if number == HOUR else f"{number // HOUR} hours"


def unit_of(words: Vocabulary, amount: Amount) -> str:
    return words.unit[0] if _amount(amount) == "1" else words.unit[1]


def _harm(words: Vocabulary, harm: tree.Harm) -> str:
    bare = words.dice and harm.type in words.damage_types
    unit = "" if bare else unit_of(words, harm.amount)
    return " ".join(filter(None, [_amount(harm.amount), harm.type, unit]))


def _restore(words: Vocabulary, restore: tree.Restore) -> str:
    amount = _amount(restore.amount)
    if restore.pool != words.pools[0]:
        return f"gain {amount} {restore.pool}"
    counted_in_units = restore.pool == words.unit[1]
    return f"heal {amount} {unit_of(words, restore.amount) if counted_in_units else ''}".strip()


def _how_often(outcome: tree.Harm | tree.Restore) -> str:
    return " per tier" * outcome.amount.per_tier + " each round" * outcome.each_round


def phrase(words: Vocabulary, outcome: tree.Outcome) -> str:
    match outcome:
        case tree.Harm():
            return _harm(words, outcome) + _how_often(outcome)
        case tree.Restore():
            return _restore(words, outcome) + _how_often(outcome)
        case tree.Leech():
            return "leech"
        case tree.Afflict():
            return outcome.condition.lower()
        case tree.Cure():
            return f"ends {outcome.condition.lower()}"
        case tree.Modify("speed", by):
            return f"{by.number:+} ft speed"
        case tree.Modify():
            return f"{'+' if outcome.by.number > 0 else ''}{formula([outcome.by])} {outcome.what}"
        case tree.GiveEdge(what="attackers"):
            return f"attackers have {outcome.edge}"
        case tree.GiveEdge():
            return f"{outcome.edge} on {outcome.what}"
        case tree.Defend():
            return f"{outcome.kind} {outcome.type} {outcome.amount or ''}".strip()
        case tree.CannotAct():
            return "cannot act"
        case tree.GiveTrait():
            return outcome.trait
        case tree.Displace():
            return outcome.how
    assert_never(outcome)
