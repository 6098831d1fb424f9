"""Frames in, one call per seat out.

Between throws the reader only glances at each seat, about twice a second. During a countdown, or while it
listens for a rhythm, it also follows each seat's motion, which is nearly free. It looks hard at a seat
only where a throw could have landed, and answers as soon as every seat is decided.
"""

import math
from collections.abc import Collection, Sequence

from game.core.gestures import Gesture
from vision.core.calls import Reading, Revision, Sighting
from vision.core.frame import Frame
from vision.core.seats import Seat, are_in_rows
from vision.inference.landmarker import Landmarker, shared_landmarker
from vision.throws.calling import call_of, with_lateness
from vision.throws.decision import NOTHING_FROM_S, Bars, SeatDecision
from vision.throws.rhythm import first_beat_s, shared_beat_s
from vision.throws.watch import Watch
from vision.tracking.motion import Motion
from vision.tracking.seat_view import SeatView
from vision.tracking.steadying import whitened
from vision.tracking.trace import LATELY_S, TICK_S
from vision.tracking.tracks import Tracker

GLANCE_EVERY_S = 0.45
FRAME_EVERY_S = 0.9 * TICK_S  # in a throw: every other frame of a 30 fps camera
FRAME_BUDGET_MS = 45  # of model time, so that the next frame is not late; each seat still gets one search
GLANCE_SPAN_S = (-0.75, -0.15)  # from the beat; a later glance could hold up the first look
LISTENING_SHARE = 0.08  # of a core: while listening for a rhythm, glances take what other looks leave of it
AFTERWARDS_S = 1.0  # for which a rock is watched after its reading


