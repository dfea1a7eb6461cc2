"""What a line means by the phrases that it leaves out, and by those that it puts together."""

from dataclasses import replace
from typing import Any

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Aim, Amount, Duration, Mechanics, Outcome
from bot.rules.abilities.vocabulary import Timing, Vocabulary
from bot.rules.abilities.writing import write
from bot.rules.state.effect import Addend, Until
from bot.text.refusal import Refusal

_BY_ITSELF = Timing("It works by itself.")
_OF_THE_USER = tree.StrikeAgain, tree.Summon, tree.Refill
_OF_THE_GRANT = ("trigger", "proviso", "outcomes", "save", "dc", "or_else")

Fields = dict[str, Any]


def timing_of(words: Vocabulary, does: Mechanics) -> Timing:
    return words.timings.get(does.timing, _BY_ITSELF)


def filled_in(words: Vocabulary, fields: Fields, *, item: bool) -> Mechanics:
    """`fields` has what the phrases gave, with a few that are no field of the tree."""
    _settle_timing(words, fields, item=item)
    item = item and "worn" not in fields  # It is read as an ability of its wearer's.
    _settle_grant(words, fields)
    _settle_attack(fields)
    _settle_provisos(fields)
    _settle_save(fields)
    _settle_distances(words, fields)
    by_itself = fields.keys() & {"trigger", "passive"}
    usual = words.item_timings[0] if item else "" if by_itself else words.usual_timing
    does = replace(Mechanics(usual, Aim("self")), **fields)
    if does.passive and (does.timing or not does.trigger):
        return _with_lasting_attacks(does)
    does = replace(does, passive=False)  # Beside a trigger, it only says that it takes no action.
    if "aim" not in fields:
        does = replace(does, aim=_usual_aim(does, item=item))
    timing = timing_of(words, does)
    if timing.tiered and not does.tier:
        does = replace(does, tier=1)
    if does.every(tree.Intercept) and does.range is None:
        does = replace(does, range=0)
    this_round = timing.whole_round and not item
    if not does.duration and (
        any(map(tree.lasts, does.outcomes)) or (this_round and does.every(tree.StrikeAgain))
    ):
        does = replace(
            does, duration=Duration(until=_usual_end(words, does, this_round=this_round))
        )
    if does.duration:
        return _with_lasting_attacks(does)
    # Or each extra attack that hit would bring another.
    repeats = does.trigger and does.trigger.event != "kill" and not does.timing
    if repeats and does.every(tree.StrikeAgain) and not does.limit:
        does = replace(does, limit=tree.Limit(1, "round"))
    return does


def _settle_timing(words: Vocabulary, fields: Fields, *, item: bool) -> None:
    if (
        item
        and fields.keys() & {"trigger", "passive"}
        and not (fields.get("timing") in words.item_timings and "duration" in fields)
    ):
        fields["worn"] = True
    if "worn" in fields and not fields.keys() & {"timing", "trigger"}:
        fields["passive"] = True
    outcomes = fields["outcomes"]
    is_bare = not fields.keys() & {
        "timing",
        "trigger",
        "aim",
        "duration",
        "limit",
        "range",
        "area",
        "touch",
    }
    if (
        is_bare
        and not (item or fields["costs"] or fields["endings"])
        and _are_traits(outcomes, fields)
    ):
        fields["passive"] = True
    if "attack" in fields and outcomes and fields.get("trigger") == tree.Trigger("hit"):
        del fields["trigger"]  # An attack already lands the rest only on a hit.
    trigger = fields.get("trigger")
    if (
        fields.get("timing") == "free"
        and trigger
        and trigger.event != "hit"
        and "duration" not in fields
    ):
        del fields["timing"]
    is_a_reaction = words.timings.get(fields.get("timing", ""), _BY_ITSELF).reaction
    outcomes = [
        tree.Counter() if e == tree.Cure("spell") and is_a_reaction else e
        for e in fields["outcomes"]
    ]
    fields["outcomes"] = tuple(outcomes)
    if tree.Counter() in outcomes:
        fields.setdefault("trigger", tree.Trigger("casts"))
    if tree.Intercept() in outcomes:
        fields.setdefault("trigger", tree.Trigger("ally struck"))


