"""What is left of a journal entry when one person has erased their data."""

from dataclasses import dataclass

from bot.rules.state.events import Attacked, Person, Suggested
from bot.rules.state.facts import Fact, FightEnded
from bot.rules.state.record import AnyEvent, NameSnapshot, Record, Restored

SOMEONE = "Someone"


@dataclass
class Leaver:
    user: int
    creatures: set[int]
    other_heroes: set[int]
    entries: set[int]  # The journal entries of their own actions.

    def taken_from(self, record: Record, *, own: bool) -> Record:
        """Their lines go, and a line that only mentions them says "Someone".

        Of their `own` action, only what befell other people's characters stays. Only ids are
        looked at, so no text that anyone typed is ever changed.
        """
        events = [
            self._unnamed(event)
            for event in record.events
            if not self._is_theirs(event) and (not own or self._befell_another(event))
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
        if isinstance(event, Suggested) and self.creatures.intersection(event.args):
            return True
        named = [*event.subjects, *(part for part in event.words if not isinstance(part, str))]
        if not named:
            return False
        first = named[0]
        return first.user == self.user if isinstance(first, Person) else first in self.creatures

    def _befell_another(self, event: AnyEvent) -> bool:
        if isinstance(event, Fact):
            return event.subject in self.other_heroes
        return isinstance(event, FightEnded)

    def _unnamed(self, event: AnyEvent) -> AnyEvent:
        event, them = event.model_copy(), Person(user=self.user)
        event.words = ["a former member" if part == them else part for part in event.words]
        if isinstance(event, Restored):
            event.retold = self.taken_from(event.retold, own=event.entry in self.entries)
        return event
