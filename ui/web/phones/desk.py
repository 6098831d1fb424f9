"""Where a request on the server's thread is matched to its key, and handed to the table."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from aiohttp import web

from game.core.intents import Actor, Intent
from game.referee.referee import Referee
from game.referee.reply import Reply
from ui.web.answers import Rejected, bearer, carry_out, read_body
from ui.web.inbox import Inbox
from ui.web.phones.connections import Connections
from ui.web.phones.door import Door
from ui.web.phones.guard import Guard
from ui.web.phones.keys import digest_of
from ui.web.phones.messages import Line, Message

T = TypeVar("T")
BAD_KEY = "The key is missing, wrong or ended. Ask the GM for a new invitation."


class TableSide(Protocol):
    """`door.holder` and `picture` may be called from any thread, and the rest only through the inbox."""

    door: Door

    def viewer(self, digest: str) -> Actor: ...

    def run(self, digest: str, wish: str | Intent) -> Reply: ...

    def picture(self, picture_id: str) -> bytes | None: ...

    def receive(self, line: Line, message: Message) -> None: ...


@dataclass(frozen=True)
class KeyHolder:
    digest: str
    inbox: Inbox
    table: TableSide

    async def actor(self) -> Actor:
        return await self.ask(lambda referee, actor: actor)

    async def ask(self, question: Callable[[Referee, Actor], T]) -> T:
        return await self.inbox.ask(lambda referee: question(referee, self.table.viewer(self.digest)))

    async def run(self, intent: Intent | str) -> web.Response:
        return await carry_out(self.inbox, lambda referee: self.table.run(self.digest, intent))


class FrontDesk:
    def __init__(self, guard: Guard, connections: Connections, inbox: Inbox, table: TableSide) -> None:
        self.guard, self.connections, self.inbox, self.table = guard, connections, inbox, table
        self._one_at_a_time = asyncio.Lock()  # a large picture takes 200 MB to decode

    def caller(self, request: web.Request) -> KeyHolder:
        if not self.table.door.holder(digest := digest_of(bearer(request) or "")):
            raise Rejected(401, BAD_KEY)
        return KeyHolder(digest, self.inbox, self.table)

    async def body(self, request: web.Request, most_bytes: int, too_long: str, wait_s: float) -> bytes:
        self.connections.keep(request, 2 * wait_s)
        return await read_body(request, most_bytes, too_long, wait_s)

    async def decode(self, work: Callable[[bytes], T], data: bytes) -> T:
        async with self._one_at_a_time:
            return await asyncio.to_thread(work, data)
