"""Putting an ability on a sheet, or a tree, whose abilities come with its hero's Tiers."""

from bot.rules.abilities.tree import Duration, GiveEdge, Modify
from bot.rules.engine.core.game import Scene
from bot.rules.engine.lasting import uses
from bot.rules.engine.library import Library
from bot.rules.state.ability import Ability
from bot.rules.state.creature import Creature
from bot.rules.state.library import tier_at
from bot.text import limits
from bot.text.names import by_name, same_name
from bot.text.refusal import Refusal, TooMuchWork
from bot.text.wording import listed


def held(who: Creature, name: str) -> Ability | None:
    return same_name(name, by_name(who.abilities))


def learn(scene: Scene, who: Creature, name: str, line: str) -> None:
    """In place of any of that name, whose uses it keeps."""
    old = held(who, name)
    ability = old.model_copy(update={"does": line}) if old else Ability(name=name, does=line)
    ability.name = name
    usable = uses.read(scene.game, ability)
    scene.game.abilities.check_new(scene, who, usable)
    if same_name(name, {item.name: item for item in who.items if item.does}):
        raise Refusal(f"{who.name} has an item called {name}. Give this another name.")
    if old:
        who.abilities[who.abilities.index(old)] = ability
    elif len(who.abilities) < limits.ABILITIES:
        who.abilities.append(ability)
    else:
        raise Refusal(f"A sheet can have at most {limits.ABILITIES} abilities. Remove one first.")
    scene.say(who, f" has {name}: {line}")
    if old and old.does != line:
        scene.say(f"It was: {old.does}. /undo brings that back.", style="aside")
    does = usable.does
    weapon = does.on_hit.weapon if does.on_hit else does.attack.weapon if does.attack else ""
    carried = scene.game.editing.words(scene, "weapon", who)
    if weapon and not any(uses.is_weapon(weapon, each) for each in carried):
        scene.say(who, f" has no {weapon} yet, so it cannot work until they do.", style="aside")
    is_free = does.timing and not (does.costs or does.limit or does.recharge or does.endings)
    if is_free and does.aim.side == "self" and does.duration == Duration():
        scene.say("It works only once it is used. For always on, add passive.", style="aside")
    bonuses: list[Modify | GiveEdge] = [*does.every(Modify), *does.every(GiveEdge)]
    for when in dict.fromkeys(each.when for each in bonuses if each.when):
        scene.say(
            f"The table judges “{when}”, so that is a tap, and never automatic.", style="aside"
        )


def take_tree(scene: Scene, who: Creature, tree: str) -> None:
    """Only a hero goes on in it, since nobody else gains levels."""
    tiers, reached = _open(scene).tree(tree), tier_at(who.level)
    if who.is_hero and not same_name(tree, {each: each for each in who.trees}):
        if len(who.trees) >= limits.ENTRIES:
            raise Refusal(f"A sheet can have at most {limits.ENTRIES} trees. Remove one first.")
        who.trees.append(tree)
    scene.say(who, f" takes {tree}, at Tier {reached}.")
    due = [name for name, tier in tiers.items() if tier <= reached]
    if had := [name for name in due if held(who, name)]:
        scene.say(f"Kept as on the sheet: {listed(had)}.", style="aside")
    gain(scene, who, due)
    later = [f"{name} at level {2 * tier - 1}" for name, tier in tiers.items() if tier > reached]
    if later and who.is_hero:
        scene.say(f"Still to come: {listed(later)}.", style="aside")


def gain(scene: Scene, who: Creature, names: list[str]) -> None:
    """Those that it lacks. One that cannot go on the sheet holds back no other, and no level."""
    for name in names:
        if not held(who, name) and (entry := _open(scene).get("ability", name)):
            try:
                learn(scene, who, entry.name, entry.does)
            except TooMuchWork:
                raise
            except Refusal as refusal:
                scene.say(f"{name} is left out. {refusal}", style="aside")


def follow_level(scene: Scene, who: Creature, was: int) -> None:
    """A level that is put back takes back what it gave."""
    before, now = _given(scene, who, was), _given(scene, who, who.level)
    gain(scene, who, [name for name in now if name not in before])
    _lose(scene, who, [name for name in before if name not in now])


def drop_tree(scene: Scene, who: Creature, tree: str) -> None:
    before = _given(scene, who, who.level)
    who.trees.remove(tree)
    scene.say(who, f" no longer has the tree {tree}.")
    still = _given(scene, who, who.level)
    _lose(scene, who, [name for name in before if name not in still])


def _open(scene: Scene) -> Library:
    return Library(scene, is_gm=False)


def _given(scene: Scene, who: Creature, level: int) -> dict[str, None]:
    """The names that its trees give by that level."""
    trees = map(_open(scene).tree, who.trees)
    return {name: None for tree in trees for name, tier in tree.items() if tier <= tier_at(level)}


def _lose(scene: Scene, who: Creature, names: list[str]) -> None:
    """A copy that has been edited is somebody's work, and stays."""
    copies = ((held(who, name), _open(scene).get("ability", name)) for name in names)
    if lost := [own for own, entry in copies if own and entry and own.does == entry.does]:
        who.abilities = [each for each in who.abilities if each not in lost]
        scene.say(who, f" no longer has {listed((each.name for each in lost), most=50)}.")
