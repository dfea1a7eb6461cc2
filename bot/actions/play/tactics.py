"""Standing orders, and having tactics play a pick or a turn."""

from collections.abc import Sequence

from bot.actions.core import finding
from bot.actions.core.action import ActionKind, action
from bot.actions.core.finding import current, sheets
from bot.actions.core.member import Member
from bot.actions.play import pace
from bot.actions.play.combat import picking
from bot.rules.autoplay import orders, table
from bot.rules.autoplay.driver import is_decided
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.recorder import Part, joined
from bot.rules.engine.fight import declarations
from bot.rules.engine.step import StandingAnswers
from bot.rules.state.creature import Creature
from bot.rules.state.orders import LEADER, RANDOM, WEAKEST, Orders, React
from bot.storage import profiles
from bot.text.cleaning import fold
from bot.text.names import choose, exact, head, read_note
from bot.text.refusal import Refusal, Stale
from bot.text.wording import listed

_AUTO = "Auto"
BEST = "best"  # Takes an order back, and leaves the matter to the policy.
TARGETS = {
    WEAKEST: "minions, then whoever looks most hurt",
    LEADER: "a leader, while one stands",
    RANDOM: "anyone, by lot",
}


def means_foes(who: str | None) -> bool:
    return fold(head(who or "")).removeprefix("the") == finding.FOES


def whose(member: Member, who: str | None) -> Sequence[Creature]:
    """With `foes` it is every foe in the fight, hidden ones too, and there may be none."""
    if not means_foes(who):
        return sheets(member, who) if member.is_gm else finding.actors(member, who, by_turn=False)
    member.require_gm("give the foes their tactics")
    return [each for each in member.scene.combatants if not each.in_party]


def maneuvers(member: Member, who: Creature | None) -> dict[str, str]:
    """What an order may name, with hints. For nobody in particular, the universal ones."""
    scene = member.scene
    options = declarations.rules_of(scene).options(scene, who or scene.game.creature(name="Anyone"))
    return {BEST: "whichever suits the round"} | {option.name: option.hint for option in options}


def _read_maneuver(member: Member, who: Creature | None, text: str) -> str | None:
    rules = declarations.rules_of(member.scene)
    if not rules.is_played(member.scene):
        raise Refusal("This campaign has no declarations, so leave maneuver out.")
    known = {name: name for name in maneuvers(member, who)}
    if rules.FREE_TEXT:
        name = exact(text, known) or read_note(head(text))
    else:
        name = choose(text, known, f"Maneuver of {who.name}'s" if who else "universal Maneuver")
    return None if name == BEST else name or None


def targets(member: Member, *, party: bool) -> dict[str, str]:
    """Whom an order may name, for one side or the other."""
    scene = member.scene
    names = finding.visible_names(member).items()
    opposed = [name for name, ids in names if scene[ids[0]].in_party != party]
    # A hero's player can read their orders.
    unseen = {name for name, ids in names if party and scene[ids[0]].hidden}
    return TARGETS | {name: "" for name in opposed if name not in unseen}


def _read_target(member: Member, text: str, *, party: bool) -> str | None:
    known = {name: name for name in (BEST, *targets(member, party=party))}
    name = choose(text, known, "target")
    return None if name == BEST else name


def describe(given: Orders) -> str:
    parts = [
        f"picks {given.maneuver}" if given.maneuver else "",
        {None: "chooses its own target", RANDOM: "aims at random"}.get(given.target)
        or f"aims at {'the ' if given.target in TARGETS else ''}{given.target}",
        "spends nothing" if given.spend is False else "spends what helps",
        "plays without waiting" if given.auto else "waits for a tap",
        {"ask": "asks before it reacts", "always": "always reacts", "never": "never reacts"}.get(
            given.react or ""
        ),
    ]
    return listed(filter(None, parts))


def _with_hero_named(scene: Scene, told: str) -> list[Part]:
    """A hero who is the target goes into the log by id, so that an erasure finds them."""
    for hero in scene.heroes:
        before, found, after = told.partition(f"aims at {hero.name}, spends ")
        if found:
            return [f"{before}aims at ", hero, f", spends {after}"]
    return [told]


def _changes(
    member: Member,
    who: Creature | None,
    maneuver: str | None,
    target: str | None,
    switches: dict[str, str | bool | None],
) -> dict[str, str | bool | None]:
    changes: dict[str, str | bool | None] = {
        name: value for name, value in switches.items() if value is not None
    }
    if maneuver is not None:
        changes["maneuver"] = _read_maneuver(member, who, maneuver)
    if target is not None:
        changes["target"] = _read_target(member, target, party=bool(who and who.in_party))
    return changes


