"""`/help`: first what this person can do right now, and then a page for each subject."""

from collections.abc import Sequence

from pydantic import Field

import data
from bot.rules.engine.player_view import PlayerView
from bot.rules.state.model import Model
from bot.text.wording import listed
from bot.views.cards import guide, onward, sheets, turn
from bot.views.kit.card import Accent, Button, Card, Control, Item, Menu, Section, encode
from bot.views.kit.markup import aside, bold, heading

NOW = "What now?"


class Page(Model):
    name: str
    about: str
    text: str
    of_game: dict[str, str] = Field(default_factory=dict)
    gm: bool = False
    zones: bool = False
    anywhere: bool = False


class Pages(Model):
    pages: list[Page]


PAGES = data.load("help", Pages).pages
_ALWAYS = ("`/roll` rolls any dice.", "`/rules` looks up any word.")


def _offered(view: PlayerView | None) -> list[Page]:
    if not view:
        return [page for page in PAGES if page.anywhere]
    return [e for e in PAGES if (view.is_gm or not e.gm) and (view.battlefield or not e.zones)]


def _card(campaign: int, view: PlayerView | None, card: Card, shown: str) -> Card:
    """Its own controls stay under its words, and the menu of pages comes last."""
    items = [Item(NOW, NOW, "Your next step")]
    items += [Item(page.name, page.name, page.about) for page in _offered(view)]
    menu = Menu("More about…", encode("help", campaign), [i for i in items if i.value != shown])
    sections = [
        Section([], below=card.controls),
        Section(_ALWAYS if shown == NOW else (), below=[menu], divided=True),
    ]
    return Card(card.lines, private=True, accent=Accent.INFO, sections=sections)


def page(campaign: int, view: PlayerView | None, name: str) -> Card | None:
    found = next((each for each in _offered(view) if each.name == name), None)
    if not found:
        return None
    own = found.of_game.get(view.game, "") if view else ""
    lines = [heading(name), *found.text.splitlines(), *own.splitlines()]
    return _card(campaign, view, Card(lines), name)


def _no_campaign(where: str, controls: list[Control]) -> Card:
    """`where` says how a game is started from here."""
    lines = [heading("Kingsblood"), aside("Dice and fights for KING and Earthblood"), where]
    return _card(0, None, Card(lines, controls), NOW)


def in_a_server() -> Card:
    where = "`/campaign start` begins a game in this channel, with you as its GM."
    return _no_campaign(where, guide.start_buttons())


def in_a_dm() -> Card:
    return _no_campaign("For a game, use `/campaign start` in a server's channel.", [])


def as_a_guest(invite: Control) -> Card:
    where = "`/macro save` and `/odds dice` work here. Sheets and fights need me in a server."
    return _no_campaign(where, [invite])


def _for_a_gm(campaign: int, view: PlayerView) -> Card:
    screen = Button("GM screen", encode("screen", campaign))
    if not view.fight:
        lines = [
            "`/combat start` opens a fight.",
            "`/gm request` asks for a roll.",
            "`/gm bestiary paste` reads a foe.",
            "`/gm forecast` tries a fight.",
            "`/session end` posts a recap.",
        ]
        if not view.heroes:
            lines.insert(0, "There are no heroes yet. Each player uses `/character create`.")
        return Card(lines, [screen])
    doing = {
        "setup": [
            "`/combat add` brings in foes.",
            "`/combat surprise` marks an ambush.",
            "Then tap **Begin**.",
        ],
        "foes": ["Tap **Declare** to pick for the foes."],
        "party": ["The players are declaring. **Proceed** goes on without the rest."],
        "turns": ["On a foe's turn, pick a target and tap **End turn**, or tap **Auto**."],
    }
    lines = [
        *doing.get(view.fight.phase, []),
        "`/gm set` changes any value.",
        "`/undo` takes anything back.",
        "`/combat end` closes it.",
    ]
    buttons = [each for each in turn.now(campaign, view).controls if isinstance(each, Button)]
    return Card(lines, [*(buttons[:1] if view.fight.phase == "setup" else buttons), screen])


def _in_a_fight(campaign: int, view: PlayerView) -> Card:
    assert view.fight
    if view.anyone_may_end:
        return Card([turn.ending(view), "Tap **End fight**."], [turn.end_fight(campaign, view)])
    if view.is_solo and view.fight.phase in ("setup", "lull"):
        return turn.now(campaign, view)
    own = {hero.id for hero in view.own}
    fighting = (each for slot in view.order for each in slot.creatures if not each.gone)
    if not any(each.id in own for each in fighting):
        return Card(["A fight is on. `/combat join` enters it."])
    if view.fight.phase == "party" and view.pickers():
        lines = ["Tap **Declare**, and pick a Maneuver in secret. `/declare` does the same."]
        if not any(each.id in own for each in view.awaited):
            lines = ["Your pick is in. **Declare** changes it, until everyone has picked."]
        return Card(lines, [turn.declare(campaign, view.fight.stamp)])
    present = view.turn(view.fight.stamp)
    if present and any(each.id in own for each in present.creatures):
        lines = [
            "It is your turn. Pick a target below, then tap **End turn**.",
            "`/attack` takes any modifier.",
            "`/action` has the rest.",
        ]
        return Card(lines, turn.controls(campaign, view, present))
    waiting = "I will ping you when it is your turn."
    return Card([waiting, "`/combat show` has the order.", "`/odds attack` gives the odds."])


def _for_a_player(campaign: int, view: PlayerView, lent: Sequence[str]) -> Card:
    if lent and not view.own:
        lines = [f"{bold(listed(lent, most=3))} is lent out. `/character lend` ends that."]
        return Card(lines, [_my_sheet(campaign)])
    if all(hero.gone for hero in view.own):
        why = f"{bold(view.own[-1].name)} is dead" if view.own else "You have no hero here yet"
        lines = [f"{why}. Tap a ready-made {'hero' if view.own else 'one'}, or make your own."]
        return Card(lines, sheets.ready_made(campaign, view))
    if view.fight:
        card = _in_a_fight(campaign, view)
    elif steps := onward.solo_steps(campaign, view):
        card = Card(
            ["The coloured button is your next step.", "**My sheet** has your gear."], steps
        )
    else:
        lines = [
            "**My sheet** has a button for each check and save.",
            "`/check` takes a difficulty.",
            "`/rest` heals.",
            "`/session recap` catches you up.",
        ]
        able = any(hero.up for hero in view.own)
        card = Card(lines, turn.first_aid(campaign, view.heroes) if able else [])
    card.controls.append(_my_sheet(campaign))
    return card


def _my_sheet(campaign: int) -> Button:
    return Button("My sheet", encode("mysheet", campaign))


def now(campaign: int, view: PlayerView, lent: Sequence[str] = ()) -> Card:
    """`lent` names this person's heroes whom somebody else plays for now."""
    as_gm = view.is_gm and not (view.is_solo and view.own)
    card = _for_a_gm(campaign, view) if as_gm else _for_a_player(campaign, view, lent)
    if as_gm and view.own:
        card.controls.append(_my_sheet(campaign))
    card.lines = [heading(NOW), *card.lines]
    if not view.gms:
        card.lines.append("There is no GM. A member with Manage Server uses `/campaign gm`.")
    return _card(campaign, view, card, NOW)
