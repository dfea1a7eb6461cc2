"""`/status`, `/damage`, `/heal`, `/condition`, `/injury` and `/rest`."""

from bot.rules.known import Known
from bot.table.intents import health
from bot.table.seat import PARTY
from bot.views import questions, sheets
from cogs import options
from cogs.base import Topic, group, slash
from cogs.call import Call

_AMOUNT = "Wounds in KING. HP in Earthblood, where it may be dice"
_CARRIED = ("One of the character's injuries", options.topic("injury"))
_TABLE = ("Wound, trauma, burn, corruption or disease", options.topic("table"))


class Health(Topic):
    condition = group("condition", "Conditions, which apply themselves to rolls")
    injury = group("injury", "KING's Lasting Injuries")

    @slash(who=("Anyone in sight, a group, or party", options.TARGETS))
    async def status(self, call: Call, who: str | None = None) -> None:
        """Resources, conditions and injuries"""
        seat = await call.look()
        everyone = seat.is_gm and not seat.usual() and seat.scene.party
        creatures = seat.some(who or PARTY) if who or everyone else seat.actors(None)
        table, shown = Known(seat.scene), [seat.known.sheet(each) for each in creatures]
        public = all(map(table.admits, creatures)) and shown == list(map(table.sheet, creatures))
        card = sheets.status(shown, private=not public)
        ids = {each.id for each in creatures}
        asked = (table if public else seat.known).questions
        card.controls = questions.controls(call.campaign, [q for q in asked if q.owner in ids])
        await call.reply(card)

    @slash(
        amount=_AMOUNT,
        type=("A KING wound type; or lethal, nonlethal or vital", options.topic("damage")),
    )
    async def damage(self, call: Call, targets: str, amount: str, type: str | None = None) -> None:
        """Deal wounds or damage, with all that follows"""
        await call.act(health.damage(targets, amount, type))

    @slash(
        amount=_AMOUNT, pool=("What to restore. By default, wounds or HP", options.topic("pool"))
    )
    async def heal(self, call: Call, targets: str, amount: str, pool: str | None = None) -> None:
        """Heal, or restore another resource"""
        await call.act(health.heal(targets, amount, pool))

    @slash(
        kind=(
            "KING: rest or recovery. Earthblood: night, day, settled night...",
            options.topic("rest"),
        )
    )
    async def rest(self, call: Call, kind: str | None = None, who: str | None = None) -> None:
        """Rest. A GM rests the party"""
        await call.act(health.rest(kind, who))

    @slash(
        condition,
        "add",
        name=("One of the game's, or your own", options.topic("condition")),
        rounds="How long it lasts. By default, until removed",
        modifier="For your own condition, such as: +2 attack, -1 ac",
    )
    async def add_condition(
        self,
        call: Call,
        targets: str,
        name: str,
        rounds: int | None = None,
        modifier: str | None = None,
    ) -> None:
        """Give a condition"""
        await call.act(health.add_condition(targets, name, rounds, modifier))

    @slash(condition, "remove", name=("The condition", options.HELD))
    async def remove_condition(self, call: Call, targets: str, name: str) -> None:
        """End a condition"""
        await call.act(health.remove_condition(targets, name))

    @slash(injury, "roll", table=_TABLE)
    async def roll_injury(
        self, call: Call, table: str | None = None, who: str | None = None
    ) -> None:
        """Roll an injury or a disease"""
        await call.act(health.roll_injury(table, who))

    @slash(injury, "add", name=("Its name, or a row number", options.topic("row")), table=_TABLE)
    async def add_injury(
        self, call: Call, name: str, table: str | None = None, who: str | None = None
    ) -> None:
        """Give a particular injury"""
        await call.act(health.add_injury(name, table, who))

    @slash(
        injury,
        "treat",
        name=_CARRIED,
        medicine="The Medicine result",
        litany=("The litany applied", options.topic("litany")),
    )
    async def treat_injury(
        self,
        call: Call,
        name: str,
        medicine: int | None = None,
        litany: str | None = None,
        who: str | None = None,
    ) -> None:
        """GM: treat an injury with Medicine or a litany"""
        await call.act(health.treat_injury(name, medicine, litany, who))

    @slash(injury, "remove", name=_CARRIED)
    async def remove_injury(self, call: Call, name: str, who: str | None = None) -> None:
        """Take an injury off the sheet"""
        await call.act(health.remove_injury(name, who))
