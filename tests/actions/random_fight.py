"""A GM and three players who do things at random, and mostly what the buttons offer."""

from contextlib import closing
from typing import get_args

import discord

from bot.actions.core.action import Action
from bot.actions.play import combat
from bot.rules.engine.battlefield import layout
from bot.rules.engine.fight import declarations
from bot.rules.engine.player_view import PlayerView
from bot.rules.games.bloodcraft.tables import EFFECTS
from bot.rules.state.model import Edge
from bot.sheets import campaign_export, fields
from bot.storage import journal
from bot.text.wording import with_notes
from bot.views.cards import history, picker, questions, turn
from bot.views.kit.card import Button, decode, encode
from tests.actions import invariants
from tests.actions.direct_table import CAMPAIGN, TABLE, DirectTable
from tests.actions.examples import (
    ABILITIES,
    ON_A_BATTLEFIELD,
    POTIONS,
    STAT_BLOCKS,
    WEAPONS,
    ZONE_TRAITS,
    ZONES,
)
from tests.actions.invariants import (
    GM,
    HIDDEN,
    PEOPLE,
    PHASE,
    PLAYERS,
    SECRET_NOTE,
    SECRET_PICK,
    WAVE,
)
from tests.actions.owners import TYPED
from tests.actions.random_table import RandomTable

ENCOUNTER, TREE = "Ambush", "Wayfarer"
HEROES = dict(zip(("Ysolde", "Corvin", "Maeve", "Torvald"), (*PLAYERS, PLAYERS[0]), strict=True))
# With so much AC, most hits on their owners pause.
GUARDS = {
    "king": ["reaction, when hit, +12 ac", "reaction, when hit, attack"],
    "earthblood": ["immediate, when hit, +12 ac", "immediate, when hit, 1d4 fire"],
}
EDGES = get_args(Edge)

MOVES = {}


def move(weight):
    def register(method):
        MOVES[method] = weight
        return method

    return register


