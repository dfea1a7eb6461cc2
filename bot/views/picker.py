"""The private picker for a round's declaration: the same by DM and in the channel."""

from collections.abc import Sequence

from bot.rules.engine.declarations import PASS
from bot.rules.engine.menus import PickOption
from bot.rules.engine.player_view import Picker, PlayerView
from bot.text.wording import listed
from bot.views.card import MENU_OPTIONS, Blank, Button, Card, Control, Form, Item, encode, menus
from bot.views.gauges import gauges
from bot.views.markup import aside, bold, dotted, escape, heading
from bot.views.turn import EVERYONE, PARTY, called

_SIDE_BY_SIDE = 3  # Menus that fit beside a row of buttons and the menu for all.


def _ordinal(number: int) -> str:
    ending = (
        "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return f"{number}{ending}"


def _describe(picker: Picker, *, alone: bool) -> list[str]:
    first = picker.creatures[0]
    place = f"{_ordinal(picker.position)} to act" if picker.position else ""
    pick = f"declared {bold(first.pick)}" if first.pick else ""
    line = dotted([bold(called(picker.creatures)), place, pick])
    details = dotted([gauges(first.gauges), *map(escape, first.tags)])
    return [line, aside(details)] if alone or first.role == "hero" else [line]


def _items(options: Sequence[PickOption], label: str) -> list[Item]:
    return [Item(label + option.name, option.name, option.hint) for option in options]


def _controls(
    campaign: int, stamp: int, first: object, options: Sequence[PickOption], label: str = ""
) -> list[Control]:
    found: list[Control] = [
        Button(label + option.name, encode("pick", campaign, stamp, first, option.name), "primary")
        for option in options
        if option.section == "quick"
    ]
    for section, title in (
        ("own", "Spells and your own Maneuvers…"),
        ("other", "Other Maneuvers…"),
    ):
        items = _items([option for option in options if option.section == section], label)
        found += menus(label + title, encode("picks", campaign, stamp, first, section), items)
    return found


def _for_several(campaign: int, stamp: int, pickers: Sequence[Picker]) -> list[Control]:
    label = "The rest: " if any(picker.creatures[0].pick for picker in pickers) else "All: "
    shared = [option for option in pickers[0].options if option.section != "own"]
    found = _controls(campaign, stamp, EVERYONE, shared, label)
    if len(pickers) > _SIDE_BY_SIDE or any(len(p.options) > MENU_OPTIONS for p in pickers):
        items = [
            Item(called(p.creatures), str(p.creatures[0].id), p.creatures[0].pick) for p in pickers
        ]
        chooser = encode("pickfor", campaign, stamp)
        return found + menus("Pick for one of them…", chooser, items, _SIDE_BY_SIDE)
    for picker in pickers:
        name, first = called(picker.creatures), picker.creatures[0].id
        items = _items(picker.options, f"{name}: ")
        found += menus(f"{name}…", encode("picks", campaign, stamp, first, "all"), items)
    return found


def card(campaign: int, view: PlayerView, pickers: Sequence[Picker]) -> Card:
    fight = view.fight
    assert fight
    lines = [heading(f"{view.name}, round {fight.round}")]
    for picker in pickers[:12]:
        lines += _describe(picker, alone=len(pickers) == 1)
    lines += [f"And {len(pickers) - 12} more."] * (len(pickers) > 12)
    picks: dict[str, list[str]] = {}
    for slot in view.order if fight.phase == "party" else []:
        foes = [f for f in slot.creatures if f.pick and f.role not in PARTY and not f.gone]
        for pick in dict.fromkeys(foe.pick for foe in foes):
            picks.setdefault(pick, []).append(called([foe for foe in foes if foe.pick == pick]))
    lines += [escape(f"{listed(names, most=4)}: {pick}") for pick, names in list(picks.items())[:4]]
    if fight.phase == "foes":
        left = (
            [f for f in s.creatures if not f.gone] for s in view.order if s.initiative is not None
        )
        order = " → ".join(called(creatures) for creatures in left if creatures)
        lines += [aside(escape(f"Order: {order[:300]}"))] * bool(order)
    else:
        lines.append(aside("Secret until everyone is in. You can change it until then."))
    if len(pickers) == 1:
        first = pickers[0].creatures[0].id
        controls = _controls(campaign, fight.stamp, first, pickers[0].options)
        if view.free_text_picks:
            controls.append(
                Button("Write…", encode("write", campaign, fight.stamp, first), "success")
            )
    else:
        controls = _for_several(campaign, fight.stamp, pickers)
    if fight.phase == "foes":
        none = PASS if not any(picker.creatures[0].pick for picker in pickers) else "Done"
        controls.append(Button(none, encode("proceed", campaign, fight.stamp)))
    return Card(lines, controls, private=True)


def form(campaign: int, stamp: int, first: int) -> Form:
    blank = Blank("declaration", "What do you mean to do?", "Charge the priest", required=True)
    return Form("Declare in secret", encode("written", campaign, stamp, first), [blank])
