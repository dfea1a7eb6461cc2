"""Where one feature meets another: gear, companions, summons, second forms and menus."""

from contextlib import closing

import pytest

from bot.rules.games.registry import GAMES
from bot.views.kit.card import Menu
from tests.actions.stored_table import ANA, BEN, GM
from tests.actions.typed_table import TypedTable

HEROES = {"king": ("Warden", "Stalker"), "earthblood": ("Sellsword", "Tracker")}


@pytest.fixture(params=GAMES)
def t(request):
    """Ana plays Ysolde, and Ben plays Corvin."""
    t = TypedTable(request.param, *HEROES[request.param])
    with closing(t.db):
        t(ANA, "character edit", field="name", value="Ysolde")
        t(BEN, "character edit", field="name", value="Corvin")
        yield t


def names(things):
    return [each.name for each in things]


def carried(who):
    return {item.name: item.count for item in who.items}


def left(t):
    finds = (each for each in t.scene.downtime.loot if each.item.weapon is None)
    return sorted((each.item.name, each.item.count, each.at_hand) for each in finds)


def exported(t, user):
    t(user, "character export")
    return t.last.sent[0][1].attachment.content


def fight(t, *foes, zones=None):
    """To the first turn, which is Ysolde's. Each foe is the options that add it."""
    t(GM, "combat start")
    if zones:
        t(GM, "combat battlefield", zones=zones)
    for foe in foes:
        t(GM, "combat add", **foe)
    t(GM, "combat initiative", targets="Ysolde", count="40")
    t(GM, "combat initiative", targets=foes[0]["name"], count="39")
    t(GM, "combat begin")
    while t.scene.combat.declaring:
        t(GM, "combat proceed")


def test_an_older_sheet_neither_makes_nor_loses_a_weapon_that_changed_hands(t):
    (given, *kept), received = names(t["Ysolde"].weapons), t["Corvin"].weapons[0].name
    file = exported(t, ANA)
    t(ANA, "item give", name=given, to="stash")
    t(BEN, "item give", name=received, to="Ysolde")
    for _ in range(2):
        assert "changed hands" in t(ANA, "character import", file=file)
        assert names(t["Ysolde"].weapons) == [*kept, received]


def test_an_older_sheet_says_what_it_does_to_a_counter_which_can_be_kept(t):
    t(ANA, "character counter add", name="XP")
    t(ANA, "character counter add", name="Miracles", max=3)
    file = exported(t, ANA)
    t(ANA, "character counter remove", name="Miracles")
    t(ANA, "character counter set", name="XP", value="900")
    assert "XP 900 → XP 0" in t(ANA, "character import", file=file)
    t.press(ANA, "Keep present.*")
    assert list(map(str, t["Ysolde"].counters)) == ["XP 900", "Miracles 3/3"]


def test_a_companion_is_marked_takes_no_share_and_rests_with_its_master(t):
    t(GM, "character edit", field="companion_of", value="Ysolde", who="Wolf")
    assert "Ysolde's companion" in t(BEN, "character sheet", who="Wolf")
    assert "Ysolde's companion" in t(BEN, "character list")
    t(GM, "item add", name="Gold", count=90, who="stash")
    t(ANA, "item give", name="Gold", to="party", who="stash", split=True)
    assert [carried(each).get("Gold") for each in t.scene.heroes] == [45, 45, None]
    t(GM, "damage", targets="Wolf", amount="1")
    t(ANA, "rest")
    assert not t["Wolf"].share_lost


def test_what_is_summoned_is_no_mint_and_its_sheet_is_the_gms(t):
    t(GM, "gm bestiary add", name="Imp", role="ally")
    t(GM, "item add", name="Gold", count=50, who="Imp")
    t(ANA, "character ability add", name="Call", does="summon 1 Imp")
    t(ANA, "item add", name="Gem")
    fight(t, {"name": "Ogre"})
    t(ANA, "use", name="Call")
    assert "Only a GM" in t(ANA, "item give", name="Gold", to="Ysolde", who="Imp")
    assert "Only a GM" in t(ANA, "character export", who="Imp")
    assert "was summoned" in t(GM, "item give", name="Gem", to="Imp", who="Ysolde")
    t(ANA, "character tactics", who="Imp", auto=True)
    assert t["Imp"].orders.auto
    t(GM, "combat end")
    assert left(t) == []


def test_a_foe_who_is_taken_out_of_the_fight_leaves_its_loot(t):
    fight(t, {"name": "Ogre", "count": 2})
    t(GM, "item add", name="Key", who="Ogre 1")
    t(GM, "item add", name="Ruby", who="Ogre 2")
    t(GM, "damage", targets="Ogre 1", amount="99")
    t(GM, "combat remove", targets="Ogre")
    t(GM, "combat remove", targets="Ogre 1")
    assert "Key" in t(GM, "combat end")
    assert left(t) == [("Key", 1, True), ("Ruby", 1, False)]


