"""Frames in, one call per seat out.

Between throws the reader only glances at each seat, about twice a second. During a countdown it also
notes where the picture moves, which is nearly free. From the beat on it looks hard at the seats that
throw, and answers as soon as every one of them has settled.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from vision.core.calls import Call, Reading, Sighting
from vision.core.frame import Frame
from vision.core.seats import Seat
from vision.inference.landmarker import Landmarker, shared_landmarker
from vision.throws.seat_throw import ROCK_FROM_S, SeatThrow
from vision.tracking.motion import Motion
from vision.tracking.seat_view import SeatView
from vision.tracking.thrower import COUNTDOWN_S
from vision.tracking.tracks import Tracker

GLANCE_EVERY_S = 0.45
MOTION_EVERY_S = 0.09  # during a countdown: several times in each pump
LOOK_EVERY_S = 0.06  # after the beat: every other frame of a 30 fps camera
LAST_GLANCE_S = -0.5  # from the beat; after it a hand is a blur, and a glance could hold up the first look
FIRST_LOOK_S = 0.06  # from the beat; before it, hands are still in the air
LATEST_S = 0.86  # from the beat; long enough for a hand 0.6 s late, and still an answer within a second
FRAME_BUDGET_MS = 45  # of model time, so that the next look is not late; each seat still gets one search
HURRIED_S = 0.11  # between frames: the reader is behind, so it stops watching seats that have settled
LATE_S = 0.28  # after all the others; punctual hands land closer together


class Reader:
    """Give it every frame that it `wants`. After `expect`, one `see` or `finish` returns the reading."""

    def __init__(self, seats: Sequence[Seat], landmarker: Landmarker | None = None) -> None:
        self._landmarker = landmarker or shared_landmarker()
        self._seen_s = self._glanced_s = -math.inf
        self._size: tuple[int, ...] = ()
        self.set_seats(seats)

    def set_seats(self, seats: Sequence[Seat]) -> None:
        """Forgets the hands, and any beat that was expected."""
        self._seats = tuple(seats)
        self.cancel()
        self._start_over()

    def expect(self, beat_s: float, seats: Collection[int] | None = None) -> None:
        """Announce the last beat of a countdown, as early as possible. Only `seats` are read, if given."""
        self._beat_s: float | None = beat_s
        numbers = range(len(self._seats)) if seats is None else seats
        self._throws = {number: SeatThrow(self._views[number], beat_s) for number in numbers}

    def cancel(self) -> None:
        self._beat_s = None
        self._throws = {}

    @property
    def sightings(self) -> dict[int, Sighting]:
        """By seat number, for the seats in which a hand was seen lately."""
        return {number: seen for number, view in enumerate(self._views) if (seen := view.sighting())}

    def wants(self, time_s: float) -> bool:
        """Whether a frame at this time is worth decoding."""
        since_beat_s = self._since_beat_s(time_s)
        if since_beat_s >= FIRST_LOOK_S:
            # The first moment at which a rock may be called is never skipped.
            due = self._since_beat_s(self._seen_s) < ROCK_FROM_S <= since_beat_s
            every_s = 0.0 if due or self._since_beat_s(self._seen_s) < FIRST_LOOK_S else LOOK_EVERY_S
        else:
            every_s = MOTION_EVERY_S if since_beat_s >= -COUNTDOWN_S else GLANCE_EVERY_S
        return not 0 <= time_s - self._seen_s < every_s

    def see(self, frame: Frame) -> Reading | None:
        if not self.wants(frame.time_s):
            return None
        if frame.bgr.shape != self._size or frame.time_s < self._seen_s:  # another camera, or a rewound file
            self._size = frame.bgr.shape
            self._start_over()
        gap_s = frame.time_s - self._seen_s
        self._seen_s = frame.time_s
        self._motion.add(frame)
        self._tracker.forget_stale(frame.time_s)
        since_beat_s = self._since_beat_s(frame.time_s)
        if since_beat_s < LAST_GLANCE_S and frame.time_s - self._glanced_s >= GLANCE_EVERY_S:
            self._glanced_s = frame.time_s
            for view in self._views:
                view.follow(frame)
            for view in self._views:
                view.glance(frame)
        if since_beat_s < FIRST_LOOK_S:
            return None
        hurried = gap_s > HURRIED_S
        # When behind, the next frame would be as late again, and its answer later than a second.
        last = since_beat_s + (min(gap_s, 2 * HURRIED_S) if hurried else 0) >= LATEST_S
        self._look(frame, hurried=hurried, last=last)
        settled = all(throw.settled for throw in self._throws.values())
        return self.finish() if settled or last else None

    def finish(self) -> Reading | None:
        """The reading from what has been seen so far, if a beat is expected. Call it when the frames end."""
        if self._beat_s is None:
            return None
        calls = {number: throw.call() for number, throw in self._throws.items()}
        reading = Reading(self._beat_s, max(self._seen_s, 0.0), with_lateness(calls, self._beat_s))
        self.cancel()
        self._tracker.forget_faint()
        return reading

    def _start_over(self) -> None:
        self._motion = Motion()
        self._tracker = Tracker(self._landmarker)
        self._views = [SeatView(seat, self._tracker, self._motion) for seat in self._seats]
        self._glanced_s = -math.inf
        if self._beat_s is not None:
            self.expect(self._beat_s, list(self._throws))

    def _since_beat_s(self, time_s: float) -> float:
        return -math.inf if self._beat_s is None else time_s - self._beat_s

    def _look(self, frame: Frame, *, hurried: bool, last: bool) -> None:
        throws = [throw for throw in self._throws.values() if not (hurried and throw.settled)]
        stop_ms = self._landmarker.work_ms + FRAME_BUDGET_MS
        for throw in throws:
            throw.follow(frame)
        # A hand found in the last frame could not be seen to settle.
        while not last and (seeking := [throw for throw in throws if throw.needs_search()]):
            for throw in seeking:
                throw.search(frame)
            if self._landmarker.work_ms >= stop_ms:
                break
        for throw in throws:
            throw.weigh(frame)


def with_lateness(calls: dict[int, Call], beat_s: float) -> dict[int, Call]:
    """Marks each throw that landed clearly after most of the others."""
    # A hand that was early, or never moved, does not make a punctual one late.
    landings_s = {n: max(call.landed_s or beat_s, beat_s) for n, call in calls.items() if call.gesture}
    marked = dict(calls)
    for number, landed_s in landings_s.items():
        others_s = sorted(other_s for other, other_s in landings_s.items() if other != number)
        if others_s and (late_by_s := landed_s - others_s[len(others_s) // 2]) >= LATE_S:
            marked[number] = replace(calls[number], late_by_s=late_by_s)
    return marked
