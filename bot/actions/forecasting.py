"""What a GM asks a forecast about, and starting the fight that it was about."""

import base64
import itertools
import zlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bot.actions import fights
from bot.actions.action import action
from bot.actions.forecast_batch import SeededDice
from bot.actions.member import Member
from bot.rules.autoplay import lineup, policy
from bot.rules.autoplay.lineup import Squads
from bot.rules.engine import encounters
from bot.rules.engine.game import Scene
from bot.rules.state.prep import Squad
from bot.text import limits
from bot.text.names import choose_word
from bot.text.refusal import Refusal, Stale
from bot.text.wording import times

_TAG = 6
_FIRST_STAMP = 10**9  # Above any that a simulated fight reaches, and below any of a table's.
_CHANGED = "Those foes have changed since this forecast. Use /gm forecast again."


class Question(NamedTuple):
    """It fits a button's id, where names would not, and so holds a short tag for each name."""

    encounter: str = ""
    foes: str = ""  # Each one's tag and count, with commas between them.
    change: int = 0  # How many foes more, or below 0, fewer.


class Matchup(NamedTuple):
    """A fight that is ready to be played many times."""

    question: Question
    game: str
    rows: dict[str, str]
    title: str
    others: list[str]  # Everyone but the heroes, a squad at a time.
    heroes: list[str]
    away: list[str]
    unused: list[str]  # Abilities, items and spells that tactics never use.
    can_shrink: bool
    can_grow: bool
    start: str  # The tag of the squads that Start would bring. Empty while a fight is on.


def _tag(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.crc32(text.encode()).to_bytes(4)).decode()[:_TAG]


def _named(tag: str, names: Iterable[str]) -> str:
    if name := next((name for name in names if _tag(name) == tag), None):
        return name
    raise Stale(_CHANGED)


def _tag_of(squads: Squads) -> str:
    return _tag("".join(squad.model_dump_json() for squad in squads))


def ask(member: Member, encounter: str | None, foes: str | None) -> Matchup:
    """Given both, the foes join the encounter's."""
    member.require_gm("forecast a fight")
    scene, question = member.scene, Question()
    if encounter:
        name = choose_word(encounter, encounters.encounter_names(scene, encounter), "encounter")
        question = question._replace(encounter=_tag(name))
    if foes:
        squads = encounters.read_squads(scene, foes)
        tags = (f"{_tag(squad.sheet.name)}{squad.count}" for squad in squads)
        question = question._replace(foes=",".join(tags))
    return matchup(member, question)


def _encounter(scene: Scene, tag: str) -> str:
    return _named(tag, [*scene.encounters.names, *scene.game.stock.encounters])


def _squads(scene: Scene, question: Question) -> Squads:
    squads = []
    if question.encounter:
        squads += encounters.squads_of(scene, _encounter(scene, question.encounter))
    for part in filter(None, question.foes.split(",")):
        names = itertools.chain(scene.bestiary.names, (foe.name for foe in scene.game.stock.foes))
        sheet = encounters.choose_foe(scene, _named(part[:_TAG], names))
        squads.append(Squad.of(sheet, count=int(part[_TAG:]), linked=True))
    return lineup.changed(squads, question.change)


def matchup(member: Member, question: Question) -> Matchup:
    member.require_gm("forecast a fight")
    table = member.scene
    squads = _squads(table, question)
    stamps = itertools.count(_FIRST_STAMP).__next__
    scene = Scene(table.game, table.fight_rows(squads), SeededDice(0), stamps)
    if question.encounter or question.foes:
        lineup.against(scene, squads)
        title = _encounter(table, question.encounter) if question.encounter else ""
        others = list(map(str, squads))
    elif scene.combat:
        lineup.as_it_stands(scene, question.change)
        title = f"on from round {scene.combat.round}" if scene.combat.round else "this fight"
        others = _present(scene)
    else:
        raise Refusal("No fight is on. Name an encounter, or foes such as “Troll, 4 Goblin”.")
    heroes = [each.name for each in scene.combatants if each.is_hero and not each.gone]
    in_all = len(scene.combatants) + sum(wave.count for wave in scene.fight.waves)
    return Matchup(
        question,
        scene.game.key,
        scene.fight_rows(),
        title,
        others,
        heroes,
        away=[hero.name for hero in scene.heroes if not hero.gone and hero.name not in heroes],
        unused=policy.unused(scene),
        can_shrink=lineup.foes_left(scene) > 1 and bool(squads or lineup.standing_foes(scene)),
        can_grow=in_all < limits.COMBATANTS and bool(squads or lineup.standing_foes(scene)),
        start="" if table.combat else _tag_of(squads),
    )


def _present(scene: Scene) -> list[str]:
    standing = (each for each in scene.combatants if each.up and not each.is_hero)
    kinds = Counter(
        f"{each.group} (ally)" if each.in_party else each.group or each.name for each in standing
    )
    return [times(kind, count) for kind, count in kinds.items()] + [*map(str, scene.fight.waves)]


@action("/combat start", gm=True)
def start(member: Member, question: Question, tag: str) -> None:
    """Only the very foes that were forecast, so that no later edit is played unseen."""
    squads = _squads(member.scene, question)
    if _tag_of(squads) != tag:
        raise Stale(_CHANGED)
    fights.start_against(member, squads)
