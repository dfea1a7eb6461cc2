import pytest

from bot.actions.play import items
from bot.rules.engine.fight import declarations
from bot.rules.games.king import attacks, maneuvers
from bot.rules.state.events import PoolRolled, Rolled
from bot.rules.state.facts import Damaged, PickShown
from bot.text.refusal import Forbidden
from tests.rules.table import terms


@pytest.fixture
def picking(ogre):
    """The party is asked to declare."""
    ogre.open("Ysolde")
    ogre.proceed()
    return ogre


@pytest.mark.parametrize(("rule", "known"), [("shown", True), ("hidden", False)])
def test_whether_players_learn_the_foes_picks_first(ogre, rule, known):
    ogre.house(enemy_tactics=rule)
    ogre.open("Ysolde")
    early = ogre.declare("Ogre", "Step", detail="toward the lever").all(PickShown, public=True)
    late = ogre.proceed().all(PickShown, public=True)
    assert (len(early), len(late)) == (known, not known)
    assert (early or late)[0].pick.detail == "toward the lever"


@pytest.mark.parametrize(
    ("rule", "natural", "vigor"), [("roll", 9, 1), ("roll", 8, 0), ("always", 1, 1)]
)
def test_vigor_comes_back_one_at_a_time_and_only_to_the_party(ogre, rule, natural, vigor):
    ogre.house(vigor_regain=rule)
    ogre.set("Ysolde, Ogre", vigor=0)
    played = ogre.dice(d20=natural).open("Ysolde") and ogre.proceed()
    assert [ogre[name].vigor for name in ("Ysolde", "Corvin", "Ogre")] == [vigor, 2, 0]
    assert played.sides.count(20) == (rule == "roll")


def test_the_vigor_test_is_on_heart_and_each_of_the_party_makes_it(ogre):
    ogre.foe("Squire", role="ally")
    ogre.set("Corvin, Squire", vigor=0, heart=14)
    ogre.open("Ysolde")
    tests = ogre.dice(d20=[5, 6], d4=[4, 4]).proceed().all(Rolled)[-2:]
    assert terms(tests[0]) == {"": 5, "Heart": 4, "Tier": 2}
    assert [(each.total, each.passed) for each in tests] == [(11, True), (11, True)]
    assert (ogre["Corvin"].vigor, ogre["Squire"].vigor) == (1, 1)


def test_brace_gives_one_vigor_at_the_reveal_and_never_past_the_tier(ogre):
    ogre.set("Ogre, Corvin", vigor=0)
    ogre.open("Ysolde")
    ogre.declare("Ogre", "Brace")
    ogre.declare("Ysolde", "Brace")
    assert ogre["Ogre"].vigor == 0
    ogre.declare("Corvin", "Brace")
    assert [ogre[name].vigor for name in ("Ogre", "Ysolde", "Corvin")] == [1, 2, 1]


@pytest.mark.parametrize(("rule", "ac", "dice"), [("until_turn", 13, 6), ("whole_round", 15, 7)])
def test_how_long_defend_and_focus_last(ogre, rule, ac, dice):
    def pool(stat, kind):
        return len(ogre.check("Corvin", stat, kind=kind).one(PoolRolled).faces)

    ogre.house(stance_lasts=rule)
    ogre.begin_with({"Ysolde": "Defend", "Corvin": "Focus: Mind"}, "Ogre", "Ysolde")
    assert attacks.armour_class(ogre["Ysolde"]) == 15
    assert (pool("mind", "save"), pool("mind", "check"), pool("body", "save")) == (7, 6, 2)
    ogre.end_turn()
    ogre.end_turn()
    assert (attacks.armour_class(ogre["Ysolde"]), pool("mind", "save")) == (ac, dice)
    ogre.finish_round()
    assert ogre.effects("Ysolde") == ogre.effects("Corvin") == []


@pytest.mark.parametrize(
    ("typed", "tier", "detail", "pick"),
    [
        ("focus", None, "mind", ("Focus", 0, "Mind", "")),
        ("Focus: Body", None, "", ("Focus", 0, "Body", "")),
        ("def", None, "", ("Defend", 0, "", "")),
        ("pass", None, "", (declarations.PASS, 0, "", "")),
        ("None", None, "", (declarations.PASS, 0, "", "")),
        ("Rage", None, "at him", ("Rage", 0, "at him", "")),
        ("Def", 2, "at him", ("Def", 2, "at him", "mind")),
        ("Frost", None, "", ("Frost", 3, "", "mind")),
        ("Frost", 5, "", ("Frost", 5, "", "mind")),
        ("Lunge", None, "", ("Lunge", 1, "", "sense")),
    ],
)
def test_how_a_typed_pick_is_read(picking, typed, tier, detail, pick):
    picking.set("Corvin", tree="sense")
    picking.spell("Corvin", "Frost", tier=3)
    picking.spell("Corvin", "Lunge", kind="maneuver")
    picking.declare("Corvin", typed, tier, detail)
    made = picking["Corvin"].fight.pick
    assert (made.name, made.tier, made.detail, made.stat) == pick


