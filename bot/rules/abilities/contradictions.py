"""Refusing phrases that each read well, but together would not do what their writer meant."""

import re
from collections.abc import Mapping

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Aim, Duration, Mechanics
from bot.rules.abilities.vocabulary import Timing, Vocabulary
from bot.rules.abilities.writing import phrase
from bot.text.refusal import Refusal
from bot.text.wording import listed, quote

_LASTING = {"duration", "passive"}


def check_wording(words: Vocabulary, does: Mechanics, said: Mapping[object, str]) -> None:
    """For what the tree does not keep. `said` has the phrase that settled each subject."""
    if does.aim.side != "self" and re.search("(?:my|your) next", said.get("duration", "")):
        raise Refusal(
            "An effect cannot wait for its user's next turn. Write 1 round, or until next turn "
            "for the target's."
        )
    is_endless = does.duration == Duration() and "duration" not in said
    if does.when_hit and does.guards and is_endless:
        raise Refusal("That would outlast the attack, and never end. Give it a duration.")
    for each in does.outcomes:
        match each:
            case tree.Afflict(condition) if does.every(tree.Cure):
                if not re.search(r"\b(?:becomes?|is) ", said["condition", condition]):
                    name = condition.lower()
                    raise Refusal(f"Which is “{name}”? Write ends {name}, or becomes {name}.")
            case tree.Harm(_, kind, each_round) if not (does.attack or does.on_hit):
                typed = said["harm", kind, each_round]
                if re.match(r"\+|\S+ (?:extra|more|additional) ", typed):
                    raise Refusal(
                        f"{quote(typed)} adds to a hit, so it needs attack or on hit. For every "
                        "hit while it lasts, write a modifier such as +1 damage."
                    )
            case tree.Modify(what, by) if what in words.pools and not _LASTING & said.keys():
                raise Refusal(
                    f"Is {quote(phrase(words, each))} points or a modifier? Write gain or costs "
                    f"{abs(by.number)} {what}, or give the modifier a duration."
                )


def check(words: Vocabulary, does: Mechanics, timing: Timing, *, item: bool) -> None:
    faults = _of_triggers(words, does, timing) | _of_targets(words, does)
    faults |= _of_distances(does) | _of_rolls(words, does, timing)
    faults |= _of_duration(words, does, timing)
    if item:
        faults |= _of_an_item(words, does)
    for fault, found in faults.items():
        if found:
            raise Refusal(fault)


def _of_triggers(words: Vocabulary, does: Mechanics, timing: Timing) -> dict[str, object]:
    reaction = next((name for name, each in words.timings.items() if each.reaction), "")
    amounts = [each.amount for each in does.outcomes if isinstance(each, tree.Harm | tree.Restore)]
    stays = all(
        tree.lasts(each) and not isinstance(each, tree.Afflict | tree.CannotAct)
        for each in does.outcomes
    )
    bare = Mechanics("", Aim("self"), does.outcomes, passive=True, worn=does.worn, note=does.note)
    this_attack = does.duration == Duration(until="attack")
    return {
        "“passive” is always on, for its owner alone. Leave out any timing, targets, cost, limit, "
        "roll and duration.": does.passive and does != bare,
        "“passive” takes modifiers, advantage, defences and plain amounts each round.": (
            does.passive and (not stays or any(each.score or each.per_tier for each in amounts))
        ),
        "“on hit” and “when hit” clash. Make them two abilities.": does.on_hit and does.when_hit,
        f"“when hit” comes on another's turn. Write {reaction}, or no timing.": (
            does.when_hit and does.timing and not timing.reaction
        ),
        "“when hit” works on whoever hit, or on self. Leave out the other targets.": (
            does.when_hit and does.aim not in (Aim("self"), Aim("foe"))
        ),
        # Or two creatures could strike back at each other without end.
        f"To attack when hit takes a reaction. Add {reaction}.": (
            does.when_hit and does.attack and not does.timing
        ),
        "“this attack” is for a guard, as in when hit, +3 ac.": (
            this_attack
            and (not (does.when_hit and does.guards) or any(map(tree.needs_turns, does.outcomes)))
        ),
        "The attack is already rolled. Write a bonus such as +3 ac, or give it a duration.": (
            this_attack and any(each.what == "attackers" for each in does.every(tree.GiveEdge))
        ),
    }


