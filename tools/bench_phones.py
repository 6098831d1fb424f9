"""How soon a tap on one of twelve phones is on the table's screen, and what they cost its frame rate.

Run `python -m tools.bench_phones`, under `xvfb-run` for a real X window. The phones poll over HTTPS from
another process, on loopback, so neither Wi-Fi nor a browser is timed.
"""

import asyncio
import multiprocessing
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from itertools import starmap
from random import Random
from typing import Any

import aiohttp
import numpy as np
import typer

from game.core.events import Kind
from game.core.intents import AT_THE_TABLE
from game.referee.reply import Reply
from game.text import parser
from tools.rig import rigged_window, type_in
from ui.web.phones.address import LOOPBACK, Where
from ui.window.app import App
from ui.window.shell.shell import Leaving

_HEROES = [f"Hero {letter}" for letter in "ABCDEFGHIJKL"]
_BETWEEN_TAPS_S = (0.5, 2.5)  # for each phone: eight taps a second in all, far more than a real table makes
_FLOODERS = 8


def _controls(part: dict[str, Any]) -> Iterator[str]:
    if part.get("gesture"):
        yield part["id"]
    for child in part.get("children", ()):
        yield from _controls(child)


class _Page:
    """A page's line, as `page/line.js` keeps it."""

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session, self._line, self._seen = session, {"Line": ""}, "0"
        self.screen: dict[str, Any] = {}
        self.news = asyncio.Event()

    async def hello(self, key: str) -> None:
        async with self._session.post("/line", json={"tab": key, "keys": [key]}) as answer:
            self._line["Line"] = (await answer.json())["line"]

    async def poll(self) -> None:
        async with self._session.get(f"/line?seen={self._seen}", headers=self._line) as answer:
            if answer.status == HTTPStatus.OK:
                self._seen, self.screen = answer.headers["Screen"], await answer.json()
                self.news.set()

    async def poll_forever(self) -> None:
        while True:
            await self.poll()

    async def tap(self, control: str) -> None:
        number = self.screen["taps"]
        async with self._session.post(
            "/line/tap", json={"number": number, "control": control}, headers=self._line
        ):
            pass
        while self.screen["taps"] == number:
            self.news.clear()
            await self.news.wait()


async def _phone(session: aiohttp.ClientSession, key: str, until_s: float, random: Random) -> list[float]:
    """When each of its taps was sent. It changes its lock, over and over."""
    sent_s: list[float] = []
    await (page := _Page(session)).hello(key)
    await page.poll()
    polling = asyncio.create_task(page.poll_forever())
    while time.perf_counter() < until_s:
        await asyncio.sleep(random.uniform(*_BETWEEN_TAPS_S))
        sent_s.append(time.perf_counter())
        await page.tap(random.choice(list(_controls(page.screen["page"]))))
    polling.cancel()
    return sent_s


async def _flood(session: aiohttp.ClientSession, key: str, until_s: float) -> None:
    while time.perf_counter() < until_s:
        async with session.post(
            "/command", data="state", headers={"Authorization": f"Bearer {key}"}
        ) as answer:
            await answer.read()


async def _party(address: str, keys: list[str], spare: str, seconds: float, rowdy: bool) -> list[list[float]]:
    until_s = time.perf_counter() + seconds
    async with aiohttp.ClientSession(address, connector=aiohttp.TCPConnector(ssl=False)) as session:
        await (gm := _Page(session)).hello(keys[-1])
        watching = asyncio.create_task(gm.poll_forever())
        floods = [_flood(session, spare, until_s) for _ in range(_FLOODERS if rowdy else 0)]
        phones = [_phone(session, key, until_s, Random(seed)) for seed, key in enumerate(keys[:-1])]
        sent_s, _ = await asyncio.gather(asyncio.gather(*phones), asyncio.gather(*floods))
        watching.cancel()
    return sent_s


def _in_another_process(
    address: str, keys: list[str], spare: str, seconds: float, rowdy: bool
) -> list[list[float]]:
    return asyncio.run(_party(address, keys, spare, seconds, rowdy))


def connect_watchers(app: App, names: Sequence[str]) -> list[int]:
    """Phones that only listen, until the server closes. Returns how many messages each has had so far."""
    app.phones.where = Where(LOOPBACK)
    address, heard = app.phones.start().door.address, [0] * len(names)
    keys = [parser.run(app.referee, AT_THE_TABLE, f"invite {name}").link.partition("#")[2] for name in names]

    async def watch(number: int, key: str) -> None:
        with suppress(aiohttp.ClientError):
            async with aiohttp.ClientSession(address) as session:
                await (page := _Page(session)).hello(key)
                while True:
                    await page.poll()
                    heard[number] += page.news.is_set()
                    page.news.clear()

    async def all_watch() -> None:
        await asyncio.gather(*starmap(watch, enumerate(keys)))

    threading.Thread(target=asyncio.run, args=(all_watch(),), daemon=True).start()
    return heard


def main(seconds: float = 30, rowdy: bool = False) -> None:
    """With --rowdy, one more phone sends commands as fast as it is answered, on eight connections."""
    lines = [*(f"hero {name} 2/2/1" for name in _HEROES), "foe Ogre 9/9/9"]
    drawn_s: dict[str, list[float]] = {name: [] for name in _HEROES}
    undrawn: list[str] = []
    frames_s: list[float] = []

    def hear(reply: Reply) -> None:
        undrawn.extend(e.facts["name"] for e in reply.events if e.kind is Kind.ASIDE and e.what == "locked")

    with (
        rigged_window(lines) as app,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as elsewhere,
    ):
        type_in(app, "conflict party vs Ogre together")
        app.phones.where = Where(LOOPBACK, https=True)
        address = app.phones.start().door.address
        links = (
            parser.run(app.referee, AT_THE_TABLE, f"invite {name}").link
            for name in (_HEROES[0], *_HEROES, "gm")
        )
        spare, *keys = (link.partition("#")[2] for link in links)
        app.referee.listeners.append(hear)
        party = elsewhere.submit(_in_another_process, address, keys, spare, seconds, rowdy)

        def after_each_frame() -> None:
            while undrawn:
                drawn_s[undrawn.pop()].append(time.perf_counter())
            if any(drawn_s.values()):
                frames_s.append(time.perf_counter())
            app.leaving = Leaving.FINISHED if party.done() else None

        app.run(after_each_frame)
    waits_ms = (
        np.concatenate([np.subtract(*both) for both in zip(drawn_s.values(), party.result(), strict=True)])
        * 1000
    )
    gaps_ms = np.diff(frames_s) * 1000
    p50, p95 = np.percentile(waits_ms, (50, 95))
    print(f"{len(waits_ms)} taps, to the drawn frame: p50 {p50:.0f} ms, p95 {p95:.0f} ms")
    print(f"{1000 / gaps_ms.mean():.1f} frames a second; p99 {np.percentile(gaps_ms, 99):.1f} ms")


if __name__ == "__main__":
    typer.run(main)
