"""One seat during one throw: whose hand is throwing, and what to call."""

import math
from dataclasses import dataclass

from game.gestures import Gesture
from vision.calls import Call, Picture, Reason
from vision.frame import Frame
from vision.landing import Glimpse, Hold, latest_hold
from vision.regions import Region
from vision.seat_view import SeatView
from vision.tracks import Track

COUNTDOWN_S = 1.0  # of motion before the beat that is weighed: about two pumps
EVIDENCE_PX = 256

# Times from the beat.
BEFORE_THROW_S = -0.5  # even an early hand is still a fist
ON_TIME_S = -0.2  # a hand that came to rest before this has not made its last stroke
PAUSED_UNTIL_S = 0.65  # how long such a fist is given to make it
EARLIEST_S = 0.29  # for any call; punctual hands land up to 0.25 s after the beat
NO_THROW_FROM_S = 0.45  # an odd shape may still be opening before this
EMPTY_FROM_S = 0.55  # a seat in which nothing has moved by now has nobody throwing
FINAL_FROM_S = 0.6  # people let a throw go about now, so a settled call stands

SLOWING_S = 0.05  # a hand shows its shape just before it stops; what moves later is the rebound
ACTIVE_SHARE = (
    0.25  # of a hand's joints have moved since the countdown began, even if only two fingers opened
)
SAME_PLACE_PALMS = 0.4
HELD_UP_DEG = 50  # an open hand that never moved is a throw only if it points up, like one held up to be seen
DOUBT_AFTER_LOOKS = 3  # a hand that is unclear for so many looks may be badly fitted
FAINT_SEARCHES = 2  # for a better fit of a faint hand
RIVAL_SEARCHES = 9  # for a livelier hand than the one in sight
STILL_SEARCHES = 6  # of a seat in which nothing has moved: once through every region


@dataclass(frozen=True)
class Landing:
    hold: Hold
    track: Track
    frame: Frame
    region: Region
    landed_s: float | None  # None if it never moved