def _of_targets(words: Vocabulary, does: Mechanics) -> dict[str, object]:
    arms, side = any(map(tree.arms, does.outcomes)), does.aim.side
    boons = [phrase(words, each) for each in does.outcomes if tree.is_boon(each)]
    more_harm = f"For more harm, leave out the plus and write 1 {words.unit[0]} or the like."
    return {
        # It is also why one ability can never set off another without end.
        "“on hit” and “attack” clash: attack already applies the rest on a hit.": (
            does.on_hit and does.attack
        ),
        "“on hit” works on whoever is hit, or on self. Leave out the other targets.": (
            does.on_hit and does.aim not in (Aim("self"), Aim("foe"))
        ),
        "Beside “attack”, a bonus would go to whoever is hit. For the roll itself, write attack at "
        f"+2 or attack with advantage. {more_harm}": does.attack and arms,
        "Beside “on hit”, a bonus comes too late for that hit. For its user's later attacks, add "
        f"self. {more_harm}": does.on_hit and arms and side == "foe",
        "“attack” and “self” clash. Aim it at a foe.": does.attack and side == "self",
        "An ally needs no attack or touch to be reached. Leave that out.": (
            does.attack and side == "ally"
        ),
        f"“{', '.join(boons)}” would go to a foe, since all of a line lands on the same targets. "
        "Write self, 1 ally or 1 creature, or make that an ability of its own.": (
            boons and side == "foe"
        ),
    }


def _of_distances(does: Mechanics) -> dict[str, object]:
    area, has_range = does.area, does.range is not None
    return {
        "An area catches any number. Write foes, allies or creatures, or leave the area out.": (
            area and does.aim.most
        ),
        "A cone, a line and a radius around self start at their user. Leave the range out.": (
            area and area.shape != "radius" and has_range
        ),
        "A range needs someone to reach. Write 1 ally or 1 foe, or leave the range out.": (
            has_range
            and does.aim.side == "self"
            and not does.is_story
            and tree.Displace("teleport") not in does.outcomes
        ),
        "“on hit” works on whoever is hit. Leave the range out.": does.on_hit and has_range,
        "Nobody can push or pull themselves. Aim it at a foe.": (
            does.aim.side == "self" and any(map(tree.is_hostile, does.every(tree.Displace)))
        ),
    }


def _of_rolls(words: Vocabulary, does: Mechanics, timing: Timing) -> dict[str, object]:
    harms = any(not harm.each_round for harm in does.every(tree.Harm))
    return {
        "“attack” needs an action or a reaction, and cannot be made as a round starts.": (
            does.attack and timing.whole_round
        ),
        f"“attack” and “{does.timing}” clash, since each has its own roll.": (
            does.attack and timing.check
        ),
        "A save that “halves” or is “partial” needs damage. Write negates.": (
            does.save and does.save.result != "negates" and not harms
        ),
        "A “dc” needs a save, as in will dc 15 negates.": does.dc and not does.save,
        "“leech” needs damage to take.": does.every(tree.Leech) and not harms,
        f"“{does.timing}” needs a stat, as in {does.timing}, {words.scores[0]}.": (
            timing.check and not does.check
        ),
        f"“{does.check}” alone says nothing here. Is it a save, or a modifier such as +2?": (
            does.check and not timing.check
        ),
        f"“{does.timing}” needs its cost, as in 2 {timing.cost}.": (
            timing.cost and not does.cost(timing.cost)
        ),
        f"The tier of “{does.timing}” is its cost. Leave the tier out.": timing.cost and does.tier,
    }


def _of_duration(words: Vocabulary, does: Mechanics, timing: Timing) -> dict[str, object]:
    on_own_turn = does.aim.side == "self" and not (timing.whole_round or timing.reaction)
    needs_a_turn = any(
        _works_on_its_turn(words, each) or (tree.bears_on_attacks(each) and not on_own_turn)
        for each in does.outcomes
    )
    return {
        "“until next turn” ends as the target's turn starts, which is too soon. Write 1 round.": (
            does.duration == Duration(until="turn") and needs_a_turn
        ),
        "This round's initiative is already rolled. Write 1 round.": (
            does.duration == Duration(until="round")
            and any(each.what == "initiative" for each in does.every(tree.Modify))
        ),
        "A duration needs something that lasts, such as a condition, a modifier or each round.": (
            does.duration
            and not any(map(tree.lasts, does.outcomes))
            and (does.outcomes or does.attack)
        ),
    }


def _works_on_its_turn(words: Vocabulary, outcome: tree.Outcome) -> bool:
    if isinstance(outcome, tree.Afflict):
        return outcome.condition in words.disabling
    if isinstance(outcome, tree.Harm | tree.Restore):
        return outcome.each_round
    return isinstance(outcome, tree.CannotAct) or (
        isinstance(outcome, tree.GiveTrait) and tree.is_hostile(outcome)
    )


def _of_an_item(words: Vocabulary, does: Mechanics) -> dict[str, object]:
    return {
        f"An item is used as {listed(words.item_timings, 'or')}, and not as “{does.timing}”.": (
            does.timing not in words.item_timings
        ),
        "An item is used up, so its count is its limit. For one that is kept, add worn.": (
            does.limit or does.recharge
        ),
    }
