"""Sheets, `/status`, and the list of characters."""

from collections.abc import Sequence

from bot.rules.engine.player_view import CreatureView, PlayerView, Sheet
from bot.views.card import Blank, Button, Card, Control, Form, encode
from bot.views.markup import aside, bold, dotted, escape, gauge, gauges, heading, mention


def _state(figure: CreatureView) -> str:
    return "" if figure.up and figure.gauges else figure.health


def status(sheets: Sequence[Sheet], *, private: bool) -> Card:
    lines = []
    for sheet in sheets:
        figure = sheet.figure
        pick = f"declared {escape(figure.pick)}" if figure.pick else ""
        lines += [dotted([bold(figure.name), _state(figure), pick]), gauges(figure.gauges)]
        lines += [escape(line) for line in (", ".join(sheet.conditions), *sheet.ailments)]
    return Card(list(filter(None, lines)), private=private)


def _paired(cells: Sequence[str]) -> list[str]:
    """Two to a line, which is what a phone has room for."""
    return [dotted(cells[at : at + 2]) for at in range(0, len(cells), 2)]


def sheet(shown: Sheet, *, private: bool) -> Card:
    figure = shown.figure
    played = f"played by {mention(figure.player)}" if figure.player else ""
    lines = [heading(figure.name), dotted([escape(shown.calling), _state(figure), played])]
    lines += _paired([gauge(each) for each in figure.gauges])
    sections = {"Conditions": shown.conditions, "Ailments": shown.ailments} | shown.sections
    for title, entries in sections.items():
        if entries:
            cells = [escape(entry) for entry in entries]
            lines += [
                "",
                bold(title),
                *(_paired(cells) if title in ("Stats", "Abilities") else cells),
            ]
    return Card(lines, private=private)


def party(known: PlayerView) -> Card:
    lines = [heading(f"Characters in {known.name}")]
    for hero in known.heroes:
        player = mention(hero.player) if hero.player else ""
        notes = ["active" * (hero.id in known.active), _state(hero), *map(escape, hero.tags)]
        lines += [dotted([bold(hero.name), player, *notes]), aside(gauges(hero.gauges))]
    return Card(lines if lines[1:] else [*lines, "None yet. Use /character create."], private=True)


def ready_made(campaign: int, known: PlayerView) -> list[Control]:
    heroes: list[Control] = [
        Button(name, encode("hero", campaign, name)) for name in known.templates
    ]
    return [*heroes, Button("Make my own", encode("newhero", campaign), "primary")]


def form(campaign: int, known: PlayerView) -> Form:
    example = ", ".join(
        f"{stat} {score}" for stat, score in zip(known.stats, (16, 12, 14), strict=False)
    )
    blanks = [
        Blank("name", "Name", required=True, length=50),
        Blank("level", "Level", "1", length=3),
        Blank("stats", "Stats (the rest are 10)", example, length=500),
        Blank("template", "Or start from a ready-made hero", ", ".join(known.templates), length=50),
    ]
    return Form(f"A new {known.game} character", encode("created", campaign), blanks)
