"""What is settled before the table spends any time on a request: Host, Origin, rates and connections."""

import asyncio
import ipaddress
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from aiohttp import web
from yarl import URL

from ui.web.answers import Rejected
from ui.web.phones.allowance import Allowance, Rate

PLAYER_RATE = Rate(60, 10)  # by key. Nobody taps ten times a second for long
GM_RATE = Rate(600, 50)  # a script may set up a whole campaign
KEYLESS_RATE = Rate(600, 60)  # by address, which a tunnel's guests share. A page is some twenty files
PICTURE_RATE = Rate(6, 0.2)  # by key
MOST_CONNECTIONS = 160  # macOS lets a program have 256 files open
MOST_FROM_ONE_ADDRESS = 32  # a browser opens six. Loopback, where a tunnel arrives, may have them all
IDLE_S = 30  # for a connection to begin its next request
_SWEEP_EVERY_S = 1
_TOO_FAST_PAUSE_S = 0.5  # even a refusal takes time from the table, so a flood gets its answers slowly

CONTENT_POLICY = "img-src 'self' data:; connect-src 'self' ws: wss:; frame-ancestors 'none'"


@dataclass
class _Connection:
    address: str
    idle_at_s: float | None  # None for a socket, which has its own heartbeat


class Guard:
    def __init__(self, origins: Sequence[str]) -> None:
        urls = [URL(origin) for origin in origins]
        self._hosts = {host for url in urls for host in (url.host_port_subcomponent, url.authority)}
        self._origins = {f"{url.scheme}://{url.host_port_subcomponent}" for url in urls}
        self._allowances: dict[str, Allowance] = {}
        self._connections: dict[asyncio.Transport, _Connection] = {}

    def check(self, request: web.Request) -> None:
        """Host stops a page that has pointed its own name at this computer, and Origin stops its scripts."""
        self.keep(request, IDLE_S)
        if request.headers.get("Host", "").lower() not in self._hosts:
            raise Rejected(
                403, "Throwdown does not answer to that name. Use the address it shows, or --public-url."
            )
        if (origin := request.headers.get("Origin")) is not None and origin not in self._origins:
            raise Rejected(403, "Web pages from elsewhere may not use Throwdown. Use the address it shows.")

    def keep(self, request: web.Request, for_s: float | None) -> None:
        if request.transport and (connection := self._connections.get(request.transport)):
            connection.idle_at_s = None if for_s is None else time.perf_counter() + for_s

    async def count(self, who: str, rate: Rate) -> None:
        """Refuses a request that is past the rate."""
        if self._allowance(who, rate).wait_s(time.perf_counter()):
            await asyncio.sleep(_TOO_FAST_PAUSE_S)
            raise Rejected(429, "That is too many, too fast. Wait a few seconds, and send it again.")
        self._allowance(who, rate).spend(time.perf_counter())

    async def pace(self, who: str, rate: Rate) -> None:
        """Holds back a message that is past the rate."""
        allowance, now_s = self._allowance(who, rate), time.perf_counter()
        wait_s = allowance.wait_s(now_s)
        allowance.spend(now_s)
        await asyncio.sleep(wait_s)

    def gate(self, handler: asyncio.Protocol) -> asyncio.Protocol:
        return _Gate(self, handler)

    def let_in(self, transport: asyncio.Transport) -> bool:
        address = (transport.get_extra_info("peername") or ["0.0.0.0"])[0]
        theirs = sum(each.address == address for each in self._connections.values())
        crowding = theirs >= MOST_FROM_ONE_ADDRESS and not ipaddress.ip_address(address).is_loopback
        if crowding or len(self._connections) >= MOST_CONNECTIONS:
            return False
        self._connections[transport] = _Connection(address, time.perf_counter() + IDLE_S)
        return True

    def let_out(self, transport: asyncio.Transport) -> None:
        del self._connections[transport]

    async def sweep_forever(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_EVERY_S)
            now_s = time.perf_counter()
            self._allowances = {
                who: each for who, each in self._allowances.items() if not each.is_whole(now_s)
            }
            for transport, connection in list(self._connections.items()):
                if connection.idle_at_s is not None and connection.idle_at_s < now_s:
                    transport.abort()

    def _allowance(self, who: str, rate: Rate) -> Allowance:
        return self._allowances.setdefault(who, Allowance(rate))


class _Gate(asyncio.Protocol):
    """aiohttp sets no limit on connections, so each passes through this on its way to the handler."""

    def __init__(self, guard: Guard, handler: asyncio.Protocol) -> None:
        self._guard, self._handler = guard, handler
        self._transport: asyncio.Transport | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        stream = cast(asyncio.Transport, transport)
        if self._guard.let_in(stream):
            self._transport = stream
            self._handler.connection_made(stream)
        else:
            stream.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._transport:
            self._guard.let_out(self._transport)
            self._handler.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._handler.data_received(data)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()
