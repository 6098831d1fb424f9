"""Which way things went between two small grey pictures: a hand in its seat, or the whole camera."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.inference.regions import Floats

SIDE_PX = 48  # what moved is scaled to this, so that near and far arms cost and count the same
FOLLOWED_SHARE = 0.55  # of the change must be explained by the flow, or the arm outran it
OUTRUN_BLUR_PX = 3.5  # at this blur an arm overlaps itself in two frames, even at 7 frames a second
DAMPING = 0.05  # an arm shows no motion along itself, and this keeps that direction from blowing up
_GRID = np.dstack(np.meshgrid(np.arange(SIDE_PX), np.arange(SIDE_PX))).astype(np.float32)


def mean_step(before: Floats, after: Floats, changed: NDArray[np.uint8]) -> tuple[float, float]:
    """How far the changed part went, across and down, in the pictures' pixels."""
    height, width = after.shape
    first, second, weights = (_square(picture) for picture in (before, after, abs(after - before) * changed))
    flow = _flow(first, second)
    rebuilt = cv2.remap(first, _GRID - flow, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    if (abs(rebuilt - second) * weights).sum() < (1 - FOLLOWED_SHARE) * (abs(first - second) * weights).sum():
        across, down = np.einsum("yxc,yx->c", flow, weights) / weights.sum()
    else:
        across, down = _blurred_step(first, second)
    return float(across) * width / SIDE_PX, float(down) * height / SIDE_PX


def steadied(before: Floats, after: Floats) -> Floats:
    """`before`, shifted as most of the picture has: what a hand-held or bumped camera did to it."""
    height, width = after.shape
    across, down = np.median(_flow(_square(before), _square(after)), axis=(0, 1)) / SIDE_PX
    shift = np.array([[1, 0, across * width], [0, 1, down * height]])
    return np.asarray(cv2.warpAffine(before, shift, (width, height), borderMode=cv2.BORDER_REPLICATE))


def _square(picture: Floats) -> Floats:
    return np.asarray(cv2.resize(picture, (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_AREA))


def _flow(first: Floats, second: Floats) -> Floats:
    """(side, side, 2): how far each pixel of the second picture has come."""
    gain = 255 / max(float(first.max()), float(second.max()), 1)
    old, new = (cv2.convertScaleAbs(picture, alpha=gain) for picture in (first, second))
    return -np.asarray(_dense_flow().calc(new, old, None), np.float32)  # type: ignore[call-overload]


@cache
def _dense_flow() -> cv2.DISOpticalFlow:
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    flow.setFinestScale(0)
    return flow


def _blurred_step(first: Floats, second: Floats) -> NDArray[np.float64]:
    """The one shift that best explains the change between heavily blurred copies (Lucas and Kanade)."""
    old, new = (np.asarray(cv2.GaussianBlur(picture, (0, 0), OUTRUN_BLUR_PX)) for picture in (first, second))
    change = (new - old).ravel()
    slopes = np.reshape(np.gradient((old + new) / 2)[::-1], (2, -1))
    weighted = slopes * abs(change)
    normal = np.einsum("ap,bp->ab", weighted, slopes)
    damped = normal + np.eye(2) * (DAMPING * normal.trace() + 1e-6)
    return np.asarray(-np.linalg.solve(damped, np.einsum("ap,p->a", weighted, change)), np.float64)
