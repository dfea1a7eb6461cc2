"""What an action did, for those who tell of it."""

from dataclasses import dataclass, field

from bot.actions.core.action import Action, Origin
from bot.actions.core.journal_changes import JournalChange
from bot.rules.engine.core.game import Scene
from bot.rules.engine.player_view import PlayerView
from bot.rules.state.record import Record
from bot.storage.outbox import Owed


@dataclass
class ActionResult:
    """A committed action."""

    origin: Origin
    action: Action
    record: Record
    _scene: Scene
    guild: int
    moved: bool  # Play now waits for something else than it did.
    change: JournalChange | None = None
    changed: set[str] = field(default_factory=set)  # The keys of rows.
    warned: int = 0
    # Those that were open before, and whose results have changed.
    requests: list[int] = field(default_factory=list)
    paced: bool = False  # It set alarms.
    owed: list[Owed] = field(default_factory=list)
    _views: dict[int | None, PlayerView] = field(default_factory=dict)

    @property
    def channel(self) -> int:
        """Where the table is: here, or for an action from elsewhere, where its fight is."""
        fight = self.view().fight
        return self.origin.channel or (fight.channel if fight else self.origin.campaign)

    @property
    def has_secrets(self) -> bool:
        return any(event.audience != "table" for event in self.record.events)

    def view(self, user: int | None = None) -> PlayerView:
        if user not in self._views:
            self._views[user] = PlayerView(self._scene, user)
        return self._views[user]
