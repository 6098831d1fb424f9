"""A web server on a thread of its own. Other threads reach it only by handing work to its event loop."""

import asyncio
import errno
import logging
import socket
import threading
from collections.abc import Callable, Coroutine, Iterable
from contextlib import closing, suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError

from game.core.errors import Refusal

Chore = Callable[[], Coroutine[None, None, None]]
Handlers = Callable[[], asyncio.Protocol]
Accept = Callable[[socket.socket, Handlers], Coroutine[None, None, None]]

_CLOSE_WAIT_S = 0.9
_LAST_ANSWERS_S = 0.05  # how long a request under way may take to finish at closing


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs a malformed request with a traceback that quotes it, key and all."""
    callers = (HttpProcessingError, web.RequestPayloadError, ConnectionError)
    return not (record.exc_info and isinstance(record.exc_info[1], callers))


_LOG = logging.getLogger(__name__)
_LOG.addFilter(_is_our_fault)


def listen(host: str, port: int, what_is_off: str, port_flag: str) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRNOTAVAIL:
            raise Refusal(
                f"{what_is_off}: {host} is not this computer's address. Leave it out, or mend it."
            ) from error
        in_use = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        problem = "is in use, perhaps by another Throwdown" if in_use else "is not open to Throwdown"
        raise Refusal(
            f"{what_is_off}: port {port} {problem}. Choose another with {port_flag}, from 1024 to 65535."
        ) from error


async def _accept_all(listener: socket.socket, handlers: Handlers) -> None:
    with closing(await asyncio.get_running_loop().create_server(handlers, sock=listener)):
        await asyncio.Future()


class ServerThread:
    def __init__(
        self,
        listener: socket.socket,
        app: web.Application,
        chores: Iterable[Chore] = (),
        afterwards: Callable[[], object] = lambda: None,
        accept: Accept = _accept_all,
    ) -> None:
        """`chores` run for as long as it serves. `accept` gives each connection to a handler."""
        self._listener, self._app, self._chores, self._accept = listener, app, chores, accept
        self._closing = asyncio.Event()
        # Windows' default loop would take over the signals of the thread that makes it.
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._run, args=(afterwards,), name="server", daemon=True)
        self._thread.start()

    def hand_over(self, work: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the loop has closed, so nobody is left to tell
            self._loop.call_soon_threadsafe(work)

    def close(self) -> None:
        self.hand_over(self._closing.set)
        self._thread.join(_CLOSE_WAIT_S)

    def _run(self, afterwards: Callable[[], object]) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())
        afterwards()

    async def _serve(self) -> None:
        runner = web.AppRunner(
            self._app, access_log=None, logger=_LOG, auto_decompress=False, shutdown_timeout=_LAST_ANSWERS_S
        )
        await runner.setup()
        handlers = runner.server
        assert handlers
        chores = [asyncio.create_task(chore()) for chore in self._chores]
        chores.append(asyncio.create_task(self._accept(self._listener, handlers)))
        await self._closing.wait()
        for chore in chores:
            chore.cancel()
        transports = [each.transport for each in handlers.connections if each.transport]
        await runner.cleanup()
        for transport in transports:
            transport.abort()  # a polite close would wait for ever on a viewer that has stopped reading
