"""The stand-in's HTTP API: Discord's routes, deadline, rate limits and failures."""

import asyncio
import itertools
import json
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from email.utils import formatdate

import discord
from aiohttp import web

from bot.delivery.permissions import NEEDED
from bot.delivery.responder import PLACEHOLDER

TOKEN = "stand-in.token.that-no-log-may-hold"
BOT = {"id": "900", "username": "Kingsblood", "discriminator": "0", "avatar": None, "bot": True}
GM, ANA, BEN = 101, 102, 103
DM = 10**9  # A person's DM channel is this plus their id.
DEADLINE = 3
PIN_NOTICE = 6
LAUNCH = {"id": "99", "type": 4, "name": "launch", "description": "", "handler": 2}
EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15


def user(number):
    return {"id": str(number), "username": f"u{number}", "discriminator": "0", "avatar": None}


def guild_of(channel):
    return 10**6 + channel // 10


def text_channel(number):
    about = {"type": 0, "name": "table", "position": 0, "permission_overwrites": []}
    return about | {"id": str(number), "guild_id": str(guild_of(number))}


def components(parent):
    for each in [*(parent.get("components") or []), *filter(None, [parent.get("accessory")])]:
        yield each
        yield from components(each)


def text_of(message):
    """Its words, whether it is plain or laid out."""
    parts = [message, *components(message)]
    return "\n".join(part["content"] for part in parts if part.get("content"))