def _are_traits(outcomes: tuple[Outcome, ...], fields: Fields) -> bool:
    """Whether they are by nature always on, as a bonus against undead or damage reduction is."""
    kinds = tree.Modify | tree.GiveEdge | tree.Defend | tree.GiveTrait
    if (
        not outcomes
        or "attack" in fields
        or fields.get("save")
        or not all(isinstance(e, kinds) for e in outcomes)
    ):
        return False
    return any(
        tree.is_boon(each)
        and (
            "proviso" in fields
            or each in (tree.GiveTrait("evasion"), tree.GiveTrait("alert"))
            or (isinstance(each, tree.Defend) and each.kind == "dr")
            or (isinstance(each, tree.Modify) and each.what == tree.SPELL_RESISTANCE)
            or (isinstance(each, tree.Modify | tree.GiveEdge) and (each.versus or each.when))
        )
        for each in outcomes
    )


def _settle_grant(words: Vocabulary, fields: Fields) -> None:
    """`spell, 1 min, when hit, 1d6 fire` gives its user that trigger for a minute."""
    timing, trigger = words.timings.get(fields.get("timing", "")), fields.get("trigger")
    is_timed = "duration" in fields or "concentration" in fields["endings"]
    if not timing or timing.reaction or not trigger or not is_timed or not fields["outcomes"]:
        return
    if any(map(tree.lasts, fields["outcomes"])) and trigger.event != "aura":
        return
    inner = {name: fields.pop(name) for name in _OF_THE_GRANT if name in fields}
    if trigger.event == "aura":
        inner |= {name: fields.pop(name) for name in ("aim", "range", "area") if name in fields}
    elif "aim" in fields and fields["aim"].side == "foe":
        del fields["aim"]
    granted = filled_in(words, inner | {"endings": ()}, item=False)
    fields["outcomes"] = (tree.Grant(write(words, granted)),)


def _settle_attack(fields: Fields) -> None:
    """Beside an attack or a hit, and with nothing said of how long, a bonus is for that one."""
    attack, trigger = fields.get("attack"), fields.get("trigger")
    is_a_hit = trigger and trigger.event in ("hit", "crit")
    is_for_its_user = "own" in fields or fields.get("aim") == Aim("self")
    if not (attack or is_a_hit) or is_for_its_user or "duration" in fields or fields["endings"]:
        return
    kept: list[Outcome] = []
    for each in fields["outcomes"]:
        is_plain = isinstance(each, tree.Modify | tree.GiveEdge) and not (each.versus or each.when)
        match each:
            case tree.Modify("damage", by, score="") if is_plain and by.number > 0:
                kept.append(tree.Harm(Amount((by,), scale=each.scale)))
            case tree.Modify("attack", Addend(bonus, 0), score="", scale=None) if (
                is_plain and attack and not attack.bonus and bonus > 0
            ):
                attack = fields["attack"] = replace(attack, bonus=bonus)
            case tree.GiveEdge("attack", "advantage") if is_plain and attack and not attack.edge:
                attack = fields["attack"] = replace(attack, edge="advantage")
            case _:
                kept.append(each)
    if len({(e.type, e.each_round) for e in kept if isinstance(e, tree.Harm)}) < sum(
        isinstance(each, tree.Harm) for each in kept
    ):
        raise Refusal("That gives its damage twice. Add the two together.")
    fields["outcomes"] = tuple(kept)


def _settle_provisos(fields: Fields) -> None:
    outcomes, proviso = fields["outcomes"], fields.get("proviso")
    if fields.pop("tests_one", len(outcomes)) != len(outcomes):
        raise Refusal("A test is for the whole line. Give it a comma, or make two abilities.")
    if fields.pop("own", False):
        hinders = any(
            isinstance(e, tree.Harm | tree.Afflict) and tree.is_hostile(e) for e in outcomes
        )
        if hinders or fields.setdefault("aim", Aim("self")) != Aim("self"):
            raise Refusal("What its user gains is a part of its own. Put “; self,” before it.")
    is_a_bonus = outcomes and all(
        isinstance(each, tree.Modify | tree.GiveEdge) for each in outcomes
    )
    on_its_user = "trigger" not in fields and fields.get("aim", Aim("self")).side == "self"
    on_its_user &= "passive" in fields or any(map(tree.is_boon, outcomes))
    is_plain = proviso and not (proviso.negated or proviso.most_level)
    if proviso and proviso.of_target and is_plain and is_a_bonus and on_its_user:
        if proviso.any_of[0].startswith("has "):  # It is said back as a test, which needs “self”.
            if fields.keys() & {"area", "range", "touch"}:
                return
            fields["aim"] = Aim("self")
        fields["outcomes"] = tuple(replace(each, versus=proviso.any_of) for each in outcomes)
        del fields["proviso"]


