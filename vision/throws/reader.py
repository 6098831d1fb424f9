"""Frames in, one call per seat out.

Between throws the reader only glances at each seat, about twice a second. During a countdown, or while it
listens for a rhythm, it also follows each seat's motion, which is nearly free. It looks hard at a seat
only where a throw could have landed, and answers as soon as every seat is decided.
"""

import math
from collections import deque
from collections.abc import Collection, Sequence

from vision.core.calls import Reading, Revision, Sighting
from vision.core.frame import Frame
from vision.core.seats import Seat
from vision.inference.landmarker import Landmarker, shared_landmarker
from vision.throws.calling import call_of, with_lateness
from vision.throws.phases import SeatPhases
from vision.throws.rhythm import first_beat_s, shared_beat_s
from vision.throws.watch import Watch
from vision.tracking.motion import Motion
from vision.tracking.seat_view import SeatView
from vision.tracking.tracks import Tracker

GLANCE_EVERY_S = 0.45
FRAME_EVERY_S = 0.06  # in a throw: every other frame of a 30 fps camera, and three or four in each stroke
COUNTDOWN_S = 1.25  # of motion before the beat that is weighed: two pumps
KEEP_EVERY_S, FRAMES_KEPT = 0.12, 12  # to look back at
FRAME_BUDGET_MS = 45  # of model time, so that the next frame is not late; each seat still gets one search
GLANCE_SPAN_S = (-0.75, -0.15)  # from the beat; a later glance could hold up the first look
LISTENING_SHARE = 0.08  # of a core: while listening for a rhythm, glances take what other looks leave of it
LONGEST_REST_S = 1.0  # from glances, however busy the hands have been
PUNCTUAL_S = 0.45  # after the beat; by then a hand that was on time has landed
HURRIED_S = 0.11  # between frames: the reader is behind, so it stops watching seats that have landed


