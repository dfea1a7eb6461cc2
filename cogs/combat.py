"""`/combat`."""

from bot.rules.creature import FoeRole
from bot.rules.known import Known
from bot.table.intents import deeds, fights
from bot.views import tracker, turn
from bot.views.card import Card, paged
from cogs import options
from cogs.base import Topic, control, group, slash
from cogs.call import Call


class Combat(Topic):
    combat = group("combat", "Run a fight")

    @slash(combat, encounter=("A prepared encounter", options.ENCOUNTER))
    async def start(self, call: Call, encounter: str | None = None) -> None:
        """GM: open a fight with the party, and post the tracker"""
        await call.act(fights.start(encounter))

    @slash(combat, name=("From the bestiary, or any name", options.FOE))
    async def add(
        self,
        call: Call,
        name: str,
        count: int = 1,
        level: int | None = None,
        stats: str | None = None,
        role: FoeRole | None = None,
        hidden: bool = False,
    ) -> None:
        """GM: bring in foes or allies"""
        await call.act(fights.add(name, count, level, stats, role, hidden))

    @slash(combat)
    async def begin(self, call: Call) -> None:
        """GM: start round 1"""
        await call.act(fights.begin())

    @slash(combat)
    async def proceed(self, call: Call) -> None:
        """GM: close whichever declarations are open"""
        await call.act(fights.proceed())

    @slash(combat)
    async def join(self, call: Call, who: str | None = None) -> None:
        """Bring a character into the fight"""
        await call.act(fights.join(who))

    @slash(combat)
    async def remove(self, call: Call, targets: str) -> None:
        """Take creatures out of the fight"""
        await call.act(fights.remove(targets))

    @slash(combat)
    async def unhide(self, call: Call, targets: str) -> None:
        """GM: show hidden foes to the table"""
        await call.act(fights.unhide(targets))

    @slash(combat, surprised="False takes the mark off again")
    async def surprise(self, call: Call, targets: str, surprised: bool = True) -> None:
        """GM: mark who is surprised, before the fight begins"""
        await call.act(fights.surprise(targets, surprised))

    @slash(
        combat,
        count="A fixed count for this fight, or roll to free it",
        bonus="Added to every initiative roll from now on",
    )
    async def initiative(
        self, call: Call, targets: str, count: str | None = None, bonus: int | None = None
    ) -> None:
        """GM: fix an initiative count, or give a lasting bonus"""
        await call.act(fights.set_initiative(targets, count, bonus))

    @slash(combat)
    async def show(self, call: Call) -> None:
        """The tracker and the present turn's controls, here at the bottom"""
        await self.order_page(call, 0)

    @control("order")
    async def order_page(self, call: Call, page: int) -> None:
        seat = await call.look()
        deeds.current(seat, None)
        known = Known(seat.scene)
        self.services.trackers.refresh(call.campaign, known, check=True)
        card = Card(tracker.lines(known), turn.now(call.campaign, known).controls)
        await call.show(paged(card, page, call.campaign, "order"))

    @slash(combat)
    async def end(self, call: Call) -> None:
        """GM: end the fight, with a recap"""
        await call.act(fights.end())

    @control("begin")
    async def press_begin(self, call: Call, stamp: int) -> None:
        await call.act(fights.begin(stamp))

    @control("proceed")
    async def press_proceed(self, call: Call, stamp: int) -> None:
        await call.act(fights.proceed(stamp))

    @control("end")
    async def press_end(self, call: Call, fight: int) -> None:
        await call.act(fights.end(fight))
