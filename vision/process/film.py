"""The camera's picture at its own size, as JPEG: too large to pass raw, and wanted only by a stream."""

import threading
from collections.abc import Callable

import cv2

from vision.core.frame import Pixels

JPEG_QUALITY = 85  # OBS compresses it again


class Film:
    def __init__(self, deliver: Callable[[bytes], None]) -> None:
        self.rolling = False
        self._deliver = deliver
        self._newest: Pixels | None = None
        self._offered = threading.Event()

    def offer(self, bgr: Pixels) -> None:
        """It never waits, so capture keeps its pace and a slow encoder skips frames."""
        if self.rolling:
            self._newest = bgr
            self._offered.set()

    def run(self) -> None:
        while self._offered.wait():
            self._offered.clear()
            if (bgr := self._newest) is not None:
                self._deliver(
                    cv2.imencode(".jpg", bgr, (cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY))[1].tobytes()
                )
