"""What the window's process and the vision process say to each other."""

from dataclasses import dataclass

from vision.core.calls import Call, Reading, Reason, Sighting
from vision.core.seats import Box, Seat
from vision.core.snapshot import Snapshot
from vision.core.status import Status

PREVIEW_SIDE_PX = 960  # the longer side; sharp enough behind the seats at 1080p
PREVIEW_BYTES = PREVIEW_SIDE_PX * PREVIEW_SIDE_PX * 3


@dataclass(frozen=True)
class SetSeats:
    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class Expect:
    ticket: int  # tells a late answer to a cancelled throw from the answer to this one
    beat_s: float
    seats: tuple[int, ...]

    def unseen(self, now_s: float) -> Reading:
        return Reading(self.beat_s, now_s, dict.fromkeys(self.seats, Call(None, 0.0, Reason.NO_PICTURE)))


@dataclass(frozen=True)
class Cancel:
    pass


@dataclass(frozen=True)
class Roll:
    """Whether to send every frame at its own size."""

    on: bool


@dataclass(frozen=True)
class Survey:
    within: Box | None  # None stops it


@dataclass(frozen=True)
class PlayUntil:
    """A file's clock is the parent's, so no frame overtakes the Expect that was sent before it."""

    time_s: float


@dataclass(frozen=True)
class PreviewTaken:
    """The shared memory may be written again. Taking turns needs no lock that a crash could leave held."""


Order = SetSeats | Expect | Cancel | Survey | PlayUntil | PreviewTaken | Roll


@dataclass(frozen=True)
class PreviewReady:
    size_wh: tuple[int, int]


@dataclass(frozen=True)
class Filmed:
    jpeg: bytes


@dataclass(frozen=True)
class Progress:
    """Sent several times a second once hands can be read, so it is also the heartbeat."""

    read_until_s: float
    sightings: dict[int, Sighting]


@dataclass(frozen=True)
class Answer:
    ticket: int
    reading: Reading


@dataclass(frozen=True)
class Failed:
    cause: str


Report = Status | PreviewReady | Filmed | Progress | Answer | Snapshot | Failed
