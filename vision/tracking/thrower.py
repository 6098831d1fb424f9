"""Whose hand is throwing: the one that pumped, not one that rests in the seat or watches from behind."""

import math

from game.core.gestures import Gesture
from vision.inference.regions import Region
from vision.tracking.seat_view import SeatView
from vision.tracking.tracks import Track

COUNTDOWN_S = 1.0  # of motion before the beat that is weighed: about two pumps
BEFORE_THROW_S = -0.5  # from the beat; until then even an early hand is a fist
ACTIVE_SHARE = 0.25  # of its joints must have moved: two fingers opening are enough
SAME_PLACE_PALMS = 0.4
HELD_UP_DEG = 50  # from upright
# Weights that only order the hands in a seat: any motion outranks size, and a bystander's counts for little.
STILL_WEIGHT, BYSTANDER_WEIGHT = 0.1, 0.2


class Candidates:
    """The hands in one seat, judged by what they did during one countdown."""

    def __init__(self, view: SeatView, beat_s: float) -> None:
        self._view, self._motion = view, view.motion
        self.since_s = beat_s - COUNTDOWN_S
        self._throw_from_s = beat_s + BEFORE_THROW_S
        self._pumped: Track | None = None

    def thrower(self, now_s: float) -> Track | None:
        """Of the hands seen in the latest frame, the one that pumped; failing that, the nearest."""
        seen = (track for track in self._view.tracks() if track.frame.time_s == now_s)
        best = max(filter(self._is_believable, seen), key=self._promise, default=None)
        if best and self.is_active(best):
            self._pumped = best
        # A thrower who is lost for a moment does not hand the throw to a resting hand.
        return best if self._pumped in (None, best) else None

    def is_active(self, track: Track) -> bool:
        return self._motion.swept_share(track.hand, self.since_s) >= ACTIVE_SHARE and not self._was_there(
            track
        )

    def is_resting(self, track: Track) -> bool:
        """An open hand that never moved is a throw only if it is held up, and nobody else threw."""
        if self._view.seat.taught or track.hand.gesture is not Gesture.PAPER or self.is_active(track):
            return False
        held_up = math.cos(track.hand.region.turn_rad) > math.cos(math.radians(HELD_UP_DEG))
        return not held_up or self.has_rival(track)

    def has_rival(self, track: Track) -> bool:
        """Whether this hand is still while something unknown, of its size, moved by it or over it."""
        if self.is_active(track):
            return False
        covered = self._motion.swept_share(track.hand, self._throw_from_s) >= ACTIVE_SHARE
        return covered or self._unexplained_motion(track.hand.palm_px**2) is not None

    def is_quiet(self) -> bool:
        return self._unexplained_motion(0) is None

    def _unexplained_motion(self, min_area_px: float) -> Region | None:
        known = [t.hand.region.varied(scale=1.5) for t in self._view.tracker.tracks if not t.misses]
        return self._motion.region(self._view.seat.box, self.since_s, known, min_area_px)

    def _promise(self, track: Track) -> float:
        swept = self._motion.swept_share(track.hand, self.since_s)
        liveliness = STILL_WEIGHT + swept * (BYSTANDER_WEIGHT if self._was_there(track) else 1)
        return liveliness * track.hand.palm_px * track.hand.presence

    def _is_believable(self, track: Track) -> bool:
        """A faint hand must have come to its place when a throw would, as furniture does not."""
        if not track.is_faint:
            return True
        return bool(self._motion.stirrings(track.hand, self._throw_from_s))

    def _was_there(self, track: Track) -> bool:
        """Whether it already showed this shape in this place during the countdown, and never a fist."""
        before = [look for look in track.looks if look.time_s < self._throw_from_s]
        if not before or before[-1].time_s < self.since_s:
            return False
        shapes = [self._view.as_thrown(look.hand).gesture for look in before]
        stayed = before[-1].hand.palms_from(track.hand) < SAME_PLACE_PALMS
        return (
            stayed and Gesture.ROCK not in shapes and shapes[-1] is self._view.as_thrown(track.hand).gesture
        )
