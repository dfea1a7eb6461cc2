"""What sets an ability off. With a reaction's timing it is offered, and without it just works."""

import pytest

from bot.actions.play import health
from bot.rules.state.facts import Damaged, Turned
from bot.rules.state.orders import Orders
from bot.text import limits
from tests.rules.abilities.conftest import ac, burns, hit, miss, passing, react, teach


@pytest.fixture
def t(either):
    either.begin("Ana", "Ogre", "Ben", "Imp")
    return either


@pytest.mark.parametrize(("owner", "other"), [("Ana", "Ogre"), ("Ogre", "Ana")])
class TestByItself:
    def test_when_hit_in_melee(self, t, owner, other):
        t.give(owner, "Flames", "when hit in melee, 2 fire damage")
        assert burns(miss(t, other, owner)) == {}
        assert burns(hit(t, other, owner)) == {other: 2}
        t.weapon(other, "Bow", "ranged" + ", damage 1d4" * t.game.vocabulary.dice)
        assert burns(hit(t, other, owner, weapon="Bow")) == {}

    def test_when_missed(self, t, owner, other):
        t.give(owner, "Flames", "when missed, 2 fire damage")
        assert burns(hit(t, other, owner)) == {}
        assert burns(miss(t, other, owner)) == {other: 2}

    def test_when_damaged(self, t, owner, other):
        t.give(owner, "Flames", "when damaged, 2 fire damage")
        t.give(other, "Frost", "1 foe, 1 cold damage")
        assert burns(t.use(other, "Frost", owner, by="override")) == {other: 2}
        assert burns(t.damage(owner, 1)) == {}

    def test_on_crit(self, t, owner, other):
        t.give(owner, "Flames", "on crit, 2 fire damage")
        assert burns(hit(t, owner, other)) == {}
        assert burns(t.dice(d20=[20, 15]).attack(owner, other, by="override")) == {other: 2}

    def test_on_miss(self, t, owner, other):
        t.give(owner, "Flames", "on miss, 2 fire damage")
        assert burns(hit(t, owner, other)) == {}
        assert burns(miss(t, owner, other)) == {other: 2}

    def test_on_kill(self, t, owner, other):
        t.give(owner, "Glee", "on kill, self, +2 ac, 3 rounds")
        t.give(owner, "Doom", "1 foe, 45 cold damage")
        hit(t, owner, other)
        assert ac(t, owner) == 10
        t.use(owner, "Doom", other, by="override")
        assert ac(t, owner) == 12

    def test_when_it_falls_it_bursts_once_on_those_near(self, t, owner, other):
        t.give(owner, "Burst", "when it falls, 10 ft radius, 2 fire damage")
        assert burns(hit(t, other, owner)) == {}
        assert burns(t.damage(owner, 42)) == {other: 2}
        assert burns(t.damage(owner, 1)) == {}


def test_on_kill_restores_vigor(ogre):
    ogre.give("Ysolde", "Bloodlust", "on kill, self, restore 1 vigor")
    ogre.foe("Rat", role="minion")
    ogre.begin("Ysolde")
    ogre.set("Ysolde", vigor=0)
    hit(ogre, "Ysolde", "Rat")
    assert ogre["Ysolde"].vigor == 1


def test_a_worn_item_works_and_is_not_used_up(t):
    t.carry("Ana", "Ember Mail", does="when hit, 2 fire damage")
    assert [burns(hit(t, "Ogre", "Ana")) for _ in range(2)] == [{"Ogre": 2}] * 2


def test_a_condition_can_hold_a_trigger(t):
    t.run(health.add_condition, "Ana", "Ablaze", 1, "when hit, 2 fire damage")
    assert burns(hit(t, "Ogre", "Ana")) == {"Ogre": 2}
    t.next_round()
    t.next_round()
    assert burns(hit(t, "Ogre", "Ana")) == {}


