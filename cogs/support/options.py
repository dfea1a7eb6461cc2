"""What each common option says about itself, and what it suggests as one types."""

from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord
from discord import app_commands
from rapidfuzz import fuzz

from bot.actions.core import finding
from bot.actions.core.finding import FOES, PARTY, sheets
from bot.actions.core.member import Member
from bot.actions.prep.characters import OF_BLOODCRAFT
from bot.actions.prep.edits import OTHER_FIELDS
from bot.actions.prep.fights import waves
from bot.actions.prep.wanted_foes import AN_ENCOUNTER
from bot.actions.runtime.runner import NoCampaign
from bot.rules.engine.battlefield.layout import AWAY, EXAMPLE, NONE, READY_MADE
from bot.rules.engine.campaign import encounters
from bot.rules.engine.core.parts import WordList
from bot.rules.engine.fight import declarations
from bot.rules.games.bloodcraft.tables import DIFFICULTIES, POWERS
from bot.rules.games.reference import TOPICS
from bot.rules.state.creature import Creature
from bot.rules.state.library import EntryKind
from bot.sheets import fields
from bot.storage import campaigns, profiles
from bot.storage.database import Unavailable
from bot.storage.profiles import Profile
from bot.text import limits
from bot.text.cleaning import clean, fold
from bot.text.names import HINT, choose, head
from bot.text.refusal import Refusal
from bot.views.cards import reference
from bot.views.kit.markup import cut, size
from cogs.support.context import parent_of
from cogs.support.services import Services

Words = Mapping[str, str]


@dataclass
class Typing:
    """What autocomplete has to go on. Other options may be missing or half typed."""

    table: Member | None
    profile: Profile
    given: Mapping[str, Any]
    typed: str = ""  # The name that is being completed.

    @property
    def member(self) -> Member:
        if not self.table:
            raise NoCampaign
        return self.table

    @property
    def who(self) -> Creature | None:
        try:
            return sheets(self.member, self.given.get("who"))[0]
        except Refusal:
            return None


class Suggest(NamedTuple):
    """`words` runs on the database's thread, so it may read saved foes. It must be quick."""

    words: Callable[[Typing], Words]
    is_list: bool = False  # Completed name by name.
    profile: bool = False


Option = tuple[str, Suggest]


def _ranked(words: Words, typed: str) -> list[str]:
    wanted, parts = fold(head(typed)), [fold(part) for part in head(typed).split()]

    def rank(name: str) -> float:
        folded = fold(name)
        if wanted in folded:
            return 300 if folded.startswith(wanted) else 200
        if all(part in folded for part in parts):  # In another order: "red young".
            return 150
        if wanted in fold(words[name]):
            return 100
        return score if (score := fuzz.ratio(wanted, folded)) >= 60 else 0

    return sorted(filter(rank, words), key=rank, reverse=True)


def choices(words: Words, typed: str, *, is_list: bool) -> list[app_commands.Choice[str]]:
    """A label is its value, then a hint, so that either one means the same when sent."""
    done, comma, last = typed.rpartition(",") if is_list else ("", "", typed)
    before = f"{done}, " if comma else ""
    already = {fold(name) for name in done.split(",")}
    found = []
    for name in _ranked(words, last):
        value, hint = before + name, words[name].replace(",", ";") if is_list else words[name]
        if size(value) <= 100 and fold(name) not in already:
            label = cut(value + HINT + hint, 100) if hint and size(value) < 90 else value
            found.append(app_commands.Choice(name=label, value=value))
    return found[:25]


async def _words(
    services: Services, interaction: discord.Interaction, suggest: Suggest, typed: str
) -> Words:
    runner, user = services.runner, interaction.user.id
    profile = await services.database.run(profiles.load, user) if suggest.profile else Profile()
    given = dict(iter(interaction.namespace))

    def words(member: Member | None) -> Words:
        return suggest.words(Typing(member, profile, given, typed))

    if interaction.guild_id:
        found = [await runner.locate(interaction.channel_id or 0, parent_of(interaction))]
    else:
        found = await services.database.run(campaigns.fighting_with, user)
    try:
        return await runner.read(found[0], user, words) if found else words(None)
    except NoCampaign:
        return words(None)


