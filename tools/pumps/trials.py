"""Shows simulated films to the reader's own eye for motion, and keeps the traces so that fitting is quick."""

import math
import pickle
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from tools.pumps.acting import HandPart, cast
from tools.pumps.filming import RoughFilm
from vision.core.frame import Frame
from vision.inference.regions import Floats
from vision.tracking.motion import Motion
from vision.tracking.trace import Outline, blur_in, trace

BATCH = 250  # trials in one file of the cache
COUNTED_SHARE = 0.8
HELD_OUT = 2  # batches, in which every frame is traced; in the others, neighbours would teach much the same


@dataclass(frozen=True)
class FilmFrame:
    """One frame that the reader saw. A hand has a trace if it was in the seat, and could be found."""

    time_s: float
    shown_s: float  # earlier, while the picture stalls
    places_px: dict[int, complex]
    traces: dict[int, Floats]
    blur: Floats | None
    is_judged: bool  # earlier frames only give glimpses
    is_gap: bool = False


@dataclass(frozen=True)
class Trial:
    parts: list[HandPart]
    frames: list[FilmFrame]
    counted: bool
    palm_px: float
    turn: float


def batch(number: int, cache: Path) -> list[Trial]:
    file = cache / f"{number}.pickle"
    if not file.exists():
        cache.mkdir(parents=True, exist_ok=True)
        traced = 1 if number < HELD_OUT else 0.4
        file.write_bytes(
            pickle.dumps([trial(Random(number * BATCH + each), traced) for each in range(BATCH)])
        )
    trials: list[Trial] = pickle.loads(file.read_bytes())
    return trials


def trial(rng: Random, traced: float = 1) -> Trial:
    counted = rng.random() < COUNTED_SHARE
    return filmed(rng, cast(rng, counted=counted), traced, counted=counted)


def filmed(rng: Random, parts: list[HandPart], traced: float = 1, *, counted: bool) -> Trial:
    """`traced` is the share of the frames that are judged to get traces."""
    film, motion, frames = RoughFilm(rng, parts), Motion(), []
    # The hand that throws is the harder one to find, and the other must not be given its motion.
    chances = [0.97] if len(parts) == 1 else [0.85, 0.65] if parts[-1].act else [0.7, 0.97]
    found = [number for number, chance in enumerate(chances) if rng.random() < chance]
    lands_s = parts[-1].lands_s
    until_s = 1.0 if lands_s == math.inf else max(lands_s + 0.75, 0.9 if counted else 0)
    for time_s in _times_s(rng, until_s, counted=counted):
        judged = time_s > (-0.12 if counted else -1.3)
        if not motion.add(Frame(film.picture(time_s), time_s)):
            frames.append(FilmFrame(time_s, film.shown_s(time_s), {}, {}, None, judged, is_gap=True))
            continue
        hands = {number: hand for number in found if (hand := _outline(film, number, time_s, rng))}
        tracing = judged and rng.random() < traced
        traces = {
            number: trace(motion, hand, film.seat, [other for other in hands.values() if other is not hand])
            for number, hand in hands.items()
            if tracing
        }
        blur = blur_in(motion, film.seat) if tracing else None
        places_px = {number: hand.centre_px for number, hand in hands.items()}
        blurred = trace(motion, blur, film.seat) if blur else None
        frames.append(FilmFrame(time_s, film.shown_s(time_s), places_px, traces, blurred, judged))
    return Trial(parts, frames, counted, film.palm_px, film.turn)


def _times_s(rng: Random, until_s: float, *, counted: bool) -> list[float]:
    """Few frames until the count, then as many as the camera and the processor allow."""
    step_s = rng.choices([1 / 15, 1 / 12.5, 1 / 10, 1 / 6.7], [14, 2, 2, 1])[0]
    dropping = rng.choice([0, 0, 0, 0.1, 0.35])
    times_s = [
        rng.uniform(-3.2, -2.3) if rng.random() < 0.7 else rng.uniform(-1.6, -0.5 if counted else -1.2)
    ]
    while times_s[-1] < until_s:
        near_s = -1.25 + rng.random() * step_s
        if counted and times_s[-1] < -1.25 - step_s:
            times_s.append(min(times_s[-1] + 0.47, near_s))
        else:
            times_s.append(times_s[-1] + step_s * (rng.uniform(1.4, 2.6) if rng.random() < dropping else 1))
    return times_s


def _outline(film: RoughFilm, number: int, time_s: float, rng: Random) -> Outline | None:
    """As MediaPipe would give it: a little off in place and size."""
    points, (width, height) = film.hand_px(number, time_s), film.size_wh
    inside = (points.real > 0) & (points.real < width) & (points.imag > 0) & (points.imag < height)
    if inside.mean() < 0.7:
        return None
    errors = film.noise.normal(0, 0.06 * film.palm_px, (22, 2))
    joints_px = np.column_stack([points.real, points.imag]) + errors[1:] + errors[0]
    return Outline(joints_px.astype(np.float32), film.palm_px * rng.lognormvariate(0, 0.12))
