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
    """Whose hands the room's camera can watch."""

    names: tuple[str, ...] = ()
    duels: int | None = None  # how many of the due throws have seats, if not all
    warming_up: bool = False


class OwnCameras(Struct, frozen=True):
    """The people who throw at a camera of their own, in a browser."""

    people: frozenset[str] = frozenset()


class FreeHand(Struct, frozen=True):
    """An open hand that is held up where nobody has a seat."""

    number: int
    where: str


class Room(Struct, frozen=True):
    """Who sits where at the room's camera. These names are people's."""

    live: bool = False
    seats: dict[str, str] = {}  # where each is, in words
    free_hands: tuple[FreeHand, ...] = ()  # only while they are looked for
    seatless: tuple[str, ...] = ()  # whose hand is due
    seeking: str = ""  # who has been asked to hold up a hand for a seat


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
    guess: Gesture | None = None  # what it looked like. It never counts unless someone accepts it


class OpenedLate(Struct, frozen=True):
    """A fist that was called rock was only winding up, and has since landed as this."""

    name: str
    gesture: Gesture


Observation = Coverage | Room | OwnCameras | Ready | Pumping | OwnCount | Landed | Unread | OpenedLate
