"""The pages that watch. Each gets the newest broadcast whole, so a slow one holds up nobody."""

import asyncio
import time
from contextlib import suppress

import msgspec
from aiohttp import web

from ui.web.overlay.broadcast import Broadcast
from ui.web.overlay.styling import Styling

# A page that has not answered a ping within half of this is dropped. It reconnects by itself.
_PING_EVERY_S = 20
_MOST_BYTES_HEARD = 1024  # pages have nothing to say


class Onlookers:
    def __init__(self, broadcast: Broadcast) -> None:
        self._stale: set[asyncio.Event] = set()
        self.publish(broadcast)

    def publish(self, broadcast: Broadcast) -> None:
        self.broadcast = broadcast
        self.view_json = msgspec.json.encode(broadcast.view)
        for stale in self._stale:
            stale.set()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            heartbeat=_PING_EVERY_S, compress=False, max_msg_size=_MOST_BYTES_HEARD
        )
        await socket.prepare(request)
        sending = asyncio.create_task(self._keep_fresh(socket, Styling.asked(request.query)))
        try:
            async for _ in socket:
                pass
        finally:
            sending.cancel()
        return socket

    async def _keep_fresh(self, socket: web.WebSocketResponse, styling: Styling) -> None:
        stale = asyncio.Event()
        self._stale.add(stale)
        try:
            with suppress(ConnectionError):
                while True:
                    stale.clear()
                    await socket.send_str(message(self.broadcast, styling, self.view_json))
                    await stale.wait()
        finally:
            self._stale.discard(stale)


def message(broadcast: Broadcast, styling: Styling, view_json: bytes) -> str:
    count = broadcast.countdown and {
        "words": broadcast.countdown.words,
        "interval_s": broadcast.countdown.interval_s,
        "first_in_s": broadcast.countdown.first_s - time.perf_counter(),
    }
    told = {
        "state": msgspec.Raw(view_json),
        "reveals": broadcast.reveals,
        "verdicts": broadcast.verdicts,
        "countdown": count,
        "notice": broadcast.notice,
        "trouble": broadcast.trouble,
        "feed_on": broadcast.feed_on,
        "hidden": broadcast.hidden,
        "throwing": broadcast.throwing,
        "narration": broadcast.narration,
        "narrations": broadcast.narrations,
        "hands": {name: f"/hand/{place}?{broadcast.reveals}" for place, name in enumerate(broadcast.hands)},
        "look": styling.on(broadcast.view),
    }
    return msgspec.json.encode(told).decode()
