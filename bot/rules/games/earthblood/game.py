"""Earthblood, as the shared machinery sees it."""

from collections.abc import Mapping
from typing import Any

import data
from bot.rules.engine.aftermath import Dying
from bot.rules.engine.game import Game, PickOption, Stock, WordList
from bot.rules.engine.rolls import Mod
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.casting import Overreach, Stray
from bot.rules.games.bloodcraft.tables import DIFFICULTIES
from bot.rules.games.earthblood import (
    actions,
    attacks,
    checks,
    conditions,
    harm,
    healing,
    summary,
    tables,
    turns,
)
from bot.rules.games.earthblood.bloodcraft import EarthBlood
from bot.rules.games.earthblood.house_rules import EarthRules
from bot.rules.games.earthblood.sheet import EarthCampaign, EarthCreature, EarthScene, Weapon
from bot.rules.state.creature import Pick
from bot.text.names import head
from bot.text.refusal import Refusal


class Earthblood(Game[EarthCreature, EarthRules]):
    key = "earthblood"
    title = "Earthblood"
    creature = EarthCreature
    house_rules = EarthRules
    weapon = Weapon
    choices = Overreach | Stray | Dying
    blood = EarthBlood()
    stock = data.load("earthblood_stock", Stock[EarthCreature])
    stats = tables.ABILITIES
    worth_confirming = ("bloodcraft_dc", "vit_pool", "overreach_corruption", "death_at")
    harm_unit = ("HP", "HP")
    tie_die = 20
    newcomers_wait = False
    free_text_picks = True

    gauges = staticmethod(summary.gauges)
    health = staticmethod(summary.health)
    marks = staticmethod(summary.marks)
    ailments = staticmethod(vitality.ailments)
    sheet = staticmethod(summary.sheet)
    calling = staticmethod(summary.calling)
    settle = staticmethod(harm.settle_sheet)
    read_skill = staticmethod(checks.read_skill)
    plan = staticmethod(checks.plan)
    attempt = staticmethod(checks.attempt)
    swings = staticmethod(attacks.swings)
    commit_to_attack = staticmethod(attacks.commit)
    usual_weapon = staticmethod(attacks.usual_weapon)
    plan_attack = staticmethod(attacks.plan)
    strike = staticmethod(attacks.strike)
    act = staticmethod(actions.act)
    damage = staticmethod(healing.damage)
    heal = staticmethod(healing.heal)
    rest = staticmethod(healing.rest)
    set_value = staticmethod(healing.set_value)
    stabilize = staticmethod(harm.stabilize)
    revive = staticmethod(harm.revive)
    tick_dying = staticmethod(harm.tick)
    afflict = staticmethod(harm.afflict)
    effects = staticmethod(conditions.active)
    helpless = staticmethod(conditions.helpless)
    round_plan = staticmethod(turns.round_plan)
    start_turn = staticmethod(turns.start_turn)
    actions_left = staticmethod(conditions.actions_left)
    describe_actions = staticmethod(conditions.describe_actions)
    offers = staticmethod(turns.offers)

    def entries(self, who: EarthCreature, kind: str) -> list[Any]:
        if kind == "spell":
            raise self.lacks("spells but Bloodcraft")
        return who.weapons if kind == "weapon" else who.skills

    def has_bloodcraft(self, rules: EarthRules) -> bool:
        return True

    def rerolls_initiative(self, rules: EarthRules) -> bool:
        return rules.reroll_initiative == "on"

    def has_declarations(self, rules: EarthRules) -> bool:
        return rules.declarations == "on"

    def initiative(self, who: EarthCreature) -> list[Mod]:
        return [Mod("", 1, 20), *conditions.ability(who, "dex")]

    def can_attack(self, who: EarthCreature) -> bool:
        return "standard" in conditions.actions_left(who)

    def tie_breaks(self, who: EarthCreature) -> list[int]:
        return [
            who.dexterity + sum(each.modifiers.get("dex", 0) for each in conditions.active(who))
        ]

    def pick_options(self, campaign: EarthCampaign, who: EarthCreature) -> list[PickOption]:
        return [
            PickOption(name, section="quick") for name in ("Attack", "Bloodcraft", "Move", "Wait")
        ]

    def read_pick(
        self, scene: EarthScene, who: EarthCreature, maneuver: str, tier: int | None, detail: str
    ) -> Pick:
        if tier is not None:
            raise Refusal("Earthblood's declarations have no tier. Leave it out.")
        return Pick(name=head(maneuver), detail=detail)

    def modifiable(self, campaign: EarthCampaign) -> Mapping[str, str]:
        names = [*tables.ABILITIES, *tables.SAVES, *tables.SKILLS, "skill", "bloodcraft", "crit"]
        long = {name: ability for ability, name in tables.FIELDS.items()}
        saves = {f"{name} save{end}": name.lower() for name in tables.SAVES for end in ("", "s")}
        return {name: name.lower() for name in names} | long | saves | {"skills": "skill"}

    def words(
        self, campaign: EarthCampaign, topic: WordList, who: EarthCreature | None
    ) -> Mapping[str, str]:
        own = {skill.name: f"ranks {skill.ranks}" for skill in who.skills} if who else {}
        skills = own | {name: own.get(name, "") for name in tables.SKILLS}
        words: dict[WordList, Mapping[str, str]] = {
            "check": {each.upper(): "" for each in tables.ABILITIES} | skills,
            "save": {name: ability.upper() for name, ability in tables.SAVES.items()},
            "difficulty": {str(dc): name for name, dc in DIFFICULTIES.items()},
            "action": tables.ACTIONS,
            "damage": harm.KINDS,
            "pool": healing.POOLS,
            "rest": healing.RESTS,
            "value": healing.VALUES,
            "condition": {name: condition.effect for name, condition in tables.CONDITIONS.items()},
            "weapon": {weapon.name: weapon.damage for weapon in who.weapons} if who else {},
            "skill": skills,
        }
        return words.get(topic, {})
