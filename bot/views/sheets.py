"""Sheets, `/status`, and the list of characters."""

from collections.abc import Sequence

from bot.rules.engine.player_view import CreatureView, PlayerView, Sheet
from bot.views.card import Blank, Button, Card, Control, Form, encode
from bot.views.gauges import gauge, gauges
from bot.views.markup import aside, bold, dotted, escape, heading, mention


def _state(creature: CreatureView) -> str:
    return "" if creature.up and creature.gauges else creature.health


def status(sheets: Sequence[Sheet], *, private: bool) -> Card:
    lines = []
    for sheet in sheets:
        creature = sheet.creature
        pick = f"declared {escape(creature.pick)}" if creature.pick else ""
        lines += [dotted([bold(creature.name), _state(creature), pick]), gauges(creature.gauges)]
        lines += [escape(line) for line in (", ".join(sheet.conditions), *sheet.ailments)]
    return Card(list(filter(None, lines)), private=private)


def _paired(cells: Sequence[str]) -> list[str]:
    """Two to a line, which is what a phone has room for."""
    return [dotted(cells[at : at + 2]) for at in range(0, len(cells), 2)]


def sheet(shown: Sheet, *, private: bool) -> Card:
    creature = shown.creature
    played = f"played by {mention(creature.player)}" if creature.player else ""
    lines = [heading(creature.name), dotted([escape(shown.calling), _state(creature), played])]
    lines += _paired([gauge(each) for each in creature.gauges])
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


def party(view: PlayerView) -> Card:
    lines = [heading(f"Characters in {view.name}")]
    for hero in view.heroes:
        player = mention(hero.player) if hero.player else ""
        notes = ["active" * (hero.id in view.active), _state(hero), *map(escape, hero.tags)]
        lines += [dotted([bold(hero.name), player, *notes]), aside(gauges(hero.gauges))]
    return Card(lines if lines[1:] else [*lines, "None yet. Use /character create."], private=True)


def ready_made(campaign: int, view: PlayerView) -> list[Control]:
    heroes: list[Control] = [
        Button(name, encode("hero", campaign, name)) for name in view.templates
    ]
    return [*heroes, Button("Make my own", encode("newhero", campaign), "primary")]


def form(campaign: int, view: PlayerView) -> Form:
    example = ", ".join(
        f"{stat} {score}" for stat, score in zip(view.stats, (16, 12, 14), strict=False)
    )
    blanks = [
        Blank("name", "Name", required=True, length=50),
        Blank("level", "Level", "1", length=3),
        Blank("stats", "Stats (the rest are 10)", example, length=500),
        Blank("template", "Or start from a ready-made hero", ", ".join(view.templates), length=50),
    ]
    return Form(f"A new {view.game} character", encode("created", campaign), blanks)