class SeatThrow:
    """For each frame after the beat: `follow`, `search` while it `needs_search`, then `weigh`."""

    def __init__(self, view: SeatView, beat_s: float) -> None:
        self._view, self._beat_s = view, beat_s
        self._since_s = beat_s - COUNTDOWN_S
        self._now_s = -math.inf
        self._searches = 0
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
        track = self._thrower()
        if track and self._is_active(track):
            return self._is_doubted(track)
        if track:
            return self._has_rival(track) and self._searches < RIVAL_SEARCHES
        return not self._is_quiet() or self._searches < STILL_SEARCHES

    def search(self, frame: Frame) -> None:
        track = self._thrower()
        doubted = track if track and self._is_doubted(track) else None
        self._view.search(frame, self._searches, self._since_s, doubted)
        self._searches += 1

    def weigh(self, frame: Frame) -> None:
        if self._final:
            return
        track = self._thrower()
        if track is None:
            self.settled = self._kept is not None or (self._is_quiet() and self._after(EMPTY_FROM_S))
            return
        self._latest = landing = self._landing(track, frame)
        self.settled = landing.hold.settled and self._after(self._wait_s(landing))
        if self.settled or (landing.hold.settled and landing.hold.shape in (Gesture.PAPER, Gesture.SCISSORS)):
            self._keep(landing)
        self.settled |= self._kept is not None and self._after(FINAL_FROM_S)

    def call(self) -> Call:
        landing = self._kept or self._latest
        if landing is None:
            return Call(None, 0.0, Reason.NO_HAND if self._now_s > self._beat_s else Reason.NO_PICTURE)
        hold, evidence = landing.hold, _evidence(landing)
        if not self._kept and not hold.will_do:
            return Call(
                None, hold.confidence, Reason.MOVING if hold.held_s == 0 else Reason.UNCLEAR, evidence
            )
        if hold.shape is None or self._is_resting(landing):
            return Call(None, hold.confidence, Reason.NO_THROW, evidence)
        self._view.last_throw = landing.region
        return Call(
            hold.shape, hold.confidence, Reason.SETTLED, evidence, landing.landed_s, None, self._changed_from
        )

    @property
    def _final(self) -> bool:
        return self.settled and self._kept is not None and self._after(FINAL_FROM_S)

    def _after(self, from_beat_s: float) -> bool:
        return self._now_s >= self._beat_s + from_beat_s

    def _thrower(self) -> Track | None:
        """Of the hands seen in this frame, the one that pumped; failing that, the nearest."""

        def promise(track: Track) -> float:
            swept = self._view.motion.swept_share(track.hand, self._since_s)
            return (
                (0.1 + swept * (0.2 if self._was_there(track) else 1))
                * track.hand.palm_px
                * track.hand.presence
            )

        seen = (track for track in self._view.tracks() if track.frame.time_s == self._now_s)
        return max((t for t in seen if not t.is_faint or self._has_arrived(t)), key=promise, default=None)

    def _has_arrived(self, track: Track) -> bool:
        """Whether it came to its place when a throw would."""
        stirrings_s = self._view.motion.stirrings_s(track.hand, self._since_s)
        return any(time_s >= self._beat_s + BEFORE_THROW_S for time_s in stirrings_s)

    def _was_there(self, track: Track) -> bool:
        """Whether it already showed this open shape, in this place, during the countdown."""
        window_s = self._since_s, self._beat_s + BEFORE_THROW_S
        before = [look.hand for look in track.looks if window_s[0] <= look.time_s < window_s[1]]
        if not before or before[-1].palms_from(track.hand) > SAME_PLACE_PALMS:
            return False
        then, now = (self._view.as_thrown(hand).gesture for hand in (before[-1], track.hand))
        return then is now and now is not Gesture.ROCK

    def _is_active(self, track: Track) -> bool:
        swept = self._view.motion.swept_share(track.hand, self._since_s)
        return swept >= ACTIVE_SHARE and not self._was_there(track)

    def _is_doubted(self, track: Track) -> bool:
        if track.is_faint and self._searches < FAINT_SEARCHES:
            return True
        glimpses = self._glimpses(track)[-DOUBT_AFTER_LOOKS:]
        return len(glimpses) == DOUBT_AFTER_LOOKS and not latest_hold(glimpses).will_do

    def _known_hands(self) -> list[Region]:
        return [
            track.hand.region.varied(scale=1.5) for track in self._view.tracker.tracks if not track.misses
        ]

    def _has_rival(self, track: Track) -> bool:
        """Whether something as large as this hand, and no known hand, has moved when a throw would."""
        since_s, area_px = self._beat_s + ON_TIME_S, track.hand.palm_px**2
        return (
            self._view.motion.region(self._view.seat.box, since_s, self._known_hands(), area_px) is not None
        )

    def _is_quiet(self) -> bool:
        return self._view.motion.region(self._view.seat.box, self._since_s, self._known_hands()) is None

    def _glimpses(self, track: Track) -> list[Glimpse]:
        looks = (look for look in track.looks if look.time_s > self._beat_s)
        return [Glimpse(look.time_s, look.hand, self._view.as_thrown(look.hand).odds) for look in looks]

    def _landing(self, track: Track, frame: Frame) -> Landing:
        hold = latest_hold(self._glimpses(track))
        stirrings_s = self._view.motion.stirrings_s(track.hand, self._since_s)
        landed_s = max((time_s for time_s in stirrings_s if time_s <= hold.since_s + SLOWING_S), default=None)
        if landed_s is None and self._is_active(track):  # it crept into place
            landed_s = hold.since_s
        return Landing(hold, track, frame, track.hand.region, landed_s)

    def _wait_s(self, landing: Landing) -> float:
        """From the beat, before a settled hold is believed."""
        if not self._is_active(landing.track) and self._has_rival(landing.track):
            return FINAL_FROM_S  # the hand that pumped may yet be found
        if landing.hold.shape is None:
            return NO_THROW_FROM_S
        paused = landing.landed_s is not None and landing.landed_s < self._beat_s + ON_TIME_S
        return PAUSED_UNTIL_S if landing.hold.shape is Gesture.ROCK and paused else EARLIEST_S

    def _keep(self, landing: Landing) -> None:
        kept, shape = self._kept, landing.hold.shape
        if kept and kept.track is landing.track and kept.hold.shape is not None:
            if kept.hold.shape is shape:
                return
            if shape in (Gesture.ROCK, None):  # the player is letting go
                self.settled = True
                return
            # A fist that has not moved since the countdown began has not landed as anything.
            if kept.landed_s is not None and self._changed_from is None:
                self._changed_from = kept.hold.shape
        self._kept = landing

    def _is_resting(self, landing: Landing) -> bool:
        """An open hand that lay there while nobody threw, or while a hand that was never found did."""
        track = landing.track
        if self._view.seat.taught or landing.hold.shape is not Gesture.PAPER or self._is_active(track):
            return False
        held_up = math.cos(landing.region.turn_rad) > math.cos(math.radians(HELD_UP_DEG))
        opened_early = self._view.motion.swept_share(track.hand, self._since_s) >= ACTIVE_SHARE
        return self._has_rival(track) or not (held_up or opened_early)


def _evidence(landing: Landing) -> Picture:
    upright = Region(landing.region.x, landing.region.y, landing.region.side)
    return Picture((EVIDENCE_PX, EVIDENCE_PX), upright.cut(landing.frame.bgr, EVIDENCE_PX).tobytes())
