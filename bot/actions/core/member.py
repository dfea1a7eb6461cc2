"""One person at a campaign: what they may know, and what they may do."""

from collections.abc import Sequence
from functools import cached_property

from bot.actions.core.forecast_batch import SeededDice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.library import Library
from bot.rules.engine.player_view import PlayerView
from bot.rules.state.creature import Creature
from bot.storage.journal import Journal
from bot.text.refusal import Refusal


class Member:
    def __init__(self, scene: Scene, user: int | None, journal: Journal, channel: int = 0) -> None:
        self.scene = scene
        self.user = user
        self.journal = journal  # It can be read only on the database's thread, as actions are run.
        self.channel = channel
        self.is_gm = user in scene.settings.gms

    @cached_property
    def view(self) -> PlayerView:
        return PlayerView(self.scene, self.user)

    @property
    def library(self) -> Library:
        return Library(self.scene, is_gm=self.is_gm)

    @property
    def mine(self) -> list[Creature]:
        heroes = self.scene.heroes if self.user else []
        return [hero for hero in heroes if self.user in (hero.owner, hero.borrower)]

    def on_a_copy(self) -> "Member":
        """To try something with no GM's leave and none of the table's dice, and keep nothing."""
        copy = Scene(self.scene.game, self.scene.rows, SeededDice(0), self.scene.stamp)
        return Member(copy, self.user, self.journal)

    def require_gm(self, to: str = "do that") -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {to}. /campaign info says who that is.")

    def require_gm_unless_solo(self, to: str = "use that") -> None:
        """In solo play, anyone with a hero moves the table on."""
        if not (self.scene.downtime.solo and self.mine):
            self.require_gm(to)

    def own(self, creatures: Sequence[Creature]) -> Sequence[Creature]:
        """The same creatures, provided that this person may act for them all."""
        for creature in creatures:
            if not self.view.runs(creature):
                raise Refusal(f"{creature.name} is not yours. Only its player or a GM can do that.")
        return creatures
