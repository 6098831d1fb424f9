"""The window's frame rate while six seats are read, and a soak of a long evening.

Run `python -m tools.bench_window frames` or `… soak`, under `xvfb-run` for a real X window.
"""

import json
import shutil
import time
from pathlib import Path

import numpy as np
import psutil
import typer
from playwright.sync_api import sync_playwright

from calibration.profile import PlayerSeat, Profile
from game.core.events import Kind
from game.referee.reply import Reply
from game.referee.round_phases import Phase
from tools.bench_phones import connect_watchers
from tools.rig import rigged_window, type_in
from ui.window.app import App
from ui.window.launch import DEMO_VIDEO
from ui.window.shell.shell import Leaving
from vision.capture.recording import Recording
from vision.capture.source import Source
from vision.core.seats import grid

_SIX_SEATS = DEMO_VIDEO.with_name("six-seats.mp4")
_PLAYERS = ("Ann", "Imp", "Bo", "Orc", "Cy", "Rat")
_BLOCK_ROUNDS = 100

benchmarks = typer.Typer(add_completion=False)


def looped_beats(video: Path, count: int) -> list[float]:
    """Only the times are taken from the labels."""
    beats_s = [
        throw["at"] for throw in json.loads(video.with_suffix(".json").read_text(encoding="utf-8"))["throws"]
    ]
    lap_s = Recording(video).duration_s
    return [beats_s[n % len(beats_s)] + lap_s * (n // len(beats_s)) for n in range(count)]


def processes(app: App) -> list[psutil.Process]:
    assert app.camera.supervisor
    return [psutil.Process(), psutil.Process(app.camera.supervisor.pid)]


def stop_when_played(app: App) -> None:
    if not app.watch.script and not app.referee.round.busy:
        app.leaving = Leaving.FINISHED


@benchmarks.command()
def frames(video: Path = _SIX_SEATS, rounds: int = 15, height: int = 1080, together: bool = False) -> None:
    """Three duels, or five heroes against one foe, on each countdown, at the video's own speed."""
    profile = Profile(
        seats=tuple(PlayerSeat(s.box, name) for s, name in zip(grid(3, 2), _PLAYERS, strict=True))
    )
    conflict = "Ann, Imp, Bo, Orc, Cy vs Rat together" if together else "Ann, Bo, Cy vs Imp, Orc, Rat duels"
    lines = ["genre superhero", *(f"foe {name} 30/30/30" for name in _PLAYERS), f"conflict {conflict}"]
    ends_s: list[tuple[float, float]] = []
    with rigged_window(lines, Source(str(video), loop=True), looped_beats(video, rounds), profile) as app:
        app.devices.window.size = (height * 16 // 9, height)

        def each_frame() -> None:
            if app.camera.live:
                ends_s.append((time.perf_counter(), time.thread_time()))
            stop_when_played(app)

        app.run(each_frame)
        memory_mb = [round(process.memory_info().rss / 1e6) for process in processes(app)]
        width, height = app.devices.window.get_surface().get_size()
        print(
            f"{app.referee.view.throws} of {rounds} rounds, {width}×{height}; {sum(memory_mb)} MB {memory_mb}"
        )
    gaps_ms, work_ms = np.diff(ends_s, axis=0).T * 1000
    print(f"{1000 / gaps_ms.mean():.1f} frames a second")
    for title, times_ms in (("between frames", gaps_ms), ("the window's processor time", work_ms)):
        p50, p99, worst = np.percentile(times_ms, (50, 99, 100))
        print(f"{title}: p50 {p50:.1f} ms, p99 {p99:.1f}, worst {worst:.0f}")


class _Evening:
    """Plays rematches, and reports on each hundred rounds."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._beat_s = 0.0  # on the wall clock
        self._waits_s: list[float] = []
        self._began_s = time.perf_counter()
        self._cpu_s = 0.0
        self.winners: list[str | None] = []
        app.referee.listeners.append(self._hear)

    def each_frame(self) -> None:
        app = self._app
        if app.referee.round.phase is Phase.COUNTING:
            self._beat_s = time.perf_counter()
        if app.referee.view.verdict:
            self.winners.append(app.referee.view.winner)
            type_in(app, "rematch")
        stop_when_played(app)

    def _hear(self, reply: Reply) -> None:
        if any(event.kind is Kind.REVEAL for event in reply.events):
            self._waits_s.append(time.perf_counter() - self._beat_s)
            if reply.view.throws % _BLOCK_ROUNDS == 0:
                self._report(reply.view.throws)

    def _report(self, rounds: int) -> None:
        both = processes(self._app)
        cpu_s = sum(sum(process.cpu_times()[:2]) for process in both)
        print(
            f"round {rounds}: beat to reveal {np.median(self._waits_s) * 1000:.0f} ms,",
            f"{time.perf_counter() - self._began_s:.0f} s, CPU {cpu_s - self._cpu_s:.0f} s;",
            "window and vision:",
            f"MB {[round(process.memory_info().rss / 1e6) for process in both]},",
            f"threads {[process.num_threads() for process in both]},",
            f"files {[process.num_fds() for process in both]}",
            flush=True,
        )
        self._waits_s, self._began_s, self._cpu_s = [], time.perf_counter(), cpu_s


@benchmarks.command()
def soak(rounds: int = 504, speed: float = 8.0) -> None:
    """The demo's duel over and over, faster than life, with the overlay in Chromium and six phones."""
    video = Source(str(DEMO_VIDEO), loop=True, speed=speed)
    with (
        sync_playwright() as playwright,
        rigged_window(["showdown"], video, looped_beats(DEMO_VIDEO, rounds)) as app,
    ):
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(app.stream.address)
        evening, heard = _Evening(app), connect_watchers(app, [*["Larry"] * 5, "gm"])
        app.run(evening.each_frame)
        won = evening.winners.count("Lucky Larry")
        print(f"{app.referee.view.throws} of {rounds} rounds read; Larry won {won} of {len(evening.winners)}")
        type_in(app, "foe Latecomer 1/1/1")
        type_in(app, "conflict Larry vs Latecomer")
        page.get_by_text("Latecomer").first.wait_for()
        print(f"The overlay is still connected. Messages to each phone: {heard}")


if __name__ == "__main__":
    benchmarks()
