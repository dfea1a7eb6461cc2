"""The VIT pool and Corruption."""

from bot.rules.engine.rolls import Mod, circumstance
from bot.rules.engine.scene import Scene
from bot.rules.games.bloodcraft.tables import BANDS, DIFFICULTIES, DRAINED, MARK, Band
from bot.rules.state.campaign import Campaign
from bot.rules.state.creature import Creature
from bot.rules.state.events import Gauge
from bot.rules.state.model import Edge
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


def most(campaign: Campaign, who: Creature) -> int:
    return who.max_vit or who.vit + who.level * (campaign.rules.vit_pool == "score_plus_level")


def pool(campaign: Campaign, who: Creature) -> int:
    return max(0, most(campaign, who) - who.vit_spent)


def is_drained(campaign: Campaign, who: Creature) -> bool:
    return campaign.has_bloodcraft and pool(campaign, who) == 0


def spend(campaign: Campaign, who: Creature, points: int) -> int:
    """Take points from the pool, and say how many it lacked."""
    had = pool(campaign, who)
    who.vit_spent = most(campaign, who) - max(0, had - points)
    return max(0, points - had)


def refill(campaign: Campaign, who: Creature, points: int) -> None:
    who.vit_spent = max(0, min(who.vit_spent, most(campaign, who)) - points)


def modifiers(who: Creature) -> list[Mod]:
    """The VIT modifier, and what a Corruption mark takes from it."""
    return [Mod("VIT", (who.vit - 10) // 2), circumstance(MARK, -2 * bool(who.effect(MARK)))]


def modifier(who: Creature) -> int:
    return sum(mod.value for mod in modifiers(who))


def save_dc(who: Creature) -> int:
    return 10 + who.level // 2 + modifier(who)


def save_edge(who: Creature) -> tuple[str, Edge | None]:
    """What Corruption does to a Vital save."""
    return "Corruption", "disadvantage" if who.corruption >= SIGNIFICANT else None


def bands(points: int) -> list[Band]:
    """They add up."""
    return [band for band in BANDS if points >= band.points]


def corrupt(scene: Scene, who: Creature, points: int, why: str) -> None:
    before, who.corruption = bands(who.corruption), min(max(0, points), limits.AMOUNT)
    after = bands(who.corruption)
    scene.report(who, why, show=["Corruption"])
    with scene.visible_to("table" if who.is_hero else "screen"):
        for band in after[len(before) :]:
            scene.say(who, f" crosses into {band.name} Corruption: {band.effect}", style="grave")
        for band in before[len(after) :]:
            scene.say(who, f" is free of {band.name} Corruption.")


def set_value(scene: Scene, who: Creature, field: str, text: str) -> None:
    if field == "corruption":
        corrupt(scene, who, read_change(text, who.corruption, "Corruption"), ":")
        return
    points = read_change(text, pool(scene, who), "VIT")
    who.vit_spent = most(scene, who) - min(max(0, points), most(scene, who))
    scene.report(who, ":", show=["VIT"])


def gauges(campaign: Campaign, who: Creature) -> list[Gauge]:
    if not campaign.has_bloodcraft:
        return []
    left = Gauge("VIT", pool(campaign, who), most(campaign, who))
    return [left, Gauge("Corruption", who.corruption)]


def marks(campaign: Campaign, who: Creature) -> list[str]:
    return [DRAINED] if who.is_hero and is_drained(campaign, who) else []


def ailments(campaign: Campaign, who: Creature) -> list[str]:
    reached = bands(who.corruption) if campaign.has_bloodcraft else []
    return [f"{band.name} Corruption: {band.effect}" for band in reached]
