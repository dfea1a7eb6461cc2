"""Using an ability, a spell or an item: the one path, by command or by tap."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.abilities.tree import Usable
from bot.rules.dice.source import Faces
from bot.rules.engine import aiming, attacks, choices, impacts, reactions, roster, uses
from bot.rules.engine.choices import Choice, Option
from bot.rules.engine.game import Scene
from bot.rules.engine.menus import TurnOption
from bot.rules.engine.targeting import opponents
from bot.rules.state.creature import Creature
from bot.rules.state.model import Id, Name, many
from bot.rules.state.options import AttackOptions, UseOptions
from bot.text import limits
from bot.text.refusal import Refusal

MENU = "Abilities"
OPPORTUNITY = "opportunity"
MOST_BUTTONS = 3  # With more than these, a turn's abilities go into a menu.
_PLAINLY = UseOptions()


def use(
    scene: Scene,
    who: Creature,
    usable: Usable,
    named: Sequence[Creature] = (),
    options: UseOptions = _PLAINLY,
) -> None:
    if not usable.does.timing:
        raise Refusal(f"{usable.name} works by itself, whenever {who.name} hits.")
    check_options(scene, usable, options)
    choices.default_for(scene, who)
    if uses.timing(scene.game, usable).cast:
        scene.game.abilities.cast(scene, who, usable, named, options)
        return
    uses.commit(scene, who, usable)
    resolve(scene, who, usable, aiming.aim(scene, who, usable, named), options)


def check_options(scene: Scene, usable: Usable, options: UseOptions) -> None:
    timing = uses.timing(scene.game, usable)
    if options.tier is not None and not (timing.tiered or timing.check):
        raise Refusal(f"{usable.name} has no tier to choose. Leave the tier out.")
    if options.activity and not timing.check:
        raise Refusal(f"{usable.name} is no check, so no injury bears on it. Leave activity out.")
    if options.edge and not (usable.does.attack or timing.check or timing.cost):
        raise Refusal(f"{usable.name} makes no attack and no check. Leave edge out.")


def resolve(
    scene: Scene,
    who: Creature,
    usable: Usable,
    targets: Sequence[Creature],
    options: UseOptions = _PLAINLY,
) -> None:
    """Pay and apply, once the action is spent and any roll to cast it is made."""
    roster.unhide_if_seen(scene, [who, *targets])
    with scene.concerning(who, *targets):
        with scene.taping([]) as paid:
            uses.spend(scene, who, usable, targets)
        take_effect(scene, who, usable, targets, options, paid)


def take_effect(
    scene: Scene,
    who: Creature,
    usable: Usable,
    targets: Sequence[Creature],
    options: UseOptions = _PLAINLY,
    paid: Faces | None = None,
) -> None:
    if usable.does.attack:
        given = uses.attack_options(scene, who, usable, options.edge)
        attacks.with_ability(scene, who, usable, targets, given, paid or [])
    elif targets:
        impacts.land(scene, targets, impacts.of_use(scene, who, usable))


def resolve_or_ask(scene: Scene, who: Creature, usable: Usable, at: Sequence[int]) -> None:
    """For one that was picked in secret: its user may still have to say on whom."""
    named = [each for each in scene.each(at) if not each.gone]
    if not named and _leaves_a_choice(scene, who, usable):
        Aiming(kind="aiming", owner=who.id, name=usable.name).go_on(scene)
    else:
        _resolve_pick(scene, who, usable, named)


def _leaves_a_choice(scene: Scene, who: Creature, usable: Usable) -> bool:
    found, aim = aiming.candidates(scene, who, usable), usable.does.aim
    takes_them_all = aim.side != "creature" and len(found) <= (aim.most or len(found))
    if takes_them_all or not found:
        return False
    # A potion is for its drinker, unless a friend is down.
    return not usable.is_item or usable.does.hostile or not all(each.up for each in found)


def _resolve_pick(scene: Scene, who: Creature, usable: Usable, named: Sequence[Creature]) -> None:
    """Nothing here may refuse, since nobody's command is waiting on it."""
    targets = named or aiming.by_default(scene, who, usable)
    if targets is None:
        lacking = "chose" if aiming.candidates(scene, who, usable) else "has"
        scene.say(who, f" {lacking} no target for {usable.name}, so it is not used.", style="aside")
    elif why := aiming.would_be_wasted(scene, usable, targets):
        scene.say(who, f" keeps {usable.name}, since {why}.", style="aside")
    elif uses.unpaid(scene, who, usable):
        scene.say(who, f" can no longer pay for {usable.name}, so it is not used.", style="aside")
    else:
        resolve(scene, who, usable, targets)


