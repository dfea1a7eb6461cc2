"""Using an ability, a spell or an item: the one path, by command or by tap."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.abilities.tree import Usable
from bot.rules.abilities.writing import trigger_phrase
from bot.rules.engine.battlefield import positions, reach
from bot.rules.engine.core import choices, stages
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import Option, TurnOption
from bot.rules.engine.core.reports import note_casting
from bot.rules.engine.core.stages import Following
from bot.rules.engine.core.targeting import draws_opportunity, opponents
from bot.rules.engine.fight import declarations, roster
from bot.rules.engine.lasting import provisos, uses
from bot.rules.engine.resolution import (
    aiming,
    attacks,
    cues,
    impacts,
    moving,
    reactions,
    sustaining,
)
from bot.rules.engine.resolution.cues import Prompt
from bot.rules.state.creature import Creature
from bot.rules.state.model import Id, Name, many
from bot.rules.state.options import OPPORTUNITY_ATTACK, UseOptions
from bot.rules.state.steps import PLAINLY, Step, Strike, Use
from bot.text import limits
from bot.text.refusal import Refusal

MENU = "Abilities"
OPPORTUNITY = "opportunity"
MOST_BUTTONS = 3  # With more than these, a turn's abilities go into a menu.


def use(
    scene: Scene,
    who: Creature,
    usable: Usable,
    named: Sequence[Creature] = (),
    options: UseOptions = PLAINLY,
) -> None:
    """Use it, or where it is the round's pick and picks are being made, declare it."""
    does, timing = usable.does, uses.timing(scene.game, usable)
    if not does.timing:
        when = trigger_phrase(does.trigger) if does.trigger else "always"
        raise Refusal(f"{usable.name} works by itself, {when}.")
    check_options(scene, usable, options)
    if does.waits:
        _answer_with(scene, who, usable, named)
    elif timing.declared and scene.under_way(who) and (timing.whole_round or scene.fight.declaring):
        if options.edge:
            raise Refusal(f"This only declares {usable.name}. Give the edge when it resolves.")
        choices.default_for(scene, who)
        targets = aiming.aim(scene, who, usable, named) if named else []
        declarations.declare(scene, [who], usable.name, options.tier, "", targets)
    else:
        stages.take(scene, uses.step_for(who, usable, named, options))


def _answer_with(scene: Scene, who: Creature, usable: Usable, named: Sequence[Creature]) -> None:
    for question in reactions.open_for(scene, who):
        for key, (offered, attacker) in question.offers(scene).items():
            if offered.name == usable.name and all(each in (who, attacker) for each in named):
                choices.answer(scene, question, key)
                return
    for prompt in (
        e for e in choices.pending(scene) if isinstance(e, Prompt) and e.owner == who.id
    ):
        for key, (offered, step) in prompt.offers(scene).items():
            if offered.name == usable.name and all(each.id in step.targets for each in named):
                choices.answer(scene, prompt, key)
                return
    when = trigger_phrase(usable.does.trigger) if usable.does.trigger else ""
    raise Refusal(f"{usable.name} is offered {when}, if it could help.")


def begin(scene: Scene, step: Use) -> Following:
    """Move into reach, check that it may be used, and spend the action."""
    who, usable, too_far = scene[step.user], uses.usable_of(scene, step), ""
    is_hit = any(each.pauses for each in reactions.open_for(scene, who))
    if uses.timing(scene.game, usable).reaction and not is_hit:
        choices.default_for_a_reaction(scene, who)
    else:
        choices.default_for(scene, who)
    if aiming.minds_distance(scene, who, usable) and not usable.does.waits:
        targets = _meant(scene, who, usable, step)
        if not (way := aiming.way_to(scene, who, usable, targets)):
            span = aiming.span_of(scene, who, usable)
            too_far = reach.why_not(scene, who, targets, span, usable.does.timing)
        elif way.moves:
            return (moving.step_for(scene, who, way, step),)
        elif (area := usable.does.area) and (targets or area.shape == "around"):
            too_far = aiming.fill_area(scene, who, usable, step)
    if uses.timing(scene.game, usable).cast:
        following = scene.game.abilities.begin_casting(scene, who, usable, step)
    else:
        uses.commit(scene, who, usable)
        following = aiming.aimed(scene, usable, step).then("pay", "take effect")
    if too_far:  # Last, since not to have the turn or the action is the plainer reason.
        scene.forbid(too_far)
    return following


def _meant(scene: Scene, who: Creature, usable: Usable, step: Use) -> list[Creature]:
    """Those named now, or when it was declared, or else those whom it takes by default."""
    pick = who.fight.pick
    declared = scene.each(pick.at) if pick and pick.name == usable.name else []
    named = scene.each(step.targets) or [each for each in declared if not each.gone]
    if not named and not usable.does.area:
        named = aiming.by_default(scene, who, usable) or []
    is_around = usable.does.area and usable.does.area.shape == "around"
    if not (named or is_around or aiming.candidates(scene, who, usable)):
        named = aiming.of_its_side(scene, who, usable)[:1]  # So that it is told how far they are.
    step.targets = [each.id for each in named]
    return named


