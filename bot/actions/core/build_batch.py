"""The parts of building an encounter that run in a worker."""

import itertools
import math
import random
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic_core import from_json

from bot.actions.core.forecast_batch import play_batch, scene_of
from bot.rules.autoplay import foe_pool, lineup
from bot.rules.autoplay.builder import Search
from bot.rules.autoplay.foe_pool import Kind, Lineup, Luck, Pool, words_in
from bot.rules.autoplay.risk import Risk
from bot.rules.autoplay.tally import Tally
from bot.rules.engine.campaign import encounters
from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.prep import Squad
from bot.rules.state.rows import SAVED_FOE
from bot.text import limits
from bot.text.cleaning import name_key
from bot.text.names import split_list
from bot.text.refusal import Refusal
from bot.text.wording import quote

_SHORTLIST = 120  # Sheets that are read whole. Reading thousands would take the search's time.


class Wanted(NamedTuple):
    game: str
    rows: Mapping[str, str]  # The whole campaign.
    risk: Risk
    kept: Lineup
    size: int | None
    source: str
    zones: str
    met_lately: tuple[str, ...] = ()  # Foes to pass over, if others will do.


class Ground(NamedTuple):
    """What each of the search's fights is set up from."""

    game: str
    rows: Mapping[str, str]  # Of the bestiary, only the foes that may be met.
    zones: str


def plan(wanted: Wanted, seed: int) -> tuple[Search, Ground]:
    scene, luck = scene_of(wanted.game, wanted.rows), random.Random(seed).random
    party = [hero for hero in scene.party if hero.up]
    strength = sum(foe_pool.might(scene, hero) for hero in party)
    kept = {Kind.of(scene, encounters.choose_foe(scene, name)): n for name, n in wanted.kept}
    level = sum(hero.level for hero in party) / len(party)
    is_full = sum(kept.values()) == wanted.size
    kinds = [] if is_full else _kinds(scene, wanted.source, level, list(kept), luck)
    together = {frozenset(e.foe for e in squads) for _, squads in scene.encounters.peek_at_each()}
    together |= {frozenset(e.foe for e in each) for each in scene.game.stock.encounters.values()}
    pool = Pool(kinds, together, strength, level, wanted.met_lately)
    heroes = len(scene.party)
    appeal = pool.lineups(kept, wanted.size, heroes, luck)
    appeal = {e: liked for e, liked in appeal.items() if heroes + _size(e) <= limits.COMBATANTS}
    if not appeal:
        raise Refusal("Those foes cannot make up that count. Widen from, or leave count out.")
    names = {name for each in appeal for name, _ in each}
    might = {e.name: e.might / strength for e in (*kinds, *kept) if e.name in names}
    rows = scene.fight_rows(encounters.choose_foe(scene, name) for name in names)
    for key in (f"{SAVED_FOE}:{name}" for name in names):
        rows |= {key: wanted.rows[key]} if key in wanted.rows else {}
    return Search(wanted.risk, appeal, might), Ground(wanted.game, rows, wanted.zones)


def _size(foes: Lineup) -> int:
    return sum(count for _, count in foes)


def _outlines(scene: Scene) -> Iterator[dict[str, Any]]:
    """Each foe's fields as they are stored, which is far quicker than checking them."""
    for name in scene.bestiary.names:
        yield from_json(scene.rows[f"{SAVED_FOE}:{name}"]) | {"saved": True}
    for foe in scene.game.stock.foes:
        if not scene.bestiary.names.same(foe.name):
            yield foe.model_dump(include={"name", "kind", "level", "role", "becomes"})


def _kinds(scene: Scene, source: str, level: float, kept: list[Kind], luck: Luck) -> list[Kind]:
    terms = [words for term in split_list(source) if (words := words_in(term))]
    kin = frozenset[str]().union(*(each.words for each in kept))
    found: dict[str, float] = {}
    second_forms = set[str]()
    for each in _outlines(scene):
        second_forms.add(name_key(each.get("becomes") or ""))
        words = words_in(f"{each['name']} {each.get('kind', '')}") if terms or kin else kin
        words |= words_in("bestiary mine" if each.get("saved") else "ready-made") if terms else kin
        if each.get("role") != "ally" and (not source or any(e <= words for e in terms)):
            off = abs(math.log((each.get("level", 1) + 2) / (level + 2)))
            found[each["name"]] = 2 * off + 2 * luck() - bool(words & kin)
    if not found:
        raise Refusal(
            f"No foe has {quote(source)} in its name or kind. Give words such as “undead” or "
            "“goblin, wolf”, or leave from out."
        )
    names = sorted((e for e in found if name_key(e) not in second_forms), key=found.__getitem__)
    sheets = (encounters.choose_foe(scene, name) for name in names or found)
    playable = (Kind.of(scene, sheet) for sheet in sheets if _fights_in_full(scene, sheet))
    if not (kinds := list(itertools.islice(playable, _SHORTLIST))):
        raise Refusal(
            "Each of those foes has a main attack that is not played in full, so I cannot judge "
            "it. Its sheet names what is missing."
        )
    return kinds


def _fights_in_full(scene: Scene, foe: Creature) -> bool:
    form = encounters.foe_called(scene, foe.becomes) if foe.becomes else None
    return not any(each.powers_left_out[1] for each in (foe, form) if each)


class Batch(NamedTuple):
    foes: Lineup
    tally: Tally
    is_answer: bool = False  # The search had settled on it before these dice were rolled.


def play(ground: Ground, foes: Lineup, seed: int, seconds: float) -> Batch:
    scene = scene_of(ground.game, ground.rows)
    squads = [Squad.of(encounters.choose_foe(scene, name), count=n) for name, n in foes]
    lineup.against(scene, squads, ground.zones)
    return Batch(foes, play_batch(ground.game, scene.fight_rows(), seed, seconds), is_answer=True)


def explore(ground: Ground, search: Search, seed: int, seconds: float) -> Batch:
    """Choosing weighs hundreds of line-ups, so it is done here too."""
    foes, is_settled = search.choose(random.Random(seed).random)
    return play(ground, foes, seed, seconds)._replace(is_answer=is_settled)
