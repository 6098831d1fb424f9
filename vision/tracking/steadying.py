"""Takes out of a picture what is no hand's doing: changes of light, and the camera's own shake."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.core.frame import Pixels
from vision.inference.regions import Floats, rank

Mask = NDArray[np.uint8]  # 0 or 1

SMALL_SIDE_PX = 320  # a fist at three metres still covers a few of these pixels
CHANGE_SHARE = 0.05  # of the picture's highlights; compression alone changes less
CHANGE_NOISES = 5.0  # times the median difference, which is the sensor's noise
NOISE_LEVELS = (2.0, 12.0)  # the least change that counts, and the most that can be put down to noise
EXPLAINED = 0.6  # bands or shake are believed if they leave less than this share of the difference
SAMPLE = np.s_[::4, ::4]


def small_grey(bgr: Pixels) -> tuple[Floats, int]:
    """A smoothed copy, and how many of the picture's pixels each of its own spans."""
    shrink = math.ceil(max(bgr.shape[:2]) / SMALL_SIDE_PX)
    height, width = (max(side // shrink, 1) for side in bgr.shape[:2])
    grey = cv2.cvtColor(bgr[: height * shrink, : width * shrink], cv2.COLOR_BGR2GRAY)
    if shrink % 2 == 0 and min(grey.shape) > 2:  # OpenCV halves far faster than it shrinks by more
        grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    small = cv2.resize(grey, (width, height), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.boxFilter(small, cv2.CV_32F, (3, 3))), shrink


def whitened(bgr: Pixels) -> Pixels:
    """As under white light, if even its highlights lack half of one colour. The models know no mood light."""
    sample = np.sort(bgr[SAMPLE][SAMPLE].reshape(-1, 3), axis=0, kind="stable")
    highlights = sample[len(sample) * 99 // 100] + NOISE_LEVELS[1]
    if highlights.min() > highlights.max() / 2:
        return bgr
    levels = np.arange(256)[:, None, None] * (highlights.max() / highlights)
    return np.asarray(cv2.LUT(bgr, levels.clip(0, 255).astype(np.uint8)), np.uint8)


def relit(before: Floats, after: Floats) -> tuple[Floats, float]:
    """`after` without the bands that a flickering lamp has added, and by what factor it is brighter.

    A rolling shutter gives each row its own exposure, or each column if the camera lies on its side.
    """
    ratios = (after + 1) / (before + 1)
    factor = rank(ratios[SAMPLE], 0.5)
    left = rank(abs(ratios[SAMPLE] - factor), 0.5)
    if left * rank(after[SAMPLE], 0.5) < CHANGE_SHARE * CHANGE_NOISES:
        return after, factor
    for axis, lines in ((1, ratios[:, ::4]), (0, ratios[::4])):
        gains = np.sort(lines, axis).take([lines.shape[axis] // 2], axis)
        if rank(abs(lines - gains), 0.5) < EXPLAINED * left:
            return np.asarray(after * (np.float32(factor) / gains), np.float32), factor
    return after, factor


def changed(difference: Floats, picture: Floats) -> Mask:
    """Where two pictures differ by more than noise and compression."""
    least, most = NOISE_LEVELS
    noise = min(CHANGE_NOISES * rank(difference[SAMPLE], 0.5), most)
    return (difference > max(CHANGE_SHARE * rank(picture[SAMPLE], 0.95), noise, least)).view(np.uint8)


def unshaken(before: Floats, after: Floats, moved: Mask) -> tuple[Floats, Floats] | None:
    """`before` shifted as the whole picture has, and that shift. Hands move only some parts of a picture."""
    cells = cv2.resize(moved * np.float32(1), (6, 4), interpolation=cv2.INTER_AREA)
    if np.count_nonzero(cells) < EXPLAINED * cells.size or min(after.shape) < 32:
        return None
    old, new = (cv2.convertScaleAbs(each, alpha=255 / max(after.max(), 1)) for each in (before, after))
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST).calc(old, new, None)  # type: ignore[call-overload]
    shift = np.median(flow[SAMPLE], axis=(0, 1))
    matrix = np.column_stack([np.eye(2), shift])
    shifted = np.asarray(
        cv2.warpAffine(before, matrix, after.shape[::-1], borderMode=cv2.BORDER_REPLICATE), np.float32
    )
    left, whole = (rank(abs(after - each)[SAMPLE], 0.75) for each in (shifted, before))
    return (shifted, shift) if left < EXPLAINED * whole else None
