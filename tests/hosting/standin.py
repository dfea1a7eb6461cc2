"""Just enough of Discord, on loopback, for the real `kingsblood run` process."""

import asyncio
import itertools
import json
import os
import sys
import time
from collections import defaultdict, deque
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import discord
from aiohttp import web

from bot.delivery.permissions import NEEDED

TOKEN = "stand-in.token.that-no-log-may-hold"
BOT = {"id": "900", "username": "Kingsblood", "discriminator": "0", "avatar": None, "bot": True}
GM, ANA = 101, 102
DM = 10**9  # A person's DM channel is this plus their id.
DEADLINE = 3
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


def user(number):
    return {"id": str(number), "username": f"u{number}", "discriminator": "0", "avatar": None}


def guild_of(channel):
    return 10**6 + channel // 10


def text_channel(number):
    return {
        "id": str(number),
        "type": 0,
        "name": "table",
        "position": 0,
        "permission_overwrites": [],
    }


def answer(body, status=200, **headers):
    # discord.py reads JSON only under this exact type, and trusts a 429 only with a Via header.
    headers |= {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def error(status, code):
    return answer({"code": code, "message": "Refused", "retry_after": 0.2, "global": False}, status)


@dataclass
class Exchange:
    """One interaction, and what the bot made of it."""

    payload: dict
    sent: float = field(default_factory=time.monotonic)
    took: float | None = None  # Until its first response.
    deferred: bool = False
    messages: list = field(default_factory=list)
    replied: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def id(self):
        return int(self.payload["id"])

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.messages)

    async def reply(self):
        async with asyncio.timeout(30):
            await self.replied.wait()
        return self

    async def told(self, words):
        while words not in self.text:
            self.replied.clear()
            await self.reply()
        return self


@dataclass
class Fault:
    """The next few requests whose `METHOD /path` holds `where` are delayed, or fail."""

    where: str
    status: int = 0
    code: int = 0
    times: int = 1
    delay: float = 0
    arrives: bool = False  # It takes effect, and only its response is lost.


