"""The 21 joints of a hand in each shape, in MediaPipe's order.

Hand space is in centimetres from the wrist: x towards the thumb, y along the fingers, z out of the palm.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Triple = tuple[float, float, float]

THUMB_BASE_CM = (2.0, 2.0, 0.6)
# Index to little finger of an average adult.
KNUCKLES_CM = ((2.9, 9.1, 0.0), (0.85, 9.5, -0.2), (-1.15, 9.1, 0.0), (-3.0, 8.2, 0.3))
BONES_CM = ((3.9, 2.3, 1.7), (4.3, 2.6, 1.8), (4.0, 2.4, 1.8), (3.1, 1.8, 1.6))


@dataclass(frozen=True)
class Shape:
    bends_deg: tuple[Triple, Triple, Triple, Triple]
    spreads_deg: tuple[float, float, float, float]
    thumb_cm: tuple[Triple, Triple, Triple]


_STRAIGHT = (4, 4, 3)
_LOOSE = (28, 42, 22)
# Of the fists tried, MediaPipe's palm search found this one most often; a tighter curl hides the palm.
_CURLED = (54, 111, 53)
_CLOSED = (-7, -1, 5, 12)
_THUMB_OUT = ((4.6, 4.4, 1.0), (6.4, 7.1, 1.2), (8.0, 9.1, 1.0))
_THUMB_ACROSS = ((4.2, 4.6, 2.2), (3.3, 7.0, 4.4), (0.9, 7.7, 5.3))

SHAPES = {
    "rock": Shape((_CURLED,) * 4, _CLOSED, _THUMB_ACROSS),
    "paper": Shape((_STRAIGHT,) * 4, (6, 0, -6, -14), _THUMB_OUT),
    "scissors": Shape(
        (_STRAIGHT, _STRAIGHT, _CURLED, _CURLED),
        (14, -9, 6, 14),
        ((3.4, 4.5, 2.4), (1.7, 6.4, 4.2), (-0.6, 7.2, 5.2)),
    ),
    "open": Shape((_STRAIGHT,) * 4, (14, 2, -11, -26), ((4.9, 4.0, 0.8), (7.1, 6.0, 0.8), (9.1, 7.2, 0.6))),
    "relaxed": Shape(
        ((18, 30, 16), _LOOSE, (34, 48, 24), (38, 50, 26)),
        (5, 0, -3, -7),
        ((4.4, 4.4, 1.6), (5.3, 7.0, 2.7), (5.2, 9.2, 3.4)),
    ),
    "thumbs-up": Shape((_CURLED,) * 4, _CLOSED, ((5.0, 4.4, 0.9), (7.9, 5.6, 1.0), (10.5, 5.7, 0.8))),
    "pointing": Shape(
        (_STRAIGHT, _CURLED, _CURLED, _CURLED),
        (4, -1, 5, 12),
        ((3.9, 4.6, 2.3), (2.7, 6.9, 4.4), (0.3, 7.6, 5.3)),
    ),
}


def joints_cm(start: str, end: str, progress: float) -> Floats:
    """The joints, (21, 3), of a hand `progress` (0 to 1) of the way from one shape to another."""

    def blend(first: object, second: object) -> Floats:
        mixed = np.asarray(first) * (1 - progress) + np.asarray(second) * progress
        return np.asarray(mixed, np.float32)

    a, b = SHAPES[start], SHAPES[end]
    # Angles are blended, not positions, so that fingers keep their length as they open.
    bends = np.radians(blend(a.bends_deg, b.bends_deg)).cumsum(axis=1)
    spreads = np.radians(blend(a.spreads_deg, b.spreads_deg))
    joints = [np.zeros(3), np.array(THUMB_BASE_CM), *blend(a.thumb_cm, b.thumb_cm)]
    for knuckle, bones, finger_bends, spread in zip(KNUCKLES_CM, BONES_CM, bends, spreads, strict=True):
        joints.append(np.array(knuckle))
        for length, bend in zip(bones, finger_bends, strict=True):
            # A finger turns towards the middle of the palm as it curls, whichever way it set out.
            sideways = np.sin(spread) * abs(np.cos(bend))
            joints.append(joints[-1] + length * np.array([sideways, np.cos(bend), np.sin(bend)]))
    return np.array(joints, np.float32)
