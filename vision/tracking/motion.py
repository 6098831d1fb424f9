"""The last seconds of the picture, small and steadied. It says where to look, and what is only a gap."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.core.frame import Frame
from vision.core.seats import PictureBox
from vision.inference.regions import Floats, Region, rank
from vision.tracking.steadying import (
    CHANGE_NOISES,
    NOISE_LEVELS,
    SAMPLE,
    Mask,
    changed,
    relit,
    small_grey,
    unshaken,
)

Part = tuple[slice, slice]

MEMORY_S = 2.8  # a countdown, and the wait for the call
RECENT_S = 0.3  # motion this fresh marks where a hand has just landed
MIN_CHANGED_PX = 12  # small pixels; fewer are specks
DEAD_STOP = 0.1  # of the change in the frame before; a hand that lands takes longer to slow so much
LONGEST_GAP_S = 0.8  # a picture that stays the same for longer is believed


@dataclass(frozen=True)
class SmallFrame:
    time_s: float
    grey: Floats
    sums: NDArray[np.float64]  # the integral image, from which any square's mean follows at once
    changed: Mask  # since the moment before
    peak: float  # the greatest change since then, above specks and noise, in grey levels
    noise: float  # the median change
    exposure: float  # relative to the first frame
    shift: Floats  # (2,) how far the camera has moved the picture since the first frame

    @property
    def is_moving(self) -> bool:
        return np.count_nonzero(self.changed) >= MIN_CHANGED_PX


class Motion:
    def __init__(self) -> None:
        self.moments: deque[SmallFrame] = deque()
        self.shrink = 1  # picture pixels per small pixel
        self._changed_s = np.zeros((0, 0))  # for each pixel: the start of the last step that changed it
        self._gap_s = math.inf  # when the present gap began

    def add(self, frame: Frame) -> bool:
        """False if the frame is a gap: a blank card, or a repeat of a picture that was moving."""
        grey, self.shrink = small_grey(frame.bgr)
        if not self.moments:
            self._changed_s = np.full(grey.shape, -math.inf)
            still = np.zeros(grey.shape, np.uint8)
            self.moments.append(SmallFrame(frame.time_s, grey, _sums(grey), still, 0, 0, 1, np.zeros(2, "f")))
            return True
        last, now = self.moments[-1], self._after(self.moments[-1], grey, frame.time_s)
        repeated = (
            now.peak < min(DEAD_STOP * last.peak, NOISE_LEVELS[0]) and last.is_moving and not now.is_moving
        )
        if repeated or (_is_blank(grey) and not _is_blank(last.grey)):
            self._gap_s = min(self._gap_s, frame.time_s)
            if frame.time_s - self._gap_s < LONGEST_GAP_S:
                return False
        self._gap_s = math.inf
        self._changed_s[now.changed.view(bool)] = last.time_s
        self.moments.append(now)
        while self.moments[1].time_s < frame.time_s - MEMORY_S:
            self.moments.popleft()
        return True

    def region(
        self, box: PictureBox, since_s: float, ignoring: Iterable[Region] = (), min_area_px: float = 0
    ) -> Region | None:
        """The square round what has moved in a part of the picture, if anything has."""
        part = self.part(box)
        left, top = part[1].start, part[0].start
        moved = self._moved(part, since_s)
        for spot in ignoring:
            centre = round(spot.x / self.shrink) - left, round(spot.y / self.shrink) - top
            cv2.circle(moved, centre, round(spot.side / 2 / self.shrink), (0.0,), cv2.FILLED)
        count = np.count_nonzero(moved)
        if count < max(MIN_CHANGED_PX, min_area_px / self.shrink**2):
            return None
        ends = [np.searchsorted(moved.sum(axis).cumsum(), (0.02 * count, 0.98 * count)) for axis in (0, 1)]
        low, high = (np.transpose(ends) + np.array([left, top])) * self.shrink
        x, y = (low + high + self.shrink) / 2
        return Region(x, y, float((high - low).max()) + 4 * self.shrink)

    def moved_px(self, spot: Region, since_s: float) -> float:
        """The area that has changed within a square, in the picture's pixels."""
        x, y, reach = (length / self.shrink for length in (spot.x, spot.y, spot.side / 2))
        left, top, right, bottom = (max(round(at + sign * reach), 0) for sign in (-1, 1) for at in (x, y))
        return np.count_nonzero(self._moved(np.s_[top:bottom, left:right], since_s)) * self.shrink**2

    def part(self, box: PictureBox) -> Part:
        height, width = self._changed_s.shape
        left, top = int(max(box.x0, 0) * width), int(max(box.y0, 0) * height)
        return np.s_[top : math.ceil(box.y1 * height), left : math.ceil(box.x1 * width)]

    def _moved(self, part: Part, since_s: float) -> Mask:
        return np.asarray(self.moments[-1].changed[part] | (self._changed_s[part] >= since_s))

    @staticmethod
    def _after(last: SmallFrame, grey: Floats, time_s: float) -> SmallFrame:
        grey, factor = relit(last.grey, grey)
        before, shift = last.grey * np.float32(factor), last.shift
        difference: Floats = np.abs(grey - before)
        moved = changed(difference, grey)
        if steadied := unshaken(before, grey, moved):
            difference, shift = np.abs(grey - steadied[0]), shift + steadied[1]
            moved = changed(difference, grey)
        peak = rank(difference[::2, ::2], max(1 - MIN_CHANGED_PX / difference.size, 0))
        noise = rank(difference[SAMPLE], 0.5)
        peak -= CHANGE_NOISES * noise
        return SmallFrame(time_s, grey, _sums(grey), moved, peak, noise, last.exposure * factor, shift)


def _sums(grey: Floats) -> NDArray[np.float64]:
    return np.asarray(cv2.integral(grey), np.float64)


def _is_blank(grey: Floats) -> bool:
    return bool(np.ptp(grey[SAMPLE]) < NOISE_LEVELS[0])