class Reader:
    """Give it every frame that it `wants`. After `expect` or `listen`, one `see` returns the reading."""

    def __init__(self, seats: Sequence[Seat], landmarker: Landmarker | None = None) -> None:
        self._landmarker = landmarker or shared_landmarker()
        self._now_s = self._seen_s = -math.inf  # of the last frame, and of the last that was no gap
        self._step_s = 0.0  # between the last two frames
        self._size: tuple[int, ...] = ()
        self._seats = tuple(seats)
        self._revisions: list[Revision] = []
        self._rocks: dict[int, tuple[float, Watch]] = {}  # just called, by seat, with their reading's beat
        self._bars = Bars.fitted()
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
        self._rocks.clear()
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
        if self._beat_s is None or self._seen_s < self._beat_s + NOTHING_FROM_S:
            return frozenset()
        return frozenset(
            number for number, watch in self._watches.items() if watch.decision.is_awaited(self._seen_s)
        )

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
        if frame.bgr.shape != self._size or frame.time_s < self._now_s:  # another camera, or a rewound file
            self._size = frame.bgr.shape
            self._start_over()
        step_s = frame.time_s - self._now_s
        pace_s, self._step_s, self._now_s = min(step_s, self._step_s), step_s, frame.time_s
        if self._motion.add(frame):
            hurried, self._seen_s = frame.time_s - self._seen_s > 2 * FRAME_EVERY_S, frame.time_s
            self._tracker.forget_stale(frame.time_s)
            self._look(Frame(whitened(frame.bgr), frame.time_s), hurried=hurried)
        if self._beat_s is None and (beat_s := first_beat_s(self._watches.values())) is not None:
            self._beat_s = beat_s
            for watch in self._watches.values():
                watch.decision.join(beat_s + watch.view.seat.lag_s)
        due = self._beat_s is not None and frame.time_s >= self._beat_s
        behind_s = pace_s if pace_s > 2 * FRAME_EVERY_S else 0.0  # a busy machine is dropping frames
        decided = all(watch.decision.is_decided(frame.time_s, behind_s) for watch in self._watches.values())
        return self.finish() if due and decided else None

    def finish(self) -> Reading | None:
        """The reading from what has been seen so far, if there is a beat. Call it when the frames end."""
        if self._beat_s is None:
            return None
        watches, together = self._watches, self._together
        for watch in watches.values():
            watch.decision.close()
        beat_s = shared_beat_s(watches.values(), together) if together else self._beat_s
        self._tracker.forget_faint()
        if beat_s is None:
            self.listen(list(watches), together)
            return None
        self.cancel()
        self._last_throw_s = self._now_s
        beats_s = {number: beat_s + self._seats[number].lag_s for number in watches}
        calls = {n: call_of(watch, pictured=self._seen_s > beats_s[n]) for n, watch in watches.items()}
        self._rocks = {n: (beat_s, watches[n]) for n, call in calls.items() if call.gesture is Gesture.ROCK}
        for _, watch in self._rocks.values():
            watch.watched_until_s = self._now_s + AFTERWARDS_S
        return Reading(beat_s, max(self._now_s, 0.0), with_lateness(calls, beats_s), counted=not together)

    def _await(self, beat_s: float | None, seats: Collection[int] | None, together: int) -> None:
        self._beat_s, self._together, self._watches = beat_s, together, {}
        for number in range(len(self._seats)) if seats is None else seats:
            seat = self._seats[number]
            own_beat_s = None if beat_s is None else beat_s + seat.lag_s
            decision = SeatDecision(own_beat_s, self._bars, takes_held=seat.takes_held)
            self._watches[number] = Watch(self._views[number], decision, self._last_throw_s)

    def _start_over(self) -> None:
        self._motion = Motion()
        self._tracker = Tracker(self._landmarker)
        above = are_in_rows(self._seats)
        self._views = [
            SeatView(seat, self._tracker, self._motion, is_from_above=above) for seat in self._seats
        ]
        self._rocks.clear()
        self._last_throw_s = self._next_glance_s = -math.inf
        self._await(None if self._together else self._beat_s, list(self._watches), self._together)

    def _is_near(self, time_s: float) -> bool:
        """Whether a throw may be under way."""
        counting = self._beat_s is not None and time_s >= self._beat_s - LATELY_S
        return counting or bool(self._together or self._rocks)

    def _opens_s(self, watch: Watch) -> float | None:
        """A seat that lags is watched from the table's beat all the same: this time it may be punctual."""
        beat_s = watch.decision.beat_s
        return None if beat_s is None else beat_s - max(watch.view.seat.lag_s, 0)

    def _look(self, frame: Frame, *, hurried: bool) -> None:
        if not self._is_near(frame.time_s):
            for view in self._views if self._beat_s is None else ():
                view.glance(frame)
            return
        watches = [*self._watches.values(), *(watch for _, watch in self._rocks.values())]
        looking = [watch for watch in watches if watch.begin(frame, self._opens_s(watch))]
        if hurried:  # seats that have landed wait for a frame in which no other needs the time
            looking = [watch for watch in looking if not watch.decision.landing] or looking
        started_ms = self._landmarker.work_ms
        for watch in looking:
            watch.follow()
        while seeking := [watch for watch in looking if watch.needs_search()]:
            for watch in seeking:
                watch.search()
            if self._landmarker.work_ms >= started_ms + FRAME_BUDGET_MS:
                break
        for watch in looking:
            watch.end()
        if watch_to_glance := self._due_a_glance(frame.time_s, looking):
            watch_to_glance.glance()
        rest_s = (self._landmarker.work_ms - started_ms) / 1000 / LISTENING_SHARE
        self._next_glance_s = min(max(self._next_glance_s, frame.time_s) + rest_s, frame.time_s + LATELY_S)
        self._revise(frame.time_s)

    def _revise(self, now_s: float) -> None:
        for number, (beat_s, watch) in list(self._rocks.items()):
            landing = watch.decision.landing
            revised = landing is not None and landing.verdict.shape is not Gesture.ROCK
            if revised:
                self._revisions.append(Revision(beat_s, number, call_of(watch)))
            if revised or (now_s >= watch.watched_until_s and watch.decision.is_decided(now_s)):
                del self._rocks[number]

    def _due_a_glance(self, time_s: float, looked_at: list[Watch]) -> Watch | None:
        """One seat a frame. A hand that is not pumping is best found before the beat, when there is time."""
        if self._beat_s is None:
            since_s = time_s - GLANCE_EVERY_S if time_s >= self._next_glance_s else -math.inf
        else:
            first_s, last_s = (self._beat_s + offset_s for offset_s in GLANCE_SPAN_S)
            since_s = first_s if first_s <= time_s < last_s else -math.inf
        due = [w for w in self._watches.values() if w not in looked_at and w.view.glanced_s < since_s]
        return min(due, key=lambda watch: watch.view.glanced_s, default=None)
