"""Resolving spells and a tree's Declared Maneuvers, in a fight and out of one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from bot.rules.abilities import tree
from bot.rules.abilities.reading import read as read_line
from bot.rules.abilities.tree import Aim, Amount, Does, Usable
from bot.rules.engine import abilities, aiming, choices, rounds, uses
from bot.rules.engine.choices import Choice, Option
from bot.rules.engine.declarations import PASS
from bot.rules.engine.plans import Test
from bot.rules.engine.reports import report
from bot.rules.engine.rolls import make_test
from bot.rules.games.bloodcraft import casting
from bot.rules.games.bloodcraft.tables import SPELLINGS
from bot.rules.games.king import conditions, disruption
from bot.rules.games.king.ability_tests import ability_test
from bot.rules.games.king.sheet import KingCreature, KingScene, Spell, Tier, read_wound_type
from bot.rules.games.king.tables import MANEUVERS, STATS
from bot.rules.games.king.vocabulary import VOCABULARY
from bot.rules.state.creature import Creature, Pick
from bot.rules.state.effect import Addend
from bot.rules.state.facts import Spent
from bot.rules.state.model import Edge, Id, many
from bot.rules.state.options import SpellEntry, UseOptions
from bot.text import limits
from bot.text.cleaning import name_key
from bot.text.names import choose, choose_word, exact, find, head, read_name, same_name
from bot.text.numbers import within
from bot.text.refusal import Refusal

DECLARED = ("spell", "maneuver")  # The timings that have a tier.


def check_name(name: str) -> None:
    if exact(name, dict.fromkeys([*MANEUVERS, *SPELLINGS, PASS], True)):
        raise Refusal(f"{name} is already a Maneuver. Give this one another name.")


def read(who: KingCreature, given: SpellEntry) -> Spell:
    name = read_name(given.name)
    check_name(name)
    if same_name(name, {each.name: each for each in who.abilities}):
        raise Refusal(f"{who.name} has an ability called {name}. Remove it, or use another name.")
    if not (who.caster if given.kind == "spell" else who.tree_stat):
        field = "caster" if given.kind == "spell" else "tree"
        raise Refusal(f"{who.name} has no {field}. Set one with /character edit field:{field}.")
    if not given.effect and re.search(r"(?i)\b(heal|cure|mend)", name):
        raise Refusal(f"Does {name} heal, or deal damage? Say which in effect.")
    harms = given.kind == "spell" or given.amount is not None or given.type or given.save
    return Spell.model_validate(
        {
            "name": name,
            "kind": given.kind,
            "tier": within(1 if given.tier is None else given.tier, 1, 5, "A tier"),
            "effect": given.effect or ("damage" if harms else "other"),
            "wounds": given.amount and within(given.amount, 0, 100, "Wounds"),
            "type": read_wound_type(given.type) if given.type else None,
            "save": choose_word(given.save, STATS, "save") if given.save else None,
        }
    )


def as_usable(spell: Spell, tier: int, control: str = "") -> Usable:
    """One that was entered by its options, as the line that it stands for."""
    does = _does(spell.kind, spell.effect, tier, spell.amount(tier), spell.type, spell.save)
    return Usable(spell.name, does, control=control, gloss=spell.hint)


@lru_cache(maxsize=512)
def _does(
    kind: str, effect: str, tier: int, wounds: int, wound_type: str | None, save: str | None
) -> Does:
    amount, anyone = Amount((Addend(wounds),)), Aim("creature", None)
    if kind == "instant":
        return Does(kind, anyone)
    if effect in ("heal", "vigor"):
        restore = tree.Restore(amount, "wounds" if effect == "heal" else "vigor")
        return Does(kind, Aim("ally", None), (restore,), tier=tier)
    harm = (tree.Harm(amount, wound_type or ""),) if effect == "damage" and wounds else ()
    saved = tree.Save(save, "halves") if save else None
    return Does(kind, Aim("foe", None) if harm or save else anyone, harm, tier=tier, save=saved)


def at_tier(who: KingCreature, name: str, tier: int | None) -> Usable:
    """By its whole name. What is not on the sheet resolves in the story alone."""
    if spell := same_name(name, {spell.name: spell for spell in who.spells}):
        return as_usable(spell, tier or spell.tier)
    if ability := same_name(name, {each.name: each for each in who.abilities}):
        does = read_line(VOCABULARY, ability.does)
        if does.timing in DECLARED:
            return Usable(ability.name, replace(does, tier=tier or does.tier), ability)
    return as_usable(Spell(name=name[: limits.NAME], effect="other"), tier or 1)


def tested_stat(who: KingCreature, timing: str) -> str | None:
    return (who.casting_stat if timing == "spell" else None) or who.tree_stat


def check_tier(scene: KingScene, who: KingCreature, name: str, tier: int) -> None:
    usual = at_tier(who, name, None)
    if usual.stored and tier < usual.does.tier:  # Its line does as much at any tier.
        scene.forbid(f"{name} is Tier {usual.does.tier}, and cannot be cast lower.")
    if tier > who.tier and scene.rules.high_spells == "refused":
        scene.forbid(f"{name} at Tier {tier} is above {who.name}'s Tier {who.tier}.")


def cast(
    scene: KingScene,
    who: KingCreature,
    name: str,
    tier: int | None,
    targets: Sequence[KingCreature],
) -> None:
    choices.default_for(scene, who)
    resolve(scene, who, _which(scene, who, name, tier), targets, UseOptions(tier=tier))


def resolve(
    scene: KingScene, who: KingCreature, name: str, named: Sequence[Creature], how: UseOptions
) -> None:
    pick = who.fight.pick
    declared = pick if pick and pick.tier and name_key(pick.name) == name_key(name) else None
    if declared and how.tier not in (None, declared.tier):
        raise Refusal(f"{name} was declared at Tier {declared.tier}. Leave the tier out.")
    if how.tier is not None:
        within(how.tier, 1, 5, "A tier")
    usable = at_tier(who, name, declared.tier if declared else how.tier)
    if declared and not named:
        named = [each for each in scene.each(declared.at) if not each.gone]
    uses.check(scene, who, usable)
    if not declared:
        check_tier(scene, who, name, usable.does.tier)
    if not scene.under_way(who):
        conditions.check_able(scene, who)
        rounds.check_turn(scene, who)
        if not who.tree_stat and not usable.stored:
            scene.forbid(f"{who.name} is no caster. Set one with /character edit field:caster.")
        spell = Spell(name=usable.name)
        at = [target.id for target in aiming.aim(scene, who, usable, named)]
        tier = usable.does.tier
        Miscast(kind="miscast", owner=who.id, spell=spell, tier=tier, at=at, edge=how.edge).roll(
            scene
        )
        return
    if not declared:
        if not (who.casts_undeclared and usable.does.timing == "spell"):
            scene.forbid(f"{who.name} has not declared {name} this round, so cannot cast it.")
        conditions.spend_action(scene, who)
    # Before any check that is still owed is rolled, since a refusal would discard that roll.
    targets = aiming.aim(scene, who, usable, named)
    if not declared or resolve_declared(scene, who, declared):
        _take_effect(scene, who, usable, targets, how)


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


def _take_effect(
    scene: KingScene,
    who: KingCreature,
    usable: Usable,
    targets: Sequence[Creature],
    how: UseOptions,
) -> None:
    abilities.resolve(scene, who, usable, targets, how)
    if targets and not usable.stored and all(each.name != usable.name for each in who.spells):
        scene.say("It is not on the sheet, so /damage or /heal applies it.", style="aside")


def test_outside_a_fight(who: KingCreature, usable: Usable) -> Test:
    stat = tested_stat(who, usable.does.timing) or "mind"
    return ability_test(who, f"{usable.name} test", stat, usable.does.tier)


class Miscast(Choice):
    """A spell out of combat, whose test has failed."""

    kind: Literal["miscast"]
    spell: Spell  # Only its name counts, since the sheet has the rest.
    tier: Tier
    at: list[Id] = many(limits.CHARACTERS + limits.COMBATANTS)
    edge: Edge | None = None  # For its attack.
    rerolled: bool = False

    summary = "whether to save a failed spell"

    def _succeed(self, scene: KingScene) -> None:
        who = scene[self.owner]
        usable = at_tier(who, self.spell.name, self.tier)
        _take_effect(scene, who, usable, scene.each(self.at), UseOptions(edge=self.edge))

    def roll(self, scene: KingScene) -> None:
        who = scene[self.owner]
        test = test_outside_a_fight(who, at_tier(who, self.spell.name, self.tier))
        if make_test(scene, who, test)[0]:
            self._succeed(scene)
        elif len(self.options(scene)) > 1:
            choices.ask(scene, self, who, f" can still save {self.spell.name}.")
        else:
            self.answer(scene, None)

    def options(self, scene: KingScene) -> list[Option]:
        who = scene[self.owner]
        found = []
        if who.up and who.stamina >= self.tier:
            found.append(Option("pay", f"Pay {self.tier} stamina"))
        if who.fate_points and not self.rerolled:
            found.append(Option("fate", "Spend Fate to reroll"))
        return [*found, Option("accept", "Let it fail")]

    def answer(self, scene: KingScene, key: str | None) -> None:
        who = scene[self.owner]
        if key == "pay":
            who.stamina -= self.tier
            report(scene, who, Spent(resource="stamina", amount=self.tier), show=["Stamina"])
            self._succeed(scene)
        elif key == "fate":
            who.fate_points -= 1
            self.rerolled = True
            report(scene, who, Spent(resource="Fate", amount=1, purpose="to reroll"), show=["Fate"])
            self.roll(scene)
        else:
            scene.say(who, f"'s {self.spell.name} fails.")
