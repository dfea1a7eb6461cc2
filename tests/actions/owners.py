"""An erasure removes all that is the leaver's, and nothing of anyone else's."""

import re

from bot.actions.campaign import erasure
from bot.rules.engine.campaign import sessions
from bot.rules.state.events import Person
from bot.rules.state.facts import Fact
from bot.storage import journal
from tests.actions.direct_table import CAMPAIGN

TYPED = "of the gate"  # It follows a hero's name, in what someone typed.


class Owners:
    """Whose each hero is or last was, as seen from the table and not from what erasure keeps."""

    def __init__(self):
        self._heroes = {}

    def note(self, scene):
        self._heroes |= {hero.id: hero for hero in scene.heroes}

    def hold_an_erasure(self, table, user):
        theirs = {each for each, hero in self._heroes.items() if hero.owner == user}
        others = set(self._heroes) - theirs
        before = _of_others(table, user, theirs, others)
        table.act(user, erasure.erase)
        after = _of_others(table, user, theirs, others)
        lost = set(map(repr, before)) - set(map(repr, after))
        assert not lost, f"The erasure took what was another's: {lost}"
        stored = "\n".join(line for line in table.db.iterdump() if 'INTO "people"' not in line)
        # A name may stay where someone typed it, as in a note, or where it is a saved foe's too.
        own = (self._heroes[each].name for each in theirs)
        names = [f"{name}(?! {TYPED})" for name in own if not name.startswith("Wolf")]
        traces = re.findall(rf"\b{user}\b|{'|'.join(names) or '(?!)'}", stored)
        assert not traces, re.search(rf".{{0,150}}{traces[0]}(?! {TYPED}).{{0,60}}", stored)[0]


def _of_others(table, user, theirs, others):
    scene = table.scene
    found = [
        (hero.id, hero.owner, hero.name, hero.items) for hero in scene.heroes if hero.id in others
    ]
    found += [(key, row) for key, row in scene.rows.items() if key.startswith(("prep.", "macros"))]
    found += [*scene.stash, *(gm for gm in scene.settings.gms if gm != user)]
    for session in sessions.every(scene):
        found += [(session.number, note) for note in session.notes if note.author != user]
        found += [(session.number, e, session.heroes[e]) for e in others & set(session.heroes)]
    for entry in journal.recent(table.db, CAMPAIGN, 10_000):
        record = entry.record
        for event in record.events:
            named = {*event.subjects, *(word for word in event.words if isinstance(word, int))}
            is_their_button = theirs.intersection(getattr(event, "args", ()))
            if named & theirs or is_their_button or Person(user=user) in event.words:
                continue
            befell_another = isinstance(event, Fact) and event.subject in others
            if befell_another or (entry.actor != user and (event.words or event.subjects)):
                called = {each: record.names[each].name for each in named}
                found.append((entry.id, event.model_dump_json(), called))
    return found
