"""A tree as its line, in the one form that reads in again unchanged."""

from dataclasses import replace
from typing import assert_never

from bot.rules.abilities import tree
from bot.rules.abilities.phrases.grammar import UNTIL_WORDS
from bot.rules.abilities.readers import CORRUPTION
from bot.rules.abilities.tree import Aim, Amount, Duration, Mechanics, Scale
from bot.rules.abilities.vocabulary import KINDS, STATES, Vocabulary
from bot.rules.state.effect import Addend, Defence, formula
from bot.text.durations import HOUR
from bot.text.wording import counted

_MINUTE = HOUR // 60
_EVENTS: dict[tree.Event, str] = {
    "hit": "on hit",
    "crit": "on crit",
    "miss": "on miss",
    "kill": "on kill",
    "struck": "when hit",
    "missed": "when missed",
    "ally struck": "when an ally is hit",
    "damaged": "when damaged",
    "casts": "when a foe casts",
    "falls": "when it falls",
    "turn": "as its turn starts",
    "aura": "aura",
}
_HOW = {"": "", "melee": " in melee", "ranged": " at range", "advantage": " with advantage"}
_DISPEL = tree.Cure(tree.SPELLS)
_PLAIN: dict[object, str] = {
    tree.Leech(): "leech",
    tree.CannotAct(): "cannot act",
    tree.Counter(): "counter",
    tree.Intercept(): "take the hit",
    tree.GiveTrait("bound to its source"): "must attack me",
    tree.GiveTrait("alert"): "cannot be surprised",
}


def write(words: Vocabulary, does: Mechanics) -> str:
    always = "worn" if does.worn else "passive" * does.passive
    trigger = trigger_phrase(does.trigger) if does.trigger else ""
    phrases = [always, does.timing, does.check, "" if does.on_hit else trigger]
    phrases += [f"tier {does.tier}" if does.tier else "", trigger if does.on_hit else ""]
    phrases += [_cost(words, each) for each in does.costs]
    phrases += _part(words, does)
    if does.limit:
        phrases.append(
            f"{'once' if does.limit.uses == 1 else does.limit.uses} per {does.limit.per}"
        )
    if face := does.recharge_on:
        phrases.append(f"recharge {face}-6".replace("6-6", "on a 6"))
    elif does.recharge:
        phrases.append(f"recharge {_rounds(does.recharge)}")
    phrases += [f"caster level {does.caster_level}"] * bool(does.caster_level)
    phrases += [f"ignores {tree.SPELL_RESISTANCE}"] * does.unresisted
    parts = (
        ", ".join(filter(None, each)) for each in (phrases, *(_part(words, e) for e in does.also))
    )
    last = [f"grants: {each.line}" for each in does.every(tree.Grant)]
    return ", ".join(filter(None, ["; ".join(parts), *last, does.note and f"note: {does.note}"]))


def trigger_phrase(trigger: tree.Trigger) -> str:
    if trigger.how == "second":
        return f"on second hit{_with(trigger.weapon)}"
    return _EVENTS[trigger.event] + _HOW[trigger.how] + _with(trigger.weapon)


def _cost(words: Vocabulary, cost: tree.Cost) -> str:
    if cost.resource == CORRUPTION:
        return f"gain {cost.amount} {CORRUPTION}"
    if cost.resource == words.unit[1]:
        return f"costs {counted(cost.amount, *words.unit)}"
    is_plain = cost.resource in words.costs and cost.resource != words.pools[0]
    return f"{'' if is_plain else 'costs '}{cost.amount} {cost.resource}"


def _with_its_test(does: Mechanics) -> Mechanics:
    """`vs` cannot name an effect that the target has, so that is said as the line's test."""
    bonuses = [e for e in does.outcomes if isinstance(e, tree.Modify | tree.GiveEdge)]
    if not bonuses or not any(each.startswith("has ") for each in bonuses[0].versus):
        return does
    plain = tuple(replace(each, versus=()) for each in bonuses)
    return replace(does, outcomes=plain, proviso=tree.Proviso(True, bonuses[0].versus))


