"""What a creature can use, what each use costs it, and how uses come back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.rules.abilities import defaults, reading, scaling
from bot.rules.abilities.readers import CORRUPTION
from bot.rules.abilities.tree import Aim, Amount, Mechanics, Period, Usable
from bot.rules.abilities.vocabulary import Timing
from bot.rules.abilities.writing import proviso_phrase, write
from bot.rules.engine.campaign import encounters
from bot.rules.engine.core.game import Game, Scene
from bot.rules.engine.core.plans import Lean, Mod, edge_of
from bot.rules.engine.lasting import counters, provisos
from bot.rules.engine.rolling.rolls import roll_amount
from bot.rules.state.ability import Ability, Item
from bot.rules.state.creature import Creature
from bot.rules.state.effect import in_force
from bot.rules.state.facts import ItemMoved, Used
from bot.rules.state.model import Edge
from bot.rules.state.options import AttackOptions, UseOptions
from bot.rules.state.steps import PLAINLY, Use
from bot.text import plurals
from bot.text.cleaning import fold
from bot.text.names import choose, exact
from bot.text.numbers import read_change, within
from bot.text.refusal import Refusal
from bot.text.wording import counted, with_notes

CASTING = ("casts", "works")  # The verbs of those timings that are magic.
_NOTHING_TO_SAY = "nothing is left to the table"  # The note of some ready-made spells.
_REFRESHED: dict[Period, tuple[Period, ...]] = {
    "round": ("round",),
    "fight": ("round", "fight"),
    "day": ("day",),
    "rest": ("round", "fight", "rest", "day"),
}


def read(game: Game, stored: Ability) -> Usable:
    words, line = game.vocabulary, stored.does
    does = (
        reading.read(words, line, item=True) if type(stored) is Item else reading.read(words, line)
    )
    return Usable(stored.name, does, stored, line)


def unsaved(game: Game, name: str, line: str) -> Usable:
    """One that is on no sheet, such as an improvised spell."""
    return Usable(name, reading.read(game.vocabulary, line), line=line)


def step_for(
    who: Creature, usable: Usable, targets: Sequence[Creature], options: UseOptions = PLAINLY
) -> Use:
    """The first step of using it."""
    at = [target.id for target in targets]
    return Use("use", who.id, usable.name, usable.line, usable.is_item, at, options)


def usable_of(scene: Scene, use: Use) -> Usable:
    """What a step uses, at the tier that was chosen, or the part of it that the step is at."""
    who = scene[use.user]
    if not use.line and (power := scene.game.powers.get(use.name)):
        return power
    held = (
        who.items if use.item else [*_granted(who), *who.features] if who.effects else who.features
    )
    named = [each for each in held if each.name == use.name]
    stored = next((each for each in named if each.does == use.line), named[-1] if named else None)
    line = use.line or "self"
    does = reading.read(scene.game.vocabulary, line, item=use.item)
    if stored and stored.does != line:  # It has been edited, or only shares its name.
        now = read(scene.game, stored).does
        is_the_same = (now.timing, now.trigger) == (does.timing, does.trigger)
        line, does = (stored.does, now) if not use.line or is_the_same else (line, does)
    usable = at_tier(Usable(use.name, scaling.for_user(does, who), stored, line), use.options.tier)
    return part_of(usable, use.part) if use.part else usable


def part_of(usable: Usable, number: int) -> Usable:
    """One of its further parts, from 1. One that an edit has since removed does nothing."""
    also = usable.does.also
    part = also[number - 1] if number <= len(also) else Mechanics("", Aim("self"))
    does = replace(part, tier=usable.does.tier)
    return usable._replace(does=does, after_a_trigger=bool(usable.does.trigger))


def of(game: Game, who: Creature, stored: Ability) -> Usable:
    """As `read`, with the numbers that it has for this creature."""
    usable = read(game, stored)
    return (
        usable._replace(does=scaling.for_user(usable.does, who)) if usable.does.scales else usable
    )


def _granted(who: Creature) -> list[Ability]:
    held = in_force(who.effects)
    return [Ability(name=each.name, does=each.grants) for each in held if each.grants]


def reactions(game: Game, who: Creature) -> list[Usable]:
    """Its abilities and items that take its reaction."""
    return [of(game, who, e) for e in _at_hand(who) if _kind_of(game, e.does, type(e) is Item)[1]]


@lru_cache(maxsize=4096)
def _kind_of(game: Game, line: str, item: bool) -> tuple[str, bool, bool]:
    """Its trigger's event, whether it is a reaction, and whether it tests. Every attack asks."""
    does = reading.read(game.vocabulary, line, item=item)
    event = does.trigger.event if does.trigger else ""
    return event, defaults.timing_of(game.vocabulary, does).reaction, bool(does.proviso)


