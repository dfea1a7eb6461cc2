"""Finding the creatures that a member names, among those that they can see."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.actions.core.member import Member
from bot.rules.engine.battlefield import positions
from bot.rules.engine.campaign import encounters
from bot.rules.engine.fight import rounds
from bot.rules.engine.lasting import uses
from bot.rules.state.combat import Combat
from bot.rules.state.creature import Creature
from bot.text.cleaning import fold, name_key, plain
from bot.text.names import (
    by_name,
    choose_name,
    ending_in,
    exact,
    find,
    head,
    read_name,
    same_name,
    split_list,
)
from bot.text.refusal import NoCharacter, Refusal, Stale
from bot.text.wording import listed, quote

PARTY, FOES = "party", "foes"
SAVED = " (saved)"  # Tells a saved foe from one of its name in play.


Names = dict[str, list[int]]


def _side(text: str) -> str:
    return fold(plain(head(text)).removeprefix("the "))


def means_party(text: str) -> bool:
    return _side(text) == PARTY


def visible_names(member: Member) -> Names:
    """Each creature and group that this person can see."""
    visible = [each for each in member.scene.identities if member.is_gm or not each.hidden]
    names = {each.name: [each.id] for each in visible}
    groups: dict[tuple[str, bool], list[int]] = {}
    for each in visible:
        if each.group and each.group != each.name and not each.gone:
            groups.setdefault((each.group, each.hidden), []).append(each.id)
    for (group, hidden), members in sorted(groups.items(), key=lambda item: item[0][1]):
        if not same_name(group, names):
            names[group] = members
        elif hidden:
            names.setdefault(f"{group} (hidden)", members)
    return names


def _with_zones(member: Member, names: Names) -> Names:
    """A zone's name stands for those in sight there, unless a creature has that name."""
    scene = member.scene
    for zone in (
        positions.layout_of(scene).zones if scene.combat and scene.combat.battlefield else ()
    ):
        there = [each.id for each in positions.in_zone(scene, zone) if not each.hidden]
        if there and not same_name(zone, names):
            names[zone] = there
    return names


def _special(member: Member, text: str) -> list[Creature] | None:
    """A side, oneself, or the characters of a member who is mentioned."""
    scene, word = member.scene, _side(text)
    if mention := re.fullmatch(r"<@!?([0-9]{1,20})>", text):
        return [hero for hero in scene.party if hero.player == int(mention[1])]
    if word == FOES:
        return [e for e in scene.combatants if not (e.in_party or e.gone or e.hidden)]
    if word == PARTY:
        return [hero for hero in scene.party if scene.slot_of(hero)] or scene.party
    return usual(member) if word in ("me", "self") else None


def _named(member: Member, text: str, names: Names) -> list[Creature]:
    plurals = {f"{name}s": ids for name, ids in names.items() if len(ids) > 1}
    if ids := names.get(text) or exact(text, names) or exact(text, plurals):
        return member.scene.each(ids)
    if (found := _special(member, text)) is not None:
        if not found:
            raise Refusal(f"{quote(text)} stands for nobody now.")
        return found
    parts = re.split("(?i) (?:and|&) ", text)
    if span := re.fullmatch(r"(.+?) ?(\d{1,3}) ?(?:-|to) ?(\d{1,3})", plain(text)):
        low, high = sorted((int(span[2]), int(span[3])))
        parts = [f"{span[1]} {number}" for number in range(low, high + 1)]
    if parts != [text] and not find(text, names, "creature"):
        return _each(member, parts, names)
    if (ids := ending_in(text, plurals)) and not find(text, names, "creature"):
        return member.scene.each(ids)
    return member.scene.each(choose_name(text, names, "creature"))


def _each(member: Member, parts: list[str], names: Names) -> list[Creature]:
    found: list[Creature] = []
    for part in parts:
        # In "Rat 5, 6", the 6 is a rat too.
        bare = found and found[-1].group and part[:1].isdigit() and not exact(part, names)
        found += _named(member, f"{found[-1].group} {part}" if bare else part, names)
    return found


def targets(member: Member, text: str | None) -> list[Creature]:
    """A comma-separated list of names, each once."""
    parts = split_list(text or "")
    named = _each(member, parts, _with_zones(member, visible_names(member))) if parts else []
    return list({each.id: each for each in named}.values())


def some(member: Member, text: str) -> list[Creature]:
    if not (found := targets(member, text)):
        raise Refusal("Name at least one creature, or party.")
    return found


def saved_foe(member: Member, text: str | None) -> str | None:
    """The saved or ready-made foe that a GM means, unless that is somebody who is in play."""
    if not text or not member.is_gm or exact(text, present := visible_names(member)) is not None:
        return None
    scene, name = member.scene, re.sub(rf"(?i) ?{re.escape(SAVED.strip())}$", "", head(text))
    if own := scene.bestiary.names.same(name):
        return own
    with suppress(Refusal):
        some(member, text)
        return None
    if _special(member, text) is not None:
        return None
    known = encounters.foe_names(scene, name)
    if any(fold(each).startswith(fold(head(text))) for each in present):
        return exact(name, known)
    return find(name, known, "saved foe")


