"""Just enough of Discord, on loopback, for the real `kingsblood run` process."""

import asyncio
import itertools
import json
import os
import sys
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from aiohttp import web

from bot.delivery.permissions import NEEDED
from tests.hosting.rest import (
    BOT,
    DM,
    GM,
    TOKEN,
    Exchange,
    Rest,
    components,
    guild_of,
    text_channel,
    user,
)


class Person(int):
    """An option that names a member."""


_OPTION_TYPES = {str: 3, int: 4, bool: 5, Person: 6, bytes: 11}
_COMMAND, _COMPONENT, _AUTOCOMPLETE = 2, 3, 4


class StandIn(Rest):
    def __init__(self, channels, limited, trip):
        super().__init__(limited, trip)
        self.channels = channels  # Those of the servers that the bot is in.
        self.threads = {}  # Each one's parent channel.
        self.identifies = self.resumes = 0
        self.connected = asyncio.Event()
        self.folder = self.process = None  # The newest bot's.
        self._socket = None
        self._events = []

    @classmethod
    @asynccontextmanager
    async def open(cls, channels=range(1, 21), *, limited=True, trip=0):
        self, app = cls(channels, limited, trip), web.Application(client_max_size=2**24)
        app.add_routes(
            [
                web.get("/", self._gateway),
                web.get("/files/{name}", self._download),
                web.route("*", "/api/v10/{path:.*}", self._api),
            ]
        )
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = f"127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    # The gateway

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            match frame.json() if frame.type is web.WSMsgType.TEXT else None:
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2}:
                    await self._identified(socket)
                case {"op": 6, "d": {"seq": seen}}:
                    self.resumes += 1
                    while seen < len(self._events):
                        await socket.send_str(self._events[seen])
                        seen += 1
                    self._socket = socket
                    await self.dispatch("RESUMED", {})
                    self.connected.set()
        return socket

    async def _identified(self, socket):
        self.identifies += 1
        self._socket, self._events = socket, []
        guilds = {
            guild: list(map(text_channel, its))
            for guild, its in itertools.groupby(self.channels, guild_of)
        }
        ready = {
            "user": BOT,
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": "session",
            "resume_gateway_url": f"ws://{self.address}/",
            "shard": [0, 1],
            "application": {"id": BOT["id"], "flags": 0},
        }
        await self.dispatch("READY", ready)
        for guild, channels in guilds.items():
            await self.dispatch(
                "GUILD_CREATE",
                {"id": str(guild), "name": "Server", "unavailable": False, "channels": channels},
            )
        self.connected.set()

    async def dispatch(self, name, data):
        self._events.append(json.dumps({"op": 0, "t": name, "s": len(self._events) + 1, "d": data}))
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_str(self._events[-1])

    async def drop_gateway(self):
        """Events from now on wait for a resume."""
        socket, self._socket = self._socket, None
        self.connected.clear()
        await socket.close(code=4000)

    async def let_into(self, thread):
        """As when someone mentions the bot in a private thread."""
        await self.dispatch("THREAD_CREATE", self._place(thread, GM)["channel"])

    # People

    async def send(self, command, *, channel=1, by=GM, age=0, raw=None, typing="", **options):
        """A file is its bytes, or its name and bytes. `typing` names an option to autocomplete."""
        names, files, people = command.split(), {}, {}
        data = {"name": names.pop(), "options": []}
        for name, value in options.items():
            called, value = value if isinstance(value, tuple) else ("file.json", value)
            option = {"name": name, "type": _OPTION_TYPES[type(value)], "value": value}
            if isinstance(value, Person):
                option["value"], people[str(value)] = str(value), user(value)
            elif isinstance(value, bytes):
                option["value"] = number = str(self.snowflake())
                self.files[number], url = value, f"http://{self.address}/files/{number}"
                about = {"filename": called, "size": len(value), "url": url, "proxy_url": url}
                files[number] = about | {"id": number}
            data["options"].append(option | {"focused": name == typing})
        for kind in (1, 2)[: len(names)]:
            data = {"name": names.pop(), "options": [data | {"type": kind}]}
        data |= {"id": "1", "type": 1, "resolved": {"attachments": files, "users": people}}
        kind = _AUTOCOMPLETE if typing else _COMMAND
        return await self._interact({"type": kind, "data": data} | (raw or {}), channel, by, age)

    async def click(self, message, label, *, by=GM, raw=None):
        """Tap the first button or menu option whose label starts so.

        As in Discord's client, a menu keeps its selection, and the same again sends nothing.
        """
        for each in components(message):
            chosen = [o["value"] for o in each.get("options", []) if o["label"].startswith(label)]
            if chosen or each.get("label", "").startswith(label):
                if chosen:
                    menu = message["id"], by, each["custom_id"]
                    assert self.selections.get(menu) != chosen[0], f"{label} is still selected."
                    self.selections[menu] = chosen[0]
                data = {"custom_id": each["custom_id"], "component_type": each["type"]}
                clicked = {
                    "type": _COMPONENT,
                    "data": data | {"values": chosen[:1]},
                    "message": message | {"attachments": []},
                }
                return await self._interact(
                    clicked | (raw or {}), int(message["channel_id"]), by, 0
                )
        raise LookupError(f"No control is labelled {label}.")

    def _place(self, channel, by):
        if channel > DM:
            about = {"id": str(channel), "type": 1, "recipients": [user(by)]}
            return {"channel": about, "user": user(by), "context": 1}
        parent = self.threads.get(channel, channel)
        about, guild = text_channel(parent), str(guild_of(parent))
        if channel in self.threads:
            state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": None}
            about |= {"id": str(channel), "type": 12, "parent_id": str(parent), "owner_id": "1"}
            about |= {"thread_metadata": state, "message_count": 0, "member_count": 1}
        return {
            "channel": about,
            "guild_id": guild,
            "member": {"user": user(by), "roles": [], "flags": 0, "permissions": "0"},
            "authorizing_integration_owners": {"0": guild},
            "context": 0,
        }

    async def _interact(self, particulars, channel, by, age):
        number = str(self.snowflake(age))
        payload = {
            "id": number,
            "token": f"interaction-token-{channel}-{number}",
            "application_id": BOT["id"],
            "version": 1,
            "app_permissions": str(NEEDED.value),
            "attachment_size_limit": 10 * 2**20,
        }
        payload |= self._place(channel, by) | particulars
        payload = {key: value for key, value in payload.items() if value is not None}
        exchange = self.exchanges[payload["token"]] = Exchange(payload, time.monotonic() - age)
        if self.trip:
            await asyncio.sleep(self.trip / 2)
        await self.dispatch("INTERACTION_CREATE", payload)
        return exchange

    async def ask(self, command, **options):
        return await (await self.send(command, **options)).reply()

    def forget(self, older_than=1):
        """So that the stand-in does not slow as a long run goes on."""
        self.exchanges = {
            token: each
            for token, each in self.exchanges.items()
            if time.monotonic() - each.sent < older_than
        }

    # The bot

    async def spawn(self, folder, module, *args, stdin=None, **settings):
        """The real command, with no settings but these. It can reach nothing except the stand-in."""
        env = {
            key: value
            for key, value in os.environ.items()
            if not key.upper().startswith(("KINGSBLOOD_", "DISCORD_", "PYTHONDONTWRITE"))
        }
        env |= {"DISCORD_TOKEN": TOKEN, "KINGSBLOOD_DATABASE": str(folder / "bot.db")} | settings
        env |= {
            "KINGSBLOOD_API_URL": f"http://{self.address}",
            "PYTHONPATH": str(Path(__file__).parents[2]),
        }
        with (folder / "log.txt").open("ab") as log:
            command = (sys.executable, "-m", module, *args)
            return await asyncio.create_subprocess_exec(
                *command, env=env, cwd=folder, stdin=stdin, stdout=log, stderr=log
            )

    async def kingsblood(self, folder, *args, **settings):
        """Run a command to its end. Gives its exit status, and what it printed."""
        with TemporaryDirectory() as scratch:
            settings = {"KINGSBLOOD_DATABASE": str(folder / "bot.db")} | settings
            process = await self.spawn(Path(scratch), "bot", *args, **settings)
            try:
                return await asyncio.wait_for(process.wait(), 60), log_of(Path(scratch))
            finally:
                with suppress(ProcessLookupError):
                    process.kill()

    @asynccontextmanager
    async def bot(self, folder, *program, **settings):
        self.connected.clear()
        self.folder = folder
        self.process = process = await self.spawn(folder, *(program or ("bot", "run")), **settings)
        try:
            await asyncio.wait_for(self.connected.wait(), 60)
            yield process
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    @property
    def database(self):
        return self.folder / "bot.db"

    @property
    def log(self):
        return log_of(self.folder)

    def megabytes(self, *, workers=True):
        """Pages that its processes share are counted once for each."""
        bot, total = psutil.Process(self.process.pid), 0
        for process in [bot, *bot.children(recursive=True)] if workers else [bot]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss / 1e6
        return total


def log_of(folder):
    return (folder / "log.txt").read_text("utf-8")


async def until(condition, seconds=30, every=0.02):
    """For what the bot does in its own time. The limit only ends a test that would hang."""
    for _ in range(round(seconds / every)):
        if condition():
            return
        await asyncio.sleep(every)
    raise TimeoutError
