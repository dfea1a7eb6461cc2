"""Forecasts against fights that are small enough to solve by arithmetic."""

import itertools
from collections import Counter
from functools import cache
from itertools import islice, product
from math import comb

import pytest

from bot.actions.core.forecast_batch import SeededDice, play_batch, scenes
from bot.rules.autoplay import lineup
from bot.rules.autoplay.forecast import MOST_ROUNDS, play_out
from bot.rules.autoplay.tally import Share, Tally
from bot.rules.engine.core.game import Scene
from bot.rules.engine.fight import roster
from bot.rules.games.registry import GAMES
from bot.rules.state.ability import Ability
from bot.rules.state.orders import Orders
from bot.rules.state.prep import Squad
from bot.sheets import fields
from tests.benchmarks.forecast import four_against_six
from tests.rules.table import Table

FIGHTS = 600


def forecast(table, fights=FIGHTS, seed=1):
    tally = Tally()
    for scene in islice(scenes(table.game.key, table.rows, seed), fights):
        play_out(scene, tally)
    return tally


def assert_within_margin(share, exact):
    assert 0.03 < exact < 0.97, "A foregone result would show nothing."
    assert abs(share.chance - exact) <= share.margin


def squad(table, name, stats="", **given):
    sheet = table.game.creature(name=name, role="foe")
    fields.fill(sheet, stats)
    return Squad.of(sheet, **given)


def d20_damage(bonus, ac, sides):
    """The chance of each damage. A 20 threatens, and a second hit doubles the die."""
    hit = (21 - (ac - bonus)) / 20
    crit = hit / 20
    found = Counter({0: 1 - hit})
    for face in range(1, sides + 1):
        found[face] += (hit - crit) / sides
        found[2 * face] += crit / sides
    return found


def solve_d20_duel(outcome):
    """The hero has 8 HP and +4 for 1d6 against AC 12, and the foe 7 HP and +3 for 1d8 at AC 14."""
    ours, theirs = d20_damage(4, 12, 6), d20_damage(3, 14, 8)

    @cache
    def hero_to_act(hero, foe):
        if hero <= 0 or foe <= 0:
            return outcome(hero)
        hurt = sum(p * foe_to_act(hero, foe - n) for n, p in ours.items() if n)
        hurt += ours[0] * sum(p * hero_to_act(hero - n, foe) for n, p in theirs.items() if n)
        return hurt / (1 - ours[0] * theirs[0])  # Two misses lead back here.

    def foe_to_act(hero, foe):
        if foe <= 0:
            return outcome(hero)
        return sum(p * hero_to_act(hero - n, foe) for n, p in theirs.items())

    # The foe has +5 to initiative, and a tie is rolled off.
    pairs = list(product(range(20), range(5, 25)))
    first = sum((a > b) + (a == b) / 2 for a, b in pairs) / len(pairs)
    return first * hero_to_act(8, 7) + (1 - first) * foe_to_act(8, 7)


def test_an_earthblood_duel_comes_out_as_solved():
    table = Table("earthblood")
    table.hero("Torvald", "hp 8, con 2, ac 14, attack +4, damage 1d6")
    table.foe("Ghoul", "hp 7, ac 12, attack +3, damage 1d8, init 5")
    tally = forecast(table)
    assert_within_margin(tally.ended("won"), solve_d20_duel(lambda hp: hp > 0))
    assert tally.any_fell == tally.fell["Torvald"] == tally.ended("lost").fights
    # With CON 2 he dies at -2 HP, and his Fortitude of -4 fails DC 10 on 13 faces.
    dies = solve_d20_duel(lambda hp: 0 if hp > 0 else 0.65 ** max(0, hp + 2))
    assert_within_margin(tally.share(tally.any_died), dies)


def king_wounds(ac, crit_from):
    """The chance of 0, 1 and 2 wounds, from d20 + 1."""
    hits, crits = 22 - ac, 21 - crit_from
    return {0: 1 - hits / 20, 1: (hits - crits) / 20, 2: crits / 20}


