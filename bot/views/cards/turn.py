"""What play is waiting for, with the controls that move it on."""

import math
from collections.abc import Sequence

from bot.actions.play.combat import THE_FOES, THE_PARTY
from bot.rules.engine.battlefield import layout
from bot.rules.engine.core.menus import Placed, TurnOption
from bot.rules.engine.player_view import PlayerView
from bot.rules.engine.view_records import CreatureView, Turn
from bot.text.wording import listed
from bot.views.kit.card import (
    MENU_OPTIONS,
    ROW_BUTTONS,
    ROWS,
    Button,
    Card,
    Control,
    Item,
    Menu,
    encode,
    menus,
)
from bot.views.kit.gauges import gauge_rows
from bot.views.kit.markup import aside, bold, dotted, escape, packed

_SIDES = {True: ("The whole party", THE_PARTY), False: ("All the foes", THE_FOES)}
_OWN_BUTTONS = 3  # End turn, Auto and React.


def called(creatures: Sequence[CreatureView]) -> str:
    """A creature's name, or a group's with its number."""
    first = creatures[0]
    if len(creatures) == 1:
        return first.name
    unseen = " (hidden)" if first.hidden else ""
    return f"{first.group} ×{len(creatures)}{unseen}"


def players(view: PlayerView, creatures: Sequence[CreatureView]) -> list[int]:
    """The people who answer for these creatures."""
    people = ([creature.player] if creature.player else view.gms for creature in creatures)
    return list(dict.fromkeys(user for users in people for user in users))


def end_turn(campaign: int, view: PlayerView) -> Button:
    """It asks first, where that would throw a declared spell away."""
    assert view.fight
    if view.acting and view.acting.unresolved:
        return Button("End turn", encode("endturn", campaign, view.fight.stamp))
    if view.is_solo and view.acting and not view.acting.spent:  # Newcomers follow the colour.
        return Button("End turn", encode("next", campaign, view.fight.stamp))
    return Button("End turn", encode("next", campaign, view.fight.stamp), "success")


def warning(campaign: int, view: PlayerView, turn: Turn, unresolved: Sequence[str]) -> Card:
    lines = [
        f"⚠️ {bold(listed(unresolved, most=3))} is declared, and not yet used.",
        "It is lost if the turn ends now.",
    ]
    anyway = Button("End turn anyway", encode("next", campaign, turn.stamp), "danger")
    return Card(lines, [*options(campaign, view, turn), anyway], private=True)


def declare(campaign: int, stamp: int) -> Button:
    return Button("Declare", encode("declare", campaign, stamp), "primary")


def _target(view: PlayerView, prefix: str, who: CreatureView, placed: Placed | None) -> Item:
    """On a battlefield it has its zone and its price, and an area is named by what it catches."""
    state = dotted([who.health, *who.tags])
    if not placed:
        return Item(prefix + who.name, str(who.id), state)
    if not placed.catches:
        return Item(dotted([prefix + who.name, placed.zone, *placed.price]), str(who.id), state)
    friends = [f"⚠️ Catches {roll_call(view.creatures(placed.friends))}"] if placed.friends else []
    label = f"{prefix}{placed.zone}: {roll_call(view.creatures(placed.catches))}"
    return Item(label, str(who.id), dotted([*friends, *placed.price]))


def roll_call(creatures: Sequence[CreatureView], most: int = 4) -> str:
    """`Rat ×3 and Ysolde`"""
    groups: dict[tuple[str, bool], list[CreatureView]] = {}
    for each in creatures:
        groups.setdefault((each.group, each.hidden), []).append(each)
    return listed(map(called, groups.values()), most=most)


