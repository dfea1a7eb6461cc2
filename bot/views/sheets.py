"""Sheets, `/status`, and the list of characters."""

from collections.abc import Sequence

from bot.rules.engine.player_view import CreatureView, PlayerView, Sheet
from bot.text.wording import shorten
from bot.views.card import (
    Accent,
    Blank,
    Button,
    Card,
    Control,
    Form,
    Item,
    Section,
    encode,
    menus,
)
from bot.views.gauges import UNHURT, gauge_rows, health_icon
from bot.views.markup import aside, bold, dotted, escape, heading, mention, packed

_WIDE = 34  # Columns that fit inside a card's frame.
_NOTES = 1200


def _state(creature: CreatureView) -> str:
    return "" if creature.up and creature.gauges else creature.health


def _icon(creature: CreatureView) -> str:
    return health_icon(creature.health, in_party=creature.in_party)


def _accent(creatures: Sequence[CreatureView]) -> Accent:
    if not all(each.up for each in creatures):
        return Accent.BAD
    return Accent.GOOD if all(each.health == UNHURT for each in creatures) else Accent.WAITING


def status(sheets: Sequence[Sheet], *, private: bool, campaign: int = 0) -> Card:
    """With no `campaign`, its button finds the one of the channel that it is tapped in."""
    lines = []
    for sheet in sheets:
        creature = sheet.creature
        pick = f"declared {escape(creature.pick)}" if creature.pick else ""
        lines.append(dotted([f"{_icon(creature)} {bold(creature.name)}", _state(creature), pick]))
        lines += map(aside, gauge_rows(creature.gauges))
        lines += packed(map(escape, sheet.conditions), _WIDE)
        lines += map(escape, sheet.ailments)
    creatures = [each.creature for each in sheets]
    card = Card(lines, private=private, accent=_accent(creatures))
    if len(creatures) == 1 and creatures[0].gauges:
        whole = Button("Sheet", encode("sheet", campaign, creatures[0].id))
        card.sections = [Section([], below=[whole])]
    return card


def _rolls(campaign: int, shown: Sheet) -> list[Section]:
    """A button for each stat's check and each save, and a menu of the skills."""
    who = shown.creature.id
    skills = [Item(each, each) for each in shown.skills]

    def buttons(kind: str, names: Sequence[str]) -> list[Control]:
        return [
            Button(f"{name} {kind}", encode("sheetroll", campaign, who, kind, name))
            for name in names
        ]

    skill_menus = menus("Roll a skill…", encode("sheetskill", campaign, who), skills, most=2)
    return [
        Section([], below=[*skill_menus, *buttons("check", shown.checks)], divided=True),
        Section([], below=buttons("save", shown.saves), divided=True),
    ]


def sheet(shown: Sheet, *, private: bool, campaign: int = 0) -> Card:
    """A saved foe, which is in no fight, has no id and no buttons."""
    creature = shown.creature
    played = f"played by {mention(creature.player)}" if creature.player else ""
    lines = [
        f"### {_icon(creature)} {escape(creature.name)}",
        aside(dotted([escape(shown.calling), played])),
        *filter(None, [_state(creature).capitalize()]),
        *gauge_rows(creature.gauges),
    ]
    parts = {"Conditions": shown.conditions, "Ailments": shown.ailments} | shown.sections
    if shown.notes and "Notes" not in parts:
        parts["Notes"] = shorten(shown.notes, _NOTES).splitlines()
    body = []
    for title, entries in parts.items():
        if cells := [escape(entry) for entry in entries if entry]:
            body += [bold(title), *map(aside, packed(cells))]
    card = Card(lines, private=private, accent=_accent([creature]))
    if body:
        card.sections.append(Section(body, divided=True))
    if creature.id and creature.gauges and not creature.gone:
        card.sections += _rolls(campaign, shown)
    return card


def party(view: PlayerView) -> Card:
    lines = [heading(f"Characters in {view.name}")]
    for hero in view.heroes:
        player = mention(hero.player) if hero.player else ""
        notes = ["active" if hero.id in view.active else "", _state(hero), *map(escape, hero.tags)]
        lines.append(dotted([f"{_icon(hero)} {bold(hero.name)}", player, *notes]))
        lines += map(aside, gauge_rows(hero.gauges))
    if not view.heroes:
        lines.append("None yet. Use /character create.")
    return Card(lines, private=True, accent=Accent.INFO)


def ready_made(campaign: int, view: PlayerView) -> list[Control]:
    heroes: list[Control] = [
        Button(name, encode("hero", campaign, name)) for name in view.templates
    ]
    return [*heroes, Button("Make my own", encode("newhero", campaign), "primary")]


def form(campaign: int, view: PlayerView) -> Form:
    example = ", ".join(
        f"{stat} {score}" for stat, score in zip(view.stats, (16, 12, 14), strict=False)
    )
    heroes = [Item(name, name, blurb) for name, blurb in view.templates.items()]
    blanks = [
        Blank("name", "Name", required=True, length=50),
        Blank("level", "Level", "1", length=3),
        Blank("stats", "Stats (the rest are 10)", example, length=500),
        Blank("template", "Or start from a ready-made hero", "Choose one", items=heroes),
    ]
    return Form(f"A new {view.game} character", encode("created", campaign), blanks)
