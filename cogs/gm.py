"""`/gm`: the GM's desk."""

from typing import Literal

from bot.actions import health, preparation, rolling
from bot.rules.state.creature import FoeRole
from bot.rules.state.model import Secret
from bot.rules.state.options import CheckOptions
from bot.storage import journal
from bot.views import desk
from bot.views.card import Card, paged
from cogs import options
from cogs.base import BaseCog, control, group, slash
from cogs.context import CommandContext

_LATELY = 30
_ENCOUNTER = ("The encounter's name", options.ENCOUNTER)


class Gm(BaseCog):
    gm = group("gm", "For the GM")
    bestiary = group("bestiary", "Saved foes", parent=gm)
    encounter = group("encounter", "Fights prepared in private", parent=gm)

    @slash(gm)
    async def screen(self, ctx: CommandContext) -> None:
        """Every number, timer, pick, hidden foe and open choice, in private"""
        await self.open_screen(ctx)

    @control("screen")
    async def open_screen(self, ctx: CommandContext) -> None:
        await ctx.reply(await self._screen(ctx, 0))

    @control("screens")
    async def screen_page(self, ctx: CommandContext, page: int) -> None:
        await ctx.show(await self._screen(ctx, page))

    async def _screen(self, ctx: CommandContext, page: int) -> Card:
        member = await ctx.look()
        member.require_gm("look behind the screen")
        self.services.sender.release(ctx.campaign, ctx.user)  # The screen says it all.
        recent = await self.services.database.run(journal.recent, ctx.campaign, _LATELY)
        return paged(desk.screen(ctx.campaign, member.view, recent), page, ctx.campaign, "screens")

    @slash(
        gm,
        "set",
        field=("The value to change", options.word_list("value")),
        value="3 and =-3 set it; +2 and -3 adjust it",
    )
    async def set_value(self, ctx: CommandContext, targets: str, field: str, value: str) -> None:
        """Set any current value by hand"""
        await ctx.act(health.set_value, targets, field, value)

    @slash(
        gm, kind="A check, or a save", targets=("Who rolls. By default, the party", options.TARGETS)
    )
    async def request(
        self,
        ctx: CommandContext,
        stat: str,
        kind: Literal["check", "save"] = "check",
        difficulty: str | None = None,
        targets: str | None = None,
        secret: Secret | None = None,
    ) -> None:
        """Ask the party to roll, on one button, gathered in one message"""
        attempt = CheckOptions.typed(stat=stat, kind=kind, difficulty=difficulty, secret=secret)
        await ctx.act(rolling.request, attempt, targets)

    @slash(gm, amount="Such as 3 rounds, 10 min or 2 hours")
    async def time(self, ctx: CommandContext, amount: str) -> None:
        """Let time pass outside a fight: effects run out, and the dying tick"""
        await ctx.act(health.pass_time, amount)

    @slash(gm)
    async def revive(self, ctx: CommandContext, targets: str) -> None:
        """Bring the fallen or the dead back to their feet"""
        await ctx.act(health.revive, targets)

    @slash(
        gm,
        kind="An encounter's premise, or an event born of Corruption",
        who=("Whose Corruption. By default, the most corrupted", options.WHO),
    )
    async def inspire(
        self,
        ctx: CommandContext,
        kind: Literal["encounter", "corruption"] | None = None,
        who: str | None = None,
    ) -> None:
        """A story prompt, in private"""
        await ctx.act(preparation.inspire, kind, who)

    @slash(
        bestiary,
        "add",
        name="The foe's name. The same name again changes it",
        copy=("Start from this foe, saved or in the fight", options.FOE),
    )
    async def add_foe(
        self,
        ctx: CommandContext,
        name: str,
        level: int | None = None,
        stats: str | None = None,
        role: FoeRole | None = None,
        copy: str | None = None,
    ) -> None:
        """Save a foe"""
        await ctx.act(preparation.save_foe, name, level, stats, role, copy)

    @slash(bestiary, "list")
    async def list_foes(self, ctx: CommandContext) -> None:
        """Your saved foes, and the ready-made ones"""
        await self.bestiary_page(ctx, 0)

    @control("bestiary")
    async def bestiary_page(self, ctx: CommandContext, page: int) -> None:
        member = await ctx.look(prep=True)
        member.require_gm("read the bestiary")
        saved, stock = member.scene.prep.bestiary, member.scene.game.stock.foes
        card = desk.bestiary(map(member.view.sheet, saved), map(member.view.sheet, stock))
        await ctx.show(paged(card, page, ctx.campaign, "bestiary"))

    @slash(bestiary, "remove", name=("The saved foe", options.SAVED_FOE))
    async def remove_foe(self, ctx: CommandContext, name: str) -> None:
        """Remove a saved foe"""
        await ctx.act(preparation.remove_foe, name)

    @slash(encounter, "add", name=_ENCOUNTER, foe=("From the bestiary, or any name", options.FOE))
    async def add_to_encounter(
        self,
        ctx: CommandContext,
        name: str,
        foe: str,
        count: int = 1,
        level: int | None = None,
        stats: str | None = None,
        role: FoeRole | None = None,
        hidden: bool = False,
    ) -> None:
        """Add foes to an encounter, making it if it is new"""
        await ctx.act(preparation.add_to_encounter, name, foe, count, level, stats, role, hidden)

    @slash(encounter, "list")
    async def list_encounters(self, ctx: CommandContext) -> None:
        """Your prepared encounters"""
        await self.encounters_page(ctx, 0)

    @control("encounters")
    async def encounters_page(self, ctx: CommandContext, page: int) -> None:
        member = await ctx.look(prep=True)
        member.require_gm("read the encounters")
        card = desk.encounters(member.scene.prep.encounters)
        await ctx.show(paged(card, page, ctx.campaign, "encounters"))

    @slash(encounter, "remove", name=_ENCOUNTER, foe="Remove only these foes from it")
    async def remove_encounter(
        self, ctx: CommandContext, name: str, foe: str | None = None
    ) -> None:
        """Remove an encounter, or some of its foes"""
        await ctx.act(preparation.remove_encounter, name, foe)
