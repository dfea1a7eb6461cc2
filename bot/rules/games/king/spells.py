"""Resolving spells and a tree's Declared Maneuvers, in a fight and out of one."""

import re
from collections.abc import Sequence
from typing import Literal

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Usable
from bot.rules.engine.core import choices, stages
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.plans import Test
from bot.rules.engine.core.reports import report
from bot.rules.engine.fight import rounds
from bot.rules.engine.fight.declarations import PASS
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import aiming
from bot.rules.engine.rolling.rolls import make_test
from bot.rules.games.bloodcraft import casting
from bot.rules.games.bloodcraft.tables import SPELLINGS
from bot.rules.games.king import conditions, disruption
from bot.rules.games.king.ability_tests import ability_test
from bot.rules.games.king.sheet import KingCreature, KingScene, read_wound_type
from bot.rules.games.king.tables import MANEUVERS, STATS
from bot.rules.state.creature import Pick
from bot.rules.state.facts import Spent
from bot.rules.state.options import SpellEntry, UseOptions
from bot.rules.state.steps import Step, Use
from bot.text import limits
from bot.text.cleaning import name_key
from bot.text.names import choose, choose_word, exact, find, head, read_name, same_name
from bot.text.numbers import within
from bot.text.refusal import Refusal

DECLARED = ("spell", "maneuver")  # The timings that have a tier.


def check_name(name: str) -> None:
    if exact(name, dict.fromkeys([*MANEUVERS, *SPELLINGS, PASS], True)):
        raise Refusal(f"{name} is already a Maneuver. Give this one another name.")


def on_sheet(scene: KingScene, who: KingCreature) -> list[Usable]:
    """Its spells, and its tree's Maneuvers."""
    own = uses.own(scene.game, who)
    return [each for each in own if each.does.timing in (*DECLARED, "instant")]


def line(who: KingCreature, given: SpellEntry) -> str:
    """With no amount it goes by the tier. It names no side, since the options give none."""
    if not (who.caster if given.kind == "spell" else who.tree_stat):
        field = "caster" if given.kind == "spell" else "tree"
        raise Refusal(f"{who.name} has no {field}. Set one with /character edit field:{field}.")
    if not given.effect and re.search(r"(?i)\b(heal|cure|mend)", given.name):
        raise Refusal(f"Does {given.name} heal, or deal damage? Say which in effect.")
    harms = given.kind == "spell" or given.amount is not None or given.type or given.save
    effect = given.effect or ("damage" if harms else "other")
    tier = within(1 if given.tier is None else given.tier, 1, 5, "A tier")
    amount = 1 if given.amount is None else within(given.amount, 0, 100, "Wounds")
    kind = read_wound_type(given.type) if given.type else ""
    if given.save and effect in ("heal", "vigor"):
        raise Refusal("Nobody saves against healing. Leave save out.")
    if effect == "other" and given.amount:
        raise Refusal("With effect:other it deals and heals nothing. Leave wounds out.")
    is_tiered = given.kind != "instant" or given.tier
    phrases = [given.kind, "creatures", f"tier {tier}" if is_tiered else ""]
    if given.save:
        phrases.append(f"{choose_word(given.save, STATS, 'save')} save")
    if amount and effect != "other":
        outcome = {"damage": "{} {} wounds", "heal": "heal {} wounds", "vigor": "restore {} vigor"}
        phrases.append(outcome[effect].format(amount, kind) + " per tier" * (given.amount is None))
    if kind and not (amount and effect == "damage"):
        phrases.append(f"note: {kind}")
    return ", ".join(filter(None, phrases))


def named(scene: KingScene, who: KingCreature, name: str) -> Usable:
    """By its whole name. What is not on the sheet resolves in the story alone."""
    own = {each.name: each for each in uses.own(scene.game, who) if each.does.timing in DECLARED}
    return same_name(name, own) or uses.unsaved(scene.game, name[: limits.NAME], "spell, creatures")


def tested_stat(who: KingCreature, timing: str) -> str | None:
    return (who.casting_stat if timing == "spell" else None) or who.tree_stat


def check_tier(scene: KingScene, who: KingCreature, usable: Usable, tier: int) -> None:
    """`usable` has its own tier. One that does as much at any tier cannot be cast below that."""
    does = usable.does
    scales = all(
        isinstance(e, tree.Harm | tree.Restore) and e.amount.per_tier for e in does.outcomes
    )
    if tier < does.tier and (does.attack or does.duration or not scales):
        scene.forbid(f"{usable.name} is Tier {does.tier}, and cannot be cast lower.")
    if tier > who.tier and scene.rules.high_spells == "refused":
        scene.forbid(f"{usable.name} at Tier {tier} is above {who.name}'s Tier {who.tier}.")


def cast(
    scene: KingScene,
    who: KingCreature,
    name: str,
    tier: int | None,
    targets: Sequence[KingCreature],
) -> None:
    """For `/cast`."""
    usable = named(scene, who, _which(scene, who, name, tier))
    stages.take(scene, uses.step_for(who, usable, targets, UseOptions(tier=tier)))