def target_menu(campaign: int, view: PlayerView, stamp: int, option: TurnOption) -> Menu:
    prefix, placed = f"{option.prefix} → " if option.prefix else "", option.placed or {}
    creatures = view.creatures(option.targets)
    items = [_target(view, prefix, each, placed.get(each.id)) for each in creatures]
    side = [f for f in creatures if f.in_party == creatures[0].in_party]
    # What could also strike the other side has the likelier side as one option.
    if 1 < len(side) <= option.most and option.takes_all:
        label, value = _SIDES[side[0].in_party]
        items.insert(0, Item(prefix + (f"{label} in reach" if placed else label), str(value)))
    items = items[:MENU_OPTIONS]
    most = min(option.most, len(items))
    apart = " (several only if they stand together)" * (most > 1 and not option.takes_all)
    return Menu(f"{option.label}{apart}…", encode("aim", campaign, stamp, option.key), items, most)


def _one_menu(campaign: int, turn: Turn) -> list[Control]:
    """The options of every named menu together, since each menu takes a row of the screen."""
    offered = sorted((each for each in turn.options if each.menu), key=lambda each: each.menu)
    title = dotted(dict.fromkeys(each.menu for each in offered))
    items = [Item(each.label, each.key, each.hint) for each in offered]
    title = f"{title[:1].upper()}{title[1:]}…"
    return menus(title, encode("offers", campaign, turn.stamp), items, most=2)


def options(campaign: int, view: PlayerView, turn: Turn) -> list[Control]:
    """Where rows are short, the last menus of targets wait behind buttons."""
    rest = _one_menu(campaign, turn)
    loose = [each for each in turn.options if not each.menu]
    aimed = [each for each in loose if each.targets and not each.folded]

    def rows() -> int:
        buttons = _OWN_BUTTONS + len(loose) - len(aimed) + turn.more
        return len(aimed) + len(rest) + math.ceil(buttons / ROW_BUTTONS)

    while aimed[1:] and rows() > ROWS:
        aimed.pop()
    found: list[Control] = [target_menu(campaign, view, turn.stamp, each) for each in aimed]
    found += rest
    found += [
        Button(each.label, encode("offer", campaign, turn.stamp, each.key))
        for each in loose
        if each not in aimed
    ]
    if turn.more:
        found.append(Button("More (GM)", encode("more", campaign, turn.stamp)))
    return found


def auto(campaign: int, turn: Turn) -> Button:
    return Button("Auto", encode("auto", campaign, turn.stamp))


def layouts(campaign: int, stamp: int, view: PlayerView) -> Card:
    items = [Item(name, name, line) for name, line in layout.READY_MADE.items()]
    items += [Item("No battlefield", layout.NONE)] if view.battlefield else []
    menu = Menu("Battlefield…", encode("layout", campaign, stamp), items)
    lines = ["Zones make distance count. No fight needs them."]
    return Card([*lines, aside("/combat battlefield takes your own.")], [menu], private=True)


def controls(campaign: int, view: PlayerView, turn: Turn) -> list[Control]:
    if turn.by_itself:
        return [] if view.is_asking else [auto(campaign, turn)._replace(look="primary")]
    found = options(campaign, view, turn)
    if found or (turn.public and view.is_asking):
        found.insert(0, auto(campaign, turn))
    if not turn.public:
        return found
    return [end_turn(campaign, view), *found, Button("React", encode("react", campaign))]


def card(campaign: int, view: PlayerView, turn: Turn) -> Card:
    if not turn.creatures:
        return Card([], [end_turn(campaign, view)] if turn.public else [])
    if turn.by_itself and view.is_asking:
        names = listed((each.name for each in view.waits_for), most=8)
        return Card([f"⏳ Waiting for {bold(names)}."])
    first, alone = turn.creatures[0], len(turn.creatures) == 1
    unseen = "" if turn.public else ", unseen"
    details = [*dict.fromkeys(each.live_pick for each in turn.creatures)]
    if alone:
        details += first.tags
    lines = packed([f"▶️ {bold(called(turn.creatures))} to act{unseen}", *map(escape, details)])
    if alone:
        lines += map(aside, gauge_rows(first.gauges))
    if turn.standing:
        lines.append(aside(escape(turn.standing)))
    if turn.actions:
        lines.append(aside(f"Actions: {turn.actions}"))
    pings = players(view, turn.creatures) if turn.public and not view.is_asking else []
    return Card(lines, controls(campaign, view, turn), not turn.public, pings)


