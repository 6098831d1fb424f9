"""What the reader says about each seat. Plain values, so that they cross between processes."""

from dataclasses import dataclass
from enum import StrEnum

from game.core.gestures import Gesture
from game.core.observations import Reason
from vision.core.seats import PictureBox


class Act(StrEnum):
    """How a shape was thrown, the plainest way first."""

    PUMPED = "pumped"
    FORMED = "formed"  # out of another shape
    RAISED = "raised"
    HELD = "held"  # in a seat that takes shapes as they are


@dataclass(frozen=True)
class RgbImage:
    size_wh: tuple[int, int]
    rgb: bytes


@dataclass(frozen=True)
class Call:
    gesture: Gesture | None
    confidence: float
    reason: Reason
    evidence: RgbImage | None = None  # a square, unmirrored freeze-frame of the hand
    landed_s: float | None = None  # when the hand came to rest, on the frames' clock
    late_by_s: float | None = None  # set only if it landed clearly after the others
    changed_from: Gesture | None = None  # set only if it showed another shape after landing
    act: Act | None = None
    guess: Gesture | None = None  # with no call, the likeliest shape, if a hand made one
    poses: tuple[list[float], ...] = ()  # that hand's `Hand.features` in its last few looks, to teach from


@dataclass(frozen=True)
class Reading:
    beat_s: float
    decided_s: float
    calls: dict[int, Call]  # by seat number, for the seats that were asked for
    counted: bool = True  # False if no beat was given, and `beat_s` is when the hands landed


@dataclass(frozen=True)
class Revision:
    """A fist that was called rock turned out to be winding up, and then landed as another shape."""

    beat_s: float  # of the reading that it revises
    seat: int
    call: Call


@dataclass(frozen=True)
class Sighting:
    """A hand in a seat between throws."""

    box: PictureBox
    gesture: Gesture | None
    time_s: float
