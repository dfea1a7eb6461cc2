"""What a turn brings, holds and offers."""

from collections.abc import Sequence

from bot.rules.engine import attacks
from bot.rules.engine.actions import action_option
from bot.rules.engine.menus import TurnOption
from bot.rules.engine.targeting import friends, opponents
from bot.rules.games.bloodcraft import casting
from bot.rules.games.king import spells, wounds
from bot.rules.games.king.attacks import has_mystic_attack, usual_weapon
from bot.rules.games.king.sheet import KingCreature, KingScene, Spell
from bot.rules.state.options import AttackOptions


def reset(who: KingCreature, *, in_fight: bool) -> None:
    who.vigor = who.vigor_cap if who.up and in_fight else 0
    who.banked = []


def actions_left(who: KingCreature) -> list[str]:
    return [] if who.fight.used else ["action"]


def can_attack(who: KingCreature) -> bool:
    return bool(actions_left(who))


def describe_actions(who: KingCreature) -> str:
    return ""


def start(scene: KingScene, who: KingCreature) -> bool:
    if who.life == "dying":
        scene.say(who, " is dying, and the turn passes.", style="aside")
        wounds.tick_dying(scene, who, 1)
    return True


def options(scene: KingScene, members: Sequence[KingCreature]) -> list[TurnOption]:
    who = members[0]
    found: list[TurnOption] = []
    if declarer := next((m for m in members if m.fight.pick and m.fight.pick.pending), None):
        found += _declared(scene, declarer)
    if who.casts_undeclared:
        powers = [(n, spell) for n, spell in enumerate(who.spells) if spell.kind == "spell"]
        found += [_spell(scene, who, spell, f"power{n}") for n, spell in powers[:10]]
    mystic = has_mystic_attack(who)
    if who.weapons or not mystic:
        found += attacks.turn_option(scene, members, AttackOptions(), usual_weapon(who))
    if mystic:
        menus = attacks.turn_option(scene, members, AttackOptions(kind="mystic"), "")
        found += [menu._replace(folded=bool(who.weapons)) for menu in menus]
    if dying := [each for each in friends(scene, who) if each.life == "dying"]:
        found.append(action_option("Stabilize", dying))
    return [*found, action_option("Dodge")]


def _declared(scene: KingScene, who: KingCreature) -> list[TurnOption]:
    pick = who.fight.pick
    assert pick
    if pick.stat == "vit":
        return [casting.turn_option(scene, who, pick.name)]
    spell = spells.entry_for(who, pick)
    button = _spell(scene, who, spell, "cast")
    near = opponents(scene, who) if spell.effect == "damage" else friends(scene, who)
    # The menu holds the likely targets, and the button everyone.
    menu = button._replace(key="aim", targets=near, folded=False)
    return [menu, button] if button.targets and near else [button]


def _spell(scene: KingScene, who: KingCreature, spell: Spell, key: str) -> TurnOption:
    aimed = spell.effect != "other" or spell.save
    everyone = [*opponents(scene, who), *friends(scene, who)] if aimed else []

    def take(
        scene: KingScene, members: Sequence[KingCreature], targets: Sequence[KingCreature]
    ) -> None:
        spells.cast(scene, scene[who.id], spell.name, None, targets)

    verb = "Cast" if spell.kind == "spell" else "Unleash"
    option = TurnOption(
        key, f"{verb} {spell.name}", take, everyone, len(everyone), prefix=spell.name
    )
    return option._replace(folded=True, secret=key != "cast")
