"""The campaign as one viewer may know it. Every view, autocomplete and menu is built from this."""

from collections.abc import Container, Mapping, Sequence
from functools import cached_property

from bot.rules.engine.battlefield import positions, reach
from bot.rules.engine.campaign import items, solo
from bot.rules.engine.core import bearing, choices
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.parts import WordList
from bot.rules.engine.fight import declarations, roster, rounds
from bot.rules.engine.lasting import describing, uses
from bot.rules.engine.resolution import turn_menu
from bot.rules.engine.rolling import requests
from bot.rules.engine.view_records import (
    Acting,
    BattlefieldView,
    CreatureView,
    Fight,
    Picker,
    Question,
    RequestView,
    Sheet,
    SlotView,
    Turn,
    UsableView,
    ZoneView,
)
from bot.rules.state.combat import InitiativeSlot
from bot.rules.state.creature import Creature
from bot.rules.state.record import NameSnapshot
from bot.text.wording import listed


class PlayerView:
    """With no user, it is what the whole table knows."""

    def __init__(self, scene: Scene, user: int | None = None) -> None:
        self._scene = scene
        self._game = scene.game
        self.user = user
        self.is_gm = user in scene.settings.gms
        self.name = scene.settings.name
        self.gms = scene.settings.gms
        self.game = scene.game.title
        self.free_text_picks = bool(scene.game.declarations and scene.game.declarations.FREE_TEXT)

    def admits(self, creature: Creature) -> bool:
        return self.is_gm or not creature.hidden

    def runs(self, creature: Creature) -> bool:
        return self.is_gm or (
            self.user is not None and self.user in (creature.owner, creature.borrower)
        )

    def _describe(self, who: Creature) -> CreatureView:
        scene, game = self._scene, self._game
        pick = who.fight.pick
        # A stance is told once, as the pick that it is.
        held = bearing.held(game.vocabulary, who)
        tags = [
            describing.describe(e) for e in held if not (e.stance and pick and pick.name == e.name)
        ]
        if who.fight.surprised:
            tags.append("Surprised")
        if who.away:
            tags.append("Away")
        tags += game.summary.marks(scene, who)
        known = pick if pick and (pick.shown or self.runs(who)) else None
        return CreatureView(
            who.id,
            who.name,
            who.group or who.name,
            who.role,
            who.player,
            who.up,
            who.gone,
            game.summary.health(scene, who),
            game.summary.gauges(scene, who) if who.is_hero or self.is_gm else [],
            tags + game.summary.secrets(who) if self.is_gm else tags,
            str(known) if known else "",
            bool(known and known.state in ("resolved", "ended")),
            who.hidden,
            master.name if (master := scene.get(who.companion_of)) else "",
        )

    def creatures(self, creatures: Sequence[Creature]) -> list[CreatureView]:
        return [self._describe(creature) for creature in creatures if self.admits(creature)]

    @property
    def heroes(self) -> list[CreatureView]:
        return self.creatures(self._scene.heroes)

    @property
    def players(self) -> dict[int, int | None]:
        """Who plays each hero, by its id."""
        return {hero.id: hero.player for hero in self._scene.heroes}

    @property
    def active(self) -> set[int]:
        return set(self._scene.settings.active.values())

    @property
    def pace(self) -> tuple[int, int, int]:
        settings = self._scene.settings
        return settings.reminder, settings.deadline, settings.turn

    @property
    def templates(self) -> dict[str, str]:
        """The ready-made heroes, each with a line about it."""
        stock = self._game.stock
        return {hero.name: stock.blurbs.get(hero.name, "") for hero in stock.heroes}

    @property
    def own(self) -> list[CreatureView]:
        """The heroes that this viewer plays."""
        return [hero for hero in self.heroes if self.user and hero.player == self.user]

    @property
    def stats(self) -> tuple[str, ...]:
        return self._game.stats

    def sheet(self, who: Creature) -> Sheet:
        seen = self.creatures([who])[0]
        if not seen.gauges:
            return Sheet(seen, who.role, seen.tags + self._standing(who), [], {})
        scene, game = self._scene, self._game
        active, table = bearing.held(game.vocabulary, who), game.vocabulary.table
        conditions = [
            describing.describe(e, in_full=True, row=table.get(e.condition)) for e in active
        ]
        conditions += [tag for tag in seen.tags if tag not in map(describing.describe, active)]
        conditions += [*map(str, who.counters), *self._standing(who)]
        skills = game.editing.words(scene, "skill", who)
        next_form = {"Becomes": [who.becomes]} if who.becomes and not who.is_hero else {}
        return Sheet(
            seen,
            game.summary.level_line(who),
            conditions,
            game.summary.ailments(scene, who),
            game.summary.sheet(scene, who)
            | next_form
            | ({"Trees": who.trees} if who.trees else {}),
            who.notes,
            [each for each in game.editing.words(scene, "check", who) if each not in skills],
            list(skills),
            list(game.editing.words(scene, "save", who)),
            [uses.describe(game, ability) for ability in who.abilities],
            [items.describe(item) for item in who.items],
            [
                UsableView(each.key, each.name, uses.hint(each), each.stored is not None)
                for each in uses.known(scene, who)
                if each.does.timing and not each.does.waits
            ],
            [*game.recovery.treatments(scene, who), *items.changes_of_gear(who)],
        )

    def words(self, topic: WordList, who: Creature | None) -> Mapping[str, str]:
        mine = who if who and (who.is_hero or self.is_gm) else None
        return self._game.editing.words(self._scene, topic, mine)

    @cached_property
    def fight(self) -> Fight | None:
        combat = self._scene.combat
        if not combat:
            return None
        return Fight(combat.id, combat.channel, combat.round, combat.phase, combat.stamp)

    @cached_property
    def _slots(self) -> list[InitiativeSlot]:
        order = self._scene.combat.order if self._scene.combat else []
        return [slot for slot in order if self.is_gm or not self._scene.is_hidden(slot)]

    @cached_property
    def order(self) -> list[SlotView]:
        return [
            SlotView(
                self.creatures(self._scene.each(slot.members)),
                slot.rank[0] if slot.rank else None,
                slot is self._scene.fight.current,
                slot.acted,
                slot.delayed and slot.acted,
            )
            for slot in self._slots
        ]

    @cached_property
    def battlefield(self) -> BattlefieldView | None:
        scene = self._scene
        if not (field := scene.combat and scene.combat.battlefield):
            return None
        layout = positions.layout_of(scene)
        present = [each for slot in self.order for each in slot.creatures if not each.gone]
        made = {each.id: number for number, each in enumerate(scene.combatants)}
        present.sort(key=lambda each: (not each.in_party, made[each.id]))
        zones = [
            ZoneView(
                name,
                zone.traits,
                layout.neighbours[name],
                [each for each in present if field.places[each.id] == name],
            )
            for name, zone in layout.zones.items()
        ]
        party = (each.id for each in present if each.in_party)
        engaged = [(one, foe) for one in party for foe in field.engaged.get(one, ())]
        return BattlefieldView(zones, layout.rows, engaged)

    def _where(self, members: Sequence[Creature]) -> str:
        scene = self._scene
        if not members or not positions.zone_of(scene, members[0]):
            return ""
        zones = listed(dict.fromkeys(positions.zone_of(scene, each) for each in members), most=3)
        foes = {each.name: None for who in members for each in positions.engaged_with(scene, who)}
        how = "flanked by" if len(foes) > 1 == len(members) else "engaged with"
        return f"In {zones}" + (f", {how} {listed(foes, most=3)}" if foes else "")

    def _standing(self, who: Creature) -> list[str]:
        """Where it is on a battlefield, and what it can feel from there."""
        if not (where := self._where([who])):
            return []
        feels = self.runs(who) and bearing.with_trait(self._game.vocabulary, who, "senses life")
        return [where, f"Feels {reach.sensed(self._scene, who)}"] if feels else [where]

    @property
    def awaited(self) -> list[CreatureView]:
        return self.creatures(declarations.awaited(self._scene))

    @property
    def held_up(self) -> bool:
        """Whether End turn is kept out of sight. An offer that lasts the round is no reason."""
        return any(choice.lasts != "round" for choice in rounds.holding(self._scene))

    @property
    def is_asking(self) -> bool:
        """Whether a question that everyone can see keeps tactics from going on."""
        return any(choice.public for choice in rounds.holding(self._scene))

    @property
    def waits_for(self) -> list[CreatureView]:
        """Those whose answers play is held up by."""
        owners = dict.fromkeys(e.owner for e in rounds.holding(self._scene))
        return self.creatures(self._scene.each(owners))

    @property
    def won(self) -> bool:
        return roster.is_won(self._scene)

    @property
    def lost(self) -> bool:
        return roster.is_lost(self._scene)

    @cached_property
    def anyone_may_end(self) -> bool:
        return roster.anyone_may_end(self._scene)

    @cached_property
    def is_solo(self) -> bool:
        """Whether the players run the table."""
        return self._scene.downtime.solo is not None

    @property
    def solo_steps(self) -> list[solo.Step]:
        return solo.steps(self._scene)

    @property
    def waves(self) -> list[str]:
        """The foes who are still to come, which only a GM may know."""
        combat = self._scene.combat
        return list(map(str, combat.waves)) if combat and self.is_gm else []

    @property
    def hidden_turns(self) -> list[int]:
        """The stamps of turns that are open apart from the public one."""
        stamps = (slot.turn for slot in self._slots)
        return [stamp for stamp in stamps if stamp and self.fight and stamp != self.fight.stamp]

    @property
    def acting(self) -> Acting | None:
        slot = self._scene.combat and self._scene.combat.current
        if not slot:
            return None
        members = self._scene.each(slot.members)
        spent = any(member.fight.used for member in members)
        next_up = (rounds.ready(self._scene, members) or members)[0]
        picks = (each.fight.pick for each in rounds.ready(self._scene, members) if each.up)
        unresolved = [pick.name for pick in picks if pick and pick.shown and pick.pending]
        actions = "" if self._scene.fight.paused else self._game.turns.describe_actions(next_up)
        return Acting(slot.members, spent, actions, list(dict.fromkeys(unresolved)))

    def _plays_itself(self, who: Creature) -> bool:
        return not who.player and bool(self._scene.orders_of(who).auto)

    def turn(self, stamp: int) -> Turn | None:
        scene, game = self._scene, self._game
        order = scene.combat.order if scene.combat else []
        slot = next((slot for slot in order if slot.turn == stamp), None)
        if not slot or (scene.is_hidden(slot) and not self.is_gm):
            return None
        members = rounds.able(scene, slot)
        public = slot is scene.fight.current
        if self.is_solo and public and all(map(self._plays_itself, members)):
            return Turn(stamp, self.creatures(members), "", [], False, public, by_itself=True)
        ready = [] if scene.fight.paused else rounds.ready(scene, members)
        options = [] if scene.fight.paused else turn_menu.for_a_person(scene, members)
        shown = [
            o
            for o in options
            if not o.secret or self.is_gm or members[0].is_hero or members[0].player
        ]
        is_open = members and not scene.fight.paused
        actions = game.turns.describe_actions((ready or members)[0]) if is_open else ""
        more, standing = len(shown) < len(options), self._where(members)
        return Turn(stamp, self.creatures(members), actions, shown, more, public, standing)

    def pickers(self, *, prompt: bool = False, anyone: bool = False) -> list[Picker]:
        """The picks that this viewer may make now.

        A GM gets the players' with `anyone`, or else when none is their own and it is no `prompt`.
        """
        scene = self._scene
        allowed = [each for each in declarations.declarers(scene) if self.runs(each)]
        if not allowed:
            return []
        own = [each for each in allowed if each.player in (self.user, None)]
        chosen = {each.id for each in (allowed if anyone or not (own or prompt) else own)}
        slots = [slot for slot in self._slots if rounds.able(scene, slot)]
        return [
            Picker(
                self.creatures(members),
                declarations.options_for(scene, members),
                number if slot.rank else None,
            )
            for number, slot in enumerate(slots, 1)
            if (members := scene.each(each for each in slot.members if each in chosen))
        ]

    def _may_see(self, choice: Choice) -> bool:
        owner = self._scene[choice.owner]
        in_on_it = choice.audience == "secret" and not choice.for_gm and self.runs(owner)
        return self.is_gm or choice.public or in_on_it

    @cached_property
    def questions(self) -> list[Question]:
        return self._questions(choices.pending(self._scene))

    def asked(self, stamps: Container[int]) -> list[Question]:
        return self._questions([each for each in choices.pending(self._scene) if each.id in stamps])

    def _questions(self, pending: Sequence[Choice]) -> list[Question]:
        def is_shown(option: Option) -> bool:
            return self.is_gm or not (option.gm_only and self.is_solo)

        scene = self._scene
        return [
            Question(
                choice.id,
                choice.owner,
                scene[choice.owner].player,
                scene[choice.owner].name,
                choice.about,
                options,
                choice.holds_up,
                choice.request,
            )
            for choice in pending
            if self._may_see(choice) and (options := list(filter(is_shown, choice.options(scene))))
        ]

    def request(self, stamp: int) -> RequestView | None:
        request = requests.find(self._scene, stamp)
        if not request:
            return None
        results = []
        for creature in self._scene.each(request.asked):
            if result := request.results.get(creature.id):
                result = result.seen(gm=self.is_gm)
                named = (
                    each for event in result.events for each in (*event.subjects, *event.words)
                )
                others = self._scene.each(each for each in named if isinstance(each, int))
                result.names = {e.id: NameSnapshot(e.name, e.player) for e in (creature, *others)}
            results.append((self._describe(creature), result))
        return RequestView(request.id, request.title, bool(request.attempt.secret), results)

    @property
    def secret_requests(self) -> list[tuple[int, str]]:
        sealed = (request for request in self._scene.requests if request.attempt.secret)
        return [(request.id, request.title) for request in sealed] if self.is_gm else []
