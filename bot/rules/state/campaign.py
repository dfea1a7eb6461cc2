"""What a campaign holds: its creatures, its fight, its questions and its preparation."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Generic, cast

from typing_extensions import TypeVar

from bot.rules.state import identity
from bot.rules.state.ability import Item
from bot.rules.state.choice import StoredChoice
from bot.rules.state.combat import Combat, InitiativeSlot
from bot.rules.state.creature import C, Creature
from bot.rules.state.downtime import Downtime
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.library import Entry, EntryKind
from bot.rules.state.prep import Squad
from bot.rules.state.request import Request
from bot.rules.state.rows import (
    BATTLEFIELD,
    ENCOUNTER,
    ENTRY_ROWS,
    PREP,
    REMOVED_FOE,
    SAVED_FOE,
    TREE,
    Rows,
)
from bot.rules.state.sessions import Session
from bot.rules.state.settings import Settings
from bot.rules.state.shapes import RowShapes
from bot.rules.state.working_copy import Prepared, WorkingCopy
from bot.text import plurals
from bot.text.refusal import Refusal

R = TypeVar("R", bound=HouseRules, default=HouseRules, covariant=True)


_SUMMONED = re.compile(r"summon \S+ ([^,;]+)")
_NOT_OF_A_FIGHT = (PREP, "sessions", "downtime")


def _foes_named_by(sheet: Creature) -> list[str]:
    """The one that it becomes, and each spelling of those that it summons."""
    lines = [each.does for each in (*sheet.abilities, *sheet.items)]
    lines += [effect.grants for effect in sheet.effects]
    summoned = {name for line in lines for name in _SUMMONED.findall(line)}
    names = [spelt for name in summoned for spelt in plurals.spellings(name)]
    return [sheet.becomes, *names] if sheet.becomes else names


class Campaign(WorkingCopy, Generic[C, R]):
    def __init__(self, shapes: RowShapes, rows: Rows) -> None:
        super().__init__(shapes, rows)
        self._creatures: dict[int | None, C | None] = {}

    def _forget(self) -> None:
        """Look-ups are kept between changes of a row, since they took a sixth of a forecast."""
        self._creatures.clear()
        for name in ("settings", "rules", "combat", "fight", "choices", "creatures"):
            vars(self).pop(name, None)
        self.note_combatants()

    def note_combatants(self) -> None:
        """Somebody has entered or left the order."""
        vars(self).pop("combatants", None)
        vars(self).pop("_sides", None)

    @cached_property
    def settings(self) -> Settings:
        return self.row("settings", lambda: Settings(name="Campaign"))

    @cached_property
    def rules(self) -> R:
        return cast(R, self.row("rules", self.shapes.house_rules))

    @cached_property
    def combat(self) -> Combat | None:
        return self.row("combat", lambda: None)

    @cached_property
    def choices(self) -> list[StoredChoice]:
        return self.row("choices", list)

    @property
    def requests(self) -> list[Request]:
        return self.row("requests", list)

    @property
    def macros(self) -> dict[str, str]:
        return self.row("macros", dict)

    @property
    def stash(self) -> list[Item]:
        """The party's shared pile."""
        return self.row("stash", list)

    @property
    def downtime(self) -> Downtime:
        return self.row("downtime", Downtime)

    @property
    def sessions(self) -> Session:
        return self.row("sessions", Session)

    @property
    def bestiary(self) -> Prepared[C]:
        return Prepared(self, SAVED_FOE)

    @property
    def removed_foes(self) -> Prepared[C]:
        """Each is named by the number that its squads hold."""
        return Prepared(self, REMOVED_FOE)

    @property
    def encounters(self) -> Prepared[list[Squad[Creature]]]:
        return Prepared(self, ENCOUNTER)

    @property
    def battlefields(self) -> Prepared[str]:
        """Of encounters, the ready-made ones too."""
        return Prepared(self, BATTLEFIELD)

    def library(self, kind: EntryKind) -> Prepared[Entry]:
        return Prepared(self, ENTRY_ROWS[kind])

    @property
    def trees(self) -> Prepared[dict[str, int]]:
        return Prepared(self, TREE)

    def saved_foe(self, name: str) -> C | None:
        """The saved foe itself, so a change to it is stored. Copy it to bring it into a fight."""
        return self.bestiary.get(name)

    def fight_rows(self, joining: Iterable[Creature] = ()) -> dict[str, str]:
        """The rows as they now are, to play a fight on elsewhere, which these sheets are joining.

        Of the preparation it has only the saved foes that someone there may become or summon.
        """
        now = {**self.rows, **self.changes()}
        rows = {key: row for key, row in now.items() if row and not key.startswith(_NOT_OF_A_FIGHT)}
        waves: list[Squad[Creature]] = self.combat.waves if self.combat else []
        sheets: list[Creature] = [*self.creatures, *joining]
        sheets += [wave.sheet for wave in waves if wave.sheet]
        for sheet in sheets:  # It grows, since those that it brings may bring others.
            for foe in filter(None, map(self.saved_foe, _foes_named_by(sheet))):
                if (key := f"{SAVED_FOE}:{foe.name}") not in rows:
                    rows[key] = self.shapes.dump(key, foe) or ""
                    sheets.append(foe)
        return rows

    @cached_property
    def fight(self) -> Combat:
        if self.combat is None:
            raise Refusal("There is no fight on. A GM opens one with /combat start.")
        return self.combat

    @property
    def holds_work(self) -> bool:
        """Whether anything is stored but its name and its GMs."""
        prepared = any(
            map(self.names_of, (SAVED_FOE, ENCOUNTER, BATTLEFIELD, *ENTRY_ROWS.values()))
        )
        # The open session's row may hold no more than someone's best roll.
        others = set(self.rows) - {"settings", "sessions"}
        return bool(prepared or others or self.sessions.notes)

    @property
    def waiting_on(self) -> int:
        """The stamp of the present wait, or 0 outside a fight."""
        return self.combat.stamp if self.combat else 0

    def get(self, creature: int | None) -> C | None:
        if creature not in self._creatures:
            self._creatures[creature] = self.row(f"creature:{creature}", lambda: None)
        return self._creatures[creature]

    def __getitem__(self, creature: int) -> C:
        found = self._creatures.get(creature) or self.get(creature)
        if found is None:
            raise KeyError(creature)
        return found

    def each(self, creatures: Iterable[int]) -> list[C]:
        """Those of the creatures that still exist."""
        known = self._creatures
        return [found for each in creatures if (found := known.get(each) or self.get(each))]

    @cached_property
    def creatures(self) -> Sequence[C]:
        return self.each(self.settings.roster)

    @property
    def identities(self) -> list[identity.Identity]:
        """Of `creatures`, without parsing those that have not been touched."""
        found = []
        for key in (f"creature:{each}" for each in self.settings.roster):
            if touched := self._parsed.get(key):
                found.append(identity.Identity.of(touched))
            elif key not in self._parsed and (row := self.rows.get(key)):
                found.append(identity.stored(row))
        return found

    @property
    def may_concentrate(self) -> bool:
        """Whether anything may hang on concentration, without parsing those not yet touched."""
        if any(e.ending for who in self._creatures.values() if who for e in who.effects):
            return True
        stored = (self.rows.get(f"creature:{each}", "") for each in self.settings.roster)
        return any('"held_by"' in row or '"concentrating"' in row for row in stored)

    @property
    def heroes(self) -> list[C]:
        return [creature for creature in self.creatures if creature.is_hero]

    @property
    def party(self) -> list[C]:
        """The heroes who are present and alive."""
        return [hero for hero in self.heroes if not hero.away and not hero.gone]

    @cached_property
    def combatants(self) -> Sequence[C]:
        """Whoever is in the fight, in the order they were made."""
        members = set(self.combat.members) if self.combat else set()
        return self.each(each for each in self.settings.roster if each in members)

    def side(self, in_party: bool) -> Sequence[C]:
        """The combatants who are with the party, or those who are against it."""
        return self._sides[in_party]

    @cached_property
    def _sides(self) -> dict[bool, list[C]]:
        return {side: [e for e in self.combatants if e.in_party == side] for side in (True, False)}

    def slot_of(self, creature: Creature) -> InitiativeSlot | None:
        return self.combat.slot_of(creature.id) if self.combat else None

    def is_hidden(self, slot: InitiativeSlot) -> bool:
        return self[slot.members[0]].hidden

    def under_way(self, creature: Creature) -> bool:
        """Whether it is in a fight that has begun."""
        return self.slot_of(creature) is not None and self.fight.round > 0

    def add(self, creature: Creature) -> None:
        if creature.id not in self.settings.roster:
            self.settings.roster.append(creature.id)
        self.put(f"creature:{creature.id}", creature)

    def delete(self, creature: Creature) -> None:
        self.settings.roster.remove(creature.id)
        self.put(f"creature:{creature.id}", None)
        self.choices[:] = [choice for choice in self.choices if choice.owner != creature.id]
        active = self.settings.active
        self.settings.active = {user: each for user, each in active.items() if each != creature.id}
        for request in self.requests:
            request.asked = [each for each in request.asked if each != creature.id]
            request.results.pop(creature.id, None)
