"""Making a foe from labelled entries, which is what both a stat block and a row come down to."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from bot.rules.games.earthblood.notation import defenses
from bot.rules.games.earthblood.notation.attacks import scan_routines
from bot.rules.games.earthblood.notation.parts import ATTACKS, ENTRY, Routine
from bot.rules.games.earthblood.notation.phrases import (
    SIZE,
    SIZES,
    is_blank,
    masked,
    split_outside,
    tidy,
)
from bot.sheets.printed import distances, fifth_edition, specials, totals
from bot.sheets.printed.foe import SAVES, SCORES, Absent, PrintedFoe
from bot.text.cleaning import clean
from bot.text.refusal import Refusal
from bot.text.wording import quote


class Entry(NamedTuple):
    """`field` says how to read the text, and `label` is what the page called it."""

    field: str
    label: str
    text: str


_NUMBERS = ("hp", "ac", "touch", "flat_footed", "bab", "level", "fast_healing")
_NEEDED = ("hp", "ac", "touch", "flat_footed", "initiative", *SAVES, *SCORES)
ABILITY_HEADING = re.compile(
    r"(?i)([a-z][a-z' ,-]{1,45}?) ?\((?:ex|su|sp|ps)\b[a-z, ]{0,12}\)[:.]? ?"
)
# The run-on blocks of 3.5 adventures name the weapon last: `+9 melee (1d8+4, 2 claws)`.
_WEAPON_LAST = re.compile(
    r"(^|[,;] |\b(?:or|and) )([+-]\d[\d/+-]{0,30} (?:melee|ranged)(?: touch)?) "
    r"\(([^(),]{1,60}), ([^(),]{1,60}(?:\[[^()]{0,30})?)\)"
)

# Hero Lab puts a weapon's kind last, as a catalogue does: `Crossbow, Light +6`.
_KIND_LAST = re.compile(
    r"\b([a-z]{3,20}), (light|heavy|hand|composite|short|long|bastard|spiked|repeating)(?= [+-]\d)"
)
# A wrapped line that opens with a capital, as `Constitution damage` does, goes on from these.
_CUT_SHORT = re.compile(r" (?:of|and|an?|the|or)$")
_AREA = re.compile(r"(?i)\(recharge.{0,150}?foot (?:cone|line)")
_OF_THE_FIFTH_EDITION = re.compile(r"(?i)passive perception|(?:to hit|attack roll).{0,90}hit: ")


def make_foe(name: str, entries: Iterable[Entry]) -> PrintedFoe:
    """A refusal says why the entries are no foe: no hit points, or a wrong number."""
    draft = _Draft(name)
    for entry in entries:
        draft.add(entry)
    return draft.finish()


class _Draft:
    def __init__(self, name: str) -> None:
        self.values: dict[str, Any] = {}
        self.routines: list[Routine] = []
        self.single_attacks: list[Routine] = []
        self.worded_attacks: list[fifth_edition.Attack] = []
        self.reach: Entry | None = None
        self.is_fifth_edition = False
        self.changes: list[str] = []
        self.skills: dict[str, int] = {}
        self.abilities: dict[str, str] = {}
        self.notes: list[str] = []
        self.noted: list[tuple[str, str, str]] = []
        self.doubts: list[str] = []
        self.name = name

    def add(self, entry: Entry) -> None:
        if entry.field == "notes":
            self.notes += filter(None, map(clean, entry.text.splitlines()))
            return
        entry = entry._replace(text=tidy(entry.text).strip(" ,;|"))
        self.is_fifth_edition |= bool(_OF_THE_FIFTH_EDITION.search(entry.text[:200]))
        if entry.field in SCORES and entry.text.lower() in ("-", "ø", "n/a", "none"):
            self._set(entry, entry.field, Absent.SCORE)
        elif is_blank(entry.text):
            return
        elif entry.field == "note":
            self._note(entry)
        elif entry.field == "reach":
            self.reach = entry._replace(text=entry.text[:ENTRY])
        elif entry.field == "description":
            self._description(entry)
        elif entry.field == "doubtful" or len(entry.text) > ENTRY:
            self._doubt(entry, entry.text)
        else:
            _READERS[entry.field](self, entry, entry.text.lower())

    def _note(self, entry: Entry) -> None:
        note = f"{entry.label}: {entry.text}" if entry.label else entry.text
        if note not in self.notes[-1:]:
            self.notes.append(note)
            self.noted.append((entry.label, entry.field, entry.text[:ENTRY]))

    def _doubt(self, entry: Entry, *pieces: str) -> None:
        for piece in pieces:
            self.doubts.append(f"{entry.label} {quote(piece)}")
            self._note(entry)

    def _set(self, entry: Entry, field: str, value: object) -> None:
        """The first value stands, and one that disagrees with it is doubtful."""
        if value is not None and self.values.setdefault(field, value) != value:
            self._doubt(entry, entry.text)

    def _number(self, entry: Entry, text: str) -> str:
        """Set the entry's leading number, and return the text that follows it."""
        # A table's cell may repeat its row's label, and a bar or a stroke may end a number.
        text = re.sub(r"^(?:ac|hp|base|total|normal|max):? |(?<=\d) ?[/|](?= ?[a-z])", " ", text)
        text = text.strip()
        if found := totals.leading_number(text):
            self._set(entry, entry.field, found[0])
            return found[1]
        if entry.field in _NEEDED:
            raise Refusal(f"{entry.label} must be a whole number, not {quote(entry.text)}.")
        self._doubt(entry, entry.text)
        return ""

    def number(self, entry: Entry, text: str) -> None:
        if entry.field == "bab":
            text = text.replace("/", "; ", 1)  # A grapple bonus or later attacks follow.
        if self._number(entry, text):
            self._note(entry)

    def initiative(self, entry: Entry, text: str) -> None:
        """A mythic creature's is marked `+13M`, and `+13/-7` gives it a second turn."""
        if mythic := re.match(r"([+-]\d{1,2})(?:ma?\b)?(/[+-]\d{1,2}\b)?", text):
            text = mythic[1] + text[mythic.end() :]
            if mythic[2]:
                self._doubt(entry, entry.text)
        self.number(entry, text)

    def fast_healing(self, entry: Entry, text: str) -> None:
        if "(" in text:  # It holds only in some place or state.
            self._doubt(entry, entry.text)
        else:
            self.number(entry, text.removeprefix("fast healing "))

    def hit_points(self, entry: Entry, text: str) -> None:
        if not totals.leading_number(text) and totals.find_hit_points(text):
            self.hit_dice(entry, text)
            return
        left = re.match(r"(\d{1,4}) ?/ ?(\d{1,4})\b(?! ?/)", text)  # So many left, of so many.
        if left and int(left[1]) <= int(left[2]):
            text = text[left.start(2) :]
        rest = self._number(entry, text)
        dice, *qualities = split_outside(rest, r"[;,]|(?<=\)) ") or [""]
        if re.match(r"\(|each|\d+d\d", dice):
            self._dice(entry, dice)
            if re.sub(r"\d|\b(?:hd|each|plus)\b|[d()+;, /-]", "", dice):
                self._note(entry)
        else:
            qualities.insert(0, dice)
        # A foe on one line may have its attack next, with no label.
        rest = ", ".join(qualities)
        is_attack = re.match(r"[a-z\d][a-z ]{1,30} [+-]\d.{0,25}\dd\d", rest)
        self.add(Entry("full_attack" if is_attack else "qualities", entry.label, rest))

    def hit_dice(self, entry: Entry, text: str) -> None:
        hit_points = totals.find_hit_points(text)
        if len(re.findall(r"d\d[^()]{0,30}\((?:hp )?\d+(?: hp)?\)", text)) > 1:
            raise Refusal(
                "It gives several creatures' hit points, and nothing marks the columns. "
                "Copy the table from a web page, or paste one creature at a time."
            )
        if hit_points:
            self._set(entry, "hp", hit_points[0])
        if text.isdecimal() and len(text) <= 3:
            self._set(entry, "level", int(text))
        elif not self._dice(entry, text) or hit_points[1:]:
            self._note(entry)

    def _dice(self, entry: Entry, text: str) -> bool:
        formula, count = totals.find_hit_dice(text)
        self._set(entry, "hit_dice", formula)
        if count:
            self.values.setdefault("dice_count", count)
        return bool(formula or count)

    def armor_class(self, entry: Entry, text: str) -> None:
        touch, flat_footed, rest = totals.find_other_acs(self._number(entry, text))
        self._set(entry, "touch", touch)
        self._set(entry, "flat_footed", flat_footed)
        unread = None in (touch, flat_footed) and re.search(r"\d|touch|foot", masked(rest))
        if unread or re.search(r"\bor \d", rest):
            self._doubt(entry, entry.text)
        elif rest:
            self._note(entry)

    def saves(self, entry: Entry, text: str) -> None:
        saves, rest = totals.find_saves(text)
        if saves or not re.match("str|dex|con|int|wis|cha", text):
            self._set_all(entry, saves.items(), len(SAVES), rest)
        else:
            self.is_fifth_edition = True
            self._set_all(entry, totals.find_saves_by_score(text).items(), 0, text)

    def scores(self, entry: Entry, text: str) -> None:
        scores, rest = totals.find_scores(text)
        self._set_all(entry, scores.items(), len(SCORES), rest)
        self._set_all(entry, totals.find_saves_beside_scores(text).items(), 0, "")

    def _set_all(
        self, entry: Entry, values: Iterable[tuple[str, object]], expected: int, rest: str
    ) -> None:
        values = list(values)
        for field, value in values:
            self._set(entry, field, value)
        if len(values) < expected and (rest or not values):
            self._doubt(entry, entry.text)
        elif rest:
            self._note(entry)

    def size(self, entry: Entry, text: str) -> None:
        if size := re.search(rf"\b(?:{SIZE})\b", text):
            self._set(entry, "size", size[0])
        if text not in SIZES:
            self._note(entry)

    def speed(self, entry: Entry, text: str) -> None:
        if found := distances.find_speed(text):
            self.values.setdefault("speed", found[0])
            self.values.setdefault("flying", found[1])
        self._rest_of_distance(entry, is_read=bool(found))

    def _reach(self, entry: Entry) -> None:
        """A sheet has one reach, which is that of its first attack."""
        first = self.routines[0][0].name if self.routines else ""
        self.values["reach"] = distances.find_reach(entry.text.lower(), first)
        self._rest_of_distance(entry, is_read=self.values["reach"] is not None)

    def _rest_of_distance(self, entry: Entry, is_read: bool) -> None:
        if not is_read:
            self._doubt(entry, entry.text)
        elif not distances.PLAIN.fullmatch(entry.text):
            self._note(entry)

    def attacks(self, entry: Entry, text: str) -> None:
        # Slips that published pages make: `melee, (1d6)`, `(1d6)/x3`, and `/3` for `/x3`.
        text = re.sub(r"\)((?:/(?:x[2-4]|1\d-20)){1,2})", r"\1)", text)
        text = re.sub(r"(?<=\d)/([2-4])\)", r"/x\1)", text.replace(", (", " ("))
        text = _WEAPON_LAST.sub(r"\1\4 \2 (\3)", text)
        text = _KIND_LAST.sub(r"\2 \1", text)
        # Precision damage is plain damage that a critical hit does not multiply.
        text = re.sub(r"(?: ?\+| plus) ?(\d[\dd]{0,4}) precision(?: damage)?", r" plus \1", text)
        routines, unread = scan_routines(text, ranged=entry.field == "ranged")
        if unread and re.search(r" to hit|\d, \d+d\d", masked(text)) and self._in_words(text):
            self._note(entry)
            return
        (self.single_attacks if entry.field == "attack" else self.routines).extend(routines)
        self._doubt(entry, *unread)

    def _in_words(self, text: str) -> bool:
        """Read a list such as `Club +6, 2d8+4 bludgeoning`, if it is all like that."""
        multiattack = re.match(r"\(multiattack\):? ([^;]*);", text)
        pieces = split_outside(text[multiattack.end() if multiattack else 0 :], ";")
        attacks = list(filter(None, map(fifth_edition.read_attack, pieces)))
        if len(attacks) == len(pieces):
            self.worded_attacks += attacks
            self.abilities |= {"multiattack": multiattack[1].strip()} if multiattack else {}
        return len(attacks) == len(pieces)

    def skill_totals(self, entry: Entry, text: str) -> None:
        skills, says_more = totals.find_skills(text)
        self.skills |= skills
        if says_more:
            self._note(entry)

    def senses(self, entry: Entry, text: str) -> None:
        for skill, bonus in re.findall(r"\b(perception|listen|spot) ([+-]\d{1,3})\b", text):
            self.skills.setdefault(skill, int(bonus))
        self._note(entry)

    def qualities(self, entry: Entry, text: str) -> None:
        found, others = defenses.sort_qualities(entry.text)
        if others:
            self._note(entry._replace(text=", ".join(others)))
        for field, each in found:
            self.add(Entry(field, _DEFENSE_LABELS[field], each))

    def reduction(self, entry: Entry, text: str) -> None:
        text = re.sub(r"^(\d{1,2}) (?!or\b|and\b)(?=[a-z])", r"\1/", text)  # Hero Lab's.
        found, unread = defenses.scan_dr(text)
        self._extend("dr", found)
        self._doubt(entry, *unread)

    def resistances(self, entry: Entry, text: str) -> None:
        found, unread = defenses.scan_resistances(text)
        self.values["resist"] = found | self.values.get("resist", {})
        self._doubt(entry, *unread if found else [text])

    def kinds(self, entry: Entry, text: str) -> None:
        # Only some attacks are meant by `bludgeoning and piercing from nonmagical attacks`.
        if some := re.search(
            r"(?:bludgeoning|piercing|slashing)[a-z, ]* (?:from|that) [^;]*", text
        ):
            self._doubt(entry, some[0])
            text = text.replace(some[0], "")
        found, unread = defenses.scan_kinds(text)
        self._extend(entry.field, found)
        self._doubt(entry, *unread)

    def _extend(self, field: str, more: Iterable[object]) -> None:
        self.values[field] = tuple(dict.fromkeys([*self.values.get(field, ()), *more]))

    def regeneration(self, entry: Entry, text: str) -> None:
        found, unread = defenses.scan_regeneration(text)
        self._set(entry, "regeneration", found)
        self._doubt(entry, *unread)

    def special_attacks(self, entry: Entry, text: str) -> None:
        self._note(entry)
        for item in split_outside(text, r"[,;]|(?<=\)) "):
            if "breath weapon" in item.partition("(")[0]:
                self.abilities.setdefault("listed breath", item)
                if breath := specials.read_breath(item):
                    self._extend("breaths", [breath])

    def _description(self, entry: Entry) -> None:
        self._note(entry)
        if heading := ABILITY_HEADING.match(entry.text):
            self.abilities.setdefault(heading[1].lower(), entry.text[heading.end() : ENTRY])
        elif self.abilities and _CUT_SHORT.search(
            self.abilities[last := next(reversed(self.abilities))]
        ):
            self.abilities[last] = f"{self.abilities[last]} {entry.text}"[:ENTRY]
        elif "hp" not in self.values and (level := re.match(r"Level (\d\d?) [A-Z]", entry.text)):
            self.values.setdefault("class_level", int(level[1]))
        elif attack := fifth_edition.read_attack(entry.text[:ENTRY]):
            if "hit" in entry.text.lower() or not self.routines:
                self.worded_attacks.append(attack)
        elif trait := fifth_edition.TRAIT.match(entry.text):
            self._trait(trait[1].lower(), entry.text[:ENTRY])

    def _trait(self, name: str, text: str) -> None:
        """A paragraph that opens with its name, as the fifth edition's do."""
        if name.replace("-", "") == "multiattack":
            self.abilities.setdefault("multiattack", re.split(r"[.:] ", text, maxsplit=1)[1])
        elif "DC" in text and (re.search(r"\bbreath\b", name) or _AREA.search(text)):
            if breath := specials.read_breath(fifth_edition.as_printed_breath(text)):
                self._extend("breaths", [breath])
                self._note_poison("poison damage" in text.lower())
            else:
                self.doubts.append(f"Breath weapon {quote(text)}")
        elif re.search(
            r"(?i)\b(?:weapon|spell) attack:|attack roll:|\d to hit(?! with)", text[:120]
        ):
            self.doubts.append(quote(text))

    def _note_poison(self, has_some: bool) -> None:
        self.changes += ["its poison damage is dealt as plain damage"] * has_some

    def _add_worded_attacks(self) -> None:
        """A Multiattack comes first, and then each attack that it leaves out."""
        attacks = self.worded_attacks[:ATTACKS]
        written: list[str] = []
        if text := self.abilities.get("multiattack"):
            written, is_whole = fifth_edition.read_multiattack(text, attacks)
            self.doubts += [] if is_whole else [f"Multiattack {quote(text)}"]
        for attack in attacks:
            if not any(fifth_edition.written(attack) in each for each in written):
                written.append(fifth_edition.written(attack))
            self.doubts += [f"{attack.name}'s {quote(attack.rest)}"] if attack.rest else []
            self._note_poison(attack.has_poison)
        melee = [each for each in attacks if each.reach is not None]
        if first := min(melee, key=lambda each: " ".join(written).index(each.name), default=None):
            self.values["reach"] = first.reach
        if any(each.ranged and "range " in each.aim for each in attacks):
            self.changes.append("its ranged attacks have the usual range")
        for each in written:
            routines, unread = scan_routines(each)
            self.routines += routines
            self.doubts += map(quote, unread)

    def _read_abilities(self) -> None:
        """The paragraphs under a block add to what its entries said."""
        regeneration = self.values.get("regeneration")
        if regeneration and not regeneration.stopped_by:
            stop = specials.read_regeneration_stop(self.abilities.get("regeneration", ""))
            self.values["regeneration"] = replace(regeneration, stopped_by=stop)
        text = self.abilities.get("fast healing", "")
        if re.search(r"\bonly (?:if|wh|in\b)", text) and "fast_healing" in self.values:
            self.notes.append(f"Fast healing {self.values.pop('fast_healing')}")
            self.doubts.append(f"Fast healing {quote(text)}")
        text = self.abilities.get("breath weapon") or self.abilities.get("listed breath", "")
        if text and "breaths" not in self.values:
            if breath := specials.read_breath(text):
                self._extend("breaths", [breath])
            else:
                self.doubts.append(f"Breath weapon {quote(text)}")

    def _add_single_attacks(self) -> None:
        """3.5 prints one attack and then the full attack, which mostly repeats its weapons."""
        full = [attack for routine in self.routines for attack in routine]
        for routine in self.single_attacks:
            name = routine[0].name.removesuffix("s")
            alike = [each for each in full if each.name.startswith(name)]
            only_thrown_here = routine[0].ranged and not any(each.ranged for each in alike)
            if not alike or only_thrown_here:
                self.routines.append(routine)

    def finish(self) -> PrintedFoe:
        values = self.values
        if "hp" not in values:
            raise Refusal("It gives no hit points.")
        if values["hp"] < 1:
            raise Refusal(f"Its hit points must be at least 1, not {values['hp']}.")
        self._add_single_attacks()
        self._add_worded_attacks()
        self._read_abilities()
        if self.reach:
            self._reach(self.reach)
        values.setdefault("level", values.pop("dice_count", values.pop("class_level", None)))
        saves = {save: values.pop(save) for save in SAVES if save in values}
        scores = {score: values.pop(score) for score in SCORES if score in values}
        if self.is_fifth_edition:
            usual = totals.saves_from_scores(scores)
            saves = usual | saves
            values.setdefault("initiative", usual.get("ref"))
        return PrintedFoe(
            name=self.name,
            saves=saves,
            scores=scores,
            routines=tuple(dict.fromkeys(self.routines)),
            skills=self.skills,
            notes=tuple(self.notes),
            entries=tuple(self.noted),
            paragraphs=self.abilities,
            doubts=tuple(dict.fromkeys(self.doubts)),
            changes=tuple(dict.fromkeys(self.changes)),
            **values,
        )


_DEFENSE_LABELS = {
    "dr": "DR",
    "immune": "Immune",
    "vulnerable": "Vulnerable",
    "resist": "Resist",
    "regeneration": "Regeneration",
    "fast_healing": "Fast healing",
}
_READERS: dict[str, Callable[[_Draft, Entry, str], None]] = {
    **dict.fromkeys((*_NUMBERS, *SAVES, *SCORES), _Draft.number),
    **dict.fromkeys(("attack", "full_attack", "melee", "ranged"), _Draft.attacks),
    **dict.fromkeys(("immune", "vulnerable"), _Draft.kinds),
    "hp": _Draft.hit_points,
    "initiative": _Draft.initiative,
    "hit_dice": _Draft.hit_dice,
    "ac": _Draft.armor_class,
    "saves": _Draft.saves,
    "scores": _Draft.scores,
    "size": _Draft.size,
    "speed": _Draft.speed,
    "skills": _Draft.skill_totals,
    "senses": _Draft.senses,
    "qualities": _Draft.qualities,
    "dr": _Draft.reduction,
    "resist": _Draft.resistances,
    "regeneration": _Draft.regeneration,
    "fast_healing": _Draft.fast_healing,
    "special_attacks": _Draft.special_attacks,
}
