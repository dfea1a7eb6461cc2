"""Plays the rules of either game directly: no Discord, no database and no views.

Every call is one `step` on rows loaded afresh from JSON, so what cannot be stored fails here too.
"""

import itertools
from collections import deque
from contextlib import contextmanager

import pytest

from bot.actions.core.member import Member
from bot.actions.play import abilities, battlefield, health
from bot.rules.abilities.reading import NotUnderstood
from bot.rules.engine.battlefield import positions
from bot.rules.engine.core import bearing, choices
from bot.rules.engine.core.game import Scene
from bot.rules.engine.fight import aftermath, declarations, initiative, roster, rounds
from bot.rules.engine.fight.actions import act_together
from bot.rules.engine.lasting import effects
from bot.rules.engine.resolution import attacks, turn_menu
from bot.rules.engine.step import step
from bot.rules.games.bloodcraft import casting
from bot.rules.games.registry import GAMES
from bot.rules.state.creature import Effect
from bot.rules.state.options import AttackOptions, CastOptions, CheckOptions, SpellEntry
from bot.rules.state.prep import Squad
from bot.rules.state.record import Record
from bot.rules.state.settings import Settings
from bot.sheets import fields
from bot.text.refusal import Refusal
from tests.rules.played import Played
from tests.rules.queued_dice import QueuedDice

GM = 1


def terms(rolled):
    """A roll's numbers by label. The d20 itself has none."""
    return {term.label: term.value for term in rolled.terms}