def stand_in(member: Member, text: str | None) -> list[Creature]:
    """A copy of the saved foe that a GM means, if any, put in play so that it can roll."""
    scene = member.scene
    if not (name := saved_foe(member, text)):
        return []
    foe = encounters.choose_foe(scene, name)
    foe.id, foe.role = scene.stamp(), "foe" if foe.is_hero else foe.role
    scene.add(foe)
    scene.game.editing.conform(scene, foe)
    return [foe]


def usual(member: Member, *, by_turn: bool = True) -> list[Creature]:
    """Whom this person is when they name nobody.

    On a foe's turn a GM is that foe. On the turn of any of their characters a player is that one,
    unless `by_turn` is off, as it is for sheets: those go by `/character use` alone.
    In play, a hero who is away, lent out or dead gives way to another of theirs.
    """
    scene = member.scene
    if scene.combat and (slot := scene.combat.current) and (acting := rounds.able(scene, slot)):
        player = acting[0].player
        if (member.is_gm and player is None) or (by_turn and player and player == member.user):
            return acting
    active = _active(member)
    if active and by_turn and not _is_at_hand(member, active[0]):
        return [each for each in member.mine if _is_at_hand(member, each)][:1] or active
    return active


def _active(member: Member) -> list[Creature]:
    hero = member.scene.get(member.scene.settings.active.get(member.user or 0))
    if hero and member.user in (hero.owner, hero.borrower):
        return [hero]
    return sorted(member.mine, key=lambda each: bool(each.companion_of))[:1]


def _is_at_hand(member: Member, hero: Creature) -> bool:
    return hero.player == member.user and not (hero.away or hero.gone)


def actors(member: Member, who: str | None, *, by_turn: bool = True) -> Sequence[Creature]:
    if who and means_party(who) and member.scene.party:
        return member.own(member.scene.party)  # As targets, it is only those in the fight.
    if who:
        return member.own(some(member, who))
    if found := usual(member, by_turn=by_turn):
        return found
    if member.is_gm and member.scene.heroes:
        raise Refusal("Say whom this is for with who, since you have no character here.")
    raise NoCharacter("You have no character here yet. Pick one, or use /character create.")


def users_of(member: Member, name: str, who: str | None) -> Sequence[Creature]:
    """As `actors`. But what they lack, and just one of this person's heroes has, is that hero's."""
    found = actors(member, who)

    def has_it(creature: Creature) -> bool:
        return bool(exact(name, by_name(uses.known(member.scene, creature))))

    if who or not member.mine or any(map(has_it, found)):
        return found
    having = list(filter(has_it, member.mine))
    return having if len(having) == 1 else found


def heroes(member: Member, who: str | None) -> Sequence[Creature]:
    """For what only a hero can be. A GM's own is meant even on a foe's turn."""
    found = actors(member, who, by_turn=False)
    return found if who or found[0].is_hero else _active(member) or found


def actor(member: Member, who: str | None, *, by_turn: bool = True) -> Creature:
    return one(actors(member, who, by_turn=by_turn))


def name_holder(member: Member, name: str, but: Creature | None = None) -> Creature | None:
    """Whoever in sight has this name, or is of a group that has."""
    key = name_key(name)
    seen = (each for each in member.scene.creatures if each is not but and not each.hidden)
    return next((e for e in seen if key in (name_key(e.name), name_key(e.group or ""))), None)


def check_free(member: Member, name: str, but: Creature | None = None) -> str:
    """A name that nobody in sight has."""
    name = read_creature_name(name)
    if holder := name_holder(member, name, but):
        raise Refusal(f"There is already someone called {holder.name}. Choose another name.")
    return name


def read_creature_name(text: str) -> str:
    name = read_name(text)
    if fold(name) in (PARTY, "theparty", FOES) or fold(name).endswith("(hidden)"):
        raise Refusal(f"{name} has a meaning of its own in targets. Choose another name.")
    return name


def one(creatures: Sequence[Creature]) -> Creature:
    if len(creatures) > 1:
        raise Refusal(
            f"That is for one at a time. Which: {listed((c.name for c in creatures), 'or')}?"
        )
    return creatures[0]


def current(member: Member, stamp: int | None) -> Combat:
    """The fight, if the click was for what it now waits on."""
    combat = member.scene.combat
    if stamp is not None and (not combat or combat.stamp != stamp):
        raise Stale("That button is from an earlier moment. /combat show has the present ones.")
    return member.scene.fight


def sheets(member: Member, who: str | None) -> Sequence[Creature]:
    """Whose sheets are meant. A GM may also name a saved foe, or a ready-made one to save."""
    scene = member.scene
    if not (name := saved_foe(member, who)):
        found = actors(member, who, by_turn=False)
        if not all(each.is_hero for each in found):  # A player only runs what they summon.
            member.require_gm("read or change the sheet of what was summoned")
        return found
    if not scene.saved_foe(name):
        scene.bestiary.save(name, encounters.choose_foe(scene, name))
        told = f"{name} is ready-made, so this changes a copy in your bestiary."
        scene.say(told, style="aside", to="actor")
    return [scene.bestiary[name]]


def editing(member: Member, who: str | None) -> Iterator[Creature]:
    """Each sheet in turn. What is said of a foe's goes to the GM alone."""
    for creature in sheets(member, who):
        with member.scene.visible_to("table" if creature.is_hero else "actor"):
            yield creature
        if creature.id:
            member.scene.game.editing.conform(member.scene, creature)
