"""Bringing copies up to date, after a change to the library.

What changed is read from that action's snapshot, so the offer outlives a restart. Only a copy that
still has the old line is changed, since any other is somebody's own work.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from bot.actions.core import learning
from bot.actions.core.action import action
from bot.actions.core.member import Member
from bot.rules.engine.core.recorder import joined
from bot.rules.engine.library import with_condition_named
from bot.rules.state.ability import Ability, Item
from bot.rules.state.creature import Creature
from bot.rules.state.library import Entry, EntryKind, tier_at
from bot.rules.state.rows import ENTRY_ROWS, TREE
from bot.text import limits
from bot.text.cleaning import name_key
from bot.text.refusal import Refusal, Stale

_KINDS = {row: kind for kind, row in ENTRY_ROWS.items()}
_CALLED = re.compile(r"\bcalled ([^,;]+)")


class _Change:
    """What one action changed in the library."""

    def __init__(self, member: Member, interaction: int) -> None:
        self._library = member.library
        self.lines: dict[tuple[EntryKind, str], tuple[str, Ability]] = {}  # The old, and the new.
        self.trees: dict[str, dict[str, int]] = {}  # As they were.
        entry = member.journal.undoable(interaction)
        for key, row in entry.snapshot.items() if entry else ():
            stored, _, name = key.partition(":")
            if stored == TREE:
                self.trees[name_key(name)] = member.scene.shapes.of(key).validate_json(row or "{}")
            elif row and (kind := _KINDS.get(stored)):
                old, new = Entry.model_validate_json(row).does, self._library.get(kind, name)
                if new and new.does != old:
                    self.lines[kind, name_key(name)] = old, new
        self._old_lines = {old for old, _ in self.lines.values()}

    def may_touch(self, line: str) -> bool:
        return line in self._old_lines or any(self._conditions_in(line))

    def _conditions_in(self, line: str) -> Iterator[tuple[str, Ability]]:
        changed = (self.lines.get(("condition", name_key(name))) for name in _CALLED.findall(line))
        return filter(None, changed)

    def newer(self, kind: EntryKind, name: str, line: str) -> str:
        """The line as it should now be."""
        if (change := self.lines.get((kind, name_key(name)))) and change[0] == line:
            line = change[1].does
        for old, new in list(self._conditions_in(line)):
            if named := with_condition_named(line, new.name, old):
                with suppress(Refusal):  # The new phrases may clash with the line's own.
                    line = self._library.line(kind, named)
        return line

    def outdated(self, copies: list[Ability]) -> list[tuple[Ability, str]]:
        touched = (each for each in copies if self.may_touch(each.does))
        lines = (
            (e, self.newer("item" if isinstance(e, Item) else "ability", e.name, e.does))
            for e in touched
        )
        return [(each, line) for each, line in lines if line != each.does]

    def due(self, who: Creature) -> list[str]:
        """What its trees have gained, at or below its Tier."""
        reached = tier_at(who.level)
        return [
            name
            for tree in who.trees
            if (was := self.trees.get(name_key(tree))) is not None
            for name, tier in self._library.tree(tree).items()
            if tier <= reached < was.get(name, reached + 1) and not learning.held(who, name)
        ]


class Outdated(NamedTuple):
    name: str
    who: Creature | None  # The stash, the loot and the library have nobody.
    copies: list[tuple[Ability | Entry, str]]  # Each with its new line.
    due: list[str]


def outdated(member: Member, interaction: int) -> list[Outdated]:
    """As many as one action can update. Another tap takes the rest."""
    scene, change = member.scene, _Change(member, interaction)
    saved = scene.bestiary.with_a_line(change.may_touch) if change.lines else []
    found = [Outdated("the stash", None, [*change.outdated([*scene.stash])], [])]
    loot: list[Ability] = [each.item for each in scene.downtime.loot]
    found.append(Outdated("the loot", None, [*change.outdated(loot)], []))
    for kind in ("ability", "item") if any(kind == "condition" for kind, _ in change.lines) else ():
        shelf = scene.library(kind)
        for name in shelf.with_a_line(change.may_touch):
            if (line := change.newer(kind, name, shelf[name].does)) != shelf[name].does:
                found.append(Outdated(f"the library's {name}", None, [(shelf[name], line)], []))
    found = [each for each in found if each.copies]
    for who in chain(scene.creatures, (scene.bestiary[name] for name in saved)):
        copies = change.outdated([*who.abilities, *who.items])
        if (due := change.due(who)) or copies:
            name = who.name if who.id else f"the saved {who.name}"
            found.append(Outdated(name, who, [*copies], due))
        if len(found) >= limits.CHARACTERS:
            break
    return found[: limits.CHARACTERS]


@action("updating copies from the library", gm=True)
def update(member: Member, interaction: int) -> None:
    scene, found = member.scene, outdated(member, interaction)
    if not found:
        raise Stale(
            "Nothing is left to update, or that change is too old. "
            "/character ability add with only a name brings one sheet up to date."
        )
    for name, who, copies, due in found:
        with scene.visible_to("table" if name == "the stash" or (who and who.is_hero) else "actor"):
            for copy, line in copies:
                copy.does = line
                if isinstance(copy, Ability):
                    scene.say(who or name.capitalize(), f"'s {copy.name} now does: {line}")
            if who:
                learning.gain(scene, who, due)
    # A hero is named by its id, so that an erasure finds it.
    updated = [who if who and who.is_hero else name for name, who, *_ in found]
    scene.say("Updated ", *joined(updated, 25), ".", to="actor")
