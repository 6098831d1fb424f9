"""How an arm moves: key poses in time, and the pump and throw built from them."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

PUMP_S = 0.5
HOLD_S = 1.2
# Fingers open on the way down and are in shape as the hand lands.
OPENING_S = 0.14
# Shapes between two keys are drawn in this many steps, so that their pictures can be reused.
SHAPE_STEPS = 4


@dataclass(frozen=True)
class Keyframe:
    """`lift` is 0 where a throw lands, 1 at the top of a pump and negative at rest."""

    at_s: float
    shape: str
    lift: float = 0.0
    wave_deg: float = 0.0


@dataclass(frozen=True)
class Pose:
    shapes: tuple[str, str, float]
    lift: float
    wave_deg: float


def pose_at(keys: tuple[Keyframe, ...], at_s: float) -> Pose:
    following = bisect_right(keys, at_s, key=lambda key: key.at_s)
    a, b = keys[max(following - 1, 0)], keys[min(following, len(keys) - 1)]
    linear = 0.0 if a is b else (at_s - a.at_s) / (b.at_s - a.at_s)
    eased = linear * linear * (3 - 2 * linear)
    step = round(eased * SHAPE_STEPS) / SHAPE_STEPS
    if step == 0 or a.shape == b.shape:
        shapes = (a.shape, a.shape, 0.0)
    elif step == 1:
        shapes = (b.shape, b.shape, 0.0)
    else:
        shapes = (a.shape, b.shape, step)
    return Pose(shapes, a.lift + (b.lift - a.lift) * eased, a.wave_deg + (b.wave_deg - a.wave_deg) * eased)


def rest(at_s: float) -> Keyframe:
    return Keyframe(at_s, "relaxed", lift=-0.7)


def pump(beat_s: float, shape: str, late_s: float = 0.0, pump_s: float = PUMP_S) -> list[Keyframe]:
    """Three pumps of a fist, then `shape` landing on the beat. A late hand lingers at the top of the last."""
    keys = []
    for count in (3, 2, 1):
        down_s = beat_s - count * pump_s
        keys += [Keyframe(down_s - pump_s / 2, "rock", lift=1), Keyframe(down_s, "rock")]
    lands_s = beat_s + late_s
    return [
        *keys,
        Keyframe(beat_s - pump_s / 2, "rock", lift=1),
        Keyframe(lands_s - OPENING_S - 0.04, "rock", lift=1.05),
        Keyframe(lands_s, shape, lift=-0.06),
        Keyframe(lands_s + 0.1, shape),
    ]


def throw(beat_s: float, shape: str, late_s: float = 0.0, becomes: str | None = None) -> list[Keyframe]:
    """A whole throw from rest to rest. With `becomes`, the hand changes shape 0.25 s after landing."""
    keys = [rest(beat_s - 2.2), *pump(beat_s, shape, late_s)]
    if becomes:
        keys += [Keyframe(beat_s + late_s + 0.25, shape), Keyframe(beat_s + late_s + 0.37, becomes)]
    return [*keys, *lower(beat_s, becomes or shape)]


def lower(beat_s: float, shape: str) -> list[Keyframe]:
    return [Keyframe(beat_s + HOLD_S, shape), rest(beat_s + HOLD_S + 0.5)]


def throws(beats_s: Iterable[float], shapes: Iterable[str]) -> list[Keyframe]:
    return [key for beat_s, shape in zip(beats_s, shapes, strict=True) for key in throw(beat_s, shape)]
