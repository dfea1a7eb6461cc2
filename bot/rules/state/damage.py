"""Harm on its way to a target, which a save may lessen."""

from bot.rules.state.model import Count, Id, Model, Name, Note


class PendingDamage(Model):
    name: Name
    source: Id | None = None
    amount: Count = 0  # Wounds or HP. A passed save halves it.
    type: Note = ""
    save: Note = ""
    dc: Count = 0
    tier: Count = 0
    leech: bool = False  # The source regains what the target loses.
    fells: bool = False  # A failed save leaves the target dying.
    sickens: Count = 0  # Rounds of being sickened on a failed save.