class RandomFight(RandomTable):
    def play(self, moves):
        self._sit_down()
        for method in self.random.choices(list(MOVES), list(MOVES.values()), k=moves):
            method(self)
        self._check_the_export()
        self._undo_and_redo_everything()
        self._check_the_log()
        self._erase_someone()

    def _sit_down(self):
        self.table.type(GM, "campaign start", {"system": self.system})
        self.scene = self.table.scene
        for name, field in fields.entries(self.game.house_rules).items():
            if field.shape.values and name == field.name and self.one_in(2):
                self.type(GM, "campaign rules", rule=name, value=self.any(field.shape.values))
        self.type(GM, "campaign rules", rule="bloodcraft", value=self.any(["on", "on", "off"]))
        heroes = self.random.sample(self.game.stock.heroes, len(HEROES))
        for (name, user), hero in zip(HEROES.items(), heroes, strict=True):
            stats = "vit 8" if self.scene.has_bloodcraft else None
            level = self.random.randint(1, 4)
            sheet = {"name": name, "template": hero.name, "level": level, "stats": stats}
            self.type(user, "character create", **sheet)
        self.type(GM, "gm bestiary add", name=PHASE, copy=self.stock_foe())
        self.type(
            GM, "gm bestiary add", name="Boss", copy=self.stock_foe(), stats=f"becomes {PHASE}"
        )
        self.type(GM, "gm bestiary add", name=WAVE, copy=self.stock_foe())
        self.type(GM, "gm encounter add", name=ENCOUNTER, foe="Boss")
        zone = None if self.one_in(4) else self._prepare_a_battlefield()
        self.type(GM, "gm encounter add", name=ENCOUNTER, foe=self.stock_foe(), count=3, zone=zone)
        self.type(GM, "gm encounter add", name=ENCOUNTER, foe=WAVE, round=2, say="Drums", zone=zone)
        for _ in range(3):
            self.add_ability()
        for who in (*self.random.sample(list(HEROES), 2), "Boss"):
            does = self.any(GUARDS[self.system])
            self.type(GM, "character ability add", name="Guard", does=does, who=who)
        self.add_item()
        self.paste_a_foe()
        self.paste_a_library()
        journal.clear_undo(self.table.db, CAMPAIGN)

    def _prepare_a_battlefield(self):
        """Gives one of its zones."""
        zones = self._zones()
        assert self.type(GM, "gm encounter battlefield", name=ENCOUNTER, zones=zones).result
        for who in (*HEROES, "Boss"):
            name, does = self.any(ON_A_BATTLEFIELD[self.system].items())
            assert self.type(GM, "character ability add", name=name, does=does, who=who).result
        return self.any(layout.read(self.game.vocabulary, zones).zones)

    def _zones(self):
        """A row, and perhaps a branch or a ring. Its first zone is plain, so that all can fit."""
        names = self.random.sample(ZONES, self.random.randint(2, 5))
        row, others = names[:1], []
        for name in names[1:]:
            traits = map(self.any, self._some(ZONE_TRAITS[self.system]))
            row.append(with_notes(name, list(traits)))
        if names[2:] and self.one_in(2):
            others = [f"{names[0]}, {self.any([names[-1], 'Cellar'])}"]
        return "; ".join([", ".join(row), *others])

    def _some(self, things):
        return self.random.sample(things, self.any([0, 1, 1, 2]))

    def zone(self):
        drawn = PlayerView(self.scene, GM).battlefield
        return self.any(drawn.zones).name if drawn else None

    def _check_the_export(self):
        """Imported elsewhere by the real command, it is the same campaign."""
        exported = campaign_export.export(self.system, "fight.json", self.scene.rows)
        with closing((elsewhere := DirectTable(self.system, 0)).db):
            for file in exported:
                answer = elsewhere.type(GM, "campaign import", {"file": file.content})
                assert not answer.refusal, answer.refusal
            kept, had = elsewhere.rows, self.scene.rows
        assert {key for key in {*kept, *had} if kept.get(key) != had.get(key)} <= {"requests"}

    def _undo_and_redo_everything(self):
        last, undone = self.scene.rows, 0
        while undone < 5 and self.type(GM, "undo").result:
            undone += 1
        for _ in range(undone):
            assert self.type(GM, "redo").result
        assert self.scene.rows == last

    def _check_the_log(self):
        entries = journal.recent(self.table.db, CAMPAIGN, 10_000)
        text = history.log_file(
            history.LogFile(CAMPAIGN, "Log", {}), entries
        ).attachment.content.decode()
        invariants.hold_to_secrecy(text)
        self.memory.hold_names(text)
        assert SECRET_NOTE not in text

    def _erase_someone(self):
        user = self.any(PEOPLE)
        self.moves.append(f"{PEOPLE[user]} erases their data")
        self.memory.owners.hold_an_erasure(self.table, user)

    @move(45)
    def tap_what_play_waits_on(self):
        """What is offered now, to whoever it is for, is never refused."""
        view = PlayerView(self.scene, GM)
        if not view.fight:
            encounter = self.any([ENCOUNTER, ENCOUNTER, *self.game.stock.encounters][:4])
            assert self.type(GM, "combat start", encounter=encounter).result
            return
        if view.won and view.fight.round and self.one_in(2):
            assert self.type(GM, "combat end").result
            return
        if view.awaited:
            user = view.awaited[0].player or GM
            own = PlayerView(self.scene, user)
            controls = picker.card(CAMPAIGN, own, own.pickers(prompt=True)).plain().controls
        elif present := view.turn(self.any([view.fight.stamp] * 3 + view.hidden_turns)):
            user = present.creatures[0].player or GM if present.creatures else GM
            controls = turn.controls(CAMPAIGN, PlayerView(self.scene, user), present)
        else:
            user, controls = GM, turn.now(CAMPAIGN, view).controls
        controls = [each for each in controls if decode(each.id)[0] != "react"]  # It is for others.
        if controls and self.scene.combatants:
            invariants.hold_an_offer(self.tap(user, self.any(controls)).refusal)

    @move(3)
    def try_what_the_turn_offers(self):
        """Each is taken back, so that a turn's rarer options are all tried."""
        view = PlayerView(self.scene, GM)
        if not (present := view.battlefield and view.turn(view.fight.stamp)):
            return
        offers = [(e, target) for e in present.options for target in e.targets or [None]]
        for option, target in self.random.sample(offers, min(len(offers), 6)):
            self.moves.append(f"gm: try {option.label} {target.name if target else ''}")
            chosen = [target.id] if target else []
            action = Action.of(combat.take_option, present.stamp, option.key, chosen)
            with self.table.trial():
                invariants.hold_an_offer(self.table.attempt(GM, action))

    @move(1)
    def draw_the_battlefield(self):
        if self.one_in(3):
            self.type(GM, "combat battlefield", layout=self.any([*layout.READY_MADE, "none"]))
        else:
            answer = self.type(GM, "combat battlefield", zones=self._zones())
            assert answer.result or not self.scene.combat

    @move(2)
    def place(self):
        self.type(GM, "combat place", targets=self.name(), zone=self.zone() or "Gate")

    @move(6)
    def walk(self):
        who = self.actor()
        to = self.any([self.zone() or "Gate", self.zone() or "Gate", "away", self.name()])
        answer = self.type(self.by(who), "move", override=self.one_in(6), to=to, who=self.name(who))
        self._hold_outsiders_out(who, answer)

    @move(1)
    def change_how_someone_moves(self):
        who = self.name()
        field, value = self.any([("speed", self.any(["0", "15", "60"])), ("flying", "yes")])
        self.type(GM, "character edit", field=field, value=value, who=who)
        armed = {"name": "Pole", "damage": WEAPONS[self.system][0], "who": self.name()}
        properties = self.any(["reach", "ranged 30/60", "thrown"])
        self.type(GM, "character weapon add", properties=properties, **armed)

    @move(8)
    def tap_anything_on_screen(self):
        """Perhaps it is stale, and perhaps it is someone else's."""
        if self.recent:
            user, control = self.any(self.recent)
            self.tap(self.any([GM, *PLAYERS]) if user is TABLE else user, control)

    @move(6)
    def answer_a_choice(self):
        if question := self.any(PlayerView(self.scene, GM).questions):
            self.tap(GM, self.any(questions.controls(CAMPAIGN, [question])))

    @move(5)
    def undo_and_perhaps_redo(self):
        user = self.any([GM, GM, GM, *PLAYERS])
        for way in self.any(["u", "uu", "ur", "uur", "uuurr", "r"]):
            self.type(user, "undo" if way == "u" else "redo")

    @move(3)
    def look(self):
        invariants.no_player_sees_a_secret(self.table, self.scene, self.any([TABLE, *PLAYERS]))
        command = self.any(["status", "combat show", "item list", "character sheet"])
        shown = str(self.type(self.any(PLAYERS), command).sent)
        invariants.hold_to_secrecy(shown)
        self.memory.hold_names(shown)

    @move(3)
    def add_foes(self):
        hidden = self.one_in(2)
        saved = [name for name in self.scene.bestiary.names if name not in (WAVE, PHASE)]
        name = HIDDEN if hidden else self.any([self.stock_foe(), *saved])
        later = (self.scene.combat.round if self.scene.combat else 0) + self.any([2, 3])
        optional = self.some_of(count=[2, 3], round=[later], say=["Drums"])
        role = self.any([None, None, "minion", "leader", "ally"])
        zone = self.any([None, self.zone()])
        self.type(GM, "combat add", optional, name=name, hidden=hidden, role=role, zone=zone)

    @move(1)
    def paste_a_foe(self):
        self.moves.append("paste")
        text = {"text": self.any(STAT_BLOCKS[self.system])}
        assert self.check(self.table.tap(GM, encode("pasted", CAMPAIGN), fields=text)).result

    def paste_a_library(self):
        named = self.random.sample(list(ABILITIES[self.system].items()), 4)
        lines = [f"{name} (tier {self.any('112')}): {does}" for name, does in named]
        lines += ["Trap: 1 foe, hobbled, 1 round", "Hobbled (condition): half speed, -1 ac"]
        lines += [f"Potion (item): {POTIONS[self.system]}", f"{SECRET_NOTE} (secret): self"]
        text = {"text": "\n".join([TREE, *lines])}
        assert self.check(self.table.tap(GM, encode("libpasted", CAMPAIGN), fields=text)).result

    @move(3)
    def use_the_library(self):
        who, name = self.someone(), self.any([TREE, TREE, "Trap", "Hobbled", "Potion"])
        changes = {"Trap": "1 foe, hobbled, 2 rounds", "Hobbled": f"-{self.any('123')} attack"}
        if name in changes and self.one_in(2):
            changed = self.type(GM, "gm library add", name=name, does=changes[name])
            for button in changed.controls(GM):
                assert self.tap(GM, button).result, "It was offered, and is refused."
        elif self.one_in(10):
            self.type(GM, "gm library remove", name=name)
        elif name == "Hobbled":
            self.type(GM, "condition add", targets=who.name, name=name, rounds=2)
        else:
            command = "item add" if name == "Potion" else "character ability add"
            self.type(self.by(who), command, name=name, who=who.name)

    @move(2)
    def declare_in_secret(self):
        who = self.any(declarations.declarers(self.scene)) or self.someone()
        self.type(self.by(who), "declare", maneuver="Step", detail=SECRET_PICK, who=who.name)

    @move(7)
    def attack(self):
        who = self.actor()
        optional = self.some_of(
            12,
            bonus=[2, -1],
            kind=["opportunity", "mystic", "full", "charge"],
            edge=EDGES,
            cover=["half", "three-quarters"],
            touch=[True],
            range=["long"],
        )
        if who.weapons and self.one_in(12):  # A fist is nonlethal as it is.
            optional["nonlethal"] = [True]
        user = self.by(who)
        typed = {"who": self.name(who), "targets": self.targets(who)}
        answer = self.type(user, "attack", optional, override=self.one_in(4), **typed)
        self._hold_outsiders_out(who, answer)
        if answer.result and self.one_in(3):
            self.tap(
                GM, Button("Adjust", encode("adjust", CAMPAIGN, answer.result.origin.interaction))
            )

    def _hold_outsiders_out(self, who, answer):
        fight = self.scene.combat
        if answer.user != GM and fight and fight.round and not self.scene.slot_of(who):
            assert answer.refusal, "Someone outside the fight acted in it."

    @move(3)
    def bloodcraft(self):
        who, effect = self.actor(), self.any(EFFECTS)
        targets = None if EFFECTS[effect].does.aim.side == "self" else self.name()
        optional = self.some_of(8, bonus=[2, -9], difficulty=["29"], cost=[9], edge=EDGES)
        typed = {"effect": effect, "targets": targets, "who": who.name}
        answer = self.type(self.by(who), "bloodcraft", optional, override=self.one_in(2), **typed)
        self._hold_outsiders_out(who, answer)

    @move(2)
    def cast(self):
        who = self.actor()
        optional = self.some_of(2, targets=self.two_names())
        spell = self.any([None, self.word("spell", who)])
        self.type(self.by(who), "cast", optional, spell=spell, who=self.name(who))

    @move(1)
    def add_spell(self):
        optional = self.some_of(tier=[2], wounds=[4], type=["fire"], save=["Mind"])
        effect = self.any([None, "damage", "heal", "vigor", "other"])
        typed = {
            "name": "Hex",
            "effect": effect,
            "kind": self.any(["spell", "maneuver", "instant"]),
        }
        self.type(GM, "character spell add", optional, who=self.someone().name, **typed)

    @move(1)
    def add_ability(self):
        name, does = self.any(ABILITIES[self.system].items())
        who = self.someone()
        self.type(self.by(who), "character ability add", name=name, does=does, who=who.name)

    @move(1)
    def add_item(self):
        who = self.any(self.scene.heroes)
        potion = {"name": "Potion", "does": POTIONS[self.system], "who": who.name}
        self.type(self.by(who), "item add", self.some_of(count=[2]), **potion)

    @move(1)
    def move_item(self):
        holder = self.any([*(hero.name for hero in self.scene.heroes if hero.items), "stash"])
        if self.one_in(3):
            self.type(GM, "item remove", name="Potion", who=holder)
        else:
            self.type(
                GM, "item give", name="Potion", who=holder, to=self.any(["stash", self.name()])
            )

    @move(5)
    def use(self):
        who = self.actor()
        if usable := self.any([*who.abilities, *who.items]):
            optional = self.some_of(8, tier=[4, 5], edge=EDGES)
            typed = {"name": usable.name, "who": who.name, "targets": self.any([None, self.name()])}
            answer = self.type(self.by(who), "use", optional, override=self.one_in(4), **typed)
            if not answer.result and (menus := answer.controls(answer.user)):
                self.tap(answer.user, menus[0])

    @move(3)
    def react(self):
        user = self.any([GM, *PLAYERS])
        self.moves.append(f"{PEOPLE[user]}: tap React")
        answer = self.check(self.table.tap(user, encode("react", CAMPAIGN)))
        if offered := answer.controls(user):
            assert not self.tap(user, self.any(offered)).refusal, "It was offered, and is refused."

    @move(3)
    def check_or_save(self):
        who, kind = self.someone(), self.any(["check", "save"])
        optional = self.some_of(bonus=[1, 2], secret=["gm", "blind"], note=["why"], edge=EDGES)
        if who.hidden:
            optional.pop("secret", None)  # Its rolls are secret as it is.
        stat, difficulty = self.word(kind), self.any([None, "3"])
        self.type(self.by(who), kind, optional, stat=stat, difficulty=difficulty, who=who.name)

    @move(2)
    def request(self):
        optional = self.some_of(difficulty=["3"], secret=["gm", "blind"])
        answer = self.type(GM, "gm request", optional, stat=self.word("save"))
        for button in answer.controls(TABLE)[:2]:
            self.tap(self.any([GM, *PLAYERS]), button)

    @move(5)
    def hurt_or_heal(self):
        amount = str(self.random.randint(1, 6 if self.system == "king" else 20))
        if self.one_in(3):
            self.type(GM, "heal", targets=self.name(), amount=amount, pool=self.word("pool"))
        else:
            kind = self.any([None, self.word("damage")])
            self.type(GM, "damage", targets=self.name(), amount=amount, type=kind)

    @move(2)
    def condition(self):
        who = self.someone()
        name = self.word("condition")
        optional = {} if who.effects or who.gone else self.some_of(rounds=[1, 2])
        self.type(GM, "condition add", optional, targets=who.name, name=name)

    @move(2)
    def action(self):
        who = self.actor()
        optional = self.some_of(targets=self.two_names())
        self.type(self.by(who), "action", optional, name=self.word("action"), who=self.name(who))

    @move(2)
    def come_and_go(self):
        who = self.someone()
        if (wave := self.scene.combat and self.any(self.scene.combat.waves)) and self.one_in(4):
            self.type(GM, "combat remove", targets=f"{wave.foe} (round {wave.round})")
        elif who.hidden:
            self.type(GM, "combat unhide", targets=who.name)
        elif not self.scene.slot_of(who):
            self.type(self.by(who), "combat join", who=who.name, zone=self.any([None, self.zone()]))
        elif who.is_hero and self.one_in(2):
            self.type(self.by(who), "character away", who=who.name)
        else:
            self.type(self.by(who), "combat remove", targets=who.name)

    @move(1)
    def cut_the_fight_short(self):
        if self.one_in(2):
            self.type(GM, "damage", targets="foes", amount="99")
        else:
            self.type(GM, "combat end")

    @move(3)
    def meddle(self):
        name, fallen = self.name(), self.any(e for e in self.scene.creatures if not e.up)
        command, options = self.any(
            {
                "combat surprise": {"targets": name},
                "combat initiative": {"targets": name, "count": self.any(["1", "30", "roll"])},
                "gm revive": {"targets": self.name(fallen)},
                "gm set": {"targets": name, "field": self.word("value"), "value": self.any("012")},
                "gm time": {"amount": "2 rounds"},
                "rest": {"kind": self.word("rest")},
                "character edit": {"field": "level", "value": self.any("12345"), "who": name},
            }.items()
        )
        self.type(GM, command, **options)

    @move(1)
    def give_orders(self):
        who = self.any(["foes", self.name()])
        target = self.any([None, "weakest", "leader", "random", self.any(self.scene.heroes).name])
        self.type(GM, "character tactics", who=who, target=target, auto=self.one_in(2))

    @move(1)
    def give_a_standing_answer(self):
        who, react = self.any(["foes", self.name()]), self.any(["ask", "ask", "always", "never"])
        self.type(GM, "character tactics", who=who, react=react)

    @move(2)
    def overwrite_or_delete(self):
        hero, foe = self.any(self.scene.heroes), self.any(["Boss", PHASE, "Spare"])
        weapon = self.any([*(each.name for each in hero.weapons), "Club"])
        armed = {"name": weapon, "who": hero.name}
        choices = {
            "character weapon add": armed | {"damage": self.any(WEAPONS[self.system])},
            "character weapon remove": armed,
            "gm bestiary add": {"name": foe, "level": self.random.randint(1, 4)},
            "gm bestiary remove": {"name": foe},
            "gm encounter add": {"name": "Later", "foe": self.any([ENCOUNTER, "Boss", "Spare"])},
            "gm encounter remove": {"name": "Later"},
        }
        command, options = self.any(choices.items())
        self.type(GM, command, **options)

    @move(1)
    def save_a_macro(self):
        name, dice = self.any([("might", self.any("123")), ("hit", "d20+might"), ("hit", "d20")])
        self.type(GM, "macro save", name=name, dice=dice, scope="campaign")

    @move(3)
    def lend_give_or_delete(self):
        hero, other = self.any(self.scene.heroes), self.any(PLAYERS)
        user, way = self.any([GM, hero.owner]), self.any("llltgd")
        if way == "d" and len(self.scene.heroes) > 2:
            self.tap(user, self.type(user, "character delete", name=hero.name).controls(user)[-1])
        elif way == "g":
            self.type(user, "character edit", field="owner", value=f"<@{other}>", who=hero.name)
        else:
            player = None if way == "t" else discord.Object(other)
            self.type(user, "character lend", player=player, who=hero.name)

    @move(2)
    def keep_the_session(self):
        user = self.any([GM, *PLAYERS])
        self.type(user, "session note", text=f"{self.any(HEROES)} {TYPED}")
        self.type(user, "session note", text=SECRET_NOTE, secret=True)
        if self.one_in(2):
            asked = self.type(GM, "session end")
            if not asked.result and (ways := asked.controls(GM)):
                self.tap(GM, self.any(ways))
        recap = self.type(self.any(PLAYERS), "session recap")
        self.memory.hold_names(str(recap.sent))
        assert SECRET_NOTE not in str(recap.sent)
