"""A page's socket. Each gets its newest screen whole, so a slow phone skips ahead and holds up nobody."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from game.core.errors import Refusal
from ui.web.answers import MOST_COMMAND_BYTES
from ui.web.phones.messages import Hello, Line, Message, Ping

HELLO_WAIT_S = 5
_PING_EVERY_S = 20  # a page that has not answered within half of this is dropped
_MOST_BYTES = MOST_COMMAND_BYTES + 1024
_DECODER: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


class Socket(Line):
    def __init__(self) -> None:
        self._socket = web.WebSocketResponse(
            heartbeat=_PING_EVERY_S, compress=False, max_msg_size=_MOST_BYTES
        )
        self._loop = asyncio.get_running_loop()
        self._newest = b""
        self._stale = asyncio.Event()
        self._open = True

    @property
    def is_open(self) -> bool:
        return self._open

    def send(self, screen: bytes) -> None:
        self._newest = screen
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._stale.set)

    async def serve(
        self,
        request: web.Request,
        pace: Callable[[], Awaitable[None]],
        hear: Callable[[Message], Awaitable[None]],
    ) -> web.WebSocketResponse:
        """A refused or malformed message ends it, and the page comes back and sends its tap again."""
        await self._socket.prepare(request)
        sending = asyncio.create_task(self._keep_fresh())
        try:
            with suppress(TimeoutError, ConnectionError, msgspec.DecodeError, Refusal):
                if isinstance(hello := await asyncio.wait_for(self._next(), HELLO_WAIT_S), Hello):
                    await hear(hello)
                    while (message := await self._next()) and not isinstance(message, Hello):
                        await pace()
                        await (self._socket.send_str("{}") if isinstance(message, Ping) else hear(message))
        finally:
            self._open = False
            sending.cancel()
        return self._socket

    async def _next(self) -> Message | None:
        frame = await self._socket.receive()
        return _DECODER.decode(frame.data) if frame.type is WSMsgType.TEXT else None

    async def _keep_fresh(self) -> None:
        with suppress(ConnectionError):
            while await self._stale.wait():
                self._stale.clear()
                await self._socket.send_str(self._newest.decode())
