"""A seat's motion as strokes to and fro. The camera may be overhead or turned, so any direction will do."""

import math
from collections import deque
from dataclasses import dataclass, replace
from itertools import pairwise

from vision.throws.observation import Observation
from vision.throws.tuning import Tuning

MEMORY_S = 3.0  # three slow pumps
PEAK_S = 1.5  # speeds are compared with the fastest of this long
MOVING_SHARE = 0.3  # of that speed; less is a pause, or the rebound of a landed hand
MIN_SPEED_PALMS = 0.8  # a second; a held hand sways more slowly
MIN_TRAVEL_PALMS = 0.2
REBOUND_SHARE = 0.35  # of the pump before it: anything shorter is no stroke
LONGEST_STROKE_S = 0.65
LONGEST_PAUSE_S = 0.6  # within one throw
# The flow is a mean over the whole arm, so a hand travels about twice as far as these.
WIDE_PALMS, GREAT_PALMS = 0.8, 1.5
SLOWEST_WIDE_PUMP_S = 1.3


@dataclass(frozen=True)
class Stroke:
    start_s: float
    end_s: float
    travel_px: float  # signed: the next stroke goes the other way
    downness: float  # 1 straight down the picture, -1 straight up

    @property
    def length_px(self) -> float:
        return abs(self.travel_px)


Run = tuple[Stroke, ...]  # one straight after the other


class Strokes:
    def __init__(self) -> None:
        self._steps: deque[tuple[float, float, float, float]] = deque()  # from, to, across, down
        self._now_s: float | None = None
        self._strokes: list[Stroke] = []
        self.moved_s = -math.inf  # when the seat last moved at the pace of a stroke
        self.palm_px = math.inf
        self.pace = 0.0  # its speed now, as a share of its fastest lately; 0 if it only sways

    def add(self, seen: Observation) -> None:
        if self._now_s is not None and seen.time_s > self._now_s:
            self._steps.append((self._now_s, seen.time_s, *seen.step_px))
        self._now_s, self.palm_px = seen.time_s, seen.palm_px
        while self._steps and self._steps[0][1] < seen.time_s - MEMORY_S:
            self._steps.popleft()
        if self._steps:
            self._divide(seen.palm_px)

    @property
    def frame_s(self) -> float:
        """Between the last two observations."""
        return self._steps[-1][1] - self._steps[-1][0] if self._steps else 0.0

    def run(self, until_s: float = math.inf) -> Run:
        """The latest unbroken strokes, of those begun by that time."""
        run: list[Stroke] = []
        for stroke in reversed([stroke for stroke in self._strokes if stroke.start_s <= until_s]):
            if run and run[-1].start_s - stroke.end_s > LONGEST_PAUSE_S:
                break
            if stroke.end_s - stroke.start_s > LONGEST_STROKE_S:
                break
            run.append(stroke)
        return tuple(reversed(run))

    def _divide(self, palm_px: float) -> None:
        across, down = self._axis()
        travels_px = [x * across + y * down for _, _, x, y in self._steps]
        speeds = [abs(px) / (step[1] - step[0]) for px, step in zip(travels_px, self._steps, strict=True)]
        lately_s = self._steps[-1][1] - PEAK_S
        recent = sorted(speed for speed, step in zip(speeds, self._steps, strict=True) if step[1] > lately_s)
        peak = recent[-min(2, len(recent))]  # the very fastest may be a glitch
        least = max(MOVING_SHARE * peak, MIN_SPEED_PALMS * palm_px)
        self.pace = speeds[-1] / max(peak, least) if speeds[-1] > MIN_SPEED_PALMS * palm_px else 0.0
        pieces = [
            Stroke(step[0], step[1], px, math.copysign(1, px) * down)
            for step, px, speed in zip(self._steps, travels_px, speeds, strict=True)
            if speed > least
        ]
        self.moved_s = pieces[-1].end_s if pieces else -math.inf
        self._strokes = _without_rebounds(_joined(pieces), MIN_TRAVEL_PALMS * palm_px)

    def _axis(self) -> tuple[float, float]:
        """The line along which most of the motion runs."""
        # Doubling the angles makes opposite steps add up.
        doubled = sum(complex(x, y) ** 2 / math.hypot(x, y) for _, _, x, y in self._steps if x or y)
        angle = math.atan2(doubled.imag, doubled.real) / 2
        return math.cos(angle), math.sin(angle)


def reach_px(run: Run) -> float:
    """Of the last three strokes, the second longest: one alone may be the hand arriving."""
    return sorted(stroke.length_px for stroke in run[-3:])[-2] if len(run) >= 2 else 0.0


def ends_in_pump(run: Run, palm_px: float, tuning: Tuning) -> bool:
    """There, back and there again. The shorter the strokes, the brisker they must be."""
    if len(run) < 3 or any(a.travel_px * b.travel_px > 0 for a, b in pairwise(run[-3:])):
        return False
    palms, lasted_s = reach_px(run) / palm_px, run[-1].end_s - run[-3].end_s
    slowest_s = SLOWEST_WIDE_PUMP_S if palms >= WIDE_PALMS else tuning.slowest_pump_s
    return palms >= tuning.narrow_palms and lasted_s <= slowest_s


def has_rhythm(run: Run, palm_px: float, tuning: Tuning) -> bool:
    """Whether the last four strokes are two pumps of much the same length."""
    if not (ends_in_pump(run, palm_px, tuning) and ends_in_pump(run[:-1], palm_px, tuning)):
        return False
    first_s, second_s = run[-2].end_s - run[-4].end_s, run[-1].end_s - run[-3].end_s
    return max(first_s, second_s) <= tuning.rhythm_ratio * min(first_s, second_s)


def is_count(run: Run, palm_px: float, tuning: Tuning) -> bool:
    """Whether these strokes alone can announce a throw: a rhythm, or one great pump that ends low."""
    great = reach_px(run) >= GREAT_PALMS * palm_px and run[-1].downness > 0
    return has_rhythm(run, palm_px, tuning) or (great and ends_in_pump(run, palm_px, tuning))


def pauses_s(run: Run) -> list[float]:
    """After each stroke but the last."""
    return [second.start_s - first.end_s for first, second in pairwise(run)]


def _joined(pieces: list[Stroke]) -> list[Stroke]:
    strokes: list[Stroke] = []
    for piece in pieces:
        last = strokes[-1] if strokes else None
        if (
            last
            and last.travel_px * piece.travel_px > 0
            and piece.start_s - last.end_s < LONGEST_STROKE_S / 4
        ):
            strokes[-1] = replace(last, end_s=piece.end_s, travel_px=last.travel_px + piece.travel_px)
        else:
            strokes.append(piece)
    return strokes


def _without_rebounds(strokes: list[Stroke], least_px: float) -> list[Stroke]:
    kept: list[Stroke] = []
    for stroke in strokes:
        at_once = bool(kept) and stroke.start_s - kept[-1].end_s < LONGEST_STROKE_S / 4
        before = kept[-2:] if at_once else []
        if stroke.length_px >= max([least_px, *(REBOUND_SHARE * other.length_px for other in before)]):
            kept.append(stroke)
    return _joined(kept)
