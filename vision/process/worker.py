"""The vision process. Capturing, reading the room, reading browsers, orders and faults each have a thread."""

import contextlib
import ctypes
import itertools
import math
import os
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import replace
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import TYPE_CHECKING

import cv2
import numpy as np

from vision.capture.feed import Feed, shrunk
from vision.capture.file_feed import FileFeed
from vision.capture.live_feed import LiveFeed
from vision.capture.source import Source, SourceKind
from vision.core.calls import Reading
from vision.core.frame import Frame, Pixels
from vision.core.seats import PictureBox
from vision.core.status import Condition, Status
from vision.process import messages
from vision.process.film import Film

if TYPE_CHECKING:
    from vision.throws.reader import Reader

HEARTBEAT_S = 0.1
PREVIEW_EVERY_S = 1 / 45  # lets every frame of a 30 fps camera through, despite jitter
SURVEY_EVERY_S = 0.3  # about what a snapshot takes
FRAMES_OVER_S = 1.0  # with no frame for this long, after the beat, the reader decides on what it has


class _NoFeed:
    """At a table with no webcam."""

    def run(self) -> None:
        threading.Event().wait()

    def take(self, wait_s: float) -> tuple[float, Frame | None]:
        time.sleep(wait_s)
        return time.perf_counter(), None

    def status(self) -> Status:
        return Status(Condition.NO_CAMERA, "", "")

    def failed_since(self, time_s: float) -> bool:
        return True


class CameraWorker:
    def __init__(
        self, pipe: Connection, preview: "ctypes.Array[ctypes.c_uint8]", source: Source | None, from_s: float
    ) -> None:
        self._pipe = pipe
        self._sending = threading.Lock()
        self._preview = np.frombuffer(memoryview(preview), np.uint8)
        self._film = Film(lambda jpeg: self._send(messages.Filmed(jpeg)))
        self._preview_free = True
        self._previewed_s = -math.inf
        self._feed: Feed = _NoFeed()
        if source:
            is_file = source.kind is SourceKind.FILE
            self._feed = FileFeed(source, self._show, from_s) if is_file else LiveFeed(source, self._show)
        self._models = threading.Lock()  # they take one picture at a time
        self._footage: SimpleQueue[messages.Footage] = SimpleQueue()
        self._orders: SimpleQueue[messages.Order] = SimpleQueue()
        self._expected: messages.Expect | None = None
        self._ticket: int | None = None  # of the throw that is awaited, by a beat or by its rhythm
        self._surveyed: PictureBox | None = None
        self._frame_s = self._surveyed_s = self._filmed_s = -math.inf
        self._loaded = False

    def run(self) -> None:
        cv2.setNumThreads(1)  # the window needs the other core
        for job in (self._listen, self._read, self._read_footage, self._watch_status, self._film.run):
            threading.Thread(target=self._or_exit, args=(job,), daemon=True).start()
        self._or_exit(self._feed.run)  # macOS asks for the camera only from the main thread

    def _or_exit(self, job: Callable[[], None]) -> None:
        """Whatever fails, the cure is a new process."""
        try:
            job()
        except Exception as error:
            traceback.print_exc()
            with contextlib.suppress(OSError):
                self._send(messages.Failed((str(error).strip() or type(error).__name__).splitlines()[0]))
        finally:
            os._exit(1)

    def _send(self, report: messages.Report) -> None:
        with self._sending:
            self._pipe.send(report)

    def _listen(self) -> None:
        while True:
            match order := self._pipe.recv():
                case messages.PreviewTaken():
                    self._preview_free = True
                case messages.Roll(on):
                    self._film.rolling = on
                case messages.PlayUntil(time_s) if isinstance(self._feed, FileFeed):
                    self._feed.play_until(time_s)
                case messages.Footage():
                    self._footage.put(order)
                case _:
                    self._orders.put(order)

    def _show(self, bgr: Pixels) -> None:
        now_s = time.perf_counter()
        if self._preview_free and now_s - self._previewed_s >= PREVIEW_EVERY_S:
            self._preview_free, self._previewed_s = False, now_s
            self._film.offer(bgr)
            small = shrunk(bgr, messages.PREVIEW_SIDE_PX)
            cv2.cvtColor(small, cv2.COLOR_BGR2RGB, dst=self._preview[: small.size].reshape(small.shape))
            self._send(messages.PreviewReady((small.shape[1], small.shape[0])))

    def _read(self) -> None:
        from vision.throws.reader import Reader  # takes seconds, during which the preview already flows

        first = self._orders.get()
        assert isinstance(first, messages.SetSeats)
        reader = Reader(first.seats)
        self._loaded = True
        while True:
            now_s, frame = self._feed.take(HEARTBEAT_S)
            while not self._orders.empty():
                self._obey(self._orders.get(), reader)
            with self._models:
                reading = self._look(reader, now_s, frame)
            if reading and self._ticket is not None:
                self._send(messages.Answered(self._ticket, reading))
                self._expected = self._ticket = None
            for revision in reader.take_revisions():
                self._send(revision)
            if now_s - self._frame_s < FRAMES_OVER_S:
                self._send(messages.Progress(now_s, reader.sightings, reader.pumping))
            else:
                self._send(messages.Progress(now_s, {}))

    def _read_footage(self) -> None:
        first = self._footage.get()  # none comes until `_read` has loaded the models
        from vision.process.takes import TakeReader

        takes = TakeReader(self._models)
        for footage in itertools.chain([first], iter(self._footage.get, None)):
            self._filmed_s = time.perf_counter()
            if read := takes.see(footage):
                self._send(read)

    def _obey(self, order: messages.Order, reader: "Reader") -> None:
        match order:
            case messages.SetSeats(seats):
                reader.set_seats(seats)
            case messages.Expect():
                self._expected, self._ticket = order, order.ticket
                reader.expect(order.beat_s, order.seats)
            case messages.Listen(ticket, seats, together):
                self._expected, self._ticket = None, ticket
                reader.listen(seats, together)
            case messages.Abandon():
                self._expected = self._ticket = None
                reader.cancel()
            case messages.Survey(within):
                self._surveyed = within

    def _survey(self, frame: Frame) -> None:
        from vision.tracking.survey import take_snapshot

        throwing = self._expected or time.perf_counter() - self._filmed_s < FRAMES_OVER_S
        if self._surveyed and not throwing and frame.time_s - self._surveyed_s >= SURVEY_EVERY_S:
            self._surveyed_s = frame.time_s
            self._send(take_snapshot(frame, self._surveyed))

    def _look(self, reader: "Reader", now_s: float, frame: Frame | None) -> Reading | None:
        if self._expected and self._feed.failed_since(self._expected.beat_s):
            reader.cancel()
            return self._expected.unseen(max(now_s, self._expected.beat_s))
        if frame:
            self._frame_s = frame.time_s
            self._survey(frame)
            return reader.see(frame) if reader.wants(frame.time_s) else None
        if self._expected and now_s - max(self._frame_s, self._expected.beat_s) > FRAMES_OVER_S:
            return reader.finish() or self._expected.unseen(now_s)
        return reader.finish() if now_s - self._frame_s > FRAMES_OVER_S and not self._expected else None

    def _watch_status(self) -> None:
        told: Status | None = None
        while True:
            status = self._feed.status()
            if status.condition is Condition.LIVE and not self._loaded:
                status = replace(status, condition=Condition.STARTING, message="Getting ready to read hands…")
            if status != told:
                self._send(told := status)
            time.sleep(HEARTBEAT_S)