def test_a_second_form_loses_nothing_that_the_first_carried(t):
    t(GM, "gm bestiary add", name="Wraith")
    t(GM, "gm bestiary add", name="Knight", stats="becomes Wraith")
    for who, name, count in (("Wraith", "Gold", 10), ("Knight", "Gold", 100), ("Knight", "Key", 1)):
        t(GM, "item add", name=name, count=count, who=who)
    fight(t, {"name": "Knight"})
    t(GM, "damage", targets="Knight", amount="99")
    t(GM, "damage", targets="Wraith", amount="99")
    t(GM, "combat end")
    assert left(t) == [("Gold", 10, True), ("Gold", 100, False), ("Key", 1, True)]


def menu(t, user):
    return next(each for each in t.last.controls(user) if isinstance(each, Menu))


@pytest.mark.parametrize(("zone", "most"), [("C", 1), ("A", 2)])
def test_a_menu_takes_no_more_targets_than_can_be_reached_together(t, zone, most):
    t(ANA, "character ability add", name="Sweep", does="3 foes, attack")
    foes = {"Orc": "A", "Elf": zone, "Rat": "B"}
    fight(t, *({"name": name, "zone": at} for name, at in foes.items()), zones="A, B, C")
    t(GM, "combat place", targets="Ysolde", zone="B")
    t(ANA, "character sheet")
    t.press(ANA, "Sweep")
    assert (len(menu(t, ANA).items), menu(t, ANA).most) == (3, most)


def test_a_groups_menu_takes_no_more_targets_than_those_in_reach_can_attack(t):
    fight(t, {"name": "Rat", "count": 2}, zones="A, B, C, D, E")
    t(GM, "combat place", targets="Rat 1", zone="A")
    t(GM, "next")
    assert (names(t.view().turn(t.scene.combat.stamp).options[0].targets), menu(t, GM).most) == (
        ["Ysolde", "Corvin"],
        1,
    )


def test_concentration_ends_between_fights_with_whoever_kept_it_up(t):
    t(ANA, "character ability add", name="Ward", does="1 ally, +2 ac, concentration")
    t(ANA, "use", name="Ward", targets="Corvin")
    t(GM, "condition add", targets="Ysolde", name="Asleep", modifier="cannot act")
    assert not t["Corvin"].effects
    t(GM, "undo")
    assert names(t["Corvin"].effects) == ["Ward"]
    t(ANA, "character delete", name="Ysolde")
    t.press(ANA, "Delete Ysolde")
    assert not t["Corvin"].effects


def test_a_provoked_hero_aims_an_area_at_the_provoker_unasked(t):
    t(ANA, "character ability add", name="Blast", does="90 ft, 20 ft radius, -1 ac, 1 round")
    t(GM, "gm bestiary add", name="Orc")
    t(GM, "character ability add", name="Taunt", does="1 foe, must attack me", who="Orc")
    fight(t, {"name": "Orc", "zone": "B"}, {"name": "Elf", "zone": "C"}, zones="A, B, C")
    t(GM, "use", name="Taunt", targets="Ysolde", who="Orc")
    t(ANA, "character sheet")
    t.press(ANA, "Blast")
    assert [names(t[each].effects) for each in ("Orc", "Elf")] == [["Blast"], []]


def test_a_secret_redo_gives_the_gm_the_way_to_a_foes_new_ability(t):
    fight(t, {"name": "Ogre"})
    t(GM, "next")
    t(GM, "character ability add", name="Roar", does="1 foe, -1 ac, 1 round", who="Ogre")
    t(GM, "undo")
    t(GM, "redo")
    assert "More (GM)" in t.labels(GM)
    assert not t.last.cards(ANA)


def test_a_kind_that_is_on_both_sides_has_a_name_for_each(t):
    t(ANA, "character ability add", name="Call", does="summon 2 Wolf")
    fight(t, {"name": "Wolf", "count": 2})
    t(ANA, "use", name="Call")
    t(GM, "damage", targets="Wolf", amount="99")
    standing = [each.name for each in t.scene.combatants if each.up and not each.is_hero]
    assert standing == ["Summoned Wolf 1", "Summoned Wolf 2"]


def test_foes_are_not_called_what_a_companion_is(t):
    t(GM, "character edit", field="companion_of", value="Ysolde", who="Wolf")
    t(GM, "combat start")
    t(GM, "combat add", name="Wolf")
    t(GM, "combat add", name="Wolf", hidden=True)
    t(GM, "combat unhide", targets="Wolf (hidden)")
    assert names(t.scene.side(False)) == ["Hostile Wolf 1", "Hostile Wolf 2"]


def test_a_change_to_the_library_reaches_loot_that_is_not_yet_found(t):
    t(GM, "gm library add", name="Ring", does="worn, +1 ac", kind="item")
    fight(t, {"name": "Ogre"})
    t(GM, "item add", name="Ring", who="Ogre")
    t(GM, "combat end")
    t(GM, "gm library add", name="Ring", does="worn, +2 ac")
    t.press(GM, "Update them")
    assert [each.item.does for each in t.scene.downtime.loot] == ["worn, +2 ac"]
    assert not t.last.cards(ANA)
