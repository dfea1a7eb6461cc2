"""What a turn offers. On a battlefield that is only what can be reached, and the moves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from bot.rules.abilities.tree import Usable
from bot.rules.engine.battlefield import positions, reach, routes
from bot.rules.engine.battlefield.routes import Way
from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import Placed, TurnOption
from bot.rules.engine.core.plans import MELEE
from bot.rules.engine.core.targeting import opponents
from bot.rules.engine.fight import roster, rounds
from bot.rules.engine.resolution import aiming, attacks, moving
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Trait
from bot.rules.state.steps import Heading
from bot.text.wording import listed

MOVE = "Move"  # The menu that holds them.
MORE = "more"  # The menu of a hero's rarer actions, which sorts after the rest.
_MOST_FOES = 4  # To move up to, on that menu. `/move` takes any.
_MOST_CAREFUL = 4
_ROOTED: tuple[Trait, ...] = ("cannot move", "held")
_FLEE = TurnOption(
    "flee",
    "Flee the fight",
    lambda scene, members, _: roster.remove(scene, members[0]),
    hint="Leave it for good, unless a GM brings you back",
)


def options(scene: Scene, members: Sequence[Creature]) -> list[TurnOption]:
    ready = rounds.ready(scene, members)
    found = scene.game.turns.options(scene, ready) if ready else []
    if usual := next((each for each in found if each.attack), None):
        found += attacks.judged_options(scene, ready[0], usual)
    if not members or not positions.in_play(scene, members[0]):
        return found
    with routes.remembered(scene):
        return _on_a_battlefield(scene, members, ready, found)


def for_a_person(scene: Scene, members: Sequence[Creature]) -> list[TurnOption]:
    """With a hero's rarer actions, which tactics leave alone."""
    found = options(scene, members)
    if not members or not members[0].is_hero or not scene.game.turns.can_attack(who := members[0]):
        return found
    if roster.is_won(scene) or bearing.with_trait(scene.game.vocabulary, who, "only attacks"):
        return found
    is_free = not any(bearing.with_trait(scene.game.vocabulary, who, e) for e in _ROOTED)
    in_zones = positions.in_play(scene, who)  # There, the moves have every way to run.
    rarer = scene.game.turns.rarer_options(scene, who, can_run=is_free and not in_zones)
    more = [with_places(scene, members, each) if each.prefix else each for each in rarer]
    more = [now for was, now in zip(rarer, more, strict=True) if now.targets or not was.targets]
    return found + [each._replace(menu=MORE, folded=True) for each in more + [_FLEE] * is_free]


