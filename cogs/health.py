"""`/status`, `/damage`, `/heal`, `/condition`, `/injury` and `/rest`."""

from bot.actions.core import finding
from bot.actions.core.finding import PARTY
from bot.actions.play import health
from bot.rules.engine.player_view import PlayerView
from bot.views.cards import questions, sheets
from bot.views.kit.card import ID_LENGTH, Card, encode, paged
from bot.views.kit.markup import size
from cogs.support import options
from cogs.support.base import BaseCog, control, group, slash
from cogs.support.context import CommandContext

_AMOUNT = "Wounds in KING. HP in Earthblood, where it may be dice"
_CARRIED = ("One of the character's injuries", options.word_list("injury"))
_TABLE = ("Wound, trauma, burn, corruption or disease", options.word_list("table"))


async def _status(ctx: CommandContext, who: str | None, page: int) -> Card:
    member = await ctx.look()
    if not who and member.is_gm and not finding.usual(member) and member.scene.party:
        who = PARTY
    creatures = finding.some(member, who) if who else finding.actors(member, None)
    table, shown = PlayerView(member.scene), [member.view.sheet(each) for each in creatures]
    public = all(map(table.admits, creatures)) and shown == list(map(table.sheet, creatures))
    card = sheets.status(shown, private=not public)
    ids = {each.id for each in creatures}
    asked = (table if public else member.view).questions
    card.controls = questions.controls(ctx.campaign, [q for q in asked if q.owner in ids])
    who = who or ", ".join(each.name for each in creatures)
    # A list of names too long for a button to carry comes at once, in several messages.
    fits = size(encode("status", ctx.campaign, 999, who)) <= ID_LENGTH
    return paged(card, page, ctx.campaign, "status", who) if fits else card


class Health(BaseCog):
    condition = group("condition", "Conditions, which apply themselves to rolls")
    injury = group("injury", "KING's Lasting Injuries")

    @slash(who=("Anyone in sight, a group, or party", options.TARGETS))
    async def status(self, ctx: CommandContext, who: str | None = None) -> None:
        """Resources, conditions and injuries"""
        await ctx.reply(await _status(ctx, who, 0))

    @control("status")
    async def status_page(self, ctx: CommandContext, page: int, who: str) -> None:
        """Each reader gets pages of their own, since a GM's may hold secrets."""
        card, clicked = await _status(ctx, who, page), ctx.interaction.message
        card.private = True
        await (ctx.show if clicked and clicked.flags.ephemeral else ctx.reply)(card)

    @slash(
        amount=_AMOUNT,
        type=("A KING wound type; or lethal, nonlethal or vital", options.word_list("damage")),
    )
    async def damage(
        self, ctx: CommandContext, targets: str, amount: str, type: str | None = None
    ) -> None:
        """Deal wounds or damage, with all that follows"""
        await ctx.act(health.damage, targets, amount, type)

    @slash(
        amount=_AMOUNT,
        pool=("What to restore. By default, wounds or HP", options.word_list("pool")),
    )
    async def heal(
        self, ctx: CommandContext, targets: str, amount: str, pool: str | None = None
    ) -> None:
        """Heal, or restore another resource"""
        await ctx.act(health.heal, targets, amount, pool)

    @slash(
        kind=(
            "KING: rest or recovery. Earthblood: night, day, settled night...",
            options.word_list("rest"),
        ),
        nights="How many nights, or days, in a row. By default, 1",
    )
    async def rest(
        self, ctx: CommandContext, kind: str | None = None, who: str | None = None, nights: int = 1
    ) -> None:
        """Rest. A GM rests the party"""
        await ctx.act(health.rest, kind, who, nights)

    @slash(
        condition,
        "add",
        name=("One of the game's, the library's, or your own", options.CONDITION),
        rounds="How long it lasts. By default, until removed",
        modifier="For your own condition, such as: +2 attack, -1 ac",
    )
    async def add_condition(
        self,
        ctx: CommandContext,
        targets: str,
        name: str,
        rounds: int | None = None,
        modifier: str | None = None,
    ) -> None:
        """Give a condition"""
        await ctx.act(health.add_condition, targets, name, rounds, modifier)

    @slash(condition, "remove", name=("The condition", options.HELD))
    async def remove_condition(self, ctx: CommandContext, targets: str, name: str) -> None:
        """End a condition"""
        await ctx.act(health.remove_condition, targets, name)

    @slash(injury, "roll", table=_TABLE)
    async def roll_injury(
        self, ctx: CommandContext, table: str | None = None, who: str | None = None
    ) -> None:
        """Roll an injury or a disease"""
        await ctx.act(health.roll_injury, table, who)

    @slash(
        injury, "add", name=("Its name, or a row number", options.word_list("row")), table=_TABLE
    )
    async def add_injury(
        self, ctx: CommandContext, name: str, table: str | None = None, who: str | None = None
    ) -> None:
        """Give a particular injury"""
        await ctx.act(health.add_injury, name, table, who)

    @slash(
        injury,
        "treat",
        name=_CARRIED,
        medicine="The Medicine result",
        litany=("The litany applied", options.word_list("litany")),
    )
    async def treat_injury(
        self,
        ctx: CommandContext,
        name: str,
        medicine: int | None = None,
        litany: str | None = None,
        who: str | None = None,
    ) -> None:
        """GM: treat an injury with Medicine or a litany"""
        await ctx.act(health.treat_injury, name, medicine, litany, who)

    @slash(injury, "remove", name=_CARRIED)
    async def remove_injury(self, ctx: CommandContext, name: str, who: str | None = None) -> None:
        """Take an injury off the sheet"""
        await ctx.act(health.remove_injury, name, who)
