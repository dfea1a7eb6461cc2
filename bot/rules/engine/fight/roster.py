"""Who is in a fight: opening it, joining, leaving, coming out of hiding, and its end."""

import itertools
import re
from collections.abc import Sequence
from string import ascii_uppercase

from bot.rules.engine.battlefield import positions
from bot.rules.engine.campaign import encounters, loot, solo
from bot.rules.engine.core import bearing, choices
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.reports import report
from bot.rules.engine.fight import aftermath, initiative
from bot.rules.engine.lasting import expiry, uses
from bot.rules.state.combat import InitiativeSlot
from bot.rules.state.creature import Creature, Fighting
from bot.rules.state.events import Audience, Suggested
from bot.rules.state.facts import FightEnded, Tallied
from bot.rules.state.prep import Squad
from bot.text import limits
from bot.text.cleaning import name_key
from bot.text.refusal import Refusal
from bot.text.wording import listed, shorten


def start(scene: Scene, channel: int, zones: str = "") -> None:
    if scene.combat:
        raise Refusal("A fight is already on. /combat show shows it, and /combat end ends it.")
    choices.default_all(scene, lambda choice: choice.lasts != "rest")
    scene.downtime.loot = []
    fields = {"id": scene.stamp(), "channel": channel, "stamp": scene.stamp()}
    scene.put("combat", scene.shapes.of("combat").validate_python(fields))
    positions.draw(scene, zones)
    scene.fight.sustained = any(hero.effects for hero in scene.party)
    scene.tell("fight_brews")
    if zones:
        scene.tell("battlefield", zones=zones)
    if standing := [hero for hero in scene.party if hero.up]:
        scene.tell("stand_ready" if standing[1:] else "stands_ready", *standing)
    _check_room(scene, len(scene.party))
    for hero in scene.party:
        if not hero.up:
            scene.tell("is_down", hero, life=hero.life)
        _enter(scene, [hero])


def join(scene: Scene, hero: Creature, zone: str = "") -> None:
    if scene.fight.slot_of(hero.id):
        raise Refusal(f"{hero.name} is already in the fight.")
    if hero.gone:
        raise Refusal(f"{hero.name} is {hero.life}. A GM can use /gm revive.")
    _check_room(scene, 1)
    hero.away = False
    scene.fight.sustained |= bool(hero.effects)
    scene.fight.left = [each for each in scene.fight.left if each != hero.id]
    scene.tell("joins", hero, role="")
    _fit_into_round(scene, _enter(scene, [hero], zone))


def add(scene: Scene, squad: Squad[Creature]) -> None:
    """Bring in foes or allies, or hold them as a wave if their round is still to come."""
    combat = scene.fight
    _check_room(scene, squad.count)
    if squad.round > combat.round:
        combat.waves.append(squad.model_copy(deep=True))
        scene.say(f"Still to come: {squad}.", to="screen")
        return
    if squad.round:
        late = f"Round {squad.round} has already opened, so {squad.foe} comes now."
        scene.say(late, to="screen")
    for slot in _arrive(scene, squad):
        _fit_into_round(scene, slot)


def add_summoned(scene: Scene, squad: Squad[Creature], summoner: Creature) -> list[Creature]:
    """They act just after their summoner, whose player runs them."""
    came: list[Creature] = []
    namesakes = _in_sight_called(scene, squad.foe)
    if squad.sheet and any(not e.summoner or e.in_party != summoner.in_party for e in namesakes):
        squad.foe = squad.sheet.name = shorten(f"Summoned {squad.foe}", limits.NAME)
    for slot in _arrive(scene, squad):
        came += scene.each(slot.members)
        if (own := scene.slot_of(summoner)) and own.rank:
            initiative.move_after(scene, slot, own)
    for creature in came:
        creature.summoner, creature.borrower = summoner.id, summoner.player
        creature.orders = summoner.orders.model_copy(update={"maneuver": None})
    return came


def bring_waves(scene: Scene) -> None:
    """A round is opening, and its order is not yet made."""
    combat = scene.fight
    due = [wave for wave in combat.waves if wave.round <= combat.round]
    combat.waves = [wave for wave in combat.waves if wave.round > combat.round]
    for wave in due:
        _check_room(scene, wave.count)
        # It may be a player who ended the round, so the GM has to be sent word of the hidden.
        with scene.visible_to("gm" if wave.hidden else "table"):
            _arrive(scene, wave)