def _part(words: Vocabulary, does: Mechanics) -> list[str]:
    does = _with_its_test(does)
    is_implied = does.passive or (does.on_hit and does.aim == Aim("foe") and does.hostile)
    phrases = ["" if is_implied else _aim(does.aim), *distance_phrases(does)]
    phrases.append(proviso_phrase(words, does.proviso) if does.proviso else "")
    return phrases + effect_phrases(words, does)


def proviso_phrase(words: Vocabulary, proviso: tree.Proviso) -> str:
    if proviso.any_of[0].startswith("has "):
        return f"{'if target' if proviso.of_target else 'while it'} {proviso.any_of[0]}"
    known = {*KINDS, *STATES, *words.conditions}
    terms = " or ".join(each if each in known else f"a {each}" for each in proviso.any_of)
    terms += f" and level {proviso.most_level} or less" * bool(proviso.most_level)
    return f"if {'target is ' * proviso.of_target}{'not ' * proviso.negated}{terms}"


def effect_phrases(words: Vocabulary, does: Mechanics) -> list[str]:
    """What it does to its targets, without when or at what cost."""
    phrases, save = [], does.save
    if attack := does.attack:
        kind = ("ranged " if attack.ranged else "") + ("touch " if attack.touch else "") + "attack"
        kind = kind if attack.count == 1 else f"{attack.count} {kind}s"
        bonus = f" at {attack.bonus:+}" if attack.bonus else ""
        phrases.append(f"{kind}{_with(attack.weapon)}{bonus}{_with(attack.edge or '')}")
    dc = f"dc {does.dc}" if does.dc and isinstance(does.dc, int) else ""
    if save and save.contested:
        theirs = f" vs {save.stat}" * (save.stat != save.contested)
        total = "" if save.total is None else f" at {save.total:+}"
        phrases.append(f"contested {save.contested}{theirs}{total}")
    elif save:
        phrases.append(
            dc if save.result == "later" else f"{save.stat} {dc or 'save'} {save.result}"
        )
    if isinstance(does.dc, str):
        phrases.append(f"dc from {does.dc}")
    for outcome in does.outcomes:
        beside_a_cure = isinstance(outcome, tree.Afflict) and does.every(tree.Cure)
        if not isinstance(outcome, tree.Grant):
            phrases.append(("becomes " if beside_a_cure else "") + phrase(words, outcome))
    if does.duration and not (does.endings and does.duration == Duration()):
        phrases.append(_duration(does.duration))
    for ending in does.endings:
        is_named = ending == "save ends" and save and save.result == "later"
        is_repeated = ending == "save ends" and does.saves_to_end > 1
        times = f" after {does.saves_to_end} in a row" * is_repeated
        phrases.append((f"{save.stat} {ending}" if save and is_named else ending) + times)
    if does.then:
        condition, rounds = does.then
        phrases.append(f"then {condition}" + f" for {counted(rounds, 'round')}" * bool(rounds))
    phrases += [f"stacks {does.stacks} times"] * bool(does.stacks)
    phrases += [f"called {does.called}"] * bool(does.called)
    return [each for each in phrases if each]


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
    written = formula(amount.addends) + (f"+{amount.score}" if amount.score else "")
    if plus := amount.plus:
        written += f"+{'half ' * (plus.levels > 1)}level" + f" (max +{plus.most})" * bool(plus.most)
    return written


def _scale(scale: Scale | None, *each: Addend) -> str:
    if not scale:
        return ""
    levels = "level" if scale.levels == 1 else f"{scale.levels} levels"
    most = formula(Addend(abs(number) * scale.most, sides) for number, sides in each)
    written = f" {'for every' if each[1:] else 'per'} {levels}{' rounded up' * scale.rounded_up}"
    return written + f" (max {most})" * bool(scale.most)


def _aim(aim: Aim) -> str:
    if aim.side == "self":
        return "self"
    plural = "allies" if aim.side == "ally" else f"{aim.side}s"
    written = {None: plural, 1: f"1 {aim.side}"}.get(aim.most, f"{aim.most} {plural}")
    return written + _scale(aim.scale, Addend(aim.most or 1))


