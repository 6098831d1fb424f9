"""What was seen in one seat in one frame. Plain values: all that the deciding code knows of the picture."""

import math
from dataclasses import dataclass

from game.core.gestures import Gesture

SHAPES: tuple[Gesture | None, ...] = (*Gesture, None)  # the order of all odds; None is "no throw"


@dataclass(frozen=True)
class Glimpse:
    """One look at one hand."""

    time_s: float
    hand: int  # the same number for as long as the hand is followed
    odds: tuple[float, ...]  # by the seat's own shapes, if it has any
    place_px: tuple[float, float]  # of the knuckles, which opening the fingers does not move
    palm_px: float
    presence: float = 1.0
    is_fist: bool = False  # whatever the seat's own shapes make of that
    is_upright: bool = False
    is_at_face: bool = False  # asked only of a fist that does not pump
    stirred_s: float | None = None  # when the picture last changed under it; None if not lately
    swept: float = 0.0  # 0 to 1: how much of its place has looked otherwise lately
    renewed: float = 0.0  # the same since the last throw, or over the last few seconds

    @property
    def shape(self) -> Gesture | None:
        return SHAPES[self.odds.index(max(self.odds))]

    @property
    def clarity(self) -> float:
        return self.presence * max(self.odds)

    def palms_from(self, other: "Glimpse") -> float:
        return math.dist(self.place_px, other.place_px) / max(self.palm_px, other.palm_px)


@dataclass(frozen=True)
class Observation:
    time_s: float
    step_px: tuple[float, float]  # of whatever moves in the seat, since the last observation
    palm_px: float  # the size of a hand here, as far as is known
    glimpses: tuple[Glimpse, ...] = ()  # one from an earlier time is a second look at an earlier frame
