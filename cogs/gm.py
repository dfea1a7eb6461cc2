"""`/gm`: the GM's desk."""

from typing import Literal

from bot.rules.creature import FoeRole
from bot.rules.model import Secret
from bot.rules.options import Attempt
from bot.storage import journal
from bot.table.intents import health, preparation, rolling
from bot.views import desk
from bot.views.card import Card, paged
from cogs import options
from cogs.base import Topic, control, group, slash
from cogs.call import Call

_LATELY = 30
_ENCOUNTER = ("The encounter's name", options.ENCOUNTER)


class Desk(Topic):
    gm = group("gm", "For the GM")
    bestiary = group("bestiary", "Saved foes", parent=gm)
    encounter = group("encounter", "Fights prepared in private", parent=gm)

    @slash(gm)
    async def screen(self, call: Call) -> None:
        """Every number, timer, pick, hidden foe and open choice, in private"""
        await self.open_screen(call)

    @control("screen")
    async def open_screen(self, call: Call) -> None:
        await call.reply(await self._screen(call, 0))

    @control("screens")
    async def screen_page(self, call: Call, page: int) -> None:
        await call.show(await self._screen(call, page))

    async def _screen(self, call: Call, page: int) -> Card:
        seat = await call.look()
        seat.require_gm("look behind the screen")
        self.services.courier.release(call.campaign, call.user)  # The screen says it all.
        recent = await self.services.database.run(journal.recent, call.campaign, _LATELY)
        return paged(desk.screen(call.campaign, seat.known, recent), page, call.campaign, "screens")

    @slash(
        gm,
        "set",
        field=("The value to change", options.topic("value")),
        value="3 and =-3 set it; +2 and -3 adjust it",
    )
    async def set_value(self, call: Call, targets: str, field: str, value: str) -> None:
        """Set any current value by hand"""
        await call.act(health.set_value(targets, field, value))

    @slash(
        gm, kind="A check, or a save", targets=("Who rolls. By default, the party", options.TARGETS)
    )
    async def request(
        self,
        call: Call,
        stat: str,
        kind: Literal["check", "save"] = "check",
        difficulty: str | None = None,
        targets: str | None = None,
        secret: Secret | None = None,
    ) -> None:
        """Ask the party to roll, on one button, gathered in one message"""
        attempt = Attempt.typed(stat=stat, kind=kind, difficulty=difficulty, secret=secret)
        await call.act(rolling.request(attempt, targets))

    @slash(gm, amount="Such as 3 rounds, 10 min or 2 hours")
    async def time(self, call: Call, amount: str) -> None:
        """Let time pass outside a fight: effects run out, and the dying tick"""
        await call.act(health.pass_time(amount))

    @slash(gm)
    async def revive(self, call: Call, targets: str) -> None:
        """Bring the fallen or the dead back to their feet"""
        await call.act(health.revive(targets))

    @slash(
        gm,
        kind="An encounter's premise, or an event born of Corruption",
        who=("Whose Corruption. By default, the most corrupted", options.WHO),
    )
    async def inspire(
        self,
        call: Call,
        kind: Literal["encounter", "corruption"] | None = None,
        who: str | None = None,
    ) -> None:
        """A story prompt, in private"""
        await call.act(preparation.inspire(kind, who))

    @slash(
        bestiary,
        "add",
        name="The foe's name. The same name again changes it",
        copy=("Start from this foe, saved or in the fight", options.FOE),
    )
    async def add_foe(
        self,
        call: Call,
        name: str,
        level: int | None = None,
        stats: str | None = None,
        role: FoeRole | None = None,
        copy: str | None = None,
    ) -> None:
        """Save a foe"""
        await call.act(preparation.save_foe(name, level, stats, role, copy))

    @slash(bestiary, "list")
    async def list_foes(self, call: Call) -> None:
        """Your saved foes, and the ready-made ones"""
        await self.bestiary_page(call, 0)

    @control("bestiary")
    async def bestiary_page(self, call: Call, page: int) -> None:
        seat = await call.look(prep=True)
        seat.require_gm("read the bestiary")
        saved, stock = seat.scene.prep.bestiary, seat.scene.game.stock.foes
        card = desk.bestiary(map(seat.known.sheet, saved), map(seat.known.sheet, stock))
        await call.show(paged(card, page, call.campaign, "bestiary"))

    @slash(bestiary, "remove", name=("The saved foe", options.SAVED_FOE))
    async def remove_foe(self, call: Call, name: str) -> None:
        """Remove a saved foe"""
        await call.act(preparation.remove_foe(name))

    @slash(encounter, "add", name=_ENCOUNTER, foe=("From the bestiary, or any name", options.FOE))
    async def add_to_encounter(
        self,
        call: Call,
        name: str,
        foe: str,
        count: int = 1,
        level: int | None = None,
        stats: str | None = None,
        role: FoeRole | None = None,
        hidden: bool = False,
    ) -> None:
        """Add foes to an encounter, making it if it is new"""
        await call.act(preparation.add_to_encounter(name, foe, count, level, stats, role, hidden))

    @slash(encounter, "list")
    async def list_encounters(self, call: Call) -> None:
        """Your prepared encounters"""
        await self.encounters_page(call, 0)

    @control("encounters")
    async def encounters_page(self, call: Call, page: int) -> None:
        seat = await call.look(prep=True)
        seat.require_gm("read the encounters")
        card = desk.encounters(seat.scene.prep.encounters)
        await call.show(paged(card, page, call.campaign, "encounters"))

    @slash(encounter, "remove", name=_ENCOUNTER, foe="Remove only these foes from it")
    async def remove_encounter(self, call: Call, name: str, foe: str | None = None) -> None:
        """Remove an encounter, or some of its foes"""
        await call.act(preparation.remove_encounter(name, foe))
