"""What has happened under one hand and round it, measured in that hand's own palms and contrast.

So a near hand and a far one give the same trace, and a hand that rests has none of its neighbour's motion.
"""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.core.seats import PictureBox
from vision.inference.features import FINGERS
from vision.inference.hands import Hand
from vision.inference.regions import PALM_JOINTS, Floats
from vision.tracking.motion import Motion, SmallFrame
from vision.tracking.steadying import CHANGE_NOISES, CHANGE_SHARE, NOISE_LEVELS

TICK_S, TICKS = 1 / 15, 32  # a trace has a row for each tick, and the last is now
LATELY_S = 1.25  # two pumps
JOINT_REACH_PALMS = 0.2  # about a finger's width
CELLS, CELL_PALMS = 15, 0.45  # the grid round a hand: wide enough for a pump and the forearm
_CORNERS = (np.arange(CELLS + 1) - CELLS / 2) * CELL_PALMS
_MIDDLES = (_CORNERS[1:] + _CORNERS[:-1]) / 2
_PLACES = _MIDDLES + 1j * _MIDDLES[:, None]
_NEAR, _UNDER = np.exp(-(abs(_PLACES) ** 2) / 8).astype(np.float32), abs(_PLACES) < 1.2
_SPIRAL = np.array([cmath.rect((n / 21) ** 0.5, 2.4 * n) for n in range(21)])  # even points on a disc


class Channel(IntEnum):
    """The columns of a trace. Each pair is across, then down."""

    KNOWN = 0
    STEP = 1  # the time between frames, which is long across a gap
    NOISE = 2
    PALM_AWAY = 3  # how unlike now the picture was under the palm
    FINGERS_AWAY = 4
    STIR = 5  # how much it changed under the hand, down to a tremor
    NEAR = 6  # how much changed round this hand
    BESIDE = 7  # and round the others, or over the seat's border
    SEAT = 8
    WHERE_X, WHERE_Y = 9, 10  # the middle of the change round it
    SPEED_X, SPEED_Y = 11, 12


@dataclass(frozen=True)
class Outline:
    """Where a hand is, or a blur that may be one."""

    joints_px: Floats  # (21, 2)
    palm_px: float

    @classmethod
    def of(cls, hand: Hand) -> "Outline":
        return cls(hand.joints_px[:, :2], hand.palm_px)

    @property
    def centre_px(self) -> complex:
        return complex(*self.joints_px.mean(0))


def blur_in(motion: Motion, seat: PictureBox) -> Outline | None:
    """Whatever has moved in the seat, taken for a hand. A pumping fist is seldom sharp enough to be found."""
    swept = motion.region(seat, motion.moments[-1].time_s - LATELY_S)
    if swept is None:
        return None
    points = complex(swept.x, swept.y) + swept.side / 4 * _SPIRAL
    return Outline(np.column_stack([points.real, points.imag]).astype(np.float32), swept.side / 4)


def trace(motion: Motion, hand: Outline, seat: PictureBox, others: Sequence[Outline] = ()) -> Floats:
    """(TICKS, channels), up to the latest frame."""
    moments, palm = list(motion.moments)[-TICKS - 1 :], _palm(motion, hand)
    times_s = np.array([moment.time_s for moment in moments])
    steps_s = np.diff(times_s, prepend=times_s[0] - TICK_S)
    joints, cells, inside, contrast = _levels(motion, moments, hand)
    noise = np.array([moment.noise for moment in moments])
    away = np.tanh(abs(joints - joints[-1]) / contrast / 2)
    stir = abs(np.diff(joints, axis=0, prepend=joints[:1])).mean(1) / contrast

    change = np.diff(cells, axis=0, prepend=cells[:1]) * inside
    floor = (CHANGE_NOISES / 2 * noise).astype(np.float32)[:, None, None]
    moved = np.tanh(np.maximum(abs(change) - floor, 0) / contrast) ** 2
    own = _own(motion, hand, seat, others)
    weights = moved * (_NEAR * own)
    total = weights.sum((1, 2))
    where = (_summed(weights.sum(1), _MIDDLES) + 1j * _summed(weights.sum(2), _MIDDLES)) / (total + 1)
    down, across = np.gradient(cells - change / 2, axis=(1, 2))
    # Lucas and Kanade's estimate, along the edges' normals. It saturates for a blur, but keeps its sign.
    pull = _summed(weights * change, across) + 1j * _summed(weights * change, down)
    speed = -pull / (_summed(weights, across**2 + down**2) + contrast**2) * CELL_PALMS / steps_s
    speed *= np.log1p(abs(speed)) / (abs(speed) + 1e-6)
    part = motion.part(seat)
    in_seat = np.array([np.count_nonzero(moment.changed[part]) for moment in moments]) / palm**2
    columns = [
        np.ones(len(moments)),
        np.log(steps_s / TICK_S),
        np.log1p(10 * noise / contrast),
        away[:, PALM_JOINTS].mean(1),
        away[:, FINGERS[1:, 2:].ravel()].mean(1),
        np.log1p(30 * stir),
        np.log1p(total),
        np.log1p(_summed(moved, _NEAR * ~own)),
        np.log1p(4 * in_seat),
        *(where.real, where.imag, speed.real, speed.imag),
    ]
    ticks_s = times_s[-1] - TICK_S * np.arange(TICKS)[::-1]
    rows = np.column_stack(columns)[np.searchsorted(times_s, ticks_s - TICK_S / 2)]
    return np.asarray(rows * (ticks_s > times_s[0])[:, None], np.float32)