class Aiming(Choice):
    """Whom a pick works on. They are chosen one at a time."""

    kind: Literal["aiming"]
    name: Name
    at: list[Id] = many(limits.COMBATANTS)

    summary = "whom an ability works on"

    @property
    def lasts(self) -> choices.Lasts:
        return "own turn"

    def usable(self, scene: Scene) -> Usable | None:
        own = uses.own(scene.game, scene[self.owner])
        return next((each for each in own if each.name == self.name), None)

    def options(self, scene: Scene) -> list[Option]:
        who, usable = scene[self.owner], self.usable(scene)
        if not usable or scene.game.conditions.helpless(who):
            return []
        left = [e for e in aiming.candidates(scene, who, usable) if e.id not in self.at]
        found = [Option(str(e.id), f"{self.name} → {e.name}") for e in left[: limits.ENTRIES - 1]]
        return [*found, Option("done", f"{self.name}: no more")] if self.at else found

    def answer(self, scene: Scene, key: str | None) -> None:
        who, usable = scene[self.owner], self.usable(scene)
        if not usable or scene.game.conditions.helpless(who):
            return
        if key and key != "done":
            self.at.append(int(key))
            most = usable.does.aim.most or limits.COMBATANTS
            if len(self.at) < most and self.options(scene)[1:]:
                self.go_on(scene)
                return
        _resolve_pick(scene, who, usable, scene.each(self.at))

    def go_on(self, scene: Scene) -> None:
        whom = "whom else" if self.at else "whom"
        choices.ask(scene, self, scene[self.owner], f" uses {self.name} on {whom}?")


def option(scene: Scene, who: Creature, usable: Usable) -> TurnOption:
    """A button, or one that leads to a menu of its legal targets."""

    def take(scene: Scene, members: Sequence[Creature], targets: Sequence[Creature]) -> None:
        use(scene, who, usable, targets)
        if usable.stored and usable.does.aim.side == "self" and not usable.is_item:
            for member in members:  # A group rages as one.
                own = None if member is who else by_key(scene, member, usable.key)
                if own and is_on_offer(scene, member, own):
                    use(scene, member, own)

    targets, timing = aiming.candidates(scene, who, usable), uses.timing(scene.game, usable)
    verb = {"casts": "Cast ", "unleashes": "Unleash "}.get(timing.verb, "")
    return TurnOption(
        usable.key,
        verb + usable.name,
        take,
        targets,
        most=min(len(targets), usable.does.aim.most or len(targets)),
        folded=True,
        prefix=usable.name,
        hint=uses.hint(usable),
        secret=True,
        menu=timing.menu,
        usable=usable,
    )


def by_key(scene: Scene, who: Creature, key: str) -> Usable | None:
    return next((each for each in uses.known(scene, who) if each.key == key), None)


def is_on_offer(scene: Scene, who: Creature, usable: Usable) -> bool:
    return scene.game.abilities.fits_turn(who, usable) and not uses.why_not(scene, who, usable)


def turn_options(scene: Scene, members: Sequence[Creature]) -> list[TurnOption]:
    """What they can use on this turn. Of a group, the first who still can will."""
    found: dict[str, TurnOption] = {}
    for member in members:
        for usable in uses.known(scene, member):
            if is_on_offer(scene, member, usable):
                offer = option(scene, member, usable)
                if offer.targets or not aiming.is_aimed(usable):
                    found.setdefault(offer.key, offer)
    if scene.unwatched or sum(not each.menu for each in found.values()) <= MOST_BUTTONS:
        return list(found.values())
    return [each._replace(menu=each.menu or MENU) for each in found.values()]


def reaction_options(scene: Scene, who: Creature) -> list[TurnOption]:
    """Its own reactions, and then the opportunity attack that everyone has."""
    if not reactions.can_react(scene, who):
        return []
    found = [option(scene, who, usable) for usable in reactions.abilities(scene, who)]
    found = [e for e in found if e.targets or not (e.usable and aiming.is_aimed(e.usable))]
    return found + [each for each in [opportunity(scene, who)] if each.targets]


def opportunity(scene: Scene, who: Creature) -> TurnOption:
    given = AttackOptions(kind="opportunity")
    return TurnOption(
        OPPORTUNITY,
        "Opportunity attack",
        lambda scene, members, chosen: attacks.attack(scene, members, chosen, given),
        list(filter(scene.game.attacks.draws_opportunity, opponents(scene, who))),
    )
