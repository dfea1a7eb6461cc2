"""Odds against every way that the real roll can fall."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from bot.rules.dice import odds
from bot.rules.dice.notation import parse
from bot.rules.dice.rolling import roll_all
from bot.rules.engine import chances
from bot.rules.engine.core import plans
from bot.rules.engine.core.game import Scene
from bot.rules.engine.resolution import strikes
from bot.rules.games.bloodcraft import casting
from bot.rules.games.bloodcraft.tables import EFFECTS
from bot.rules.games.king.sheet import Injury
from bot.rules.games.registry import GAMES
from bot.rules.state.creature import Effect
from bot.rules.state.events import PoolRolled, Rolled
from bot.rules.state.options import AttackOptions, CastOptions, CheckOptions
from bot.rules.state.steps import Strike
from bot.sheets import fields
from bot.text.refusal import Refusal


class NeedsDie(Exception):
    pass


def enumerate_all(play, *, deepest=99):
    """The exact chance of each thing that `play(dice)` can return."""
    found, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        left = list(faces)

        class Dice:
            def roll(self, count, sides, left=left):
                if len(left) < count:
                    raise NeedsDie(sides)
                return [left.pop(0) for _ in range(count)]

        try:
            found[play(Dice())] += chance
        except NeedsDie as needs:
            (sides,) = needs.args
            if len(faces) < deepest:
                waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return found


def distribution(text):
    spread = odds.spread(odds.admit(parse(text)))
    return {total: Fraction(ways, sum(spread.ways.values())) for total, ways in spread.ways.items()}


@pytest.mark.parametrize(
    "text",
    [
        "2d6+3",
        "4d4kh3",
        "3d6dh1",
        "d20+5 adv",
        "2d6ro<3",
        "3d4mi2ma3",
        "4d6>=5",
        "3d6kl2t3",
        "(d6-d4)*d3/2",
        "3dF",
        "3d6mi2kl1",
        "3d6kh1t5",
    ],
)
def test_an_expression_has_exactly_the_odds_of_its_roll(text):
    assert distribution(text) == enumerate_all(lambda dice: roll_all(parse(text), dice)[0].total)


@pytest.mark.parametrize("text", ["2d4!", "2d4!!kh1", "2d4!t3", "d4rr1", "d4ro1!mi2", "d4!!ma6"])
def test_an_endless_expression_agrees_as_far_as_it_is_followed(text):
    walked = enumerate_all(lambda dice: roll_all(parse(text), dice)[0].total, deepest=14)
    worked = distribution(text)
    assert all(abs(worked.get(total, 0) - chance) < 1e-3 for total, chance in walked.items())
    assert sum(walked.values()) > 0.999


@pytest.mark.parametrize(
    "text",
    [
        "100d20kh50",
        "1000d1000000",
        "d1000000",
        "d1000*d1000*d1000",
        "50d6!>=2",
        "d1000*d724",
        "3d1000kh2",
    ],
)
def test_large_work_is_refused_before_it_starts(text):
    with pytest.raises(Refusal, match="too large"):
        odds.admit(parse(text))


@pytest.mark.parametrize(("text", "sides"), [("d1000 adv", 1000), ("2d4691kh1", 4691)])
def test_the_better_of_two_large_dice(text, sides):
    # Of all pairs, the better is n in 2n - 1 of them.
    assert distribution(text) == {n: Fraction(2 * n - 1, sides**2) for n in range(1, sides + 1)}


def test_the_most_values_that_a_pool_may_keep_from():
    worked = distribution(f"3d{odds.POOL_VALUES}kh2")
    assert worked[2] == Fraction(1, odds.POOL_VALUES**3)


def test_dice_that_are_added_and_taken_away():
    test = plans.Test("", [plans.Mod("", 2, 4), plans.Mod("", -1, 6), plans.Mod("", -3)], 12)
    real = distribution("d20+2d4-d6-3")
    assert chances.of_test(test).lines["Success"] == sum(p for n, p in real.items() if n >= 12)


@cache
def sheet(system, number, stats):
    """Typed once, since a scene is made for every way that the dice can fall."""
    creature = GAMES[system].creature(id=number, name=f"C{number}")
    fields.fill(creature, stats)
    return creature.model_dump_json(exclude_defaults=True)


def scene_of(system, dice, mine, theirs="", **rules):
    game = GAMES[system]
    scene = Scene(game, {}, dice, lambda: 1)
    scene.put("rules", game.house_rules(**rules))
    for number, stats in enumerate((mine, theirs), 1):
        scene.add(game.creature.model_validate_json(sheet(system, number, stats)))
    return scene


@pytest.mark.parametrize("rules", [{}, {"pool_success": "5", "pool_advantage": "2"}])
def test_a_pool_with_an_injury_and_fate(rules):
    attempt = CheckOptions(stat="body", difficulty="2", edge="disadvantage")

    def table(dice):
        scene = scene_of("king", dice, "body 14, fate 12", **rules)
        scene[1].injuries.append(Injury(table="trauma", row=17))
        return scene

    def play(dice, fate):
        scene = table(dice)
        scene.game.checks.roll(scene, scene[1], attempt)
        if fate and scene.choices:
            scene.choices[0].answer(scene, "fate")
        return [event for event in scene.events if isinstance(event, PoolRolled)][-1].outcome

    scene = table(None)
    lines = chances.of(scene.game.checks.plan(scene, scene[1], attempt)).lines
    plain = enumerate_all(lambda dice: play(dice, False))
    assert (lines["Success"], lines["Critical failure"]) == (plain["Success"], Fraction(1, 4))
    assert plain["Critical failure"] == Fraction(1, 4)
    assert lines["With 1 Fate die"] == enumerate_all(lambda dice: play(dice, True))["Success"]


@pytest.mark.parametrize(
    ("system", "mine", "theirs", "strike"),
    [
        (
            "king",
            "body 14, cunning 16, level 3",
            "ac 17",
            AttackOptions(edge="advantage", cover="half"),
        ),
        ("king", "body 4", "ac 9", AttackOptions(bonus=-1)),
        ("earthblood", "attack +3, damage 1, threat 17, hp 9", "ac 22, hp 99", AttackOptions()),
    ],
)
def test_an_attack(system, mine, theirs, strike):
    def play(dice):
        scene = scene_of(system, dice, mine, theirs)
        made = Strike("roll to hit", 1, 2, strike)
        strikes.roll_to_hit(scene, made)
        return made.result

    scene = scene_of(system, None, mine, theirs)
    (found,) = chances.of_attack(scene, scene[1], scene[2], strike, knows_ac=True)
    real = enumerate_all(play)
    assert found.lines == {"Hit": real["hit"] + real["crit"], "Critical hit": real["crit"]}


def test_a_corrupted_vital_save_and_a_shaken_casting():
    attempt, working = (
        CheckOptions(stat="vital", kind="save", difficulty="15"),
        CastOptions(effect="Blood Sense"),
    )

    def table(dice):
        scene = scene_of("earthblood", dice, "vit 16, bloodcraft 2")
        scene[1].corruption = 7
        scene[1].effects.append(Effect(name="Shaken", condition="shaken"))
        return scene

    def passed(dice, deed):
        deed(scene := table(dice))
        return next(event.passed for event in scene.events if isinstance(event, Rolled))

    scene = table(None)
    saving = enumerate_all(
        lambda dice: passed(dice, lambda s: s.game.checks.roll(s, s[1], attempt))
    )
    # +3 - 2 needs a 14, on the worse of two dice.
    assert (
        chances.of(scene.game.checks.plan(scene, scene[1], attempt)).lines["Success"]
        == saving[True]
        == Fraction(7, 20) ** 2
    )
    cast = enumerate_all(lambda dice: passed(dice, lambda s: casting.cast(s, s[1], working, [])))
    # +3 + 2 - 2 against DC 12 needs a 9.
    assert (
        chances.of(casting.plan(scene, scene[1], EFFECTS["Blood Sense"], working)).lines["Success"]
        == cast[True]
        == Fraction(12, 20)
    )
