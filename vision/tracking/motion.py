"""Where the picture has changed lately. It costs a fraction of one look at a hand, and says where to look."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.core.frame import Frame, Pixels
from vision.core.seats import Box
from vision.inference.hands import Hand
from vision.inference.regions import HAND_MARGIN, Floats, Region, rank
from vision.tracking.flow import mean_step, steadied

Mask = NDArray[np.uint8]  # 0 or 1
Part = tuple[slice, slice]

SMALL_SIDE_PX = 320  # a fist at three metres still covers a few of these pixels
MEMORY_S = 2.2  # a countdown's last two pumps, and the wait for the call
LONG_MEMORY_S, OLD_EVERY_S = 5.0, 0.4  # a fist that starts a hands-free count has been up about this long
UNKNOWN_PAST = 0.3  # just after the pictures begin, a hand that was already there counts as nudged
CHANGE_SHARE = 0.05  # of the picture's highlights; compression alone changes less
CHANGE_NOISES = 5.0  # times the median difference, which is the sensor's noise
MAX_NOISE = 12.0  # grey levels; more is not noise but a bumped camera, and then everything has changed
MIN_CHANGE = 2.0  # grey levels
MIN_CHANGED_PX = 12  # small pixels; fewer are specks
STIRRED_SHARE = 0.25  # of a hand's joints: so many change when it travels or opens, but not when it sways
HALF_FINGER_PALMS = 0.08  # an area, in palm lengths squared
JOINT_REACH_PALMS = 0.2  # about a finger's width
CHANGE_CONTRASTS = 0.5  # of the hand's own contrast: what a shift of a tenth of a palm makes at its edge
FLOW_MARGIN = 1.3  # round what changed, so that the flow has edges to hold on to
USUAL_FRAMES = 5  # their median is the seat without the arm
SHAKEN_PX_SHARE, SHAKEN_CELL_SHARE = 0.03, 0.85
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


class Trace(NamedTuple):
    stirred_s: float | None = None  # when the place last changed, if it has lately
    swept: float = 0.0  # 0 to 1: how much of it has looked otherwise lately
    renewed: float = 0.0  # and how much since the last throw, as far back as is remembered


class Motion:
    def __init__(self) -> None:
        self._moments: deque[_Moment] = deque()
        self._old: deque[_Moment] = deque()  # a few of those before
        self._before = self._grey = np.zeros((0, 0), np.float32)
        self._changed_s = np.zeros((0, 0))  # for each pixel: the start of the last step that changed it
        self._shrink = 1  # picture pixels per small pixel

    def add(self, frame: Frame) -> None:
        self._shrink = math.ceil(max(frame.bgr.shape[:2]) / SMALL_SIDE_PX)
        grey = _small_grey(frame.bgr, self._shrink)
        before_s, changed, exposure = -math.inf, np.zeros(grey.shape, np.uint8), 1.0
        if self._moments:
            # A webcam's automatic exposure changes every pixel by the same factor, and that is not motion.
            factor = rank((grey[_SAMPLE] + 1) / (self._grey[_SAMPLE] + 1), 0.5)
            self._before = self._grey * np.float32(factor)
            changed = _changed(self._before, grey)
            if _is_everywhere(changed):
                self._before = steadied(self._before, grey)
                changed = _changed(self._before, grey)
            before_s, exposure = self._moments[-1].time_s, self._moments[-1].exposure * factor
            self._changed_s[changed.view(bool)] = before_s
        else:
            self._changed_s = np.full(grey.shape, -math.inf)
        self._grey = grey
        sums = np.asarray(cv2.integral(grey), np.float64)
        self._moments.append(_Moment(before_s, frame.time_s, changed, grey, sums, exposure))
        while self._moments[0].time_s < frame.time_s - MEMORY_S:
            old = self._moments.popleft()
            if not self._old or old.time_s - self._old[-1].time_s >= OLD_EVERY_S:
                self._old.append(old)
        while self._old and self._old[0].time_s < frame.time_s - LONG_MEMORY_S:
            self._old.popleft()

    def step_px(self, box: Box) -> tuple[float, float]:
        """How far whatever moves in a part of the picture has gone since the last frame."""
        part = self._part(box)
        changed = self._moments[-1].changed[part]
        if np.count_nonzero(changed) < MIN_CHANGED_PX:
            return 0.0, 0.0
        x, y, width, height = cv2.boundingRect(changed)
        reach = max(width, height) * FLOW_MARGIN / 2 + 4
        around = _square(x + width / 2, y + height / 2, reach)
        across, down = mean_step(self._before[part][around], self._grey[part][around], changed[around])
        return across * self._shrink, down * self._shrink

    def region(
        self, box: Box, since_s: float, ignoring: Iterable[Region] = (), min_area_px: float = 0
    ) -> Region | None:
        """The square round what has moved in a part of the picture, if anything has."""
        part = self._part(box)
        left, top = part[1].start, part[0].start
        moved = self._moved(part, since_s)
        for spot in ignoring:
            centre = round(spot.x / self._shrink) - left, round(spot.y / self._shrink) - top
            cv2.circle(moved, centre, round(spot.side / 2 / self._shrink), (0.0,), cv2.FILLED)
        count = np.count_nonzero(moved)
        if count < max(MIN_CHANGED_PX, min_area_px / self._shrink**2):
            return None
        ends = [np.searchsorted(moved.sum(axis).cumsum(), (0.02 * count, 0.98 * count)) for axis in (0, 1)]
        low, high = (np.transpose(ends) + np.array([left, top])) * self._shrink
        x, y = (low + high + self._shrink) / 2
        return Region(x, y, float((high - low).max()) + 4 * self._shrink)

    def limb_ends(self, box: Box, since_s: float) -> list[Region]:
        """Where a hand would be at either end of the largest thing that is not usually there.

        The back of a fist shows the palm model nothing, but it is always at the end of an arm.
        """
        part = self._part(box)
        left, top = part[1].start, part[0].start
        now = self._moments[-1]
        moments = [moment for moment in self._moments if moment.time_s >= since_s]
        if len(moments) < 3 or not now.grey[part].size:
            return []
        picks = np.linspace(0, len(moments) * 2 // 3 - 1, USUAL_FRAMES).round().astype(int)
        earlier = [moments[n].grey[part] * np.float32(now.exposure / moments[n].exposure) for n in picks]
        usual = np.sort(earlier, axis=0)[USUAL_FRAMES // 2]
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
        around = _square(spot.x / self._shrink, spot.y / self._shrink, spot.side / 2 / self._shrink)
        changed_px = np.count_nonzero(self._moved(around, since_s)) * self._shrink**2
        return changed_px < HALF_FINGER_PALMS * hand.palm_px**2

    def trace(self, hand: Hand, lately_s: float, last_throw_s: float) -> Trace:
        """What the place where a hand now is has been through."""
        moments, levels = self._levels(hand, min(lately_s, last_throw_s))
        times_s = np.array([moment.time_s for moment in moments])
        stirred = (np.abs(np.diff(levels, axis=0)) > 1).mean(1) >= STIRRED_SHARE
        stirs = np.flatnonzero(stirred & (times_s[:-1] >= lately_s))
        other = np.abs(levels - levels[-1]) > 1
        swept, renewed = (
            float(other[times_s >= from_s].any(0).mean()) for from_s in (lately_s, last_throw_s)
        )
        first = self._moments[0]
        if first.before_s == -math.inf and first.time_s > last_throw_s:
            renewed = max(renewed, UNKNOWN_PAST)
        return Trace(float(times_s[stirs[-1] : stirs[-1] + 2].mean()) if len(stirs) else None, swept, renewed)

    def _part(self, box: Box) -> Part:
        height, width = self._grey.shape
        left, top = int(max(box.x0, 0) * width), int(max(box.y0, 0) * height)
        return np.s_[top : math.ceil(box.y1 * height), left : math.ceil(box.x1 * width)]

    def _moved(self, part: Part, since_s: float) -> Mask:
        return np.asarray(self._moments[-1].changed[part] | (self._changed_s[part] >= since_s))

    def _levels(self, hand: Hand, since_s: float) -> tuple[list[_Moment], NDArray[np.float64]]:
        """(moments, 21): the brightness round each joint, in steps that only a real move exceeds.

        Averaging at the hand's own scale makes a near hand's sway and a far hand's pump comparable.
        """
        moments = [moment for moment in (*self._old, *self._moments) if moment.time_s >= since_s]
        centres = hand.joints_px[:, :2] / self._shrink
        reach = max(JOINT_REACH_PALMS * hand.palm_px / self._shrink, 1)
        size = np.array(self._grey.shape[::-1])
        low = (centres - reach).round().astype(int).clip(0, size - 1)
        high = (centres + reach).round().astype(int).clip(low + 1, size)
        (x0, y0), (x1, y1) = low.T, high.T
        corners = np.array([y1, y0, y1, y0]) * (size[0] + 1) + np.array([x1, x1, x0, x0])
        sums = np.array([moment.sums.take(corners) for moment in moments])
        exposures = np.array([[moment.exposure] for moment in moments])
        totals = (sums[:, 0] - sums[:, 1] - sums[:, 2] + sums[:, 3]) / exposures
        patch = self._grey[y0.min() : y1.max(), x0.min() : x1.max()]
        step = max(CHANGE_CONTRASTS * float(patch.std()), CHANGE_SHARE * float(patch.max()), MIN_CHANGE)
        return moments, totals * moments[-1].exposure / (high - low).prod(1) / step


def _end_of(outline_px: NDArray[np.float64], direction: int) -> Region:
    """The region of a fist at one end, 1 or -1, of an outline's long axis."""
    along, across = cv2.PCACompute(outline_px, np.empty(0))[1].astype(np.float64) * direction
    reach = outline_px @ along
    last_third = outline_px[reach >= reach.max() - np.ptp(reach) / 3] @ across
    width_px = max(float(np.ptp(last_third)), MIN_CHANGED_PX)
    x, y = along * (reach.max() - width_px / 2) + across * (last_third.min() + width_px / 2)
    return Region(x, y, HAND_MARGIN * width_px, math.atan2(along[0], -along[1]))


