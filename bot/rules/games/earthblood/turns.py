"""The shape of an Earthblood round, and what a turn brings and offers."""

from collections.abc import Sequence

from bot.rules.engine import attacks
from bot.rules.engine.game import TurnOption, action_option, friends
from bot.rules.engine.rolls import Mod, roll_mods, show
from bot.rules.games.bloodcraft import casting, vitality
from bot.rules.games.bloodcraft.tables import POWERS
from bot.rules.games.earthblood import conditions, harm
from bot.rules.games.earthblood.attacks import deal_damage, swings, usual_weapon
from bot.rules.games.earthblood.sheet import EarthCampaign, EarthCreature, EarthScene
from bot.rules.state.combat import Step
from bot.rules.state.options import AttackOptions

_CONFUSION = ["Attacks self", *["Does nothing"] * 5, *["Attacks the nearest"] * 3, "Acts freely"]


def round_plan(campaign: EarthCampaign) -> list[Step]:
    steps: list[Step] = []
    if campaign.fight.round == 1 or campaign.rules.reroll_initiative == "on":
        steps.append("initiative")
    if campaign.rules.declarations == "on":
        steps += ["party", "reveal"]
    return steps


def start_turn(scene: EarthScene, who: EarthCreature) -> bool:
    harm.tick(scene, who, 1)
    if not who.effect("Confused") or conditions.helpless(who) or who.fight.surprised:
        return True
    rolled = roll_mods(scene, [Mod("", 1, 10)])
    show(
        scene,
        None,
        rolled,
        who,
        " is Confused",
        outcome=_CONFUSION[rolled.total - 1],
        style="brief",
    )
    if rolled.total == 1:
        with scene.concerning(who):
            deal_damage(scene, who, who, AttackOptions())
    if rolled.total <= 6:
        who.fight.used = ["full-round", "swift"]
    return rolled.total > 6


def offers(campaign: EarthCampaign, members: Sequence[EarthCreature]) -> list[TurnOption]:
    who = members[0]
    left = conditions.actions_left(who)
    found: list[TurnOption] = []
    if "standard" in left:
        found += attacks.offer(campaign, members, AttackOptions(), usual_weapon(who))
        if "full-round" in left and swings(who, AttackOptions(kind="full")) > 1:
            found += attacks.offer(campaign, members, AttackOptions(kind="full"), "")
        if dying := [each for each in friends(campaign, who) if each.life == "dying"]:
            found.append(action_option("Stabilize", dying))
        if who.bloodcraft and vitality.pool(campaign, who):
            powers = (casting.offer(campaign, who, name, folded=True) for name in POWERS)
            found += [power._replace(menu="Bloodcraft", secret=True) for power in powers]
    return found + [action_option("Delay")] * (not who.fight.used and not who.hidden)
