"""Welcome, help, house rules, the reference, preferences and privacy."""

from collections.abc import Mapping, Sequence

from bot.rules.engine.player_view import PlayerView
from bot.rules.games.reference import Topic
from bot.rules.games.registry import GAMES
from bot.storage.profiles import Profile
from bot.text.durations import duration
from bot.views import sheets
from bot.views.card import Button, Card, Control, encode
from bot.views.markup import aside, bold, dotted, escape, heading, mention
from bot.views.reference import HouseRule


def start_buttons() -> list[Control]:
    return [
        Button(f"Start {g.title}", encode("start", 0, key), "primary") for key, g in GAMES.items()
    ]


def _rule(rule: HouseRule) -> str:
    others = [value for value in rule.values if value != rule.value]
    choice = f" (or {', '.join(others)})" if others else ""
    changed = f", changed from {rule.default}" if rule.value != rule.default and not others else ""
    return f"{bold(rule.name)} = {escape(rule.value + choice + changed)}"


def house_rules(rules: Sequence[HouseRule]) -> Card:
    lines = [
        heading("House rules"),
        aside("Our rulings, where the game's text is silent or unclear."),
    ]
    lines += [line for rule in rules for line in (_rule(rule), aside(escape(rule.description)))]
    return Card(lines, private=True)


def welcome(card: Card, campaign: int, view: PlayerView, doubtful: Sequence[HouseRule]) -> None:
    card.lines += [
        "",
        "**Players:** tap a ready-made hero, or use `/character create`.",
        "**GM:** `/combat start` opens a fight. `/help` has the rest.",
        "",
        "**Rulings of ours worth confirming** with `/campaign rules`:",
        *(f"{_rule(rule)}: {escape(rule.description)}" for rule in doubtful),
    ]
    card.controls += sheets.ready_made(campaign, view)


def info(view: PlayerView, rules: Sequence[HouseRule]) -> Card:
    reminder, deadline = (duration(seconds) or "off" for seconds in view.pace)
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
            f"Reminder: {reminder}. Deadline for declarations: {deadline}.",
        ]
    )


def topics(found: Sequence[Topic]) -> Card:
    lines = []
    for topic in found[:2]:
        lines += [heading(dotted([topic.name, topic.game])), *map(escape, topic.rule.splitlines())]
        lines += [bold("Our rulings, not the game's")] * bool(topic.rulings)
        lines += [f"- {escape(ruling)}" for ruling in topic.rulings]
    if found[2:]:
        lines.append(aside(escape(f"See also: {', '.join(topic.name for topic in found[2:8])}")))
    return Card(lines, private=True)


_FIRST_STEPS = """### Kingsblood
Dice and fights for KING and Earthblood. Each channel is one campaign.
`/roll d20+5` works anywhere. Try `4d6kh3`, `d20+5 adv vs 15` or `3x 2d6 # arrows`.
`/macro save` names a roll, and `/odds dice` gives its exact chances."""
_PLAYING = """**Playing**
`/character create`, `sheet` and `edit` keep your hero; `/status` shows how they are.
`/check` and `/save` roll. In a fight, use the buttons, or `/attack`, `/action` and `/next`."""
_OF_GAME = {
    True: "`/bloodcraft` casts, and `/rest` heals.",
    False: "`/declare` is your secret pick, `/cast` resolves a spell, and `/rest` heals.",
}
_RUNNING = """**Running the game**
`/combat start`, then `/combat add` for foes, then Begin.
`/gm screen` shows every secret, `/gm set` changes any value, and `/undo` takes anything back.
`/gm request` asks the party to roll. `/gm bestiary` and `/gm encounter` prepare in private."""
_MORE = "`/rules` looks things up. See also `/log`, `/luck`, `/preferences` and `/privacy`."


def first_steps(view: PlayerView | None, *, in_server: bool) -> Card:
    if not view:
        start = "`/campaign start` begins a game in a server's channel, with you as its GM."
        return Card(
            [*_FIRST_STEPS.splitlines(), start, _MORE], start_buttons() * in_server, private=True
        )
    parts = [_FIRST_STEPS, _PLAYING, _OF_GAME[view.free_text_picks], _RUNNING * view.is_gm, _MORE]
    return Card("\n".join(filter(None, parts)).splitlines(), private=True)


def macros(personal: Mapping[str, str], shared: Mapping[str, str]) -> Card:
    lines = []
    for title, saved in (("Your macros", personal), ("This campaign's", shared)):
        lines += [heading(title)] * bool(saved)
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


def confirm(question: str, label: str, custom_id: str) -> Card:
    buttons: list[Control] = [
        Button(label, custom_id, "danger"),
        Button("Cancel", encode("cancel", 0)),
    ]
    return Card([escape(question)], buttons, private=True)


def note(text: str) -> Card:
    return Card([escape(text)], private=True)