def _square(x: float, y: float, reach: float) -> Part:
    left, top, right, bottom = (max(round(centre + sign * reach), 0) for sign in (-1, 1) for centre in (x, y))
    return np.s_[top:bottom, left:right]


def _small_grey(bgr: Pixels, shrink: int) -> Floats:
    height, width = (max(side // shrink, 1) for side in bgr.shape[:2])
    grey = cv2.cvtColor(bgr[: height * shrink, : width * shrink], cv2.COLOR_BGR2GRAY)
    if shrink % 2 == 0 and min(grey.shape) > 2:  # OpenCV halves far faster than it shrinks by more
        grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    small = cv2.resize(grey, (width, height), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.boxFilter(small, cv2.CV_32F, (3, 3)))


def _changed(before: Floats, after: Floats) -> Mask:
    difference = np.asarray(cv2.absdiff(after, before))
    floor = CHANGE_SHARE * rank(after[_SAMPLE], 0.95)
    noise = min(CHANGE_NOISES * rank(difference[_SAMPLE], 0.5), MAX_NOISE)
    return (difference > max(floor, noise, MIN_CHANGE)).view(np.uint8)


def _is_everywhere(changed: Mask) -> bool:
    """Hands change a few parts of the picture, and a camera that moves changes nearly all of them."""
    if np.count_nonzero(changed) < SHAKEN_PX_SHARE * changed.size:
        return False
    cells = cv2.resize(changed * np.uint8(255), (6, 4), interpolation=cv2.INTER_AREA)
    return np.count_nonzero(cells) >= SHAKEN_CELL_SHARE * cells.size
