"""What an action did, for those who tell of it."""

from dataclasses import dataclass, field

from bot.actions.action import Action, Origin
from bot.actions.journal_changes import JournalChange
from bot.rules.engine.game import Scene
from bot.rules.engine.player_view import PlayerView
from bot.rules.state.record import Record


@dataclass
class ActionResult:
    """A committed action."""

    origin: Origin
    action: Action
    record: Record
    change: JournalChange | None
    changed: set[str]  # The keys of rows.
    guild: int
    warned: int
    moved: bool  # Play now waits for something else than it did.
    requests: list[int]  # Those that were open before, and whose results have changed.
    paced: bool  # It set alarms.
    _scene: Scene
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