def solve_king_duel(regain):
    """The hero Defends at AC 10, and the foe is Empowered at AC 12. Each has one slot."""
    hero_first = 36 / 64  # Both roll a d8, and a tie goes to the party.

    def struck(vigor, slots, wounds):
        return max(0, vigor - wounds), slots - max(0, wounds - vigor)

    @cache
    def win(vigor, slots, foe, rounds):
        """`foe` is the wounds that would defeat it, since it never regains Vigor."""
        if foe <= 0 or slots < 0 or not rounds:
            return foe <= 0
        total = 0
        for now, chance in [(1, 1)] if vigor else [(1, regain), (0, 1 - regain)]:
            for dealt, hit in king_wounds(12, 20).items():
                for taken, blow in king_wounds(10, 19).items():  # Defend ended as his turn began.
                    left = struck(now, slots, taken if foe > dealt else 0)
                    total += chance * hero_first * hit * blow * win(*left, foe - dealt, rounds - 1)
                for taken, blow in king_wounds(12, 19).items():
                    left = struck(now, slots, taken)
                    rest = win(*left, foe - dealt, rounds - 1) if left[1] >= 0 else 0
                    total += chance * (1 - hero_first) * hit * blow * rest
        return total

    return win(1, 1, 3, MOST_ROUNDS)


def test_a_king_duel_comes_out_as_solved():
    table = Table("king")
    table.hero("Ysolde", "slots 1", orders=Orders(maneuver="Defend"))
    table.foe("Ogre", "ac 12, slots 1", orders=Orders(maneuver="Empower"))
    # The Heart test is d20 + 1 against DC 11.
    assert_within_margin(forecast(table, 400).ended("won"), solve_king_duel(regain=11 / 20))


def test_house_rules_count():
    """With CON 1 he dies at -1 HP, which a blow of 1d3 all but ensures, but seldom at -10."""
    table = Table("earthblood")
    table.hero("Torvald", "hp 1, attack +20")
    table.foe("Ghoul", "hp 1, attack +20, damage 1d3")
    table.set("Torvald", constitution=1)
    table.fix_order("Ghoul", "Torvald")
    assert forecast(table, 20).any_died >= 15
    table.house(death_at="minus_10")
    assert forecast(table, 20).any_died <= 2


@pytest.mark.parametrize("chance", [0.02, 0.2, 0.5, 0.82, 0.99])
def test_the_margin_holds_the_truth_in_95_forecasts_of_100(chance):
    fights = 400
    covered = sum(
        comb(fights, wins) * chance**wins * (1 - chance) ** (fights - wins)
        for wins in range(fights + 1)
        if abs(wins / fights - chance) <= Share(wins, fights).margin
    )
    assert covered >= 0.945


def test_a_forecast_is_sure_at_two_points():
    def is_sure(won, lost):
        return Tally(Counter({("won", 3): won, ("lost", 3): lost})).is_sure

    # An even fight needs (1.96 * 0.5 / 0.02) ** 2, or about 2,400.
    assert (is_sure(1190, 1190), is_sure(1205, 1205)) == (False, True)
    assert (is_sure(399, 0), is_sure(400, 0)) == (False, True)


def test_a_fight_that_cannot_end_is_undecided():
    table = Table("king")
    table.hero("Ysolde", "immune fire")
    table.weapon("Ysolde", "Brand", "fire")
    table.foe("Wisp", "immune fire")
    table.weapon("Wisp", "Cinders", "fire")
    tally = forecast(table, 2)
    assert tally.endings == {("undecided", MOST_ROUNDS): 2}
    assert tally.rounds(50) is None


def test_a_win_waits_for_the_last_wave(ford):
    ford.foe("Rat", "hp 1, ac 1, attack -20")
    ford.do(lambda scene: roster.add(scene, squad(ford, "Bat", "hp 1, ac 1, attack -20", round=4)))
    tally = forecast(ford, 10)
    assert tally.ended("won").chance == 1
    assert tally.rounds(0) == 4


def test_a_win_waits_for_the_second_phase(ford):
    horror = squad(ford, "Horror", "hp 900, attack +40, damage 1d4+90").sheet
    ford.do(lambda scene: scene.bestiary.save("Horror", horror))
    ford.foe("Egg", "hp 1, ac 1, attack -20", becomes="Horror")
    ford.set("Maeve", bloodcraft=0)
    ford.rows = ford.scene.fight_rows()
    assert forecast(ford, 5).ended("lost").chance == 1


