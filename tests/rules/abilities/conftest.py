from collections import Counter

import pytest

from bot.actions.play import abilities, items
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import using as engine
from bot.rules.state.facts import Damaged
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


_PLAIN = {
    "king": "level 3, slots 20, ac 10",
    "earthblood": "level 3, hp 40, ac 10, attack +0, damage 1",
}


@pytest.fixture(params=_PLAIN)
def either(request):
    """A fight not yet begun in each game, of Ana and Ben against an Ogre and an Imp.

    All are level 3, with AC 10 and no modifiers, and a hit deals 1. Unloaded dice fail any save.
    """
    table = Table(request.param)
    table.hero("Ana", _PLAIN[request.param])
    table.hero("Ben", _PLAIN[request.param])
    table.foe("Ogre", _PLAIN[request.param])
    table.foe("Imp", _PLAIN[request.param])
    return table


def in_its_words(t, line):
    """A line in Earthblood's words, as the table's game has them."""
    return (
        line
        if t.game.vocabulary.dice
        else line.replace("immediate", "reaction").replace("will", "mind")
    )


def teach(t, who, name, line):
    return t.give(who, name, in_its_words(t, line))


def hit(t, who, target, **options):
    return t.dice(d20=15).attack(who, target, by="override", **options)


def miss(t, who, target):
    return t.dice(d20=2).attack(who, target, by="override")


def passing(t):
    """The next save passes."""
    return t.dice(d20=20, d6=[6] * 6)


def burns(played):
    """The fire damage that each creature took."""
    found = Counter()
    for each in played.all(Damaged):
        if each.type == "fire":
            found[played.names(each)[0]] += each.amount
    return dict(found)


def react(t, who, which=0):
    return t.answer(who, t.offered(who)[which])
