"""The back of a fist shows the palm model nothing, but it is always at the end of an arm."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.core.seats import PictureBox
from vision.inference.regions import HAND_MARGIN, Region
from vision.tracking.motion import MIN_CHANGED_PX, Motion
from vision.tracking.steadying import changed

USUAL_FRAMES = 5  # their median is the seat without the arm


def limb_ends(motion: Motion, box: PictureBox, since_s: float) -> list[Region]:
    """Where a hand would be at either end of the largest thing that is not usually there."""
    part, now = motion.part(box), motion.moments[-1]
    moments = [moment for moment in motion.moments if moment.time_s >= since_s]
    if len(moments) < 3 or not now.grey[part].size:
        return []
    picks = np.linspace(0, len(moments) * 2 // 3 - 1, USUAL_FRAMES).round().astype(int)
    earlier = [moments[n].grey[part] * np.float32(now.exposure / moments[n].exposure) for n in picks]
    difference = abs(now.grey[part] - np.sort(earlier, axis=0)[USUAL_FRAMES // 2])
    difference = (difference * changed(difference, now.grey[part])).clip(0, 255).astype(np.uint8)
    # Only the strongest differences: shadows and a shift of exposure are weaker than an arm.
    _, new = cv2.threshold(difference, 0, 1, cv2.THRESH_OTSU)
    new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))  # where an arm matches the wall
    outlines, _ = cv2.findContours(new, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    limb = max(outlines, key=cv2.contourArea, default=None)
    if limb is None or cv2.contourArea(limb) < MIN_CHANGED_PX:
        return []
    points = (limb[:, 0] + np.array([part[1].start, part[0].start], np.float64) + 0.5) * motion.shrink
    return [_end_of(points, direction) for direction in (1, -1)]


def _end_of(outline_px: NDArray[np.float64], direction: int) -> Region:
    """The region of a fist at one end, 1 or -1, of an outline's long axis."""
    along, across = cv2.PCACompute(outline_px, np.empty(0))[1].astype(np.float64) * direction
    reach = outline_px @ along
    last_third = outline_px[reach >= reach.max() - np.ptp(reach) / 3] @ across
    width_px = max(float(np.ptp(last_third)), MIN_CHANGED_PX)
    x, y = along * (reach.max() - width_px / 2) + across * (last_third.min() + width_px / 2)
    return Region(x, y, HAND_MARGIN * width_px, math.atan2(along[0], -along[1]))