class StandIn:
    def __init__(self, channels, limited):
        self.channels = channels
        self.limited = limited
        self.exchanges = {}
        self.messages = {}  # Those that are no reply, by id.
        self.pinned = {}  # By channel.
        self.faults = []
        self.earned_429s = self.identifies = self.resumes = self.syncs = 0
        self.connected, self.edited = asyncio.Event(), asyncio.Event()
        self._socket = None
        self._events = []
        self._recent = defaultdict(deque)
        self._count = itertools.count()

    @classmethod
    @asynccontextmanager
    async def open(cls, channels=range(1, 21), *, limited=True):
        self, app = cls(channels, limited), web.Application(client_max_size=2**24)
        app.add_routes(
            [web.get("/", self._gateway), web.route("*", "/api/v10/{path:.*}", self._api)]
        )
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = f"127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    def snowflake(self, age=0):
        return (int((time.time() - age) * 1000) - discord.utils.DISCORD_EPOCH) << 22 | next(
            self._count
        ) % 2**22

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

    # People

    async def send(self, command, *, channel=1, by=GM, age=0, **options):
        names = command.split()
        data = {
            "name": names.pop(),
            "options": [
                {"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()
            ],
        }
        for kind in (1, 2)[: len(names)]:
            data = {"name": names.pop(), "options": [data | {"type": kind}]}
        number = str(self.snowflake(age))
        payload = {
            "id": number,
            "token": f"interaction-token-{number}",
            "application_id": BOT["id"],
            "type": 2,
            "version": 1,
            "guild_id": str(guild_of(channel)),
            "channel": text_channel(channel),
            "member": {"user": user(by), "roles": [], "flags": 0, "permissions": "0"},
            "app_permissions": str(NEEDED.value),
            "attachment_size_limit": 10 * 2**20,
            "authorizing_integration_owners": {"0": str(guild_of(channel))},
            "data": data | {"id": "1", "type": 1},
        }
        exchange = self.exchanges[payload["token"]] = Exchange(payload, time.monotonic() - age)
        await self.dispatch("INTERACTION_CREATE", payload)
        return exchange

    async def ask(self, command, **options):
        return await (await self.send(command, **options)).reply()

    def forget(self):
        """So that the stand-in does not slow as a long run goes on."""
        self.exchanges = {
            token: each
            for token, each in self.exchanges.items()
            if time.monotonic() - each.sent < 1
        }

    def tracker(self, channel=1):
        return self.messages.get(self.pinned.get(channel), {}).get("content", "")

    # The API

    async def _api(self, request):
        line = f"{request.method} /{request.match_info['path']}"
        if request.content_type.startswith("multipart"):
            form = await request.post()
            body = json.loads(form["payload_json"])
        else:
            body = json.loads(await request.read() or "{}")
        fault = next((f for f in self.faults if f.times and f.where in line), Fault(""))
        fault.times -= 1
        if fault.delay:
            await asyncio.sleep(fault.delay)
        if fault.status and not fault.arrives:
            return error(fault.status, fault.code)
        route = [request.method, *request.match_info["path"].split("/")]
        if route[1] in ("interactions", "webhooks"):
            response = self._respond(route, body)
        elif request.headers.get("Authorization") != f"Bot {TOKEN}":
            response = error(401, 0)
        else:
            response = self._within_limits(route, body)
        return error(fault.status, fault.code) if fault.status else response

    def _spend(self, bucket, most, seconds):
        """Says how many requests are left in the bucket, and when it is whole again."""
        now, recent = time.monotonic(), self._recent[bucket]
        if recent and now - recent[0] >= seconds:
            recent.clear()
        recent.append(now)
        return most - len(recent), recent[0] + seconds - now

    def _within_limits(self, route, body):
        """50 requests a second in all, and for each channel 5 of a kind in 5 seconds."""
        left, reset = (
            self._spend((*route[:3], len(route)), 5, 5) if route[1] == "channels" else (50, 0)
        )
        if not self.limited:
            left = 5
        elif min(left, self._spend("global", 50, 1)[0]) < 0:
            self.earned_429s += 1
            return error(429, 0)
        response = self._serve(route, body)
        response.headers.update(
            {
                "X-RateLimit-Limit": "5" if reset else "50",
                "X-RateLimit-Remaining": str(left),
                "X-RateLimit-Reset-After": f"{reset + 0.01:.3f}",
            }
        )
        return response

    def _message(self, channel, body, number=None):
        blank = {
            "type": 0,
            "author": BOT,
            "attachments": [],
            "mentions": [],
            "mention_roles": [],
            "pinned": False,
        }
        return blank | {
            "id": str(number or self.snowflake()),
            "channel_id": str(channel),
            "content": body.get("content") or "",
            "embeds": [],
            "components": body.get("components") or [],
        }

    def _serve(self, route, body):
        match route:
            case ["GET", "users", "@me"]:
                return answer(BOT)
            case ["GET", "oauth2", "applications", "@me"]:
                about = {
                    "name": "Kingsblood",
                    "description": "",
                    "icon": None,
                    "verify_key": "",
                    "owner": user(GM),
                }
                return answer(
                    about | {"id": BOT["id"], "bot_public": True, "bot_require_code_grant": False}
                )
            case ["GET", "gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return answer(
                    {"url": f"ws://{self.address}/", "shards": 1, "session_start_limit": limit}
                )
            case ["PUT", "applications", _, "commands"]:
                self.syncs += 1
                return answer([])
            case ["POST", "users", "@me", "channels"]:
                return answer(
                    {
                        "id": str(DM + int(body["recipient_id"])),
                        "type": 1,
                        "recipients": [user(body["recipient_id"])],
                    }
                )
            case ["POST", "channels", channel, "messages"]:
                message = self._message(channel, body)
                return answer(self.messages.setdefault(message["id"], message))
            case ["PATCH", "channels", channel, "messages", number] if number in self.messages:
                self.messages[number] = self._message(channel, body, number)
                self.edited.set()
                return answer(self.messages[number])
            case ["DELETE", "channels", _, "messages", number] if self.messages.pop(number, None):
                return web.Response(status=204)
            case ["PUT" | "DELETE" as method, "channels", channel, "messages", "pins", number]:
                self.pinned[int(channel)] = number if method == "PUT" else None
                return web.Response(status=204)
        return error(404, 10008)

    def _respond(self, route, body):
        exchange = self.exchanges[route[3]]
        if route[1] == "interactions":
            if exchange.took is not None:
                return error(400, 40060)
            if time.monotonic() - exchange.sent > DEADLINE:
                return error(404, 10062)
            exchange.took, exchange.deferred = time.monotonic() - exchange.sent, body["type"] == 5
        elif exchange.took is None:
            return error(404, 10015)
        if body.get("type") == 4 or route[:2] == ["POST", "webhooks"]:
            exchange.messages.append(body.get("data", body))
            exchange.replied.set()
        message = self._message(exchange.payload["channel"]["id"], body.get("data") or body)
        if route[1] == "interactions":
            resource = {"type": body["type"]} | ({"message": message} if body["type"] == 4 else {})
            return answer({"interaction": {"id": route[2], "type": 2}, "resource": resource})
        return web.Response(status=204) if route[0] == "DELETE" else answer(message)

    # The bot

    async def spawn(self, folder, module, *args, **settings):
        """The real command, with no settings but these. It can reach nothing except the stand-in."""
        env = {
            key: value
            for key, value in os.environ.items()
            if not key.upper().startswith(("KINGSBLOOD_", "DISCORD_"))
        }
        env |= {"DISCORD_TOKEN": TOKEN, "KINGSBLOOD_DATABASE": str(folder / "bot.db")} | settings
        env |= {
            "KINGSBLOOD_API_URL": f"http://{self.address}",
            "PYTHONPATH": str(Path(__file__).parents[2]),
        }
        with (folder / "log.txt").open("ab") as log:
            return await asyncio.create_subprocess_exec(
                sys.executable, "-m", module, *args, env=env, cwd=folder, stdout=log, stderr=log
            )

    @asynccontextmanager
    async def bot(self, folder, *program, **settings):
        self.connected.clear()
        process = await self.spawn(folder, *(program or ("bot", "run")), **settings)
        try:
            await asyncio.wait_for(self.connected.wait(), 60)
            yield process
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


async def until(condition, seconds=30):
    """For what the bot does in its own time. The limit only ends a test that would hang."""
    for _ in range(seconds * 50):
        if condition():
            return
        await asyncio.sleep(0.02)
    raise TimeoutError