def answer(body, status=200, **headers):
    # discord.py reads JSON only under this exact type, and trusts a 429 only with a Via header.
    headers |= {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def error(status, code, **more):
    body = {"code": code, "message": "Refused", "retry_after": 0.2, "global": False}
    return answer(body | more, status)


def _as_stored(definition):
    """Discord gives a command back without its defaults."""
    kept = {k: v for k, v in definition.items() if v is not None and v is not False and v != []}
    return kept | {k: [_as_stored(each) for each in kept[k]] for k in {"options"} & set(kept)}


@dataclass
class Exchange:
    """One interaction, and what the bot made of it."""

    payload: dict
    sent: float = field(default_factory=time.monotonic)
    took: float | None = None  # Until its first response.
    shown: float | None = None  # When its first message came.
    deferred: bool = False
    placeholder: int | None = None  # The flags of a deferred reply that is still to be filled.
    messages: list = field(default_factory=list)
    form: dict | None = None
    choices: list | None = None
    replied: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def id(self):
        return int(self.payload["id"])

    @property
    def text(self):
        return "\n".join(map(text_of, self.messages))

    @property
    def is_private(self):
        return bool(self.messages[0]["flags"] & EPHEMERAL)

    async def reply(self, seconds=90):
        async with asyncio.timeout(seconds):
            await self.replied.wait()
        return self

    async def told(self, words):
        try:
            while words not in self.text:
                self.replied.clear()
                await self.reply()
        except TimeoutError:
            raise AssertionError(f"{words!r} never came, after: {self.text}") from None
        return self


@dataclass
class Fault:
    """The next few requests whose `METHOD /path` holds `where` are delayed, or fail."""

    where: str
    status: int = 0
    code: int = 0
    times: float = 1
    delay: float = 0
    arrives: bool = False  # It takes effect, and only its response is lost.
    hits: int = 0
    drops: bool = False  # The connection is cut, with no response.
    holding: str = ""  # Only requests whose JSON holds this.
    errors: dict | None = None  # The fields at fault, as Discord names them.


class Rest:
    def __init__(self, limited, trip):
        self.limited = limited
        self.trip = trip  # The seconds to Discord and back.
        self.skew = 0  # The seconds by which the bot's clock is ahead.
        self.address = ""
        self.exchanges = {}
        self.messages = {}  # Those that are no reply, by id.
        self.posted = defaultdict(list)  # The same by channel, as they first were.
        self.pinned = {}  # By channel.
        self.commands = []
        self.files = {}
        self.faults = []
        self.backdated = {}  # The seconds by which a channel's posts are older than they are.
        self.selections = {}  # What a menu still shows as chosen, by message, person and menu.
        self.stalled_until = 0  # Requests that come before then are all served at that moment.
        self.connections_left = 1000
        self.requests = Counter()  # Those that count against the global limit, by kind.
        self.earned_429s = self.syncs = 0
        self.edited = asyncio.Event()
        self.on_message = lambda channel, message: None  # For posts, edits and replies alike.
        install = {"scopes": ["applications.commands", "bot"], "permissions": str(NEEDED.value)}
        self.application = {
            "id": BOT["id"],
            "name": "Kingsblood",
            "description": "",
            "icon": None,
            "verify_key": "",
            "owner": user(GM),
            "bot_public": True,
            "bot_require_code_grant": False,
            "integration_types_config": {"0": {"oauth2_install_params": install}, "1": {}},
        }
        self._nonces = {}
        self._recent = defaultdict(deque)
        self._count = itertools.count()

    def snowflake(self, age=0):
        moment = int((time.time() - self.skew - age) * 1000) - discord.utils.DISCORD_EPOCH
        return moment << 22 | next(self._count) % 2**22

    def enforce(self, trip):
        """From now on, Discord's rate limits hold and requests take time."""
        self.limited, self.trip = True, trip
        self._recent.clear()
        self.requests.clear()

    def tracker(self, channel=1):
        return text_of(self.messages.get(self.pinned.get(channel), {}))

    def dms(self, person):
        return self.posted[DM + person]

    async def _download(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    async def _api(self, request):
        line = f"{request.method} /{request.match_info['path']}"
        if request.content_type.startswith("multipart"):
            body = json.loads((await request.post())["payload_json"])
        else:
            body = json.loads(await request.read() or "{}")
        faults = (f for f in self.faults if f.times and f.where in line)
        fault = next((f for f in faults if f.holding in json.dumps(body)), Fault(""))
        fault.times -= 1
        fault.hits += 1
        if (stall := self.stalled_until - time.monotonic()) > 0:
            await asyncio.sleep(stall)
        if fault.delay or self.trip:
            await asyncio.sleep(fault.delay + self.trip / 2)
        route = [request.method, *request.match_info["path"].split("/")]
        if (fault.status or fault.drops) and not fault.arrives:
            response = None
        elif route[1] in ("interactions", "webhooks"):
            response = self._respond(route, body)
        elif route[1:] == ["gateway"]:
            response = answer({"url": f"ws://{self.address}/"})
        elif request.headers.get("Authorization") != f"Bot {TOKEN}":
            response = error(401, 0)
        else:
            response = self._within_limits(route, body)
        if fault.drops:
            request.transport.abort()
            return web.Response()
        if fault.status:
            response = error(fault.status, fault.code, errors=fault.errors)
        if self.skew:
            response.headers["Date"] = formatdate(time.time() - self.skew, usegmt=True)
        if self.trip:
            await asyncio.sleep(self.trip / 2)
        return response

    def _spend(self, bucket, most, seconds):
        """Says how many requests are left in the bucket, and when it is whole again."""
        now, recent = time.monotonic(), self._recent[bucket]
        if recent and now - recent[0] >= seconds:
            recent.clear()
        recent.append(now)
        return most - len(recent), recent[0] + seconds - now

    def _within_limits(self, route, body):
        """50 requests a second in all, and for each channel 5 of a kind in 5 seconds.

        A channel may also have only 3 edits in 6 seconds of messages over an hour old, and no
        header says so.
        """
        left, reset, kind = 50, 0, f"{route[0]} {route[1]}"
        if route[1] == "channels":
            left, reset = self._spend((*route[:3], len(route)), 5, 5)
            kind = "DM" if int(route[2]) > DM else kind
        self.requests[kind] += 1
        is_old = route[0] == "PATCH" and int(route[-1]) < self.snowflake(3600)
        old_left = self._spend(("old", route[2]), 3, 6)[0] if is_old else 0
        if not self.limited:
            left = 5
        elif min(left, old_left, self._spend("global", 50, 1)[0]) < 0:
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
        blank = {"type": 0, "author": BOT, "pinned": False, "mentions": [], "mention_roles": []}
        return blank | {
            "id": str(number or self.snowflake()),
            "channel_id": str(channel),
            "content": body.get("content") or "",
            "flags": body.get("flags") or 0,
            "attachments": [],
            "embeds": [],
            "components": body.get("components") or [],
        }

    def _serve(self, route, body):
        match route:
            case ["GET", "users", "@me"]:
                return answer(BOT)
            case ["GET", "oauth2", "applications", "@me"]:
                return answer(self.application)
            case ["GET", "gateway", "bot"]:
                limit = {"total": 1000, "reset_after": 0, "max_concurrency": 1}
                limit["remaining"] = self.connections_left
                url = f"ws://{self.address}/"
                return answer({"url": url, "shards": 1, "session_start_limit": limit})
            case ["GET", "applications", _, "commands"]:
                return answer(self.commands)
            case ["PUT", "applications", application, "commands"]:
                self.syncs += 1
                self.commands = [
                    _as_stored(each) | {"id": str(number), "application_id": application}
                    for number, each in enumerate(body, 1)
                ]
                return answer(self.commands)
            case ["POST", "users", "@me", "channels"]:
                person = int(body["recipient_id"])
                return answer({"id": str(DM + person), "type": 1, "recipients": [user(person)]})
            case ["GET", "guilds", _, "members", person]:
                return answer({"user": user(person), "roles": [], "flags": 0})
            case ["GET", "channels", channel]:
                return answer(text_channel(int(channel)))
            case ["GET", "channels", channel, "messages"]:
                return answer([m for m in self.messages.values() if m["channel_id"] == channel])
            case ["POST", "channels", channel, "messages"]:
                return answer(self._post(int(channel), body))
            case ["PATCH", "channels", channel, "messages", number] if number in self.messages:
                if self.messages[number]["flags"] & COMPONENTS_V2 and body.get("content"):
                    return error(400, 50035)
                self.messages[number] = self._message(channel, body, number)
                self.edited.set()
                self.on_message(int(channel), self.messages[number])
                return answer(self.messages[number])
            case ["DELETE", "channels", _, "messages", number] if self.messages.pop(number, None):
                return web.Response(status=204)
            case ["PUT" | "DELETE" as method, "channels", channel, "messages", "pins", number]:
                self.pinned[int(channel)] = number if method == "PUT" else None
                if method == "PUT":
                    notice = self._message(channel, {}) | {"type": PIN_NOTICE}
                    self.messages[notice["id"]] = notice
                return web.Response(status=204)
        return error(404, 10008)

    def _post(self, channel, body):
        nonce = body.get("enforce_nonce") and body["nonce"]
        assert len(nonce or "") <= 25
        if not (nonce and nonce in self._nonces):
            self._nonces[nonce] = message = self._message(
                channel, body, self.snowflake(self.backdated.get(channel, 0))
            )
            self.messages[message["id"]] = message
            self.posted[channel].append(message)
            self.on_message(channel, message)
        return self._nonces[nonce]

    def _respond(self, route, body):
        if not (exchange := self.exchanges.get(route[3])):
            return error(404, 10015)
        if route[1] == "interactions":
            return self._respond_first(exchange, body)
        if exchange.took is None:
            return error(404, 10015)
        if route[0] == "DELETE":
            return web.Response(status=204)
        if route[0] == "GET":
            return answer(exchange.messages[0] | {"attachments": []})
        if exchange.placeholder is not None:
            if route[0] == "POST":  # Discord still allows it, but has deprecated it.
                return error(400, 50035)
            body["flags"] = body.get("flags", 0) | exchange.placeholder
            exchange.placeholder = None
        return answer(self._show(exchange, body))

    def _respond_first(self, exchange, body):
        if exchange.took is not None:
            return error(400, 40060)
        if time.monotonic() - exchange.sent > DEADLINE:
            return error(404, 10062)
        exchange.took, exchange.deferred = time.monotonic() - exchange.sent, body["type"] in (5, 6)
        resource, data = {"type": body["type"]}, body.get("data") or {}
        if body["type"] == 7:  # Any update makes the client draw the message's menus afresh.
            clicked = exchange.payload["message"]["id"]
            self.selections = {k: v for k, v in self.selections.items() if k[0] != clicked}
        match body["type"]:
            case 7 if not {"content", "components"} & set(data):
                resource["message"] = exchange.payload["message"]
            case 4 | 7:
                resource["message"] = self._show(exchange, data)
            case 5:
                exchange.placeholder = data.get("flags", 0)
            case 8:
                exchange.choices = data["choices"]
                exchange.replied.set()
            case 9:
                exchange.form = data
                exchange.replied.set()
        interaction = {"id": exchange.payload["id"], "type": exchange.payload["type"]}
        return answer({"interaction": interaction, "resource": resource})

    def _show(self, exchange, body):
        channel = int(exchange.payload["channel"]["id"])
        message = self._message(channel, body)
        if message["content"] != PLACEHOLDER:
            exchange.shown = exchange.shown or time.monotonic()
            exchange.messages.append(message | {"attachments": body.get("attachments", [])})
            exchange.replied.set()
            self.on_message(channel, message)
        return message
