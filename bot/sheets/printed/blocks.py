"""Finding the stat blocks in a text: where each begins and ends, and what it is called.

A creature has one size, initiative, AC and hit points, so a new block begins where one of those
comes again.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.rules.games.earthblood.notation.phrases import masked
from bot.sheets.markup import BOLD, Heading
from bot.sheets.printed import labels, one_liners, tables, titles, values
from bot.sheets.printed.columns import with_damage
from bot.sheets.printed.draft import ABILITY_HEADING, Entry
from bot.sheets.printed.entries import make_foe
from bot.sheets.printed.foe import PrintedFoe
from bot.sheets.printed.labels import Label
from bot.sheets.printed.titles import SIZE_AND_TYPE
from bot.sheets.rows import ROWS, LeftOut
from bot.text.refusal import Refusal
from bot.text.wording import quote

_ONCE = frozenset(("size", "initiative", "ac", "hp", "hit_dice"))
_AGE_TABLE = re.compile(r"(?i)\s?age\s{1,2}size\s{1,2}hit dice")
_HIT_POINTS = re.compile(r"\b(?:HP|hp|Hit Points):? \d")
_POINTS = ("hp", "hit_dice")
_AC = re.compile(r"\b(?:AC|Armou?r Class):? \d")
_TOO_MANY = f"That holds more than {ROWS:,} stat blocks. Send it in parts."
_ONLY_DEFENSES = frozenset(("ac", "hp", "description", "notes"))


@dataclass
class _Block:
    """Its numbers stand from `first` to `last`, and its name on the line `title`."""

    first: int
    last: int
    fields: set[str]
    title: int | None = None

    @staticmethod
    def of(numbers: list[tuple[int, set[str]]]) -> "_Block":
        fields = {field for _, each in numbers for field in each}
        return _Block(numbers[0][0], numbers[-1][0], fields)

    @property
    def top(self) -> int:
        return self.first if self.title is None else self.title


def read_blocks(lines: list[str], name: str = "") -> Iterator[PrintedFoe | LeftOut]:
    """Each creature in the lines, in order, or why it was left out.

    `name` is the note's own, for a first block that has none.
    """
    page = _Page(lines)
    creatures = list(islice(page.creatures(name), ROWS + 1))
    if len(creatures) > ROWS:
        raise Refusal(_TOO_MANY)
    has_whole = any(
        each.field in ("saves", "scores") for _, entries in creatures for each in entries
    )
    for number, (called, entries) in enumerate(creatures, 1):
        try:
            foe = make_foe(called, with_damage(entries))
            if has_whole and _is_fragment(entries) and not foe.routines:
                raise Refusal(
                    "It gives only AC and hit points, so it may be an object or part of another "
                    "block. If it is a foe, paste it by itself."
                )
            yield foe
        except Refusal as refusal:
            yield LeftOut.block(number, called, str(refusal))
    for text in islice(page.strays(), ROWS):
        yield LeftOut(quote(text), "I could not tell whose AC and hit points those are.")
    if any(map(_AGE_TABLE.match, lines)):
        yield LeftOut.block(
            len(creatures) + 1,
            "dragons by age",
            "A table of ages gives no attack routine or damage. Paste one dragon's whole block.",
        )


def _is_fragment(entries: list[Entry]) -> bool:
    """A door's numbers, say, or those of a barbarian in a rage."""
    return _ONLY_DEFENSES.issuperset(each.field for each in entries if each.label)


