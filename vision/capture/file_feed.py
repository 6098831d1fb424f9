"""Plays a video file by the parent's clock. It drops no frame, so a run can be repeated."""

import itertools
import math
import threading
from collections.abc import Iterator
from dataclasses import replace
from queue import Empty, SimpleQueue

from vision.capture.feed import Show, upright
from vision.capture.recording import Recording
from vision.capture.source import Source
from vision.core.errors import VisionError
from vision.core.frame import Frame
from vision.core.status import Condition, Status


class FileFeed:
    def __init__(self, source: Source, show: Show, from_s: float) -> None:
        self._source = source
        self._show = show
        self._from_s = from_s
        self._status = Status(Condition.STARTING, "Opening the video…", source.label)
        self._clock_s = -math.inf
        self._clock_moved = threading.Condition()
        self._taken_s = from_s
        # The parent keeps its clock near what has been taken, which bounds this queue.
        self._queue: SimpleQueue[tuple[float, Frame | None]] = SimpleQueue()

    def play_until(self, time_s: float) -> None:
        with self._clock_moved:
            self._clock_s = time_s
            self._clock_moved.notify()

    def run(self) -> None:
        try:
            for number, frame in enumerate(self._frames()):
                bgr = upright(frame.bgr, self._source.quarter_turns)
                if number == 0:
                    self._show(bgr)
                self._wait_until(frame.time_s)
                self._show(bgr)
                self._queue.put((frame.time_s, Frame(bgr, frame.time_s)))
            condition, message = Condition.ENDED, "The video has ended. Carry on with the keys."
        except VisionError as error:
            condition, message = Condition.NO_CAMERA, str(error)
        self._status = replace(self._status, condition=condition, message=message)
        self._wait_until(math.inf)

    def take(self, wait_s: float) -> tuple[float, Frame | None]:
        try:
            self._taken_s, frame = self._queue.get(timeout=wait_s)
        except Empty:
            frame = None
        return self._taken_s, frame

    def status(self) -> Status:
        return self._status

    def failed_since(self, time_s: float) -> bool:
        return False  # a still or black stretch is part of the film

    def _frames(self) -> Iterator[Frame]:
        recording = Recording(self._source.path)
        width, height = recording.size_wh
        size_wh = (height, width) if self._source.quarter_turns % 2 else (width, height)
        self._status = Status(Condition.LIVE, "", self._source.label, size_wh, recording.fps)
        if not self._source.loop:
            yield from recording.frames(lambda time_s: time_s >= self._from_s)
            return
        lap_s = recording.duration_s
        for lap in itertools.count(max(0, int(self._from_s // lap_s))):
            for frame in recording.frames():
                if frame.time_s < lap_s and (time_s := lap * lap_s + frame.time_s) >= self._from_s:
                    yield Frame(frame.bgr, time_s)
            recording = Recording(self._source.path)  # it may have been deleted meanwhile

    def _wait_until(self, time_s: float) -> None:
        """Time passes for the reader even when no frame comes: in the lead-in, a gap, or after the end."""
        with self._clock_moved:
            while self._clock_s < time_s:
                if self._clock_s > self._from_s:
                    self._queue.put((self._clock_s, None))
                self._clock_moved.wait()
