"""From the name of a foe or of an encounter to the squads that it stands for."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import chain

from bot.rules.abilities.matching import COUNTS
from bot.rules.engine.battlefield import layout
from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.prep import Squad
from bot.text import limits, plurals
from bot.text.cleaning import name_key
from bot.text.name_index import NameIndex
from bot.text.names import by_name, choose_name, choose_word, exact, same_name, split_list
from bot.text.numbers import within
from bot.text.refusal import Refusal


def _merged(own: NameIndex, ready_made: Iterable[str], text: str) -> dict[str, str]:
    names = [*own.likeliest(text), *(name for name in ready_made if not own.same(name))]
    return {name: name for name in names}


def foe_names(scene: Scene, text: str) -> dict[str, str]:
    """The saved foes that the text may mean, then the ready-made ones that none replaces."""
    return _merged(scene.bestiary.names, (foe.name for foe in scene.game.stock.foes), text)


def encounter_names(scene: Scene, text: str) -> dict[str, str]:
    """As `foe_names`, for encounters."""
    return _merged(scene.encounters.names, scene.game.stock.encounters, text)


def foe_called(scene: Scene, name: str) -> Creature | None:
    """A copy of the saved foe that has this whole name, or else of the ready-made one."""
    foe = scene.saved_foe(name) or _ready_made(scene, name)
    return foe.model_copy(deep=True) if foe else None


def _ready_made(scene: Scene, name: str) -> Creature | None:
    return same_name(name, by_name(scene.game.stock.foes))


def choose_foe(scene: Scene, text: str) -> Creature:
    """As `foe_called`, by as much of the name as tells it from the others."""
    foe = foe_called(scene, choose_word(text, foe_names(scene, text), "saved foe"))
    assert foe
    return foe


def summonable(scene: Scene, who: Creature, name: str) -> Creature | None:
    """The party is shown what it summons, so of a GM's own creatures it gets only the allies."""
    for each in (name, *plurals.singulars(name)):
        saved = scene.saved_foe(each)
        if saved and (saved.role == "ally" or not who.in_party):
            return saved
        if ready_made := _ready_made(scene, each):
            return ready_made
    return None


def why_no_summons(scene: Scene, who: Creature) -> str:
    """It reads no saved foe, since menus ask it away from the database."""
    if who.summoner:
        return f"{who.name} was summoned, and cannot summon."
    if not scene.under_way(who):
        return "What is summoned comes only in a fight. Outside one, the table says what it does."
    if sum(e.summoner == who.id and not e.gone for e in scene.combatants) >= limits.SUMMONED:
        return f"{who.name} has summoned {limits.SUMMONED} creatures, which is the most."
    return ""


def sheet_of(scene: Scene, squad: Squad[Creature]) -> Creature:
    """The sheet that it would come with now, to read or to copy. An unknown foe's is blank."""
    removed = scene.removed_foes.get(str(squad.removed)) if squad.removed else None
    found = squad.sheet or removed or scene.saved_foe(squad.foe) or _ready_made(scene, squad.foe)
    return found or scene.game.creature(name=squad.foe, role="foe")


def as_it_is_now(scene: Scene, squad: Squad[Creature]) -> Squad[Creature]:
    """A copy, with the present spelling and role of the foe that it follows."""
    now = squad.model_copy(deep=True)
    if now.is_linked:
        sheet = sheet_of(scene, now)
        now.foe = sheet.name
        if not now.own_role:
            now.role = "foe" if sheet.role == "hero" else sheet.role
    return now


def remove_foe(scene: Scene, name: str) -> None:
    """Take a foe out of the bestiary. Its squads share one copy of it, as it last was."""
    is_it = cache(lambda foe: name_key(foe) == name_key(name))

    def following(squads: Iterable[Squad[Creature]]) -> list[Squad[Creature]]:
        return [squad for squad in squads if squad.is_linked and is_it(squad.foe)]

    sheet, stamp = scene.bestiary[name], scene.stamp()
    using = [each for each, squads in scene.encounters.peek_at_each() if following(squads)]
    prepared = following(squad for each in using for squad in scene.encounters[each])
    for squad in prepared:
        if not squad.own_role and sheet.role != "hero":
            squad.role = sheet.role
    if squads := [*prepared, *following(_waves(scene))]:
        scene.removed_foes.save(str(stamp), sheet)
    for squad in squads:
        squad.removed = stamp
    scene.bestiary.remove(name)


