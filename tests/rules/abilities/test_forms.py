import pytest

from bot.rules.state.facts import Became, Damaged, Fell


@pytest.mark.parametrize(("game", "sheet"), [("crypt", {"slots": 6}), ("ford", {"max_hp": 50})])
class TestAFoeThatBecomesAnother:
    @pytest.fixture
    def t(self, request, game, sheet):
        t = request.getfixturevalue(game)
        demon = t.game.creature(name="Demon", role="foe", level=5, **sheet)
        t.do(lambda scene: scene.bestiary.save("Demon", demon))
        t.foe("Cultist", count=2, role="minion", becomes="Demon")
        t.begin("Cultist")
        return t

    def test_it_is_never_defeated_and_starts_whole(self, t):
        t.effect("Cultist 1", "Slow", 5, ac=-1)
        played = t.damage("Cultist 1", 40)
        assert (played.one(Became).was, played.all(Fell)) == ("Cultist 1", [])
        demon = t["Demon"]
        assert (demon.level, demon.role, demon.effects) == (5, "foe", [])
        assert t.game.summary.health(t.scene, demon) == "unhurt"

    def test_it_leaves_its_group_and_acts_from_the_next_round(self, t):
        t.damage("Cultist 1", 40)
        t.fix_count("Demon", 60)
        assert "Demon" not in t.turns_of_round()
        assert {"Demon", "Cultist 2"} <= set(t.turns_of_round())

    def test_a_second_gets_a_number_and_the_last_form_can_be_defeated(self, t):
        t.damage("Cultist", 40)
        assert t.damage("Demon 2", 99).who(Fell) == ["Demon 2"]

    def test_with_no_such_saved_foe_it_is_defeated_and_the_gm_is_told(self, t):
        t.do(lambda scene: scene.bestiary.remove("Demon"))
        played = t.damage("Cultist 1", 40)
        assert played.who(Fell) == ["Cultist 1"]
        assert [each.audience for each in played.events if "Demon" in str(each.words)] == ["gm"]

    def test_the_rest_of_the_blow_does_not_land_on_the_new_form(self, t):
        hero, harm = t.scene.heroes[0].name, "40 fire wounds" if t.game.key == "king" else "40 fire"
        t.give(
            hero, "Curse", f"1 foe, {harm}, {harm.replace('fire', 'cold')}, cannot act, 3 rounds"
        )
        played = t.use(hero, "Curse", "Cultist 1", by="gm")
        assert (played.who(Damaged), played.who(Became)) == (["Cultist 1"], ["Demon"])
        assert (t.effects("Demon"), t.game.summary.health(t.scene, t["Demon"])) == ([], "unhurt")
