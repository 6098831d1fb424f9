"""When a hand has landed, and as what. Every throw starts as a fist, so a rock must wait longest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.core.gestures import Gesture
from vision.inference.hands import Hand
from vision.inference.regions import Floats
from vision.inference.shapes import SHAPES

# How long each shape must be held. A fist slows for about 0.1 s at the top of a pump, and fingers
# pass through other shapes for about 0.1 s as they open.
HOLD_S = {Gesture.ROCK: 0.13, Gesture.PAPER: 0.06, Gesture.SCISSORS: 0.06, None: 0.25}
# How far it may drift in each such time: a landed hand rebounds, but an open one is no longer pumping.
DRIFT_PALMS = {Gesture.ROCK: 0.35, Gesture.PAPER: 1.0, Gesture.SCISSORS: 1.0, None: 2.0}
SURE = 0.9  # mean odds at which the hold is enough
LIKELY = 0.65  # mean odds at which a longer hold is enough
LONGER_S = 0.12
AGREES = 0.25  # a look that gives the shape lower odds than this breaks the hold


@dataclass(frozen=True)
class Glimpse:
    """One look at a seat's hand, with the odds by that seat's own shapes."""

    time_s: float
    hand: Hand
    odds: Floats


@dataclass(frozen=True)
class Hold:
    """The unbroken run of latest looks that show one shape in one place."""

    shape: Gesture | None
    confidence: float
    since_s: float
    held_s: float
    needs_s: float

    @property
    def settled(self) -> bool:
        needed_s = self.needs_s + (0 if self.confidence >= SURE else LONGER_S)
        return self.confidence >= LIKELY and self.held_s >= needed_s

    @property
    def will_do(self) -> bool:
        """Good enough when time is up."""
        return self.confidence >= LIKELY and self.held_s >= self.needs_s / 2


def latest_hold(glimpses: Sequence[Glimpse]) -> Hold:
    last = glimpses[-1]
    index = int(last.odds.argmax())
    shape = SHAPES[index]
    # A player's own paper or scissors may be a fist, and then it could be the pump.
    pace = Gesture.ROCK if shape and last.hand.gesture is Gesture.ROCK else shape
    run = [last]
    for glimpse in reversed(glimpses[:-1]):
        drifted = any(
            glimpse.hand.palms_from(later.hand)
            > DRIFT_PALMS[pace] * max((later.time_s - glimpse.time_s) / HOLD_S[pace], 1)
            for later in run
        )
        if drifted or glimpse.odds[index] < AGREES:
            break
        run.append(glimpse)
    confidence = float(np.mean([glimpse.odds[index] for glimpse in run]))
    return Hold(shape, confidence, run[-1].time_s, last.time_s - run[-1].time_s, HOLD_S[pace])