def _settle_save(fields: Fields) -> None:
    save, outcomes, or_else = fields.get("save"), fields["outcomes"], fields.pop("or_else", None)
    if ends_by := fields.pop("ends_by", None):
        if save and save.stat != ends_by:
            raise Refusal("“save ends” repeats the line's own save. Name one save.")
        fields["save"] = save or tree.Save(ends_by, "later")
    if not save or save.result:
        return
    harms = [each for each in outcomes if isinstance(each, tree.Harm) and not each.each_round]
    result = "halves" if harms else "negates"
    if or_else is not None:
        regardless = [each for each in outcomes if each not in or_else]
        if regardless and regardless != harms:
            raise Refusal("A save stops all of a line but its damage. Make that two abilities.")
        result = "partial" if regardless else "negates"
    fields["save"] = replace(save, result=result)


def _settle_distances(words: Vocabulary, fields: Fields) -> None:
    """What a bare `touch` is, and whom an area or a range is for."""
    outcomes, trigger = fields["outcomes"], fields.get("trigger")
    helps = any(map(tree.is_boon, outcomes))
    side: tree.Side = fields["aim"].side if "aim" in fields else "ally" if helps else "foe"
    if fields.pop("touch", False):
        is_contested = fields.get("save") and fields["save"].contested
        is_an_attack = words.touch and side != "ally" and not is_contested
        name, value = ("attack", tree.Attack(touch=True)) if is_an_attack else ("range", 0)
        if fields.setdefault(name, value) != value:
            raise Refusal(f"“touch” and the line's other {name} clash. Keep one of them.")
    if trigger and trigger.event == "aura":
        if (
            (area := fields.get("area"))
            and area.shape in ("radius", "around")
            and "range" not in fields
        ):
            fields["range"] = fields.pop("area").feet
        fields["aim"] = Aim("ally" if side == "self" else side, None)
    elif area := fields.get("area"):
        is_its_own = side == "self" or (
            trigger and trigger.event in ("falls", "damaged", "turn", "kill")
        )
        if is_its_own and area.shape == "radius":
            fields["area"] = replace(area, shape="around")
        if side == "self" or "aim" not in fields:
            fields["aim"] = Aim("ally" if helps else "creature", None)
    elif "range" in fields and helps and not any(map(_is_of_the_user, outcomes)):
        fields.setdefault("aim", Aim("ally"))


def _is_of_the_user(outcome: Outcome) -> bool:
    return isinstance(outcome, _OF_THE_USER) or outcome == tree.Displace("teleport")


def _usual_aim(does: Mechanics, *, item: bool) -> Aim:
    for_whoever_is_hit = does.on_hit and (not does.outcomes or any(map(tree.arms, does.outcomes)))
    marks_the_attacker = does.when_hit and does.duration and not does.outcomes
    bonuses = [e for e in does.outcomes if isinstance(e, tree.Modify | tree.GiveEdge | tree.Defend)]
    is_a_stance = len(bonuses) == len(does.outcomes) and any(map(tree.is_boon, bonuses))
    if is_a_stance and not (does.attack or does.save or does.on_hit or item):  # `+2 attack, -2 ac`
        return Aim("ally" if does.trigger and does.trigger.event == "ally struck" else "self")
    if does.hostile or for_whoever_is_hit or marks_the_attacker:
        return Aim("foe")
    if does.trigger and does.trigger.event == "ally struck":
        return Aim("ally")
    is_shared = (
        item and does.outcomes and not any(isinstance(e, _OF_THE_USER) for e in does.outcomes)
    )
    return Aim("ally" if is_shared else "self")


def _usual_end(words: Vocabulary, does: Mechanics, *, this_round: bool) -> Until | None:
    event = does.trigger and does.trigger.event
    if does.every(tree.Summon):
        return "fight"
    rows = (
        words.table.get(e.condition) if isinstance(e, tree.Afflict) else None
        for e in does.outcomes
        if tree.lasts(e)
    )
    is_shaken_off = [bool(row and row.traits & {"prone", "held"}) for row in rows]
    if does.endings or (is_shaken_off and all(is_shaken_off)):
        return None
    if event == "aura":
        return "turn"
    guards = event in ("struck", "ally struck") and does.guards
    if guards and not any(map(tree.needs_turns, does.outcomes)):
        return "attack"
    return "round" if this_round else None


def _with_lasting_attacks(does: Mechanics) -> Mechanics:
    outcomes = (
        tree.Modify(tree.EXTRA_ATTACK, Addend(e.count)) if isinstance(e, tree.StrikeAgain) else e
        for e in does.outcomes
    )
    return replace(does, outcomes=tuple(outcomes))
