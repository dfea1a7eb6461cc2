"""`/gm library`: saving and removing entries."""

from collections import Counter

from bot.actions.core.action import action
from bot.actions.core.member import Member
from bot.rules.engine.core.game import Scene
from bot.rules.state.library import KINDS, Entry, EntryKind, Listing
from bot.sheets import library_files
from bot.sheets.library_files import NO_TREE, Checked, ImportedLibrary
from bot.text import limits
from bot.text.cleaning import fold, name_key
from bot.text.names import choose, exact, head
from bot.text.refusal import Refusal, Stale
from bot.text.wording import counted, listed, with_notes

_PLURALS = {"ability": "abilities"}
_NAMED = 8


def label(name: str, kind: str) -> str:
    """What tells apart those of several kinds that share a name."""
    return f"{name} ({kind})"


@action("/gm library add", gm=True)
def add(member: Member, given: Listing) -> None:
    scene, library = member.scene, member.library
    kinds = [kind for kind in KINDS if scene.library(kind).names.same(given.name)]
    given = given.model_copy(update={"kind": given.kind or next(iter(kinds), None)})
    new = library_files.check(scene.game, given, lambda name: library.get("condition", name))
    old = scene.library(new.kind).get(new.name)
    _save(scene, [new])
    entry = scene.library(new.kind)[new.name]
    scene.say(f"Saved the {'secret ' * entry.secret}{new.kind} {new.name}: {new.does}", to="actor")
    if old and old.does != new.does:
        scene.say(f"It was: {old.does}. /undo brings that back.", style="aside", to="actor")
    _plant(scene, [new], has_all_trees=fold(new.tree) == NO_TREE)


@action("/gm library import", gm=True)
def import_entries(member: Member, imported: ImportedLibrary) -> None:
    scene = member.scene
    if imported.system != scene.game.key:
        raise Stale("The campaign changed while I read that. Send it again.")
    entries = list({(each.kind, each.name): each for each in imported.entries}.values())
    replaced = _save(scene, entries)
    kinds = Counter(each.kind for each in entries)
    counts = listed(counted(count, kind, _PLURALS.get(kind, "")) for kind, count in kinds.items())
    scene.say(f"Saved {counts}.", to="actor")
    _plant(scene, imported.entries, has_all_trees=imported.has_all_trees)
    if replaced:
        scene.say(f"Replaced {listed(replaced, most=_NAMED)}. /undo takes it all back.", to="actor")
    if entries[_NAMED * 2 :]:
        scene.say("/gm library list shows how each was read.", style="aside", to="actor")
    else:
        for each in entries:
            scene.say(f"{each.name}: {each.does}", style="aside", to="actor")


def _save(scene: Scene, entries: list[Checked]) -> list[str]:
    """Returns the names of those that it changed."""
    changed = []
    for kind in KINDS:
        shelf, saved = scene.library(kind), {}
        for each in (each for each in entries if each.kind == kind):
            old = shelf.get(each.name)
            secret = bool(old and old.secret) if each.secret is None else each.secret
            saved[each.name] = Entry(does=each.does, secret=secret)
            if old and old != saved[each.name]:
                changed.append(each.name)
        shelf.save_all(saved)
    return changed


def _plant(scene: Scene, entries: list[Checked], *, has_all_trees: bool) -> None:
    """Put saved abilities in their trees. A secret one is in none, as trees are open to all."""
    abilities = scene.library("ability")
    saved = {name_key(each.name): each.name for each in entries if each.kind == "ability"}
    secret = {key for key, name in saved.items() if abilities[name].secret}
    before = dict(scene.trees.peek_at_each())
    names = {name_key(name): name for name in before}
    leaving = saved.keys() if has_all_trees else secret
    trees = {
        tree: {saved.get(name_key(n), n): t for n, t in tiers.items() if name_key(n) not in leaving}
        for tree, tiers in before.items()
    }
    named: dict[str, None] = {}
    for each in (each for each in entries if each.tier):
        if name_key(each.name) in secret:
            raise Refusal(f"{each.name} is secret, so no tree can hold it. Give it secret:false.")
        tree = names.setdefault(name_key(each.tree), each.tree)
        trees.setdefault(tree, {})[each.name] = each.tier
        named[tree] = None
    changed = {tree: tiers for tree, tiers in trees.items() if tiers != before.get(tree)}
    if full := [tree for tree, tiers in changed.items() if len(tiers) > limits.ABILITIES]:
        raise Refusal(
            f"A tree can hold {limits.ABILITIES} abilities, and {full[0]} would have more."
        )
    scene.trees.save_all({tree: _by_tier(tiers) for tree, tiers in changed.items()})
    if (told := list(named | changed))[_NAMED:]:
        scene.say(f"{counted(len(told), 'tree')}: {listed(told, most=_NAMED)}.", to="actor")
    else:
        for tree in told:
            scene.say(describe_tree(tree, _by_tier(trees[tree])), to="actor")


def _by_tier(tiers: dict[str, int]) -> dict[str, int]:
    return dict(sorted(tiers.items(), key=lambda pair: pair[1]))


def describe_tree(name: str, tiers: dict[str, int]) -> str:
    held = listed((with_notes(each, [f"Tier {tier}"]) for each, tier in tiers.items()))
    return (
        f"The tree {name} has {held}." if tiers else f"The tree {name} is now empty, and is gone."
    )


def own(scene: Scene, text: str) -> dict[str, tuple[EntryKind | None, str]]:
    """The table's entries and trees that the text may mean, by label. A tree has no kind."""
    bare = head(text).rpartition(" (")[0] or text
    found: dict[str, tuple[EntryKind | None, str]] = {}
    for kind in (*KINDS, None):
        names = (scene.library(kind) if kind else scene.trees).names
        for name in (*names.likeliest(text), *filter(None, [names.same(bare)])):
            found[label(name, kind or "tree")] = kind, name
    return found


@action("/gm library remove", gm=True)
def remove(member: Member, text: str) -> None:
    scene, found = member.scene, own(member.scene, text)
    whole = {key: each for key, each in found.items() if exact(text, {each[1]: True})}
    if not whole and not exact(text, found) and member.library.get("ability", text):
        raise Refusal(f"{head(text)} is ready-made. Only your own entries can be removed.")
    kind, name = choose(text, whole or found, "entry of your own")
    if not kind:
        scene.trees.remove(name)
        scene.say(f"The tree {name} is out of the library. Its abilities stay.", to="actor")
        return
    scene.library(kind).remove(name)
    if kind == "ability":
        holding = ((tree, tiers) for tree, tiers in scene.trees.peek_at_each() if name in tiers)
        scene.trees.save_all(
            {tree: {n: t for n, t in tiers.items() if n != name} for tree, tiers in holding}
        )
    scene.say(f"{name} is out of the library. Sheets keep their own copies.", to="actor")
