"""A character who goes where another does, and is played by that one's player."""

from bot.actions.core import finding
from bot.actions.core.member import Member
from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import Creature
from bot.text.cleaning import fold
from bot.text.refusal import Refusal


def of(scene: Scene, master: Creature) -> list[Creature]:
    return [hero for hero in scene.heroes if hero.companion_of == master.id]


def master_named(member: Member, name: str) -> Creature | None:
    """None is nobody's."""
    if fold(name) == "none":
        return None
    master = finding.one(finding.some(member, name))
    if not master.is_hero or master.companion_of:
        raise Refusal(f"{master.name} cannot have a companion. Name a player's own character.")
    if master.owner != member.user:
        member.require_gm("give a companion to someone else's character")
    return master


def bind(scene: Scene, companion: Creature, master: Creature | None) -> None:
    if not master:
        if not companion.companion_of:
            raise Refusal(f"{companion.name} is nobody's companion as it is.")
        companion.companion_of = None
        scene.say(companion, " is nobody's companion now.")
        return
    if companion is master or of(scene, companion):
        raise Refusal(f"{companion.name} cannot be both a companion and a master.")
    companion.companion_of = master.id
    companion.owner, companion.borrower = master.owner, master.borrower
    active = scene.settings.active
    for user in [user for user, hero in active.items() if hero == companion.id]:
        del active[user]
        if user in (master.owner, master.borrower):
            active[user] = master.id
    scene.say(companion, " is now ", master, "'s companion.")
