"""Takes the phones' connections, within limits, and encrypts them.

Under HTTPS one port speaks both ways, told apart by a connection's first byte. So an address that is typed
without "https://" reaches the welcome page, and a firewall has one port to open.
"""

import asyncio
import ipaddress
import socket
import ssl
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from aiohttp import web

from game.core.errors import Refusal
from ui.web.phones.address import LOOPBACK, Reach, Where, host_for, is_one_networks
from ui.web.serving import Handlers, listen

MOST_CONNECTIONS = 160  # macOS lets a program have 256 files open
MOST_FROM_ONE_ADDRESS = 32  # a browser opens six. Loopback, where a tunnel arrives, may have them all
IDLE_S = 30  # for a connection to begin its next request
_SWEEP_EVERY_S = 1
_TLS_HANDSHAKE = b"\x16"


@dataclass
class _Connection:
    socket: socket.socket
    address: str
    idle_at_s: float
    owes_tls: bool
    drop: Callable[[], object] = field(init=False)  # closes it, by way of whatever holds it now


class Connections:
    def __init__(self, where: Where) -> None:
        """Listen, or raise a Refusal."""
        host = host_for(where)
        self._open: dict[int, _Connection] = {}  # by file number
        self._tls: ssl.SSLContext | None = None
        self._loopback: socket.socket | None = None
        with ExitStack() as opened:
            self.listener = opened.enter_context(listen(host, where.port, "Phones are off", "--phones-port"))
            port = self.listener.getsockname()[1]
            if is_one_networks(host):
                with suppress(Refusal):  # this computer then uses the phones' address, as they do
                    self._loopback = opened.enter_context(listen(LOOPBACK, port, "", ""))
            self.reach = Reach(where, host, port, self._loopback is not None)
            if self.reach.https:
                from ui.web.phones.certificate import tls_for  # slow to import

                self._tls = tls_for(self.reach.names)
            self.close = opened.pop_all().close

    def is_in_the_clear(self, request: web.Request) -> bool:
        """It came as plain HTTP to the address that serves HTTPS."""
        connection = self._of(request)
        return not request.secure and (connection.owes_tls if connection else self.reach.https)

    def keep(self, request: web.Request, for_s: float = 0) -> None:
        """Its connection is not idle, and may take this much longer than usual."""
        if connection := self._of(request):
            connection.idle_at_s = time.perf_counter() + IDLE_S + for_s

    async def accept(self, listener: socket.socket, handlers: Handlers) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._take_from(listener, self._tls, handlers, tasks))
                if self._loopback:
                    tasks.create_task(self._take_from(self._loopback, None, handlers, tasks))
        finally:
            self.close()

    async def sweep_forever(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_EVERY_S)
            for each in self._still_open():
                if each.idle_at_s < time.perf_counter():
                    each.drop()

    async def _take_from(
        self,
        listener: socket.socket,
        tls: ssl.SSLContext | None,
        handlers: Handlers,
        tasks: asyncio.TaskGroup,
    ) -> None:
        listener.setblocking(False)
        while True:
            try:
                taken, (address, *_) = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # the caller has hung up, or no file number is free
                await asyncio.sleep(0.1)
                continue
            if self._has_room_for(address):
                idle_at_s = time.perf_counter() + IDLE_S
                self._open[taken.fileno()] = new = _Connection(taken, address, idle_at_s, tls is not None)
                new.drop = tasks.create_task(_hand_over(new, tls, handlers)).cancel
            else:
                taken.close()
            await asyncio.sleep(0)  # a flood of callers must not starve those who are in

    def _has_room_for(self, address: str) -> bool:
        addresses = [each.address for each in self._still_open()]
        crowding = addresses.count(address) >= MOST_FROM_ONE_ADDRESS
        return len(addresses) < MOST_CONNECTIONS and (
            ipaddress.ip_address(address).is_loopback or not crowding
        )

    def _still_open(self) -> list[_Connection]:
        self._open = {number: each for number, each in self._open.items() if each.socket.fileno() == number}
        return list(self._open.values())

    def _of(self, request: web.Request) -> _Connection | None:
        taken = request.get_extra_info("socket")
        return self._open.get(taken.fileno()) if taken else None


async def _hand_over(connection: _Connection, tls: ssl.SSLContext | None, handlers: Handlers) -> None:
    loop, taken = asyncio.get_running_loop(), connection.socket
    # A browser that does not trust the certificate yet breaks off the handshake.
    with suppress(OSError), ExitStack() as unless_it_works:
        unless_it_works.enter_context(taken)
        if tls and await _first_byte(taken) != _TLS_HANDSHAKE:
            tls = None
        unless_it_works.pop_all()
        transport, _ = await loop.connect_accepted_socket(handlers, taken, ssl=tls)
        connection.drop = transport.abort


async def _first_byte(taken: socket.socket) -> bytes:
    """It is left to be read again."""
    loop, arrived = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(taken, arrived.set)
    try:
        await arrived.wait()
    finally:
        loop.remove_reader(taken)
    return taken.recv(1, socket.MSG_PEEK)
