"""Where the picture has changed lately. It costs a fraction of one look at a hand, and says where to look."""

import math
from collections import deque
from collections.abc import Iterable
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frame import Frame
from vision.regions import Floats, Region
from vision.seats import Box

Mask = NDArray[np.bool_]

SMALL_SIDE_PX = 320  # a fist at three metres still covers a few of these pixels
MEMORY_S = 2.2  # a countdown's last two pumps, and the wait for the call
CHANGE_SHARE = 0.05  # of the picture's highlights; compression alone changes less
CHANGE_NOISES = 5.0  # times the median difference, which is the sensor's noise
MIN_CHANGED_PX = 12  # small pixels; fewer are specks
STIRRED_SHARE = 0.3  # of a hand's joints: so many change when it travels or opens, but not when it sways


class Motion:
    def __init__(self) -> None:
        self._changes: deque[tuple[float, Mask]] = deque()
        self._grey: Floats | None = None
        self._shrink = 1  # picture pixels per small pixel

    def add(self, frame: Frame) -> None:
        self._shrink = math.ceil(max(frame.bgr.shape[:2]) / SMALL_SIDE_PX)
        height, width = (max(side // self._shrink, 1) for side in frame.bgr.shape[:2])
        whole_cells = frame.bgr[: height * self._shrink, : width * self._shrink]
        small = cv2.resize(
            cv2.cvtColor(whole_cells, cv2.COLOR_BGR2GRAY), (width, height), interpolation=cv2.INTER_AREA
        )
        grey = np.asarray(cv2.blur(small.astype(np.float32), (3, 3)), np.float32)
        changed = np.zeros(grey.shape, bool) if self._grey is None else _changed(self._grey, grey)
        self._grey = grey
        self._changes.append((frame.time_s, changed))
        while self._changes[0][0] < frame.time_s - MEMORY_S:
            self._changes.popleft()

    def region(self, box: Box, since_s: float, ignoring: Iterable[Region] = ()) -> Region | None:
        """The square round what has moved in a part of the picture, if anything has."""
        heat = self._heat(since_s)
        for spot in ignoring:
            centre = round(spot.x / self._shrink), round(spot.y / self._shrink)
            cv2.circle(heat, centre, round(spot.side / 2 / self._shrink), (0.0,), cv2.FILLED)
        height, width = heat.shape
        left, top = int(max(box.x0, 0) * width), int(max(box.y0, 0) * height)
        rows, columns = np.nonzero(heat[top : math.ceil(box.y1 * height), left : math.ceil(box.x1 * width)])
        if len(rows) < MIN_CHANGED_PX:
            return None
        low, high = np.percentile([columns + left, rows + top], (2, 98), axis=1) * self._shrink
        x, y = (low + high + self._shrink) / 2
        return Region(x, y, float((high - low).max()) + 4 * self._shrink)

    def stirrings_s(self, joints_px: Floats, since_s: float) -> list[float]:
        """When the place where a hand now is has changed, each halfway between the two frames."""
        return [
            (before_s + time_s) / 2
            for (before_s, _), (time_s, changed) in pairwise(self._changes)
            if time_s >= since_s and self._at(joints_px, changed).mean() >= STIRRED_SHARE
        ]

    def swept_share(self, joints_px: Floats, since_s: float) -> float:
        """0 to 1: how much of the place where a hand now is has changed at some time."""
        return float(self._at(joints_px, self._heat(since_s) > 0).mean())

    def _heat(self, since_s: float) -> Floats:
        heat = np.zeros(self._changes[-1][1].shape, np.float32)
        for time_s, changed in self._changes:
            if time_s >= since_s:
                heat += changed
        return heat

    def _at(self, joints_px: Floats, mask: Mask) -> Mask:
        columns, rows = (
            (joints_px[:, :2] / self._shrink).astype(int).clip(0, np.array(mask.shape[::-1]) - 1).T
        )
        return np.asarray(mask[rows, columns])


def _changed(before: Floats, after: Floats) -> Mask:
    sample = np.s_[::4, ::4]
    # A webcam's automatic exposure changes every pixel by the same factor, and that is not motion.
    exposure = float(np.median((after[sample] + 1) / (before[sample] + 1)))
    difference = np.abs(after - before * exposure)
    floor = CHANGE_SHARE * float(np.percentile(after[sample], 95))
    return difference > max(floor, CHANGE_NOISES * float(np.median(difference[sample])), 2.0)
