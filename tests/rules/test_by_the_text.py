"""Where a game's text is plain, it holds. And what a pick or a power says is what it does."""

import re
import tomllib
from pathlib import Path

import pytest

from bot.actions.play import abilities, items
from bot.rules.engine.lasting import describing, uses
from bot.rules.state.events import Rolled
from bot.rules.state.facts import Damaged, Healed
from bot.rules.state.options import UseOptions
from bot.text.refusal import Forbidden
from bot.views.narration import events
from tests.rules.table import Table, terms


def give(t, who, name, line):
    t.run(abilities.add, name, line, who)


class TestTheReveal:
    @pytest.fixture
    def t(self, ogre):
        ogre.run(items.add, "Draught", 1, "heal 1 wound", "Ysolde")
        return ogre

    def test_the_dying_wait_for_the_potion_that_may_be_theirs(self, t):
        t.damage("Corvin", 8)
        t.gm_set("Corvin", "timer", 1)
        t.begin_with({"Ysolde": "Drink Potion"}, "Corvin")
        assert (t.fight.phase, t["Corvin"].life) == ("instants", "dying")
        t.answer("Ysolde", str(t["Corvin"].id))
        assert (t.acting, t["Corvin"].life) == ("Corvin", "up")

    def test_a_ward_comes_before_the_foes_act(self, t):
        give(t, "Corvin", "Ward", "instant, 1 ally, +2 ac")
        t.begin_with({"Corvin": "Ward"}, "Ogre")
        with t.refused(Forbidden):
            t.attack("Ogre", "Ysolde")
        t.answer("Corvin", str(t["Ysolde"].id))
        assert t.attack("Ogre", "Ysolde").all(Rolled)[0].against == "AC 15"

    def test_a_hidden_foes_question_holds_nothing_up(self, t):
        t.foe("Lurker", hidden=True)
        give(t, "Lurker", "Hex", "instant, 1 foe, -1 ac")
        t.open("Ysolde")
        t.declare("Lurker", "Hex")
        t.to_turns()
        assert t.acting == "Ysolde"

    def test_a_potion_that_has_changed_hands_is_said_to_be_gone(self, t):
        t.open("Ysolde")
        t.proceed()
        t.declare("Ysolde", "Drink Potion")
        t.run(items.give, "Draught", "Corvin", None, "Ysolde")
        assert t.proceed().happened("potion_gone")

    def test_a_potion_that_came_since_the_pick_is_drunk(self, t):
        t.set("Corvin", wounds=2)
        t.open("Ysolde")
        t.proceed()
        t.declare("Corvin", "Drink Potion")
        t.run(items.give, "Draught", "Corvin", None, "Ysolde")
        assert t.proceed().one(Healed, "Corvin")

    def test_a_potion_with_no_line_is_said_to_be_the_tables(self, t):
        assert t.begin_with({"Corvin": "Drink Potion"}).happened("potion_untracked")

    def test_a_two_round_instant_has_ended_by_the_third_rounds_picker(self, t):
        give(t, "Ysolde", "Haste", "instant, self, +5 initiative, 2 rounds")
        t.begin_with({"Ysolde": "Haste"})
        t.next_round()
        assert describing.describe(t["Ysolde"].effects[0]) == "Haste (1 round)"
        t.finish_round()
        assert t.effects("Ysolde") == []

    def test_each_instant_is_told_by_itself(self, t):
        t.hero("Pell")
        give(t, "Ysolde", "Wall", "instant, allies, +1 ac")
        give(t, "Pell", "Hymn", "instant, allies, +1 attack")
        played = t.begin_with({"Ysolde": "Wall", "Pell": "Hymn"})
        told = [
            line for line in events.lines(played.record.seen()) if "uses" in line or "+1" in line
        ]
        assert ["Wall" in line for line in told] == [True, True, False, False]


