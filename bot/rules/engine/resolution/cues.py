"""Offering the reactions that wait for a trigger. `reactions` has those to a hit on oneself."""

from typing import Literal

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Usable
from bot.rules.abilities.writing import trigger_phrase
from bot.rules.engine.core import choices, stages
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.recorder import Part
from bot.rules.engine.core.stages import Following, Wait
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import reactions, triggers
from bot.rules.state.creature import Creature
from bot.rules.state.model import Name, many
from bot.rules.state.steps import Cue, Step, Strike, Use


def before(
    scene: Scene, waiting: Strike | Use, event: str, side: bool, other: Creature
) -> Following:
    """That step, after the cue for any on that side whose abilities wait for this event."""
    strike = waiting if isinstance(waiting, Strike) else None
    owners = [
        each.id
        for each in (scene.side(side) if scene.under_way(other) and not other.hidden else ())
        if each.life == "up"
        and uses.triggered(scene.game, each, event)
        and not each.hidden
        and not (strike and each.id in (strike.target, strike.attacker))
    ]
    return (Cue("cue", event, owners, other.id, strike, waiting) if owners else waiting,)


def offer(scene: Scene, cue: Cue) -> Following:
    other = scene.get(cue.other)
    if other and isinstance(cue.waiting, Use):
        # A caster's save against a counter may be waiting on Fate.
        for choice in choices.pending(scene):
            if choice.owner == other.id and choice.holds_up and choice.lasts == "turn":
                return Wait(choice.id, [cue])
        if other.fight.countered or not other.up:
            other.fight.countered = False
            scene.tell("countered", other, name=cue.waiting.name)
            return ()
    if not cue.owners:
        return [cue.waiting] if cue.waiting else []
    who = scene.get(cue.owners.pop(0))
    if not who:
        return (cue,)
    if cue.waiting:
        triggers.set_off(scene, who, cue.event, other, cue.strike)
    offered = _offers(scene, who, cue)
    standing = reactions.standing_answer(scene, who)
    if not offered or standing == "never":
        return _answered(cue, None)
    if standing == "always":
        return _answered(cue, offered.get(_unasked(scene, who, cue, offered)))
    question = Prompt(
        kind="prompt", owner=who.id, names=list(offered)[: reactions.MOST_OPTIONS], cue=cue
    )
    trigger = next(iter(offered.values()))[0].does.trigger
    assert trigger
    casting = cue.waiting.name if isinstance(cue.waiting, Use) else ""
    why: list[Part] = [other, f" is casting {casting}. "] if other and casting else []
    choices.ask(
        scene,
        question,
        *why,
        who,
        " can react." if why else f" can react {trigger_phrase(trigger)}.",
    )
    return Wait(question.id)


def _offers(scene: Scene, who: Creature, cue: Cue) -> dict[str, tuple[Usable, Use]]:
    if not reactions.can_react(scene, who):
        return {}
    strike = cue.strike
    if strike and not (scene.get(strike.target) and scene.get(strike.attacker)):
        return {}
    if strike and cue.waiting and strike.result == "miss":
        return {}
    return {
        usable.name: (usable, step)
        for usable, step in triggers.due(scene, who, cue.event, scene.get(cue.other), strike)
        if usable.does.timing
        and not (
            strike
            and cue.waiting
            and usable.does.guards
            and not reactions.helps(scene, strike, usable)
        )
    }


def _unasked(scene: Scene, who: Creature, cue: Cue, offered: dict[str, tuple[Usable, Use]]) -> str:
    """The first that its orders let it pay for. When badly hurt, it guards only the worse off."""
    ward = scene.get(cue.strike.target) if cue.strike else None
    for name, (usable, _) in offered.items():
        is_rash = (
            usable.does.every(tree.Intercept)
            and ward
            and who.share_lost > max(ward.share_lost, 0.5)
        )
        if not is_rash and reactions.may_pay_unasked(scene, who, usable):
            return name
    return ""


def _answered(cue: Cue, taken: tuple[Usable, Use] | None) -> list[Step]:
    strike = cue.waiting if isinstance(cue.waiting, Strike) else None
    if strike:  # Something that worked by itself may have changed it too.
        strike.kind = "meet the guard"
    if not taken:
        return [cue]
    usable, step = taken
    if strike and usable.does.every(tree.Intercept):
        strike.kind, strike.guardian, cue.owners = "take the hit", step.user, []
    return [step, cue]


class Prompt(Choice):
    """Whether to take one of the reactions that a cue has brought."""

    kind: Literal["prompt"]
    names: list[Name] = many(reactions.MOST_OPTIONS)
    cue: Cue

    summary = "whether to react"

    @property
    def pauses(self) -> bool:
        return True

    def offers(self, scene: Scene) -> dict[str, tuple[Usable, Use]]:
        offered = _offers(scene, scene[self.owner], self.cue)
        return {str(at): offered[name] for at, name in enumerate(self.names) if name in offered}

    def is_moot(self, scene: Scene) -> bool:
        return not self.offers(scene)

    def by_tactics(self, scene: Scene) -> str:
        who = scene[self.owner]
        name = _unasked(scene, who, self.cue, _offers(scene, who, self.cue))
        return str(self.names.index(name)) if name in self.names else reactions.PASS

    def options(self, scene: Scene) -> list[Option]:
        found = []
        for key, (usable, step) in self.offers(scene).items():
            at = [each.name for each in scene.each(step.targets[:1]) if each.id != self.owner]
            found.append(Option(key, " → ".join([usable.name, *at])))
        return [*found, Option(reactions.PASS, "Pass")]

    def answer(self, scene: Scene, key: str | None) -> None:
        if key is None and not scene[self.owner].is_hero:
            key = self.by_tactics(scene)  # Or to end the turn quickly would get past it.
        stages.resume(scene, self.id, _answered(self.cue, self.offers(scene).get(key or "")))
