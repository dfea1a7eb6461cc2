"""Who stands in which zone, and who is engaged with whom.

The hidden take no room, bar no way and engage nobody, so nothing public depends on them.
"""

from collections.abc import Mapping, Sequence

from bot.rules.abilities.vocabulary import Vocabulary
from bot.rules.engine.battlefield import layout
from bot.rules.engine.battlefield.layout import Layout, Zone
from bot.rules.engine.core.game import Scene
from bot.rules.state.battlefield import Battlefield
from bot.rules.state.combat import Combat
from bot.rules.state.creature import Creature
from bot.text.names import same_name
from bot.text.refusal import Refusal


def in_play(scene: Scene, who: Creature) -> bool:
    """Whether distance limits what this creature does now."""
    combat = scene.combat
    if not combat or not combat.battlefield:
        return False
    return combat.round > 0 and who.id in combat.battlefield.places


def _field(scene: Scene) -> Battlefield:
    if not (field := scene.fight.battlefield):
        raise Refusal("This fight has no battlefield. A GM gives it one with /combat battlefield.")
    return field


def layout_of(scene: Scene) -> Layout:
    return layout.read(scene.game.vocabulary, _field(scene).line)


def zone_of(scene: Scene, who: Creature) -> str:
    """Empty for one who is on no battlefield."""
    field = scene.combat and scene.combat.battlefield
    return field.places.get(who.id, "") if field else ""


def places(scene: Scene) -> Mapping[int, str]:
    return _field(scene).places


def are_engaged(scene: Scene, who: Creature, foe: Creature) -> bool:
    return foe.id in _field(scene).engaged.get(who.id, ())


def in_zone(scene: Scene, zone: str) -> list[Creature]:
    """All who are there, the hidden and the fallen too."""
    places = _field(scene).places
    return [each for each in scene.combatants if places.get(each.id) == zone and not each.gone]


def standing_in(scene: Scene, zone: str, *, in_party: bool) -> list[Creature]:
    places, side = _field(scene).places, scene.side(in_party)
    return [e for e in side if places.get(e.id) == zone and e.life == "up" and not e.hidden]


def takes_room(who: Creature) -> bool:
    return who.life == "up" and not who.hidden and not who.flying


def is_filled(scene: Scene, zone: Zone, *, in_party: bool, but: Creature | None = None) -> bool:
    """Whether that side has as many there as a narrow zone holds."""
    there = standing_in(scene, zone.name, in_party=in_party) if zone.holds else ()
    return 0 < zone.holds <= len([each for each in there if each is not but and not each.flying])


def has_room(scene: Scene, zone: str, who: Creature) -> bool:
    """The hidden need it too, since they would take it as soon as they appeared."""
    if who.flying or not who.up:
        return True
    return not is_filled(scene, layout_of(scene).zones[zone], in_party=who.in_party, but=who)


def engaged_with(scene: Scene, who: Creature) -> list[Creature]:
    ids = _field(scene).engaged.get(who.id)
    return [each for each in scene.each(ids) if each.up] if ids and who.up else []


def is_flanked(scene: Scene, who: Creature) -> bool:
    return in_play(scene, who) and len(engaged_with(scene, who)) > 1


def nearest(scene: Scene, who: Creature) -> list[Creature]:
    """Of either side: those engaged with it, or else those who stand fewest zones away."""
    apart = layout_of(scene).apart[zone_of(scene, who)]
    others = [each for each in scene.combatants if each.up and not each.hidden and each is not who]
    least = min((apart[zone_of(scene, each)] for each in others), default=0)
    return engaged_with(scene, who) or [e for e in others if apart[zone_of(scene, e)] == least]


def melee_of(scene: Scene, who: Creature) -> set[int]:
    """All who are joined to it by engagements, at any remove."""
    engaged, found = _field(scene).engaged, [who.id]
    for each in found:
        found += [other for other in engaged.get(each, ()) if other not in found]
    return set(found)


def can_engage(who: Creature, foe: Creature) -> bool:
    return who.in_party != foe.in_party and who.up and foe.up and not (who.hidden or foe.hidden)


def engage(scene: Scene, who: Creature, foe: Creature) -> None:
    field = _field(scene)
    is_near = field.places.get(who.id) == field.places.get(foe.id)
    if is_near and can_engage(who, foe) and foe.id not in field.engaged.get(who.id, ()):
        field.engaged.setdefault(who.id, []).append(foe.id)
        field.engaged.setdefault(foe.id, []).append(who.id)


