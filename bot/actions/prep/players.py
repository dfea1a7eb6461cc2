"""Who plays a character: its owner, a borrower, or for now nobody."""

from collections.abc import Sequence

from bot.actions.core import finding
from bot.actions.core.action import action
from bot.actions.core.finding import one
from bot.actions.core.member import Member
from bot.actions.prep import companions
from bot.actions.prep.fights import withdraw
from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.events import Person
from bot.text.refusal import Refusal


def require_owner(member: Member, hero: Creature, verb: str) -> None:
    if not hero.is_hero:
        raise Refusal(f"{hero.name} is no player's character. /combat remove takes it out of play.")
    if hero.owner != member.user:
        member.require_gm(f"{verb} someone else's character")


def _set_players(scene: Scene, hero: Creature, owner: int | None, borrower: int | None) -> None:
    """Whoever no longer has the hero stops acting as it."""
    if (master := scene.get(hero.companion_of)) and owner != master.owner:
        raise Refusal(
            f"{hero.name} is {master.name}'s companion. First use /character edit "
            "field:companion_of value:none."
        )
    for each in (hero, *companions.of(scene, hero)):
        each.owner, each.borrower = owner, borrower
    scene.settings.active = {
        user: each
        for user, each in scene.settings.active.items()
        if each != hero.id or user in (owner, borrower)
    }


def hand_over(member: Member, hero: Creature, player: int | None) -> None:
    require_owner(member, hero, "give away")
    if not player:
        raise Refusal("Mention the new owner in value, with @ and their name.")
    _set_players(member.scene, hero, player, None)
    member.scene.settings.active.setdefault(player, hero.companion_of or hero.id)
    member.scene.say(hero, " now belongs to ", Person(user=player), ".")


@action("/character lend")
def lend(member: Member, player: int | None, who: str | None) -> None:
    lent = [] if player or who else [each for each in member.mine if each.borrower]
    lent = [each for each in lent if member.scene.get(each.companion_of) not in lent]
    hero = one(lent or finding.heroes(member, who))
    if player or hero.borrower != member.user:
        require_owner(member, hero, "lend")
    if not player and not hero.borrower:
        raise Refusal(f"{hero.name} is not lent out. Name a player to lend them to.")
    _set_players(member.scene, hero, hero.owner, None if player == hero.owner else player)
    if hero.borrower:
        member.scene.say(hero, " is lent to ", Person(user=hero.borrower), ".")
    else:
        member.scene.say(hero, " is back with their owner.")


@action("/character use")
def use(member: Member, name: str) -> None:
    assert member.user
    hero = finding.actor(member, name)
    if hero not in member.mine:
        raise Refusal(f"{hero.name} is not yours to play. Name them with who, or /character lend.")
    if hero.companion_of:
        raise Refusal(f"{hero.name} is a companion. Name them with who, or play their turn.")
    member.scene.settings.active[member.user] = hero.id
    member.scene.say("You now play ", hero, ".", to="actor")


@action("/character away")
def away(member: Member, who: str | None) -> None:
    named = _coming_or_going(member, who)
    following = [
        e for hero in named for e in companions.of(member.scene, hero) if e.away == hero.away
    ]
    for hero in {each.id: each for each in (*named, *following)}.values():
        if not hero.is_hero:
            raise Refusal(f"{hero.name} is no player's character. Use /combat remove.")
        hero.away = not hero.away
        if hero.away and member.scene.slot_of(hero):
            withdraw(member, hero)
        if hero.away:
            member.scene.say(hero, " is away. The same command brings them back.")
        elif member.scene.combat:
            member.scene.say(hero, " is back. /combat join brings them into the fight.")
        else:
            member.scene.say(hero, " is back.")


def _coming_or_going(member: Member, who: str | None) -> Sequence[Creature]:
    """`party` is those present, and so with nobody present it is those who are away."""
    absent = [hero for hero in member.scene.heroes if hero.away and not hero.gone]
    if who and finding.means_party(who) and absent and not member.scene.party:
        return member.own(absent)
    return finding.heroes(member, who)
