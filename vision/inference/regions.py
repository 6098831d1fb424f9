"""Turned squares of a picture, and how they are cut out for the models."""

import math
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.core.frame import Pixels

Floats = NDArray[np.float32]

# The next three are how MediaPipe frames a hand, and so what its landmark model was trained on.
PALM_JOINTS = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]
HAND_MARGIN = 2.0
HAND_SHIFT = 0.1

WELL_LIT_LEVEL = 200  # of 255: a cut whose highlights are darker is brightened to this
MAX_GAIN = 6.0  # beyond it there is only noise to amplify
GRAINY_GAIN = 1.8  # from here on the amplified noise is smoothed
# On darkened, noisy copies of the fitting photos, this much blur found half as many hands again as a little.
BLUR_PER_GAIN_PX, MAX_BLUR_PX = 0.35, 3.5
LIFTED_LEVEL = 0.55  # of white: where the middle of a lifted cut is brought
LIFTING_GAMMAS = (0.3, 0.8)
SKIN_BGR = (173, 199, 255)
WIPE_PX = 5  # removes lines up to two pixels wide


class Light(IntEnum):
    """How far a cut is relit. The models know evenly lit, warm-coloured hands best."""

    PLAIN = 0  # brightened only if all of it is dim
    LIFTED = 1  # its shadows raised too: for a backlit hand, or a dark one before a bright wall
    TINTED = 2  # and its colours replaced by one tint: for coloured light, and gloves
    WIPED = 3  # and its thin lines removed: for the grid of a projected map
    NEGATIVE = 4  # tinted, with light and dark swapped: a silhouette becomes a pale hand before a dark wall


@dataclass(frozen=True)
class Region:
    """A square in pixels, whose top points `turn_rad` clockwise from straight up."""

    x: float
    y: float
    side: float
    turn_rad: float = 0.0
    mirrored: bool = False
    light: Light = Light.PLAIN

    def varied(
        self, *, scale: float = 1.0, turn_deg: float = 0.0, mirror: bool = False, light: Light = Light.PLAIN
    ) -> "Region":
        turn_rad = self.turn_rad + math.radians(turn_deg)
        return Region(
            self.x, self.y, self.side * scale, turn_rad, self.mirrored != mirror, max(self.light, light)
        )

    def advanced(self, distance_px: float) -> "Region":
        """Moved towards its own top."""
        sin, cos = math.sin(self.turn_rad), math.cos(self.turn_rad)
        return replace(self, x=self.x + distance_px * sin, y=self.y - distance_px * cos)

    def to_picture(self, points: Floats) -> Floats:
        """(..., 2) from 0 to 1 in the cut, to pixels in the picture."""
        return ((points - 0.5) @ self._axes().T + (self.x, self.y)).astype(np.float32)

    def cut(self, bgr: Pixels, side_px: int, *, pad_black: bool = False) -> Pixels:
        """(side_px, side_px, 3) in RGB, brightened if it is dim."""
        # Sampling finely and then averaging keeps noise and aliasing out of a large region.
        fine_px = side_px * (2 if self.side > 1.5 * side_px else 1)
        axes = self._axes() / fine_px
        origin = np.array([self.x, self.y]) - 0.5 - axes @ np.full(2, (fine_px - 1) / 2)
        cut = cv2.warpAffine(
            self._wiped(bgr) if self.light is Light.WIPED else bgr,
            np.column_stack([axes, origin]),
            (fine_px, fine_px),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_CONSTANT if pad_black else cv2.BORDER_REPLICATE,
        )
        cut = cv2.resize(cut, (side_px, side_px), interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.cvtColor(self._lit(np.asarray(cut, np.uint8)), cv2.COLOR_BGR2RGB), np.uint8)

    def _lit(self, cut: Pixels) -> Pixels:
        if self.light >= Light.TINTED:
            grey = np.asarray(
                cv2.cvtColor(cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR), np.uint8
            )
            cut = ~grey if self.light is Light.NEGATIVE else grey
        gain = min(max(WELL_LIT_LEVEL / max(rank(cut[::6, ::6], 0.99), 1), 1), MAX_GAIN)
        if gain > GRAINY_GAIN:
            blur_px = min(BLUR_PER_GAIN_PX * gain * max(len(cut) / self.side, 0.7), MAX_BLUR_PX)
            cut = np.asarray(cv2.GaussianBlur(cut, (0, 0), blur_px), np.uint8)
        if self.light is Light.PLAIN and gain == 1:
            return cut
        levels = (np.arange(256) * gain / 255).clip(0, 1)
        if self.light is not Light.PLAIN:
            third = len(cut) // 3
            middle = np.clip(levels[int(rank(cut[third:-third:3, third:-third:3], 0.5))], 0.02, 0.98)
            levels **= np.clip(math.log(LIFTED_LEVEL) / math.log(middle), *LIFTING_GAMMAS)
        colour = SKIN_BGR if self.light >= Light.TINTED else (255, 255, 255)
        return np.asarray(cv2.LUT(cut, (levels[:, None, None] * colour).astype(np.uint8)), np.uint8)

    def _wiped(self, bgr: Pixels) -> Pixels:
        """Lines are removed before the picture is resampled, which would smear them."""
        reach = self.side * math.sqrt(0.5)
        left, top, right, bottom = (
            max(int(at + sign * reach), 0) for sign in (-1, 1) for at in (self.x, self.y)
        )
        wiped, part = bgr.copy(), np.s_[top:bottom, left:right]
        if bgr[part].size:
            blue, green, red = cv2.split(bgr[part])
            brightest = cv2.max(cv2.max(blue, green), red)  # whatever colour is projected, one is still lit
            wiped[part] = cv2.cvtColor(cv2.medianBlur(brightest, WIPE_PX), cv2.COLOR_GRAY2BGR)
        return wiped

    def _axes(self) -> NDArray[np.float64]:
        sin, cos = math.sin(self.turn_rad), math.cos(self.turn_rad)
        flip = -1 if self.mirrored else 1
        return np.array([[flip * cos, -sin], [flip * sin, cos]], np.float64) * self.side


def rank(values: NDArray[np.number[Any]], share: float) -> float:
    """The value that this share of them lie below. A tenth of the cost of NumPy's percentile."""
    index = int(share * (values.size - 1))
    return float(np.partition(values, index, axis=None)[index])


def turn_towards(start: Floats, end: Floats) -> float:
    return math.atan2(end[0] - start[0], start[1] - end[1])


def around_hand(joints_px: Floats) -> Region:
    """The region in which the landmark model reads this hand, (21, 2 or 3), best."""
    flat = joints_px[:, :2]
    turn_rad = turn_towards(flat[0], (flat[5] + flat[13]) / 4 + flat[9] / 2)
    sin, cos = math.sin(turn_rad), math.cos(turn_rad)
    axes = np.array([[cos, -sin], [sin, cos]])
    upright = flat[PALM_JOINTS] @ axes
    low, high = upright.min(0), upright.max(0)
    x, y = axes @ (low + high) / 2
    side = max(HAND_MARGIN * float((high - low).max()), 8.0)
    return Region(float(x), float(y), side, turn_rad).advanced(HAND_SHIFT * float(high[1] - low[1]))
