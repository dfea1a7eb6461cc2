"""One person at a campaign: whom they can name, and whom they may act as."""

import re
from collections.abc import Sequence
from functools import cached_property

from bot.rules.engine import rounds
from bot.rules.engine.game import Scene
from bot.rules.engine.menus import TurnOption
from bot.rules.engine.player_view import PlayerView
from bot.rules.state.creature import Creature
from bot.storage.journal import Entry
from bot.text.cleaning import fold, plain
from bot.text.names import choose, exact, find, read_name, split_list
from bot.text.refusal import NoCharacter, Refusal, Stale
from bot.text.wording import listed, quote

PARTY, FOES = "party", "foes"


Names = dict[str, list[int]]


class Member:
    def __init__(self, scene: Scene, user: int | None, channel: int = 0) -> None:
        self.scene = scene
        self.user = user
        self.channel = channel
        self.is_gm = user in scene.settings.gms
        self.entry: Entry | None = None  # The journal entry that the intent asked for.
        self.replaces: Member | None = None  # The campaign that a new one would take the place of.
        self.rewound = False
        self.revealed = False
        self.erased: list[int] | None = None  # The characters of a person who is leaving.
        self.request: int | None = None  # The request whose message this action changed.

    @cached_property
    def known(self) -> PlayerView:
        return PlayerView(self.scene, self.user)

    def require_gm(self, deed: str = "do that") -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {deed}. /campaign info says who that is.")

    def rewind(self) -> None:
        """Go on from the rows as they were before `entry`."""
        assert self.entry
        old = self.scene
        rows = {key: row for key, row in {**old.rows, **self.entry.before}.items() if row}
        self.scene = Scene(old.game, rows, old.dice, old.stamp)
        self.rewound = True

    def names(self) -> Names:
        """Each creature and group that this person can see."""
        visible = [each for each in self.scene.outlines if self.is_gm or not each.hidden]
        names = {each.name: [each.id] for each in visible}
        groups: dict[tuple[str, bool], list[int]] = {}
        for each in visible:
            if each.group and each.group != each.name and each.life not in GONE:
                groups.setdefault((each.group, each.hidden), []).append(each.id)
        for (group, hidden), members in sorted(groups.items(), key=lambda item: item[0][1]):
            if not exact(group, names):
                names[group] = members
            elif hidden:
                names.setdefault(f"{group} (hidden)", members)
        return names

    def _special(self, text: str) -> list[Creature] | None:
        """A side, oneself, or the characters of a member who is mentioned."""
        scene, word = self.scene, fold(text).removeprefix("the")
        if mention := re.fullmatch(r"<@!?([0-9]{1,20})>", text):
            return [hero for hero in scene.party if hero.player == int(mention[1])]
        if word == FOES:
            return [e for e in scene.combatants if not (e.in_party or e.gone or e.hidden)]
        if word == PARTY:
            return [hero for hero in scene.party if scene.slot_of(hero)] or scene.party
        return self.usual() if word in ("me", "self") else None

    def _named(self, text: str, names: Names) -> list[Creature]:
        plurals = {f"{name}s": ids for name, ids in names.items() if len(ids) > 1}
        if ids := names.get(text) or exact(text, names) or exact(text, plurals):
            return self.scene.each(ids)
        if (found := self._special(text)) is not None:
            if not found:
                raise Refusal(f"{quote(text)} stands for nobody now.")
            return found
        parts = re.split("(?i) (?:and|&) ", text)
        if span := re.fullmatch(r"(.+?) ?(\d{1,3}) ?(?:-|to) ?(\d{1,3})", plain(text)):
            low, high = sorted((int(span[2]), int(span[3])))
            parts = [f"{span[1]} {number}" for number in range(low, high + 1)]
        if parts != [text] and not find(text, names, "creature"):
            return self._each(parts, names)
        return self.scene.each(choose(text, names, "creature"))

    def _each(self, parts: list[str], names: Names) -> list[Creature]:
        found: list[Creature] = []
        for part in parts:
            # In "Rat 5, 6", the 6 is a rat too.
            bare = found and found[-1].group and part[:1].isdigit() and not exact(part, names)
            found += self._named(f"{found[-1].group} {part}" if bare else part, names)
        return found

    def targets(self, text: str | None) -> list[Creature]:
        """A comma-separated list of names, each once."""
        parts = split_list(text or "")
        named = self._each(parts, self.names()) if parts else []
        return list({each.id: each for each in named}.values())

    def some(self, text: str) -> list[Creature]:
        if not (found := self.targets(text)):
            raise Refusal("Name at least one creature, or party.")
        return found

    def own(self, creatures: Sequence[Creature]) -> Sequence[Creature]:
        for creature in creatures:
            if not self.known.runs(creature):
                raise Refusal(f"{creature.name} is not yours. Only its player or a GM can do that.")
        return creatures

    @property
    def mine(self) -> list[Creature]:
        return [h for h in self.scene.heroes if self.user in (h.owner, h.borrower) and self.user]

    def usual(self) -> list[Creature]:
        """Whom this person is when they name nobody: on a foe's turn, a GM is that foe."""
        scene = self.scene
        if self.is_gm and scene.combat and (slot := scene.combat.current):
            members = rounds.able(scene, slot)
            if members and members[0].player is None:
                return members
        active = scene.get(scene.settings.active.get(self.user or 0))
        if active and self.user in (active.owner, active.borrower):
            return [active]
        return self.mine[:1]

    def actors(self, who: str | None) -> Sequence[Creature]:
        if who and fold(who) == PARTY and self.scene.party:
            return self.own(self.scene.party)  # As targets, it is only those in the fight.
        if who:
            return self.own(self.some(who))
        if found := self.usual():
            return found
        if self.is_gm and self.scene.heroes:
            raise Refusal("Say whom this is for with who, since you have no character here.")
        raise NoCharacter("You have no character here yet. Pick one, or use /character create.")

    def actor(self, who: str | None) -> Creature:
        return one(self.actors(who))

    def offer(self, stamp: int, key: str) -> tuple[TurnOption, Sequence[Creature]]:
        """What a turn's control stands for, and who would do it."""
        if not (turn := self.known.turn(stamp)):
            raise Stale("That turn is over. /combat show has the present one.")
        members = self.own(self.scene.each(figure.id for figure in turn.figures))
        for offer in turn.offers:
            if offer.key == key:
                return offer, rounds.ready(self.scene, members)
        raise Stale("That is no longer possible this turn. End the turn, or type the command.")

    def check_free(self, name: str, but: Creature | None = None) -> str:
        """A name that nobody in sight has."""
        name = read_creature_name(name)
        for each in self.scene.creatures:
            if (
                each is not but
                and not each.hidden
                and fold(name) in (fold(each.name), fold(each.group or ""))
            ):
                raise Refusal(f"There is already someone called {each.name}. Choose another name.")
        return name


def read_creature_name(text: str) -> str:
    name = read_name(text)
    if fold(name) in (PARTY, "theparty", FOES) or fold(name).endswith("(hidden)"):
        raise Refusal(f"{name} has a meaning of its own in targets. Choose another name.")
    return name


def one(creatures: Sequence[Creature]) -> Creature:
    if len(creatures) > 1:
        raise Refusal(
            f"That is for one at a time. Which: {listed((c.name for c in creatures), 'or')}?"
        )
    return creatures[0]
