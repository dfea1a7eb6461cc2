import pytest

from bot.actions.play import items
from bot.rules.engine.fight import declarations
from bot.rules.state.facts import ItemMoved
from bot.text import limits
from bot.text.refusal import Refusal


def held(t, who):
    return {e.name: e.count for e in (t.scene.stash if who == "stash" else t[who].items)}


def test_more_of_one_name_are_counted_together(ford):
    ford.carry("Torvald", "Gold", 50)
    assert ford.carry("Torvald", " GOLD", 25).one(ItemMoved).gained == 25
    assert ford.run(items.remove, "go", 70, "Torvald").one(ItemMoved).gained == -70
    assert held(ford, "Torvald") == {"Gold": 5}


def test_more_than_is_there_cannot_be_taken(ford):
    ford.carry("Torvald", "Gold", 5)
    for count in (6, 0, -1):
        with ford.refused():
            ford.run(items.remove, "Gold", count, "Torvald")
    ford.run(items.remove, "Gold", 5, "Torvald")
    assert held(ford, "Torvald") == {}


def test_a_gift_keeps_what_it_does_and_is_no_loot(ford):
    ford.carry("Torvald", "Salve", 2, "heal 1d8+1")
    played = ford.run(items.give, "Salve", "Maeve", None, None, player_of="Torvald")
    assert played.one(ItemMoved).gained == 0
    assert ford["Maeve"].items[0].does == ford["Torvald"].items[0].does != ""


def test_the_stash_is_every_players_and_shares_out_to_the_party(ford):
    ford.run(items.add, "Gold", 100, None, "The Stash", player_of="Torvald")
    ford.run(items.give, "Gold", "party", 40, "stash", player_of="Maeve")
    assert [held(ford, each)["Gold"] for each in ("stash", "Torvald", "Maeve")] == [20, 40, 40]


def test_nobody_takes_from_anothers_pack(ford):
    ford.carry("Torvald", "Gold", 5)
    with ford.refused():
        ford.run(items.give, "Gold", "Maeve", 5, "Torvald", player_of="Maeve")


def test_a_foes_items_are_secret_until_they_are_looted(ghoul):
    assert not ghoul.carry("Ghoul", "Key").all(ItemMoved, public=True)
    with ghoul.refused():
        ghoul.run(items.holders, "Ghoul", player_of="Maeve")
    assert (
        ghoul.run(items.give, "Key", "Maeve", None, "Ghoul").one(ItemMoved, public=True).gained == 1
    )


def test_two_of_one_name_that_differ_are_not_merged(ford):
    ford.carry("Torvald", "Potion", 1, "heal 1d8")
    ford.carry("Maeve", "Potion", 1, "heal 3d8")
    with ford.refused():
        ford.run(items.give, "Potion", "Maeve", None, "Torvald")


def test_a_line_can_be_given_to_what_is_already_held(ford):
    ford.carry("Torvald", "Potion", 3)
    with ford.refused():
        ford.use("Torvald", "Potion")
    ford.carry("Torvald", "Potion", None, "heal 1d8")
    ford.damage("Torvald", 1)
    ford.use("Torvald", "Potion")
    assert held(ford, "Torvald") == {"Potion": 2}


@pytest.mark.parametrize("line", ["heal everyone", "heal 1d8, once per day", "worn, heal 1d6"])
def test_a_bad_line_saves_nothing(ford, line):
    with ford.refused():
        ford.carry("Torvald", "Potion", 1, line)
    assert held(ford, "Torvald") == {}


def test_the_kinds_of_item_are_limited(ford):
    def fill(scene):
        for number in range(limits.ITEMS + 1):
            items.items.add(scene, None, f"Coin {number}", 1, "")

    with ford.refused() as refusal:
        ford.do(fill)
    assert str(limits.ITEMS) in str(refusal.value)


def test_a_share_that_is_too_large_is_refused_with_what_there_was(ford):
    ford.carry("stash", "Gold", 120)
    with pytest.raises(Refusal, match="comes to 140, and the stash has only 120"):
        ford.run(items.give, "Gold", "party", 70, "stash")


def test_a_coin_needs_no_space_after_its_count(ford):
    ford.carry("Torvald", "20gp", None)
    ford.carry("Torvald", "10ft", None)
    assert [(each.name, each.count) for each in ford["Torvald"].items] == [("gp", 20), ("10ft", 1)]


def test_a_count_may_lead_the_name_and_a_plural_finds_its_singular(ford):
    ford.carry("Maeve", "Torch")
    ford.carry("Maeve", "3 torches", None)
    ford.carry("Maeve", "1,500 gold", None)
    ford.run(items.remove, "20 Gold", None, "Maeve")
    with pytest.raises(Refusal, match="Is 10 the count"):
        ford.carry("Maeve", "10 foot pole", None)
    ford.carry("Maeve", "10 foot pole", 1)
    held = [(item.name, item.count) for item in ford["Maeve"].items]
    assert held == [("Torch", 4), ("gold", 1480), ("10 foot pole", 1)]


def test_a_potion_that_was_picked_is_kept_if_nobody_is_hurt(ogre):
    ogre.carry("Ysolde", "Draught", 1, "heal 2 wounds")
    ogre.begin_with({"Ysolde": "Drink Potion"})
    assert [item.count for item in ogre["Ysolde"].items] == [1]


def test_a_group_is_offered_only_the_potion_that_each_of_it_has(crypt):
    crypt.foe("Rat", count=2)
    offered = []
    for who in ("Rat 1", "Rat 2"):
        crypt.carry(who, "Tonic", does="heal 1 wound")
        options = declarations.options_for(crypt.scene, [crypt["Rat 1"], crypt["Rat 2"]])
        offered.append("Drink Potion: Tonic" in [each.name for each in options])
    assert offered == [False, True]
