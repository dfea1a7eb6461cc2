"""Refusing phrases that each read well, but together would not do what their writer meant."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Aim, Duration, Mechanics
from bot.rules.abilities.vocabulary import Timing, Vocabulary
from bot.rules.abilities.writing import phrase, trigger_phrase
from bot.text.refusal import Refusal
from bot.text.wording import listed, quote

_LASTING = {"duration", "passive", "worn"}
_NEVER_LIMITED = (
    *("initiative", "speed", "armour", "shield", "natural armour", "bloodcraft"),
    *(tree.EXTRA_ATTACK, tree.SPELL_RESISTANCE),
)
_SCORES = ("str", "dex", "con", "int", "wis", "cha", "vit")  # Not KING's, which are dice in a pool.


def check_wording(words: Vocabulary, does: Mechanics, said: Mapping[object, str]) -> None:
    """For what the tree does not keep. `said` has the phrase that settled each subject."""
    if does.aim.side != "self" and re.search("(?:my|your) next", said.get("duration", "")):
        raise Refusal(
            "An effect cannot wait for its user's next turn. Write 1 round, or until next turn "
            "for the target's."
        )
    is_endless = does.duration == Duration() and "duration" not in said
    is_struck = does.trigger and does.trigger.event in ("struck", "ally struck")
    if is_struck and does.guards and is_endless and not does.endings:
        raise Refusal("That would outlast the attack, and never end. Give it a duration.")
    for each in does.outcomes:
        match each:
            case tree.Afflict(condition) if does.every(tree.Cure):
                if not re.search(r"\b(?:becomes?|is) ", said["condition", condition]):
                    name = condition.lower()
                    raise Refusal(f"Which is “{name}”? Write ends {name}, or becomes {name}.")
            case tree.Harm(_, kind, each_round) if not (does.attack or does.trigger):
                typed = said.get(("harm", kind, each_round), "")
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
    faults |= _of_duration(words, does, timing) | _of_endings(does) | _of_limits(does)
    if item:
        faults |= _of_an_item(words, does)
    for fault, found in faults.items():
        if found:
            raise Refusal(fault)


def check_parts(does: Mechanics) -> None:
    only_grants = does.every(tree.Grant) and not does.outcomes[1:]
    if does.passive or does.every(tree.Intercept) or only_grants:
        raise Refusal("That cannot have a second part. Make it an ability of its own.")
    for part in does.also:
        if part.every(tree.Grant):
            raise Refusal("Only the first part of a line can grant a trigger. Put that part first.")
        if part.attack:
            raise Refusal("Only the first part of a line can attack. Put that part first.")
        if does.trigger and part.aim.most and part.aim.side != "self":
            raise Refusal("After a trigger, a further part is for self, allies, foes or an area.")


def check_new(does: Mechanics, timing: Timing, *, item: bool) -> None:
    """What is refused when it is typed, though a line that is already stored is let be."""
    if does.worn and not item:
        raise Refusal(
            "“worn” is for an item, which /item add gives. For an ability, write passive."
        )
    if does.every(tree.Leech) and not does.every(tree.Harm):
        raise Refusal("“leech” needs damage to take.")
    if does.every(tree.Counter) and does.aim != Aim("foe"):
        raise Refusal("“counter” works on the caster. Leave out the other targets.")
    if tree.Cure("spell") in does.outcomes:
        raise Refusal(
            "Name the spell whose effect it ends. To stop one as it is cast, write reaction, "
            "when a foe casts, counter."
        )
    uses_the_turn = does.timing and not (
        timing.spares_the_attack or timing.reaction or timing.whole_round
    )
    arms_its_user = does.aim.side == "self" and any(map(tree.arms, does.outcomes))
    if uses_the_turn and arms_its_user and does.duration == Duration(until="turn"):
        raise Refusal(
            "“until next turn” would end it before its user can attack. Write until end of "
            "next turn."
        )


def _of_triggers(words: Vocabulary, does: Mechanics, timing: Timing) -> dict[str, object]:
    reaction = next((name for name, each in words.timings.items() if each.reaction), "")
    amounts = [each.amount for each in does.outcomes if isinstance(each, tree.Harm | tree.Restore)]
    stays = all(
        tree.lasts(each)
        and not isinstance(each, tree.Afflict | tree.CannotAct | tree.Summon | tree.Grant)
        for each in does.outcomes
    )
    bare = Mechanics("", Aim("self"), does.outcomes, proviso=does.proviso, passive=True)
    rolled = [e.what for e in does.every(tree.GiveEdge)] + [e.what for e in does.every(tree.Modify)]
    this_attack = does.duration == Duration(until="attack")
    event = does.trigger.event if does.trigger else None
    named = f"“{trigger_phrase(does.trigger)}”" if does.trigger else ""
    is_on_one = does.aim.most == 1 and does.aim.side in (
        "self",
        "foe",
        "ally" if event == "ally struck" else "",
    )
    is_around = does.area and does.area.shape == "around"
    return {
        "What is worn and has no timing gives modifiers, advantage or defences. For one that is "
        f"used, add a timing such as {words.usual_timing}.": (
            does.worn and does.passive and not stays
        ),
        "“passive” is always on, for its owner alone. Leave out any timing, targets, cost, limit, "
        "roll and duration.": does.passive and replace(does, worn=False, note="") != bare,
        "“passive” takes modifiers, advantage, defences and plain amounts each round.": (
            does.passive and (not stays or any(each.score or each.per_tier for each in amounts))
        ),
        "A test of the target needs one. Write such as +2 attack vs undead, or add on hit.": (
            does.proviso and does.proviso.of_target and does.aim.side == "self" and not event
        ),
        f"{named} takes no action of its own. Write {reaction}, or no timing. To give it for a "
        "while, put it last, after grants: and a space.": (
            does.waits and does.timing and not timing.reaction
        ),
        f"{named} works by itself. Leave out {reaction}.": (
            event in ("aura", "falls", "turn") and does.timing
        ),
        f"{named} works on whoever {'is ' * bool(does.on_hit)}hit, or on self. Leave out the "
        "other targets.": (
            event in ("hit", "crit", "miss", "struck", "missed", "ally struck", "casts")
            and not is_on_one
            and not (is_around and not does.on_hit)
        ),
        f"{named} has nobody to choose. Write self, allies, foes or an area.": (
            event in ("falls", "turn", "kill", "damaged")
            and does.aim.most
            and not (is_on_one and (does.aim.side == "self" or event in ("damaged", "falls")))
        ),
        "One who has fallen can gain nothing. Aim it at others.": (
            event == "falls" and does.aim.side == "self" and not does.every(tree.Summon)
        ),
        "An aura costs nothing, and has no limit or area. Give it a range.": (
            event == "aura"
            and (does.costs or does.limit or does.recharge or does.area or does.also)
        ),
        # Or two creatures could strike back at each other without end.
        f"To attack {named.strip('“”')} takes a reaction. Add {reaction}.": (
            event and not does.on_hit and does.attack and not does.timing
        ),
        "“counter” is for when a foe casts.": does.every(tree.Counter) and event != "casts",
        f"“take the hit” is for {reaction}, when an ally is hit, and does nothing else.": (
            does.every(tree.Intercept)
            and (event != "ally struck" or not timing.reaction or does.outcomes[1:])
        ),
        "“extra attack” and “summon” are for its user. Write self, or make that a part of "
        "its own.": (
            (does.every(tree.StrikeAgain) or does.every(tree.Summon)) and does.aim.side != "self"
        ),
        "An extra attack at once comes on its user's own turn. Give it a duration.": (
            does.every(tree.StrikeAgain)
            and event in ("struck", "missed", "ally struck", "damaged", "casts", "falls")
        ),
        "“this attack” is for a guard, as in when hit, +3 ac.": (
            this_attack
            and (
                not (event in ("struck", "ally struck") and does.guards)
                or any(map(tree.needs_turns, does.outcomes))
            )
        ),
        "The attack is already rolled. Write a bonus such as +3 ac, or give it a duration.": (
            this_attack and {"attackers", tree.MISS_CHANCE}.intersection(rolled)
        ),
    }


def _of_endings(does: Mechanics) -> dict[str, object]:
    leaves = does.duration is not None
    numbers = does.every(tree.Modify) or any(e.each_round for e in does.every(tree.Harm))
    return {
        "“save ends” repeats the line's save. Give it one, as in body save ends or will save "
        "ends.": ("save ends" in does.endings and (not does.save or does.save.contested)),
        "An ending needs something that lasts, such as a condition or a modifier.": (
            (does.endings or does.then or does.called) and not leaves
        ),
        "“while held” needs grappled, or if target is in its grip.": (
            "while held" in does.endings
            and tree.Afflict("grappled") not in does.outcomes
            and does.proviso != tree.Proviso(True, ("in its grip",))
        ),
        "“stacks” needs a modifier, or damage each round.": does.stacks and not numbers,
        "What is summoned is the whole of its part. Put the rest after a semicolon, with self.": (
            does.every(tree.Summon)
            and (does.outcomes[1:] or {*does.endings} - {"concentration"} or does.then)
        ),
    }


def _of_limits(does: Mechanics) -> dict[str, object]:
    bonuses: list[tree.Modify | tree.GiveEdge] = [
        *does.every(tree.Modify),
        *does.every(tree.GiveEdge),
    ]
    faults: dict[str, object] = {}
    for each in bonuses:
        never = each.what in _NEVER_LIMITED or (
            each.what in _SCORES and isinstance(each, tree.Modify)
        )
        is_passive = each.what in ("ac", "attackers", "crit", tree.MISS_CHANCE)
        if (each.versus or each.when) and (never or (each.when and is_passive)):
            faults[f"A modifier to {each.what} cannot be limited in that way. Make it a note."] = (
                True
            )
    return faults


def _of_targets(words: Vocabulary, does: Mechanics) -> dict[str, object]:
    arms, side = any(map(tree.arms, does.outcomes)), does.aim.side
    boons = [phrase(words, each) for each in does.outcomes if tree.is_boon(each)]
    more_harm = f"For more harm, leave out the plus and write 1 {words.unit[0]} or the like."
    return {
        # It is also why one ability can never set off another without end.
        "“on hit” and “attack” clash: attack already applies the rest on a hit.": (
            does.on_hit and does.attack
        ),
        "Beside “attack”, a bonus would go to whoever is hit. For the roll itself, write attack at "
        f"+2 or attack with advantage. {more_harm}": does.attack and arms,
        "Beside “on hit”, a bonus comes too late for that hit. For its user's later attacks, add "
        f"self. {more_harm}": does.on_hit and arms and side == "foe",
        "“attack” and “self” clash. Aim it at a foe.": does.attack and side == "self",
        "An ally needs no attack or touch to be reached. Leave that out.": (
            does.attack and side == "ally"
        ),
        f"“{', '.join(boons)}” would go to a foe, since all of a part lands on the same targets. "
        "Write self, 1 ally or 1 creature, or put it after “; self,”.": (boons and side == "foe"),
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
            and not (does.is_story or does.trigger or does.every(tree.Summon))
            and tree.Displace("teleport") not in does.outcomes
        ),
        "“on hit” works on whoever is hit. Leave the range out.": does.on_hit and has_range,
        "Nobody can push or pull themselves. Aim it at a foe.": (
            does.aim.side == "self" and any(map(tree.is_hostile, does.every(tree.Displace)))
        ),
    }


def _of_rolls(words: Vocabulary, does: Mechanics, timing: Timing) -> dict[str, object]:
    harms = any(not harm.each_round for harm in does.every(tree.Harm))
    harms = harms or any(isinstance(each, tree.Drain | tree.Sap) for each in does.outcomes)
    return {
        "“attack” needs an action or a reaction, and cannot be made as a round starts.": (
            does.attack and timing.whole_round
        ),
        f"“attack” and “{does.timing}” clash, since each has its own roll.": (
            does.attack and timing.check
        ),
        "A save that “halves” or is “partial” needs damage. Write negates.": (
            does.save and does.save.result in ("halves", "partial") and not harms
        ),
        "A “dc” needs a save, as in will dc 15 negates.": does.dc
        and (not does.save or does.save.contested),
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
        "Only a spell meets spell resistance.": does.unresisted and timing.verb != "casts",
        f"The tier of “{does.timing}” is its cost. Leave the tier out.": timing.cost and does.tier,
    }


def _of_duration(words: Vocabulary, does: Mechanics, timing: Timing) -> dict[str, object]:
    on_own_turn = does.aim.side == "self" and not (timing.whole_round or timing.reaction)
    is_as_a_turn_starts = does.trigger and does.trigger.event in ("aura", "turn")
    needs_a_turn = any(
        _works_on_its_turn(words, each) or (tree.bears_on_attacks(each) and not on_own_turn)
        for each in does.outcomes
    )
    return {
        "“until next turn” ends as the target's turn starts, which is too soon. Write until "
        "end of next turn.": (
            does.duration == Duration(until="turn") and needs_a_turn and not is_as_a_turn_starts
        ),
        "This round's initiative is already rolled. Write 1 round.": (
            does.duration == Duration(until="round")
            and any(each.what == "initiative" for each in does.every(tree.Modify))
        ),
        "A duration needs something that lasts, such as a condition, a modifier or each round.": (
            does.duration
            and not any(map(tree.lasts, does.outcomes))
            and (does.outcomes or does.attack)
            and not any(each.pool == "temporary hp" for each in does.every(tree.Restore))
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
