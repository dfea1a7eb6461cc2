"""One person at a campaign: whom they can name, and whom they may act as."""

from collections.abc import Sequence
from functools import cached_property

from bot.rules import rounds
from bot.rules.creature import Creature
from bot.rules.game import Offer
from bot.rules.known import Known
from bot.rules.refusal import NoCharacter, Refusal, Stale
from bot.rules.scene import Scene
from bot.rules.text import choose, exact, fold, listed, read_name, split_list
from bot.storage.journal import Entry

PARTY, FOES = "party", "foes"


class Seat:
    def __init__(self, scene: Scene, user: int | None, channel: int = 0) -> None:
        self.scene = scene
        self.user = user
        self.channel = channel
        self.is_gm = user in scene.settings.gms
        self.entry: Entry | None = None  # The journal entry that the intent asked for.
        self.replaces: Seat | None = None  # The campaign that a new one would take the place of.
        self.rewound = False
        self.revealed = False
        self.erased: list[int] | None = None  # The characters of a person who is leaving.
        self.request: int | None = None  # The request whose message this action changed.

    @cached_property
    def known(self) -> Known:
        return Known(self.scene, self.user)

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

    def names(self) -> dict[str, list[Creature]]:
        """Each creature and group that this person can see."""
        visible = [each for each in self.scene.creatures if self.known.admits(each)]
        names = {each.name: [each] for each in visible}
        groups: dict[tuple[str, bool], list[Creature]] = {}
        for each in visible:
            if each.group and not each.gone:
                groups.setdefault((each.group, each.hidden), []).append(each)
        for (group, hidden), members in sorted(groups.items(), key=lambda item: item[0][1]):
            if not exact(group, names):
                names[group] = members
            elif hidden:
                names.setdefault(f"{group} (hidden)", members)
        return names

    def _named(self, text: str) -> list[Creature]:
        names = self.names()
        if found := exact(text, names):
            return found
        foes = [e for e in self.scene.combatants if not (e.in_party or e.gone or e.hidden)]
        sides = {PARTY: self.scene.party, "the party": self.scene.party, FOES: foes}
        plurals = {f"{name}s": found for name, found in names.items() if len(found) > 1}
        found = exact(text, sides | plurals)
        if found == []:
            raise Refusal(f"There is nobody in {PARTY if PARTY in fold(text) else FOES} now.")
        return found or choose(text, names, "creature")

    def targets(self, text: str | None) -> list[Creature]:
        """A comma-separated list of names, each once."""
        named = (each for name in split_list(text or "") for each in self._named(name))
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
        if self.is_gm and scene.combat and (place := scene.combat.current):
            members = rounds.able(scene, place)
            if members and members[0].player is None:
                return members
        active = scene.get(scene.settings.active.get(self.user or 0))
        if active and self.user in (active.owner, active.borrower):
            return [active]
        return self.mine[:1]

    def actors(self, who: str | None) -> Sequence[Creature]:
        if who:
            return self.own(self.some(who))
        if found := self.usual():
            return found
        if self.is_gm and self.scene.heroes:
            raise Refusal("Say whom this is for with who, since you have no character here.")
        raise NoCharacter("You have no character here yet. Pick one, or use /character create.")

    def actor(self, who: str | None) -> Creature:
        return one(self.actors(who))

    def offer(self, stamp: int, key: str) -> tuple[Offer, Sequence[Creature]]:
        """What a turn's control stands for, and who would do it."""
        if not (turn := self.known.turn(stamp)):
            raise Stale("That turn is over. /combat show has the present one.")
        members = self.own(self.scene.each(figure.id for figure in turn.figures))
        for offer in turn.offers:
            if offer.key == key:
                return offer, [each for each in members if self.scene.game.actions_left(each)]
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
