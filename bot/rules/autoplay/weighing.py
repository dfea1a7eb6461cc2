"""What each option is worth to one creature at one moment, and on whom."""

from collections.abc import Sequence
from itertools import islice

from bot.rules.abilities.tree import DYING, Usable
from bot.rules.autoplay import ability_outlooks, footwork, habits
from bot.rules.autoplay.ability_outlooks import ANY_CONDITION, CONDITIONS
from bot.rules.autoplay.outlook import HITS, NOTHING, Outlook, Plan
from bot.rules.autoplay.sizing import Sized, Sizing
from bot.rules.engine.battlefield import positions, reach
from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.core.targeting import bound_target, friends
from bot.rules.engine.fight import declarations
from bot.rules.engine.lasting import provisos, uses
from bot.rules.engine.resolution import aiming, attacks, landing, turn_menu
from bot.rules.engine.resolution.sustaining import mark_of
from bot.rules.state.creature import Creature
from bot.rules.state.options import COVER_BONUS
from bot.text import limits

# In ordinary attacks.
_LIFE = 25
_NEXT_TO_NOTHING = 0.01
_DODGERS = 2
_HEALING = 2
_RAISING = 1.5
_AT_FIRST = 0.7
_DODGING = 0.3  # For each attacker.
_STANDING = 20  # It takes only a move.
_ESCAPING = 0.3

_OTHER_WEAPON = 0.9  # Beside the usual one, whose hits may bring more than their damage.
_FAR = 0.7  # An attack from long range.
_COVER = 0.07  # For each point of it.
_LATER = 0.7  # What an effect is yet to do, beside harm that is done now.
_BUFFER = 0.5  # A point of it matters only to one who is then hit.

Worths = list[tuple[float, Creature]]  # What something is worth on each target, the best first.