@pytest.mark.parametrize(
    ("typed", "tier", "detail"),
    [("Defnd", None, ""), ("Defend", 2, ""), ("Focus", None, ""), ("Focus", None, "luck"),
     ("Cleave", 6, ""), ("Cleave", 0, "")],
)  # fmt: skip
def test_a_pick_that_cannot_be_read_is_refused(picking, typed, tier, detail):
    with picking.refused():
        picking.declare("Ysolde", typed, tier, detail)


def test_the_untrained_have_only_the_universal_maneuvers(picking):
    picking.set("Ysolde", tree=None)
    with picking.refused(Forbidden):
        picking.declare("Ysolde", "Rage")
    picking.declare("Ysolde", "Provoke")
    assert picking["Ysolde"].fight.pick.name == "Provoke"


@pytest.mark.parametrize(("caster", "own"), [("wizard", ["Frost", "Lunge"]), ("psion", ["Lunge"])])
def test_every_pick_on_offer_can_be_made(picking, caster, own):
    picking.set("Corvin", caster=caster)
    picking.spell("Corvin", "Frost")
    picking.spell("Corvin", "Lunge", kind="maneuver")
    options = maneuvers.options(picking.scene, picking["Corvin"])
    assert [each.name for each in options if each.section == "own"] == own
    picks = set()
    for option in options:
        picking.declare("Corvin", option.name)
        picks.add(picking["Corvin"].fight.pick.name)
    universal = {"Defend", "Empower", "Focus", "Brace", "Provoke", "Step", "Disengage"}
    assert picks >= {*universal, *own, declarations.PASS}


class TestProvoke:
    @pytest.fixture
    def t(self, ogre):
        ogre.foe("Imp")
        ogre.foe("Rat", role="minion")
        ogre.begin_with({"Ysolde": "Provoke"}, "Ysolde", "Ogre")
        return ogre

    def test_it_binds_only_the_first_foe_wounded_and_for_one_turn(self, t):
        t.dice(d20=15).attack("Ysolde", "Ogre")
        t.dice(d20=15).attack("Ysolde", "Imp", kind="opportunity")
        assert (t.effects("Ogre"), t.effects("Imp")) == (["Provoked"], [])
        t.end_turn()
        assert [each.name for each in t.menu()["attack"].targets] == ["Ysolde"]
        with t.refused(Forbidden):
            t.attack("Ogre", "Corvin")
        t.attack("Ogre", "Ysolde")
        t.end_turn()
        assert t.effects("Ogre") == []

    def test_a_miss_or_a_wound_to_a_friend_does_not_use_it_up(self, t):
        t.attack("Ysolde", "Imp")
        t.dice(d20=15).attack("Ysolde", "Corvin", by="gm")
        t.dice(d20=15).attack("Ysolde", "Ogre", by="gm")
        assert [t.effects(name) for name in ("Imp", "Corvin", "Ogre")] == [[], [], ["Provoked"]]

    def test_a_foe_is_free_once_its_provoker_has_fallen(self, t):
        t.dice(d20=15).attack("Ysolde", "Ogre")
        t.end_turn()
        t.damage("Ysolde", 8)
        assert t.dice(d20=15).attack("Ogre", "Corvin").who(Damaged) == ["Corvin"]

    def test_a_foe_that_has_had_its_turn_is_bound_on_its_next(self, t):
        t.end_turn()
        t.end_turn()
        t.dice(d20=15).attack("Ysolde", "Ogre", kind="opportunity")
        t.next_round()
        t.end_turn()
        with t.refused(Forbidden):
            t.attack("Ogre", "Corvin")


@pytest.mark.parametrize(("rule", "short"), [("until_turn", ["Defend"]), ("whole_round", [])])
def test_the_quick_picks_and_which_of_them_ends_as_its_turn_starts(ogre, rule, short):
    ogre.house(stance_lasts=rule)
    options = ogre.game.declarations.options(ogre.scene, ogre["Ysolde"])
    quick = [each for each in options if each.section == "quick"]
    assert [each.name for each in quick] == ["Defend", "Empower", "Brace"]
    assert [each.name for each in quick if each.until_turn] == short


def test_of_two_potions_neither_is_drunk_on_a_guess(ogre):
    for name in ("Tonic", "Elixir"):
        ogre.run(items.add, name, 1, "heal 1 wound", "Ysolde")
    ogre.open("Ysolde")
    ogre.proceed()
    with ogre.refused():
        ogre.declare("Ysolde", "Drink Potion")
    ogre.declare("Ysolde", "Drink Potion", detail="eli")
    assert ogre["Ysolde"].fight.pick.detail == "Elixir"