class TestKing:
    def test_a_psion_is_not_disrupted(self, ogre):
        ogre.set("Corvin", caster="psion")
        ogre.spell("Corvin", "Lunge", kind="maneuver")
        ogre.begin_with({"Corvin": "Lunge"}, "Ogre")
        assert ogre.damage("Corvin", 4).all(Rolled) == []

    def test_provoke_waits_for_a_wound_in_a_later_round(self, ogre):
        ogre.begin_with({"Ysolde": "Provoke"}, "Ysolde")
        ogre.next_round()
        assert ogre.dice(d20=15).attack("Ysolde", "Ogre").happened("provoked")

    def test_light_counts_every_target_of_the_last_turn(self, ogre):
        ogre.foe("Rat")
        ogre.set("Ysolde", attacks=2)
        ogre.weapon("Ysolde", "Knife", "light")
        ogre.begin("Ysolde")
        ogre.attack("Ysolde", "Ogre, Rat")
        ogre.next_round()
        rolls = ogre.attack("Ysolde", "Ogre, Rat").all(Rolled)
        assert [terms(each).get("Light") for each in rolls] == [1, 1]

    def test_a_ready_made_spell_says_how_many_it_strikes(self):
        game = Table("king").game
        sheets = (*game.stock.heroes, *game.stock.foes)
        harmful = [
            e for who in sheets for e in uses.own(game, who) if e.does.tier and e.does.hostile
        ]
        assert len(harmful) > 10
        assert all(each.does.aim.most or each.does.area for each in harmful)

    def test_a_spell_with_no_amount_goes_by_the_tier_it_is_cast_at(self, ogre):
        ogre.set("Ogre", slots=9)
        ogre.spell("Corvin", "Bolt", tier=2)
        assert [
            ogre.dice(d20=20).cast("Corvin", "Bolt", "Ogre", tier).one(Damaged).amount
            for tier in (1, None, 3)
        ] == [1, 2, 3]

    def test_leech_heals_no_more_than_a_minion_had(self, crypt):
        crypt.foe("Rat", role="minion")
        crypt.set("Corvin", wounds=4)
        give(crypt, "Corvin", "Drain", "1 foe, 3 wounds, leech")
        assert (
            crypt.run(abilities.use, "Drain", "Rat", "Corvin", UseOptions()).one(Healed).amount == 1
        )


class TestEarthblood:
    def test_the_staggered_have_one_action_of_any_kind(self, ghoul):
        ghoul.set("Torvald", hp_lost=10, nonlethal=10)
        ghoul.begin("Torvald")
        ghoul.act("Torvald", "Swift")
        with ghoul.refused(Forbidden):
            ghoul.attack("Torvald", "Ghoul")

    def test_sanguine_blade_is_on_one_weapon(self, ghoul):
        ghoul.dice(d20=15).bloodcraft("Maeve", "Sanguine Blade", "Torvald")
        hits = [
            ghoul.dice(d20=15).attack("Torvald", "Ghoul", weapon=w) for w in ("Unarmed", "Sword")
        ]
        assert [len(each.all(Damaged)) for each in hits] == [1, 2]

    @pytest.mark.parametrize("face", [7, 9, 10])
    def test_the_confused_who_must_attack_can_do_nothing_else(self, ghoul, face):
        ghoul.afflict("Maeve", "Confused")
        ghoul.dice(d10=face).begin("Maeve")
        assert any(each.usable for each in ghoul.menu().values()) == (face == 10)
        if face < 10:
            with ghoul.refused(Forbidden):
                ghoul.bloodcraft("Maeve", "Blood Sense")
        ghoul.attack("Maeve", "Ghoul")
        ghoul.end_turn()
        assert ghoul.effects("Maeve") == ["Confused"]

    def test_life_leech_gives_what_it_drained(self, ghoul):
        ghoul.set("Ghoul", hp_lost=29)
        ghoul.set("Maeve", hp_lost=10)
        played = ghoul.dice(d20=[15, 2], d8=8).bloodcraft("Maeve", "Life Leech", "Ghoul")
        assert played.one(Healed).amount == 1

    def test_vital_surge_is_not_wasted_on_the_unhurt(self, ford):
        with ford.refused(Forbidden):
            ford.bloodcraft("Maeve", "Vital Surge", "Torvald")

    def test_the_gm_is_sent_word_of_a_fallen_foe_that_regenerates(self, ford):
        ford.foe("Troll", "hp 1, ac 1, regeneration 5 (fire)")
        (told,) = ford.attack("Torvald", "Troll").happened("still_regenerates")
        assert told.audience == "gm"

    def test_ready_made_weapons_have_types(self):
        stock = Table("earthblood").game.stock
        damages = [w.damage for hero in stock.heroes for w in hero.weapons]
        assert all(each.endswith("ing") for each in damages)
        assert "1d8 slashing" in damages

    def test_a_weapon_with_no_type_says_so_when_dr_meets_it(self, ghoul):
        assert not ghoul.dice(d20=15).attack("Torvald", "Ghoul").happened("untyped_weapon")
        ghoul.set("Ghoul", dr="5/slashing")
        assert ghoul.dice(d20=15).attack("Torvald", "Ghoul").happened("untyped_weapon")

    def test_a_final_attack_given_to_a_printed_foe_is_rolled(self, ford):
        ford.foe("Wolf", "attacks bite +2 (1d4), attack +8, damage 2d6+4")
        played = ford.dice(d20=10, d6=[3, 3]).attack("Wolf", "Torvald")
        assert (played.all(Rolled)[0].total, played.one(Damaged).amount) == (18, 10)


def test_every_fact_that_a_rule_tells_has_its_sentence():
    sentences = {
        key
        for table in tomllib.loads(Path("data/sentences.toml").read_text()).values()
        for key in table
    }
    source = "".join(file.read_text() for file in Path("bot/rules").rglob("*.py"))
    told = set(re.findall(r'\.tell\(\s*"(\w+)"', source))
    assert len(told) > 40
    assert told <= sentences
