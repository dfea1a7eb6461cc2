"""What `/rules` looks up: both games' tables, with our rulings kept apart."""

from collections.abc import Sequence
from itertools import chain

import data
from bot.rules.games.bloodcraft.tables import BANDS, MISFIRES, POWERS
from bot.rules.games.earthblood import tables as earthblood
from bot.rules.games.king import tables as king
from bot.rules.games.registry import GAMES
from bot.rules.state.model import Model, many


class Topic(Model):
    name: str
    game: str = ""
    rule: str = ""
    rulings: list[str] = many(20)
    words: list[str] = many(20)  # Others that it is looked up by.
    see: list[str] = many(10)


class Reference(Model):
    """One file of topics. A general one is about the bot, and holds in every game."""

    king: list[Topic] = many(100)
    earthblood: list[Topic] = many(100)
    general: list[Topic] = many(100)


def _chapters(files: Sequence[Reference]) -> dict[str, list[Topic]]:
    titles = {key: game.title for key, game in GAMES.items()} | {"general": ""}
    return {
        key: [
            topic.model_copy(update={"game": title})
            for file in files
            for topic in getattr(file, key)
        ]
        for key, title in titles.items()
    }


CHAPTERS = _chapters(data.load_all("reference", Reference))
_BASICS = _chapters([data.load("basics", Reference)])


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
    topics += [
        Topic(name=f"{each.name} (condition)", game="Earthblood", rulings=[each.meaning])
        if each.ours
        else Topic(name=f"{each.name} (condition)", game="Earthblood", rule=each.meaning)
        for each in earthblood.CONDITIONS.values()
    ]
    powers = {p.name: f"Costs {p.cost} VIT. Range: {p.range}. {p.result}" for p in POWERS.values()}
    topics += of("Earthblood", powers, "Bloodcraft")
    bands = "\n".join(f"{band.points}+, {band.name}: {band.effect}" for band in BANDS)
    topics += of("Earthblood", {"Corruption bands": bands}, "table")
    faces = [f"{face}: {result}." for face, result in enumerate(MISFIRES, 1)]
    return [*topics, Topic(name="Misfires (as played here)", game="Earthblood", rulings=faces)]


TOPICS = [*chain(*_BASICS.values(), *CHAPTERS.values()), *_tables()]
