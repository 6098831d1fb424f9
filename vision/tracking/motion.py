"""Where the picture has changed lately. It costs a fraction of one look at a hand, and says where to look."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.core.frame import Frame
from vision.core.seats import Box
from vision.inference.hands import Hand
from vision.inference.regions import HAND_MARGIN, Floats, Region

Mask = NDArray[np.bool_]

SMALL_SIDE_PX = 320  # a fist at three metres still covers a few of these pixels
MEMORY_S = 2.2  # a countdown's last two pumps, and the wait for the call
CHANGE_SHARE = 0.05  # of the picture's highlights; compression alone changes less
CHANGE_NOISES = 5.0  # times the median difference, which is the sensor's noise
MAX_NOISE = 12.0  # grey levels; more is not noise but a bumped camera, and then everything has changed
MIN_CHANGE = 2.0  # grey levels
MIN_CHANGED_PX = 12  # small pixels; fewer are specks
STIRRED_SHARE = 0.25  # of a hand's joints: so many change when it travels or opens, but not when it sways
HALF_FINGER_PALMS = 0.08  # an area, in palm lengths squared
JOINT_REACH_PALMS = 0.2  # about a finger's width
CHANGE_CONTRASTS = 0.5  # of the hand's own contrast: what a shift of a tenth of a palm makes at its edge
_GAP = np.ones((5, 5), np.uint8)  # small pixels; closes where an arm happens to match the wall
_SAMPLE = np.s_[::4, ::4]


@dataclass(frozen=True)
class _Moment:
    before_s: float  # the previous frame's time
    time_s: float
    changed: Mask  # since that frame
    grey: Floats
    sums: NDArray[np.float64]  # the integral image, from which any square's mean follows at once
    exposure: float  # relative to the first frame


class Motion:
    def __init__(self) -> None:
        self._moments: deque[_Moment] = deque()
        self._grey = np.zeros((0, 0), np.float32)
        self._shrink = 1  # picture pixels per small pixel

    def add(self, frame: Frame) -> None:
        self._shrink = math.ceil(max(frame.bgr.shape[:2]) / SMALL_SIDE_PX)
        height, width = (max(side // self._shrink, 1) for side in frame.bgr.shape[:2])
        whole_cells = cv2.cvtColor(
            frame.bgr[: height * self._shrink, : width * self._shrink], cv2.COLOR_BGR2GRAY
        )
        small = cv2.resize(whole_cells, (width, height), interpolation=cv2.INTER_AREA)
        grey = np.asarray(cv2.blur(small.astype(np.float32), (3, 3)), np.float32)
        before_s, changed, exposure = -math.inf, np.zeros(grey.shape, bool), 1.0
        if self._moments:
            # A webcam's automatic exposure changes every pixel by the same factor, and that is not motion.
            factor = float(np.median((grey[_SAMPLE] + 1) / (self._grey[_SAMPLE] + 1)))
            changed = _changed(self._grey * np.float32(factor), grey)
            before_s, exposure = self._moments[-1].time_s, self._moments[-1].exposure * factor
        self._grey = grey
        sums = np.asarray(cv2.integral(grey), np.float64)
        self._moments.append(_Moment(before_s, frame.time_s, changed, grey, sums, exposure))
        while self._moments[0].time_s < frame.time_s - MEMORY_S:
            self._moments.popleft()

    def region(
        self, box: Box, since_s: float, ignoring: Iterable[Region] = (), min_area_px: float = 0
    ) -> Region | None:
        """The square round what has moved in a part of the picture, if anything has."""
        moved = self._moved(since_s)
        for spot in ignoring:
            centre = round(spot.x / self._shrink), round(spot.y / self._shrink)
            cv2.circle(moved, centre, round(spot.side / 2 / self._shrink), (0.0,), cv2.FILLED)
        height, width = moved.shape
        left, top = int(max(box.x0, 0) * width), int(max(box.y0, 0) * height)
        rows, columns = np.nonzero(moved[top : math.ceil(box.y1 * height), left : math.ceil(box.x1 * width)])
        if len(rows) < max(MIN_CHANGED_PX, min_area_px / self._shrink**2):
            return None
        low, high = np.percentile([columns + left, rows + top], (2, 98), axis=1) * self._shrink
        x, y = (low + high + self._shrink) / 2
        return Region(x, y, float((high - low).max()) + 4 * self._shrink)

    def limb_ends(self, box: Box, since_s: float) -> list[Region]:
        """Where a hand would be at either end of the largest thing that is not usually there.

        The back of a fist shows the palm model nothing, but it is always at the end of an arm.
        """
        height, width = self._grey.shape
        left, top = int(max(box.x0, 0) * width), int(max(box.y0, 0) * height)
        part = np.s_[top : math.ceil(box.y1 * height), left : math.ceil(box.x1 * width)]
        now = self._moments[-1]
        earlier = [m.grey[part] * (now.exposure / m.exposure) for m in self._moments if m.time_s >= since_s]
        if len(earlier) < 3 or not earlier[0].size:
            return []
        usual = np.median(earlier[: len(earlier) * 2 // 3], axis=0)
        difference = (np.abs(now.grey[part] - usual) * _changed(usual, now.grey[part])).clip(0, 255)
        # Only the strongest differences: shadows and a shift of exposure are weaker than an arm.
        _, new = cv2.threshold(difference.astype(np.uint8), 0, 1, cv2.THRESH_OTSU)
        new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, _GAP)
        outlines, _ = cv2.findContours(new, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        limb = max(outlines, key=cv2.contourArea, default=None)
        if limb is None or cv2.contourArea(limb) < MIN_CHANGED_PX:
            return []
        points = (limb[:, 0] + np.array([left, top], np.float64) + 0.5) * self._shrink
        return [_end_of(points, direction) for direction in (1, -1)]

    def is_unchanged(self, hand: Hand, since_s: float) -> bool:
        """Whether not even a finger has moved in the hand's region."""
        spot = hand.region
        left, top, right, bottom = (
            max(round((centre + sign * spot.side / 2) / self._shrink), 0)
            for sign in (-1, 1)
            for centre in (spot.x, spot.y)
        )
        changed_px = int(self._moved(since_s)[top:bottom, left:right].sum()) * self._shrink**2
        return changed_px < HALF_FINGER_PALMS * hand.palm_px**2

    def stirrings(self, hand: Hand, since_s: float) -> list[tuple[float, float]]:
        """Each change in the place where a hand now is: when, and what share of its joints it touched."""
        moments, levels = self._levels(hand, since_s)
        shares = (np.abs(np.diff(levels, axis=0)) > 1).mean(1)
        steps = zip(moments[1:], shares, strict=True)
        return [((m.before_s + m.time_s) / 2, float(share)) for m, share in steps if share >= STIRRED_SHARE]

    def swept_share(self, hand: Hand, since_s: float) -> float:
        """0 to 1: how much of the place where a hand now is has looked otherwise at some time."""
        _, levels = self._levels(hand, since_s)
        return float((np.abs(levels - levels[-1]) > 1).any(0).mean())

    def _moved(self, since_s: float) -> NDArray[np.uint8]:
        moved = self._moments[-1].changed.astype(np.uint8)
        for moment in self._moments:
            if moment.before_s >= since_s:
                moved |= moment.changed
        return moved

    def _levels(self, hand: Hand, since_s: float) -> tuple[list[_Moment], NDArray[np.float64]]:
        """(moments, 21): the brightness round each joint, in steps that only a real move exceeds.

        Averaging at the hand's own scale makes a near hand's sway and a far hand's pump comparable.
        """
        moments = [moment for moment in self._moments if moment.time_s >= since_s] or [self._moments[-1]]
        centres = hand.joints_px[:, :2] / self._shrink
        reach = max(JOINT_REACH_PALMS * hand.palm_px / self._shrink, 1)
        size = np.array(self._grey.shape[::-1])
        low = (centres - reach).round().astype(int).clip(0, size - 1)
        high = (centres + reach).round().astype(int).clip(low + 1, size)
        (x0, y0), (x1, y1) = low.T, high.T
        totals = [
            (m.sums[y1, x1] - m.sums[y0, x1] - m.sums[y1, x0] + m.sums[y0, x0]) / m.exposure for m in moments
        ]
        patch = self._grey[y0.min() : y1.max(), x0.min() : x1.max()]
        step = max(CHANGE_CONTRASTS * float(patch.std()), CHANGE_SHARE * float(patch.max()), MIN_CHANGE)
        return moments, np.array(totals) * moments[-1].exposure / (high - low).prod(1) / step


def _end_of(outline_px: NDArray[np.float64], direction: int) -> Region:
    """The region of a fist at one end, 1 or -1, of an outline's long axis."""
    along, across = cv2.PCACompute(outline_px, np.empty(0))[1].astype(np.float64) * direction
    reach = outline_px @ along
    last_third = outline_px[reach >= reach.max() - np.ptp(reach) / 3] @ across
    width_px = max(float(np.ptp(last_third)), MIN_CHANGED_PX)
    x, y = along * (reach.max() - width_px / 2) + across * (last_third.min() + width_px / 2)
    return Region(x, y, HAND_MARGIN * width_px, math.atan2(along[0], -along[1]))


def _changed(before: Floats, after: Floats) -> Mask:
    difference = np.abs(after - before)
    floor = CHANGE_SHARE * float(np.percentile(after[_SAMPLE], 95))
    noise = min(CHANGE_NOISES * float(np.median(difference[_SAMPLE])), MAX_NOISE)
    return np.asarray(difference > max(floor, noise, MIN_CHANGE))
