"""What play is waiting for, with the controls that move it on."""

from collections.abc import Sequence

from bot.rules.engine.menus import TurnOption
from bot.rules.engine.player_view import CreatureView, PlayerView, Turn
from bot.text.wording import listed
from bot.views.card import MENU_OPTIONS, Button, Card, Control, Item, Menu, encode
from bot.views.markup import aside, bold, dotted, escape, gauges

EVERYONE = "0"
PARTY = ("hero", "ally")


def called(figures: Sequence[CreatureView]) -> str:
    """A creature's name, or a group's with its number."""
    return figures[0].name if len(figures) == 1 else f"{figures[0].group} ×{len(figures)}"


def players(known: PlayerView, figures: Sequence[CreatureView]) -> list[int]:
    """The people who answer for these creatures."""
    people = ([figure.player] if figure.player else known.gms for figure in figures)
    return list(dict.fromkeys(user for users in people for user in users))


def end_turn(campaign: int, stamp: int) -> Button:
    return Button("End turn", encode("next", campaign, stamp), "success")


def declare(campaign: int, stamp: int) -> Button:
    return Button("Declare", encode("declare", campaign, stamp), "primary")


def target_menu(campaign: int, known: PlayerView, stamp: int, offer: TurnOption) -> Menu:
    prefix = f"{offer.prefix} → " if offer.prefix else ""
    figures = known.figures(offer.targets)
    items = [Item(prefix + f.name, str(f.id), dotted([f.health, *f.tags])) for f in figures]
    one_side = len({f.role in PARTY for f in figures}) == 1
    if one_side and 1 < len(figures) <= offer.most:
        side = "The whole party" if figures[0].role in PARTY else "All the foes"
        items.insert(0, Item(prefix + side, EVERYONE))
    items = items[:MENU_OPTIONS]
    most = min(offer.most, len(items))
    return Menu(f"{offer.label}…", encode("aim", campaign, stamp, offer.key), items, most)


def controls(campaign: int, known: PlayerView, turn: Turn) -> list[Control]:
    found: list[Control] = []
    menus: dict[str, list[Item]] = {}
    for offer in turn.offers:
        if offer.menu:
            menus.setdefault(offer.menu, []).append(Item(offer.label, offer.key, offer.hint))
        elif offer.targets and not offer.folded:
            found.append(target_menu(campaign, known, turn.stamp, offer))
        else:
            found.append(Button(offer.label, encode("offer", campaign, turn.stamp, offer.key)))
    found += [
        Menu(f"{name}…", encode("offers", campaign, turn.stamp, number), items)
        for number, (name, items) in enumerate(menus.items())
    ]
    if turn.more:
        found.append(Button("More (GM)", encode("more", campaign, turn.stamp)))
    return [end_turn(campaign, turn.stamp)] * turn.public + found


def card(campaign: int, known: PlayerView, turn: Turn) -> Card:
    if not turn.figures:
        return Card([], [end_turn(campaign, turn.stamp)] * turn.public)
    first = turn.figures[0]
    lines = [f"▶ {bold(called(turn.figures))} to act" + ", unseen" * (not turn.public)]
    details = [first.pick, *first.tags] if len(turn.figures) == 1 else [first.pick]
    lines[0] = dotted([lines[0], *map(escape, details)])
    if first.gauges and len(turn.figures) == 1:
        lines.append(aside(gauges(first.gauges)))
    if turn.actions:
        lines.append(aside(f"Actions: {turn.actions}"))
    pings = players(known, turn.figures) if turn.public else []
    return Card(lines, controls(campaign, known, turn), not turn.public, pings)


def now(campaign: int, known: PlayerView) -> Card:
    """The present wait. It pings whoever must act."""
    fight = known.fight
    if not fight:
        return Card([])
    if fight.phase == "setup":
        hint = aside("GM: add foes with /combat add, mark any surprise, then press Begin.")
        return Card([hint], [Button("Begin", encode("begin", campaign, fight.stamp), "success")])
    if fight.phase == "lull":
        line = "Nobody could act this round. The GM says when to go on."
        go_on = Button("Next round", encode("next", campaign, fight.stamp), "success")
        return Card([line], [go_on, end_fight(campaign, fight.id)], pings=known.gms)
    if turn := known.turn(fight.stamp):
        shown = card(campaign, known, turn)
        delaying = [slot.figures[0] for slot in known.order if slot.delayed]
        shown.controls += [
            Button(f"{f.name}: act now", encode("resume", campaign, f.id)) for f in delaying
        ]
        return shown
    names = escape(listed((figure.name for figure in known.awaited), most=8))
    line = (
        "▶ The GM is choosing for the foes."
        if fight.phase == "foes"
        else f"▶ Declare in secret: {names}"
    )
    proceed = Button("Proceed (GM)", encode("proceed", campaign, fight.stamp))
    pings = players(known, known.awaited)
    return Card([line], [declare(campaign, fight.stamp), proceed], pings=pings)


def end_fight(campaign: int, fight: int) -> Button:
    return Button("End fight (GM)", encode("end", campaign, fight), "danger")
