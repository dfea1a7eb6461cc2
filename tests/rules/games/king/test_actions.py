import pytest

from bot.rules.games.king import actions
from bot.rules.state.events import PoolRolled, Rolled
from bot.rules.state.facts import Damaged, Stabilized, Used
from bot.text.refusal import Forbidden
from tests.rules.table import one, terms


def test_dodge_gives_attackers_disadvantage_until_the_next_turn(ogre):
    ogre.begin("Ysolde", "Ogre")
    ogre.take("dodge")
    ogre.end_turn()
    assert terms(ogre.dice(d20=[19, 3]).attack("Ogre", "Ysolde").one(Rolled))[""] == 3
    ogre.finish_round()
    assert ogre.effects("Ysolde") == ["Dodge"]
    ogre.to_turns()
    assert ogre.effects("Ysolde") == []


@pytest.mark.parametrize(
    ("action", "target"),
    [("Sprint", ""), ("Disengage", ""), ("Use Item", ""), ("Dodge", ""), ("Help", "Corvin")],
)
def test_any_action_is_the_turns_one(ogre, action, target):
    ogre.begin("Ysolde")
    ogre.act("Ysolde", action, target)
    assert ogre.menu() == {}
    with ogre.refused(Forbidden):
        ogre.attack("Ysolde", "Ogre")


def test_the_action_disengage_allows_no_opportunity_attack_this_round(ogre):
    ogre.begin("Ysolde")
    ogre.act("Ysolde", "Disengage")
    with ogre.refused(Forbidden):
        ogre.attack("Ogre", "Ysolde", kind="opportunity")
    ogre.finish_round()
    assert ogre.effects("Ysolde") == []


@pytest.mark.parametrize(
    ("action", "targets"),
    [
        ("Dodge", ""),
        ("Disengage", ""),
        ("Help", ""),
        ("Help", "Ysolde"),
        ("Escape Pin", "Ysolde"),
        ("Stabilize", "Corvin"),
        ("Stabilize", ""),
        ("Manifest", "Corvin"),
        ("Juggle", ""),
    ],
)
def test_an_action_with_nothing_to_work_on_is_refused(crypt, action, targets):
    with crypt.refused():
        crypt.act("Ysolde", action, targets)


def test_help_is_advantage_on_the_next_check_and_on_nothing_else(crypt):
    crypt.act("Corvin", "Help", "Ysolde")
    assert len(crypt.save("Ysolde", "body").one(PoolRolled).faces) == 5
    assert crypt.attack("Ysolde", "Corvin").sides.count(20) == 1
    assert len(crypt.check("Ysolde", "body").one(PoolRolled).faces) == 6
    assert len(crypt.check("Ysolde", "body").one(PoolRolled).faces) == 5


def test_help_given_in_a_fight_ends_with_it(ogre):
    ogre.begin("Corvin")
    ogre.act("Corvin", "Help", "Ysolde")
    ogre.next_round()
    assert ogre.effects("Ysolde") == ["Helped"]
    ogre.end_fight()
    assert len(ogre.check("Ysolde", "body").one(PoolRolled).faces) == 5


@pytest.mark.parametrize(("minutes", "dice"), [(9, 6), (10, 5)])
def test_help_given_outside_a_fight_lasts_ten_minutes(crypt, minutes, dice):
    crypt.act("Corvin", "Help", "Ysolde")
    crypt.wait(60 * minutes)
    assert len(crypt.check("Ysolde", "body").one(PoolRolled).faces) == dice


@pytest.mark.parametrize(("natural", "free"), [(7, True), (6, False), (5, False)])
def test_escaping_a_pin_is_a_contest_and_a_tie_changes_nothing(ogre, natural, free):
    ogre.afflict("Ysolde", "Pinned")
    played = ogre.dice(d20=[natural, 10], d6=3).act("Ysolde", "Escape Pin", "Ogre")
    assert [each.total for each in played.all(Rolled)] == [natural + 3 + 2, 10 + 1]
    assert ("Pinned" not in ogre.effects("Ysolde")) == free


def test_each_side_of_a_pin_uses_the_better_of_body_and_cunning(ogre):
    ogre.set("Ogre", body=12, cunning=14)
    played = ogre.act("Ysolde", "Escape Pin", "Ogre")
    assert "Body" in terms(played.one(Rolled, "Ysolde"))
    assert "Cunning" in terms(played.one(Rolled, "Ogre"))


