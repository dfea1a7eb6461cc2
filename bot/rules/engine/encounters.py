"""From the name of a foe or of an encounter to the squads that it stands for."""

import re
from collections.abc import Iterable

from bot.rules.abilities.reading import COUNTS
from bot.rules.engine.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.prep import Squad
from bot.text import limits
from bot.text.name_index import NameIndex
from bot.text.names import choose_name, choose_word, exact, same_name, split_list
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
    return same_name(name, {foe.name: foe for foe in scene.game.stock.foes})


def choose_foe(scene: Scene, text: str) -> Creature:
    """As `foe_called`, by as much of the name as tells it from the others."""
    foe = foe_called(scene, choose_word(text, foe_names(scene, text), "saved foe"))
    assert foe
    return foe


def as_it_is_now(scene: Scene, squad: Squad[Creature]) -> Squad[Creature]:
    """A copy, with the saved foe's present sheet unless the squad has numbers of its own."""
    sheet = foe_called(scene, squad.sheet.name) if squad.linked else None
    if not sheet:
        return squad.model_copy(deep=True)
    own_role = None if squad.role == squad.sheet.role else squad.role
    return Squad.of(sheet, **squad.model_dump(exclude={"sheet", "role"}), role=own_role)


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
    found = (exact(each, foe_names(scene, each)) for each in (name, *_singulars(name)))
    return next(filter(None, found), None)


def _singulars(name: str) -> list[str]:
    endings = {"s": "", "es": "", "ves": "f", "ies": "y", "men": "man"}
    return [name[: -len(end)] + one for end, one in endings.items() if name.lower().endswith(end)]


def check_size(squads: Iterable[Squad[Creature]]) -> None:
    if sum(squad.count for squad in squads) > limits.COMBATANTS:
        raise Refusal(f"An encounter can hold at most {limits.COMBATANTS} combatants.")
