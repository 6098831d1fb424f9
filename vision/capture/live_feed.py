"""Captures a camera or a stream, keeps only the newest good frame, and reconnects unaided."""

import math
import threading
import time
from collections import deque
from typing import cast

import cv2
import numpy as np

from vision.capture import cameras
from vision.capture.feed import Show, upright
from vision.capture.source import Source, SourceKind
from vision.core.errors import VisionError
from vision.core.frame import Frame, Pixels
from vision.core.status import Condition, Status

RETRY_S = 1.0
GAP_S = 0.6  # three frames of the slowest usable camera; a longer gap can hide a whole throw
DRAIN_S = 0.5  # after a gap, buffers deliver old frames in a burst, and an old fist would pass for rock
COMPLAIN_S = 1.5  # many cameras start with up to a second of black
REOPEN_S = 5.0  # a frozen camera often recovers when it is opened again
HUNG_S = 40.0  # twice the slowest opening that has been reported (Windows, 20 s)
BLACK_LEVEL = 20  # of 255, for the brightest sample: video black is 16, and a candle-lit room is far above
SAMPLE_STEP_PX = 8  # a moving finger, or any sensor noise, changes some pixel of this grid
RATE_FRAMES = 30


class LiveFeed:
    def __init__(self, source: Source, show: Show) -> None:
        self._source = source
        self._show = show
        self._name = source.label
        self._known_camera = ""
        self._trouble: tuple[Condition, str] | None = (Condition.STARTING, "Starting the camera…")
        self._size_wh: tuple[int, int] | None = None
        self._sample: Pixels | None = None
        self._is_black = False
        self._good_times_s: deque[float] = deque(maxlen=RATE_FRAMES)
        self._fps = 0.0
        self._good_s = -math.inf
        self._trusted_from_s = math.inf
        self._opened_s = self._returned_s = time.perf_counter()
        self._newest: Frame | None = None
        self._arrived = threading.Condition()

    def run(self) -> None:
        while True:
            try:
                capture, refusal = self._open()
            except VisionError as error:
                self._trouble = self._lost() if self._size_wh else (Condition.NO_CAMERA, str(error))
            else:
                self._trouble = self._pump(capture) or refusal
                capture.release()
            self._returned_s = time.perf_counter()
            time.sleep(RETRY_S)

    def take(self, wait_s: float) -> tuple[float, Frame | None]:
        if time.perf_counter() - self._returned_s > HUNG_S:
            raise VisionError(f"the driver of {self._name} hangs")  # only a new process gets out of that
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest is not None, wait_s)
            frame, self._newest = self._newest, None
        return (frame.time_s if frame else time.perf_counter()), frame

    def status(self) -> Status:
        trouble = self._trouble
        if trouble is None and time.perf_counter() - self._good_s > COMPLAIN_S:
            trouble = self._no_news()
        condition, message = trouble or (Condition.LIVE, "")
        return Status(condition, message, self._name, self._size_wh, self._fps)

    def failed_since(self, time_s: float) -> bool:
        now_s = time.perf_counter()
        return now_s >= time_s and (self._trusted_from_s > time_s or now_s - self._good_s > GAP_S)

    def _open(self) -> tuple[cv2.VideoCapture, tuple[Condition, str]]:
        """The capture, and what to say if it gives no frame."""
        if self._source.kind is SourceKind.STREAM:
            silent = Condition.NO_CAMERA, cameras.why_silent(self._name)
            return cameras.open_stream(self._source.name), self._lost() if self._size_wh else silent
        # A camera that is plugged in again may get another number, and its seats suit no other camera.
        camera = cameras.find_camera(self._known_camera or self._source.name, self._source.backend)
        self._name = camera.name
        return cameras.open_camera(camera), cameras.why_refused(camera)

    def _pump(self, capture: cv2.VideoCapture) -> tuple[Condition, str] | None:
        """Reads until the capture fails, and says how; None if it never gave a frame."""
        self._opened_s = time.perf_counter()
        is_film = self._source.kind is SourceKind.STREAM and capture.get(cv2.CAP_PROP_FRAME_COUNT) > 1
        ending = None
        while True:
            decoded, bgr = capture.read()
            if not decoded:
                return ending
            if is_film:  # a file on a web server arrives as fast as it can
                due_s = self._opened_s + capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                time.sleep(min(max(0.0, due_s - time.perf_counter()), COMPLAIN_S))
            if ending is None and self._source.kind is SourceKind.CAMERA:
                self._known_camera = self._name
            ending = self._lost()
            now_s = self._returned_s = time.perf_counter()
            self._receive(upright(cast(Pixels, bgr), self._source.quarter_turns), now_s)
            idle_s = now_s - max(self._good_s, self._opened_s)
            if idle_s > COMPLAIN_S:
                self._trouble = self._no_news()
            if idle_s > REOPEN_S:
                return self._trouble

    def _receive(self, bgr: Pixels, now_s: float) -> None:
        self._size_wh = bgr.shape[1], bgr.shape[0]
        self._show(bgr)
        sample = bgr[::SAMPLE_STEP_PX, ::SAMPLE_STEP_PX].copy()
        repeated = self._sample is not None and np.array_equal(sample, self._sample)
        self._sample, self._is_black = sample, bool(sample.max() <= BLACK_LEVEL)
        # A repeated frame is never read: a picture frozen on the pumping fist would be a settled rock.
        if repeated or self._is_black or now_s <= self._good_s:
            return
        if now_s - self._good_s > GAP_S:
            self._trusted_from_s = now_s + DRAIN_S
            self._good_times_s.clear()
        self._good_s = now_s
        if now_s < self._trusted_from_s:
            return
        self._trouble = None
        self._good_times_s.append(now_s)
        if (span_s := now_s - self._good_times_s[0]) > GAP_S or len(self._good_times_s) == RATE_FRAMES:
            self._fps = float(round((len(self._good_times_s) - 1) / span_s))
        with self._arrived:
            self._newest = Frame(bgr, now_s)
            self._arrived.notify()

    def _no_news(self) -> tuple[Condition, str]:
        if self._is_black:
            return Condition.BLACK, (
                f"{self._name} shows only black. Open its cover or turn on a light. "
                "If OBS holds it, start OBS's virtual camera and choose that here."
            )
        return (
            Condition.FROZEN,
            f"{self._name} has frozen. Use the keys while it reconnects, or plug it in again.",
        )

    def _lost(self) -> tuple[Condition, str]:
        return (
            Condition.LOST,
            f"{self._name} is gone. Check its connection, and use the keys until it is back.",
        )
