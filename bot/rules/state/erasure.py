"""What is left of a journal entry when one person has erased their data."""

import re
from dataclasses import dataclass
from functools import cached_property

from bot.rules.state.events import Attacked, DiceRolled, Person, PoolRolled, Rolled, Suggested, Term
from bot.rules.state.facts import Fact, FightEnded
from bot.rules.state.record import AnyEvent, NameSnapshot, Record, Restored

SOMEONE = "Someone"


@dataclass
class Leaver:
    user: int
    creatures: set[int]
    names: set[str]  # Every name that those creatures have had.
    entries: set[int]  # The journal entries of their own actions.

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        longest_first = sorted(self.names, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")

    def taken_from(self, record: Record, *, own: bool) -> Record:
        """Their lines go, and a line that only mentions them says "Someone".

        Of their `own` action, only what befell other people's characters stays.
        """
        events = [
            self._unnamed(event)
            for event in record.events
            if not self._is_theirs(event) and (not own or self._befell_another(event, record))
        ]
        left = record.only(events)
        left.names = {each: self._snapshot(each, name) for each, name in record.names.items()}
        return left

    def _snapshot(self, creature: int, name: NameSnapshot) -> NameSnapshot:
        if creature in self.creatures:
            return NameSnapshot(SOMEONE, None)
        return NameSnapshot(name.name, None) if name.player == self.user else name

    def _is_theirs(self, event: AnyEvent) -> bool:
        """Whether it is about them: they are its subject, or the first whom it names."""
        if isinstance(event, Attacked):
            return any({roll.attacker, roll.target} & self.creatures for roll in event.rolls)
        named = [*event.subjects, *(part for part in event.words if not isinstance(part, str))]
        if not named:
            return False
        first = named[0]
        return first.user == self.user if isinstance(first, Person) else first in self.creatures

    def _befell_another(self, event: AnyEvent, record: Record) -> bool:
        if isinstance(event, Fact):
            name = record.names.get(event.subject)
            return bool(name and name.player not in (None, self.user))
        return isinstance(event, FightEnded)

    def _unnamed(self, event: AnyEvent) -> AnyEvent:
        event = event.model_copy()
        event.words = [self._word(part) for part in event.words]
        if isinstance(event, Rolled | PoolRolled):
            event.notes = [self._text(note) for note in event.notes]
        if isinstance(event, Rolled):
            event.terms = self._terms(event.terms)
        elif isinstance(event, PoolRolled):
            event.sources = self._terms(event.sources)
        elif isinstance(event, DiceRolled):
            event.results = [e._replace(comment=self._text(e.comment)) for e in event.results]
        elif isinstance(event, Suggested):
            event.label = self._text(event.label)
        elif isinstance(event, Restored):
            event.retold = self.taken_from(event.retold, own=event.entry in self.entries)
        return event

    def _word(self, part: str | int | Person) -> str | int | Person:
        if isinstance(part, Person) and part.user == self.user:
            return "a former member"
        return self._text(part) if isinstance(part, str) else part

    def _terms(self, terms: list[Term]) -> list[Term]:
        return [term._replace(label=self._text(term.label)) for term in terms]

    def _text(self, text: str) -> str:
        return self._any_name.sub(SOMEONE, text)
