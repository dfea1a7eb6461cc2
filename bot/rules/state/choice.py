"""What is stored of every question that a rule has asked."""

from bot.rules.state.events import Audience
from bot.rules.state.model import Changeable, Id


class StoredChoice(Changeable):
    id: Id = 0  # New each time that it is asked, so that a double tap answers once.
    first: Id = 0  # Its first id, once it has had another.
    owner: Id
    audience: Audience = "table"  # Who sees what follows from it.
    for_gm: bool = False
    request: Id | None = None

    @property
    def public(self) -> bool:
        return self.audience == "table" and not self.for_gm
