import pytest

from bot.actions.play import abilities, health, items, tactics
from bot.actions.prep import edits, fights
from bot.rules.engine.campaign import encounters
from bot.rules.state.events import Asked
from bot.rules.state.options import UseOptions
from tests.actions.stored_table import ANA, GM


def foes(table):
    return [each.name for each in table.scene.combatants if not each.in_party]


@pytest.mark.parametrize(
    ("name", "count"), [("2 bone rats", 1), ("Bone Rat ×2", 1), ("Bone Rats", 2)]
)
def test_a_count_or_a_plural_in_the_name_finds_the_saved_foe(crypt, name, count):
    crypt(GM, fights.start, None)
    crypt(GM, fights.add, name, count)
    assert foes(crypt) == ["Bone Rat 1", "Bone Rat 2"]
    assert "Give one of them" in crypt.refused(GM, fights.add, "2 Bone Rats", 3)


def test_foes_are_listed_as_people_say_them(crypt):
    squads = encounters.read_squads(crypt.scene, "2 bone rats and a toll captain; Ditch Bandit x3")
    listed = [(each.foe, each.count) for each in squads]
    assert listed == [("Bone Rat", 2), ("Toll Captain", 1), ("Ditch Bandit", 3)]


def test_a_names_last_word_will_do_if_it_fits_one_creature(crypt):
    crypt(GM, fights.start, None)
    crypt(GM, fights.add, "Toll Captain")
    crypt(GM, health.damage, "captain", "99", None)
    assert crypt["Toll Captain"].gone
    crypt(GM, fights.add, "Sea Captain", 1, 1)
    assert "Did you mean" in crypt.refused(GM, health.damage, "captain", "1", None)


@pytest.mark.parametrize(("felled", "outcome"), [("Ogre", "won"), ("party", "lost")])
def test_a_foe_who_was_removed_is_still_in_the_recap(crypt, felled, outcome):
    crypt.fight()
    crypt(GM, health.damage, felled, "99", None)
    crypt(GM, fights.remove, "Ogre")
    crypt(GM, fights.end)
    (fight,) = crypt.scene.sessions.fights
    assert (fight.foes, fight.outcome) == ({"Ogre": 1}, outcome)


def test_a_foe_carries_its_items_into_its_next_form(crypt):
    crypt.fight()
    crypt(GM, edits.edit, "becomes", "Toll Captain", "Ogre", None)
    crypt(GM, items.add, "Key", None, None, "Ogre")
    crypt(GM, health.damage, "Ogre", "99", None)
    assert "Key" in [item.name for item in crypt["Toll Captain"].items]


def test_a_gm_gives_back_a_use_and_a_recharge(ford):
    ford(ANA, abilities.add, "Roar", "free, self, +1 ac, 2 per day, recharge 9 rounds", None)
    ford.fight("Torvald")
    ford(ANA, abilities.use, "Roar", None, None, UseOptions())
    ford(GM, health.set_value, "Torvald", "roar", "+1")
    (roar,) = ford["Torvald"].abilities
    assert (roar.used, roar.recharge) == (0, 0)
    assert "from 0 to 2" in ford.refused(GM, health.set_value, "Torvald", "roar", "3")


@pytest.mark.parametrize("auto", [False, True])
def test_a_reaction_is_offered_unless_tactics_have_taken_it(crypt, auto):
    crypt(ANA, abilities.add, "Riposte", "reaction, 1 foe, attack", None)
    crypt(GM, tactics.give_orders, None, "Ysolde", None, None, "foes")
    crypt.fight("Ogre", "Corvin", "Ysolde")
    crypt(ANA, tactics.give_orders, None, None, None, auto, None)
    record = crypt(GM, tactics.auto_turn, crypt.scene.fight.stamp).record
    assert crypt["Ysolde"].fight.reacted == auto
    assert any(isinstance(event, Asked) for event in record.events)
    assert bool(crypt.scene.choices) != auto
