"""Making and deleting characters."""

from bot.actions.core import finding, totals
from bot.actions.core.action import action
from bot.actions.core.member import Member
from bot.actions.prep import companions, players
from bot.actions.prep.wanted_foes import check_form
from bot.rules.autoplay import orders
from bot.rules.engine.campaign import levels
from bot.rules.engine.fight import roster
from bot.rules.games.bloodcraft import casting
from bot.rules.state.creature import Creature
from bot.rules.state.events import Person, Said
from bot.sheets import fields
from bot.text import limits
from bot.text.names import by_name, choose, read_name
from bot.text.refusal import Refusal, Stale

OF_BLOODCRAFT = {"vit", "bloodcraft", "max_vit"}


def admit(member: Member, hero: Creature, player: int | None) -> None:
    scene = member.scene
    if len(scene.heroes) >= limits.CHARACTERS:
        raise Refusal(f"A campaign can have at most {limits.CHARACTERS} characters.")
    if player not in (None, member.user):
        member.require_gm("make a character for someone else")
    hero.name, hero.id, hero.owner = (
        finding.check_free(member, hero.name),
        scene.stamp(),
        player or member.user,
    )
    assert hero.owner
    scene.add(hero)
    scene.settings.active[hero.owner] = hero.id
    scene.game.editing.conform(scene, hero)
    words = f" ({scene.game.summary.level_line(hero)}) joins the party, played by "
    said = Said(gauges=scene.game.summary.gauges(scene, hero))
    scene.emit(said, hero, words, Person(user=hero.owner), ".")
    if scene.combat and not scene.combat.round:
        roster.join(scene, hero)
    elif scene.combat:
        scene.say("/combat join brings them into the fight.", style="aside")


@action("/character create")
def create(
    member: Member,
    name: str | None,
    level: int | None,
    stats: str | None,
    template: str | None,
    player: int | None,
) -> None:
    game = member.scene.game
    if template:
        hero = choose(template, by_name(game.stock.heroes), "template").model_copy(deep=True)
        hero.template = hero.name
        hero.name = name or free_name(member, hero.name, player or member.user)
    elif name:
        hero = game.creature(name=read_name(name))
    else:
        raise Refusal("Give the character a name, or choose a template.")
    typed = fields.fill(hero, stats, level)
    levels.grow(game, hero, 1, typed)
    if OF_BLOODCRAFT.intersection(typed):
        casting.require(member.scene)
    check_form(member, hero)
    admit(member, hero, player)
    if template and not name and hero.name[-1].isdigit():
        hint = "That hero was taken, so yours has a number. /character edit field:name changes it."
        member.scene.say(hint, style="aside")
    totals.offer(member, [hero], list(typed))


def free_name(member: Member, template: str, player: int | None) -> str:
    """Several players may pick one ready-made hero. One player who taps twice gets only one."""
    name, number = template, 1
    while holder := finding.name_holder(member, name):
        if holder.owner == player and not holder.gone:
            raise Refusal(
                f"There is already someone called {holder.name}, with the same player. "
                "For a second, use /character create with that template and a name."
            )
        number += 1
        name = f"{template} {number}"
    return name


def to_delete(member: Member, name: str) -> Creature:
    """Whom the question names, since a player cannot undo once someone else has acted."""
    hero = finding.actor(member, name)
    players.require_owner(member, hero, "delete")
    return hero


@action("/character delete")
def delete(member: Member, creature: int) -> None:
    if not (hero := member.scene.get(creature)):
        raise Stale("That character is already deleted.")
    players.require_owner(member, hero, "delete")
    discard(member, hero)
    member.scene.say(hero, " is deleted. /undo brings them back.")


def discard(member: Member, hero: Creature) -> None:
    if member.scene.slot_of(hero):
        roster.remove(member.scene, hero)
    for companion in companions.of(member.scene, hero):
        companion.companion_of = None
    member.scene.delete(hero)
    orders.retarget(member.scene, hero.name, None)
