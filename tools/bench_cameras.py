"""Browsers as cameras, with Chromium playing recordings: what is read, how soon, and at what cost.

    python -m tools.bench_cameras calls FOLDER     each throw of FOLDER/labels.json, beside `read` on the file
    python -m tools.bench_cameras crowd VIDEO 1.3  six pages at once, whose hands land 1.3 s into the video
    python -m tools.bench_cameras crowd VIDEO 1.3 --no-browsers    the same frames from six light senders

Six browsers filming on the laptop's own processor cost it far more than six phones would. The senders leave
that out: their frames are encoded beforehand, and posted at a page's pace.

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
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import cv2
import msgspec
import numpy as np
import typer
from playwright.sync_api import Page, sync_playwright

from game.core.events import Kind
from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE
from game.referee.intents import Cancel, Count
from game.referee.reply import Reply
from game.referee.round_events import ShapesMissing
from game.text import parser
from tools.rig import rigged_window, type_in
from ui.host.browser_cameras import FILMED_S
from ui.window.app import App
from ui.window.shell.shell import Leaving
from vision.capture.feed import shrunk
from vision.capture.recording import Recording
from vision.core.frame import Pixels
from vision.core.seats import PictureBox, grid
from vision.throws.playback import read_throws
from vision.throws.reader import Reader

T = TypeVar("T")
_Round = tuple[float, float, dict[str, str]]  # when the hands landed, when it ended, and the shapes called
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


def _shot(video: Path, at_s: float, box: PictureBox) -> list[tuple[float, Pixels]]:
    """One seat's frames round its throw, timed from the landing."""
    return [
        (frame.time_s - at_s, shrunk(frame.bgr[:, int(box.x0 * width) : int(box.x1 * width)], 640))
        for frame in Recording(video).frames(lambda time_s: 0 <= time_s - at_s + LEAD_S <= LOOP_S)
        for width in [frame.bgr.shape[1]]
    ]


