"""The window's handle on the vision process. It imports nothing heavy, and only `close` ever waits."""

import itertools
import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from vision.capture.source import Source, SourceKind
from vision.core.calls import Reading, Revision, RgbImage, Sighting
from vision.core.seats import PictureBox, Seat
from vision.core.snapshot import Snapshot
from vision.core.status import Condition, Status
from vision.process import messages
from vision.process.camera_process import CameraProcess

SILENCE_S = 10.0  # the heartbeat comes several times a second, even on a busy machine
LOADING_S = 120.0  # MediaPipe loads in 3 s, but a first run under a virus scanner takes far longer
ANSWER_WITHIN_S = 3.0  # after the last seat's beat; a second more than the reader waits for a pumping hand
TOGETHER = 2  # seats
RETRY_DELAYS_S = (0.0, 1.0, 3.0, 10.0)  # by failures in a row, so that a broken install does not spin
HEALTHY_S = 30.0  # a process that lived this long did not fail "in a row"
FILE_AHEAD_S = 0.5  # how far a file's clock may run ahead of the reader: one slow search goes unseen
FILE_STEP_S = 0.2  # the most it moves between two looks, so that a slow caller misses no countdown


class CameraSupervisor:
    """Call `poll` every frame, from one thread. Everything else reports what `poll` last learned."""

    def __init__(self, source: Source, seats: Sequence[Seat], *, captures: bool = True) -> None:
        """Unless it `captures`, it opens no source and reads only what browsers send."""
        self.source, self._captures = source, captures
        self.revisions: list[Revision] = []  # those that the last `poll` brought
        self._footage_read: list[messages.FootageRead] = []
        self.status = Status(Condition.STARTING, "Starting the camera…", source.label)
        self.sightings: dict[int, Sighting] = {}
        self.pumping: frozenset[int] = frozenset()  # the seats whose awaited throw is still in the air
        self.snapshot: Snapshot | None = None  # the newest, during a survey
        self.jpeg: bytes | None = None  # the newest frame at its own size, while `roll` is on
        self._rolling = False
        self._surveyed: PictureBox | None = None
        self._may_be_surveying = False  # it has not reported since it was told to stop
        self._is_file = source.kind is SourceKind.FILE
        self._seats = tuple(seats)
        self._picture: RgbImage | None = None
        self._tickets = itertools.count()
        self._expected: messages.Expect | None = None
        self._listening: messages.Listen | None = None
        self._give_up_s = math.inf
        self._readings: list[Reading] = []
        self._file_clock_s = -source.lead_in_s
        self._looked_s = time.perf_counter()
        self._read_until_s: float | None = None  # None until MediaPipe has loaded
        self._failures = 0
        self._closed = False
        self._start(delay_s=0.0)

    @property
    def pid(self) -> int | None:
        return self._process.pid

    @property
    def expecting(self) -> bool:
        return self._expected is not None

    @property
    def listening(self) -> bool:
        return self._listening is not None

    @property
    def can_read(self) -> bool:
        """Whether the models are loaded, whatever the state of the camera."""
        return self._read_until_s is not None

    def poll(self) -> list[Reading]:
        self.revisions = []
        if not self._closed:
            gone = self._process.gone  # read first, so that its last words are not missed
            for report in self._process.reports():
                self._take(report)
            # A snapshot of a crowd can take a slow computer many seconds, and a restart would not help.
            slow = self._read_until_s is None or self._surveyed or self._may_be_surveying
            patience_s = LOADING_S if slow else SILENCE_S
            if gone or time.perf_counter() - self._process.heartbeat_s > patience_s:
                self._restart()
        now_s = self.clock_s()
        if self._is_file and self._read_until_s is not None:
            self._process.send(messages.PlayUntil(now_s))
        if now_s >= self._give_up_s:
            self._give_up()
        readings, self._readings = self._readings, []
        return readings

    def picture(self) -> RgbImage | None:
        """Unmirrored, and the same object until a newer one arrives."""
        return self._picture

    def clock_s(self) -> float:
        """Now, on the frames' clock: `time.perf_counter` for a camera, video seconds for a file."""
        now_s = time.perf_counter()
        if not self._is_file:
            return now_s
        step_s = min((now_s - self._looked_s) * self.source.speed, FILE_STEP_S)
        self._looked_s = now_s
        # Nobody listens for a throw until the status has come, which is a message of its own.
        if self._read_until_s is not None and self.status.condition is not Condition.STARTING:
            room_s = max(0.0, self._read_until_s + FILE_AHEAD_S - self._file_clock_s)
            self._file_clock_s += min(step_s, room_s)
        return self._file_clock_s

    def expect(self, beat_s: float, seats: Iterable[int] | None = None) -> None:
        """Unless it is cancelled, `poll` will return exactly one Reading for this beat, come what may."""
        self._give_up()
        self._forget()
        numbers = tuple(range(len(self._seats)) if seats is None else seats)
        self._expected = messages.Expect(next(self._tickets), beat_s, numbers)
        last_beat_s = beat_s + max((seat.lag_s for seat in self._seats), default=0.0)
        self._give_up_s = -math.inf if self._closed else max(last_beat_s, self.clock_s()) + ANSWER_WITHIN_S
        self._process.send(self._expected)

    def listen(self, seats: Iterable[int]) -> None:
        """`poll` will return one Reading when these seats throw to a count of their own, however late.

        Two must pump, if two can: one player's practice is no throw. Asking again changes nothing.
        """
        numbers = tuple(seats)
        if not (self._listening and self._listening.seats == numbers):
            self._give_up()
            self._listening = messages.Listen(next(self._tickets), numbers, TOGETHER)
            self._process.send(self._listening)

    def cancel(self) -> None:
        self._forget()
        self._process.send(messages.Abandon())

    def set_seats(self, seats: Sequence[Seat]) -> None:
        if tuple(seats) != self._seats:
            self._give_up()
            self._forget()
            self._seats, self.sightings = tuple(seats), {}
            self._process.send(messages.SetSeats(self._seats))

    def survey(self, within: PictureBox | None) -> None:
        """Keep `snapshot` fresh with every hand in that part of the picture; None stops. It is costly."""
        if within != self._surveyed:
            self._surveyed, self.snapshot, self._may_be_surveying = within, None, True
            self._process.send(messages.Survey(within))

    def read(self, footage: messages.Footage) -> None:
        self._process.send(footage)

    def take_footage_read(self) -> list[messages.FootageRead]:
        taken, self._footage_read = self._footage_read, []
        return taken

    def roll(self, on: bool) -> None:
        if on != self._rolling:
            self._rolling, self.jpeg = on, None
            self._process.send(messages.Roll(on))

    def close(self) -> None:
        self._give_up()
        self._closed, self._read_until_s, self.sightings = True, None, {}
        self._process.stop()

    def _start(self, delay_s: float) -> None:
        self._read_until_s = None
        self._cause = ""
        self._started_s = time.perf_counter()
        self._process = CameraProcess(self.source if self._captures else None, self._file_clock_s, delay_s)
        self._process.send(messages.SetSeats(self._seats))
        self._process.send(messages.Roll(self._rolling))
        self._process.send(messages.Survey(self._surveyed))
        if self._listening:
            self._process.send(self._listening)

    def _take(self, report: messages.Report) -> None:
        match report:
            case Status():
                # After a failure, "starting" would hide what happened.
                if not (self._failures and report.condition is Condition.STARTING):
                    self.status = report
            case messages.PreviewReady((width, height)):
                shared = memoryview(self._process.preview)
                self._picture = RgbImage((width, height), shared[: width * height * 3].tobytes())
                self._process.send(messages.PreviewTaken())
            case messages.Progress(read_until_s, sightings, pumping):
                self._read_until_s, self._may_be_surveying = read_until_s, False
                self.pumping = pumping if self._expected or self._listening else frozenset()
                self.sightings = {seat: seen for seat, seen in sightings.items() if seat < len(self._seats)}
            case messages.Answered(ticket, reading):
                if (awaited := self._expected or self._listening) and awaited.ticket == ticket:
                    self._readings.append(reading)
                    self._forget()
            case Revision():
                self.revisions.append(report)
            case messages.FootageRead():
                self._footage_read.append(report)
            case messages.Filmed(jpeg) if self._rolling:
                self.jpeg = jpeg
            case Snapshot() if self._surveyed:
                self.snapshot = report
            case messages.Failed(cause):
                self._cause = cause

    def _restart(self) -> None:
        self._process.kill()
        if time.perf_counter() - self._started_s > HEALTHY_S:
            self._failures = 0
        message = "The hand reader stopped, and is restarting. Use the keys meanwhile."
        if self._failures:
            cause = f" ({self._cause})" if self._cause else ""
            message = f"The hand reader keeps stopping{cause}. Use the keys, and run: throwdown doctor"
        self.status = replace(self.status, condition=Condition.LOST, message=message)
        self.sightings, self.pumping = {}, frozenset()
        if self._expected:
            # A countdown is left to finish, but a file's clock stands still until the restart.
            self._give_up_s = -math.inf if self._is_file else self._expected.beat_s
        self._start(RETRY_DELAYS_S[min(self._failures, len(RETRY_DELAYS_S) - 1)])
        self._failures += 1

    def _forget(self) -> None:
        self._expected = self._listening = None
        self._give_up_s, self.pumping = math.inf, frozenset()

    def _give_up(self) -> None:
        if self._expected:
            self._readings.append(self._expected.unseen(self.clock_s()))
            self.cancel()