class Weighing(Sizing):
    def of_turn_option(self, option: TurnOption, to_beat: float) -> Plan:
        """For any but an ability."""
        if option.attack:
            is_judged = option.attack.edge or (option.key == "charge" and not self.is_placed)
            return NOTHING if is_judged else self._attack(option, to_beat)
        if option.key == "stabilize":
            near = (
                e for e in option.targets if turn_menu.way_for(self.scene, self.who, option, [e])
            )
            return self.stabilizing(list(near) if self.is_placed else option.targets)
        if option.key == "stand up":
            return Plan(_STANDING * self.usual, ())
        if option.key.startswith("escape"):  # It is worth less than an attack that can be made.
            return Plan(_ESCAPING * self.usual, option.targets[:1])
        if option.key == "dodge":
            return Plan(self._dodging() * self.usual if self.foes else 0, ())
        return NOTHING

    def _attack(self, option: TurnOption, to_beat: float) -> Plan:
        """Rolls that are left when its target falls are kept, for its next move."""
        scene, who, given = self.scene, self.who, option.attack
        assert given
        blows = habits.blows(scene, who, given)
        if len(blows) != option.most:
            blows = blows[:1] * (option.most - len(blows)) + blows[: option.most]
        is_other = option.menu == attacks.OTHER_ATTACKS and given.kind != "charge"
        share, sized = _OTHER_WEAPON if is_other else 1, self.sized
        # One who is confused may have to strike a friend, which it leaves to the table.
        foes = [sized[each.id] for each in option.targets if each.id in sized]
        worths = self._best_first(
            [(share * self.harm(each, blows) * each.exposure, each.who) for each in foes]
        )
        if not self.is_placed:
            return Plan(worths[0][0], [worths[0][1]]) if worths else NOTHING
        (span, action), best = attacks.needs(scene, who, given), NOTHING
        places, too_far = positions.places(scene), set[str]()
        for worth, foe in worths:
            if best.targets and sized[best.targets[0].id].is_ordered > sized[foe.id].is_ordered:
                break
            if worth <= best.worth or worth <= to_beat or places[foe.id] in too_far:
                continue
            if not (way := reach.within(scene, who, [foe], span, action)):
                too_far |= {places[foe.id]} - {places[who.id]}
                continue
            if not span.melee:
                cover, is_far = reach.cover_and_range(scene, who, foe, span, way.zone)
                worth *= (_FAR if is_far else 1) * (1 - _COVER * COVER_BONUS[cover])
            if (worth := worth - footwork.risk(self, way)) > best.worth:
                best = Plan(worth, [foe])
        return best

    def _dodging(self) -> float:
        """It pays only for one whom most of the foes are at, while friends fight on."""
        at_it = sum(self.who.id in foe.fight.targets for foe in self.foes)
        return _DODGING * at_it if at_it > 1 and self.standing[_DODGERS:] else _NEXT_TO_NOTHING

    def _best_first(self, worths: Worths) -> Worths:
        """Of foes: whoever its orders name, and then by worth."""
        sized = self.sized
        found = [pair for pair in worths if pair[0] > 0]
        found.sort(key=lambda pair: (not sized[pair[1].id].is_ordered, -pair[0]))
        return found

    def stabilizing(self, dying: Sequence[Creature]) -> Plan:
        """It leaves this to friends who have yet to act, and will heal or are better at it."""
        if not dying:
            return NOTHING
        scene, judgement = self.scene, self.judgement
        patient = max(dying, key=lambda each: judgement.danger(scene, each))
        chance = judgement.stabilizing(scene, self.who, patient)
        if not self.foes:
            return Plan(chance * _LIFE * self.usual, [patient])
        worth = chance * judgement.danger(scene, patient) * _LIFE * self.usual
        helpers = [
            friend
            for friend in self._yet_to_act(self.standing)
            if self._will_heal(friend, patient)
            or (
                not _has_declared(friend) and judgement.stabilizing(scene, friend, patient) > chance
            )
        ]
        return NOTHING if len(helpers) >= len(dying) else Plan(worth, [patient])

    def _yet_to_act(self, some: Sequence[Creature]) -> list[Creature]:
        scene = self.scene
        waiting = {each for slot in scene.fight.order if not slot.acted for each in slot.members}
        found = (each for each in some if each.id in waiting and each is not self.who)
        return [each for each in found if declarations.can_declare(scene, each)]

    def _will_heal(self, friend: Creature, patient: Creature) -> bool:
        """Whether its revealed pick is one that heals, and could be for that patient."""
        pick = friend.fight.pick
        if not (pick and _has_declared(friend)) or (pick.at and patient.id not in pick.at):
            return False
        usable = next((e for e in uses.known(self.scene, friend) if e.name == pick.name), None)
        found = usable and ability_outlooks.outlook(self.judgement, friend, usable)
        return bool(found and found.side == "friends" and (found.healing or DYING in found.cures))

    def of_usable(self, usable: Usable, to_beat: float = 0, *, picked: bool = False) -> Plan:
        """Its best targets, and what it would be worth on them. A pick's price is agreed."""
        outlook = ability_outlooks.outlook(self.judgement, self.who, usable)
        if not outlook:
            return NOTHING
        price = 0 if picked else outlook.price * self.usual
        besides = sum(e for part in outlook.also for e, _ in self._worths(part)[: part.most])
        worths = self._worths(outlook, usable, floor=_NEXT_TO_NOTHING * bool(besides))
        most = len(worths) if self.is_placed and usable.does.area else outlook.most
        if not worths or sum([pair[0] for pair in worths[:most]]) + besides - price <= to_beat:
            return NOTHING
        if outlook.price and not picked and not self.may_pay(usable):
            return NOTHING
        if "concentration" in usable.does.endings and mark_of(self.who):
            return NOTHING
        chance = ability_outlooks.casting_chance(self.scene, self.who, usable)
        if (sum([pair[0] for pair in worths[:most]]) + besides) * chance - price <= to_beat:
            return NOTHING
        chosen, risk = worths[:most], 0.0
        if self.is_placed and aiming.is_aimed(usable):
            chosen, risk = self._in_reach(usable, outlook, worths)
        worth = (sum([pair[0] for pair in chosen]) + besides) * chance - price - risk
        return Plan(worth, [pair[1] for pair in chosen]) if chosen else NOTHING

    def _worths(self, outlook: Outlook, usable: Usable | None = None, floor: float = 0) -> Worths:
        """On each whom it would be any use on."""
        scene, who = self.scene, self.who
        if outlook.side == "foes":
            sized = list(self.sized.values())
            if usable and outlook.most == 1 and who.effects and (bound := bound_target(scene, who)):
                sized = [each for each in sized if each.who is bound] or sized
            worths = [(self._on_foe(e, outlook, usable) or floor, e.who) for e in sized]
            worths = self._best_first(worths)
        else:
            near = friends(scene, who) if outlook.side == "friends" else [who]
            worths = [(self._on_friend(each, outlook) or floor, each) for each in near]
            worths = [pair for pair in worths if pair[0] > 0]
            worths.sort(key=lambda pair: (-pair[0], pair[1] is not who))
        scene.work(len(worths) // 2)
        if usable and usable.does.proviso and not usable.does.on_hit:
            return [pair for pair in worths if provisos.admits(scene, who, usable.does, pair[1])]
        return worths

    def _in_reach(self, usable: Usable, outlook: Outlook, worths: Worths) -> tuple[Worths, float]:
        """The best that it can reach together, and the risk of getting there. It spares friends."""
        scene, who, does = self.scene, self.who, usable.does
        span, best, best_risk = aiming.span_of(scene, who, usable), Worths(), 0.0
        # A spell is declared before its caster's turn brings a move.
        is_later = scene.fight.declaring and not uses.timing(scene.game, usable).whole_round
        of_each = {target.id: worth for worth, target in worths}
        for worth, target in worths:
            way = reach.way_to(scene, who, [target], span)
            if not way or way.moves > (is_later or reach.moves_before(scene, who, does.timing)):
                continue
            if does.area:
                caught = aiming.in_its_area(scene, who, usable, target, way)
                is_safe = all((e.in_party == who.in_party) != does.hostile for e in caught)
                found = [(sum(of_each.get(e.id, 0) for e in caught), target)] if is_safe else []
            else:
                found = [(worth, target)]
                others = (each for each in worths if each[1] is not target)
                for pair in islice(others, limits.ENTRIES):
                    if len(found) == outlook.most:
                        break
                    wider = reach.way_to(scene, who, [*(e for _, e in found), pair[1]], span)
                    if wider and wider.moves == way.moves:
                        found.append(pair)
            risk = footwork.risk(self, way)
            gain = sum(e for e, _ in found) - sum(e for e, _ in best)
            if found and (not best or gain > risk - best_risk):
                best, best_risk = found, risk
            if not does.area and not risk:
                break
        return best, best_risk

    def may_pay(self, usable: Usable) -> bool:
        return self.orders.spend is not False and self.judgement.can_afford(self.who, usable.does)

    def _on_foe(self, foe: Sized, outlook: Outlook, usable: Usable | None) -> float:
        """Never more than its fall. What is scarce is not spent where a plain hit would do."""
        target, blows = foe.who, outlook.blows
        is_fresh = not (target.effects and any(map(target.effect, outlook.lasting)))
        lasts = is_fresh and foe.left > self.hit
        if target.fight.stopped and usable:
            harms, is_felt = landing.known_to_work(self.scene, self.who, usable, target)
            blows, lasts = blows if harms else (), lasts and is_felt
        worth = self.harm(foe, blows) if blows else 0
        if outlook.leeches and self.who.share_lost:
            worth *= 1 + self.who.share_lost
        plain = habits.of(self.scene, self.who).blow
        if outlook.strikes:
            worth += outlook.strikes * self.harm(foe, [plain]) * foe.exposure
        if lasts and (outlook.edge or outlook.guard or outlook.at_once):
            # The first in line draws most of the attacks, and does not last.
            at_it = len(self.standing) * (_AT_FIRST if foe.weight == 1 else 0.15)
            rounds = min(outlook.rounds, self.horizon, 0.5 + foe.left / (self.usual * at_it))
            each_round = outlook.edge * foe.threat + outlook.guard * at_it
            worth += (outlook.at_once + each_round * rounds) * outlook.lands * self.usual * _LATER
        if outlook.price and foe.left <= self.through(target, plain):
            return min(worth, self.harm(foe, [plain]) * foe.exposure)
        return min(worth, max(foe.left, self.hit))

    def _on_friend(self, friend: Creature, outlook: Outlook) -> float:
        if friend.effects and any(map(friend.effect, outlook.lasting)):
            return 0
        worth = self._healing(friend, outlook.healing) if outlook.healing else 0
        if outlook.cures and friend.life == DYING and DYING in outlook.cures and not worth:
            worth += self._saving(friend)
        if friend.life != "up" or not self.foes:
            return worth
        attacks = outlook.at_once
        if outlook.edge or outlook.guard:
            rounds = min(outlook.rounds, self.horizon) - self.is_idle(friend)
            strikes = habits.of(self.scene, friend).is_armed
            edge = outlook.edge * (1 if strikes or friend is self.who else 0.3)
            attacks += (edge + outlook.guard * self.pressure(friend)) * max(0, rounds)
        for name in outlook.cures if friend.effects else ():
            attacks += 2 * CONDITIONS.get(name, ANY_CONDITION) * bool(friend.effect(name))
        for pool, refilled in outlook.refills:
            attacks += (
                0 if self.scene.game.abilities.is_full(self.scene, friend, pool) else refilled
            )
        if outlook.buffer:
            room = min(outlook.buffer, self.judgement.room_in_buffer(friend))
            worth += room * min(1, _BUFFER * (0.5 + self.pressure(friend)))
        return worth + attacks * self.usual * _LATER

    def _saving(self, friend: Creature) -> float:
        danger = self.judgement.danger(self.scene, friend) if self.foes else 0.3
        return danger * _LIFE * self.usual

    def _healing(self, friend: Creature, amount: float) -> float:
        taken, most = self.judgement.harm_taken(friend)
        if friend.life == "up" and 2 * taken < most:
            return 0
        worth = self._saving(friend) if friend.life == DYING else 0
        if not self.foes:
            return worth  # What is left can wait for a rest.
        if friend.life == "up":
            worth = min(amount, taken) * _HEALING * taken / most
        else:
            wakes = min(1, max(0, 1.5 - (taken - most) / amount))
            worth += wakes * _RAISING * self.horizon * self.usual
        if price := self.judgement.reopening(friend):
            # Foes who have had this round's turn may still go first in the next.
            coming = (len(self.foes) + 3 * len(self._yet_to_act(self.foes))) / 4
            worth -= price * self.usual * min(0.9, HITS * min(3, coming) / amount)
        return max(0, worth)


def _has_declared(friend: Creature) -> bool:
    pick = friend.fight.pick
    return bool(pick and pick.shown and pick.pending)
