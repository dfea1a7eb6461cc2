"""What a GM asks a forecast about, and starting the fight that it was about."""

import base64
import itertools
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.actions.core.action import action
from bot.actions.core.forecast_batch import scene_of
from bot.actions.core.member import Member
from bot.actions.prep import fights
from bot.rules.autoplay import lineup, policy
from bot.rules.autoplay.lineup import Squads
from bot.rules.engine.battlefield import positions
from bot.rules.engine.battlefield.layout import NONE, READY_MADE
from bot.rules.engine.campaign import encounters
from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.prep import Squad
from bot.text import limits
from bot.text.names import choose_word, exact, find
from bot.text.refusal import Refusal, Stale
from bot.text.wording import listed, times

_TAG = 6
_CHANGED = "Those foes have changed since this forecast. Use /gm forecast again."


class Question(NamedTuple):
    """It fits a button's id, where names would not, and so holds a short tag for each name."""

    encounter: str = ""
    foes: str = ""  # Each one's tag and count, with commas between them.
    change: int = 0  # How many foes more, or below 0, fewer.
    layout: str = ""  # The tag of a ready-made battlefield, for foes that have no encounter.


class Matchup(NamedTuple):
    """A fight that is ready to be played many times."""

    question: Question
    game: str
    rows: dict[str, str]
    title: str
    foes: list[str]  # A squad at a time.
    allies: list[str]
    heroes: list[str]
    unsaved: list[str]  # Second forms that no saved foe has the name of.
    away: list[str]
    unused: list[str]  # Abilities, items and spells that tactics never use.
    can_shrink: bool
    can_grow: bool
    zones: list[str]  # Of its battlefield, if it has one.
    start: str  # The tag of the squads that Start would bring. Empty while a fight is on.
    unplayed: Sequence[str] = ()  # For each kind of creature, its printed powers that do nothing.
    blunted: Sequence[str] = ()  # The foes whose main attack is among those.
    is_worn: bool = False  # Some hero is hurt.


def tag(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.crc32(text.encode()).to_bytes(4)).decode()[:_TAG]


def tagged(foes: Iterable[tuple[str, int]]) -> str:
    """A Question's foes."""
    return ",".join(f"{tag(name)}{count}" for name, count in foes)


def _named(tagged: str, names: Iterable[str]) -> str:
    if name := next((name for name in names if tag(name) == tagged), None):
        return name
    raise Stale(_CHANGED)


def _forms(scene: Scene, sheets: Iterable[Creature]) -> dict[str, Creature | None]:
    """All that these may turn into, by name. None stands for a name that no foe has."""
    forms: dict[str, Creature | None] = {}
    for sheet in sheets:
        form: Creature | None = sheet
        while form and (name := form.becomes) and name not in forms:
            form = forms[name] = encounters.foe_called(scene, name)
    return forms


def _tag_of(scene: Scene, squads: Squads, zones: str) -> str:
    sheets = _sheets(scene, squads)
    forms = filter(None, _forms(scene, sheets).values())
    return tag(zones + "".join(each.model_dump_json() for each in (*squads, *sheets, *forms)))


def zones_of(scene: Scene, question: Question) -> str:
    if question.layout:
        return READY_MADE.get(_named(question.layout, [*READY_MADE, NONE]), "")
    name = question.encounter and _encounter(scene, question.encounter)
    return name and encounters.battlefield_of(scene, name)


def _sheets(scene: Scene, squads: Squads) -> list[Creature]:
    return [encounters.sheet_of(scene, squad) for squad in squads]


def _with_sheets(scene: Scene, squads: Squads) -> list[Squad[Creature]]:
    """For a fight that is played away from the bestiary."""
    return [e.model_copy(update={"sheet": encounters.sheet_of(scene, e)}) for e in squads]


def ask(member: Member, encounter: str | None, foes: str | None) -> Matchup:
    """Given both, the foes join the encounter's."""
    member.require_gm("forecast a fight")
    scene, question = member.scene, Question()
    # The two options lie side by side on a phone, and a whole name leaves no doubt.
    if foes and not encounter and _is_encounter(scene, foes):
        encounter, foes = foes, None
    elif encounter and not foes and _is_foe(scene, encounter):
        encounter, foes = None, encounter
    if encounter:
        name = choose_word(encounter, encounters.encounter_names(scene, encounter), "encounter")
        question = question._replace(encounter=tag(name))
    if foes:
        squads = encounters.read_squads(scene, foes)
        question = question._replace(foes=tagged((each.foe, each.count) for each in squads))
    return matchup(member, question)


