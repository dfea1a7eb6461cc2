"""Setting a scene on a battlefield, and reading what came of it."""

from bot.actions.play import battlefield
from bot.rules.engine.battlefield import positions
from bot.rules.state.events import Rolled
from tests.rules.table import one, some


def place(t, **places):
    """Such as `place(t, B="Ogre, Rat")`."""
    for zone, who in places.items():
        t.run(battlefield.place, who, zone)


def engage(t, who, foes):
    """They are brought to its zone, with no rule in between."""

    def rule(scene):
        for foe in some(scene, foes):
            zone = positions.zone_of(scene, one(scene, who))
            if positions.zone_of(scene, foe) != zone:
                positions.put(scene, foe, zone)
            positions.engage(scene, one(scene, who), foe)

    t.do(rule)


def attackers(played):
    """Who made each attack roll, in order."""
    return [played.names(each)[0] for each in played.all(Rolled) if each.purpose == "attack"]


def targets(t, key):
    """Whom that option of the turn's menu offers."""
    return [each.name for each in option.targets] if (option := t.menu().get(key)) else []


def price(t, key, target):
    return list(t.menu()[key].placed[t[target].id].price)


def moves(t):
    """The turn's moves, by label."""
    verbs = "Move", "Flee", "Disengage ", "Withdraw "
    return {each.label: each for each in t.menu().values() if each.label.startswith(verbs)}
