"""Browsers as cameras, with Chromium playing recordings: what is read, how soon, and at what cost.

    python -m tools.bench_cameras calls FOLDER     each throw of FOLDER/labels.json, beside `read` on the file
    python -m tools.bench_cameras crowd VIDEO 1.3  six pages at once, whose hands land 1.3 s into the video

A recording cannot hear a count, so each frame carries its number in a strip, and the count is timed to that.
Everything is on loopback. The delay is added in the page, to each request and again to its answer.
"""

import json
import math
import queue
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np
import typer
from playwright.sync_api import Page, sync_playwright

from game.core.events import Kind
from game.core.intents import AT_THE_TABLE
from game.referee.intents import Cancel, Count
from game.referee.reply import Reply
from game.referee.round_events import ShapesMissing
from game.text import parser
from tools.rig import rigged_window, type_in
from ui.window.app import App
from ui.window.shell.shell import Leaving
from vision.capture.feed import shrunk
from vision.capture.recording import Recording
from vision.core.seats import Box, grid
from vision.throws.playback import read_throws
from vision.throws.reader import Reader

T = TypeVar("T")
FPS, BITS = 30, 8
LEAD_S, LOOP_S = 2.4, 5.6  # the hand lands this far into a loop of this length
_DELAY = """{
    const real = fetch;
    const wait = () => new Promise((go) => setTimeout(go, window.delayMs * (0.5 + Math.random())));
    window.delayMs = 0;
    fetch = async (...request) => {
        if (delayMs) await wait();
        const answer = await real(...request);
        if (delayMs) await wait();
        return answer;
    };
}"""
_LOOP_STARTED = """([bits, fps]) => new Promise((done) => {
    const video = document.querySelector(".camera-frame video");
    video.scrollIntoView();
    video.requestVideoFrameCallback((_, { captureTime }) => {
        const pen = new OffscreenCanvas(bits, 1).getContext("2d");
        pen.imageSmoothingEnabled = false;
        pen.drawImage(video, 0, 1, video.videoWidth, 1, 0, 0, bits, 1);
        const row = pen.getImageData(0, 0, bits, 1).data.filter((_, place) => place % 4 === 0);
        const number = row.reduce((sum, level, bit) => sum + ((level > 128) << bit), 0);
        done((performance.timeOrigin + captureTime) / 1000 - number / fps);
    });
})"""
cli = typer.Typer()


