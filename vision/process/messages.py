"""What the window's process and the vision process say to each other."""

from dataclasses import dataclass

from game.core.observations import Reason
from vision.core.calls import Call, Reading, Revision, Sighting
from vision.core.seats import PictureBox, Seat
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
class Listen:
    """For a throw that at least `together` of the seats make to a count of their own."""

    ticket: int
    seats: tuple[int, ...]
    together: int


@dataclass(frozen=True)
class Abandon:
    pass


@dataclass(frozen=True)
class Roll:
    """Whether to send every frame at its own size."""

    on: bool


@dataclass(frozen=True)
class Survey:
    within: PictureBox | None  # None stops it


@dataclass(frozen=True)
class PlayUntil:
    """A file's clock is the parent's, so no frame overtakes the Expect that was sent before it."""

    time_s: float


@dataclass(frozen=True)
class PreviewTaken:
    """The shared memory may be written again. Taking turns needs no lock that a crash could leave held."""


@dataclass(frozen=True)
class Footage:
    """The next frames of one throw at a browser's camera."""

    take: int
    seat: Seat
    jpegs: tuple[tuple[float, bytes], ...]  # each with its capture time, from that page's own beat
    last: bool = False
    judge_light: bool = False


Order = SetSeats | Expect | Listen | Abandon | Survey | PlayUntil | PreviewTaken | Roll | Footage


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
    pumping: frozenset[int] = frozenset()  # of the seats whose throw is awaited


@dataclass(frozen=True)
class Answered:
    ticket: int
    reading: Reading


@dataclass(frozen=True)
class FootageRead:
    take: int
    call: Call
    snapshot: Snapshot | None = None  # of the last frame, if the light was to be judged


@dataclass(frozen=True)
class Failed:
    cause: str


Report = Status | PreviewReady | Filmed | Progress | Answered | Revision | FootageRead | Snapshot | Failed
