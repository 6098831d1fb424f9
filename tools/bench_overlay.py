"""How soon a throw reaches the overlay's page, and what a crowd of viewers costs the window.

Run `python -m tools.bench_overlay`. It plays in the real window, with no camera and a campaign in a
temporary folder. Without a display the window draws into memory.
"""

import asyncio
import multiprocessing
import shutil
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import cycle
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

import aiohttp
import numpy as np
import typer
from playwright.sync_api import sync_playwright

from ui.web.overlay.overlay import Overlay

if TYPE_CHECKING:
    from ui.window.app import App

VIEWERS = 50
_THROW_EVERY_S = 0.4  # far faster than play, so that the window and the page never stop animating
_LONGEST_RUN_S = 25  # soon after this the server drops the stalled viewer for not answering pings
_SET_UP = ("foe Giant 1/1/1 x99", "foe Dragon 1/1/1 x99", "conflict Giant vs Dragon")
_THROWS = ("rock paper", "rock scissors", "paper scissors", "paper rock", "scissors rock", "scissors paper")
_FLOOD_STEPS = 5000  # more than loopback buffers hold, so that the stalled viewer really blocks its sender

# Notes the time once the page has handled each reveal, and again once the frame that shows it is painted.
_STOPWATCH = """
window.times = {};
window.WebSocket = class extends WebSocket {
  set onmessage(handle) {
    super.onmessage = (event) => {
      handle(event);
      const { reveals } = JSON.parse(event.data);
      const handledMs = Date.now();
      requestAnimationFrame(() => setTimeout(() => (times[reveals] ??= [handledMs, Date.now()])));
    };
  }
};
"""


def play(app: "App", seconds: float) -> tuple[list[float], list[float]]:
    """When each frame ended, and when each throw was given to the referee, on the wall clock."""
    from tools.rig import type_in
    from ui.window.shell.shell import Leaving

    frames_s: list[float] = []
    throws_s: list[float] = []
    throws = cycle(_THROWS)
    type_in(app, _SET_UP[-1])
    began_s = time.time()

    def each_frame() -> None:
        frames_s.append(now_s := time.time())
        if now_s - began_s > seconds:
            app.leaving = Leaving.FINISHED
        elif now_s - began_s > _THROW_EVERY_S * (len(throws_s) + 1):
            throws_s.append(now_s)
            type_in(app, f"throw {next(throws)}")

    app.run(each_frame)
    return frames_s, throws_s


@contextmanager
def window() -> Iterator[tuple["App", Overlay]]:
    from tools.rig import rigged_window  # the viewers' process imports this module, and does without it

    with rigged_window(_SET_UP) as app:
        assert app.stream.overlay
        yield app, app.stream.overlay


def watch(port: int, parent: Connection) -> None:
    """The viewers that keep up. Tells the parent when they are connected, then the fewest reveals any saw."""

    async def count_reveals(page: aiohttp.ClientWebSocketResponse) -> int:
        return len({message.json()["reveals"] async for message in page} - {0})

    async def watch_all() -> None:
        async with aiohttp.ClientSession() as session:
            pages = [await session.ws_connect(f"ws://127.0.0.1:{port}/ws") for _ in range(VIEWERS - 1)]
            parent.send(None)
            parent.send(min(await asyncio.gather(*map(count_reveals, pages))))

    asyncio.run(watch_all())


def stall(app: "App", overlay: Overlay) -> socket.socket:
    from tools.rig import type_in

    viewer = socket.create_connection(("127.0.0.1", overlay.port))
    viewer.sendall(
        f"GET /ws HTTP/1.1\r\nHost: 127.0.0.1:{overlay.port}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n\r\n".encode()
    )
    assert viewer.recv(12) == b"HTTP/1.1 101"
    for _ in range(_FLOOD_STEPS):
        type_in(app, "undo")
        type_in(app, "redo")
    return viewer


def spread(values_ms: Sequence[float]) -> str:
    median, p95, worst = np.percentile(values_ms, (50, 95, 100))
    return f"median {median:.1f} ms, p95 {p95:.1f} ms, worst {worst:.1f} ms"


def report_frames(what: str, frames_s: Sequence[float]) -> None:
    gaps_ms = np.diff(frames_s) * 1000
    print(f"{what}: {1000 / gaps_ms.mean():.1f} frames a second; frame time {spread(gaps_ms.tolist())}")


def measure_latency(chromium: str, seconds: float) -> None:
    with sync_playwright() as playwright, window() as (app, overlay):
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.add_init_script(_STOPWATCH)
        page.goto(overlay.address)
        page.wait_for_selector(".card")
        _, throws_s = play(app, seconds)
        page.wait_for_timeout(1000)
        times_ms = page.evaluate("times")
    seen = [(at_s, times_ms[str(n)]) for n, at_s in enumerate(throws_s, 1) if str(n) in times_ms]
    print(f"The page showed {len(seen)} of {len(throws_s)} throws. From the command, saving included:")
    for index, what in enumerate(("to the page laid out", "to the frame painted")):
        print(f"  {what}: {spread([page_ms[index] - at_s * 1000 for at_s, page_ms in seen])}")


def measure_frame_rate(seconds: float) -> None:
    with window() as (app, _):
        report_frames("No viewers", play(app, seconds)[0])
    ours, theirs = multiprocessing.Pipe()
    with window() as (app, overlay), closing(stall(app, overlay)):
        viewers = multiprocessing.get_context("spawn").Process(target=watch, args=(overlay.port, theirs))
        viewers.start()
        theirs.close()
        ours.recv()
        frames_s, throws_s = play(app, seconds)
        closing_s = time.perf_counter()
        overlay.close()
        closing_s = time.perf_counter() - closing_s
    report_frames(f"{VIEWERS} viewers, one stalled", frames_s)
    print(f"  each of the others saw at least {ours.recv()} of {len(throws_s)} throws")
    print(f"  closing took {closing_s * 1000:.0f} ms")
    viewers.join()


def main(
    seconds: float = typer.Option(
        _LONGEST_RUN_S, min=1, max=_LONGEST_RUN_S, help="The length of each of the three runs."
    ),
) -> None:
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        raise SystemExit("Chromium is not installed. Install it, so that the page can be timed.")
    measure_latency(chromium, seconds)
    measure_frame_rate(seconds)


if __name__ == "__main__":
    typer.run(main)
