"""The pages that watch. Each gets the newest show whole, so a slow one skips ahead and holds up nobody."""

import asyncio
import time
from contextlib import suppress

import msgspec
from aiohttp import web

from ui.web.overlay.dress import Dress
from ui.web.overlay.show import Show

# A page that has not answered a ping within half of this is dropped. It reconnects by itself.
_PING_EVERY_S = 20
_MOST_BYTES_HEARD = 1024  # pages have nothing to say


class Audience:
    def __init__(self, show: Show) -> None:
        self._stale: set[asyncio.Event] = set()
        self.publish(show)

    def publish(self, show: Show) -> None:
        self.show = show
        self.view_json = msgspec.json.encode(show.view)
        for stale in self._stale:
            stale.set()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            heartbeat=_PING_EVERY_S, compress=False, max_msg_size=_MOST_BYTES_HEARD
        )
        await socket.prepare(request)
        sending = asyncio.create_task(self._keep_fresh(socket, Dress.asked(request.query)))
        try:
            async for _ in socket:
                pass
        finally:
            sending.cancel()
        return socket

    async def _keep_fresh(self, socket: web.WebSocketResponse, dress: Dress) -> None:
        stale = asyncio.Event()
        self._stale.add(stale)
        try:
            with suppress(ConnectionError):
                while True:
                    stale.clear()
                    await socket.send_str(self._message(dress))
                    await stale.wait()
        finally:
            self._stale.discard(stale)

    def _message(self, dress: Dress) -> str:
        show = self.show
        count = show.countdown and {
            "words": show.countdown.words,
            "interval_s": show.countdown.interval_s,
            "first_in_s": show.countdown.first_s - time.perf_counter(),
        }
        message = {
            "state": msgspec.Raw(self.view_json),
            "reveals": show.reveals,
            "countdown": count,
            "notice": show.notice,
            "feed_on": show.feed_on,
            "hidden": show.hidden,
            "throwing": show.throwing,
            "narration": show.narration,
            "narrations": show.narrations,
            "hands": {name: f"/hand/{place}?{show.reveals}" for place, name in enumerate(show.hands)},
            "look": dress.on(show.view),
        }
        return msgspec.json.encode(message).decode()