def disengage(scene: Scene, who: int, foes: Sequence[int] | None = None) -> None:
    """From those foes, or from all."""
    engaged = _field(scene).engaged
    for foe in [each for each in engaged.get(who, ()) if foes is None or each in foes]:
        for one, other in ((who, foe), (foe, who)):
            engaged[one].remove(other)
            if not engaged[one]:
                del engaged[one]


def put(scene: Scene, who: Creature, zone: str, *, walking: bool = False) -> None:
    field = _field(scene)
    disengage(scene, who.id)
    field.came_from.pop(who.id, None)
    left = field.places.pop(who.id, "")  # The last to come is the first to be crowded out.
    if walking and left and layout_of(scene).zones[zone].holds:
        field.came_from[who.id] = left
    field.places[who.id] = zone


def arrive(scene: Scene, who: Creature, zone: str = "") -> None:
    """In that zone, or its side's own. If that is full, the nearest behind it with no hazard."""
    zones = layout_of(scene)
    home = zones.home(in_party=who.in_party)
    zone = (zone and same_name(zone, {each: each for each in zones.zones})) or home
    if not has_room(scene, zone, who):
        apart, out, full = zones.apart[zone], zones.apart[home], zone
        zone = min(
            (each for each in apart if has_room(scene, each, who)),
            key=lambda e: (bool(zones.zones[e].hazard), out[e] >= out[full], apart[e], out[e]),
        )
    put(scene, who, zone)


def leave(scene: Scene, who: Creature) -> None:
    if field := scene.fight.battlefield:
        disengage(scene, who.id)
        field.places.pop(who.id, None)
        field.came_from.pop(who.id, None)


def draw(scene: Scene, line: str) -> list[Creature]:
    """Give the fight these zones, or with no line none. Says who had to be put somewhere new."""
    old = scene.fight.battlefield
    if not line:
        scene.fight.battlefield = None
        return []
    zones = layout.read(scene.game.vocabulary, line)
    field = scene.fight.battlefield = Battlefield(line=str(zones))
    names = {name: name for name in zones.zones}
    before = {each: same_name(zone, names) for each, zone in old.places.items()} if old else {}
    engaged, came_from = (old.engaged, old.came_from) if old else ({}, {})
    for who in sorted(scene.combatants, key=lambda e: (not before.get(e.id), e.id not in engaged)):
        arrive(scene, who, before.get(who.id) or "")
    stayed = {each for each, zone in field.places.items() if zone == before.get(each)}
    for one, foes in engaged.items():
        for foe in scene.each(foes):
            if {one, foe.id} <= stayed:
                engage(scene, scene[one], foe)
    for one, zone in came_from.items():
        back = same_name(zone, names)
        if back and one in stayed and back in zones.neighbours[field.places[one]]:
            field.came_from[one] = back
    return [each for each in scene.combatants if each.id not in stayed]


def settle(scene: Scene) -> None:
    """After any action: only foes who stand are engaged, and no zone is over full."""
    field = _field(scene)
    for who in scene.each(list(field.engaged)) if field.engaged else ():
        if who.life != "up":
            disengage(scene, who.id)
        elif not scene.unwatched:  # Only a GM's edit changes anyone's side.
            foes = engaged_with(scene, who)
            disengage(scene, who.id, [each.id for each in foes if not can_engage(who, each)])
    for zone in layout_of(scene).narrow:
        here = scene.each([each for each, place in field.places.items() if place == zone.name])
        sides = [each.in_party for each in here if takes_room(each)]
        is_crowded = max(sides.count(True), sides.count(False)) > zone.holds
        for who in reversed(here) if is_crowded else ():
            if takes_room(who) and not has_room(scene, zone.name, who):
                arrive(scene, who, zone.name)
                scene.tell("crowded_out", who, full=zone.name, zone=field.places[who.id])
        for who in here if len(sides) < len(here) else ():
            if not takes_room(who):  # If it gets up or appears, it is the last to have come.
                field.places[who.id] = field.places.pop(who.id)


def check_stored(words: Vocabulary, combat: Combat) -> None:
    """For a fight from a file."""
    field, where = combat.battlefield, "In the file, at combat.battlefield:"
    assert field
    try:
        zones = layout.read(words, field.line).zones.keys()
    except Refusal as refusal:
        raise Refusal(f"{where} {refusal}") from None
    named = {*field.places.values(), *field.came_from.values()}
    if field.places.keys() != set(combat.members) or named - zones:
        raise Refusal(f"{where} places must give each combatant one of its zones.")
    for one, foes in field.engaged.items():
        for foe in foes:
            is_near = one in field.places and field.places[one] == field.places.get(foe)
            if not is_near or foe == one or field.engaged.get(foe, []).count(one) != 1:
                raise Refusal(f"{where} engaged must be mutual, and within one zone.")