def now(campaign: int, view: PlayerView) -> Card:
    """The present wait. It pings whoever must act."""
    fight = view.fight
    if not fight:
        return Card([])
    if is_over(view):
        return Card([ending(view)], [end_fight(campaign, view)])
    if fight.phase == "setup":
        hint = aside("GM: /combat add foes, then tap Begin.")
        if any(not each.in_party for slot in view.order for each in slot.creatures):
            hint = aside("GM: tap Begin when all are here.")
        begin = Button("Begin", encode("begin", campaign, fight.stamp), "success")
        if view.is_solo:
            return Card([aside("Tap Begin. When in doubt, Auto plays for you.")], [begin])
        zones = Button("Battlefield (GM)", encode("layouts", campaign, fight.stamp))
        return Card([hint], [begin, zones])
    if fight.phase == "lull":
        line = "Nobody can act. The GM says when to go on."
        go_on = Button("Next round", encode("next", campaign, fight.stamp), "success")
        if view.is_solo:
            return Card(["Nobody can act."], [go_on])
        if view.anyone_may_end:
            go_on = go_on._replace(label="Next round (GM)", look="secondary")
            return Card([ending(view)], [end_fight(campaign, view), go_on])
        return Card([line], [go_on, end_fight(campaign, view)], pings=view.gms)
    if turn := view.turn(fight.stamp):
        shown = card(campaign, view, turn)
        delaying = [slot.creatures[0] for slot in view.order if slot.delayed]
        shown.controls += [
            Button(f"{f.name}: act now", encode("resume", campaign, f.id)) for f in delaying
        ]
        last_row = sum(isinstance(each, Button) for each in shown.controls) % ROW_BUTTONS
        if view.battlefield and 0 < last_row < 4:  # A phone wraps a fifth button.
            shown.controls.append(Button("Map", encode("map", campaign)))
        return shown
    proceed = Button("Proceed (GM)", encode("proceed", campaign, fight.stamp))
    if fight.phase == "instants":
        names = escape(listed((creature.name for creature in view.waits_for), most=8))
        return Card(
            [f"⏳ The turns wait for {names}."], [proceed], pings=players(view, view.waits_for)
        )
    names = escape(listed((creature.name for creature in view.awaited), most=8))
    line = (
        "⏳ The GM is choosing for the foes."
        if fight.phase == "foes"
        else f"⏳ Declare in secret: {names}"
    )
    pings = players(view, view.awaited)
    onward: list[Control] = [] if view.is_solo else [proceed]
    return Card([line], [declare(campaign, fight.stamp), *onward], pings=pings)


def ending(view: PlayerView) -> str:
    """If one side is down, which."""
    if not view.fight or not view.fight.round:
        return ""
    if view.won:
        return "🏆 No foe in sight is left standing."
    return "⚠️ Nobody in the party is left standing." if view.lost else ""


def is_over(view: PlayerView) -> bool:
    """In solo play, a fight that is decided offers nothing but its end."""
    return view.anyone_may_end and view.is_solo


def end_fight(campaign: int, view: PlayerView) -> Button:
    assert view.fight
    control = encode("end", campaign, view.fight.id)
    if view.anyone_may_end:
        return Button("End fight", control, "primary")
    return Button("End fight (GM)", control, "danger")


def first_aid(campaign: int, heroes: Sequence[CreatureView]) -> list[Control]:
    """Outside a fight, where there is no turn's menu to offer Stabilize."""
    dying = [each for each in heroes if each.health == "dying"][:ROW_BUTTONS]
    return [Button(f"First aid: {each.name}", encode("aid", campaign, each.id)) for each in dying]