def is_won(scene: Scene) -> bool:
    """Whether every foe in sight is down. A wave is a secret, so it does not count."""
    return is_down(scene, in_party=False)


def is_lost(scene: Scene) -> bool:
    """Whether the party is down, or has fled."""
    if is_down(scene, in_party=True):
        return True
    has_left = scene.combat and scene.combat.left
    return bool(has_left) and all(each.hidden for each in scene.side(True))


def anyone_may_end(scene: Scene) -> bool:
    """One side is down, and the foes play themselves. The hidden have no say, or it would tell."""
    if not scene.combat or not scene.combat.round or not (is_won(scene) or is_lost(scene)):
        return False
    foes = [each for each in scene.side(False) if not each.hidden]
    return bool(foes) and all(scene.orders_of(foe).auto for foe in foes)


def offer_wave(scene: Scene) -> None:
    """Tell the GM that the table takes the fight for won, while foes are still to come."""
    due = listed(map(str, _next_wave(scene)), most=4)
    button = Suggested(label="Bring them now", verb="wave", args=[scene.fight.id], audience="gm")
    scene.emit(button, f"No foe is standing, and the table knows it. Still to come: {due}.")


def _next_wave(scene: Scene) -> list[Squad[Creature]]:
    foes = [wave for wave in scene.fight.waves if wave.role != "ally"]
    return [wave for wave in foes if wave.round == min(each.round for each in foes)]


def wave_is_in_sight(scene: Scene) -> bool:
    """Whether the table would see the next wave come."""
    return any(not wave.hidden for wave in _next_wave(scene))


def hasten_wave(scene: Scene) -> None:
    """The foes who are due first come at once."""
    for wave in _next_wave(scene):
        scene.fight.waves.remove(wave)
        with scene.visible_to("gm" if wave.hidden else "table"):
            add(scene, wave.model_copy(update={"round": 0}))


def is_down(scene: Scene, *, in_party: bool) -> bool:
    """Whether that side has someone in sight, and none of those is up."""
    found = False
    # Every reply in a fight asks, so no row is read past the first who stands.
    for creature in map(scene.get, scene.combat.members if scene.combat else ()):
        if creature and creature.in_party == in_party and not creature.hidden:
            if creature.up:
                return False
            found = True
    return found


def _arrive(scene: Scene, squad: Squad[Creature]) -> list[InitiativeSlot]:
    """Several are numbered, and may share a place."""
    if squad.say:
        scene.say(squad.say, to="gm" if squad.hidden else "table")
    arrivals = []
    for _ in range(squad.count):
        creature = encounters.sheet_of(scene, squad).model_copy(deep=True)
        creature.id, creature.group = scene.stamp(), creature.name
        creature.role, creature.hidden = squad.role, squad.hidden
        alike = (each for each in scene.combatants if each.group == creature.group)
        creature.fight.stopped = dict(next(alike, creature).fight.stopped)
        _assign_number(scene, creature, alone=squad.count == 1)
        scene.add(creature)
        arrivals.append(creature)
    role = {"foe": "", "ally": " on the party's side"}.get(squad.role, f" ({squad.role})")
    what = {1: "joins", 2: "join"}.get(squad.count, "many_join")
    scene.tell(what, arrivals[0], *arrivals[1:][-1:], role=role)
    together = scene.rules.group_turns == "on"
    groups = [arrivals] if together else [[each] for each in arrivals]
    return [_enter(scene, members, squad.zone) for members in groups]


def _in_sight_called(scene: Scene, kind: str) -> list[Creature]:
    """One name must not stand for friends and foes at once."""
    key = name_key(kind)
    return [e for e in scene.creatures if not e.hidden and name_key(e.group or e.name) == key]


