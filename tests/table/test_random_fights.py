"""Random fights through the real intents, rules and views, with no Discord and no database."""

import itertools
import json
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.actions import campaigns, characters, combat, fights, health, history, rolling
from bot.actions.action import Origin
from bot.actions.member import Member
from bot.actions.runner import ActionResult
from bot.delivery import outgoing
from bot.demo.dice import ScriptedDice
from bot.rules.engine import declarations, rounds
from bot.rules.engine.game import Scene
from bot.rules.engine.player_view import PlayerView
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.tables import POWERS
from bot.rules.games.registry import GAMES
from bot.rules.state.campaign import Campaign
from bot.rules.state.events import Record, Waiting
from bot.rules.state.options import AttackOptions, CastOptions, CheckOptions
from bot.sheets import fields, files
from bot.storage.journal import Entry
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
        self.game, self.rows, self.journal = GAMES[self.system], {}, []
        self.dice, self.stamps, self.turns = ScriptedDice(seed), itertools.count(100), Counter()
        self.act(GM, campaigns.start("Test"))
        for name, field in fields.entries(self.game.house_rules).items():
            if field.shape.values:
                self.act(
                    GM, campaigns.set_rule(name, data.draw(st.sampled_from(field.shape.values)))
                )
        for user in PLAYERS:
            hero = nth(self.game.stock.heroes, seed + user).name
            self.act(
                user,
                characters.create(
                    None, 1 + seed % 4, "vit 5" * self.campaign.has_bloodcraft, hero, None
                ),
            )
        self.journal.clear()
        self.start = self.rows
        self.act(GM, fights.start(None))
        self.add_foes(seed, 2, None, False)
        self.act(GM, fights.begin())

    @property
    def campaign(self):
        return Campaign(self.game, self.rows)

    def check_refusal(self, user, text):
        seen = any(c.group == HIDDEN and not c.hidden for c in self.campaign.creatures)
        assert user == GM or HIDDEN not in text or seen

    def act(self, user, intent, authority="gm"):
        member = Member(Scene(self.game, self.rows, self.dice, self.stamps.__next__), user)
        member.scene.authority = authority if user == GM else "player"
        member.entry = self.journal[-1] if self.journal else None
        stamp = member.scene.combat and member.scene.combat.stamp
        try:
            intent.run(member)
            rounds.keep_moving(member.scene)
        except Refusal as refusal:
            self.check_refusal(user, str(refusal))
            return None
        scene, changes = member.scene, member.scene.changes()
        self.rows = {key: row for key, row in {**scene.rows, **changes}.items() if row}
        if member.rewound:
            self.journal.pop()
            self.turns.clear()
        stored, number = scene.record.model_dump_json(exclude_defaults=True), next(self.stamps)
        assert Record.model_validate_json(stored).model_dump() == scene.record.model_dump()
        if intent.undo == "keep":
            before = json.dumps({key: scene.rows.get(key) for key in changes})
            self.journal.append(Entry(number, number, user, 0, stored, False, False, before))
        moved = stamp != (scene.combat and scene.combat.stamp)
        done = ActionResult(
            Origin(9, user, number), intent, scene.record, set(changes), 0, 0, moved, None, scene
        )
        self.look_at(done, scene)
        return done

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
            and any(isinstance(e, Waiting) and e.stamp == combat.stamp for e in scene.events)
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
        self.act(GM, fights.add(name, count, None, None, role, hidden))

    @rule(n=numbers, steps=st.integers(1, 8))
    def tap_along(self, n, steps):
        """Do whatever the buttons offer, which must always move play on."""
        for step in range(steps):
            known = PlayerView(self.campaign, GM)
            if not known.fight:
                assert self.act(GM, fights.start(None))
            elif known.fight.phase == "setup":
                self.act(GM, fights.begin())
            elif known.fight.phase in ("foes", "party"):
                waiting = known.awaited[0]
                mine = next(p for p in known.pickers(anyone=True) if waiting in p.figures)
                pick = combat.pick(known.fight.stamp, waiting.id, nth(mine.options, n + step).name)
                assert self.act(waiting.player or GM, pick) or self.act(GM, fights.proceed())
            else:
                turn = known.turn(known.fight.stamp)
                if offer := turn and nth(turn.offers, n + step):
                    chosen = [nth(offer.targets, n).id] if offer.targets else []
                    self.act(
                        turn.figures[0].player or GM,
                        combat.take_option(turn.stamp, offer.key, chosen),
                        "player",
                    )
                if (n + step) % 3:
                    fight = PlayerView(self.campaign).fight
                    assert fight.phase in ("foes", "party") or self.act(
                        GM, combat.end_turn(fight.stamp)
                    )

    @rule(n=numbers)
    def answer(self, n):
        if question := nth(PlayerView(self.campaign, GM).questions, n):
            assert self.act(GM, rolling.answer(question.id, nth(question.options, n // 7).key))

    @rule(n=numbers)
    def declare_in_secret(self, n):
        name = self.someone(n)
        self.act(self.by(name), combat.declare("Step", None, SECRET_PICK, name))

    @rule(
        a=numbers,
        b=numbers,
        kind=st.sampled_from([None, "opportunity", "mystic", "full", "charge"]),
        force=st.booleans(),
    )
    def attack(self, a, b, kind, force):
        self.act(
            GM,
            combat.attack(self.someone(b), AttackOptions(kind=kind), self.someone(a)),
            "override" if force else "gm",
        )

    @rule(outcome=st.sampled_from(["miss", "hit", "crit"]))
    def adjust(self, outcome):
        if self.journal:
            self.act(GM, history.adjust(self.journal[-1].interaction, 0, outcome))

    @rule(a=numbers, b=numbers, effect=st.sampled_from(list(POWERS)), fumble=st.booleans())
    def bloodcraft(self, a, b, effect, fumble):
        self.dice.queue(20, [1] * fumble)
        targets = None if POWERS[effect].aim == "self" else self.someone(b)
        self.act(
            GM, combat.bloodcraft(CastOptions(effect=effect), targets, self.someone(a)), "override"
        )

    @rule(n=numbers, secret=st.sampled_from([None, "gm", "blind"]))
    def check(self, n, secret):
        name = self.someone(n)
        self.act(
            self.by(name),
            rolling.attempt(CheckOptions(stat=nth(self.game.stats, n), secret=secret), name),
        )

    @rule(n=numbers, amount=st.integers(1, 9), healing=st.booleans())
    def hurt_or_heal(self, n, amount, healing):
        self.act(
            GM, (health.heal if healing else health.damage)(self.someone(n), str(amount), None)
        )

    @rule(a=numbers, b=numbers, length=st.none() | st.integers(1, 2))
    def condition(self, a, b, length):
        name = nth(PlayerView(self.campaign).words("condition", None), b)
        self.act(GM, health.add_condition(self.someone(a), name, length, None))

    @rule(a=numbers, b=numbers)
    def action(self, a, b):
        name = nth(PlayerView(self.campaign).words("action", None), b)
        self.act(GM, combat.action(name, self.someone(b) if b % 2 else None, self.someone(a)))

    @rule(n=numbers, which=st.integers(0, 9))
    def meddle(self, n, which):
        name = self.someone(n)
        intents = [
            fights.remove(name),
            fights.join(name),
            fights.unhide(name),
            fights.end(),
            fights.surprise(name, True),
            health.revive(name),
            health.rest(None, None),
            characters.away(name),
            characters.edit("level", str(1 + n % 5), name, None),
            history.undo(),
        ]
        if self.act(GM, intents[which]) and which < 2:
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
        desk.screen(9, PlayerView(campaign, GM), self.journal[-3:])
        for user in (None, *PLAYERS):
            known = PlayerView(campaign, user)
            seen = [c for c in campaign.creatures if known.admits(c)]
            cards = [sheets.sheet(known.sheet(creature), private=True) for creature in seen]
            if known.fight:
                cards.append(tracker.card(9, known))
                cards += [picker.card(9, known, known.pickers())] if known.pickers() else []
            text = str(cards)
            assert "timer" not in text.lower()
            assert "(hidden)" not in text
            assert all(
                not figure.gauges
                for slot in known.order
                for figure in slot.figures
                if figure.role != "hero"
            )
            allowed = [
                c.fight.pick for c in seen if c.fight.pick and (c.fight.pick.shown or known.runs(c))
            ]
            assert SECRET_PICK not in text or SECRET_PICK in str(allowed)

    def teardown(self):
        if not hasattr(self, "start"):
            return
        exported = files.export_campaign(self.campaign)
        scene = Scene(self.game, {}, self.dice, self.stamps.__next__)
        files.install(scene, files.read_campaign(exported)[1], [GM], 0)
        assert files.export_campaign(scene) == exported
        while self.journal:
            assert self.act(GM, history.undo())
        assert self.rows == self.start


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
TestKing.settings = TestEarthblood.settings = settings(max_examples=40, stateful_step_count=40)
