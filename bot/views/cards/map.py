"""The map of a battlefield: what its picture shows, and the same in words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from string import ascii_lowercase

from anyascii import anyascii

from bot.rules.engine.player_view import PlayerView
from bot.rules.engine.view_records import BattlefieldView, CreatureView, ZoneView
from bot.views.cards import tracker
from bot.views.kit.card import Attachment, Card
from bot.views.kit.map import Plan, Token, Zone
from bot.views.kit.markup import aside, bold, escape, narrowed, size
from bot.views.narration import folding

_ALT_TEXT = 1024
_LABELLED = 14  # With more tokens than this, their names go in a key.
_LABEL = 20
_NAME = 200  # More than any name has.


def _numbered(name: str) -> tuple[str, str]:
    """`Rat` and `2`"""
    found = re.fullmatch("(.+) ([0-9]{1,3})", name)
    return (found[1], found[2]) if found else (name, "")


def _initials(kinds: Iterable[str]) -> dict[str, str]:
    """A letter or two for each name, and never the same for two."""
    given: dict[str, str] = {}
    for kind in dict.fromkeys(kinds):
        words = re.findall("[a-z]+", anyascii(kind).lower()) or ["x"]
        pairs = product(words[0][0] + ascii_lowercase, words[0][1:] + ascii_lowercase)
        marks = map(str.title, chain((word[0] for word in words), map("".join, pairs)))
        given[kind] = next(mark for mark in marks if mark not in given.values())
    return given


def _fights(zone: ZoneView, field: BattlefieldView) -> dict[int, list[CreatureView]]:
    """By its id, those with whom each creature here is engaged."""
    pairs = {*field.engaged, *((foe, one) for one, foe in field.engaged)}
    here = zone.creatures
    return {who.id: [each for each in here if (who.id, each.id) in pairs] for who in here}


def _melees(zone: ZoneView, field: BattlefieldView) -> Iterator[list[CreatureView]]:
    """Each knot of creatures that engagement ties together."""
    fights = {who: foes for who, foes in _fights(zone, field).items() if foes}
    while fights:
        knot = [next(iter(fights))]
        for who in knot:
            knot += [each.id for each in fights.pop(who) if each.id not in knot]
        yield [each for each in zone.creatures if each.id in knot]


def plan(view: PlayerView) -> Plan:
    field = view.battlefield
    assert field
    everyone = [who for zone in field.zones for who in zone.creatures]
    # So that a move changes nobody's mark, and a GM's picture has the same marks as the table's.
    everyone.sort(key=lambda who: (who.hidden, not who.in_party, who.name))
    initials = _initials(_numbered(who.name)[0] for who in everyone)
    acting = {who.id for slot in view.order if slot.current for who in slot.creatures if who.up}
    tokens = {}
    for who in everyone:
        kind, number = _numbered(who.name)
        state = who.in_party, not who.up, who.id in acting, who.hidden
        tokens[who.id] = Token(initials[kind] + number, narrowed(kind, _LABEL), *state, [])

    zones = []
    for zone in field.zones:
        fights, melees = _fights(zone, field), []
        for knot in _melees(zone, field):
            party = [tokens[who.id] for who in knot if who.in_party]
            melees.append((party, [tokens[who.id] for who in knot if not who.in_party]))
            for foe in knot:
                if not foe.in_party and len(fights[foe.id]) < len(party):
                    tokens[foe.id].against = [tokens[each.id].mark for each in fights[foe.id]]
        others = [tokens[who.id] for who in zone.creatures if not fights[who.id]]
        zones.append(Zone(zone.name, zone.traits, zone.neighbours, melees, others))

    signs = {
        "party": True,
        "foe": True,
        "engaged": any(zone.melees for zone in zones),
        "down": any(each.down for each in tokens.values()),
        "to act": any(each.acting for each in tokens.values()),
        "hidden": any(each.hidden for each in tokens.values()),
    }
    key = sorted((mark, kind) for kind, mark in initials.items()) if everyone[_LABELLED:] else []
    return Plan(tracker.title(view), zones, key, [word for word in signs if signs[word]])


def _told(zone: ZoneView, field: BattlefieldView, room: int) -> str:
    """A zone in words, with each name cut to so many columns."""

    def names(creatures: Sequence[CreatureView]) -> str:
        parts = (_numbered(each.name) for each in creatures)
        return folding.roll_call([f"{narrowed(kind, room)} {n}".strip() for kind, n in parts])

    here, fights = zone.creatures, _fights(zone, field)
    groups = {
        "Party": [who for who in here if who.in_party],
        "Foes": [who for who in here if not who.in_party],
        "Down": [who for who in here if not who.up],
    }
    traits = f" ({', '.join(zone.traits)})" if zone.traits else ""
    ends = ", ".join(narrowed(name, room) for name in zone.neighbours)
    parts = [narrowed(zone.name, room) + traits + (f" joins {ends}" if ends else "")]
    parts += [f"{label}: {names(group)}" for label, group in groups.items() if group]
    engaged = (who for who in groups["Party"] if fights[who.id])
    parts += [f"{names([who])} is engaged with {names(fights[who.id])}" for who in engaged]
    return ". ".join(parts) + "."


def _words(view: PlayerView, room: int = _NAME) -> list[str]:
    field = view.battlefield
    assert field
    return [f"{tracker.title(view)}.", *(_told(zone, field, room) for zone in field.zones)]


def card(view: PlayerView, picture: bytes | None) -> Card:
    """The picture, or words where there is none. One viewer's is for that viewer alone."""
    title, *zones = _words(view)
    lines = [f"🗺️ {bold(title)}", *(aside(escape(zone)) for zone in zones)]
    shown = Card(lines, private=view.user is not None)
    if picture:
        texts = (" ".join(_words(view, room)) for room in (_NAME, 16))
        if alt_text := next((text for text in texts if size(text) <= _ALT_TEXT), ""):
            shown.lines = ["🗺️ The battlefield"]
        else:
            alt_text = f"{title} A map of the zones that the message describes."
        shown.attachment = Attachment("map.png", picture, alt_text)
    return shown