def _assign_number(scene: Scene, creature: Creature, *, alone: bool) -> None:
    """Only the seen are numbered, so that no gap gives the hidden away."""
    kind = creature.group or creature.name
    namesakes = () if creature.hidden or creature.in_party else _in_sight_called(scene, kind)
    if any(each.in_party and (each.summoner or each.companion_of) for each in namesakes):
        kind = creature.group = shorten(f"Hostile {kind}", limits.NAME)
    others = [each for each in scene.creatures if each is not creature]
    taken = {name_key(each.name) for each in others}

    def called(suffix: str) -> str:
        return shorten(kind, limits.NAME - len(suffix)) + suffix

    if creature.hidden:
        letters = ("".join(pair).strip() for pair in itertools.product(" ABCD", ascii_uppercase))
        suffixes = [" (hidden)"] * alone + [f" {letter} (hidden)" for letter in letters]
    else:
        kin = [e for e in others if not e.hidden and name_key(e.group or "") == name_key(kind)]
        if kin:  # They are spelt as the first of them was.
            kind = creature.group = kin[0].group or kind
        for first in kin:
            if name_key(first.name) == name_key(kind) and name_key(called(" 1")) not in taken:
                first.name = called(" 1")
        numbers = [int(n[0]) for each in kin if (n := re.search(r"(?<= )\d{1,4}$", each.name))]
        low = max(numbers, default=0) + 1
        suffixes = [""] * (alone and not kin) + [f" {n}" for n in range(low, low + len(taken) + 1)]
    creature.name = next(called(end) for end in suffixes if name_key(called(end)) not in taken)


def room(scene: Scene) -> int:
    """Some is kept for the waves, so that they never stop a round from opening."""
    combat = scene.fight
    return limits.COMBATANTS - len(combat.members) - sum(wave.count for wave in combat.waves)


def _check_room(scene: Scene, more: int) -> None:
    if more > room(scene):
        raise Refusal(f"A fight can hold at most {limits.COMBATANTS} combatants.")


def _enter(scene: Scene, members: Sequence[Creature], zone: str = "") -> InitiativeSlot:
    slot = InitiativeSlot(members=[member.id for member in members])
    scene.fight.order.append(slot)
    scene.note_combatants()
    for member in members:
        member.fight = Fighting()
        scene.game.turns.reset(member, in_fight=True)
        if scene.fight.battlefield:
            positions.arrive(scene, member, zone)
    return slot


def _fit_into_round(scene: Scene, slot: InitiativeSlot) -> None:
    """A newcomer to a round that is under way may have to sit the rest of it out."""
    combat = scene.fight
    before_the_order = "initiative" in combat.steps and "party" in combat.steps
    if not combat.round or combat.phase == "lull" or before_the_order:
        return
    waits = scene.game.order.NEWCOMERS_WAIT
    if not waits and "initiative" not in combat.steps:
        initiative.roll_for(scene, [slot])
        waits = initiative.has_passed(scene, slot)
    initiative.set_waiting(scene, slot, waits=waits)


def remove(scene: Scene, creature: Creature) -> None:
    """Take a creature out of the fight. Only heroes exist outside one."""
    slot = scene.fight.slot_of(creature.id)
    if not slot:
        raise Refusal(f"{creature.name} is not in the fight.")
    left, was_up = scene.fight.left, creature.up
    if creature.is_hero and scene.fight.round:
        scene.fight.left = [*left, creature.id][-limits.CHARACTERS :]
    # To leave is no way out of a hit that is already rolled.
    choices.default_all(scene, lambda choice: choice.pauses and choice.owner == creature.id)
    if creature.is_hero and was_up and not creature.up:
        scene.fight.left = left
        return
    scene.tell("leaves", creature)
    # A foe that is taken out before Begin was never there.
    if not creature.is_hero and (scene.fight.round or creature.in_party or not creature.up):
        loot.leave(scene, loot.goods([creature]))
    positions.leave(scene, creature)
    _leave(scene, creature)
    slot = scene.slot_of(creature) or slot
    slot.members.remove(creature.id)
    scene.note_combatants()
    if scene.fight.round and not (creature.in_party or creature.hidden or creature.summoner):
        gone = creature.group or creature.name, not creature.up
        scene.fight.removed = [*scene.fight.removed, gone][-limits.COMBATANTS :]
    if not slot.members:
        scene.fight.order = [other for other in scene.fight.order if other is not slot]


def _leave(scene: Scene, creature: Creature) -> None:
    if not creature.is_hero:
        scene.delete(creature)
        return
    choices.default_all(
        scene, lambda choice: choice.owner == creature.id and choice.lasts != "rest"
    )
    expiry.fight_ends(scene, creature)
    uses.refresh(scene.game, creature, "fight")
    creature.fight = Fighting()
    scene.game.turns.reset(creature, in_fight=False)