def triggered(game: Game, who: Creature, event: str) -> list[Usable]:
    """What that event sets off: of its abilities, its worn items, and what it has been granted."""
    if not (who.abilities or who.items or who.effects):
        return []
    found = (e for e in _at_hand(who) if _kind_of(game, e.does, type(e) is Item)[0] == event)
    return [of(game, who, each) for each in found]


def has_a_test(game: Game, who: Creature) -> bool:
    return any(_kind_of(game, each.does, type(each) is Item)[2] for each in _at_hand(who))


def has_a_price(usable: Usable) -> bool:
    return bool(usable.does.costs or usable.does.limit or usable.is_item)


def amount(scene: Scene, who: Creature, does: Mechanics, given: Amount) -> list[Mod]:
    """The dice and numbers that an amount of damage or healing stands for in this use."""
    rules = scene.game.abilities
    mods = rules.amount(who, given)
    tier = rules.difficulty(who, does) if given.per_tier else 1
    return mods if tier == 1 else [mod._replace(value=mod.value * tier) for mod in mods]


def tidy_lines(game: Game, entries: Sequence[Ability]) -> None:
    """For lines from a file: each as it would be said back, or a refusal that names it."""
    for entry in entries:
        if entry.does or not isinstance(entry, Item):
            try:
                entry.does = write(game.vocabulary, read(game, entry).does)
            except Refusal as refusal:
                raise Refusal(f"{entry.name}: {refusal}") from None


def own(game: Game, who: Creature) -> list[Usable]:
    """The abilities on its sheet, and then the items that do something."""
    return [of(game, who, each) for each in _at_hand(who)]


def _at_hand(who: Creature) -> Sequence[Ability]:
    found: Sequence[Ability] = who.abilities
    if who.items:
        found = [*found, *(item for item in who.items if item.does and not item.stowed)]
    for effect in who.effects:
        if effect.grants:
            return [*_granted(who), *found]
    return found


def known(scene: Scene, who: Creature) -> list[Usable]:
    return own(scene.game, who) + scene.game.abilities.others(scene, who)


def named(scene: Scene, who: Creature, name: str) -> Usable:
    usable = {each.name: each for each in reversed(known(scene, who))}
    idle = {item.name: item for item in who.items if item.stowed or not item.does}
    if not usable and not idle:
        raise Refusal(f"{who.name} has nothing to use yet. /character ability add gives one.")
    both: dict[str, Usable | Item] = {**idle, **usable}
    found = choose(name, both, f"ability or item of {who.name}'s")
    if isinstance(found, Item) and found.stowed:
        raise Refusal(f"{found.name} works only while it is worn. /item equip puts it on.")
    if isinstance(found, Item):
        raise Refusal(
            f"{found.name} does nothing by itself. /item add with does gives it an effect, "
            "and /item remove uses it up."
        )
    return found


def timing(game: Game, usable: Usable) -> Timing:
    return defaults.timing_of(game.vocabulary, usable.does)


def is_weapon(named: str, weapon: str) -> bool:
    """In a line, `claw` stands for `claws`, `sword` for `+1 longsword`, and no name for any."""
    return not named or any(fold(each) in fold(weapon) for each in plurals.singulars(named))


def at_tier(usable: Usable, tier: int | None) -> Usable:
    """With the tier that was chosen for this use, if one was."""
    if tier is None or tier == usable.does.tier:
        return usable
    return usable._replace(does=replace(usable.does, tier=within(tier, 1, 5, "A tier")))


def _weapon_called(scene: Scene, who: Creature, named: str) -> str:
    carried = {each: each for each in scene.game.editing.words(scene, "weapon", who)}
    return exact(named, carried) or next((e for e in carried if is_weapon(named, e)), named)


