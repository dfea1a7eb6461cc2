"""The shape of a KING round, and what a turn offers."""

from collections.abc import Sequence

from bot.rules.engine import attacks
from bot.rules.engine.game import TurnOption, action_option, friends, opponents
from bot.rules.games.bloodcraft import casting
from bot.rules.games.king import spells, wounds
from bot.rules.games.king.attacks import has_mystic_attack, usual_weapon
from bot.rules.games.king.sheet import KingCampaign, KingCreature, KingScene, Spell
from bot.rules.state.combat import Step
from bot.rules.state.options import AttackOptions


def round_plan(campaign: KingCampaign) -> list[Step]:
    """Foes with a Leader declare knowing the order. Without one, before it exists."""
    if campaign.rules.phase_order == "tactics_first":
        return ["foes", "party", "initiative", "reveal"]
    if any(each.role == "leader" and each.up and not each.hidden for each in campaign.combatants):
        return ["initiative", "foes", "party", "reveal"]
    return ["foes", "initiative", "party", "reveal"]


def start_turn(scene: KingScene, who: KingCreature) -> bool:
    if who.life == "dying":
        scene.say(who, " is dying, and the turn passes.", style="aside")
        wounds.tick(scene, who, 1)
    return True


def offers(campaign: KingCampaign, members: Sequence[KingCreature]) -> list[TurnOption]:
    who = members[0]
    found: list[TurnOption] = []
    if declarer := next((m for m in members if m.fight.pick and m.fight.pick.pending), None):
        found += _declared(campaign, declarer)
    if who.casts_undeclared:
        powers = [(n, spell) for n, spell in enumerate(who.spells) if spell.kind == "spell"]
        found += [_spell(campaign, who, spell, f"power{n}") for n, spell in powers[:10]]
    mystic = has_mystic_attack(who)
    if who.weapons or not mystic:
        found += attacks.offer(campaign, members, AttackOptions(), usual_weapon(who))
    if mystic:
        menus = attacks.offer(campaign, members, AttackOptions(kind="mystic"), "")
        found += [menu._replace(folded=bool(who.weapons)) for menu in menus]
    if dying := [each for each in friends(campaign, who) if each.life == "dying"]:
        found.append(action_option("Stabilize", dying))
    return [*found, action_option("Dodge")]


def _declared(campaign: KingCampaign, who: KingCreature) -> list[TurnOption]:
    pick = who.fight.pick
    assert pick
    if pick.stat == "vit":
        return [casting.offer(campaign, who, pick.name)]
    spell = spells.entry_for(who, pick)
    button = _spell(campaign, who, spell, "cast")
    near = opponents(campaign, who) if spell.effect == "damage" else friends(campaign, who)
    # The menu holds the likely targets, and the button everyone.
    menu = button._replace(key="aim", targets=near, folded=False)
    return [menu, button] if button.targets and near else [button]


def _spell(campaign: KingCampaign, who: KingCreature, spell: Spell, key: str) -> TurnOption:
    aimed = spell.effect != "other" or spell.save
    everyone = [*opponents(campaign, who), *friends(campaign, who)] if aimed else []

    def deed(
        scene: KingScene, members: Sequence[KingCreature], targets: Sequence[KingCreature]
    ) -> None:
        spells.cast(scene, scene[who.id], spell.name, None, targets)

    verb = "Cast" if spell.kind == "spell" else "Unleash"
    offer = TurnOption(
        key, f"{verb} {spell.name}", deed, everyone, len(everyone), prefix=spell.name
    )
    return offer._replace(folded=True, secret=key != "cast")
