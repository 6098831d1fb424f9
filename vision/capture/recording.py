"""A video file as upright frames whose times start at zero and always increase."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast

import cv2

from vision.capture.files import check_file
from vision.capture.opening import open_with_ffmpeg
from vision.core.errors import VisionError
from vision.core.frame import Frame, Pixels

USUAL_FPS = 30.0  # assumed when a file states no believable rate
FASTEST_FPS = 480.0  # above any phone's slow motion; some containers report their 1000 Hz clock as the rate
LONGEST_GAP_S = 30.0  # a screen recorder may rest this long; a longer jump is a broken stamp
ONE_THREAD_PX = 1280 * 720  # up to here one thread keeps up easily, and more cost up to half as much again
# FFmpeg "plays" any text file, as a terminal would have shown it.
_TEXT_CODECS = {b"ansi", b"bint", b"xbin"}
# OpenCV's Linux wheels have no decoder for it. PyAV has, but would take the install past 600 MB.
_AV1 = b"AV01"


class Timeline:
    """Repairs stamps that repeat, go backwards or jump, and keeps a variable rate as it is."""

    def __init__(self, fps: float) -> None:
        self._step_s = 1 / fps
        self._last: tuple[float, float] | None = None  # the previous stamp, and the time it was given
        self._offset_s = 0.0

    def place(self, stamp_s: float) -> float:
        stamp_s = stamp_s if math.isfinite(stamp_s) else 0.0
        if self._last is None:
            time_s, self._offset_s = 0.0, -stamp_s
        else:
            last_stamp_s, last_s = self._last
            time_s = stamp_s + self._offset_s
            if not 0 < time_s - last_s <= LONGEST_GAP_S:
                time_s = last_s + self._step_s
                if 0 < stamp_s - last_stamp_s <= LONGEST_GAP_S:  # two good stamps in a row: a new clock
                    self._offset_s = time_s - stamp_s
        self._last = stamp_s, time_s
        return time_s


class Recording:
    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        check_file(self.path, "video")
        capture = self._open()
        try:
            decoded, first = capture.read()
            codec = (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little")
            if not decoded and codec.upper() == _AV1:
                raise VisionError(
                    f"{self.path} is AV1 video, which Throwdown cannot play. Record in H.264 instead, "
                    "or convert it with HandBrake or with: ffmpeg -i VIDEO -c:v libx264 converted.mp4"
                )
            if not decoded or codec in _TEXT_CODECS:
                raise VisionError(
                    f"{self.path} is not a video, or is damaged. Use an MP4, MOV, WebM, MKV, AVI or GIF file."
                )
            if not capture.grab():
                raise VisionError(
                    f"{self.path} holds a single picture. Use a video, or `throwdown classify` for pictures."
                )
            fps = capture.get(cv2.CAP_PROP_FPS)
            self.fps = fps if 0 < fps <= FASTEST_FPS else USUAL_FPS
            self.size_wh = (int(first.shape[1]), int(first.shape[0]))
            count = capture.get(cv2.CAP_PROP_FRAME_COUNT)
        finally:
            capture.release()
        # A file that was written live does not state its length.
        self.duration_s = count / fps if count > 1 and fps > 0 else self._measure_s()

    def frames(self, wanted: Callable[[float], bool] | None = None) -> Iterator[Frame]:
        """From the start. `wanted` is asked about each frame's time, and saves converting the others."""
        capture = self._open(one_thread=math.prod(self.size_wh) <= ONE_THREAD_PX)
        timeline = Timeline(self.fps)
        try:
            while capture.grab():
                time_s = timeline.place(capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
                if wanted is None or wanted(time_s):
                    decoded, bgr = capture.retrieve()
                    if decoded:
                        yield Frame(cast(Pixels, bgr), time_s)
        finally:
            capture.release()

    def _open(self, *, one_thread: bool = True) -> cv2.VideoCapture:
        # Absolute, or FFmpeg takes "take:2.mp4" for a protocol.
        return open_with_ffmpeg(str(self.path.absolute()), (cv2.CAP_PROP_N_THREADS, 1) if one_thread else ())

    def _measure_s(self) -> float:
        times_s = [0.0]

        def note(time_s: float) -> bool:
            times_s.append(time_s)
            return False

        next(self.frames(note), None)
        return times_s[-1] + 1 / self.fps