def attack_options(scene: Scene, who: Creature, usable: Usable, edge: Edge | None) -> AttackOptions:
    attack = usable.does.attack
    assert attack
    return AttackOptions(
        ability=usable.name,
        weapon=attack.weapon and _weapon_called(scene, who, attack.weapon),
        edge=edge_of([Lean("", edge), Lean("", attack.edge)]),
        bonus=attack.bonus,
        touch=attack.touch,
        bare=attack.touch,
        range="normal" if attack.ranged else None,
    )


def left(usable: Usable) -> int | None:
    """Its uses, or its count. None where there is no limit."""
    stored, limit = usable.stored, usable.does.limit
    if isinstance(stored, Item) and usable.is_item:
        return stored.count
    return max(0, limit.uses - stored.used) if stored and limit else None


def is_spent(usable: Usable) -> bool:
    """For now, on its user's own turn."""
    return bool(usable.stored and usable.stored.recharge) or left(usable) == 0


def status(usable: Usable) -> str:
    """`1 of 2 left`, or nothing for one that is always at hand."""
    stored, limit = usable.stored, usable.does.limit
    if stored and stored.recharge:
        if face := usable.does.recharge_on:
            return f"back on a roll of {face}{' or more' * (face < 6)}"
        return f"back in {counted(stored.recharge, 'turn')}"
    return f"{left(usable)} of {limit.uses} left" if limit else ""


def hint(usable: Usable) -> str:
    """For a menu or autocomplete."""
    if usable.gloss or not usable.stored:
        return usable.gloss
    count = f"{left(usable)} left" if usable.is_item else status(usable)
    return "; ".join(filter(None, [count, usable.stored.does]))


def describe(game: Game, ability: Ability) -> str:
    """For a sheet."""
    return f"{with_notes(ability.name, [status(read(game, ability))])}: {ability.does}"


def why_not(scene: Scene, who: Creature, usable: Usable) -> str:
    """Why it has none to use or cannot pay, whatever the moment. Empty if it can."""
    stored, limit = usable.stored, usable.does.limit
    if stored and stored.recharge and not _back_in_time(scene, usable, stored):
        return f"{who.name}'s {usable.name} is {status(usable)}."
    if limit and left(usable) == 0:
        return f"{who.name} has no use of {usable.name} left this {limit.per}."
    if not provisos.admits(scene, who, usable.does, None):
        proviso = usable.does.proviso and proviso_phrase(scene.game.vocabulary, usable.does.proviso)
        return f"{usable.name} works only {proviso}."
    if usable.does.summons and (why := encounters.why_no_summons(scene, who)):
        return why
    attack = usable.does.attack
    if attack and not attack.touch and (attack.weapon or attack.ranged):
        try:
            scene.game.attacks.plan(scene, who, who, attack_options(scene, who, usable, None))
        except Refusal:
            return f"{who.name} has no weapon that fits {usable.name}'s attack."
    return unpaid(scene, who, usable)


def _back_in_time(scene: Scene, usable: Usable, stored: Ability) -> bool:
    """Whether it is being declared for the turn on which it recharges."""
    when = timing(scene.game, usable)
    declared = when.declared and not when.whole_round
    is_due = stored.recharge == 1 and not usable.does.recharge_on
    return is_due and declared and bool(scene.combat and scene.combat.declaring)


def unpaid(scene: Scene, who: Creature, usable: Usable) -> str:
    """The cost that it cannot pay, if there is one."""
    for cost in usable.does.costs:
        # A timing's own resource may be overdrawn, at a price that the game sets.
        needed = 1 if cost.resource == timing(scene.game, usable).cost else cost.amount
        if _lacks(scene, who, cost.resource, needed):
            return f"{usable.name} costs {cost.amount} {cost.resource}, which {who.name} lacks."
    return ""


def _lacks(scene: Scene, who: Creature, resource: str, amount: int) -> bool:
    if resource in scene.game.vocabulary.costs:
        return scene.game.abilities.lacks(scene, who, resource, amount)
    return resource != CORRUPTION and counters.left(who, resource) < amount


