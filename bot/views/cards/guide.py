"""The welcome, house rules, preferences and privacy."""

from collections.abc import Mapping, Sequence

from bot.rules.engine.player_view import PlayerView
from bot.rules.games.registry import GAMES
from bot.storage.profiles import Profile
from bot.text.durations import duration
from bot.views.cards import sheets
from bot.views.cards.reference import HouseRule
from bot.views.kit.card import Accent, Button, Card, Control, Section, encode
from bot.views.kit.markup import aside, bold, dotted, escape, heading, mention


def start_buttons() -> list[Control]:
    return [
        Button(f"Start {g.title}", encode("start", 0, key), "primary") for key, g in GAMES.items()
    ]


def _rule(rule: HouseRule) -> list[str]:
    others = [value for value in rule.values if value != rule.value]
    changed = "" if rule.value == rule.default else f", changed from {rule.default}"
    choice = f" (or {', '.join(others)})" if others else changed
    return [f"{bold(rule.name)} = {escape(rule.value + choice)}", aside(escape(rule.description))]


_HOUSE_RULES = (heading("House rules"), aside("Ours, where the game's text is unclear"))


def house_rules(rules: Sequence[HouseRule]) -> Card:
    lines = [line for rule in rules for line in _rule(rule)]
    return Card([*_HOUSE_RULES, *lines], private=True, accent=Accent.INFO)


def rulings_to_confirm(campaign: int, rules: Sequence[HouseRule], *, may_change: bool) -> Card:
    """For a GM, a button for each other value."""
    sections = []
    for rule in rules:
        others = [value for value in rule.values if value != rule.value and may_change]
        buttons = [Button(f"Use {v}", encode("setrule", campaign, rule.name, v)) for v in others]
        sections.append(Section(_rule(rule), below=buttons, divided=True))
    rest = Section(["These matter most. `/campaign rules` has them all."], divided=True)
    return Card(list(_HOUSE_RULES), private=True, accent=Accent.INFO, sections=[*sections, rest])


def welcome(card: Card, campaign: int, view: PlayerView, doubtful: Sequence[HouseRule]) -> None:
    card.accent = Accent.INFO
    players = Section(
        ["**Players:** tap a hero to play."], below=sheets.ready_made(campaign, view), divided=True
    )
    gm = Section(
        [
            "**GM:** `/combat start` opens a fight.",
            "`/help` always has your next step.",
            aside(f"{len(doubtful)} of our rulings are worth a look."),
        ],
        below=[Button("House rules", encode("houserules", campaign))],
        divided=True,
    )
    card.sections = [players, gm]


def info(view: PlayerView, rules: Sequence[HouseRule]) -> Card:
    reminder, deadline, turn = (duration(seconds) or "off" for seconds in view.pace)
    changed = [f"{rule.name} = {rule.value}" for rule in rules if rule.value != rule.default]
    fight = view.fight
    gms = ", ".join(map(mention, view.gms)) or "none. A member with Manage Server can name one."
    return Card(
        [
            heading(view.name),
            dotted(
                [
                    view.game,
                    f"characters: {len(view.heroes)}",
                    f"in a fight, round {fight.round}" if fight else "",
                ]
            ),
            f"GM: {gms}",
            f"House rules: {escape(', '.join(changed)) or 'all at their defaults'}",
            f"Reminder: {reminder}",
            f"Deadline for declarations: {deadline}",
            f"Overdue turns are played after: {turn}",
        ],
        accent=Accent.INFO,
    )


def macros(personal: Mapping[str, str], shared: Mapping[str, str]) -> Card:
    lines = []
    for title, saved in (("Your macros", personal), ("This campaign's", shared)):
        if saved:
            lines.append(heading(title))
        lines += [f"{bold(name)} = {escape(dice)}" for name, dice in saved.items()]
    return Card(lines or ["No macros yet. Make one with `/macro save`."], private=True)


def preferences(profile: Profile) -> Card:
    keep = {"ask": "ask me", "pay": "always pay", "lose": "never pay"}[profile.keep_spell]
    fate = {"ask": "ask me", "accept": "never spend"}[profile.fate_on_saves]
    lines = [
        heading("Your preferences"),
        f"DM me when it is time to declare: {bold('on' if profile.dm_prompts else 'off')}",
        f"Stamina to keep a disrupted spell: {bold(keep)}",
        f"Fate on a failed save: {bold(fate)}",
    ]
    return Card(lines, private=True)


_PRIVACY = """### What Kingsblood stores
- Your Discord id, preferences and macros.
- For each campaign: its channel and server ids, its GMs, its characters, and a log of what \
was done and rolled, with any notes typed.
It never reads your messages, keeps no account names, and shares nothing. A campaign whose \
channel or server is gone is erased after 30 days.
`/character export` gives you a copy of a sheet, and `/character edit` corrects one."""


def privacy() -> Card:
    return Card(
        _PRIVACY.splitlines(), [Button("Erase my data", encode("erase", 0), "danger")], private=True
    )


def note(text: str) -> Card:
    return Card([escape(text)], private=True)