def _rounds(rounds: Amount) -> str:
    count = _amount(rounds)
    return f"{count} {'round' if count == '1' else 'rounds'}"


def _duration(duration: Duration) -> str:
    if not (rounds := duration.rounds):
        return UNTIL_WORDS[duration.until]
    (number, sides), scale = rounds.addends[0], _scale(rounds.scale, *rounds.addends)
    if sides or number % _MINUTE or "max" in scale:
        return _rounds(rounds) + scale
    if number % HOUR:
        return f"{number // _MINUTE} min{scale}"
    return counted(number // HOUR, "hour").replace(",", "") + scale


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
    amount = outcome.amount
    often = " per tier" * amount.per_tier + " each round" * outcome.each_round
    return often + _scale(amount.scale, *amount.addends)


def _modify(modify: tree.Modify) -> str:
    by = modify.by
    if modify.what == tree.EXTRA_ATTACK:
        return counted(by.number, tree.EXTRA_ATTACK)
    if modify.what == tree.MISS_CHANCE:
        return f"{by.number}% {tree.MISS_CHANCE}"
    if modify.what == tree.SPELL_RESISTANCE:
        return f"{modify.what} {by.number}"
    amount = f"+{modify.score}" if modify.score else f"{'+' * (by.number > 0)}{formula([by])}"
    is_in_feet = modify.what == "speed" and not (modify.kind or modify.score)
    named = [amount, modify.kind, "ft" * is_in_feet, modify.what]
    return " ".join(filter(None, named)) + _scale(modify.scale, by)


def limits_of(versus: tuple[str, ...] | list[str], when: str) -> str:
    """`vs poison`, or `when sneaking`, after a space."""
    if versus and versus[0].startswith("has "):
        return f" if target {versus[0]}"
    if [*versus] == ["charge"]:
        return " on a charge"
    if len(versus) == 1 and (versus[0] in ("melee", "ranged") or versus[0].startswith("with ")):
        return _HOW.get(versus[0]) or f" {versus[0]}"
    return f" vs {' or '.join(versus)}" if versus else f" when {when}" if when else ""


def phrase(words: Vocabulary, outcome: tree.Outcome) -> str:
    match outcome:
        case tree.Harm():
            return _harm(words, outcome) + _how_often(outcome)
        case tree.Restore():
            return _restore(words, outcome) + _how_often(outcome)
        case tree.Afflict():
            return outcome.condition.lower()
        case tree.Cure():
            return "dispel" if outcome == _DISPEL else f"ends {outcome.condition.lower()}"
        case tree.Modify():
            return _modify(outcome) + limits_of(outcome.versus, outcome.when)
        case tree.GiveEdge(what, edge, versus, when):
            said = f"attackers have {edge}" if what == "attackers" else f"{edge} on {what}"
            return said + limits_of(versus, when)
        case tree.Defend(kind, against, amount):
            return str(Defence(kind, against, amount))
        case tree.GiveTrait():
            return _PLAIN.get(outcome, outcome.trait)
        case tree.Displace():
            return outcome.how
        case tree.Drain(amount, pool):
            return f"drain {_amount(amount)} {pool}{_scale(amount.scale, *amount.addends)}"
        case tree.Sap(amount, score):
            what = (
                f"negative level{'s' * (_amount(amount) != '1')}"
                if score == tree.LEVEL
                else f"{score} damage"
            )
            return f"{_amount(amount)} {what}{_scale(amount.scale, *amount.addends)}"
        case tree.Refill(counter, points):
            return f"gain {points} {counter} (counter)"
        case tree.StrikeAgain(count):
            return counted(count, tree.EXTRA_ATTACK)
        case tree.Summon():
            return f"summon {_amount(outcome.count)} {outcome.name}"
        case tree.Grant():
            return f"grants: {outcome.line}"
        case tree.Leech() | tree.CannotAct() | tree.Counter() | tree.Intercept():
            return _PLAIN[outcome]
    assert_never(outcome)
