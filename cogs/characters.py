"""`/character`."""

import re
from typing import Literal

import discord

from bot.actions.core import finding
from bot.actions.core.action import Action
from bot.actions.core.finding import one
from bot.actions.core.member import Member
from bot.actions.play import abilities
from bot.actions.prep import characters, edits, players, sheet_import, weapons_and_skills
from bot.rules.engine.campaign import encounters
from bot.rules.engine.player_view import PlayerView
from bot.rules.state.options import SkillEntry, SpellEntry
from bot.sheets import files
from bot.text.names import head
from bot.text.numbers import read_number
from bot.views.cards import guide, play, sheets
from bot.views.kit import confirming
from bot.views.kit.card import Attachment, Button, Card, encode, file_name, paged
from bot.views.kit.markup import bold
from cogs.support import options, uploads
from cogs.support.base import BaseCog, control, group, slash
from cogs.support.context import CommandContext
from cogs.support.groups import CHARACTER

_PLAYER = "GM: make it for this member"
_NAMED = ("The character", options.MINE)
_SHEET = ("Another of your characters. A GM may name anyone, party, or a saved foe", options.SHEET)


def _sheet(member: Member, who: str | None) -> Card:
    if name := finding.saved_foe(member, who):
        creature = encounters.choose_foe(member.scene, name)
    elif who:
        creature = one(finding.some(member, who))
    else:
        creature = finding.actors(member, None, by_turn=False)[0]  # A group's are alike.
    view = PlayerView(member.scene) if creature.is_hero else member.view
    return sheets.sheet(view.sheet(creature), private=not creature.is_hero)


def _file(member: Member, who: str | None) -> Attachment:
    sheet = one(finding.sheets(member, who))
    return Attachment(file_name(sheet.name), files.export_character(member.scene.game, sheet))