def write_loop(video: Path, at_s: float, box: PictureBox, path: Path) -> Path:
    """One seat's throw as a camera's picture. Where the recording has no frame, its nearest stands still."""
    shot = _shot(video, at_s, box)
    height, width = (side // 8 * 8 for side in shot[0][1].shape[:2])
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{width} H{height} F{FPS}:1 Ip A1:1 C420jpeg\n".encode())
        for number in range(round(LOOP_S * FPS)):
            nearest = np.argmin([abs(time_s + LEAD_S - number / FPS) for time_s, _ in shot])
            bgr = shot[nearest][1][:height, :width].copy()
            bgr[:4] = np.repeat([255 * (number >> bit & 1) for bit in range(BITS)], width // BITS)[:, None]
            file.write(b"FRAME\n" + cv2.cvtColor(bgr, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path


class _Sender:
    """Posts frames as `page/film.js` does."""

    def __init__(self, link: str) -> None:
        address = urlsplit(link)
        self._line, self._key = HTTPConnection(address.netloc, timeout=60), address.fragment

    def post(self, route: str, message: object) -> bool:
        headers = {"Authorization": f"Bearer {self._key}"}
        self._line.request("POST", f"/camera/{route}", msgspec.json.encode(message), headers)
        return bool(json.load(self._line.getresponse())["more"])

    def film(self, take: int, frames: list[tuple[float, bytes]], lands_s: float) -> None:
        more = True
        while more:
            now_s = time.time() - lands_s
            batch = [each for each in frames if each[0] <= now_s]
            frames = frames[len(batch) :]
            if batch:
                more = self.post("frames", {"take": take, "page": "", "frames": batch, "last": not frames})
            time.sleep(max(0.0, lands_s + now_s + (0.05 if now_s > -0.2 else 0.2) - time.time()))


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
                page.goto(self.link(hero))
                page.get_by_text("Throw at my camera").click()
            while len(self.do(lambda: self.app.referee.round.at_own_camera)) < len(pages):
                time.sleep(0.1)
            yield pages
            for page in pages:
                page.get_by_text("Camera off").click()
            while self.do(lambda: self.app.referee.round.own_cameras):
                time.sleep(0.1)

    def throw(self, pages: list[Page], delay_s: float = 0.0) -> _Round:
        for page in pages:
            page.evaluate("(ms) => { delayMs = ms }", delay_s * 1000)
        lands_s = pages[0].evaluate(_LOOP_STARTED, [BITS, FPS]) + LEAD_S
        lands_s += LOOP_S * math.ceil((time.time() + 2 + delay_s - lands_s) / LOOP_S)
        time.sleep(max(0.0, lands_s - time.time() - 2.1 - delay_s))
        self.do(lambda: self.app.referee.submit(AT_THE_TABLE, Count(lands_s - delay_s - time.time())))
        return self._outcome(lands_s)

    def replay(self, shot: list[tuple[float, Pixels]], throws: int) -> list[_Round]:
        scale = math.sqrt(320 * 240 / shot[0][1][..., 0].size)
        small = (
            (at_s, cv2.resize(bgr, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
            for at_s, bgr in shot
            if at_s >= FILMED_S[0]
        )
        frames = [
            (at_s, cv2.imencode(".jpg", bgr, (cv2.IMWRITE_JPEG_QUALITY, 50))[1].tobytes())
            for at_s, bgr in small
        ]
        senders, rounds = [_Sender(self.link(hero)) for hero in self.heroes], []
        with ThreadPoolExecutor(len(senders)) as pool:
            for number in range(throws):
                while True:
                    for sender in senders:
                        sender.post("state", {"on": True})
                    time.sleep(1)
                    if len(self.do(lambda: self.app.referee.round.at_own_camera)) == len(senders):
                        break
                lands_s = time.time() + 2.1
                self.do(lambda: self.app.referee.submit(AT_THE_TABLE, Count(2.1)))
                takes = range(number * len(senders) + 1, (number + 1) * len(senders) + 1)
                list(pool.map(partial(_Sender.film, frames=frames, lands_s=lands_s), senders, takes))
                rounds.append(self._outcome(lands_s))
        return rounds

    def link(self, hero: str) -> str:
        return self.do(partial(parser.run, self.app.referee, AT_THE_TABLE, f"invite {hero}")).link

    def _outcome(self, lands_s: float) -> _Round:
        ended_s, shapes = self._ends.get(timeout=60)
        self.do(lambda: type_in(self.app, "undo") if shapes.pop("", "") else self.app.submit(Cancel()))
        return lands_s, ended_s, shapes

    def _hear(self, reply: Reply) -> None:
        if reply.has(Kind.REVEAL):
            sides = (each.sides[0] for each in reply.view.reveal)
            self._ends.put((time.time(), {"": "revealed", **{s.name: str(s.gesture) for s in sides}}))
        elif reply.told(ShapesMissing):
            print(reply.text)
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
def calls(folder: Path, delay_ms: int = 300, first: int = 0, last: int = 999) -> None:
    """Each seat of each throw: from its file, in a browser, and in a browser on a slow link."""
    cases = []
    for clip in json.loads((folder / "labels.json").read_text(encoding="utf-8")):
        for throw in clip.get("throws", ()):
            video, seats = folder / clip["file"], grid(len(throw["seats"]), 1)
            cases += [
                (video, throw["at"], seats, n, label) for n, label in enumerate(throw["seats"]) if label
            ]

    def work(evening: _Evening, loop: Path) -> None:
        rows = []
        for video, at_s, seats, number, label in cases[first : last + 1]:
            [reading] = read_throws(Recording(video), Reader(seats), [at_s])
            box, from_file = seats[number].box, str(reading.calls[number].gesture)
            with evening.pages(write_loop(video, at_s, box, loop)) as pages:
                read = [evening.throw(pages, each)[2].get("Ann", "None") for each in (0, delay_ms / 1000)]
            rows.append([label, from_file, *read])
            print(f"{video.name} at {at_s}:", *rows[-1], flush=True)
        for column, way in enumerate(("file", "browser", f"browser, {delay_ms} ms each way"), 1):
            throws = sum(row[0] in tuple(Gesture) for row in rows)
            right = sum(row[column] == row[0] for row in rows)
            wrong = sum(row[column] not in (row[0], "None") for row in rows)
            print(f"{way}: {right} of {throws} throws right; {wrong} wrong calls, other shapes included")

    _play(1, work)


@cli.command()
def crowd(
    video: Path, at_s: float, players: int = 6, throws: int = 12, columns: int = 1, browsers: bool = True
) -> None:
    """The wait from the landing to the reveal, and the window's frames meanwhile. It shows the first seat."""

    def work(evening: _Evening, loop: Path) -> None:
        box = grid(columns, 1)[0].box
        if browsers:
            with evening.pages(write_loop(video, at_s, box, loop)) as pages:
                rounds = [evening.throw(pages) for _ in range(throws)]
        else:
            rounds = evening.replay(_shot(video, at_s, box), throws)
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
