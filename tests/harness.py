"""The demo's own driver, with the checks that the simulator leaves out."""

import re
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from simcord.components import walk_components

from bot.demo.script import Player, steps
from bot.demo.stage import Stage
from bot.storage import campaigns
from bot.text.cleaning import fold
from bot.views.kit.markup import size

TRACKER = re.compile(r"Getting ready|Round \d+ ·|This fight is over")


def assert_within_discords_limits(message):
    parts = list(walk_components(message.components))
    if discord.MessageFlags._from_value(message.flags).components_v2:
        assert not message.content
        assert not message.ping_user_ids, "its notification would be empty"
        assert len(parts) <= 40
        assert sum(size(part.get("content", "")) for part in parts) <= 4000
        assert all(1 <= len(part["components"]) <= 3 for part in parts if "accessory" in part)
    else:
        assert size(message.content) <= 2000
        assert len(message.components) <= 5
    assert not message.mention_everyone
    assert not message.ping_role_ids
    assert all(1 <= len(part["components"]) <= 5 for part in parts if part["type"] == 1)
    controls = [each for each in parts if each["type"] != 1]
    ids = [each["custom_id"] for each in controls if each.get("custom_id")]
    assert len(ids) == len(set(ids))
    assert all(size(each) <= 100 for each in ids)
    for control in controls:
        assert size(control.get("label", "")) <= 80
        assert size(control.get("placeholder", "")) <= 150
        if "options" in control:
            values = [option["value"] for option in control["options"]]
            assert 1 <= control["max_values"] <= len(set(values)) == len(values) <= 25
            for option in control["options"]:
                assert all(
                    size(option.get(k) or "") <= 100 for k in ("label", "value", "description")
                )
    assert all(size(file.get("description") or "") <= 1024 for file in message.attachments)


def is_tracker(shown):
    return (
        shown.where == "table"
        and not shown.message.interaction_metadata
        and TRACKER.match(shown.text)
    )


class Output:
    """What one step sent or edited."""

    def __init__(self, news):
        self.news = news

    def at(self, where):
        return "\n".join(n.text for n in self.news if n.where == where and not is_tracker(n))

    @property
    def table(self):
        return self.at("table")

    def only(self, name):
        return self.at(f"only {name}")

    def dm(self, name):
        return self.at(f"dm {name}")

    @property
    def pinged(self):
        return {user for shown in self.news for user in shown.message.ping_user_ids}


class Harness:
    def __init__(self, stage, folder):
        self.stage = stage
        self.folder = folder
        self.player = Player(stage, folder)
        self.everything = []
        self._titles = {}

    async def __call__(self, script):
        """Play the steps, and give what the last one showed."""
        news = []
        for _, step in steps(script):
            news = await self.player.play(step)
            self.everything += news
            assert not self.stage.selections, "the menu cannot be used for that option again"
            for shown in news:
                assert_within_discords_limits(shown.message)
                if shown.words.startswith("🎲") and shown.where == "table":
                    title = shown.words.partition("\n")[0]
                    first = self._titles.setdefault(shown.message.id, title)
                    assert title == first, "one request has taken another's message"
        return Output(news)

    async def refused(self, step):
        """The text of a refusal, which must be private and must change nothing."""
        before, name = await self.rows(), step.partition(":")[0]
        out = await self(step)
        assert {shown.where for shown in out.news} <= {f"only {name}", f"dm {name}"}
        assert await self.rows() == before
        return out.only(name) or out.dm(name)

    @property
    def services(self):
        return self.stage.bot.services

    async def rows(self):
        stored = await self.services.database.run(campaigns.load, self.stage.channel.id, prep=True)
        return stored and stored.rows

    async def campaign(self):
        return (await self.services.runner.look(self.stage.channel.id, None, prep=True)).scene

    async def get(self, name):
        return next(c for c in (await self.campaign()).creatures if fold(c.name) == fold(name))

    async def acting(self):
        campaign = await self.campaign()
        return campaign[campaign.combat.current.members[0]].name

    async def order(self):
        campaign = await self.campaign()
        return [campaign[slot.members[0]].name for slot in campaign.combat.order]

    async def fix_order(self, *names):
        for number, name in enumerate(names):
            await self(f"gm: /combat initiative targets:{name} count:{20 - number}")

    async def skip_declarations(self):
        out = None
        while (await self.campaign()).combat.declaring:
            out = await self("gm: /combat proceed")
        return out

    async def begin(self, *order):
        """Fix the order, begin, and go to the first turn with no picks."""
        await self.fix_order(*order)
        out = await self("gm: /combat begin")
        return await self.skip_declarations() or out

    async def finish_round(self):
        """End turns until the next round opens."""
        round_ = (await self.campaign()).combat.round
        while (await self.campaign()).combat.round == round_:
            out = await self("gm: /next")
        return out

    @property
    def tracker(self):
        return [shown for shown in self.everything if is_tracker(shown)][-1].text

    def ever_seen_by(self, name):
        """Every version of every message that reached this person, with its controls' ids."""
        places = ("table", f"only {name}", f"dm {name}")
        return "\n".join(
            n.text + str(n.message.components) for n in self.everything if n.where in places
        )

    async def suggest(self, name, command, option, typed="", **filled):
        person = self.stage.person(name)
        found = await person.autocomplete(self.stage.channel, command, option, typed, **filled)
        self.stage.check()
        assert len(found) <= 25
        assert all(1 <= size(each[key]) <= 100 for each in found for key in ("name", "value"))
        return {each["value"]: each["name"] for each in found}


@asynccontextmanager
async def scratch_table():
    with TemporaryDirectory() as scratch:
        async with Stage.open(Path(scratch) / "table.db") as stage:
            # No test on the simulator pulls the plug, so none need wait for the disk.
            await stage.bot.services.database.run(lambda db: db.execute("PRAGMA synchronous=OFF"))
            yield Harness(stage, Path(scratch))