class Table:
    """Creatures are named, and several are a list of names or one string with commas."""

    def __init__(self, game, dice=None):
        self.game = GAMES[game]
        self.source = dice or QueuedDice()
        self.stamp = itertools.count(1000).__next__
        self.rows = {}
        self.standing = {}  # What every player always answers, by preference.
        self.do(lambda scene: scene.put("settings", Settings(name="Test", gms=[GM])))

    # One step

    def do(self, rule, *, by="player"):
        """Run `rule(scene)` with the authority of a "player", a "gm" or an "override"."""
        scene = self.scene
        scene.authority = by
        step(scene, lambda: rule(scene), lambda _, preference: self.standing.get(preference, ""))
        self.rows = {key: row for key, row in (self.rows | scene.changes()).items() if row}
        stored = scene.record("a test").model_dump_json(exclude_defaults=True)
        self.last = Played(Record.model_validate_json(stored), scene.dice.drawn)
        return self.last

    def run(self, action, *args, player_of=None, override=False):
        """Run a function of `bot/actions` that needs no journal, as the GM or a hero's player."""
        user = self[player_of].player if player_of else GM
        by = "player" if player_of else "override" if override else "gm"
        return self.do(lambda scene: action(Member(scene, user, None), *args), by=by)

    def dice(self, **faces):
        """Such as `d20=15, d6=[1, 4]`. It replaces whatever was still queued."""
        self.source.unqueued = 0
        self.source.queued = {
            int(die[1:]): deque([shown] if isinstance(shown, int) else shown)
            for die, shown in faces.items()
        }
        return self

    @contextmanager
    def refused(self, kind=Refusal):
        """`Forbidden` is what a GM may override. A plain `Refusal` must not be one."""
        with pytest.raises(Refusal) as raised:
            yield raised
        assert (Refusal if raised.type is NotUnderstood else raised.type) is kind, (
            f"{raised.type.__name__}: {raised.value}"
        )

    # Looking. Changes made to what these return are not kept.

    @property
    def scene(self):
        return Scene(self.game, self.rows, self.source, self.stamp)

    def __getitem__(self, name):
        return one(self.scene, name)

    @property
    def fight(self):
        return self.scene.combat

    @property
    def order(self):
        """The first member of each initiative slot."""
        scene = self.scene
        return [scene[slot.members[0]].name for slot in scene.fight.order]

    @property
    def acting(self):
        scene = self.scene
        return scene.fight.current and scene[scene.fight.current.members[0]].name

    def effects(self, who):
        return [effect.name for effect in bearing.held(self.game.vocabulary, self[who])]

    def offered(self, who):
        """The keys that would answer its newest open choice, if it has one."""
        scene = self.scene
        choice = _open_choice(scene, who)
        return [option.key for option in choice.options(scene)] if choice else []

    def menu(self):
        """The present turn's options, by key."""
        return _menu(self.scene)[1]

    # Setting up

    def hero(self, name, stats="", **state):
        """`stats` is as typed, such as `body 16, level 3`. `state` sets fields of the model."""

        def rule(scene):
            hero = self._sheet(name, stats, state)
            hero.id, hero.owner = scene.stamp(), hero.owner or scene.stamp()
            scene.add(hero)
            self.game.editing.conform(scene, hero)
            if scene.combat and not scene.combat.round:
                roster.join(scene, hero)

        return self.do(rule)

    def foe(self, name, stats="", *, count=1, role="foe", hidden=False, round=0, say="", **state):
        """It opens a fight if there is none. Several are `Rat 1`, `Rat 2`, and together `Rat`."""
        if not self.fight:
            self.do(lambda scene: roster.start(scene, 0))
        sheet = self._sheet(name, stats, state | {"role": role})
        squad = Squad.of(sheet, count=count, role=role, hidden=hidden, round=round, say=say)
        return self.do(lambda scene: roster.add(scene, squad))

    def _sheet(self, name, stats, state):
        sheet = self.game.creature(name=name, **state)
        fields.fill(sheet, stats)
        return sheet

    def weapon(self, who, name, properties=""):
        weapon = self.game.weapon(name=name)
        fields.fill(weapon, properties)
        return self.do(lambda scene: one(scene, who).weapons.append(weapon))

    def spell(self, who, name, **options):
        """With the options of `/character spell add`."""
        return self.run(abilities.add_spell, SpellEntry(name=name, **options), who)

    def set(self, who, **values):
        """Put values straight onto creatures, with no rule in between."""

        def rule(scene):
            for creature, field in itertools.product(some(scene, who), values):
                setattr(creature, field, values[field])

        return self.do(rule)

    def house(self, **rules):
        def rule(scene):
            scene.put("rules", self.game.house_rules(**scene.rules.model_dump() | rules))
            for creature in scene.creatures:
                self.game.editing.conform(scene, creature)

        return self.do(rule)

    # The battlefield

    def zones(self, line, **places):
        """Such as `zones("Road, Bridge", Bridge="Ogre, Rat")`, with `_` for a space."""
        self.run(battlefield.draw, None, line)
        for zone, who in places.items():
            self.run(battlefield.place, who, zone.replace("_", " "))
        return self.last

    def move(self, who, to, *, override=False):
        hero = who if not override and some(self.scene, who)[0].is_hero else None
        return self.run(battlefield.move, to, who, player_of=hero, override=override)

    def zone(self, who):
        return positions.zone_of(self.scene, self[who])

    def engaged(self, who):
        return [each.name for each in positions.engaged_with(self.scene, self[who])]

    # The round

    def join(self, who):
        return self.do(lambda scene: roster.join(scene, one(scene, who)))

    def remove(self, who):
        return self.do(lambda scene: roster.remove(scene, one(scene, who)))

    def surprise(self, who):
        return self.do(lambda scene: roster.surprise(scene, some(scene, who), surprised=True))

    def fix_count(self, who, count):
        return self.do(lambda s: [initiative.set_count(s, each, count) for each in some(s, who)])

    def fix_order(self, *names):
        """These act first and in this order, every round."""

        def rule(scene):
            for number, name in enumerate(names):
                for creature in some(scene, name):
                    initiative.set_count(scene, creature, 50 - number)

        return self.do(rule)

    def open(self, *order):
        """Begin the fight, and stop at the first thing that it waits for."""
        if order:
            self.fix_order(*order, *(name for name in self.order if not self._among(name, order)))
        return self.do(rounds.begin)

    def _among(self, name, names):
        return name in names or self[name].group in names

    def begin(self, *order):
        """Begin the fight and go to its first turn. Those not named act last, as they came."""
        self.open(*order)
        return self.to_turns()

    def begin_with(self, picks, *order):
        """As `begin`, with these picks by name, such as `{"Ysolde": "Defend"}`."""
        self.open(*order or self.order)
        return self.pick(picks)

    def pick(self, picks):
        """Make each of these picks in its own phase, and go to the round's first turn."""
        number = self.fight.round
        while self.fight.declaring and self.fight.round == number:
            wait, asked = self.fight.stamp, declarations.declarers(self.scene)
            for creature in asked:
                if pick := picks.get(creature.name) or picks.get(creature.group):
                    self.declare(creature.name, pick)
            if self.fight.stamp == wait:
                self.proceed()
        return self.last

    def proceed(self):
        return self.do(rounds.proceed)

    def to_turns(self):
        """Close any declarations that are open."""
        while self.fight.declaring:
            self.proceed()
        return self.last

    def end_turn(self):
        return self.do(rounds.end_turn)

    def finish_round(self):
        """End turns until the next round opens. Gives the last step."""
        number = self.fight.round
        self.to_turns()
        while self.fight.round == number:
            self.end_turn()
        return self.last

    def next_round(self):
        """Go to the first turn of the next round."""
        self.finish_round()
        return self.to_turns()

    def turns_of_round(self):
        """Play out the round with no picks or actions, and say who had a turn."""
        self.to_turns()
        number, taken = self.fight.round, []
        while self.fight.round == number:
            taken.append(self.acting)
            self.end_turn()
        return taken

    def end_fight(self):
        return self.do(roster.end)

    # What creatures do

    def declare(self, who, name, tier=None, detail="", *, by="player"):
        return self.do(lambda s: declarations.declare(s, some(s, who), name, tier, detail), by=by)

    def attack(self, who, targets, *, by="player", **options):
        given = AttackOptions(**options)
        return self.do(lambda s: attacks.attack(s, some(s, who), some(s, targets), given), by=by)

    def check(self, who, stat, *, by="player", **options):
        given = CheckOptions(stat=stat, **options)

        def rule(scene):
            choices.default_for(scene, one(scene, who))
            with scene.in_secret(given.secret):
                self.game.checks.roll(scene, one(scene, who), given)

        return self.do(rule, by=by)

    def save(self, who, stat, **options):
        return self.check(who, stat, kind="save", **options)

    def act(self, who, name, targets="", *, by="player"):
        return self.do(lambda s: act_together(s, some(s, who), name, some(s, targets)), by=by)

    def bloodcraft(self, who, effect, targets="", *, by="player", **options):
        given = CastOptions(effect=effect, **options)
        return self.do(
            lambda s: casting.cast(casting.require(s), one(s, who), given, some(s, targets)), by=by
        )

    def cast(self, who, spell="", targets="", tier=None, *, by="player"):
        return self.do(
            lambda s: self.game.spells.cast(s, one(s, who), spell, tier, some(s, targets)), by=by
        )

    def take(self, key, targets=""):
        """An option of the present turn's menu."""

        def rule(scene):
            ready, menu = _menu(scene)
            menu[key].take(scene, ready, some(scene, targets))

        return self.do(rule)

    def answer(self, who, key):
        """Answer its newest open choice."""
        return self.do(lambda scene: choices.answer(scene, _open_choice(scene, who), key))

    # What befalls them

    def damage(self, targets, amount, kind=""):
        return self.do(lambda s: self.game.recovery.damage(s, some(s, targets), str(amount), kind))

    def heal(self, targets, amount, pool=""):
        return self.do(lambda s: self.game.recovery.heal(s, some(s, targets), str(amount), pool))

    def rest(self, who, kind=""):
        return self.do(lambda scene: self.game.recovery.rest(scene, some(scene, who), kind))

    def afflict(self, who, condition, rounds=None):
        """One of the game's own conditions."""
        return self.do(lambda s: health.afflict(s, one(s, who), condition, rounds))

    def effect(self, who, name, rounds=None, *, edges=None, **modifiers):
        """A condition of the table's own, such as `effect("Ogre", "Ward", 3, ac=1)`."""
        effect = Effect(name=name, modifiers=modifiers, edges=edges or {})
        return self.do(lambda scene: effects.begin(scene, one(scene, who), effect, rounds))

    def injure(self, who, injury):
        return self.do(lambda scene: self.game.injuries.add(scene, one(scene, who), injury, ""))

    def revive(self, who):
        return self.do(lambda scene: self.game.harm.revive(scene, one(scene, who)))

    def wait(self, seconds):
        return self.do(lambda scene: aftermath.pass_time(scene, seconds))

    def gm_set(self, who, field, value):
        return self.do(lambda s: self.game.editing.set_value(s, one(s, who), field, str(value)))


def some(scene, names):
    """A group's name stands for those of it that are not gone."""
    found = []
    for name in filter(None, names.split(", ")) if isinstance(names, str) else names:
        named = [each for each in scene.creatures if each.name == name]
        named = named or [each for each in scene.creatures if each.group == name and not each.gone]
        assert named, f"Nobody is called {name}."
        found += named
    return found


def one(scene, name):
    (found,) = some(scene, [name])
    return found


def _open_choice(scene, who):
    owner = one(scene, who).id
    return next((each for each in reversed(choices.pending(scene)) if each.owner == owner), None)


def _menu(scene):
    ready = rounds.ready(scene, rounds.able(scene, scene.fight.current))
    options = turn_menu.options(scene, rounds.able(scene, scene.fight.current))
    return ready, {option.key: option for option in options}
