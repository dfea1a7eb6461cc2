"""What `/rules` looks up: both games' tables, with our rulings kept apart."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz

import data
from bot.rules.games.bloodcraft.tables import BANDS, MISFIRES, POWERS
from bot.rules.games.earthblood import tables as earthblood
from bot.rules.games.king import tables as king
from bot.rules.games.registry import GAMES
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import Model
from bot.sheets.fields import entries
from bot.text.cleaning import fold, plain
from bot.text.names import head


class Topic(Model):
    name: str
    game: str = ""
    rule: str = ""
    rulings: list[str] = []  # noqa: RUF012 (pydantic copies a default)


class Reference(Model):
    king: list[Topic]
    earthblood: list[Topic]


CHAPTERS = {
    game: [topic.model_copy(update={"game": GAMES[game].title}) for topic in topics]
    for game, topics in data.load("reference", Reference)
}


class HouseRule(NamedTuple):
    name: str
    value: str
    default: str
    values: tuple[str, ...]
    description: str


def house_rules(rules: HouseRules) -> list[HouseRule]:
    """The game's own rulings first, then those that every game shares."""
    fields = sorted(entries(type(rules)).values(), key=lambda f: f.name in HouseRules.model_fields)
    return [
        HouseRule(
            f.name, str(getattr(rules, f.name)), str(f.default), f.shape.values, f.description
        )
        for f in fields
    ]


def _tables() -> list[Topic]:
    def of(game: str, lines: dict[str, str], kind: str) -> list[Topic]:
        return [
            Topic(name=f"{name} ({kind})", game=game, rule=line) for name, line in lines.items()
        ]

    topics = of("KING", king.MANEUVERS, "Maneuver")
    topics += of("KING", king.ACTIONS, "action")
    for table, rows in king.INJURIES.items():
        lines = [f"{n}. {row if row.treatment else row.name}" for n, row in enumerate(rows, 1)]
        topics += of("KING", {table.title(): "\n".join(lines)}, "injury table")
        found = {
            row.name: f"Row {n} of the {table} table: {row}"
            for n, row in enumerate(rows, 1)
            if row.treatment
        }
        topics += of("KING", found, "injury")
    topics += of("Earthblood", {n: c.effect for n, c in earthblood.CONDITIONS.items()}, "condition")
    powers = {p.name: f"Costs {p.cost} VIT. Range: {p.range}. {p.result}" for p in POWERS.values()}
    topics += of("Earthblood", powers, "Bloodcraft")
    bands = "\n".join(f"{band.points}+, {band.name}: {band.effect}" for band in BANDS)
    topics += of("Earthblood", {"Corruption bands": bands}, "table")
    faces = [f"{face}: {result}." for face, result in enumerate(MISFIRES, 1)]
    return [*topics, Topic(name="Misfires (as played here)", game="Earthblood", rulings=faces)]


TOPICS = [*CHAPTERS["king"], *CHAPTERS["earthblood"], *_tables()]


_ASKING = ("what", "when", "does", "work", "works", "happens", "many", "much", "rule", "rules")


def search(text: str, game: str = "", rules: HouseRules | None = None) -> list[Topic]:
    """The best matches first, with the campaign's game ahead of the other."""
    topics = TOPICS + [
        Topic(name=rule.name, game=game, rulings=[f"{rule.description} Here it is {rule.value}."])
        for rule in (house_rules(rules) if rules else [])
    ]
    wanted, words = fold(head(text)), re.findall(r"\w+", plain(head(text))) or [text]
    # In a question, the longer words carry the meaning.
    keys = [word for word in words if len(word) > 3 and word not in _ASKING] or words
    hinted = text.partition(head(text))[2].strip(" ·") or game

    def score(topic: Topic) -> float:
        name, short = fold(topic.name), fold(topic.name.partition(" (")[0])
        body = plain(" ".join([topic.name, topic.rule, *topic.rulings]))
        if wanted in (name, short):
            return 4
        if wanted in name:
            return 3
        if fuzz.ratio(wanted, short) >= 80:
            return 2
        share = sum(word in body for word in keys) / len(keys)
        return share + sum(word in name for word in keys) / 10 if share > 0.5 else 0

    scored = [
        (points + (topic.game == hinted) / 4, topic) for topic in topics if (points := score(topic))
    ]
    return [topic for _, topic in sorted(scored, key=lambda pair: -pair[0])]
