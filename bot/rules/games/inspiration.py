"""Prompts for the GM, from tables of our own."""

import re

import data
from bot.rules.engine.core.game import Scene
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.sheet import BloodCreature, BloodScene
from bot.rules.state.model import Model


class Tables(Model):
    encounter: list[str]
    corruption: dict[str, list[str]]
    parts: dict[str, list[str]]


TABLES = data.load("inspiration", Tables)


def _draw(scene: Scene, lines: list[str]) -> str:
    """One line, with each `{part}` in it drawn in turn."""
    line = lines[scene.die(len(lines)) - 1]
    return re.sub(r"\{(\w+)\}", lambda slot: _draw(scene, TABLES.parts[slot[1]]), line)


def _sentences(text: str) -> str:
    return re.sub(r"(?:^|(?<=[.?] ))[a-z]", lambda letter: letter[0].upper(), text)


def encounter(scene: Scene) -> None:
    scene.say("An encounter", style="heading", to="actor")
    scene.say(_sentences(_draw(scene, TABLES.encounter)), to="actor")


def corruption(scene: BloodScene, who: BloodCreature) -> None:
    """An event that fits the character's band."""
    bands = vitality.bands(who.corruption)
    band = bands[-1].name if bands else "Untouched"
    scene.say(who, f": {band} (Corruption {who.corruption})", style="heading", to="actor")
    first, *rest = _sentences(_draw(scene, TABLES.corruption[band])).split("@")
    scene.say(first, *(part for words in rest for part in (who, words)), to="actor")
