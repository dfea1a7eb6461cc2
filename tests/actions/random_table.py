"""A table that chooses at random, and holds each command and tap to the invariants."""

import random
from collections import deque
from functools import partial

from bot.rules.engine.core import targeting
from bot.rules.engine.player_view import PlayerView
from bot.views.kit.card import Link, Menu, decode
from tests.actions import invariants
from tests.actions.direct_table import DirectTable
from tests.actions.invariants import (
    GM,
    HIDDEN,
    PEOPLE,
    Move,
)

# Cancel belongs to the client's own cog, and building the next fight is too slow.
NOT_HERE = ("cancel", "nextfight")
MENU_OPENERS = ("offer", "use", "react", "more", "mine", "endturn", "adjust", "declare", "pickfor")


class RandomTable:
    def __init__(self, system, seed):
        self.system = system
        self.table = DirectTable(system, seed)
        self.game = self.table.game
        self.random = random.Random(f"moves {seed}")
        self.moves = []
        self.memory = invariants.Memory()
        self.recent = deque(maxlen=30)  # Controls that are still on screen, with who has them.
        self.scene = None

    def any(self, things):
        things = list(things)
        return self.random.choice(things) if things else None

    def one_in(self, times):
        return self.random.randrange(times) == 0

    def some_of(self, times=4, /, **choices):
        """Each option is given now and then, with its values in a random order."""
        given = (name for name in choices if self.one_in(times))
        return {name: self.random.sample(choices[name], len(choices[name])) for name in given}

    def stock_foe(self):
        return self.any(self.game.stock.foes[:7]).name

    def someone(self):
        return self.any(self.scene.creatures)

    def actor(self):
        """Most often whoever's turn it is."""
        slot = self.scene.combat and self.scene.combat.current
        return self.scene[self.any(slot.members)] if slot and not self.one_in(3) else self.someone()

    def name(self, who=None):
        """A creature's name, or now and then its group's."""
        who = who or self.someone()
        return who.group if who.group and not who.hidden and self.one_in(4) else who.name

    def two_names(self):
        """One of them may be whom a command aims at by default."""
        return [each.name for each in self.random.sample(self.scene.creatures, 2)]

    def targets(self, who):
        """Most often among those standing on the other side."""
        opposed = [] if self.one_in(4) else targeting.opponents(self.scene, who)
        return ", ".join(self.name(self.any(opposed)) for _ in range(self.any([1, 1, 1, 2])))

    def by(self, who):
        return GM if self.one_in(6) else who.player or GM

    def word(self, which, who=None):
        return self.any(PlayerView(self.scene, GM).words(which, who))

    def type(self, user, command, optional=None, *, override=False, **options):
        """Each of the `optional` options is given the first of its values."""
        given = options | {name: values[0] for name, values in (optional or {}).items()}
        typed = " ".join(f"{name}:{value}" for name, value in given.items() if value is not None)
        self.moves.append(
            f"{PEOPLE[user]}: /{command} {typed}{' (overridden)' if override else ''}"
        )
        if optional:
            attempt = partial(self.table.type, user, command, override=override)
            invariants.every_option_is_honoured_or_refused(self.table, attempt, given, optional)
        answer = self.table.type(user, command, given, override=override)
        if answer.refusal and user != GM and not any(word in typed for word in (HIDDEN, "(hid")):
            self.memory.hold_names(str(answer.refusal))
        return self.check(answer)

    def tap(self, user, control):
        """If a tap only opens a further menu, that is tapped too."""
        values, label = [], getattr(control, "label", "")
        if isinstance(control, Menu):
            items = self.random.sample(list(control.items), self.random.randint(1, control.most))
            values, label = [item.value for item in items], [item.label for item in items]
        self.moves.append(f"{PEOPLE[user]}: tap {decode(control.id)[0]} {label}")
        answer = self.check(self.table.tap(user, control.id, values))
        further = [each for each in answer.controls(user) if not isinstance(each, Link)]
        if not answer.result and further and decode(control.id)[0].startswith(MENU_OPENERS):
            return self.tap(user, self.any(further))
        return answer

    def check(self, answer):
        if answer.refusal:
            self.moves[-1] += f"  -> {answer.refusal}"
        for user, card in answer.sent:
            controls = card.plain().controls
            controls = [each for each in controls if not isinstance(each, Link)]
            self.recent += [(user, each) for each in controls if decode(each.id)[0] not in NOT_HERE]
        if answer.result:
            played = Move(answer, self.scene, self.table.scene)
            self.scene = played.after
            self.memory.check(self.table, played)
            for invariant in invariants.AFTER_EVERY_MOVE:
                invariant(self.table, played)
        return answer
