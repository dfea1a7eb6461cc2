"""A DirectTable that reads like a script: commands as people type them, and taps by label."""

import re

from bot.actions.campaign import campaigns
from bot.actions.core.action import Action, Origin
from bot.actions.runtime import runner
from bot.views.kit.card import Button, Menu
from bot.views.kit.markup import unmark
from tests.actions.direct_table import CAMPAIGN, DirectTable
from tests.actions.stored_table import ANA, BEN, GM


class TypedTable(DirectTable):
    """Ana and Ben each play a ready-made hero."""

    def __init__(self, system, anas, bens):
        super().__init__(system, seed=1)
        start = Action.of(campaigns.start, "Test").founding(self.game, None)
        runner.play(self.db, Origin(CAMPAIGN, GM, 1), start, self, 0)
        self.last = None
        self(ANA, "character create", template=anas)
        self(BEN, "character create", template=bens)

    def _shown(self, answer):
        self.last = answer
        return str(answer.refusal) if answer.refusal else unmark(answer.text(answer.user))

    def __call__(self, user, command, /, **options):
        """What they are shown, or the refusal."""
        return self._shown(self.type(user, command, options))

    def labels(self, user):
        return [each.label for each in self.last.controls(user) if isinstance(each, Button)]

    def press(self, user, label, on=None):
        """A button or a menu's item, `on` an earlier answer or else on the last."""
        for control in (on or self.last).controls(user):
            items = control.items if isinstance(control, Menu) else [control]
            for item in items:
                if re.fullmatch(label, item.label):
                    values = [item.value] if isinstance(control, Menu) else []
                    return self._shown(self.tap(user, control.id, values))
        raise AssertionError(f"Nothing is labelled {label}.")

    def begin(self, foe, *order):
        """To the first wait of a fight against that foe, with the order fixed."""
        self(GM, "combat start")
        self(GM, "combat add", name=foe)
        for number, name in enumerate(order):
            self(GM, "combat initiative", targets=name, count=str(20 - number))
        return self(GM, "combat begin")

    def __getitem__(self, name):
        return next(each for each in self.scene.creatures if each.name == name)
