"""What cameras and files have in common: one thread runs the feed, and another takes frames from it."""

from collections.abc import Callable
from typing import Protocol, cast

import cv2

from vision.core.frame import Frame, Pixels
from vision.core.status import Status

LONGEST_SIDE_PX = 1920  # the models look at 224 px; a queue of 4K frames would only cost memory
_TURNS = {1: cv2.ROTATE_90_CLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_COUNTERCLOCKWISE}

Show = Callable[[Pixels], None]


class Feed(Protocol):
    def run(self) -> None:
        """Never returns."""

    def take(self, wait_s: float) -> tuple[float, Frame | None]:
        """The time that the feed has reached, and its frame if there is one."""

    def status(self) -> Status: ...

    def failed_since(self, time_s: float) -> bool:
        """Whether the picture has been missing, black or frozen at any moment from then on."""


def upright(bgr: Pixels, quarter_turns: int) -> Pixels:
    bgr = shrunk(bgr, LONGEST_SIDE_PX)
    if bgr.ndim == 2:  # DirectShow hands a grey camera's frames over as they are
        bgr = cast(Pixels, cv2.cvtColor(bgr, cv2.COLOR_GRAY2BGR))
    return cast(Pixels, cv2.rotate(bgr, _TURNS[quarter_turns % 4])) if quarter_turns % 4 else bgr


def shrunk(bgr: Pixels, side_px: int) -> Pixels:
    height, width = bgr.shape[:2]
    scale = side_px / max(width, height)
    if scale >= 1:
        return bgr
    size_wh = max(1, round(width * scale)), max(1, round(height * scale))
    # Averaging is several times slower, and linear skips no pixel down to half size.
    return cast(
        Pixels, cv2.resize(bgr, size_wh, interpolation=cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR)
    )