@action("/character tactics")
def give_orders(
    member: Member,
    maneuver: str | None,
    target: str | None,
    spend: bool | None,
    auto: bool | None,
    who: str | None,
    react: React | None = None,
) -> None:
    scene, creatures = member.scene, whose(member, who)
    switches: dict[str, str | bool | None] = {"spend": spend, "auto": auto, "react": react}
    if auto and scene.combat:
        scene.combat.unattended = []
    if means_foes(who):
        changes = _changes(member, None, maneuver, target, switches)
        scene.settings.foe_orders = scene.settings.foe_orders.model_copy(update=changes)
        for foe in creatures:
            foe.orders = foe.orders.model_copy(update=dict.fromkeys(changes))
        told = describe(scene.settings.foe_orders)
        scene.say("From now on, every foe ", *_with_hero_named(scene, told), ".", to="actor")
        return
    alike: dict[str, list[Part]] = {}
    for creature in creatures:
        changes = _changes(member, creature, maneuver, target, switches)
        creature.orders = creature.orders.model_copy(update=changes)
        alike.setdefault(describe(scene.orders_of(creature)), []).append(creature)
    # A standing Maneuver is as secret as a pick.
    for told, named in alike.items():
        scene.say(
            "Tactics for ", *joined(named), ": ", *_with_hero_named(scene, told), ".", to="actor"
        )
    if auto is not None and (heroes := [each for each in creatures if each.is_hero]):
        how = "played by tactics, without waiting" if auto else "waited for"
        scene.say(*joined(heroes), f" will be {how}.")


def standing_answers(member: Member) -> StandingAnswers:
    """What each player has said that they always answer."""
    return lambda user, name: str(getattr(profiles.load(member.journal.db, user), name))


def carry_on(member: Member, taken: ActionKind, waited: int) -> None:
    """After an action, those with `auto:true` play. `waited` is the wait that it began in."""
    combat = member.scene.combat
    if not combat or taken.undo != "keep":
        return
    # A GM's correction is no tap, or each one would set off another round.
    tapped = member.user and (combat.stamp != waited or combat.declaring)
    if tapped and taken.name != _AUTO:
        combat.unattended = []
    table.carry_on(member.scene, standing_answers(member))


@action(_AUTO)
def auto_turn(member: Member, stamp: int) -> None:
    scene = member.scene
    if not (turn := member.view.turn(stamp)):
        raise Stale("That turn is over. /combat show has the present one.")
    members = scene.each(each.id for each in turn.creatures)
    # Anyone in the campaign may let those go on who play themselves already.
    if not (member.mine and all(orders.is_auto(scene, each) for each in members)):
        member.own(members)
    slot = next(slot for slot in scene.fight.order if slot.turn == stamp)
    is_stopped = scene.fight.paused or scene.fight.auto_turn == stamp
    owners = [choice.owner for choice in table.holding(scene)]
    asked = scene.each(owner for owner in owners if is_stopped or owner in slot.members)
    table.play_turn(scene, slot, standing_answers(member), list(filter(member.view.runs, asked)))


@action("a declaration")
def auto_pick(member: Member, stamp: int, first: int) -> None:
    table.pick(member.scene, picking(member, stamp, first))


@action("the deadline")
def deadline(member: Member, stamp: int) -> None:
    """Whoever has no orders has no pick, unless the campaign has tactics play what is overdue."""
    scene = member.scene
    current(member, stamp)
    scene.say("The deadline for declarations has passed.")
    table.pick_overdue(scene, lambda who: bool(scene.settings.turn or scene.orders_of(who).given))
    _say_if_paused(scene)


@action("an overdue turn")
def overdue(member: Member, stamp: int) -> None:
    scene = member.scene
    if stamp != pace.turn_stamp(scene) or not table.can_be_overdue(scene):
        raise Stale("Play has moved on.")
    if scene.fight.declaring:
        table.pick_overdue(scene, lambda who: True)
    elif scene.fight.phase == "instants":
        table.answer_overdue(scene, standing_answers(member))
    else:
        table.play_overdue(scene, standing_answers(member))
    _say_if_paused(scene)


@action("an overdue roll")
def overdue_roll(member: Member, stamp: int) -> None:
    late = pace.late_rollers(member.scene)
    if not late or late[0].id != stamp:
        raise Stale("That roll is already made.")
    table.roll_overdue(member.scene, *late)


def _say_if_paused(scene: Scene) -> None:
    """Or the table would go on waiting for a clock that has stopped."""
    slot = scene.fight.current
    if not scene.settings.turn or not slot or table.can_be_overdue(scene) or is_decided(scene):
        return
    if not any(orders.is_auto(scene, each) for each in scene.each(slot.members)):  # Those say so.
        scene.say("A round has gone by with nobody's tap, so the clock waits too.", style="aside")