class Reader:
    """Give it every frame that it `wants`. After `expect` or `listen`, one `see` returns the reading."""

    def __init__(self, seats: Sequence[Seat], landmarker: Landmarker | None = None) -> None:
        self._landmarker = landmarker or shared_landmarker()
        self._seen_s = self._last_throw_s = self._next_glance_s = -math.inf
        self._size: tuple[int, ...] = ()
        self._seats = tuple(seats)
        self._revisions: list[Revision] = []
        self.cancel()
        self._start_over()

    def set_seats(self, seats: Sequence[Seat]) -> None:
        """Forgets any throw that was awaited, and the hands too if the seats have moved."""
        moved = [seat.box for seat in seats] != [seat.box for seat in self._seats]
        self._seats = tuple(seats)
        self.cancel()
        if moved:
            self._start_over()
        for view, seat in zip(self._views, seats, strict=True):
            view.seat = seat

    def expect(self, beat_s: float, seats: Collection[int] | None = None) -> None:
        """Announce the last beat of a countdown, as early as possible. Only `seats` are read, if given."""
        self._await(beat_s, seats, together=0)

    def listen(self, seats: Collection[int] | None = None, together: int = 1) -> None:
        """Read the next throw that at least `together` of the seats make to a count of their own."""
        self._await(None, seats, together)

    def cancel(self) -> None:
        self._beat_s: float | None = None
        self._together = 0
        self._watches: dict[int, Watch] = {}

    @property
    def sightings(self) -> dict[int, Sighting]:
        """By seat number, for the seats in which a hand was seen lately."""
        return {number: seen for number, view in enumerate(self._views) if (seen := view.sighting())}

    @property
    def pumping(self) -> frozenset[int]:
        """The seats that keep the others waiting."""
        if self._beat_s is None or self._seen_s < self._beat_s + PUNCTUAL_S:
            return frozenset()
        return frozenset(number for number, watch in self._watches.items() if watch.phases.is_awaited)

    def take_revisions(self) -> list[Revision]:
        """Those found since it was last asked. A rock is watched for a second after its reading."""
        revisions, self._revisions = self._revisions, []
        return revisions

    def wants(self, time_s: float) -> bool:
        """Whether a frame at this time is worth decoding."""
        return not 0 <= time_s - self._seen_s < (FRAME_EVERY_S if self._is_near(time_s) else GLANCE_EVERY_S)

    def see(self, frame: Frame) -> Reading | None:
        if not self.wants(frame.time_s):
            return None
        if frame.bgr.shape != self._size or frame.time_s < self._seen_s:  # another camera, or a rewound file
            self._size = frame.bgr.shape
            self._start_over()
        hurried = frame.time_s - self._seen_s > HURRIED_S
        self._seen_s = frame.time_s
        self._motion.add(frame)
        self._tracker.forget_stale(frame.time_s)
        if not self._is_near(frame.time_s):
            if self._beat_s is None:
                for view in self._views:
                    view.glance(frame)
            return None
        if not self._earlier or frame.time_s - self._earlier[-1].time_s >= KEEP_EVERY_S:
            self._earlier.append(frame)
        self._watch(frame, hurried=hurried)
        if self._beat_s is None and (beat_s := first_beat_s(self._watches.values())) is not None:
            self._beat_s = beat_s
            for watch in self._watches.values():
                watch.phases.beat_s = beat_s + watch.view.seat.lag_s
        due = self._beat_s is not None and frame.time_s >= self._beat_s
        return self.finish() if due and all(w.phases.is_decided for w in self._watches.values()) else None

    def finish(self) -> Reading | None:
        """The reading from what has been seen so far, if there is a beat. Call it when the frames end."""
        if self._beat_s is None:
            return None
        watches, together = self._watches, self._together
        beat_s = shared_beat_s(watches.values(), together) if together else self._beat_s
        self._last_throw_s = self._seen_s
        self._tracker.forget_faint()
        if beat_s is None:
            self.listen(list(watches), together)
            return None
        self.cancel()
        calls = {number: call_of(watch) for number, watch in watches.items()}
        beats_s = {number: beat_s + self._seats[number].lag_s for number in calls}
        return Reading(beat_s, max(self._seen_s, 0.0), with_lateness(calls, beats_s), counted=not together)

    def _await(self, beat_s: float | None, seats: Collection[int] | None, together: int) -> None:
        self._beat_s, self._together, self._watches = beat_s, together, {}
        for number in range(len(self._seats)) if seats is None else seats:
            seat = self._seats[number]
            own_beat_s = None if beat_s is None else beat_s + seat.lag_s
            phases = SeatPhases(own_beat_s, takes_held=seat.takes_held, last_throw_s=self._last_throw_s)
            self._watches[number] = Watch(self._views[number], phases)

    def _start_over(self) -> None:
        self._motion = Motion()
        self._tracker = Tracker(self._landmarker)
        self._views = [SeatView(seat, self._tracker, self._motion) for seat in self._seats]
        self._earlier: deque[Frame] = deque(maxlen=FRAMES_KEPT)
        self._last_throw_s = self._next_glance_s = -math.inf
        self._await(None if self._together else self._beat_s, list(self._watches), self._together)

    def _is_near(self, time_s: float) -> bool:
        """Whether a throw may be under way."""
        return bool(self._together) or (self._beat_s is not None and time_s >= self._beat_s - COUNTDOWN_S)

    def _opens_s(self, watch: Watch) -> float | None:
        """A seat that lags is watched from the table's beat all the same: this time it may be punctual."""
        return None if self._beat_s is None else self._beat_s + min(watch.view.seat.lag_s, 0)

    def _watch(self, frame: Frame, *, hurried: bool) -> None:
        watches = list(self._watches.values())
        for watch in watches:
            watch.begin(frame)
        looking = [
            watch
            for watch in watches
            if watch.wants_look(self._opens_s(watch)) and not (hurried and watch.phases.is_decided)
        ]
        started_ms = self._landmarker.work_ms
        for watch in looking:
            watch.follow(frame)
        while seeking := [watch for watch in looking if watch.needs_search(frame)]:
            for watch in seeking:
                watch.search(frame)
            if self._landmarker.work_ms >= started_ms + FRAME_BUDGET_MS:
                break
        for watch in looking:
            watch.end(frame, self._earlier)
        if watch_to_glance := self._due_a_glance(frame.time_s, looking):
            watch_to_glance.view.glance(frame)
            watch_to_glance.end(frame)
        rest_s = (self._landmarker.work_ms - started_ms) / 1000 / LISTENING_SHARE
        self._next_glance_s = min(
            max(self._next_glance_s, frame.time_s) + rest_s, frame.time_s + LONGEST_REST_S
        )

    def _due_a_glance(self, time_s: float, looked_at: list[Watch]) -> Watch | None:
        """One seat a frame. A hand that is not pumping is best found before the beat, when there is time."""
        if self._beat_s is None:
            since_s = time_s - GLANCE_EVERY_S if time_s >= self._next_glance_s else -math.inf
        else:
            first_s, last_s = (self._beat_s + offset_s for offset_s in GLANCE_SPAN_S)
            since_s = first_s if first_s <= time_s < last_s else -math.inf
        due = [
            watch
            for watch in self._watches.values()
            if watch not in looked_at and watch.view.glanced_s < since_s and not watch.phases.is_pumping
        ]
        return min(due, key=lambda watch: watch.view.glanced_s, default=None)
