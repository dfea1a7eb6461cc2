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


def test_every_pick_on_offer_is_taken_with_its_detail(ghoul):
    ghoul.house(declarations="on")
    ghoul.open("Torvald")
    offered = ghoul.game.declarations.options(ghoul.scene, ghoul["Torvald"])
    assert len(offered) == 4
    for option in offered:
        ghoul.declare("Torvald", option.name, detail="by the door")
        assert str(ghoul["Torvald"].fight.pick) == f"{option.name} (by the door)"
