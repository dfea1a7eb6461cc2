"""Resolving spells and a tree's Declared Maneuvers, in a fight and out of one."""

import re
from collections.abc import Sequence
from typing import Literal

from bot.rules.engine import choices, roster
from bot.rules.engine.choices import Choice, Option
from bot.rules.engine.declarations import PASS
from bot.rules.engine.recorder import Part, joined
from bot.rules.engine.reports import report
from bot.rules.engine.rolls import make_test
from bot.rules.engine.targeting import check_aim
from bot.rules.games.bloodcraft.tables import POWERS
from bot.rules.games.king import checks, conditions, disruption, wounds
from bot.rules.games.king.ability_tests import ability_test
from bot.rules.games.king.sheet import KingCreature, KingScene, Spell, Tier, read_wound_type
from bot.rules.games.king.tables import MANEUVERS, STATS
from bot.rules.state.creature import Pick
from bot.rules.state.damage import PendingDamage
from bot.rules.state.facts import Spent
from bot.rules.state.model import Id, many
from bot.rules.state.options import SpellEntry
from bot.text import limits
from bot.text.cleaning import fold
from bot.text.names import choose, choose_word, exact, find, head, read_name
from bot.text.numbers import within
from bot.text.refusal import Refusal


def read(who: KingCreature, given: SpellEntry) -> Spell:
    name = read_name(given.name)
    if exact(name, dict.fromkeys([*MANEUVERS, *POWERS, PASS], True)):
        raise Refusal(f"{name} is already a Maneuver. Give this one another name.")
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


def entry_for(who: KingCreature, pick: Pick) -> Spell:
    """What is not on the sheet resolves in the story alone."""
    saved = exact(pick.name, {spell.name: spell for spell in who.spells})
    return saved or Spell(name=pick.name[: limits.NAME], tier=pick.tier, effect="other")


def cast(
    scene: KingScene,
    who: KingCreature,
    name: str,
    tier: int | None,
    targets: Sequence[KingCreature],
) -> None:
    choices.default_for(scene, who)
    spell, declared = _which(who, name, tier)
    if declared and tier not in (None, declared.tier):
        raise Refusal(f"{spell.name} was declared at Tier {declared.tier}. Leave the tier out.")
    tier = within((declared or spell).tier if tier is None else tier, 1, 5, "A tier")
    if spell.effect == "damage" and not targets:
        raise Refusal(f"Whom does {spell.name} strike? Name them in targets.")
    if spell.effect in ("heal", "vigor"):
        targets = targets or [who]
    if not scene.under_way(who):
        conditions.check_able(scene, who)
        if not who.tree_stat:
            scene.forbid(f"{who.name} is no caster. Set one with /character edit field:caster.")
        at = [target.id for target in targets]
        Miscast(kind="miscast", owner=who.id, spell=spell, tier=tier, at=at).roll(scene)
        return
    if spell.effect == "damage":
        check_aim(scene, who, targets)
    if declared:
        if not resolve_declared(scene, who, declared):
            return
    else:
        if not (who.casts_undeclared and spell.kind == "spell"):
            scene.forbid(f"{who.name} has not declared {spell.name} this round, so cannot cast it.")
        conditions.spend_action(scene, who)
    _take_effect(scene, who, spell, tier, targets)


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


def _which(who: KingCreature, name: str, tier: int | None) -> tuple[Spell, Pick | None]:
    pick = who.fight.pick if who.fight.pick and who.fight.pick.tier else None
    known = {spell.name: spell for spell in who.spells if spell.kind != "instant"}
    if pick:
        known[pick.name] = entry_for(who, pick)
    if not name and not pick:
        raise Refusal(f"{who.name} has nothing declared. Name the spell.")
    name = name or (pick.name if pick else "")
    spell = exact(name, known) if tier else find(name, known, "spell")
    if not spell and tier:
        spell = Spell(name=read_name(head(name)), effect="other")
    if not spell:
        try:
            spell = choose(name, known, f"spell of {who.name}'s")
        except Refusal as refusal:
            raise Refusal(f"{refusal} Give a tier, or save it with /character spell add.") from None
    if spell.name in POWERS and pick and pick.stat == "vit":
        raise Refusal(f"{spell.name} is Bloodcraft. Resolve it with /bloodcraft.")
    return spell, pick if pick and fold(pick.name) == fold(spell.name) else None


def _take_effect(
    scene: KingScene, who: KingCreature, spell: Spell, tier: int, targets: Sequence[KingCreature]
) -> None:
    roster.unhide_if_seen(scene, [who, *targets])
    aim: list[Part] = [" on ", *joined(targets)] if 0 < len(targets) < 5 else []
    verb = "casts" if spell.kind == "spell" else "unleashes"
    scene.say(who, f" {verb} {spell.name} (Tier {tier})", *aim, ".")
    amount = spell.amount(tier)
    damage = PendingDamage(
        name=spell.name,
        source=who.id,
        amount=amount,
        type=spell.type or "",
        save=spell.save or "",
        tier=tier,
    )
    for target in targets:
        if spell.effect == "heal":
            wounds.mend(scene, target, amount)
        elif spell.effect == "vigor":
            wounds.regain_vigor(scene, target, amount)
        elif spell.effect == "damage":
            checks.land(scene, target, damage)
        elif spell.save:
            checks.land(scene, target, damage.model_copy(update={"amount": 0}))
    if targets and spell not in who.spells:
        scene.say("It is not on the sheet, so /damage or /heal applies it.", style="aside")


class Miscast(Choice):
    """A spell out of combat, whose test has failed."""

    kind: Literal["miscast"]
    spell: Spell
    tier: Tier
    at: list[Id] = many(limits.CHARACTERS + limits.COMBATANTS)
    rerolled: bool = False

    summary = "whether to save a failed spell"

    def roll(self, scene: KingScene) -> None:
        who = scene[self.owner]
        stat = (who.casting_stat if self.spell.kind == "spell" else None) or who.tree_stat or "mind"
        if make_test(scene, who, ability_test(who, f"{self.spell.name} test", stat, self.tier))[0]:
            _take_effect(scene, who, self.spell, self.tier, scene.each(self.at))
        elif len(self.options(scene)) > 1:
            choices.ask(scene, self, who, f" can still save {self.spell.name}.")
        else:
            self.answer(scene, None)

    def options(self, scene: KingScene) -> list[Option]:
        who = scene[self.owner]
        pay = [Option("pay", f"Pay {self.tier} stamina")] * (who.up and who.stamina >= self.tier)
        fate = [Option("fate", "Spend Fate to reroll")] * (
            who.fate_points > 0 and not self.rerolled
        )
        return [*pay, *fate, Option("accept", "Let it fail")]

    def answer(self, scene: KingScene, key: str | None) -> None:
        who = scene[self.owner]
        if key == "pay":
            who.stamina -= self.tier
            report(scene, who, Spent(resource="stamina", amount=self.tier), show=["Stamina"])
            _take_effect(scene, who, self.spell, self.tier, scene.each(self.at))
        elif key == "fate":
            who.fate_points -= 1
            self.rerolled = True
            report(scene, who, Spent(resource="Fate", amount=1, purpose="to reroll"), show=["Fate"])
            self.roll(scene)
        else:
            scene.say(who, f"'s {self.spell.name} fails.")
