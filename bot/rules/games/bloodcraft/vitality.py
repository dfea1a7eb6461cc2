"""The VIT pool and Corruption."""

from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Lean, Mod, circumstance
from bot.rules.engine.core.reports import report
from bot.rules.games.bloodcraft.sheet import BloodCreature, BloodScene
from bot.rules.games.bloodcraft.tables import BANDS, DIFFICULTIES, DRAINED, MARK, Band
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Effect
from bot.rules.state.events import Gauge
from bot.rules.state.facts import AnyFact, CorruptionBand, EffectAdded, Gained, Measured, Spent
from bot.text import limits
from bot.text.names import choose
from bot.text.numbers import as_number, read_change, within

MODERATE, SIGNIFICANT = BANDS[1].points, BANDS[2].points
VALUES = {"vit": "points in the VIT pool", "corruption": "Corruption points"}


def read_dc(text: str, low: int = 1, high: int = limits.BONUS) -> int:
    words = text.lower().strip().removeprefix("dc")
    number = as_number(words)
    dc = choose(text, DIFFICULTIES, "difficulty") if number is None else number
    return within(dc, low, high, "The DC")


def most(scene: BloodScene, who: BloodCreature) -> int:
    if who.max_vit:
        return who.max_vit
    return who.vit + who.level if scene.rules.vit_pool == "score_plus_level" else who.vit


def pool(scene: BloodScene, who: BloodCreature) -> int:
    return max(0, most(scene, who) - who.vit_spent)


def is_drained(scene: BloodScene, who: BloodCreature) -> bool:
    return scene.has_bloodcraft and pool(scene, who) == 0


def spend(scene: BloodScene, who: BloodCreature, points: int) -> int:
    """Take points from the pool, and say how many it lacked."""
    had = pool(scene, who)
    who.vit_spent = most(scene, who) - max(0, had - points)
    return max(0, points - had)


def refill(scene: BloodScene, who: BloodCreature, points: int) -> None:
    who.vit_spent = max(0, min(who.vit_spent, most(scene, who)) - points)


def regain(scene: BloodScene, who: BloodCreature, points: int) -> None:
    had = pool(scene, who)
    refill(scene, who, points)
    gained = pool(scene, who) - had if who.is_hero else None
    report(scene, who, Gained(resource="VIT", amount=gained), show=["VIT"])


def report_if_drained(scene: BloodScene, who: BloodCreature) -> None:
    """A foe's pool is the GM's secret, so its emptying is too."""
    if is_drained(scene, who):
        drained = EffectAdded(effect=Effect(name=DRAINED), condition=True)
        with scene.visible_to("table" if who.is_hero else "screen"):
            report(scene, who, drained)


def drain(scene: BloodScene, who: BloodCreature) -> None:
    spend(scene, who, pool(scene, who))
    report(scene, who, EffectAdded(effect=Effect(name=DRAINED), condition=True), ["VIT"])


def modifiers(who: BloodCreature) -> list[Mod]:
    """The VIT modifier, and what a Corruption mark takes from it."""
    own = Mod("VIT", (who.vit - 10) // 2)
    return [own, circumstance(mark.name, -2)] if (mark := who.condition(MARK)) else [own]


def modifier(who: BloodCreature) -> int:
    return sum(mod.value for mod in modifiers(who))


def save_dc(who: BloodCreature) -> int:
    return 10 + who.level // 2 + modifier(who)


def save_edge(who: BloodCreature) -> Lean:
    """What Corruption does to a Vital save."""
    return Lean("Corruption", "disadvantage" if who.corruption >= SIGNIFICANT else None, own=True)


def bands(points: int) -> list[Band]:
    """They add up."""
    return [band for band in BANDS if points >= band.points]


def corrupt(scene: BloodScene, who: BloodCreature, points: int) -> None:
    gained = Gained(resource="Corruption", amount=points, lasting=True)
    _set_corruption(scene, who, who.corruption + points, gained)


def _set_corruption(scene: BloodScene, who: BloodCreature, points: int, fact: AnyFact) -> None:
    before, who.corruption = bands(who.corruption), min(max(0, points), limits.AMOUNT)
    after = bands(who.corruption)
    report(scene, who, fact, show=["Corruption"])
    with scene.visible_to("table" if who.is_hero else "screen"):
        for band in after[len(before) :]:
            report(scene, who, CorruptionBand(name=band.name, entered=True, meaning=band.effect))
        for band in before[len(after) :]:
            report(scene, who, CorruptionBand(name=band.name, entered=False))


def set_value(scene: BloodScene, who: BloodCreature, field: str, text: str) -> None:
    if field == "corruption":
        points = read_change(text, who.corruption, "Corruption")
        change = min(max(0, points), limits.AMOUNT) - who.corruption
        _set_corruption(scene, who, points, Measured(by_hand=True, lasting={"Corruption": change}))
        _say_if_capped(scene, who, "Corruption", who.corruption, points)
        return
    points = read_change(text, pool(scene, who), "VIT")
    who.vit_spent = most(scene, who) - min(max(0, points), most(scene, who))
    report(scene, who, Measured(by_hand=True), show=["VIT"])
    _say_if_capped(scene, who, "VIT", pool(scene, who), points)


def _say_if_capped(scene: BloodScene, who: BloodCreature, what: str, now: int, asked: int) -> None:
    if now != asked:
        scene.say(who, f": {what} stops at {now}, not {asked}.", style="aside")


def pay(scene: BloodScene, who: BloodCreature, points: int) -> None:
    """A cost that is no casting's."""
    paid = points - spend(scene, who, points)
    report(scene, who, Spent(resource="VIT", amount=paid), show=["VIT"])
    report_if_drained(scene, who)


def has_some(who: BloodCreature) -> bool:
    """Whether Bloodcraft has anything to do with it. A plain monster's sheet says nothing of it."""
    given = who.bloodcraft or who.max_vit or who.vit != 10 or who.vit_spent or who.corruption
    return who.is_hero or bool(given) or any("bloodcraft" in e.does for e in who.abilities)


def gauges(scene: BloodScene, who: BloodCreature) -> list[Gauge]:
    if not (scene.has_bloodcraft and has_some(who)):
        return []
    left = Gauge("VIT", pool(scene, who), most(scene, who))
    return [left, Gauge("Corruption", who.corruption)]


def marks(scene: BloodScene, who: BloodCreature) -> list[str]:
    return [DRAINED] if who.is_hero and is_drained(scene, who) else []


def ailments(scene: BloodScene, who: BloodCreature) -> list[str]:
    reached = bands(who.corruption) if scene.has_bloodcraft else []
    return [f"{band.name} Corruption: {band.effect}" for band in reached]


def keep_corruption(scene: Scene, old: Creature, new: Creature) -> None:
    """A player's new sheet sheds no Corruption, since only a GM removes it."""
    if isinstance(old, BloodCreature) and isinstance(new, BloodCreature):
        if (mark := old.condition(MARK)) and not new.condition(MARK):
            new.effects.append(mark)
        if new.corruption < old.corruption:
            new.corruption = old.corruption
            scene.say("Corruption stays as it was, since only a GM removes it.", to="actor")
