"""What a turn brings, holds and offers."""

from collections.abc import Sequence

from bot.rules.abilities.tree import Usable
from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.core.targeting import dying_friends, friends, opponents
from bot.rules.engine.fight.actions import action_option
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import aiming, attacks, using
from bot.rules.games.bloodcraft import casting
from bot.rules.games.king import actions, spells
from bot.rules.games.king.attacks import has_mystic_attack, usual_weapon
from bot.rules.games.king.sheet import KingCreature, KingScene
from bot.rules.games.king.tables import ACTIONS
from bot.rules.state.creature import Pick
from bot.rules.state.options import AttackOptions

_ATTACK, _MYSTIC = AttackOptions(), AttackOptions(kind="mystic")
_MOST_WEAPONS = 6  # On a turn's menu. The rest are named in `/attack weapon`.
_DODGE, _STAND_UP = action_option("Dodge"), action_option("Stand up")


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
        scene.tell("turn_passes", who, why="dying")
    return True


def options(
    scene: KingScene,
    members: Sequence[KingCreature],
    *,
    abilities: bool = True,
    others: bool = True,
) -> list[TurnOption]:
    fresh = [member for member in members if not member.fight.used]
    if not fresh:  # They have attacks left over from a target who fell.
        return attacks.turn_option(scene, members, _ATTACK, "")
    found = _declared(scene, fresh) + (using.turn_options(scene, fresh) if abilities else [])
    found += _attacks(scene, members, others=others)
    if dying := dying_friends(scene, fresh[0]):
        found.append(action_option("Stabilize", dying))
    who = fresh[0]
    if pin := who.condition("pinned"):
        holders = scene.each([pin.source]) if pin.source else opponents(scene, who)
        found += [
            action_option("Escape Pin", () if pin.source else holders)._replace(folded=True)
        ] * bool(holders)
    if who.condition("prone") and who.fight.moves >= 0:
        found.insert(0, _STAND_UP)
    return [*found, _DODGE]


def rarer_options(scene: KingScene, who: KingCreature, *, can_run: bool) -> list[TurnOption]:
    def help_(scene: KingScene, _: Sequence[KingCreature], ally: Sequence[KingCreature]) -> None:
        actions.act(scene, who, "Help", ally)

    if who.fight.used:
        return []
    found = [action_option(name) for name in ("Sprint", "Disengage") if can_run]
    if allies := [each for each in friends(scene, who) if each.up and each is not who]:
        found.append(TurnOption("help", "Help", help_, allies))
    return [each._replace(hint=ACTIONS[each.label]) for each in found]


def _attacks(
    scene: KingScene, members: Sequence[KingCreature], *, others: bool
) -> list[TurnOption]:
    who = members[0]
    mystic = has_mystic_attack(who)
    usual = _MYSTIC if mystic and not who.weapons else _ATTACK
    found = attacks.turn_option(scene, members, usual, usual_weapon(who))
    if not found:
        return []
    if mystic and who.weapons:
        menus = attacks.turn_option(scene, members, _MYSTIC, "")
        found += [menu._replace(folded=True) for menu in menus]
    if not others:
        return found
    if not scene.unwatched:
        found += attacks.edge_options(found[0], usual)
    for number, weapon in enumerate(who.weapons[1:_MOST_WEAPONS], 2):
        given = AttackOptions(weapon=weapon.name)
        other = attacks.other_option(
            found[0], f"weapon{number}", f"Attack with {weapon.name}", given
        )
        found.append(other._replace(secret=True))
    return found


def _usable_of(scene: KingScene, who: KingCreature, pick: Pick) -> Usable:
    if pick.stat != "vit":
        return uses.at_tier(spells.named(scene, who, pick.name), pick.tier)
    known = casting.powers(scene, who).get(pick.name)
    return known or casting.improvised(scene, pick.name, pick.tier)


def _declared(scene: KingScene, members: Sequence[KingCreature]) -> list[TurnOption]:
    """The first Declared Maneuver among them. All who declared it resolve it together."""
    picks = [(each, pick) for each in members if (pick := each.fight.pick) and pick.pending]
    if not picks:
        return []
    who, first = picks[0]
    usable = _usable_of(scene, who, first)

    def take(scene: KingScene, _: Sequence[KingCreature], chosen: Sequence[KingCreature]) -> None:
        fallen = [each for each in chosen if not each.up]
        for member, pick in picks:
            left = [each for each in chosen if each.up or (each in fallen and not each.gone)]
            # A Maneuver whose targets have all fallen is kept for others.
            if pick.name == first.name and pick.pending and (left or not chosen):
                using.use(scene, member, _usable_of(scene, member, pick), left)

    offer = using.option(scene, who, usable)._replace(take=take, secret=False, menu="")
    if not aiming.is_aimed(usable):
        return [offer._replace(key="cast")]
    return [offer._replace(key="aim", folded=False)] if offer.targets else []