@pytest.mark.parametrize(
    "line",
    ["when damaged, 2 fire damage", "when damaged, self, +1 ac, 1 round; foes, 2 fire damage"],
)
def test_damage_from_a_trigger_sets_off_no_more(t, line):
    t.remove("Imp")
    t.remove("Ben")
    t.give("Ana", "Spite", line)
    t.give("Ogre", "Spite", line)
    assert burns(hit(t, "Ana", "Ogre")) == {"Ana": 2}


def test_a_hit_and_what_it_carries_damage_once(t):
    t.give("Ogre", "Spite", "when damaged, 2 fire damage")
    t.give("Ana", "Frost", "on hit, 1 cold damage")
    assert burns(hit(t, "Ana", "Ogre")) == {"Ana": 2}


class TestAGuardian:
    def test_takes_the_hit_once_a_round(self, t):
        teach(t, "Ben", "Guard", "immediate, when an ally is hit, take the hit")
        assert hit(t, "Ogre", "Ana").all(Damaged) == []
        assert react(t, "Ben").who(Damaged) == ["Ben"]
        assert hit(t, "Imp", "Ana").who(Damaged) == ["Ana"]

    def test_may_pass(self, t):
        teach(t, "Ben", "Guard", "immediate, when an ally is hit, take the hit")
        hit(t, "Ogre", "Ana")
        assert t.answer("Ben", "pass").who(Damaged) == ["Ana"]

    def test_who_falls_before_answering_leaves_the_hit_where_it_was(self, t):
        teach(t, "Ben", "Guard", "immediate, when an ally is hit, take the hit")
        hit(t, "Ogre", "Ana")
        assert t.damage("Ben", 42).who(Damaged) == ["Ben", "Ana"]

    def test_can_turn_the_hit(self, t):
        teach(t, "Ben", "Cover", "immediate, when an ally is hit, +12 ac")
        hit(t, "Ogre", "Ana")
        assert (react(t, "Ben").one(Turned).result, ac(t, "Ana")) == ("miss", 10)

    def test_who_is_a_foe_is_not_asked(self, t):
        teach(t, "Imp", "Guard", "immediate, when an ally is hit, take the hit")
        assert hit(t, "Ana", "Ogre").who(Damaged) == ["Imp"]

    def test_who_is_a_foe_is_not_got_past_by_a_quick_end_turn(self, t):
        teach(t, "Imp", "Guard", "immediate, when an ally is hit, take the hit")
        t.set("Imp", orders=Orders(react="ask"))
        assert hit(t, "Ana", "Ogre").all(Damaged) == []
        assert t.end_turn().who(Damaged) == ["Imp"]


class TestACounter:
    @pytest.fixture(
        params=[
            "when a foe casts, will save negates, counter",
            "1 foe, will save negates, ends spell",
        ]
    )
    def t(self, either, request):
        teach(either, "Ana", "Counterspell", f"immediate, {request.param}")
        either.give("Ogre", "Scorch", "spell, 1 foe, 2 fire damage")
        if not either.game.vocabulary.dice:
            either.set("Ogre", caster="psion")
        either.begin("Ogre")
        assert burns(either.dice(d20=19).use("Ogre", "Scorch", "Ben")) == {}
        return either

    def test_stops_the_spell_and_not_the_next(self, t):
        assert burns(react(t.dice(), "Ana")) == {}
        t.next_round()
        t.dice(d20=19).use("Ogre", "Scorch", "Ben")
        assert burns(t.answer("Ana", "pass")) == {"Ben": 2}

    def test_fails_if_the_caster_saves(self, t):
        assert burns(react(passing(t), "Ana")) == {"Ben": 2}


def test_a_counter_waits_for_its_casters_fate(ogre):
    ogre.give("Ogre", "Hush", "reaction, when a foe casts, tier 1, mind save negates, counter")
    ogre.give("Ysolde", "Scorch", "spell, 1 foe, 2 fire wounds")
    ogre.set("Ysolde", caster="psion", fate_points=1)
    ogre.begin("Ysolde")
    assert burns(ogre.dice(d20=19).use("Ysolde", "Scorch", "Ogre")) == {}
    assert burns(ogre.dice(d6=6).answer("Ysolde", "fate")) == {"Ogre": 2}