def begin(scene: KingScene, who: KingCreature, usable: Usable, step: Use) -> Sequence[Step]:
    """In a fight it needs no roll, but a declaration. Outside one it needs an ability test."""
    name, pick = usable.name, who.fight.pick
    declared = pick if pick and pick.tier and name_key(pick.name) == name_key(name) else None
    if declared:
        if step.options.tier not in (None, declared.tier):
            raise Refusal(f"{name} was declared at Tier {declared.tier}. Leave the tier out.")
        step.options = UseOptions(tier=declared.tier, edge=step.options.edge)
        step.targets = step.targets or [e.id for e in scene.each(declared.at) if not e.gone]
    uses.check(scene, who, usable)
    if not declared:
        check_tier(scene, who, named(scene, who, name), usable.does.tier)
    if not scene.under_way(who):
        conditions.check_able(scene, who)
        rounds.check_turn(scene, who)
        if not who.tree_stat and not usable.stored:
            scene.forbid(f"{who.name} is no caster. Set one with /character edit field:caster.")
        return aiming.aimed(scene, usable, step).then("cast")
    if not declared:
        if not (who.casts_undeclared and usable.does.timing == "spell"):
            scene.forbid(f"{who.name} has not declared {name} this round, so cannot cast it.")
        conditions.spend_action(scene, who)
    # Before any check that is still owed is rolled, since a refusal would discard that roll.
    aiming.aimed(scene, usable, step)
    return (
        _works(scene, usable, step)
        if not declared or resolve_declared(scene, who, declared)
        else ()
    )


def _works(scene: KingScene, usable: Usable, step: Use) -> Sequence[Step]:
    if step.targets and not usable.stored:
        scene.say(
            f"{usable.name} is not on the sheet, so /damage or /heal applies it.", style="aside"
        )
    return step.then("pay", "take effect")


def resolve_declared(scene: KingScene, who: KingCreature, pick: Pick) -> bool:
    """Spend the action on a Declared Maneuver. False if a check still owed loses it."""
    if not pick.shown:
        raise Refusal("The picks are not yet revealed. A Declared Maneuver resolves on your turn.")
    if pick.state != "ready":
        scene.forbid(f"{who.name}'s {pick.name} is already {pick.state} this round.")
        pick.state = "ready"
    used = who.fight.used
    conditions.spend_action(scene, who)
    disruption.insist(scene, who)
    if not pick.pending:
        who.fight.used = used
        return False
    pick.state = "resolved"
    return True


def _which(scene: KingScene, who: KingCreature, name: str, tier: int | None) -> str:
    """The whole name of the spell that is meant. With a tier, it may be a new one."""
    pick = who.fight.pick if who.fight.pick and who.fight.pick.tier else None
    known = {e.name: e.name for e in uses.known(scene, who) if e.does.timing in DECLARED}
    if pick:
        known[pick.name] = pick.name
    if not name and not pick:
        raise Refusal(f"{who.name} has nothing declared. Name the spell.")
    name = name or (pick.name if pick else "")
    found = (exact(name, known) or read_name(head(name))) if tier else find(name, known, "spell")
    if not found:
        try:
            found = choose(name, known, f"spell of {who.name}'s")
        except Refusal as refusal:
            raise Refusal(f"{refusal} Give a tier, or save it with /character spell add.") from None
    if pick and pick.stat == "vit" and found in casting.powers(scene, who):
        raise Refusal(f"{found} is Bloodcraft. Resolve it with /bloodcraft.")
    return found


def test_outside_a_fight(who: KingCreature, usable: Usable) -> Test:
    stat = tested_stat(who, usable.does.timing) or "mind"
    return ability_test(who, f"{usable.name} test", stat, usable.does.tier)


class Miscast(Choice):
    """A spell out of combat, whose test has failed."""

    kind: Literal["miscast"]
    use: Use
    rerolled: bool = False

    summary = "whether to save a failed spell"

    def roll(self, scene: KingScene) -> Sequence[Step]:
        who, usable = scene[self.owner], uses.usable_of(scene, self.use)
        if make_test(scene, who, test_outside_a_fight(who, usable))[0]:
            return _works(scene, usable, self.use)
        if len(self.options(scene)) > 1:
            choices.ask(scene, self, who, f" can still save {usable.name}.")
        else:
            self.answer(scene, None)
        return ()

    def options(self, scene: KingScene) -> list[Option]:
        who, tier = scene[self.owner], uses.usable_of(scene, self.use).does.tier
        found = []
        if who.up and who.stamina >= tier:
            found.append(Option("pay", f"Pay {tier} stamina"))
        if who.fate_points and not self.rerolled:
            found.append(Option("fate", "Spend Fate to reroll"))
        return [*found, Option("accept", "Let it fail")]

    def answer(self, scene: KingScene, key: str | None) -> None:
        who, usable = scene[self.owner], uses.usable_of(scene, self.use)
        if key == "pay":
            who.stamina -= usable.does.tier
            report(scene, who, Spent(resource="stamina", amount=usable.does.tier), show=["Stamina"])
            stages.run(scene, _works(scene, usable, self.use))
        elif key == "fate":
            who.fate_points -= 1
            self.rerolled = True
            report(scene, who, Spent(resource="Fate", amount=1, purpose="to reroll"), show=["Fate"])
            stages.run(scene, self.roll(scene))
        else:
            scene.tell("spell_fails", who, name=usable.name)
