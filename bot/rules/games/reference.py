"""What `/rules` looks up: both games' tables, with our rulings kept apart."""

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
    rulings: list[str] = []  # noqa: RUF012 (pydantic copies a default)


class Reference(Model):
    """One file of topics. A general one is about the bot, and holds in every game."""

    king: list[Topic] = many(100)
    earthblood: list[Topic] = many(100)
    general: list[Topic] = many(100)


def _chapters() -> dict[str, list[Topic]]:
    titles = {key: game.title for key, game in GAMES.items()} | {"general": ""}
    files = data.load_all("reference", Reference)
    return {
        key: [
            topic.model_copy(update={"game": title})
            for file in files
            for topic in getattr(file, key)
        ]
        for key, title in titles.items()
    }


CHAPTERS = _chapters()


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


TOPICS = [*CHAPTERS["king"], *CHAPTERS["earthblood"], *CHAPTERS["general"], *_tables()]