def drop_unused_foes(scene: Scene) -> None:
    """Let go of the removed foes that no squad needs any more."""
    if not (kept := set(scene.removed_foes.names)):
        return
    prepared = (squad for _, squads in scene.encounters.peek_at_each() for squad in squads)
    for unused in kept - {str(squad.removed) for squad in chain(prepared, _waves(scene))}:
        scene.removed_foes.remove(unused)


def _waves(scene: Scene) -> list[Squad[Creature]]:
    return scene.combat.waves if scene.combat else []


def squads_of(scene: Scene, encounter: str) -> list[Squad[Creature]]:
    """Those of the GM's encounter of that name, or of the ready-made one."""
    name = choose_name(encounter, encounter_names(scene, encounter), "encounter")
    if prepared := scene.encounters.get(name):
        check_size(prepared)
        return [as_it_is_now(scene, squad) for squad in prepared]
    squads = []
    for stock in scene.game.stock.encounters[name]:
        sheet = foe_called(scene, stock.foe)
        assert sheet, f"{name} names {stock.foe}, which is no ready-made foe."
        squads.append(Squad.of(sheet, **stock.model_dump(exclude={"foe"}), linked=True))
    return squads


def battlefield_of(scene: Scene, encounter: str) -> str:
    """By its whole name. A GM's own encounter has none of the ready-made one that it replaces."""
    line = scene.battlefields.get(encounter)
    if line is None and not scene.encounters.names.same(encounter):
        line = same_name(encounter, scene.game.stock.battlefields)
    return "" if line in (None, layout.NONE) else str(line)


def read_squads(scene: Scene, text: str) -> list[Squad[Creature]]:
    """Squads of saved or ready-made foes, from text such as `Troll, 4 Goblins, Wolf x2`."""
    squads = []
    for part in split_list(text.replace(";", ","))[: limits.COMBATANTS + 1]:
        is_one = whole_name(scene, count_and_name(scene, part)[1])
        for each in [part] if is_one else re.split("(?i)(?:^| )(?:and|&) ", part):
            if each:
                count, name = count_and_name(scene, each)
                within(count, 1, limits.COMBATANTS, "The count")
                sheet = choose_foe(scene, whole_name(scene, name) or name)
                squads.append(Squad.of(sheet, count=count, linked=True))
    if not squads:
        raise Refusal("Name at least one foe, as in “Troll, 4 Goblin”.")
    check_size(squads)
    return squads


def count_and_name(scene: Scene, text: str) -> tuple[int, str]:
    """Of `4 Goblins`, `Goblin x4` or `a wolf`, unless that is a foe's whole name."""
    if exact(text, foe_names(scene, text)):
        return 1, text
    first, _, rest = text.partition(" ")
    if first.lower() in COUNTS and whole_name(scene, rest):  # Or else it is a name, as One Eye is.
        return COUNTS[first.lower()], rest
    counted = re.fullmatch(r"(?i)(?P<count>\d{1,6}) ?(?:[x×*] )?(?P<name>.+)", text) or (
        re.fullmatch(r"(?i)(?P<name>.+?) [x×*] ?(?P<count>\d{1,6})", text)
    )
    return (
        (int(counted["count"]), counted["name"]) if counted else (1, re.sub("(?i)^an? ", "", text))
    )


def whole_name(scene: Scene, name: str) -> str | None:
    """Of the saved or ready-made foe that has this name, in the singular or the plural."""
    found = (exact(each, foe_names(scene, each)) for each in (name, *plurals.singulars(name)))
    return next(filter(None, found), None)


def check_size(squads: Iterable[Squad[Creature]]) -> None:
    if sum(squad.count for squad in squads) > limits.COMBATANTS:
        raise Refusal(f"An encounter can hold at most {limits.COMBATANTS} combatants.")
