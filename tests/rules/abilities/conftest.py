import pytest

from bot.actions.play import abilities, items
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import using as engine
from bot.rules.state.options import UseOptions
from tests.rules.table import Table, one, some


def give(self, who, name, does):
    return self.run(abilities.add, name, does, who)


def carry(self, who, name, count=1, does=""):
    return self.run(items.add, name, count, does, who)


def use(self, who, name, targets="", *, by="player", **options):
    def rule(scene):
        user = one(scene, who)
        usable = uses.named(scene, user, name)
        engine.use(scene, user, usable, some(scene, targets), UseOptions(**options))

    return self.do(rule, by=by)


def offer(self, name):
    """The present turn's option for that ability, if it has one."""
    return next((e for e in self.menu().values() if e.usable and e.usable.name == name), None)


@pytest.fixture(autouse=True)
def _with_abilities(monkeypatch):
    for method in (give, carry, use, offer):
        monkeypatch.setattr(Table, method.__name__, method, raising=False)


def ac(t, who):
    return next(g.value for g in t.game.summary.gauges(t.scene, t[who]) if g.name == "AC")


def picks(t, who):
    return [each.name for each in t.game.declarations.options(t.scene, t[who])]
