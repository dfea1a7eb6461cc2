"""The private picker for a round's declaration: the same by DM and in the channel."""

from collections.abc import Sequence

from bot.actions.play.combat import ALL, THE_REST
from bot.rules.engine.core.menus import PickOption
from bot.rules.engine.fight.declarations import PASS
from bot.rules.engine.player_view import PlayerView
from bot.rules.engine.view_records import Picker
from bot.text.wording import listed, shorten
from bot.views.cards.turn import called
from bot.views.kit.card import (
    MENU_OPTIONS,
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
from bot.views.kit.gauges import gauge
from bot.views.kit.markup import aside, bold, escape, heading, ordinal, packed

_SIDE_BY_SIDE = 3  # Menus that fit beside a row of buttons and the menu for all.
_MOST_LISTED = 12
_MENUS = {"own": "Spells and your own…", "other": "Other Maneuvers…"}


def _describe(picker: Picker, *, alone: bool) -> list[str]:
    first = picker.creatures[0]
    position = f"{ordinal(picker.position)} to act" if picker.position else ""
    pick = f"declared {bold(first.pick)}" if first.pick else ""
    lines = packed([bold(called(picker.creatures)), position, pick])
    if alone or first.role == "hero":
        lines += map(aside, packed([*map(gauge, first.gauges), *map(escape, first.tags)]))
    return lines


def _meaning(option: PickOption, pickers: Sequence[Picker]) -> list[str]:
    """What a pick does, and whether it would be over before anyone could meet it."""
    lines = [aside(f"{bold(option.name)}: {escape(option.hint)}")] if option.hint else []
    first = next((picker for picker in pickers if picker.position == 1), None)
    if first and option.until_turn:
        who = "You act" if len(pickers) == 1 else f"{escape(called(first.creatures))} acts"
        lines.append(aside(f"⚠️ {who} first: it would end at once."))
    return lines


def _hint(option: PickOption, picker: Picker) -> str:
    at_once = option.until_turn and picker.position == 1
    return f"⚠️ Ends at once. {option.hint}" if at_once else option.hint


def _items(picker: Picker, sections: Sequence[str], label: str) -> list[Item]:
    return [
        Item(label + option.name, option.name, _hint(option, picker))
        for option in picker.options
        if option.section in sections
    ]


def _quick(
    campaign: int, stamp: int, first: object, pickers: Sequence[Picker], label: str
) -> list[Section]:
    """In one row, since a phone puts a button that is beside its words under them."""
    quick = [option for option in pickers[0].options if option.section == "quick"]
    buttons = [
        Button(label + each.name, encode("pick", campaign, stamp, first, each.name), "primary")
        for each in quick
    ]
    lines = [line for option in quick for line in _meaning(option, pickers)]
    return [Section(lines, below=buttons, divided=True)] if quick else []


def _menus_for_one(campaign: int, stamp: int, picker: Picker) -> list[Control]:
    first = picker.creatures[0].id
    found: list[Control] = []
    for section, title in _MENUS.items():
        items = _items(picker, [section], "")
        found += menus(title, encode("picks", campaign, stamp, first, section), items)
    return found


def _menus_for_several(
    campaign: int, stamp: int, whom: int, pickers: Sequence[Picker], label: str
) -> list[Control]:
    shared = _items(pickers[0]._replace(position=None), ["other"], label)
    for_all = encode("picks", campaign, stamp, whom, "other")
    found = menus(label + _MENUS["other"], for_all, shared)
    if len(pickers) > _SIDE_BY_SIDE or any(len(p.options) > MENU_OPTIONS for p in pickers):
        items = [
            Item(called(p.creatures), str(p.creatures[0].id), p.creatures[0].pick) for p in pickers
        ]
        chooser = encode("pickfor", campaign, stamp)
        return found + menus("Pick for one of them…", chooser, items, _SIDE_BY_SIDE)
    for picker in pickers:
        name, first = called(picker.creatures), picker.creatures[0].id
        items = _items(picker, ["quick", *_MENUS], f"{name}: ")
        found += menus(f"{name}…", encode("picks", campaign, stamp, first, "all"), items)
    return found


def _foes_picks(view: PlayerView) -> list[str]:
    picks: dict[str, list[str]] = {}
    for slot in view.order:
        foes = [f for f in slot.creatures if f.pick and not f.in_party and not f.gone]
        for pick in dict.fromkeys(foe.pick for foe in foes):
            picks.setdefault(pick, []).append(called([foe for foe in foes if foe.pick == pick]))
    shown = list(picks.items())[:4]
    return [f"👁️ {escape(listed(names, most=4))}: {bold(pick)}" for pick, names in shown]


def _order(view: PlayerView) -> list[str]:
    left = ([f for f in s.creatures if not f.gone] for s in view.order if s.initiative is not None)
    order = " → ".join(called(creatures) for creatures in left if creatures)
    return [aside(escape(f"Order: {shorten(order, 300)}"))] if order else []


def card(campaign: int, view: PlayerView, pickers: Sequence[Picker]) -> Card:
    fight = view.fight
    assert fight
    alone, any_in = len(pickers) == 1, any(picker.creatures[0].pick for picker in pickers)
    lines = [heading(f"{view.name}, round {fight.round}")]
    if fight.phase == "foes" and len(pickers) > _SIDE_BY_SIDE:  # The order names them all.
        lines += _foes_picks(view)
    else:
        for picker in pickers[:_MOST_LISTED]:
            lines += _describe(picker, alone=alone)
        if len(pickers) > _MOST_LISTED:
            lines.append(f"And {len(pickers) - _MOST_LISTED} more.")
    if fight.phase == "foes":
        lines += _order(view)
    else:
        lines += _foes_picks(view)
        is_lone = view.is_solo and not view.heroes[1:]
        hint = "Pick one for this round." if is_lone else "Secret, and changeable until all are in."
        lines.append(aside(hint))
    all_in = all(each.pick for picker in pickers for each in picker.creatures)
    if alone:
        first, label = pickers[0].creatures[0].id, ""
        controls = _menus_for_one(campaign, fight.stamp, pickers[0])
    else:
        first, label = (THE_REST, "The rest: ") if any_in and not all_in else (ALL, "All: ")
        controls = _menus_for_several(campaign, fight.stamp, first, pickers, label)
    if alone and view.free_text_picks:
        controls.append(Button("Write…", encode("write", campaign, fight.stamp, first), "success"))
    controls.append(Button("Auto", encode("autopick", campaign, fight.stamp, first)))
    if fight.phase == "foes":
        controls.append(
            Button("Done" if any_in else PASS, encode("proceed", campaign, fight.stamp))
        )
    return Card(
        lines,
        controls,
        private=True,
        accent=Accent.GOOD if all_in else Accent.WAITING,
        sections=_quick(campaign, fight.stamp, first, pickers, label),
    )


def form(campaign: int, stamp: int, first: int) -> Form:
    blank = Blank("declaration", "What do you mean to do?", "Charge the priest", required=True)
    return Form("Declare in secret", encode("written", campaign, stamp, first), [blank])