class TestAnAura:
    def test_works_on_its_side_as_each_turn_starts(self, t):
        t.give("Ana", "Heat", "aura, 30 ft, foes, 2 fire damage")
        assert [burns(t.end_turn()) for _ in range(3)] == [{"Ogre": 2}, {}, {"Imp": 2}]

    def test_ends_when_its_owner_falls(self, t):
        t.give("Ben", "Heat", "aura, 30 ft, foes, 2 fire damage")
        t.damage("Ben", 42)
        assert burns(t.end_turn()) == {}

    def test_adds_to_another_but_not_to_its_like(self, t):
        t.give("Ogre", "Ward", "aura, 30 ft, allies, +1 ac")
        t.give("Imp", "Ward", "aura, 30 ft, allies, +1 ac")
        t.give("Imp", "Veil", "aura, 30 ft, allies, +2 ac")
        t.end_turn()
        assert ac(t, "Ogre") == 13

    def test_reaches_only_so_far(self, t):
        t.give("Ana", "Heat", "aura, 10 ft, foes, 2 fire damage")
        t.zones("Road, Bridge, Tower", Road="Ana, Ben, Imp", Tower="Ogre")
        assert [burns(t.end_turn()) for _ in range(3)] == [{}, {}, {"Imp": 2}]

    def test_cannot_stop_the_turn_of_one_who_has_no_room_for_it(self, t):
        t.give("Ana", "Dread", "aura, 30 ft, foes, prone")
        for number in range(limits.EFFECTS):
            t.effect("Ogre", f"Mark {number}")
        t.end_turn()
        assert (t.acting, len(t["Ogre"].effects)) == ("Ogre", limits.EFFECTS)

    def test_may_allow_a_save(self, ghoul):
        ghoul.give(
            "Ghoul", "Stench", "aura, 30 ft, foes, fortitude dc 15 negates, sickened, 1d6 rounds"
        )
        ghoul.begin("Ghoul", "Torvald", "Maeve")
        ghoul.dice(d20=13).end_turn()
        ghoul.dice(d20=14, d6=4).end_turn()
        assert (ghoul.effects("Torvald"), ghoul["Maeve"].effect("Sickened").rounds) == ([], 4)


def test_a_reaction_that_readies_a_hit_is_not_offered_against_an_attacker(t):
    teach(t, "Ana", "Smite", "immediate, on hit, 2 fire damage")
    hit(t, "Ogre", "Ana")
    assert t.offered("Ana") == []


def test_a_burst_catches_the_one_whose_first_blow_felled_its_owner(t):
    t.foe("Rat", "hp 1, ac 10" if t.game.vocabulary.dice else "ac 10", role="minion")
    t.give("Rat", "Burst", "when it falls, 10 ft radius, 2 fire damage")
    assert burns(hit(t, "Ana", "Rat")) == {"Ana": 2}


def test_what_works_as_a_hidden_foes_turn_starts_does_not_give_it_away(either):
    either.foe("Lurker", hidden=True)
    either.give("Lurker (hidden)", "Rally", "as its turn starts, allies, +1 ac, 1 round")
    either.begin("Ana", "Lurker (hidden)", "Ben")
    either.end_turn()
    assert (either.acting, ac(either, "Ogre")) == ("Ben", 10)


def test_an_aura_guards_those_who_have_yet_to_act(either):
    either.give("Ana", "Ward", "aura, 10 ft, allies, +2 ac")
    either.begin("Ogre")
    assert [ac(either, each) for each in ("Ana", "Ben", "Ogre")] == [12, 12, 10]


def test_an_aura_that_is_cast_works_on_its_caster_too(t):
    t.give("Ana", "Ward", "action, aura, 30 ft, allies, +2 ac, 1 min")
    t.use("Ana", "Ward")
    for _ in range(2):
        t.next_round()
        assert (ac(t, "Ana"), ac(t, "Ben")) == (12, 12)


def test_a_counter_is_for_the_caster(t):
    with t.refused():
        teach(t, "Ana", "Hush", "immediate, when a foe casts, self, counter")
