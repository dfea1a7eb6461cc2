import pytest


def test_ties_go_to_dex_and_then_to_another_d20(ghoul):
    ghoul.dice(d20=[8, 10, 10, 4, 4, 3, 9]).open()
    assert ghoul.order == ["Torvald", "Ghoul", "Maeve"]


@pytest.mark.parametrize(("rule", "first"), [("off", "Torvald"), ("on", "Ghoul")])
def test_initiative_is_rolled_once_or_every_round(ghoul, rule, first):
    ghoul.house(reroll_initiative=rule)
    ghoul.dice(d20=[15, 10, 5, 1, 2, 20]).open()
    ghoul.finish_round()
    assert ghoul.acting == first


@pytest.mark.parametrize(
    ("stats", "tired", "count"),
    [("init 6", False, 28), ("init 6, totals", False, 24), ("init 6, totals", True, 23)],
)
def test_a_printed_initiative_has_dex_in_it_already(ford, stats, tired, count):
    ford.foe("Cat", f"dex 18, {stats}")
    if tired:
        ford.afflict("Cat", "Fatigued")
    ford.dice(d20=[5, 3, 18]).open()
    assert (ford.order[0], ford.fight.order[0].rank[0]) == ("Cat", count)


def test_the_turn_does_not_slip_when_the_order_changes(ghoul):
    ghoul.dice(d20=[15, 12, 10]).open()
    ghoul.end_turn()
    ghoul.dice(d20=20).foe("Wight", "dex 14")
    ghoul.dice(d20=2).foe("Rat")
    names = []
    for _ in range(4):
        names.append(ghoul.acting)
        ghoul.end_turn()
    assert names == ["Maeve", "Ghoul", "Rat", "Wight"]
