"""Random fights through the real actions, rules and views, on a database in memory."""

import itertools
import sqlite3
from collections import Counter

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.actions import campaigns, characters, combat, fights, health, history, rolling, runner
from bot.actions.action import Action, Origin
from bot.actions.journal_changes import Redone, Undone
from bot.delivery import outgoing
from bot.demo.dice import ScriptedDice
from bot.rules.engine import declarations
from bot.rules.engine.game import Scene
from bot.rules.engine.player_view import PlayerView
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.tables import POWERS
from bot.rules.games.registry import GAMES
from bot.rules.state.events import Waiting
from bot.rules.state.options import AttackOptions, CastOptions, CheckOptions
from bot.sheets import fields, files
from bot.storage import campaigns as stored
from bot.storage import journal
from bot.storage.database import prepare, transaction
from bot.text import limits
from bot.text.refusal import Refusal
from bot.views import desk, picker, play, sheets, tracker

GM, PLAYERS = 1, (2, 3, 4)
HIDDEN, SECRET_PICK = "Lurker", "my secret plan"
numbers = st.integers(0, 1000)


def nth(things, number):
    things = list(things)
    return things[number % len(things)] if things else None


class Fight(RuleBasedStateMachine):
    system = ""

    @initialize(seed=numbers, data=st.data())
    def sit_down(self, seed, data):
        self.game, self.db = GAMES[self.system], sqlite3.connect(":memory:", isolation_level=None)
        prepare(self.db)
        self.dice, self.stamps, self.turns = ScriptedDice(seed), itertools.count(100), Counter()
        self.act(GM, Action.of(campaigns.start, "Test").founding(self.game, None))
        for name, field in fields.entries(self.game.house_rules).items():
            if field.shape.values:
                self.act(
                    GM,
                    Action.of(
                        campaigns.set_rule, name, data.draw(st.sampled_from(field.shape.values))
                    ),
                )
        for user in PLAYERS:
            hero = nth(self.game.stock.heroes, seed + user).name
            self.act(
                user,
                Action.of(
                    characters.create,
                    None,
                    1 + seed % 4,
                    "vit 5" * self.campaign.has_bloodcraft,
                    hero,
                    None,
                ),
            )
        journal.clear_undo(self.db, 9)
        self.start = self.rows
        self.act(GM, Action.of(fights.start, None))
        self.add_foes(seed, 2, None, False)
        self.act(GM, Action.of(fights.begin))

    @property
    def rows(self):
        return stored.load(self.db, 9, prep=True).rows

    @property
    def campaign(self):
        return Scene(self.game, self.rows, self.dice, None)

    def check_refusal(self, user, text):
        seen = any(c.group == HIDDEN and not c.hidden for c in self.campaign.creatures)
        assert user == GM or HIDDEN not in text or seen

    def act(self, user, action, authority="gm"):
        origin = Origin(9, user, next(self.stamps), authority=authority)
        try:
            with transaction(self.db):
                result = runner.play(self.db, origin, action, self.dice, 0)
        except Refusal as refusal:
            self.check_refusal(user, str(refusal))
            return None
        if isinstance(result.change, Undone | Redone):
            self.turns.clear()
        assert journal.recent(self.db, 9, 1)[0].record.model_dump() == result.record.model_dump()
        self.look_at(result, self.campaign)
        return result

    def look_at(self, done, scene):
        """Draw every message, and hold the players' to what they may know."""
        told = play.public(done) + (play.private(done) if done.origin.user != GM else [])
        for card in told + play.for_gm(done, GM):
            for part in outgoing.split(card):
                assert part.lines
        text = str(told)
        assert "timer" not in text.lower()
        assert "(hidden)" not in text
        assert not any(str(c.id) in text for c in scene.creatures if c.hidden)
        combat = scene.combat
        if (
            combat
            and combat.current
            and any(isinstance(e, Waiting) and e.stamp == combat.stamp for e in done.record.events)
        ):
            for member in combat.current.members:
                self.turns[combat.id, combat.round, member] += 1

    def someone(self, number):
        creature = nth(self.campaign.creatures, number)
        return creature.name if creature else "nobody"

    def by(self, name):
        creature = next((c for c in self.campaign.creatures if c.name == name), None)
        return creature.player if creature and creature.player else GM

    @rule(
        n=numbers,
        count=st.integers(1, 3),
        role=st.sampled_from([None, "minion", "leader", "ally"]),
        hidden=st.booleans(),
    )
    def add_foes(self, n, count, role, hidden):
        name = HIDDEN if hidden else nth(self.game.stock.foes[:6], n).name
        self.act(GM, Action.of(fights.add, name, count, None, None, role, hidden))

    @rule(n=numbers, steps=st.integers(1, 8))
    def tap_along(self, n, steps):
        """Do whatever the buttons offer, which must always move play on."""
        for step in range(steps):
            view = PlayerView(self.campaign, GM)
            if not view.fight:
                assert self.act(GM, Action.of(fights.start, None))
            elif view.fight.phase == "setup":
                self.act(GM, Action.of(fights.begin))
            elif view.fight.phase in ("foes", "party"):
                waiting = view.awaited[0]
                mine = next(p for p in view.pickers(anyone=True) if waiting in p.creatures)
                pick = Action.of(
                    combat.pick, view.fight.stamp, waiting.id, nth(mine.options, n + step).name
                )
                assert self.act(waiting.player or GM, pick) or self.act(
                    GM, Action.of(fights.proceed)
                )
            else:
                turn = view.turn(view.fight.stamp)
                if offer := turn and nth(turn.options, n + step):
                    chosen = [nth(offer.targets, n).id] if offer.targets else []
                    self.act(
                        turn.creatures[0].player or GM,
                        Action.of(combat.take_option, turn.stamp, offer.key, chosen),
                        "player",
                    )
                if (n + step) % 3:
                    fight = PlayerView(self.campaign).fight
                    assert fight.phase in ("foes", "party") or self.act(
                        GM, Action.of(combat.end_turn, fight.stamp)
                    )

    @rule(n=numbers)
    def answer(self, n):
        if question := nth(PlayerView(self.campaign, GM).questions, n):
            assert self.act(
                GM, Action.of(rolling.answer, question.id, nth(question.options, n // 7).key)
            )

    @rule(n=numbers)
    def declare_in_secret(self, n):
        name = self.someone(n)
        self.act(self.by(name), Action.of(combat.declare, "Step", None, SECRET_PICK, name))

    @rule(
        a=numbers,
        b=numbers,
        kind=st.sampled_from([None, "opportunity", "mystic", "full", "charge"]),
        force=st.booleans(),
    )
    def attack(self, a, b, kind, force):
        self.act(
            GM,
            Action.of(combat.attack, self.someone(b), AttackOptions(kind=kind), self.someone(a)),
            "override" if force else "gm",
        )

    @rule(outcome=st.sampled_from(["miss", "hit", "crit"]))
    def adjust(self, outcome):
        if entry := journal.Journal(self.db, 9).to_undo():
            self.act(GM, Action.of(history.adjust, entry.interaction, 0, outcome))

    @rule(a=numbers, b=numbers, effect=st.sampled_from(list(POWERS)), fumble=st.booleans())
    def bloodcraft(self, a, b, effect, fumble):
        self.dice.queue(20, [1] * fumble)
        targets = None if POWERS[effect].aim == "self" else self.someone(b)
        self.act(
            GM,
            Action.of(combat.bloodcraft, CastOptions(effect=effect), targets, self.someone(a)),
            "override",
        )

    @rule(n=numbers, secret=st.sampled_from([None, "gm", "blind"]))
    def check(self, n, secret):
        name = self.someone(n)
        self.act(
            self.by(name),
            Action.of(
                rolling.attempt, CheckOptions(stat=nth(self.game.stats, n), secret=secret), name
            ),
        )

    @rule(n=numbers, amount=st.integers(1, 9), healing=st.booleans())
    def hurt_or_heal(self, n, amount, healing):
        self.act(
            GM,
            Action.of(
                health.heal if healing else health.damage, self.someone(n), str(amount), None
            ),
        )

    @rule(a=numbers, b=numbers, length=st.none() | st.integers(1, 2))
    def condition(self, a, b, length):
        name = nth(PlayerView(self.campaign).words("condition", None), b)
        self.act(GM, Action.of(health.add_condition, self.someone(a), name, length, None))

    @rule(a=numbers, b=numbers)
    def action(self, a, b):
        name = nth(PlayerView(self.campaign).words("action", None), b)
        self.act(
            GM,
            Action.of(
                combat.take_action, name, self.someone(b) if b % 2 else None, self.someone(a)
            ),
        )

    @rule(n=numbers, which=st.integers(0, 10))
    def meddle(self, n, which):
        name = self.someone(n)
        actions = [
            Action.of(fights.remove, name),
            Action.of(fights.join, name),
            Action.of(fights.unhide, name),
            Action.of(fights.end),
            Action.of(fights.surprise, name, True),
            Action.of(health.revive, name),
            Action.of(health.rest, None, None),
            Action.of(characters.away, name),
            Action.of(characters.edit, "level", str(1 + n % 5), name, None),
            Action.of(history.undo),
            Action.of(history.redo),
        ]
        if self.act(GM, actions[which]) and which < 2:
            self.turns.clear()

    @invariant()
    def resources_stay_in_bounds(self):
        campaign = self.campaign
        for creature in campaign.creatures:
            assert 0 <= vitality.pool(campaign, creature) <= vitality.most(campaign, creature)
            self.check_creature(campaign, creature)

    @invariant()
    def play_waits_for_someone_who_can_act_once_a_round(self):
        campaign = self.campaign
        if combat := campaign.combat:
            assert len(set(combat.members)) == len(combat.members)
            assert bool(declarations.awaited(campaign)) == combat.declaring
            assert combat.phase != "turns" or (
                combat.current and not campaign.is_hidden(combat.current)
            )
        assert max(self.turns.values(), default=1) == 1

    @invariant()
    def no_player_sees_a_secret(self):
        campaign = self.campaign
        desk.screen(9, PlayerView(campaign, GM), journal.recent(self.db, 9, 3))
        for user in (None, *PLAYERS):
            view = PlayerView(campaign, user)
            seen = [c for c in campaign.creatures if view.admits(c)]
            cards = [sheets.sheet(view.sheet(creature), private=True) for creature in seen]
            if view.fight:
                cards.append(tracker.card(9, view))
                cards += [picker.card(9, view, view.pickers())] if view.pickers() else []
            text = str(cards)
            assert "timer" not in text.lower()
            assert "(hidden)" not in text
            assert all(
                not figure.gauges
                for slot in view.order
                for figure in slot.creatures
                if figure.role != "hero"
            )
            allowed = [
                c.fight.pick for c in seen if c.fight.pick and (c.fight.pick.shown or view.runs(c))
            ]
            assert SECRET_PICK not in text or SECRET_PICK in str(allowed)

    def teardown(self):
        if not hasattr(self, "start"):
            return
        exported = files.export_campaign(self.campaign)
        scene = Scene(self.game, {}, self.dice, self.stamps.__next__)
        files.install(scene, files.read_campaign(exported)[1], [GM], 0)
        assert files.export_campaign(scene) == exported
        last, undone = self.rows, 0
        while self.act(GM, Action.of(history.undo)):
            undone += 1
        assert (
            self.rows == self.start
            or len(journal.recent(self.db, 9, 999)) > limits.UNDO_DEPTH + undone
        )
        for _ in range(undone):
            assert self.act(GM, Action.of(history.redo))
        assert self.rows == last


class KingFight(Fight):
    system = "king"

    def check_creature(self, campaign, who):
        assert 0 <= who.vigor <= (who.tier if who.up and campaign.slot_of(who) else 0)
        assert 0 <= who.stamina <= who.full_stamina
        assert who.wounds <= who.wound_slots
        assert (who.life == "dying") == (who.timer > 0)


class EarthbloodFight(Fight):
    system = "earthblood"

    def check_creature(self, campaign, who):
        assert who.hp <= who.full_hp
        assert who.life == "dead" or (who.hp > 0) == (who.life in ("up", "unconscious"))


TestKing, TestEarthblood = KingFight.TestCase, EarthbloodFight.TestCase
TestKing.settings = TestEarthblood.settings = settings(
    max_examples=40, stateful_step_count=40, phases=[Phase.generate]
)