def pay(scene: Scene, step: Use) -> Following:
    who, targets = scene[step.user], scene.each(step.targets)
    usable = uses.usable_of(scene, step)
    roster.unhide_if_seen(scene, [who, *targets])
    if usable.does.range == 0 and positions.in_play(scene, who):
        for target in targets:  # It may have come out of hiding, or only just arrived.
            positions.engage(scene, who, target)
    with scene.concerning(who, *targets):
        uses.spend(scene, who, usable, targets)
    return ()


def cast(scene: Scene, step: Use) -> Following:
    """The roll that it must pass to work."""
    return scene.game.abilities.roll_casting(
        scene, scene[step.user], uses.usable_of(scene, step), step
    )


def take_effect(scene: Scene, step: Use) -> Following:
    who, usable = scene.get(step.user), scene.get(step.user) and uses.usable_of(scene, step)
    if not who or not usable:
        return ()
    if not (step.seen or step.part) and uses.timing(scene.game, usable).verb in uses.CASTING:
        step.seen = True
        note_casting(scene, who)
        return cues.before(scene, step, "casts", not who.in_party, who)
    parts = () if step.part or usable.does.on_hit else (usable.does, *usable.does.also)
    if any("concentration" in each.endings for each in parts):
        sustaining.let_go(scene, who)
    further = [] if usable.does.on_hit else aiming.further_parts(step, usable)
    return [*_on_its_targets(scene, who, usable, step), *further]


def aim_part(scene: Scene, step: Use) -> Following:
    """A further part of a line. Its user is asked on whom, if there is a choice."""
    if not (who := scene.get(step.user)):
        return ()
    usable = uses.usable_of(scene, step)
    if usable.does.aim.most and _leaves_a_choice(scene, who, usable):
        Aiming(kind="aiming", owner=who.id, name=step.name, part=step).go_on(scene)
        return ()
    if not usable.does.aim.most:
        near = aiming.at_all_near(scene, who, usable)
        step.targets, step.zone = (near.targets, near.zone) if near else ([], "")
    elif provisos.admits(scene, who, usable.does, None):
        step.targets = [each.id for each in aiming.by_default(scene, who, usable) or []]
    return step.then("take effect")


def _on_its_targets(scene: Scene, who: Creature, usable: Usable, step: Use) -> Sequence[Step]:
    targets = scene.each(step.targets)
    if usable.does.area and usable.does.proviso:  # With no battlefield, anyone may be named.
        for spared in [e for e in targets if not provisos.admits(scene, who, usable.does, e)]:
            targets = [each for each in targets if each is not spared]
            scene.tell("immune", spared, name=usable.name)
    if attack := usable.does.attack:
        given = uses.attack_options(scene, who, usable, step.options.edge)
        able = not scene.helpless(who)
        struck = (each for each in targets for _ in range(attack.count))
        return [Strike("roll to hit", who.id, each.id, given, step, able) for each in struck]
    unseen = _unseen_in_area(scene, who, usable, step) if step.zone else []
    if not (targets or unseen) or usable.does.is_story:
        return ()
    if not unseen:
        return impacts.towards(targets, impacts.of_use(scene, who, usable))
    with scene.visible_to("table" if targets else "gm"):
        impact = impacts.of_use(scene, who, usable)
        impacts.land_on(scene, targets, impact)
    with scene.visible_to("gm"):  # What they lose would show in what a leech gains.
        impacts.land_on(scene, unseen, impact.model_copy(update={"leech": False}))
    return ()


def _unseen_in_area(scene: Scene, who: Creature, usable: Usable, step: Use) -> list[Creature]:
    if not positions.in_play(scene, who):
        return []
    hidden = [each for each in positions.in_zone(scene, step.zone) if each.hidden]
    caught = reach.caught(scene, who, usable.does, hidden[0]) if hidden else []
    unseen = (each for each in caught if each.hidden and each.id not in step.targets)
    return [each for each in unseen if provisos.admits(scene, who, usable.does, each)]


def check_options(scene: Scene, usable: Usable, options: UseOptions) -> None:
    timing = uses.timing(scene.game, usable)
    if options.tier is not None and not (timing.tiered or timing.check):
        raise Refusal(f"{usable.name} has no tier to choose. Leave the tier out.")
    if options.activity and not timing.check:
        raise Refusal(f"{usable.name} is no check, so no injury bears on it. Leave activity out.")
    if options.edge and not (usable.does.attack or timing.check or timing.cost):
        raise Refusal(f"{usable.name} makes no attack and no check. Leave edge out.")


def resolve_or_ask(scene: Scene, who: Creature, usable: Usable, at: Sequence[int]) -> None:
    """For one that was picked in secret: its user may still have to say on whom."""
    named = [each for each in scene.each(at) if not each.gone]
    if aiming.minds_distance(scene, who, usable):
        named = [each for each in named if aiming.way_to(scene, who, usable, [each])]
    if not named and _leaves_a_choice(scene, who, usable):
        Aiming(kind="aiming", owner=who.id, name=usable.name).go_on(scene)
    else:
        _resolve_pick(scene, who, usable, named)