def _on_a_battlefield(
    scene: Scene, members: Sequence[Creature], ready: Sequence[Creature], found: list[TurnOption]
) -> list[TurnOption]:
    scene.work(len(found) * len(scene.combatants) // 4)
    placed = ((each, with_places(scene, ready, each)) for each in found)
    found = _with_an_attack_shown([now for was, now in placed if now.targets or not was.targets])
    moves = _moves(scene, members)
    if flight := flees(scene, members[0]):
        first = next(each for each in moves if each.key == flight.key)
        rest = [each for each in moves if each is not first]
        return [first._replace(label=f"Flee to {flight.way.zone}", menu=""), *found, *rest]
    is_stranded = any(map(scene.game.turns.can_attack, ready)) and not any(e.attack for e in found)
    if is_stranded and (nearer := closing(scene, ready[0])):
        moves = [e._replace(menu="") if e.key == nearer.key else e for e in moves]
    return found + moves


def _with_an_attack_shown(found: list[TurnOption]) -> list[TurnOption]:
    """If the usual attack reaches nobody, another that does takes its place on the card."""
    if any(each.attack and not each.menu and not each.folded for each in found):
        return found
    other = next((each for each in found if each.attack and not each.attack.edge), None)
    return [e._replace(menu="", folded=False) if e is other else e for e in found]


def way_for(
    scene: Scene, who: Creature, option: TurnOption, targets: Sequence[Creature]
) -> Way | None:
    """How it would get to take this option on those targets, if it can."""
    if option.attack:
        return reach.within(scene, who, targets, *attacks.needs(scene, who, option.attack))
    if option.usable:
        return aiming.way_to(scene, who, option.usable, targets)
    return reach.within(scene, who, targets, MELEE, "attack")


def with_places(scene: Scene, members: Sequence[Creature], option: TurnOption) -> TurnOption:
    """With only the targets that one of them can reach, and the price of each."""
    members = scene.each([option.user]) or members
    if not option.targets or not positions.in_play(scene, members[0]):
        return option
    members = attacks.armed(scene, members, option.attack) if option.attack else members
    placed: dict[int, Placed] = {}
    areas: list[set[int]] = []
    risky: list[int] = []
    unlike = _unlike(scene, members)
    for target in option.targets:
        ways = ((who, way_for(scene, who, option, [target])) for who in unlike)
        who, way = next((pair for pair in ways if pair[1]), (members[0], None))
        if not way:
            continue
        found = Placed(positions.zone_of(scene, target), _price(scene, who, option, target, way))
        if option.usable and option.usable.does.area:
            found = _with_its_catch(scene, who, option.usable, target, way, found)
            if (caught := {each.id for each in found.catches}) in areas or len(
                found.friends
            ) == len(caught):
                continue
            areas.append(caught)
        placed[target.id] = found
        risky += [target.id] if any(_risks(scene, who, way)) else []
    targets = [each for each in option.targets if each.id in placed]
    targets.sort(key=lambda each: bool(placed[each.id].friends or each.id in risky))
    most = 1 if areas else option.most if option.attack else min(option.most, len(targets))
    takes_all = most > 1 and bool(members[1:] or way_for(scene, members[0], option, targets))
    if most > 1 and targets[1:] and not scene.unwatched and (members[1:] or not takes_all):
        most = min(most, _most_together(scene, members, option, targets))
    return option._replace(targets=targets, placed=placed, most=most, takes_all=takes_all)


def _most_together(
    scene: Scene, members: Sequence[Creature], option: TurnOption, targets: Sequence[Creature]
) -> int:
    """How many of them one choice can strike, so that none is chosen and then left out."""
    if members[1:] and option.attack:
        return sum(
            attacks.rolls(scene, who, option.attack)
            for who in members
            if any(way_for(scene, who, option, [each]) for each in targets)
        )
    most = 1
    for first in {positions.zone_of(scene, each): each for each in targets}.values():
        together = [first]
        for each in targets:
            is_next = each is not first and len(together) < option.most
            if is_next and way_for(scene, members[0], option, [*together, each]):
                together.append(each)
        most = max(most, len(together))
    return most


def _unlike(scene: Scene, members: Sequence[Creature]) -> list[Creature]:
    """One for each way that a group's members stand, so that a horde costs no more than a few."""
    if not members[1:]:
        return list(members)
    field = scene.fight.battlefield
    assert field
    found: dict[object, Creature] = {}
    for who in members:
        stands = field.places[who.id], field.came_from.get(who.id), *field.engaged.get(who.id, ())
        has = who.fight.moves, bool(who.fight.kept), *who.fight.used, *(e.name for e in who.effects)
        found.setdefault((stands, has, who.speed, who.flying), who)
    return list(found.values())


def _with_its_catch(
    scene: Scene, who: Creature, usable: Usable, target: Creature, way: Way, found: Placed
) -> Placed:
    caught = [e for e in reach.caught(scene, who, usable.does, target, way) if not e.hidden]
    friends = [each for each in caught if each.in_party == who.in_party and usable.does.hostile]
    return found._replace(catches=caught, friends=friends)


def _price(
    scene: Scene, who: Creature, option: TurnOption, target: Creature, way: Way
) -> list[str]:
    price = _risks(scene, who, way)
    if option.attack:
        given = reach.as_placed(scene, who, target, option.attack, way.zone)
        cover = given.found_cover or ""
        price += [cover if cover in ("", "creature in the way") else f"{cover} cover"]
        price += ["long range" * given.found_far]
    if way.path and way.zone != positions.zone_of(scene, target):
        price.append(f"from {way.zone}")
    return [each for each in price if each]


def _risks(scene: Scene, who: Creature, way: Way) -> list[str]:
    foes = listed((each.name for each in routes.provoked(scene, who, way)), most=2)
    hazards = listed(routes.hazards(scene, way), most=2)
    return [foes and f"provokes {foes}", hazards and f"hazard in {hazards}"]


class Destination(NamedTuple):
    """A move that can be made now."""

    label: str
    heading: Heading
    way: Way

    @property
    def key(self) -> str:
        return f"m{crc32(self.label.encode()):08x}"


def destinations(scene: Scene, who: Creature) -> Iterator[Destination]:
    """Clear of its foes, each zone, the careful ways to those, and then up to the nearest foes."""
    rules = scene.game.movement
    if not (moves := rules.moves(who, "")):
        return
    away = routes.away(scene, who)
    ways = ({"": away} if away else {}) | routes.to_zones(scene, who)
    for zone, way in ways.items():
        if way.moves <= moves:
            yield Destination(
                f"Move to {zone}" if zone else "Move away", Heading("set out", who.id, zone), way
            )
    moves_with_care = away and routes.provoked(scene, who, away) and rules.moves(who, rules.CAREFUL)
    for zone, way in list(ways.items())[:_MOST_CAREFUL] if moves_with_care else ():
        if way.moves <= (moves_with_care or 0):
            heading = Heading("set out", who.id, zone, careful=True)
            yield Destination(
                f"{rules.CAREFUL} {'to' if zone else 'within'} {way.zone}",
                heading,
                way._replace(leaves=()),
            )
    if who.hidden or scene.unwatched:
        return
    engaged = positions.engaged_with(scene, who)
    foes = [each for each in opponents(scene, who) if not any(each is e for e in engaged)]
    kinds = {(each.group or each.name, positions.zone_of(scene, each)): each for each in foes[::-1]}
    near = [(foe, to) for foe in kinds.values() if (to := routes.up_to(scene, who, [foe]))]
    for foe, way in sorted(near, key=lambda pair: pair[1].moves)[:_MOST_FOES]:
        if way.moves <= moves:
            yield Destination(f"Move up to {foe.name}", Heading("set out", who.id, "", foe.id), way)


def _moves(scene: Scene, members: Sequence[Creature]) -> list[TurnOption]:
    found: dict[str, tuple[Destination, Creature]] = {}
    for who in _unlike(scene, members):
        for to in destinations(scene, who):
            found.setdefault(to.key, (to, who))
    return [move_option(scene, who, to, members) for to, who in found.values()]


def move_option(
    scene: Scene, first: Creature, to: Destination, members: Sequence[Creature]
) -> TurnOption:
    def take(scene: Scene, *_: Sequence[Creature]) -> None:
        scene.called = "a move"  # Its label may name a hero, whom no erasure would find there.
        moving.move(scene, members, to.heading)

    if scene.unwatched:
        return TurnOption(to.key, to.label, take)
    careful, zone = to.heading.careful, positions.layout_of(scene).zones[to.way.zone]
    price = "draws no attack" if careful else scene.game.movement.price(first, to.way.moves)
    there = [each for each in zone.traits if to.way.path and not each.startswith("hazard")]
    hint = " · ".join(filter(None, [price, *_risks(scene, first, to.way), *there]))
    return TurnOption(to.key, to.label, take, hint=hint, menu=MOVE)


def _gap(scene: Scene, zone: str, others: Sequence[Creature]) -> int:
    """In zones, from there to the nearest of them."""
    apart = positions.layout_of(scene).apart[zone]
    return min((apart[positions.zone_of(scene, each)] for each in others), default=0)


def closing(scene: Scene, who: Creature, or_else: Sequence[Creature] = ()) -> Destination | None:
    """The move that brings it nearest to a foe, or with none left to one of those, if any does."""
    goals = opponents(scene, who) or or_else
    moves = [e for e in destinations(scene, who) if e.heading.zone and not e.heading.careful]
    best = min(moves, key=lambda e: (_gap(scene, e.way.zone, goals), e.way.moves), default=None)
    now = _gap(scene, positions.zone_of(scene, who), goals)
    return best if best and _gap(scene, best.way.zone, goals) < now else None


def retreat(scene: Scene, who: Creature, moves: Sequence[Destination]) -> Destination | None:
    """Of those, the one that takes it furthest from any foe, if any takes it further."""
    foes = opponents(scene, who)
    best = max(
        moves, key=lambda e: (_gap(scene, e.way.zone, foes), e.heading.careful), default=None
    )
    now = _gap(scene, positions.zone_of(scene, who), foes)
    return best if best and _gap(scene, best.way.zone, foes) > now else None


def flees(scene: Scene, who: Creature) -> Destination | None:
    """Where one who is frightened would run."""
    if not who.effects or not bearing.with_trait(scene.game.vocabulary, who, "flees"):
        return None
    return retreat(scene, who, [each for each in destinations(scene, who) if not each.way.engages])
