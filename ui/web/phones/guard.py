"""What is settled before the table spends any time on a request: its Host, its Origin and its rate."""

import asyncio
import time
from collections.abc import Callable, Sequence

from aiohttp import web
from yarl import URL

from ui.web.answers import Rejected
from ui.web.phones.allowance import Allowance, Rate

PLAYER_RATE = Rate(60, 10)  # by key. Nobody taps ten times a second for long
GM_RATE = Rate(600, 50)  # a script may set up a whole campaign
KEYLESS_RATE = Rate(600, 60)  # by address, which a tunnel's guests share. A page is some thirty files
POLL_RATE = Rate(120, 60)  # by line. A screen is made at most once a frame
PICTURE_RATE = Rate(6, 0.2)  # by key
_SWEEP_EVERY_S = 1
_TOO_FAST_PAUSE_S = 0.5  # even a refusal takes time from the table, so a flood gets its answers slowly

CONTENT_POLICY = "img-src 'self' data: blob:; media-src 'self' blob:; frame-ancestors 'none'"


class Guard:
    def __init__(self, origins: Callable[[], Sequence[str]]) -> None:
        """`origins` gives the addresses to answer to, which a tunnel adds to."""
        self._origins = origins
        self._allowances: dict[str, Allowance] = {}

    def check(self, request: web.Request) -> None:
        """Host stops a page that has pointed its own name at this computer, and Origin stops its scripts."""
        urls = map(URL, self._origins())
        hosts = {host for url in urls for host in (url.host_port_subcomponent, url.authority)}
        if request.headers.get("Host", "").lower() not in hosts:
            raise Rejected(
                403, "Throwdown does not answer to that name. Use the address it shows, or --public-url."
            )
        if (origin := request.headers.get("Origin")) is not None and origin.partition("://")[2] not in hosts:
            raise Rejected(403, "Web pages from elsewhere may not use Throwdown. Use the address it shows.")

    async def count(self, who: str, rate: Rate) -> None:
        """Refuses a request that is past the rate."""
        allowance = self._allowances.setdefault(who, Allowance(rate))
        if allowance.wait_s(time.perf_counter()):
            await asyncio.sleep(_TOO_FAST_PAUSE_S)
            raise Rejected(429, "That is too many, too fast. Wait a few seconds, and send it again.")
        allowance.spend(time.perf_counter())

    async def sweep_forever(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_EVERY_S)
            now_s = time.perf_counter()
            self._allowances = {
                who: each for who, each in self._allowances.items() if not each.is_whole(now_s)
            }