def check(scene: Scene, who: Creature, usable: Usable) -> None:
    if reason := why_not(scene, who, usable):
        scene.forbid(reason)
    for each in usable.does.summons:
        if not encounters.summonable(scene, who, each.name):
            raise Refusal(
                f"Nothing called {each.name} can be summoned. A GM saves it with role:ally."
            )


def commit(scene: Scene, who: Creature, usable: Usable) -> None:
    """Check that it may use this now, and spend the action or the reaction."""
    check(scene, who, usable)
    scene.game.abilities.spend_action(scene, who, usable.does.timing)


def spend(scene: Scene, who: Creature, usable: Usable, targets: Sequence[Creature]) -> None:
    """Record the use, and take all that it costs but the action."""
    does = usable.does
    _count(scene, who, usable)
    note = "" if does.note == _NOTHING_TO_SAY else does.note
    used = Used(name=usable.name, verb=timing(scene.game, usable).verb, note=note)
    used.tier, used.left = does.tier, left(usable) if who.is_hero else None
    on_itself = all(each is who for each in targets)
    scene.emit(used, about=[who] if on_itself else [who, *targets])
    if usable.is_item and who.in_party:
        scene.emit(ItemMoved(name=usable.name, count=1, gained=-1), about=[who])
    _pay(scene, who, usable)


def spend_unannounced(scene: Scene, who: Creature, usable: Usable) -> None:
    """As `spend`, for one whose own roll says that it was used."""
    _count(scene, who, usable)
    _pay(scene, who, usable)


def _count(scene: Scene, who: Creature, usable: Usable) -> None:
    stored, limit = usable.stored, usable.does.limit
    if isinstance(stored, Item) and usable.is_item:
        who.items = [each for each in who.items if each is not stored or stored.count > 1]
        stored.count -= 1
    elif stored and limit and (limit.per != "round" or scene.under_way(who)):
        stored.used = min(stored.used + 1, limit.uses)


def _pay(scene: Scene, who: Creature, usable: Usable) -> None:
    does, stored = usable.does, usable.stored
    for cost in does.costs:
        if cost.resource not in (*scene.game.vocabulary.costs, CORRUPTION):
            counters.add(scene, who, cost.resource, -cost.amount)
        elif cost.resource != timing(scene.game, usable).cost:
            scene.game.abilities.pay(scene, who, cost.resource, cost.amount)
    if does.recharge and stored and scene.under_way(who):
        mods = [Mod("", *addend) for addend in does.recharge.addends]
        with scene.visible_to("table" if who.is_hero else "screen"):
            stored.recharge = roll_amount(scene, who, f"Turns to recharge {usable.name}", mods)


def set_left(scene: Scene, who: Creature, ability: Ability, text: str) -> None:
    """By the GM's word. With a use left, it has recharged too."""
    usable = read(scene.game, ability)
    limit = usable.does.limit
    if not limit and not usable.does.recharge:
        raise Refusal(f"{ability.name} has no limit on its uses, and no recharge.")
    wanted = read_change(text, left(usable) or 0, "The uses left")
    within(wanted, 0 if limit else 1, limit.uses if limit else 1, "The uses left")
    ability.used = limit.uses - wanted if limit else 0
    if wanted:
        ability.recharge = 0
    scene.say(who, f"'s {ability.name}: {status(usable) or 'ready'}.")


def turn_starts(scene: Scene, who: Creature) -> None:
    for ability in who.features:
        if not ability.recharge:
            continue
        if face := read(scene.game, ability).does.recharge_on:
            with scene.visible_to("table" if who.is_hero else "screen"):
                rolled = roll_amount(scene, who, f"To recharge {ability.name}", [Mod("", 1, 6)])
            ability.recharge = int(rolled < face)
        else:
            ability.recharge -= 1


def refresh(game: Game, who: Creature, after: Period) -> None:
    """A round or a fight has ended, or it has had a long rest."""
    counters.reset(who, _REFRESHED[after])
    for ability in (*who.abilities, *who.items):
        if after != "round":
            ability.recharge = 0
        if ability.used:
            limit = read(game, ability).does.limit
            if not limit or limit.per in _REFRESHED[after]:
                ability.used = 0