@pytest.mark.parametrize(("faces", "life"), [([6, 6], "stable"), ([6, 5], "dying")])
def test_stabilizing_is_a_body_check_at_the_patients_tier(crypt, faces, life):
    crypt.hero("Pell", "body 12")
    crypt.damage("Ysolde", 6)
    crypt.dice(d6=faces).act("Corvin", "Stabilise")
    assert crypt["Ysolde"].life == life
    crypt.damage("Corvin", 6)
    pool = crypt.act("Pell", "Stabilize", "Corvin").one(PoolRolled, "Pell")
    assert (len(pool.faces), pool.need) == (2, 2)


def test_fate_may_still_stabilize(crypt):
    crypt.damage("Ysolde", 6)
    crypt.set("Corvin", fate_points=1)
    crypt.dice(d6=[6, 2, 6]).act("Corvin", "Stabilize")
    assert crypt["Ysolde"].life == "dying"
    assert crypt.answer("Corvin", "fate").who(Stabilized) == ["Ysolde"]


def test_an_injury_die_that_ruins_stabilizing_leaves_the_patient_dying(crypt):
    crypt.injure("Corvin", "Severed Tendon")
    crypt.damage("Ysolde", 6)
    timer = crypt["Ysolde"].timer
    crypt.dice(d6=[6, 6], d10=1).act("Corvin", "Stabilize")
    (risk,) = (key for key in crypt.offered("Corvin") if key.startswith("risk"))
    assert not crypt.answer("Corvin", risk).one(PoolRolled).passed
    assert (crypt["Ysolde"].life, crypt["Ysolde"].timer) == ("dying", timer)


@pytest.mark.parametrize(
    "settle",
    [
        lambda t: t.answer("Corvin", "accept"),
        lambda t: t.answer("Corvin", "risk0.0"),
        lambda t: t.end_turn(),
    ],
)
def test_an_injured_healers_success_counts_before_the_patients_next_turn(ogre, settle):
    ogre.injure("Corvin", "Severed Tendon")
    ogre.begin("Corvin", "Ysolde")
    ogre.gm_set("Ysolde", "timer", 1)
    ogre.dice(d6=[6, 6], d10=2).act("Corvin", "Stabilize")
    assert settle(ogre).who(Stabilized) == ["Ysolde"]


@pytest.mark.parametrize(
    ("activity", "life"), [("Severed Tendon", "dying"), ("socializing", "stable")]
)
def test_an_activity_named_beforehand_settles_stabilizing_at_once(crypt, activity, life):
    crypt.injure("Corvin", "Severed Tendon")
    crypt.damage("Ysolde", 6)
    crypt.dice(d6=[6, 6], d10=1)
    crypt.do(lambda scene: actions.act(scene, one(scene, "Corvin"), "Stabilize", [], activity))
    assert (crypt["Ysolde"].life, crypt.offered("Corvin")) == (life, [])


@pytest.mark.parametrize("action", ["Dodge", "Disengage", "Sprint"])
def test_a_target_is_refused_where_it_would_be_ignored_and_the_action_is_kept(ogre, action):
    ogre.begin("Ysolde")
    with ogre.refused():
        ogre.act("Ysolde", action, "Ogre")
    assert ogre["Ysolde"].fight.used == []


def test_an_activity_is_refused_where_no_check_is_rolled(crypt):
    with crypt.refused():
        crypt.do(lambda scene: actions.act(scene, one(scene, "Corvin"), "Sprint", [], "movement"))


def test_an_item_may_be_used_on_someone(crypt):
    assert crypt["Corvin"].id in crypt.act("Ysolde", "Use Item", "Corvin").one(Used).subjects


def test_help_is_not_wasted_on_the_fallen(crypt):
    crypt.damage("Ysolde", 6)
    with crypt.refused():
        crypt.act("Corvin", "Help", "Ysolde")


def test_manifest_casts_a_psions_only_power(ogre):
    ogre.set("Corvin", caster="psion")
    ogre.spell("Corvin", "Spike")
    ogre.begin("Corvin")
    assert ogre.act("Corvin", "Manifest", "Ogre").one(Damaged, "Ogre").amount == 1
    ogre.spell("Corvin", "Lash")
    ogre.next_round()
    with ogre.refused():
        ogre.act("Corvin", "Manifest", "Ogre")