def turned(traced: Floats, angle: float) -> Floats:
    """As a camera that is turned by so many radians would have traced it."""
    turn = np.complex64(cmath.rect(1, angle))
    places = np.ascontiguousarray(traced[:, Channel.WHERE_X :]).view(np.complex64) * turn
    return np.hstack([traced[:, : Channel.WHERE_X], places.view(np.float32)])


def has_stirred(motion: Motion, hand: Outline, since_s: float, contrasts: float) -> bool:
    """Whether the picture at any joint has changed by so many of the hand's own contrasts."""
    then = min(motion.moments, key=lambda moment: abs(moment.time_s - since_s))
    joints, _, _, contrast = _levels(motion, [then, motion.moments[-1]], hand)
    return bool(np.ptp(joints, axis=0).max() > contrasts * contrast)


def _palm(motion: Motion, hand: Outline) -> float:
    return max(hand.palm_px / motion.shrink, 1 / CELL_PALMS)


def _summed(first: NDArray[np.floating[Any]], second: NDArray[np.floating[Any]]) -> Floats:
    """Their product, added up for each moment."""
    return np.asarray((first * second).reshape(len(first), -1).sum(1), np.float32)


def _levels(
    motion: Motion, moments: Sequence[SmallFrame], hand: Outline
) -> tuple[Floats, Floats, NDArray[np.bool_], float]:
    """Each moment's brightness at the joints and in the cells; which cells there are; the hand's contrast."""
    palm, now = _palm(motion, hand), moments[-1]
    size = np.array(now.grey.shape[::-1])
    shifts = np.array([moment.shift - now.shift for moment in moments])[:, None]
    centres, reach = hand.joints_px / motion.shrink + shifts, max(JOINT_REACH_PALMS * palm, 1)
    low = (centres - reach).round().astype(int).clip(0, size - 1)
    high = (centres + reach).round().astype(int).clip(low + 1, size)
    lines = (centres.mean(1, keepdims=True) + palm * _CORNERS[:, None]).round().astype(int).clip(0, size)
    (x0, y0), (x1, y1), (xs, ys) = (points.transpose(2, 0, 1) for points in (low, high, lines))
    boxes = np.hstack([y1, y0, y1, y0]) * (size[0] + 1) + np.hstack([x1, x1, x0, x0])
    corners = np.hstack([boxes, (ys[:, :, None] * (size[0] + 1) + xs[:, None]).reshape(len(moments), -1)])
    sums = np.array(
        [m.sums.take(at) * (now.exposure / m.exposure) for m, at in zip(moments, corners, strict=True)]
    )
    a, b, c, d = np.split(sums[:, : boxes.shape[1]], 4, axis=1)
    grid = sums[:, boxes.shape[1] :].reshape(-1, CELLS + 1, CELLS + 1)
    areas = np.diff(ys)[:, :, None] * np.diff(xs)[:, None]
    cells = np.diff(np.diff(grid, axis=1), axis=2) / np.maximum(areas, 1)
    joints, inside = (a - b - c + d) / (high - low).prod(2), areas.all(0)
    held = cells[-1][inside & _UNDER] if inside[CELLS // 2, CELLS // 2] else joints[-1]
    contrast = max(held.std() / 2, CHANGE_SHARE * held.max(), NOISE_LEVELS[0])
    return joints, cells.astype(np.float32), inside, float(contrast)


def _own(motion: Motion, hand: Outline, seat: PictureBox, others: Sequence[Outline]) -> NDArray[np.bool_]:
    """The cells that are nearer this hand than any other, and in its seat or within its fingers' reach."""
    palm = _palm(motion, hand)
    places = hand.centre_px / motion.shrink + palm * _PLACES
    rows, columns = motion.part(seat)
    own = (columns.start <= places.real) & (places.real < columns.stop)
    own &= (rows.start <= places.imag) & (places.imag < rows.stop)
    own |= _UNDER
    for other in others:
        own &= palm * abs(_PLACES) <= abs(places - other.centre_px / motion.shrink)
    return np.asarray(own)
