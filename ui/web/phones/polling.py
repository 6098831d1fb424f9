"""A page's line, made of plain requests: a hello, then taps, and always one poll that waits for a new screen.

Each poll gets the newest screen whole, so a slow phone skips ahead and holds up nobody. There is no
WebSocket, which Safari is reported to hang under a self-signed certificate.
"""

import asyncio
import secrets
import time
from contextlib import suppress
from typing import TypeVar

import msgspec
from aiohttp import web

from ui.web.answers import MOST_COMMAND_BYTES, Rejected
from ui.web.phones.desk import FrontDesk
from ui.web.phones.keys import digest_of
from ui.web.phones.messages import Hello, Line, Tap

POLL_S = 8  # with no news. The page takes a longer silence for a dead connection
BETWEEN_POLLS_S = 6  # a page that has not asked again by then has gone
MOST_WAITING_IN_A_BROWSER = 4  # it has six connections for all its tabs, and taps need some
_MESSAGE_WAIT_S = 5
_MOST_BYTES = MOST_COMMAND_BYTES + 4096
_M = TypeVar("_M", Hello, Tap)


class PolledLine(Line):
    def __init__(self, digest: str, browser: str) -> None:
        self.digest, self.browser = digest, browser
        self.polls = 0  # that are waiting
        self._loop = asyncio.get_running_loop()
        self._newest = (0, b"")  # a screen and its number, replaced together
        self._news = asyncio.Event()
        self._gone_at_s = time.perf_counter() + POLL_S + BETWEEN_POLLS_S

    @property
    def is_open(self) -> bool:
        return time.perf_counter() < self._gone_at_s

    def send(self, screen: bytes) -> None:
        self._newest = (self._newest[0] + 1, screen)
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._news.set)

    def hang_up(self) -> None:
        self._gone_at_s = 0
        self._news.set()

    async def newest(self, seen: str, wait_s: float) -> tuple[int, bytes]:
        """It waits for one whose number is not `seen`."""
        self._gone_at_s = time.perf_counter() + wait_s + BETWEEN_POLLS_S
        self.polls += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(wait_s):
                    while str(self._newest[0]) == seen and self.is_open:
                        self._news.clear()
                        await self._news.wait()
        finally:
            self.polls -= 1
        return self._newest


class Lines:
    def __init__(self, desk: FrontDesk) -> None:
        self._desk = desk
        self._by_token: dict[str, PolledLine] = {}

    def of(self, request: web.Request) -> PolledLine | None:
        line = self._by_token.get(request.headers.get("Line", ""))
        return line if line and line.is_open else None

    async def hello(self, request: web.Request) -> web.Response:
        """The answer has the line's token, and the one of the page's keys that is good here."""
        hello, table = await self._read(request, Hello), self._desk.table
        key = next((each for each in hello.keys if table.door.holder(digest_of(each))), "")
        line = PolledLine(digest_of(key), hello.browser)
        await self._desk.inbox.ask(lambda referee: table.receive(line, hello))
        self._by_token = {token: each for token, each in self._by_token.items() if each.is_open}
        self._by_token[token := secrets.token_urlsafe()] = line
        return web.json_response({"line": token, "key": key})

    async def poll(self, request: web.Request) -> web.Response:
        line, seen = self._required(request), request.query.get("seen", "")
        waiting = sum(each.polls for each in self._by_token.values() if each.browser == line.browser)
        crowded = line.browser and waiting >= MOST_WAITING_IN_A_BROWSER
        number, screen = await line.newest(seen, 0 if crowded else POLL_S)
        if str(number) == seen:
            return web.Response(status=204)
        return web.Response(body=screen, content_type="application/json", headers={"Screen": str(number)})

    async def tap(self, request: web.Request) -> web.Response:
        """What came of it is in the next screen."""
        line, tap = self._required(request), await self._read(request, Tap)
        await self._desk.inbox.ask(lambda referee: self._desk.table.receive(line, tap))
        return web.Response(status=204)

    async def hang_up(self, request: web.Request) -> web.Response:
        self._required(request).hang_up()
        return web.Response(status=204)

    def _required(self, request: web.Request) -> PolledLine:
        if line := self.of(request):
            return line
        raise Rejected(410, "This page's line has closed. Reload the page.")

    async def _read(self, request: web.Request, kind: type[_M]) -> _M:
        body = await self._desk.body(request, _MOST_BYTES, "That is too long. Shorten it.", _MESSAGE_WAIT_S)
        try:
            return msgspec.json.decode(body, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise Rejected(400, "Throwdown's page sends no such message. Reload the page.") from None
