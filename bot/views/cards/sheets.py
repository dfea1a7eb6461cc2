"""Sheets, `/status`, and the list of characters."""

import textwrap
from collections.abc import Sequence
from functools import partial

from bot.rules.engine.player_view import PlayerView
from bot.rules.engine.view_records import CreatureView, Sheet
from bot.text.wording import shorten
from bot.views.kit.card import (
    ID_LENGTH,
    MENU_OPTIONS,
    ROW_BUTTONS,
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
from bot.views.kit.gauges import UNHURT, gauge, gauge_rows, health_icon
from bot.views.kit.markup import aside, bold, dotted, escape, heading, mention, packed, size

_WIDE = 30  # Columns of full-sized text that fit inside a card's frame, with pips among them.
_NOTES = 1000
_LINE = 950  # Escaped, it still fits a plain message.
_MOST_ABILITIES, _ABILITY = 10, 140
_MOST_ITEMS, _ITEM = 12, 50
_MOST_CHORES = 3


def _state(creature: CreatureView) -> str:
    return "" if creature.up and creature.gauges else creature.health


def _master(creature: CreatureView) -> str:
    return creature.master and f"{escape(creature.master)}'s companion"


def _icon(creature: CreatureView) -> str:
    return health_icon(creature.health, in_party=creature.in_party)


def _accent(creatures: Sequence[CreatureView]) -> Accent:
    if not all(each.up for each in creatures):
        return Accent.BAD
    return Accent.GOOD if all(each.health == UNHURT for each in creatures) else Accent.WAITING


def status(sheets: Sequence[Sheet], *, private: bool) -> Card:
    """Its button names no campaign, and so finds that of the channel which it is tapped in."""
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
        whole = Button("Sheet", encode("sheet", 0, creatures[0].id))
        card.sections = [Section([], below=[whole])]
    return card


def _uses(campaign: int, shown: Sheet) -> list[Section]:
    """A row of buttons for its own abilities, and a menu of whatever else it can use."""
    who = shown.creature.id
    first = [each for each in shown.usable if each.own][:ROW_BUTTONS]
    rest = [Item(each.name, each.key, each.hint) for each in shown.usable if each not in first]
    controls = menus("Use…", encode("uses", campaign, who), rest, most=2)
    controls += [
        Button(each.name, encode("use", campaign, who, each.key), "primary") for each in first
    ]
    return [Section([], below=controls)] if controls else []


def _chores(campaign: int, shown: Sheet) -> list[Section]:
    """One row, which is all that a full sheet has room for."""
    custom_id = partial(encode, "chore", campaign, shown.creature.id)
    items = [Item(each.label + " (GM)" * each.gm_only, each.key) for each in shown.chores]
    controls: list[Control] = [Button(each.label, custom_id(each.value)) for each in items]
    if len(items) > _MOST_CHORES or len(shown.usable) > MENU_OPTIONS:
        controls = menus("Treat, equip or take off…", custom_id(), items, most=1)
    return [Section([], below=controls)] if controls else []


def _rolls(campaign: int, shown: Sheet) -> list[Section]:
    """A button for each stat's check and each save, in rows that a phone does not break."""
    who = shown.creature.id
    skills = [Item(each, each) for each in shown.skills]
    checks = [Button(s, encode("sheetroll", campaign, who, "check", s)) for s in shown.checks]
    saves = [
        Button(f"{s} save", encode("sheetroll", campaign, who, "save", s)) for s in shown.saves
    ]
    per_row = 3 if len(checks) % 3 == 0 else 4
    skill_menus = menus("A skill…", encode("sheetskill", campaign, who), skills, most=2)
    return [
        Section([bold("Roll")], below=skill_menus, divided=True),
        *(Section([], below=checks[at : at + per_row]) for at in range(0, len(checks), per_row)),
        *(Section([], below=saves[at : at + 2]) for at in range(0, len(saves), 2)),
    ]


def _some(entries: Sequence[str], most: int, length: int, rest: str) -> list[str]:
    shown = [shorten(entry, length) for entry in entries[:most]]
    return [*shown, f"{len(entries) - most} more, in {rest}"] if entries[most:] else shown


def sheet(shown: Sheet, *, private: bool, campaign: int = 0) -> Card:
    """A saved foe, which is in no fight, has no id and no buttons."""
    creature = shown.creature
    played = mention(creature.player) if creature.player else ""
    role = "" if creature.role in ("hero", "foe", shown.level_line) else creature.role
    lines = [
        f"### {_icon(creature)} {escape(creature.name)}",
        aside(dotted([escape(shown.level_line), role, _master(creature), played])),
        *filter(None, [_state(creature).capitalize()]),
        *packed(map(gauge, creature.gauges), _WIDE),
    ]
    parts = {"Conditions": shown.conditions, "Ailments": shown.ailments} | shown.sections
    parts["Abilities"] = _some(shown.abilities, _MOST_ABILITIES, _ABILITY, "/use")
    parts["Items"] = _some(shown.items, _MOST_ITEMS, _ITEM, "/item list")
    parts["Notes"] = shorten(shown.notes, _NOTES).splitlines()
    body = []
    for title, entries in parts.items():
        if cells := [escape(entry) for entry in entries if entry]:
            body += [bold(title), *map(aside, cells if title == "Notes" else packed(cells))]
    card = Card(lines, private=private, accent=_accent([creature]))
    if body:
        rest = [_all_notes(campaign, creature)] if len(shown.notes) > _NOTES else []
        card.sections.append(Section(body, below=rest, divided=True))
    if creature.id and creature.gauges and not creature.gone:
        card.sections += _uses(campaign, shown) + _chores(campaign, shown) + _rolls(campaign, shown)
    return card


def _all_notes(campaign: int, creature: CreatureView) -> Button:
    if creature.id:
        return Button("All the notes", encode("sheetnotes", campaign, creature.id))
    name = creature.name  # A saved foe is found by as much of its name as fits.
    while size(custom_id := encode("foenotes", campaign, name)) > ID_LENGTH:
        name = name[:-1]
    return Button("All the notes", custom_id)


def notes(shown: Sheet) -> Card:
    """Paragraphs are broken where they must be, since no line may outgrow a message."""
    paragraphs = (textwrap.wrap(each, _LINE) or [""] for each in shown.notes.splitlines())
    lines = [escape(line) for paragraph in paragraphs for line in paragraph]
    return Card([heading(shown.creature.name), *(lines or ["It has no notes now."])], private=True)


def party(view: PlayerView) -> Card:
    lines = [heading(f"Characters in {view.name}")]
    for hero in view.heroes:
        player = mention(hero.player) if hero.player else ""
        notes = ["active" if hero.id in view.active else "", _state(hero), *map(escape, hero.tags)]
        lines.append(dotted([f"{_icon(hero)} {bold(hero.name)}", player, _master(hero), *notes]))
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
