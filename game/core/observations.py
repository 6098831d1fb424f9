"""What a camera can tell the referee, by thrower's name. No picture gets this far."""

from enum import StrEnum

from msgspec import Struct

from game.core.gestures import Gesture


class Reason(StrEnum):
    SETTLED = "settled"
    NO_HAND = "no_hand"
    NO_THROW = "no_throw"  # a clear shape, but none of the three
    IDLE = "idle"  # a hand that rested or talked, whatever its shape
    UNCLEAR = "unclear"
    MOVING = "moving"
    NO_PICTURE = "no_picture"  # the frames stopped


class Coverage(Struct, frozen=True):
    """Whose hands the camera can watch."""

    names: tuple[str, ...] = ()
    duels: int | None = None  # how many of the due throws have seats, if not all
    warming_up: bool = False


class Ready(Struct, frozen=True):
    """Every watched hand is held up as a fist. At 1 it has been held long enough to count down."""

    progress: float


class Pumping(Struct, frozen=True):
    """Whose hands are still in the air, well after the beat."""

    names: tuple[str, ...] = ()


class OwnCount(Struct, frozen=True):
    """The throwers counted for themselves, and have thrown. Their calls follow."""


class Landed(Struct, frozen=True):
    name: str
    gesture: Gesture
    late_by_s: float | None = None
    changed_from: Gesture | None = None


class Unread(Struct, frozen=True):
    name: str
    reason: Reason


Observation = Coverage | Ready | Pumping | OwnCount | Landed | Unread
