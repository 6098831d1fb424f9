"""How long one hand has kept one shape in one place."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from game.core.gestures import Gesture
from vision.throws.observation import SHAPES, Glimpse

# How long each shape must be held. A fist slows for about 0.1 s at the turn of a pump, and fingers
# pass through other shapes for about 0.1 s as they open.
HOLD_S = {Gesture.ROCK: 0.12, Gesture.PAPER: 0.06, Gesture.SCISSORS: 0.06, None: 0.25}
# How far it may drift in each such time: a landed hand rebounds, but an open one is no longer pumping.
DRIFT_PALMS = {Gesture.ROCK: 0.35, Gesture.PAPER: 1.0, Gesture.SCISSORS: 1.0, None: 2.0}
CREEP_PALMS = 0.2  # twice what a held hand sways
SURE = 0.9  # mean odds at which the hold is enough
LIKELY = 0.65  # mean odds at which a longer hold is enough
FAINT = 0.4  # odds times presence; less is as likely a fold in a sleeve
LONGER_S = 0.12
LOOKS_WEIGHED = 3  # the latest; earlier ones may have caught the fingers opening
AGREES = 0.25  # a look that gives the shape lower odds than this breaks the hold
SLOWING_S = 0.05  # a hand shows its shape just before it stops


@dataclass(frozen=True)
class Hold:
    """The unbroken run of latest looks that show one shape in one place."""

    shape: Gesture | None
    looks: tuple[Glimpse, ...]  # the latest first
    since_s: float
    needs_s: float

    @property
    def last(self) -> Glimpse:
        return self.looks[0]

    @property
    def held_s(self) -> float:
        return self.last.time_s - self.since_s

    @property
    def still_s(self) -> float:
        """For how much of the hold the hand has not even crept."""
        last = self.last
        crept = (later for look, later in zip(self.looks[1:], self.looks, strict=False) if _crept(look, last))
        since_s = next((look.time_s for look in crept), self.since_s)
        return last.time_s - max(since_s, last.stirred_s or since_s)

    @property
    def confidence(self) -> float:
        return fmean(look.odds[SHAPES.index(self.shape)] for look in self.looks[:LOOKS_WEIGHED])

    @property
    def clarity(self) -> float:
        return self.confidence * fmean(look.presence for look in self.looks[:LOOKS_WEIGHED])

    @property
    def settled(self) -> bool:
        if self.confidence >= SURE and self.clarity >= LIKELY:
            return self.held_s >= self.needs_s
        return self.will_do and len(self.looks) >= LOOKS_WEIGHED and self.held_s >= self.needs_s + LONGER_S

    @property
    def will_do(self) -> bool:
        """Good enough when time is up."""
        return self.confidence >= LIKELY and self.clarity >= FAINT and self.held_s >= self.needs_s / 2


def latest_hold(glimpses: Sequence[Glimpse]) -> Hold:
    """Of one hand's glimpses, in order of time."""
    last = glimpses[-1]
    shape, index = last.shape, SHAPES.index(last.shape)
    # A player's own paper or scissors may be a fist, and then it could be the pump.
    pace = Gesture.ROCK if shape and last.is_fist else shape
    looks = [last]
    for glimpse in reversed(glimpses[:-1]):
        agrees = glimpse.odds[index] >= AGREES and (shape is None or glimpse.shape in (shape, None))
        if not agrees or any(_drifted(glimpse, later, pace) for later in looks):
            break
        looks.append(glimpse)
    first = looks[-1]
    since_s = first.time_s
    other_s = glimpses[-len(looks) - 1].time_s if len(glimpses) > len(looks) else -math.inf
    if len(looks) > 1 and first.stirred_s is not None and other_s <= first.stirred_s:
        # It took a while to find, but the picture shows that it was already there.
        since_s = min(since_s, first.stirred_s + SLOWING_S)
    return Hold(shape, tuple(looks), since_s, HOLD_S[pace])


def _crept(earlier: Glimpse, later: Glimpse) -> bool:
    return later.swept > 0 and earlier.palms_from(later) > CREEP_PALMS


def _drifted(earlier: Glimpse, later: Glimpse, pace: Gesture | None) -> bool:
    # Where the picture has not changed, it is only the skeleton that jumps, as it does under a projector.
    if later.stirred_s is None or later.stirred_s < earlier.time_s:
        return False
    gap_s = later.time_s - earlier.time_s
    return earlier.palms_from(later) > DRIFT_PALMS[pace] * min(max(gap_s / HOLD_S[pace], 1), 2)
