"""One seat during one throw: how long to search and wait, and what to call."""

import math
from dataclasses import dataclass, replace

from game.core.gestures import Gesture
from vision.core.calls import Call, Picture, Reason
from vision.core.frame import Frame
from vision.inference.hands import Hand
from vision.inference.regions import Region
from vision.throws.landing import Glimpse, Hold, latest_hold
from vision.tracking.seat_view import SeatView
from vision.tracking.thrower import Candidates
from vision.tracking.tracks import CLEAR, Track

EVIDENCE_PX = 256

# From the beat: the earliest that each answer is believed.
OPEN_FROM_S = 0.19  # three looks
ROCK_FROM_S = 0.29  # punctual hands open up to 0.25 s after the beat
NO_THROW_FROM_S = 0.45  # an odd shape may still be opening
EMPTY_FROM_S = 0.55  # a late hand has at least begun to move
FINAL_FROM_S = 0.6  # people let a throw go about now, so a settled call stands
PAUSED_UNTIL_S = 0.65  # for a fist that stopped before its last stroke, and may be hesitating
LAST_STROKE_S = -0.2  # ends no earlier than this

SLOWING_S = 0.05  # a hand shows its shape just before it stops
STROKE_SHARE = 0.6  # of a fist's joints change in a stroke; fewer in the rebound after it
LOST_S = 0.1  # more than one look missed
NEARBY_PALMS = 1.5  # a hand found again this close is the same hand
DOUBT_AFTER_LOOKS = 3  # a hand that is unclear for so many looks may be badly fitted
REFITS = 5  # searches for a better fit of a faint hand
RIVAL_SEARCHES = 12  # for a livelier hand than the one in sight
STILL_SEARCHES = 6  # of a seat in which nothing has moved: once through every region


@dataclass(frozen=True)
class Landing:
    hold: Hold
    track: Track
    frame: Frame
    hand: Hand
    resting: bool
    still_s: float | None  # when it last moved; None if it never did
    landed_s: float | None  # the same, but for a fist's rebound