def write_loop(video: Path, at_s: float, box: Box, path: Path) -> Path:
    """One seat's throw as a camera's picture. Where the recording has no frame, its nearest stands still."""
    start_s = at_s - LEAD_S
    shot = [
        (frame.time_s, shrunk(frame.bgr[:, int(box.x0 * width) : int(box.x1 * width)], 640))
        for frame in Recording(video).frames(lambda time_s: start_s <= time_s <= start_s + LOOP_S)
        for width in [frame.bgr.shape[1]]
    ]
    height, width = (side // 8 * 8 for side in shot[0][1].shape[:2])
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{width} H{height} F{FPS}:1 Ip A1:1 C420jpeg\n".encode())
        for number in range(round(LOOP_S * FPS)):
            nearest = np.argmin([abs(time_s - start_s - number / FPS) for time_s, _ in shot])
            bgr = shot[nearest][1][:height, :width].copy()
            bgr[:4] = np.repeat([255 * (number >> bit & 1) for bit in range(BITS)], width // BITS)[:, None]
            file.write(b"FRAME\n" + cv2.cvtColor(bgr, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path


class _Evening:
    """The window, as the thread that works the browser sees it."""

    def __init__(self, app: App, heroes: list[str]) -> None:
        self.app, self.heroes = app, heroes
        self.frames_s: list[float] = []  # when each of the window's was drawn
        self._work: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._ends: queue.SimpleQueue[tuple[float, dict[str, str]]] = queue.SimpleQueue()
        app.referee.listeners.append(self._hear)
        app.phones.start()

    def each_frame(self) -> None:
        self.frames_s.append(time.time())
        while not self._work.empty():
            work, done = self._work.get()
            done.set_result(work())

    def do(self, work: Callable[[], T]) -> T:
        done: Future[T] = Future()
        self._work.put((work, done))
        return done.result(60)

    @contextmanager
    def pages(self, loop: Path) -> Iterator[list[Page]]:
        flags = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        flags += ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
        flags += [f"--use-file-for-fake-video-capture={loop}"]
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
            pages = [browser.new_page(viewport={"width": 390, "height": 720}) for _ in self.heroes]
            for hero, page in zip(self.heroes, pages, strict=True):
                page.add_init_script(_DELAY)
                page.goto(self.do(partial(parser.run, self.app.referee, AT_THE_TABLE, f"invite {hero}")).link)
                page.get_by_text("Throw at my camera").click()
            while len(self.do(lambda: self.app.referee.round.at_own_camera)) < len(pages):
                time.sleep(0.1)
            yield pages

    def throw(self, pages: list[Page], delay_s: float = 0.0) -> tuple[float, float, dict[str, str]]:
        """When the hands landed, when the round ended, and the shapes that it called."""
        for page in pages:
            page.evaluate("(ms) => { delayMs = ms }", delay_s * 1000)
        lands_s = pages[0].evaluate(_LOOP_STARTED, [BITS, FPS]) + LEAD_S
        lands_s += LOOP_S * math.ceil((time.time() + 2 + delay_s - lands_s) / LOOP_S)
        time.sleep(max(0.0, lands_s - time.time() - 2.1 - delay_s))
        self.do(lambda: self.app.referee.submit(AT_THE_TABLE, Count(lands_s - delay_s - time.time())))
        ended_s, shapes = self._ends.get(timeout=60)
        self.do(lambda: type_in(self.app, "undo") if shapes.pop("", "") else self.app.submit(Cancel()))
        return lands_s, ended_s, shapes

    def _hear(self, reply: Reply) -> None:
        if reply.has(Kind.REVEAL):
            sides = (each.sides[0] for each in reply.view.reveal)
            self._ends.put((time.time(), {"": "revealed", **{s.name: str(s.gesture) for s in sides}}))
        elif reply.told(ShapesMissing):
            self._ends.put((time.time(), {}))


def _play(players: int, work: Callable[[_Evening, Path], None]) -> None:
    heroes = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"][:players]
    fight = f"conflict party vs Ogre{' together' if players > 1 else ''}"
    lines = [*(f"hero {name} 2/2/1" for name in heroes), "foe Ogre 9/9/9", "input Ogre computer", fight]
    with rigged_window(lines) as app, tempfile.TemporaryDirectory() as folder:
        evening = _Evening(app, heroes)
        worker = threading.Thread(target=work, args=(evening, Path(folder) / "loop.y4m"), daemon=True)
        worker.start()

        def each_frame() -> None:
            evening.each_frame()
            app.leaving = None if worker.is_alive() else Leaving.FINISHED

        app.run(each_frame)


@cli.command()
def calls(folder: Path, delay_ms: int = 300) -> None:
    """Each seat of each throw: from its file, in a browser, and in a browser on a slow link."""
    cases = []
    for clip in json.loads((folder / "labels.json").read_text(encoding="utf-8")):
        for throw in clip.get("throws", ()):
            video, seats = folder / clip["file"], grid(len(throw["seats"]), 1)
            [reading] = read_throws(Recording(video), Reader(seats), [throw["at"]])
            cases += [
                (video, throw["at"], seats[number].box, label, str(reading.calls[number].gesture))
                for number, label in enumerate(throw["seats"])
                if label
            ]

    def work(evening: _Evening, loop: Path) -> None:
        rows = []
        for video, at_s, box, label, from_file in cases:
            with evening.pages(write_loop(video, at_s, box, loop)) as pages:
                read = [evening.throw(pages, each)[2].get("Ann", "None") for each in (0, delay_ms / 1000)]
            rows.append([label, from_file, *read])
            print(f"{video.name} at {at_s}:", *rows[-1], flush=True)
            while evening.do(lambda: evening.app.referee.round.own_cameras):
                time.sleep(0.1)
        for column, way in enumerate(("file", "browser", f"browser, {delay_ms} ms each way"), 1):
            right, missed = (sum(row[column] == (s or row[0]) for row in rows) for s in ("", "None"))
            print(f"{way}: {right} right and {len(rows) - right - missed} wrong of {len(rows)}")

    _play(1, work)


@cli.command()
def crowd(video: Path, at_s: float, players: int = 6, throws: int = 12, columns: int = 1) -> None:
    """The wait from the landing to the reveal, and the window's frames meanwhile. It shows the first seat."""

    def work(evening: _Evening, loop: Path) -> None:
        with evening.pages(write_loop(video, at_s, grid(columns, 1)[0].box, loop)) as pages:
            rounds = [evening.throw(pages) for _ in range(throws + 1)][1:]  # the first warms everything up
        waits_ms = [1000 * (ended_s - lands_s) for lands_s, ended_s, _ in rounds]
        drawn_s = np.array(evening.frames_s)
        spans = [drawn_s[(drawn_s > lands_s - 1.4) & (drawn_s < ended_s)] for lands_s, ended_s, _ in rounds]
        frames_ms = 1000 * np.concatenate([np.diff(span) for span in spans])
        print(f"revealed {sum(bool(shapes) for *_, shapes in rounds)} of {throws} rounds of {players}")
        print("wait p50 {:.0f} ms, p95 {:.0f} ms".format(*np.percentile(waits_ms, (50, 95))))
        print(f"window {1000 / frames_ms.mean():.1f} fps, p99 frame {np.percentile(frames_ms, 99):.0f} ms")

    _play(players, work)


if __name__ == "__main__":
    cli()
