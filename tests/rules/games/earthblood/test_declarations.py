import pytest

from bot.rules.state.facts import PickShown


@pytest.mark.parametrize(("rule", "phase"), [("off", "turns"), ("on", "party")])
def test_declarations_are_a_house_rule(ghoul, rule, phase):
    ghoul.house(declarations=rule)
    ghoul.open("Torvald")
    assert ghoul.fight.phase == phase


def test_they_are_any_words_with_no_tier_and_are_revealed_together(ghoul):
    ghoul.house(declarations="on")
    ghoul.open("Torvald")
    with ghoul.refused():
        ghoul.declare("Torvald", "Attack", 2)
    assert not ghoul.declare("Torvald", "Kick the brazier over").all(PickShown)
    shown = ghoul.declare("Maeve", "Hide").all(PickShown, public=True)
    assert [each.pick.name for each in shown] == ["Kick the brazier over", "Hide"]
