from tests.hosting import abuses
from tests.hosting.rest import text_of
from tests.hosting.standin import StandIn, until
from tests.hosting.table import Table

ROLLS = 4_000


async def test_an_erasure_that_kill_9_cuts_short_is_finished_after_the_restart(tmp_path):
    async with StandIn.open() as discord:
        table = Table(discord, 1)
        leaver = table.players[0]
        async with discord.bot(tmp_path) as process:
            await table.found()
            await table.ask("check", by=leaver, stat="body")
            abuses.repeat_newest_entry(table, ROLLS)
            shown = await table.ask("privacy", by=leaver)
            asked = await (await discord.click(shown.messages[0], "Erase my", by=leaver)).reply()
            await discord.click(asked.messages[0], "Erase everything", by=leaver)
            await until(lambda: len(table.journal()) < ROLLS)
            process.kill()
        assert len(table.scene().heroes) == 2, "It was not cut short."
        async with discord.bot(tmp_path):
            await until(lambda: any("finished" in text_of(each) for each in discord.dms(leaver)))
            await until(lambda: table.said("erased their data"))
        assert [hero.name for hero in table.scene().heroes] == ["Corvin"]
        assert len(table.journal()) == 2  # The campaign's start, and Corvin's making.