def _leaves_a_choice(scene: Scene, who: Creature, usable: Usable) -> bool:
    found, aim = aiming.candidates(scene, who, usable), usable.does.aim
    takes_them_all = aim.side != "creature" and len(found) <= (aim.most or len(found))
    if usable.does.area and positions.in_play(scene, who):
        takes_them_all = usable.does.area.shape == "around"
    if takes_them_all or not found:
        return False
    # A potion is for its drinker, unless a friend is down.
    return not usable.is_item or usable.does.hostile or not all(each.up for each in found)


def _resolve_pick(scene: Scene, who: Creature, usable: Usable, named: Sequence[Creature]) -> None:
    """Nothing here may refuse, since nobody's command is waiting on it."""
    targets = named or aiming.by_default(scene, who, usable)
    if targets is None:
        could = aiming.candidates(scene, who, usable)
        scene.tell("no_target_chosen" if could else "no_target", who, name=usable.name)
    elif aiming.would_be_wasted(scene, usable, targets):
        scene.tell("kept_back", who, name=usable.name)
    elif uses.unpaid(scene, who, usable):
        scene.tell("cannot_pay", who, name=usable.name)
    else:
        step = uses.step_for(who, usable, targets)
        if usable.does.area and positions.in_play(scene, who):
            step.targets = step.targets[:1]
            aiming.fill_area(scene, who, usable, step)
        with scene.concerning(who, *targets):
            stages.take(scene, *step.then("pay", "take effect"))


class Aiming(Choice):
    """Whom a pick works on. They are chosen one at a time."""

    kind: Literal["aiming"]
    name: Name
    at: list[Id] = many(limits.COMBATANTS)
    part: Use | None = None  # It is a further part of something that is already paid for.

    summary = "whom an ability works on"

    @property
    def lasts(self) -> choices.Lasts:
        return "own turn"

    def usable(self, scene: Scene) -> Usable | None:
        if self.part:
            return uses.usable_of(scene, self.part)
        own = uses.own(scene.game, scene[self.owner])
        return next((each for each in own if each.name == self.name), None)

    def options(self, scene: Scene) -> list[Option]:
        who, usable = scene[self.owner], self.usable(scene)
        if not usable or scene.helpless(who):
            return []
        left = [e for e in aiming.candidates(scene, who, usable) if e.id not in self.at]
        found = [Option(str(e.id), f"{self.name} → {e.name}") for e in left[: limits.ENTRIES - 1]]
        return [*found, Option("done", f"{self.name}: no more")] if self.at else found

    def answer(self, scene: Scene, key: str | None) -> None:
        who, usable = scene[self.owner], self.usable(scene)
        if not usable:
            scene.tell("potion_gone", who, name=self.name)
        if not usable or scene.helpless(who):
            return
        if key and key != "done":
            self.at.append(int(key))
            is_an_area = usable.does.area and positions.in_play(scene, who)
            most = 1 if is_an_area else usable.does.aim.most or limits.COMBATANTS
            if len(self.at) < most and self.options(scene)[1:]:
                self.go_on(scene)
                return
        if self.part:
            self.part.targets = self.at
            stages.run(scene, self.part.then("take effect"))
        else:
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

    # Tactics ask what is in reach for themselves, and only of what they would want to use.
    targets = (aiming.of_its_side if scene.unwatched else aiming.candidates)(scene, who, usable)
    timing = uses.timing(scene.game, usable)
    verb = {"casts": "Cast ", "unleashes": "Unleash "}.get(timing.verb, "")
    return TurnOption(
        usable.key,
        verb + usable.name,
        take,
        targets,
        most=min(len(targets), usable.does.aim.most or len(targets)),
        folded=True,
        prefix=usable.name,
        hint="" if scene.unwatched else uses.hint(usable),
        secret=True,
        menu=timing.menu,
        usable=usable,
        user=who.id,
    )


def by_key(scene: Scene, who: Creature, key: str) -> Usable | None:
    return next((each for each in uses.known(scene, who) if each.key == key), None)


def is_on_offer(scene: Scene, who: Creature, usable: Usable) -> bool:
    fits = scene.game.abilities.fits_turn(who, usable) and not usable.does.waits
    return fits and not uses.why_not(scene, who, usable)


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
    if not reactions.can_react(scene, who) or any(e.pauses for e in reactions.open_for(scene, who)):
        return []
    found = [option(scene, who, usable) for usable in reactions.abilities(scene, who)]
    found = [e for e in found if e.targets or not (e.usable and aiming.is_aimed(e.usable))]
    return found + [each for each in [opportunity(scene, who)] if each.targets]


def opportunity(scene: Scene, who: Creature) -> TurnOption:
    foes = [each for each in opponents(scene, who) if draws_opportunity(scene, each)]
    if positions.in_play(scene, who):
        needs = attacks.needs(scene, who, OPPORTUNITY_ATTACK)
        foes = [each for each in foes if reach.within(scene, who, [each], *needs)]
    return TurnOption(
        OPPORTUNITY,
        "Opportunity attack",
        lambda scene, members, chosen: attacks.attack(scene, members, chosen, OPPORTUNITY_ATTACK),
        foes,
    )
