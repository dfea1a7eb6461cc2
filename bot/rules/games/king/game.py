"""KING, as the shared machinery sees it."""

from collections.abc import Mapping
from typing import Any

import data
from bot.rules.engine.aftermath import Dying
from bot.rules.engine.game import Game, Stock, WordList
from bot.rules.engine.rolls import Mod
from bot.rules.games.bloodcraft.casting import Overreach, Stray
from bot.rules.games.king import (
    actions,
    attacks,
    checks,
    conditions,
    gm_edits,
    injuries,
    maneuvers,
    recovery,
    spells,
    summary,
    tables,
    turns,
    wounds,
)
from bot.rules.games.king.bloodcraft import KingBlood
from bot.rules.games.king.disruption import Disrupted
from bot.rules.games.king.house_rules import KingRules
from bot.rules.games.king.sheet import KingCampaign, KingCreature, Weapon, label


class King(Game[KingCreature, KingRules]):
    key = "king"
    title = "KING"
    creature = KingCreature
    house_rules = KingRules
    weapon = Weapon
    choices = (
        checks.OpenPool
        | Disrupted
        | injuries.InjuryChoice
        | spells.Miscast
        | recovery.Recovering
        | Overreach
        | Stray
        | Dying
    )
    blood = KingBlood()
    stock = data.load("king_stock", Stock[KingCreature])
    stats = tables.STATS
    worth_confirming = ("pool_success", "vigor_regain", "attack_roll", "phase_order")
    harm_unit = ("wound", "wounds")
    secret_fields = frozenset({"timer"})
    tie_die = 1000
    newcomers_wait = True
    free_text_picks = False

    gauges = staticmethod(summary.gauges)
    health = staticmethod(summary.health)
    marks = staticmethod(summary.marks)
    ailments = staticmethod(summary.ailments)
    sheet = staticmethod(summary.sheet)
    calling = staticmethod(summary.calling)
    settle = staticmethod(gm_edits.settle)
    read_spell = staticmethod(spells.read_entry)
    plan = staticmethod(checks.plan)
    attempt = staticmethod(checks.attempt)
    commit_to_attack = staticmethod(attacks.commit)
    usual_weapon = staticmethod(attacks.usual_weapon)
    bound_to = staticmethod(attacks.provoker)
    plan_attack = staticmethod(attacks.plan)
    strike = staticmethod(attacks.strike)
    act = staticmethod(actions.act)
    cast = staticmethod(spells.cast)
    damage = staticmethod(recovery.damage)
    heal = staticmethod(recovery.heal)
    rest = staticmethod(recovery.rest)
    set_value = staticmethod(gm_edits.set_value)
    stabilize = staticmethod(wounds.stabilize)
    revive = staticmethod(wounds.revive)
    tick_dying = staticmethod(wounds.tick)
    afflict = staticmethod(conditions.afflict)
    roll_injury = staticmethod(injuries.roll)
    add_injury = staticmethod(injuries.add)
    treat_injury = staticmethod(injuries.treat)
    remove_injury = staticmethod(injuries.remove)
    helpless = staticmethod(conditions.helpless)
    round_plan = staticmethod(turns.round_plan)
    tactical_phase = staticmethod(maneuvers.regain_vigor)
    pick_options = staticmethod(maneuvers.options)
    read_pick = staticmethod(maneuvers.read)
    apply_pick = staticmethod(maneuvers.take_effect)
    start_turn = staticmethod(turns.start_turn)
    offers = staticmethod(turns.offers)

    def secrets(self, who: KingCreature) -> list[str]:
        return [f"Death timer {who.timer}"] if who.life == "dying" else []

    def entries(self, who: KingCreature, kind: str) -> list[Any]:
        if kind == "skill":
            raise self.lacks("skills")
        return who.weapons if kind == "weapon" else who.spells

    def has_bloodcraft(self, rules: KingRules) -> bool:
        return rules.bloodcraft == "on"

    def rerolls_initiative(self, rules: KingRules) -> bool:
        return True

    def has_declarations(self, rules: KingRules) -> bool:
        return True

    def shows_foes(self, rules: KingRules) -> bool:
        return rules.enemy_tactics == "shown"

    def initiative(self, who: KingCreature) -> list[Mod]:
        return [Mod("", 1, 8), who.die("mind")]

    def tie_breaks(self, who: KingCreature) -> list[int]:
        return [who.mind, int(who.in_party)]

    def enter_fight(self, who: KingCreature) -> None:
        who.vigor = who.vigor_cap if who.up else 0

    def leave_fight(self, who: KingCreature) -> None:
        who.vigor, who.banked = 0, []

    def actions_left(self, who: KingCreature) -> list[str]:
        return [] if who.fight.used else ["action"]

    def modifiable(self, campaign: KingCampaign) -> Mapping[str, str]:
        stats = checks.stats(campaign)
        rolls = (f"{stat} {kind}" for stat in stats.values() for kind in ("check", "save"))
        others = {"crit": "crit", "crit range": "crit", "wounds": "damage"}
        return stats | {roll + end: roll for roll in rolls for end in ("", "s")} | others

    def words(
        self, campaign: KingCampaign, topic: WordList, who: KingCreature | None
    ) -> Mapping[str, str]:
        carried = [injuries.row_of(injury) for injury in who.injuries] if who else []
        words: dict[WordList, Mapping[str, str]] = {
            "check": {label(stat): "" for stat in checks.stats(campaign).values()},
            "difficulty": {str(tier): name for name, tier in tables.TIERS.items()},
            "activity": {row.activity: row.name for row in carried if row.die},
            "action": tables.ACTIONS,
            "damage": dict.fromkeys(tables.WOUND_TYPES, ""),
            "pool": recovery.pools(campaign),
            "rest": recovery.RESTS,
            "value": gm_edits.values(campaign),
            "condition": tables.CONDITIONS,
            "weapon": {weapon.name: "" for weapon in who.weapons} if who else {},
            "spell": {spell.name: spell.hint for spell in who.spells} if who else {},
            "injury": {row.name: row.treatment for row in carried},
            "table": dict.fromkeys([*injuries.TABLES, "mixed"], ""),
            "row": {name: f"{each.table} {each.row}" for name, each in injuries.ROWS.items()},
            "litany": dict.fromkeys(injuries.LITANIES, ""),
        }
        return words.get("check" if topic == "save" else topic, {})
