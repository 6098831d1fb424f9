"""The server's thread. Other threads reach it only by handing values to its event loop."""

import asyncio
import errno
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from game.core.errors import Refusal
from ui.web.inbox import Inbox
from ui.web.overlay.audience import Audience, Show
from ui.web.overlay.feed import Feed
from ui.web.overlay.guard import Guard
from ui.web.overlay.routes import application
from ui.web.overlay.text_files import TextFiles
from vision.core.calls import Picture

_CLOSE_WAIT_S = 0.9
_LAST_ANSWERS_S = 0.05  # how long a request under way may take to finish at closing


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs a malformed request with a traceback that quotes it, token and all."""
    callers = (HttpProcessingError, web.RequestPayloadError, ConnectionError)
    return not (record.exc_info and isinstance(record.exc_info[1], callers))


_LOG = logging.getLogger(__name__)
_LOG.addFilter(_is_our_fault)


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        in_use = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        problem = "is in use, perhaps by another Throwdown" if in_use else "is not open to Throwdown"
        raise Refusal(
            f"The overlay is off: port {port} {problem}. Choose another with --port, from 1024 to 65535."
        ) from error


class Server:
    def __init__(self, listener: socket.socket, token: str, show: Show, inbox: Inbox, texts: Path) -> None:
        self.feed = Feed()
        self._audience = Audience(show)
        self._text_files = TextFiles(texts, show.view)
        self._guard = Guard(listener.getsockname()[1], token)
        self._closing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, args=(listener, inbox), name="overlay", daemon=True)
        self._thread.start()

    def publish(self, show: Show) -> None:
        def tell_all() -> None:
            self._audience.publish(show)
            self._text_files.publish(show.view)
            self.feed.switch(show.feed_on)

        self._hand_over(tell_all)

    def offer(self, picture: Picture) -> None:
        self._hand_over(lambda: self.feed.offer(picture))

    def close(self) -> None:
        self._hand_over(self._closing.set)
        self._thread.join(_CLOSE_WAIT_S)

    def _hand_over(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the loop has closed, so nobody is left to tell
            self._loop.call_soon_threadsafe(work)

    def _run(self, listener: socket.socket, inbox: Inbox) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener, inbox))
        self._text_files.write()

    async def _serve(self, listener: socket.socket, inbox: Inbox) -> None:
        app = application(self._guard, self._audience, self.feed, inbox)
        runner = web.AppRunner(
            app, access_log=None, logger=_LOG, auto_decompress=False, shutdown_timeout=_LAST_ANSWERS_S
        )
        await runner.setup()
        await web.SockSite(runner, listener).start()
        chores = [
            asyncio.create_task(job) for job in (self.feed.encode_forever(), self._text_files.write_forever())
        ]
        await self._closing.wait()
        for chore in chores:
            chore.cancel()
        assert runner.server
        transports = [each.transport for each in runner.server.connections if each.transport]
        await runner.cleanup()
        for transport in transports:
            transport.abort()  # a polite close would wait for ever on a viewer that has stopped reading