class _Page:
    def __init__(self, lines: list[str]) -> None:
        upright = tables.with_listed_attacks(list(tables.upright(lines)))
        parts = (part for line in upright for part in one_liners.named(line))
        parts = (part for line in parts for part in tables.between_bars(line))
        self.lines = [line for part in parts for line in one_liners.unfolded(part)]
        self.opens = [self._opening(n) for n in range(len(self.lines))]
        self.blocks = self._blocks()

    def _after(self, n: int) -> str:
        return next(filter(None, self.lines[n + 1 : n + 3]), "")

    def _opening(self, n: int) -> Label | None:
        line, above = self.lines[n], self.lines[n - 1] if n else ""
        if above.count("(") > above.count(")") and line.count(")") > line.count("("):
            return None  # It is within a bracket that the line above opened.
        if SIZE_AND_TYPE.match(line.lstrip("\t")) and not self._is_name(n):
            return Label("size", "Type", 0, 0)
        return labels.opening(line, self._after(n)) if line else None

    def _is_name(self, n: int) -> bool:
        """Large Elemental may be a name, and not a size and a type."""
        line = self.lines[n]
        is_heading = isinstance(line, Heading) and line.level < BOLD
        return is_heading or bool(titles.RATING.search(line) and not re.search("[;,(]", line))

    def _numbers(self) -> Iterator[tuple[int, set[str]]]:
        """Each line that gives any of what a creature has once, and which those are."""
        in_other_statistics = False
        for n, (line, label) in enumerate(zip(self.lines, self.opens, strict=True)):
            opens = label.field if label else ""
            if not line or opens in ("size", "str") or titles.RATING.search(line):
                in_other_statistics = False
            in_other_statistics |= opens == "other statistics"
            if not label or in_other_statistics or ABILITY_HEADING.match(line):
                continue
            found = [label]
            if opens in (*_ONCE, "section") or one_liners.NUMBER.search(line):
                found += labels.later(line, label.end, self._after(n))
            if not line[label.end :].strip() and any(self.opens[n + 1 : n + 2]):
                continue  # It only heads the labels under it.
            if fields := {each.field for each in found} & _ONCE:
                yield n, fields

    def _has_title(self, start: int, end: int) -> bool:
        """Whether anything between those two lines may be a name."""
        between = zip(self.lines[start + 1 : end], self.opens[start + 1 : end], strict=True)
        return any(
            label.field == "name"
            if label
            else titles.is_title(line) and not re.search(r"\+\d", line)
            for line, label in between
        )

    def _groups(self) -> Iterator[_Block]:
        group: list[tuple[int, set[str]]] = []
        seen: set[str] = set()
        for n, fields in self._numbers():
            if fields & seen and n > group[-1][0] + (len(seen) == 1):
                kept = self._own(group, n)
                yield _Block.of(group[:kept])
                group = group[kept:]
                seen = {field for _, each in group for field in each}
            group.append((n, fields))
            seen |= fields
        if group:
            yield _Block.of(group)

    def _own(self, group: list[tuple[int, set[str]]], repeat: int) -> int:
        """How many are its own, since the next block may open with values that this one lacks."""
        at = [*(n for n, _ in group), repeat]
        kept = len(group)
        while kept > 1 and group[kept - 1][1].isdisjoint(("ac", "hp")):
            if self._has_title(at[kept - 1], at[kept]):
                break
            kept -= 1
        above = self.lines[at[kept - 1] : at[kept]]
        is_apart = any(isinstance(line, Heading) for line in above)
        return kept if is_apart or self._has_title(at[kept - 1], at[kept]) else len(group)

    def _blocks(self) -> list[_Block]:
        """A lone number in a paragraph is no block, unless it stands under a name."""
        blocks: list[_Block] = []
        groups = list(islice(self._groups(), 2 * ROWS))
        if len(groups) == 2 * ROWS:
            raise Refusal(_TOO_MANY)
        for block in groups:
            start = blocks[-1].last + 1 if blocks else 0
            above = range(max(start, block.first - 300), block.first)
            if not blocks:  # A name is above the scores, whatever heading comes between.
                scores = (n for n in above if (label := self.opens[n]) and label.field == "str")
                above = range(above.start, next(scores, block.first))
            block.title = titles.find_name(self.lines, self.opens, above)
            is_named = block.title is not None and (
                sum(map(bool, self.lines[block.title : block.first])) <= 2
                and (block.title == 0 or not self.lines[block.title - 1])
                and re.search(r"\d" if "size" not in block.fields else "", self.lines[block.first])
            )
            if len(block.fields) > 1 or is_named:
                blocks.append(block)
        return blocks

    def strays(self) -> Iterator[str]:
        """Lines with an AC and hit points that are in no block's numbers, and may be a foe's."""
        taken = {n for block in self.blocks for n in range(block.first, block.last + 1)}
        lacking = {block.last for block in self.blocks if block.fields.isdisjoint(_POINTS)}
        for n, line in enumerate(self.lines if self.blocks else ()):
            if n in taken or n - 1 in lacking or not _HIT_POINTS.search(masked(line)):
                continue
            near = range(max(0, n - 2), min(n + 3, len(self.lines)))
            text = " ".join(self.lines[each] for each in near if each not in taken)
            is_its_own = re.search(r"(?i)statistics|\((?:ex|su)\)", text)
            if _AC.search(masked(text)) and not is_its_own and text.count(")") <= text.count("("):
                yield text.strip()

    def _end(self, block: _Block, limit: int) -> int:
        """A heading as high as the block's own ends it, unless that is one of its sections."""
        title = self.lines[block.top]
        if isinstance(title, Heading) and title.level < BOLD:
            for n in range(block.last + 1, limit):
                line = self.lines[n]
                is_as_high = isinstance(line, Heading) and line.level <= title.level
                if is_as_high and not self.opens[n] and titles.is_title(line):
                    return n
        return limit

    def creatures(self, name: str) -> Iterator[tuple[str, list[Entry]]]:
        blocks = self.blocks
        summary: tuple[str, list[Entry]] | None = None
        for block, limit in zip(
            blocks, [*(b.top for b in blocks[1:]), len(self.lines)], strict=False
        ):
            found = self._read(block, self._end(block, limit), name if block is blocks[0] else "")
            if not blocks[1:]:  # What stands above a page's one creature is about it.
                above = (Entry("note", "", line) for line in self.lines[: block.top])
                found[0][1].extend(above)
            # A note may open with a box that gives the AC and hit points of the block below it.
            if summary and found[0][0] in ("", summary[0]) and not _is_fragment(found[0][1]):
                found[0] = summary[0], found[0][1] + summary[1]
            elif summary:
                yield summary
            summary = found.pop() if _is_fragment(found[-1][1]) else None
            yield from found
        if summary:
            yield summary

    def _read(self, block: _Block, end: int, name: str) -> list[tuple[str, list[Entry]]]:
        body = [n for n in range(block.top, end) if n != block.title]
        title = name
        if block.title is not None:
            label = self.opens[block.title]
            title = self.lines[block.title]
            title = title[label.end :] if label and label.marked else title
        above = [n for n in range(block.top, block.first) if self.lines[n]][-1:]
        names = "".join(self.lines[n] for n in above if not self.opens[n])
        if tables.is_names(names, self.lines[block.first]):
            body = [n for n in body if n not in above]
        else:
            names = ""
        entries = values.read([self.lines[n] for n in body], [self.opens[n] for n in body])
        return tables.columns(title, names, entries)