class Characters(BaseCog):
    weapon = group("weapon", "Weapons on a sheet", parent=CHARACTER)
    spell = group("spell", "KING spells and tree Maneuvers on a sheet", parent=CHARACTER)
    skill = group("skill", "Earthblood skills on a sheet", parent=CHARACTER)

    @slash(
        CHARACTER, name="The name", template=("A ready-made hero", options.TEMPLATE), player=_PLAYER
    )
    async def create(
        self,
        ctx: CommandContext,
        name: str | None = None,
        level: int | None = None,
        stats: str | None = None,
        template: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Make a character. With no options, a form"""
        if name or level or stats or template or player:
            await ctx.act(
                characters.create, name, level, stats, template, player.id if player else None
            )
        else:
            await self.open_form(ctx)

    @control("newhero")
    async def open_form(self, ctx: CommandContext) -> None:
        view = (await ctx.look()).view
        await ctx.ask(sheets.form(ctx.campaign, view))

    @control("created")
    async def submit_form(self, ctx: CommandContext) -> None:
        given = {name: value.strip() or None for name, value in ctx.fields.items()}
        level = read_number(text, "The level") if (text := given.get("level")) else None
        await ctx.act(
            characters.create, given["name"], level, given.get("stats"), given.get("template"), None
        )

    @control("hero")
    async def ready_made(self, ctx: CommandContext, template: str) -> None:
        await ctx.act(characters.create, None, None, None, template, None)

    @slash(
        CHARACTER,
        field=("Any field of the sheet", options.FIELD),
        value=("Its new value. +1 raises a score or a level", options.FIELD_VALUE),
        who=_SHEET,
    )
    async def edit(
        self, ctx: CommandContext, field: str, value: str, who: str | None = None
    ) -> None:
        """Change a field of a sheet"""
        mentioned = re.fullmatch(r"<@!?([0-9]{1,18}|[1-8][0-9]{18})>", value.strip())
        await ctx.act(edits.edit, field, value, who, int(mentioned[1]) if mentioned else None)

    @slash(
        CHARACTER, who=("Anyone's. A GM may name a foe, or one in the bestiary", options.ANY_SHEET)
    )
    async def sheet(self, ctx: CommandContext, who: str | None = None) -> None:
        """Show a sheet"""
        await ctx.reply(await ctx.read(lambda member: _sheet(member, who)))

    @slash(CHARACTER, name=_NAMED)
    async def use(self, ctx: CommandContext, name: str) -> None:
        """Choose which of your characters you act as"""
        await ctx.act(players.use, name)

    @slash(CHARACTER)
    async def away(self, ctx: CommandContext, who: str | None = None) -> None:
        """Leave a character out of fights and requests, or bring them back"""
        await ctx.act(players.away, who)

    @slash(CHARACTER, player="Who plays them for now. Leave out to take them back")
    async def lend(
        self, ctx: CommandContext, player: discord.User | None = None, who: str | None = None
    ) -> None:
        """Let another member play a character"""
        await ctx.act(players.lend, player.id if player else None, who)

    @slash(CHARACTER, "list")
    async def list_characters(self, ctx: CommandContext) -> None:
        """Every character in this campaign"""
        await self.party_page(ctx, 0)

    @control("party")
    async def party_page(self, ctx: CommandContext, page: int) -> None:
        card = sheets.party((await ctx.look()).view)
        await ctx.show(paged(card, page, ctx.campaign, "party"))

    @slash(
        CHARACTER,
        "import",
        player=_PLAYER,
        file="An exported sheet, one stat block, or one row of a spreadsheet",
    )
    async def import_sheet(
        self, ctx: CommandContext, file: discord.Attachment, player: discord.User | None = None
    ) -> None:
        """Add a character from a file, or replace your own of that name"""
        content, remarks = await uploads.read_character(ctx, file)
        result = await ctx.commit(
            Action.of(sheet_import.import_sheet, content, player.id if player else None)
        )
        replies = play.replies(result)
        replies.private.extend(remarks)
        interaction = result.origin.interaction
        if await ctx.read(lambda member: sheet_import.can_keep_state(member, interaction)):
            keep = encode("keepstate", ctx.campaign, interaction)
            replies.public[0].controls.append(
                Button("Keep present wounds, injuries and conditions, and items", keep, "primary")
            )
        await ctx.announce(result, replies)

    @control("keepstate")
    async def keep_present_state(self, ctx: CommandContext, interaction: int) -> None:
        await ctx.act(sheet_import.keep_present_state, interaction)

    @slash(CHARACTER)
    async def export(self, ctx: CommandContext, who: str | None = None) -> None:
        """A sheet as a file that you can edit and import"""
        file = await ctx.read(lambda member: _file(member, who))
        await ctx.reply(
            Card(["The sheet, for `/character import`."], private=True, attachment=file)
        )

    @slash(CHARACTER, name=_NAMED)
    async def delete(self, ctx: CommandContext, name: str) -> None:
        """Delete a character, after asking"""
        hero = await ctx.read(lambda member: characters.to_delete(member, name))
        question = (
            f"Delete {bold(hero.name)}, with their abilities and items? "
            "`/character export` keeps a copy."
        )
        button = encode("deletehero", ctx.campaign, hero.id)
        await ctx.reply(confirming.card([question], f"Delete {hero.name}", button))

    @control("deletehero")
    async def confirm_delete(self, ctx: CommandContext, creature: int) -> None:
        result = await ctx.commit(Action.of(characters.delete, creature))
        await ctx.announce(result, update=guide.note("Deleted."))

    @slash(
        weapon,
        "add",
        name="The weapon's name. The same name again changes it, and keeps any option left out",
        damage=("KING: a wound type. Earthblood: dice", options.word_list("weapon damage")),
        properties="KING: heavy, magical +1, ranged. Earthblood: 19-20, x3, +1, bow, finesse",
        usual="Make it the one that menus and /attack use",
        who=_SHEET,
    )
    async def add_weapon(
        self,
        ctx: CommandContext,
        name: str,
        damage: str | None = None,
        properties: str | None = None,
        usual: bool = False,
        who: str | None = None,
    ) -> None:
        """Put a weapon on a sheet"""
        await ctx.act(weapons_and_skills.add_weapon, name, damage, properties, usual, who)

    @slash(weapon, "remove", name=("The weapon", options.word_list("weapon")), who=_SHEET)
    async def remove_weapon(self, ctx: CommandContext, name: str, who: str | None = None) -> None:
        """Take a weapon off a sheet"""
        await ctx.act(weapons_and_skills.remove_entry, "weapon", name, who)

    @slash(
        spell,
        "add",
        name="Its name. The same name again replaces it",
        tier="From 1 to 5. By default, 1",
        effect="Damage, heal wounds, restore Vigor, or something for the story",
        wounds="Wounds dealt or healed, or Vigor restored. By default, its tier",
        type=("The type of its wounds", options.word_list("damage")),
        save=("The stat whose save halves it", options.word_list("save")),
        kind="A spell, a tree's Declared Maneuver, or a tree's instant one",
        who=_SHEET,
    )
    async def add_spell(
        self,
        ctx: CommandContext,
        name: str,
        tier: int | None = None,
        effect: Literal["damage", "heal", "vigor", "other"] | None = None,
        wounds: int | None = None,
        type: str | None = None,
        save: str | None = None,
        kind: Literal["spell", "maneuver", "instant"] = "spell",
        who: str | None = None,
    ) -> None:
        """Put a spell or a tree's Maneuver on a sheet, and so in the picker"""
        given = SpellEntry.typed(
            name=name, tier=tier, effect=effect, amount=wounds, type=type, save=save, kind=kind
        )
        await ctx.act(abilities.add_spell, given, who)

    @slash(spell, "remove", name=("The spell", options.word_list("spell")), who=_SHEET)
    async def remove_spell(self, ctx: CommandContext, name: str, who: str | None = None) -> None:
        """Take a spell off a sheet"""
        await ctx.act(abilities.remove, name, who)

    @slash(
        skill,
        "add",
        name=("One of the game's, or your own", options.word_list("skill")),
        ranks="By default, those it has, or 1 for a new skill",
        ability="The ability that it uses. Needed for a skill of your own",
        bonus="Any other lasting modifier",
        trained_only="It cannot be tried without a rank",
        who=_SHEET,
    )
    async def add_skill(
        self,
        ctx: CommandContext,
        name: str,
        ranks: int | None = None,
        ability: str | None = None,
        bonus: int | None = None,
        trained_only: bool | None = None,
        who: str | None = None,
    ) -> None:
        """Put ranks in a skill"""
        given = SkillEntry.typed(
            name=head(name), ranks=ranks, ability=ability, bonus=bonus, trained_only=trained_only
        )
        await ctx.act(weapons_and_skills.add_skill, given, who)

    @slash(skill, "remove", name=("The skill", options.word_list("skill")), who=_SHEET)
    async def remove_skill(self, ctx: CommandContext, name: str, who: str | None = None) -> None:
        """Take a skill off a sheet"""
        await ctx.act(weapons_and_skills.remove_entry, "skill", name, who)