def _is_encounter(scene: Scene, name: str) -> bool:
    known = encounters.encounter_names(scene, name)
    return bool(exact(name, known)) and not encounters.whole_name(scene, name)


def _is_foe(scene: Scene, name: str) -> bool:
    begun = find(name, encounters.encounter_names(scene, name), "encounter")
    return not begun and bool(encounters.whole_name(scene, name))


def _encounter(scene: Scene, tagged: str) -> str:
    return _named(tagged, [*scene.encounters.names, *scene.game.stock.encounters])


def foe_names(scene: Scene) -> Iterable[str]:
    return itertools.chain(scene.bestiary.names, (foe.name for foe in scene.game.stock.foes))


def squads_in(scene: Scene, question: Question) -> Squads:
    squads = []
    if question.encounter:
        squads += encounters.squads_of(scene, _encounter(scene, question.encounter))
    for part in filter(None, question.foes.split(",")):
        sheet = encounters.choose_foe(scene, _named(part[:_TAG], foe_names(scene)))
        squads.append(Squad.of(sheet, count=int(part[_TAG:]), linked=True))
    return lineup.changed(scene, squads, question.change)


def matchup(member: Member, question: Question) -> Matchup:
    member.require_gm("forecast a fight")
    table = member.scene
    squads = squads_in(table, question)
    waves = table.combat.waves if table.combat else []
    rows = table.fight_rows(_sheets(table, [*squads, *waves]))
    scene = scene_of(table.game.key, rows)
    if question.encounter or question.foes:
        lineup.against(scene, _with_sheets(table, squads), zones_of(table, question))
        title = _encounter(table, question.encounter) if question.encounter else ""
        foes = [str(each) for each in squads if each.role != "ally"]
        allies = [_ally(each) for each in squads if each.role == "ally"]
    elif scene.combat:
        scene.combat.waves = _with_sheets(table, waves)
        lineup.as_it_stands(scene, question.change)
        title = f"on from round {scene.combat.round}" if scene.combat.round else "this fight"
        foes, allies = _present(scene, in_party=False), _present(scene, in_party=True)
    else:
        raise Refusal("No fight is on. Name an encounter, or foes such as “Troll, 4 Goblin”.")
    heroes = [each.name for each in scene.combatants if each.is_hero and not each.gone]
    in_all = len(scene.combatants) + sum(wave.count for wave in scene.fight.waves)
    sheets = [
        *filter(lambda each: each.up, scene.combatants),
        *_sheets(scene, scene.fight.waves),
    ]
    left_out = {each.group or each.name: each.powers_left_out for each in sheets}
    enemies = {each.group or each.name for each in sheets if not each.in_party}
    return Matchup(
        question,
        scene.game.key,
        scene.fight_rows(),
        title,
        foes,
        allies,
        heroes,
        unsaved=[name for name, form in _forms(table, sheets).items() if not form],
        away=[hero.name for hero in scene.heroes if not hero.gone and hero.name not in heroes],
        unused=policy.unused(scene),
        can_shrink=lineup.foes_left(scene) > 1 and bool(squads or lineup.standing_foes(scene)),
        can_grow=in_all < limits.COMBATANTS and bool(squads or lineup.standing_foes(scene)),
        zones=list(positions.layout_of(scene).zones) if scene.fight.battlefield else [],
        start="" if table.combat else _tag_of(table, squads, zones_of(table, question)),
        unplayed=[f"{who}: {listed(names)}" for who, (names, _) in left_out.items() if names],
        blunted=[who for who, (_, is_main) in left_out.items() if is_main and who in enemies],
        is_worn=any(hero.share_lost for hero in scene.party),
    )


def _ally(squad: Squad[Creature]) -> str:
    return str(squad.model_copy(update={"role": "foe"}))  # The line that it is on gives its side.


def _present(scene: Scene, *, in_party: bool) -> list[str]:
    standing = (each for each in scene.side(in_party) if each.up and not each.is_hero)
    kinds = Counter(each.group or each.name for each in standing)
    waves = [each for each in scene.fight.waves if (each.role == "ally") == in_party]
    return [*itertools.starmap(times, kinds.items()), *map(_ally if in_party else str, waves)]


@action("/combat start", gm=True)
def start(member: Member, question: Question, seen: str) -> None:
    """Only the very foes that were forecast, so that no later edit is played unseen."""
    squads = squads_in(member.scene, question)
    zones = zones_of(member.scene, question)
    if _tag_of(member.scene, squads, zones) != seen:
        raise Stale(_CHANGED)
    fights.start_against(member, squads, zones)
