"""A foe that turns into another in place of being defeated."""

from bot.rules.engine.campaign import encounters, items, loot
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.reports import report
from bot.rules.engine.fight import declarations, initiative
from bot.rules.state.ability import Item
from bot.rules.state.combat import InitiativeSlot
from bot.rules.state.creature import Creature
from bot.rules.state.facts import Became
from bot.text import limits
from bot.text.cleaning import name_key
from bot.text.wording import quote, shorten

# What belongs to its place in the fight, and not to its sheet.
_KEPT = {"id", "name", "role", "hidden", "fight", "orders", "owner", "borrower", "summoner"}


def take_next(scene: Scene, who: Creature) -> bool:
    """Says whether it has taken another form, with that form's sheet and nothing that befell it."""
    if not who.becomes or who.is_hero or not scene.slot_of(who):
        return False
    form = encounters.foe_called(scene, who.becomes)
    if not form:
        missing = f" was to become {quote(who.becomes)}, but no saved foe has that name."
        scene.say(who, missing, style="aside", to="gm")
        return False
    declarations.lose(scene, who, "they changed")
    scene.choices[:] = [choice for choice in scene.choices if choice.owner != who.id]
    _stand_apart(scene, who)
    was, carried = who.name, _carried_on(scene, who, form)
    summons = [each for each in who.effects if "summoned" in each.traits]
    scene.keep_old_name(who)
    who.fight.form += 1
    who.fight.stopped, who.fight.seen_taken, who.fight.seen_missed = {}, 0, 0
    for field, value in form.fresh():
        if field not in _KEPT:
            setattr(who, field, value)
    who.effects += summons
    who.items += carried
    who.name, who.group = _free_name(scene, who, form.name), form.name
    if not who.in_party and (who.role == "minion" or form.role in ("minion", "leader")):
        who.role = "foe" if form.in_party else form.role
    scene.game.turns.reset(who, in_fight=True)
    report(scene, who, Became(was=was))
    return True


def _carried_on(scene: Scene, who: Creature, form: Creature) -> list[Item]:
    """The rest is loot. The GM says if it is found, since a form is often a copy of the first."""
    names = {name_key(each.name) for each in (*form.abilities, *form.items)}
    kept = [e for e in who.items if name_key(e.name) not in names][: limits.ITEMS - len(form.items)]
    same = kept + items.weapons_as_items(form)
    loot.leave(scene, [pair for pair in loot.goods([who]) if pair[1] not in same], is_seen=False)
    return kept


def _free_name(scene: Scene, who: Creature, name: str) -> str:
    taken = {name_key(each.name) for each in scene.creatures if each is not who}
    unseen = " (hidden)" if who.hidden else ""
    suffixes = [unseen, *(f" {number}{unseen}" for number in range(2, len(taken) + 3))]
    names = (shorten(name, limits.NAME - len(suffix)) + suffix for suffix in suffixes)
    return next(each for each in names if name_key(each) not in taken)


def _stand_apart(scene: Scene, who: Creature) -> None:
    """It leaves its group, and follows it in the order."""
    group = scene.slot_of(who)
    if not group or not group.members[1:]:
        return
    group.members.remove(who.id)
    scene.fight.order.append(own := InitiativeSlot(members=[who.id]))
    if group.rank:
        initiative.move_after(scene, own, group)
    own.acted = group.acted