def autocomplete(
    suggest: Suggest,
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        command: Any = interaction.command
        last = typed.rpartition(",")[2] if suggest.is_list else typed
        try:
            words = await _words(command.binding.services, interaction, suggest, last)
        except (Refusal, Unavailable):
            return []
        return choices(words, typed, is_list=suggest.is_list)

    return complete


def word_list(name: WordList, *, is_list: bool = False) -> Suggest:
    return Suggest(lambda typing: typing.member.view.words(name, typing.who), is_list)


def _creatures(member: Member, wanted: Callable[[Creature], bool]) -> dict[str, str]:
    """The standing first. Built from what the asker may know, like any other view."""
    every = ((name, member.scene.each(ids)) for name, ids in finding.visible_names(member).items())
    named = [(name, found) for name, found in every if all(map(wanted, found))]
    named.sort(key=lambda pair: not pair[1][0].up)
    return {
        name: f"group of {len(found)}" if found[1:] else member.view.creatures(found)[0].health
        for name, found in named
        if found[1:] or name == found[0].name
    }


def _opposed(typing: Typing) -> Words:
    who = typing.who
    return _creatures(typing.member, lambda e: e.up and e.in_party != (not who or who.in_party))


def _targets(typing: Typing) -> Words:
    member, drawn = typing.member, typing.member.view.battlefield
    return {
        **_opposed(typing),
        **_creatures(member, lambda each: True),
        PARTY: "every hero present",
        **({FOES: "every foe in sight"} if member.scene.combat else {}),
        **{
            zone.name: "everyone there" for zone in (drawn.zones if drawn else ()) if zone.creatures
        },
    }


def _zones(typing: Typing) -> Words:
    drawn = typing.member.view.battlefield
    return {zone.name: ", ".join(zone.traits) for zone in drawn.zones} if drawn else {}


def _who(typing: Typing) -> Words:
    member = typing.member
    return _creatures(member, member.view.runs) | (
        {PARTY: "every hero present"} if member.is_gm else {}
    )


def for_gm(words: Callable[[Typing], Words], *, is_list: bool = False) -> Suggest:
    """A command's own checks do not guard its autocomplete."""
    return Suggest(lambda typing: words(typing) if typing.member.is_gm else {}, is_list)


def _saved_foes(typing: Typing) -> Words:
    return dict.fromkeys(typing.member.scene.bestiary.names.likeliest(typing.typed), "")


def _foes(typing: Typing) -> Words:
    scene = typing.member.scene
    ready_made = {foe.name: scene.game.stock.blurbs[foe.name] for foe in scene.game.stock.foes}
    saved = scene.bestiary.names
    return {
        name: "saved" if saved.same(name) else ready_made[name]
        for name in encounters.foe_names(scene, typing.typed)
    }


def _encounters(typing: Typing) -> Words:
    scene = typing.member.scene
    own, blurbs = scene.encounters.names, scene.game.stock.blurbs
    return {
        name: "" if own.same(name) else blurbs.get(name, "ready-made")
        for name in encounters.encounter_names(scene, typing.typed)
    }


def _foes_and_encounters(typing: Typing) -> Words:
    return {**_foes(typing), **{name + AN_ENCOUNTER: "" for name in _encounters(typing)}}


def _sheets(typing: Typing) -> Words:
    saved = _saved_foes(typing) if typing.member.is_gm else {}
    return {**_who(typing), **{name + finding.SAVED: "" for name in saved}}


def _any_sheet(typing: Typing) -> Words:
    return {**_sheets(typing), **_creatures(typing.member, lambda each: each.is_hero)}


def _maneuvers(typing: Typing) -> Words:
    scene, who = typing.member.scene, typing.who
    options = declarations.rules_of(scene).options(scene, who or scene.game.creature(name="Anyone"))
    return {option.name: option.hint for option in options}


def _fields(typing: Typing) -> Words:
    editable = fields.entries(typing.member.scene.game.creature).values()
    unplayed = () if typing.member.scene.has_bloodcraft else OF_BLOODCRAFT
    return {e.name: e.description for e in editable if e.name not in unplayed} | OTHER_FIELDS


def _values_of(model: Callable[[Member], Any], option: str) -> Suggest:
    def words(typing: Typing) -> Words:
        editable = fields.entries(model(typing.member))
        shape = choose(str(typing.given.get(option, "")), editable, option).shape
        return dict.fromkeys(("yes", "no") if shape.core is bool else shape.values, "")

    return Suggest(words)


def _field_values(typing: Typing) -> Words:
    if fold(head(str(typing.given.get("field", "")))) == "becomes":
        return SAVED_FOE.words(typing)
    return _values_of(lambda member: member.scene.game.creature, "field").words(typing)


def lengths(*usual: str) -> Suggest:
    """Only until something is typed, or Enter might send 12 hours in place of 2 hours."""
    return Suggest(lambda typing: dict.fromkeys([typing.typed] if typing.typed else usual, ""))


def _held(typing: Typing) -> Words:
    creatures = finding.targets(typing.member, typing.given.get("targets"))
    return {effect.name: "" for each in creatures for effect in each.effects}


def _stat(typing: Typing) -> Words:
    return typing.member.view.words(
        "save" if typing.given.get("kind") == "save" else "check", typing.who
    )


def _topics(typing: Typing) -> Words:
    game = typing.table.view.game if typing.table else ""
    games: dict[str, str] = {}
    for topic in sorted(TOPICS, key=lambda each: each.game not in (game, "")):
        games.setdefault(topic.name, topic.game)  # Both games have a topic of some names.
    rules = reference.house_rules(typing.table.scene.rules) if typing.table else []
    return games | {rule.name: "house rule" for rule in rules}


def _macros(typing: Typing) -> Words:
    return {**(typing.table.scene.macros if typing.table else {}), **typing.profile.macros}


def in_library(kind: EntryKind, others: Callable[[Typing], Words]) -> Suggest:
    """The others, and then the library's entries of that kind."""

    def words(typing: Typing) -> Words:
        first = others(typing)
        entries = typing.member.library.likeliest(kind, typing.typed).items()
        return {**first, **{name: line for name, line in entries if name not in first}}

    return Suggest(words)


def read_search(text: str | None) -> str:
    """It travels in the ids of a listing's buttons, which have little room."""
    words = clean(head(text or "").replace("%", " ").replace(":", " "))
    if size(words) > limits.NAME:
        raise Refusal(f"A search can have at most {limits.NAME} characters.")
    return words


CONDITION = in_library("condition", word_list("condition").words)
ZONE = Suggest(_zones)
DESTINATION = Suggest(lambda t: {**_zones(t), AWAY: "clear of those engaged", **_opposed(t)})
LAYOUT = Suggest(lambda _: READY_MADE | {NONE: "anyone can reach anyone"})
WHO = Suggest(_who, is_list=True)
SHEET = Suggest(_sheets, is_list=True)
ANY_SHEET = Suggest(_any_sheet)
TARGETS = Suggest(_targets, is_list=True)
TARGETS_AND_WAVES = Suggest(
    lambda t: {**_targets(t), **dict.fromkeys(waves(t.member), "still to come")}, is_list=True
)
MINE = Suggest(
    lambda t: {hero.name: "" for hero in t.member.scene.heroes if t.member.view.runs(hero)}
)
MANEUVER = Suggest(_maneuvers)
FIELD = Suggest(_fields)
FIELD_VALUE = Suggest(_field_values)
RULE = Suggest(
    lambda t: {r.name: r.description for r in reference.house_rules(t.member.scene.rules)}
)
RULE_VALUE = _values_of(lambda member: member.scene.game.house_rules, "rule")
HELD = Suggest(_held)
EFFECT = Suggest(lambda _: {p.name: f"{p.cost} VIT. {p.result}" for p in POWERS.values()})
DC = Suggest(lambda _: {str(dc): name for name, dc in DIFFICULTIES.items() if dc >= 10})
TEMPLATE = Suggest(
    lambda t: {n: t.member.scene.game.stock.blurbs[n] for n in t.member.view.templates}
)
FOE = for_gm(_foes)
SAVED_FOE = for_gm(_saved_foes)
ENCOUNTER = for_gm(_encounters)
OWN_ENCOUNTER = for_gm(lambda typing: dict.fromkeys(typing.member.scene.encounters.names, ""))
FOE_OR_ENCOUNTER = for_gm(_foes_and_encounters)
HIDDEN = for_gm(lambda typing: _creatures(typing.member, lambda each: each.hidden), is_list=True)
RULES_TOPIC = Suggest(_topics)
MACRO = Suggest(_macros, profile=True)

COMMON: dict[str, str | Option] = {
    "who": ("Another of your characters. A GM may name anyone, a group, or party", WHO),
    "targets": ("Names, with commas between them; or party, foes or a group", TARGETS),
    "stat": ("A KING stat, or an Earthblood ability or skill", Suggest(_stat)),
    "difficulty": (
        "A tier in KING or a DC in Earthblood, as a number or a name",
        word_list("difficulty"),
    ),
    "activity": (
        "KING: what it involves, so that injuries roll their dice",
        word_list("activity", is_list=True),
    ),
    "weapon": ("A weapon on the sheet. By default, the first", word_list("weapon")),
    "edge": "Advantage or disadvantage",
    "bonus": "Added to the roll. On a KING pool, a number of dice",
    "secret": "gm: you and the GMs see it. blind: only the GMs do",
    "note": "What the roll is for",
    "cover": "The target's cover",
    "kind": "A special kind of attack",
    "touch": "Earthblood: against touch AC",
    "nonlethal": "Earthblood: deal nonlethal damage",
    "range": "Melee, or a normal or long range. By default, the weapon's own",
    "cost": "The VIT cost of an improvised effect",
    "tier": "From 1 to 5. By default, the one on the sheet",
    "level": "The level. By default, 1",
    "stats": "Such as: body 16, mind 12. Or: hp 12, ac 14, attack +4, damage 1d8+2",
    "count": "How many. Several are numbered, and form a group",
    "role": "Foe, minion, leader or ally",
    "hidden": "Keep them from the players until they attack or you unhide them",
    "round": "They arrive as this round opens. By default, at once",
    "layout": ("A ready-made battlefield, or none", LAYOUT),
    "zones": f"Such as: {EXAMPLE}",
    "zone": ("On a battlefield, where they arrive. By default, with their side", ZONE),
    "say": "Read out to the table as they arrive",
    "file": "A file made by export",
}