def unhide(scene: Scene, creatures: Sequence[Creature]) -> None:
    """Show those that are hidden. They keep their count, apart from any who stay unseen."""
    if not (seen := list({each.id: each for each in creatures if each.hidden}.values())):
        return
    for slot in list(scene.fight.order):
        shown = [each.id for each in seen if each.id in slot.members]
        if shown and len(shown) < len(slot.members):
            slot.members = [each for each in slot.members if each not in shown]
            apart = {"members": shown, "turn": slot.turn and scene.stamp()}
            scene.fight.order.append(slot.model_copy(update=apart, deep=True))
    for creature in seen:
        creature.hidden = False
        _assign_number(scene, creature, alone=len(seen) == 1)
    for creature in seen:
        _rejoin(scene, creature)
    initiative.break_ties(scene)
    scene.tell("appear" if seen[1:] else "appears", *seen)


def _rejoin(scene: Scene, creature: Creature) -> None:
    """Those of its group who appeared before it, on the same count, share its place again."""
    combat, slot = scene.fight, scene.slot_of(creature)
    if not slot or not slot.rank or scene.rules.group_turns != "on":
        return
    for other in list(combat.order):
        first = scene[other.members[0]]
        is_kin = (first.group, first.role, first.hidden) == (creature.group, creature.role, False)
        is_level = (other.rank[:1], other.acted) == (slot.rank[:1], slot.acted)
        if is_kin and is_level and other is not slot and other is not combat.current:
            slot.members = other.members + slot.members
            combat.order = [each for each in combat.order if each is not other]


def unhide_if_seen(scene: Scene, creatures: Sequence[Creature]) -> None:
    """Magic among the hidden keeps them so. Any that involves someone in sight shows them all."""
    if not all(creature.hidden for creature in creatures):
        unhide(scene, creatures)


def surprise(scene: Scene, creatures: Sequence[Creature], *, surprised: bool) -> None:
    if scene.fight.round:
        raise Refusal("Surprise is marked before the fight begins. /undo can take the start back.")
    for creature in creatures:
        if not scene.slot_of(creature):
            raise Refusal(f"{creature.name} is not in the fight.")
        is_alert = creature.alert or bearing.has(scene.game.vocabulary, creature, "alert")
        creature.fight.surprised = surprised and not is_alert
        state = "surprised" if creature.fight.surprised else "not_surprised"
        scene.tell("alert" if surprised and is_alert else state, creature)


def end(scene: Scene, *, by_gm: bool = True) -> None:
    """Where a player ends it, the GMs are sent what they would have seen."""
    secret: Audience = "screen" if by_gm else "gm"
    combat, scene.must_finish = scene.fight, True
    choices.default_all(scene, lambda choice: choice.lasts != "rest")
    combatants, won, lost = scene.combatants, is_won(scene), is_lost(scene)
    foes = [each for each in combatants if not each.in_party and not each.hidden]
    met = [*((foe.group or foe.name, not foe.up) for foe in foes), *combat.removed]
    ended = FightEnded(
        rounds=combat.round,
        foes=[kind for kind, _ in met],
        foes_down=sum(down for _, down in met),
    )
    scene.emit(ended)
    for hero in (each for each in combatants if each.is_hero):
        fight, unit = hero.fight, scene.game.harm_unit
        tally = Tallied(
            dealt=fight.dealt, taken=fight.taken, crits=fight.crits, unit=unit, life=hero.life
        )
        report(scene, hero, tally)
    if combat.waves:
        scene.say(f"Never came: {listed(map(str, combat.waves), 'and')}.", to=secret)
    if not by_gm and (unseen := [each.name for each in combatants if each.hidden and each.up]):
        scene.say(f"Never seen: {listed(unseen, most=8)}. /undo reopens the fight.", to="gm")
    loot.gather(scene, [each for each in combatants if not each.is_hero], secret)
    for creature in combatants:
        _leave(scene, creature)
    scene.put("combat", None)
    if combat.round:
        solo.settle(scene, combatants, won=won, lost=lost)
    aftermath.warn_of_dying(scene)
