"""Finding facts and rolls among the events of one step."""

from bot.rules.state.events import Happened


class Played:
    """What one step recorded, as the journal would give it back."""

    def __init__(self, record, drawn):
        self.record = record
        self.events = record.events
        self.drawn = drawn  # Every die, as its sides and its face.

    def all(self, kind, about=None, *, public=False):
        """Events of a kind. Of a foe's roll, which is recorded twice, only the GM's full copy."""
        found = [each for each in self.events if isinstance(each, kind)]
        if about:
            found = [each for each in found if about in self.names(each)]
        if public:
            return [each for each in found if each.audience == "table"]
        return [each for each in found if not getattr(each, "masked", False)]

    def one(self, kind, about=None, *, public=False):
        (found,) = self.all(kind, about, public=public)
        return found

    def happened(self, what):
        """The facts with this key in `data/sentences.toml`."""
        return [each for each in self.all(Happened) if each.what == what]

    def names(self, event):
        return [self.record.names[subject].name for subject in event.subjects]

    def who(self, kind):
        """Whom each event of a kind is about, in order."""
        return [self.names(each)[0] for each in self.all(kind)]

    @property
    def sides(self):
        return [sides for sides, _ in self.drawn]