def test_a_fight_takes_along_whatever_its_later_forms_and_their_summons_bring(ford):
    def save(scene):
        for name in ("Queen", "Walrus", "Ghost", "Bystander"):
            scene.bestiary.save(name, squad(ford, name, "hp 9").sheet)
        scene.saved_foe("Queen").abilities = [Ability(name="Call", does="summon 2 Walruses")]
        scene.saved_foe("Walrus").becomes = "Ghost"

    ford.do(save)
    ford.foe("Egg", "hp 1", becomes="Queen")
    ford.rows = ford.scene.fight_rows()
    assert set(ford.scene.bestiary.names) == {"Queen", "Walrus", "Ghost"}


def test_hidden_foes_fight_too(ford):
    ford.foe("Horror", "hp 900, attack +40, damage 1d4+90", hidden=True)
    ford.set("Maeve", bloodcraft=0)
    tally = forecast(ford, 5)
    assert (tally.ended("lost").chance, tally.died) == (1, {"Torvald": 5, "Maeve": 5})


def test_a_running_fight_goes_on_from_its_wounds_and_its_round(ghoul):
    ghoul.set("Ghoul", hp_lost=29, ac=1)
    ghoul.begin("Torvald", "Maeve", "Ghoul")
    ghoul.next_round()
    tally = forecast(ghoul, 20)
    assert (tally.ended("won").chance, tally.rounds(50)) == (1, 1)
    assert tally.left["Torvald", "HP", 20] >= 19 * 20


def test_the_party_tends_its_dying_after_a_win(ghoul):
    ghoul.set("Ghoul", hp_lost=29, ac=1)
    ghoul.set("Torvald", wisdom=40)
    ghoul.damage("Maeve", 17)
    ghoul.set("Maeve", fortitude=-20)
    ghoul.begin("Torvald", "Ghoul", "Maeve")
    assert forecast(ghoul, 20).died["Maeve"] <= 1


def test_a_batch_finishes_its_fight_and_depends_on_its_seed_alone(ghoul):
    batches = [play_batch("earthblood", ghoul.rows, seed, 0) for seed in (1, 1, *range(2, 6))]
    assert {batch.fights for batch in batches} == {1}
    assert batches[0] == batches[1]
    assert any(batch != batches[0] for batch in batches[2:])


@pytest.mark.parametrize(
    ("change", "counts"),
    [
        (1, {"Troll": 1, "Goblin": 3, "Guide": 4}),
        (-1, {"Troll": 1, "Goblin": 1, "Guide": 4}),
        (-2, {"Troll": 1, "Guide": 4}),
        (-9, {"Guide": 4}),
    ],
)
def test_the_commonest_and_then_the_lowliest_foe_changes(crypt, change, counts):
    squads = [
        squad(crypt, "Goblin", count=2),
        squad(crypt, "Troll", "level 5"),
        squad(crypt, "Guide", count=4, role="ally"),
    ]
    assert {each.foe: each.count for each in lineup.changed(crypt.scene, squads, change)} == counts
    assert squads[0].count == 2


def test_a_running_fight_can_lose_the_foe_whose_turn_it_is(ghoul):
    ghoul.foe("Rat", "hp 1")
    ghoul.begin("Rat")
    ghoul.do(lambda scene: lineup.as_it_stands(scene, -1))
    assert ghoul.order == ["Torvald", "Maeve", "Ghoul"]
    assert forecast(ghoul, 2).fights == 2


class Watched(Scene):
    work_done = 0  # It plays whole fights as one action.
    """It records every event and offers every option, as at a table."""

    unwatched = property(lambda self: False, lambda self, value: None)


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_goes_the_same_way_whether_or_not_anyone_watches(game):
    rows, ends = four_against_six(game), []
    for kind in (Scene, Watched):
        dice, sheets = SeededDice(5), []
        for _ in range(4):
            scene = kind(GAMES[game], rows, dice, itertools.count(1).__next__)
            play_out(scene, Tally())
            sheets += [each.model_dump() for each in scene.creatures]
        ends.append((sheets, dice.roll(3, 1000), bool(scene.events)))
    assert ends[0][:2] == ends[1][:2]
    assert [recorded for *_, recorded in ends] == [False, True]