class SeatThrow:
    """For each frame after the beat: `follow`, `search` while it `needs_search`, then `weigh`."""

    def __init__(self, view: SeatView, beat_s: float) -> None:
        self._view, self._beat_s = view, beat_s
        self._candidates = Candidates(view, beat_s)
        self._now_s = -math.inf
        self._searches = self._refits = 0
        self._latest: Landing | None = None  # as last seen, settled or not
        self._kept: Landing | None = None  # what the hand settled as
        self._changed_from: Gesture | None = None
        self.settled = False

    def follow(self, frame: Frame) -> None:
        self._now_s = frame.time_s
        if not self._final:
            self._view.follow(frame)

    def needs_search(self) -> bool:
        if self._final:
            return False
        track = self._candidates.thrower(self._now_s)
        if track is None:
            return self._searches < STILL_SEARCHES or not self._candidates.is_quiet()
        return self._is_doubted(track) or (
            self._searches < RIVAL_SEARCHES and self._candidates.has_rival(track)
        )

    def search(self, frame: Frame) -> None:
        track = self._candidates.thrower(self._now_s)
        doubted = track if track and self._is_doubted(track) else None
        self._view.search(frame, self._searches, self._candidates.since_s, doubted)
        self._searches += 1
        self._refits += doubted is not None

    def weigh(self, frame: Frame) -> None:
        if self._final:
            return
        track = self._candidates.thrower(self._now_s)
        if track is None:
            self.settled = self._kept is not None or (
                self._after(EMPTY_FROM_S) and self._candidates.is_quiet()
            )
            return
        self._latest = landing = self._landing(track, frame)
        held = landing.hold.settled and not self._needs_refit(track)
        self.settled = held and self._after(self._wait_s(landing))
        if self.settled:
            self._keep(landing)
        self.settled |= self._kept is not None and self._after(FINAL_FROM_S)

    def call(self) -> Call:
        landing = self._kept or self._latest
        if landing is None:
            return Call(None, 0.0, Reason.NO_HAND if self._now_s > self._beat_s else Reason.NO_PICTURE)
        hold, spot = landing.hold, landing.hand.region
        upright = Region(spot.x, spot.y, spot.side).cut(landing.frame.bgr, EVIDENCE_PX)
        call = Call(
            None, hold.confidence, Reason.NO_THROW, Picture((EVIDENCE_PX, EVIDENCE_PX), upright.tobytes())
        )
        # A fist that was seen and then lost may have been on its way up.
        lost = hold.shape is Gesture.ROCK and landing.frame.time_s < self._now_s - LOST_S
        if not self._kept and (lost or not hold.will_do):
            return replace(call, reason=Reason.MOVING if lost or hold.held_s == 0 else Reason.UNCLEAR)
        if hold.shape is None or landing.resting:
            return call
        self._view.last_throw = spot
        facts = replace(call, landed_s=landing.landed_s, changed_from=self._changed_from)
        return replace(facts, gesture=hold.shape, reason=Reason.SETTLED)

    @property
    def _final(self) -> bool:
        return self.settled and self._kept is not None and self._after(FINAL_FROM_S)

    def _after(self, from_beat_s: float) -> bool:
        return self._now_s >= self._beat_s + from_beat_s

    def _needs_refit(self, track: Track) -> bool:
        """A fist has few features and is often faint. A faint open hand is more likely a bad fit."""
        return track.is_faint and track.hand.gesture is not Gesture.ROCK and self._refits < REFITS

    def _is_doubted(self, track: Track) -> bool:
        glimpses = self._glimpses(track)[-DOUBT_AFTER_LOOKS:]
        sure = any(glimpse.hand.clarity >= CLEAR for glimpse in glimpses)
        unclear = len(glimpses) == DOUBT_AFTER_LOOKS and not sure and not latest_hold(glimpses).will_do
        return unclear or self._needs_refit(track) or (track.is_faint and not self._refits)

    def _glimpses(self, track: Track) -> list[Glimpse]:
        looks = (look for look in track.looks if look.time_s > self._beat_s)
        return [Glimpse(look.time_s, look.hand, self._view.as_thrown(look.hand).odds) for look in looks]

    def _landing(self, track: Track, frame: Frame) -> Landing:
        glimpses = self._glimpses(track)
        hold = latest_hold(glimpses)
        stirrings = self._view.motion.stirrings(track.hand, self._candidates.since_s)
        stirrings = [(time_s, share) for time_s, share in stirrings if time_s <= hold.since_s + SLOWING_S]
        still_s = landed_s = stirrings[-1][0] if stirrings else None
        if still_s is None and self._candidates.is_active(track):  # it crept into place
            still_s = landed_s = hold.since_s
        if hold.shape is Gesture.ROCK:
            strokes_s = (time_s for time_s, share in stirrings if share >= STROKE_SHARE)
            landed_s = max((s for s in strokes_s if s >= self._beat_s + LAST_STROKE_S), default=landed_s)
        if still_s is not None and hold.held_s > 0 and hold.since_s == glimpses[0].time_s:
            # It took a while to find, but the picture shows that it was already there.
            unseen_s = hold.since_s - max(still_s + SLOWING_S, self._beat_s)
            hold = replace(hold, held_s=hold.held_s + max(unseen_s, 0))
        return Landing(hold, track, frame, track.hand, self._candidates.is_resting(track), still_s, landed_s)

    def _wait_s(self, landing: Landing) -> float:
        if landing.resting or self._candidates.has_rival(landing.track):
            return FINAL_FROM_S  # the hand that throws may yet be found
        if landing.hold.shape is None:
            return NO_THROW_FROM_S
        if landing.hold.shape is not Gesture.ROCK:
            return OPEN_FROM_S if landing.still_s is not None else ROCK_FROM_S
        paused = landing.still_s is not None and landing.still_s < self._beat_s + LAST_STROKE_S
        return PAUSED_UNTIL_S if paused else ROCK_FROM_S

    def _keep(self, landing: Landing) -> None:
        kept, shape = self._kept, landing.hold.shape
        same_hand = kept and (
            kept.track is landing.track or kept.hand.palms_from(landing.hand) < NEARBY_PALMS
        )
        # A hand that had not moved since the countdown began had not landed as anything.
        if kept and same_hand and kept.hold.shape and kept.still_s is not None:
            if shape in (kept.hold.shape, Gesture.ROCK, None):  # held, or being let go
                return
            first = self._changed_from or kept.hold.shape
            self._changed_from = None if first is shape else first
        self._kept = landing
