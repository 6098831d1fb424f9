"""Steers the looking in one seat, and reports what was seen. It decides nothing about the throw."""

import math
from collections.abc import Sequence

from game.core.gestures import Gesture
from vision.core.frame import Frame
from vision.inference.hands import Hand
from vision.inference.search import CLEAR
from vision.throws.acts import SEEN, SWEPT
from vision.throws.observation import Glimpse, Observation
from vision.throws.phases import SeatPhases
from vision.tracking.motion import Trace
from vision.tracking.seat_view import SeatView
from vision.tracking.tracks import Track

TRACE_S = 1.3  # of a hand's place is looked back on: about two pumps
FIRST_LOOK_S = -0.05  # from the beat; before it, hands are still in the air
BLURRED_PACE = 0.6  # of a seat's top speed
BLIND_S = 0.35  # the longest that a moving seat goes without a look
SETTLED_EVERY_S = 0.19  # a settled hand is only watched for a change of shape
WATCHED_S = 1.0  # with no beat, after a hand last looked pumped
UPRIGHT_DEG = 50
FAINT_STIRRED_S = 1.0  # a faint hand must have come to its place lately, as furniture does not
BEFORE_S = 0.45  # how long before a hand settled it is looked back at

FACE_LOOKS = 2  # a face half hidden by the hand is often missed
DOUBT_AFTER_LOOKS = 3  # a hand that is unclear for so many looks may be badly fitted
REFITS = 5  # searches for a better fit of a faint hand
RIVAL_SEARCHES = 10  # for a livelier hand than the one in sight
STILL_SEARCHES = 7  # of a seat in which nothing has moved: once through every region
MOST_SEARCHES, LISTENING_SEARCHES = 24, 3  # after one stroke; with no beat, most strokes are talk


class Watch:
    """For each frame: `begin`; then `glance`, or `follow` and `search` while it `needs_search`; `end`."""

    def __init__(self, view: SeatView, phases: SeatPhases) -> None:
        self.view, self.phases = view, phases
        self._looked_s = self._stroke_s = -math.inf
        self._searches = self._refits = 0
        self._glimpses: dict[Hand, Glimpse] = {}  # of this frame
        self._looked_back: set[int] = set()
        self._at_face: dict[int, list[bool]] = {}  # by hand
        self.sights: dict[Glimpse, tuple[Frame, Hand]] = {}  # for the looks that a call may rest on

    def begin(self, frame: Frame) -> None:
        self._glimpses = {}
        step_px = (0.0, 0.0) if self.phases.is_final else self.view.motion.step_px(self.view.seat.box)
        self.phases.update(Observation(frame.time_s, step_px, self.view.palm_px(frame)))
        if (run := self.phases.strokes.run()) and run[-1].start_s > self._stroke_s and len(run) > 1:
            self._stroke_s, self._searches, self._refits = run[-1].start_s, 0, 0

    @property
    def is_blurred(self) -> bool:
        return self.phases.strokes.pace > BLURRED_PACE

    def wants_look(self, opens_s: float | None) -> bool:
        """Whether a throw could be there to see, when hands may land from `opens_s` on."""
        phases = self.phases
        unseen_s = phases.now_s - self._looked_s
        if phases.is_final:
            return False
        if opens_s is None:
            # A landed hand's rebound can spoil its rhythm for a moment.
            watched = phases.now_s - phases.pumped_s < WATCHED_S and unseen_s >= SETTLED_EVERY_S
            counting = phases.is_pumping and phases.has_rhythm
            return (counting or watched) and phases.now_s > phases.strokes.moved_s
        latest = phases.latest
        idle = latest is not None and latest.hold.settled and not (latest.act and latest.hold.shape)
        if phases.is_decided or (idle and not phases.is_pumping):
            return unseen_s >= SETTLED_EVERY_S
        if phases.now_s < opens_s + FIRST_LOOK_S:
            return False
        opened = latest is not None and not latest.hold.last.is_fist and unseen_s < SETTLED_EVERY_S
        return not self.is_blurred or opened or min(unseen_s, phases.now_s - opens_s) >= BLIND_S

    def follow(self, frame: Frame) -> None:
        self._looked_s = frame.time_s
        self.view.follow(frame)

    def needs_search(self, frame: Frame) -> bool:
        most = LISTENING_SEARCHES if self.phases.beat_s is None else MOST_SEARCHES
        if self.phases.landing or self._searches >= most:
            return False
        track = self._liveliest(frame)
        if track is None:
            return self._searches < STILL_SEARCHES or self._moved_unseen(frame, 0)
        return self._is_doubted(track) or (self._searches < RIVAL_SEARCHES and self._has_rival(track, frame))

    def search(self, frame: Frame) -> None:
        track = self._liveliest(frame)
        doubted = track if track and self._is_doubted(track) else None
        pumped = len(self.phases.strokes.run()) >= 2
        self.view.search(frame, self._searches, frame.time_s - TRACE_S, doubted, pumped=pumped)
        self._searches += 1
        self._refits += doubted is not None

    def end(self, frame: Frame, earlier: Sequence[Frame] = ()) -> None:
        """Hands over what was seen. `earlier` frames are looked at if a shape has no known past."""
        tracks = self._in_sight(frame)
        glimpses = [self._glimpse(track) for track in tracks]
        if earlier and not self.phases.landing and (track := self._liveliest(frame)):
            glimpses += self._look_back(track, earlier)
        if glimpses:
            self.phases.update(Observation(frame.time_s, (0.0, 0.0), 0.0, tuple(glimpses)))
        sights = self.sights | {self._glimpse(track): (frame, track.hand) for track in tracks}
        kept = filter(None, (self.phases.latest, self.phases.landing))
        self.sights = {landing.hold.last: sights[landing.hold.last] for landing in kept}

    def _look_back(self, track: Track, earlier: Sequence[Frame]) -> list[Glimpse]:
        """What an open hand was before: a pump ago, in the place where it has landed, or before it opened."""
        now, run = self._glimpse(track), self.phases.strokes.run()
        if now.is_fist or now.shape is None or now.swept < SWEPT or now.clarity < SEEN:
            return []
        if track.number in self._looked_back or any(
            look.hand.gesture is Gesture.ROCK for look in track.looks
        ):
            return []
        self._looked_back.add(track.number)
        pumped = len(run) >= 2 and run[-1].end_s > now.time_s - BEFORE_S
        first_s = run[-2].start_s if pumped else (now.stirred_s or now.time_s) - BEFORE_S
        for then_s in (first_s, first_s - BEFORE_S):
            then = min(earlier, key=lambda old: abs(old.time_s - then_s))
            hand = self.view.tracker.look_back(track, then) if then.time_s < now.time_s else None
            if hand and hand.gesture:
                return [self._as_glimpse(hand, track, then.time_s, Trace(swept=1.0))]
        return []

    def _in_sight(self, frame: Frame) -> list[Track]:
        seen = [track for track in self.view.tracks() if track.frame is frame]
        lately_s = frame.time_s - FAINT_STIRRED_S
        return [t for t in seen if not t.is_faint or (self._glimpse(t).stirred_s or -math.inf) > lately_s]

    def _liveliest(self, frame: Frame) -> Track | None:
        def promise(track: Track) -> float:
            return (0.1 + self._glimpse(track).swept * (not track.was_open_here)) * track.hand.palm_px

        return max(self._in_sight(frame), key=promise, default=None)

    def _has_rival(self, track: Track, frame: Frame) -> bool:
        """Whether this hand is still while something unknown, of its size, moved by it or over it."""
        swept = self._glimpse(track).swept >= SWEPT
        if track.was_open_here:
            return swept or self._moved_unseen(frame, track.hand.palm_px**2)
        return not swept and self._moved_unseen(frame, track.hand.palm_px**2)

    def _moved_unseen(self, frame: Frame, min_area_px: float) -> bool:
        known = [t.hand.region.varied(scale=1.5) for t in self.view.tracker.tracks if not t.misses]
        return self.view.motion.region(self.view.seat.box, frame.time_s - 1.0, known, min_area_px) is not None

    def _is_doubted(self, track: Track) -> bool:
        """A fist has few features and is often faint. A faint open hand is more likely a bad fit."""
        if track.is_faint and self._refits < (1 if self._glimpse(track).is_fist else REFITS):
            return True
        looks = track.looks[-DOUBT_AFTER_LOOKS:]
        latest = self.phases.latest
        unclear = len(looks) == DOUBT_AFTER_LOOKS and all(look.hand.clarity < CLEAR for look in looks)
        return unclear and latest is not None and not latest.hold.will_do

    def _is_at_face(self, track: Track) -> bool:
        answers = self._at_face.setdefault(track.number, [])
        if self.phases.beat_s is not None and not self.phases.is_pumping and len(answers) < FACE_LOOKS:
            answers.append(self.view.tracker.is_at_face(track))
        return any(answers)

    def _glimpse(self, track: Track) -> Glimpse:
        hand, time_s = track.hand, track.frame.time_s
        if hand not in self._glimpses:
            trace = self.view.motion.trace(hand, time_s - TRACE_S, self.phases.last_throw_s)
            self._glimpses[hand] = self._as_glimpse(hand, track, time_s, trace)
        return self._glimpses[hand]

    def _as_glimpse(self, hand: Hand, track: Track, time_s: float, trace: Trace) -> Glimpse:
        return Glimpse(
            time_s,
            track.number,
            tuple(self.view.as_thrown(hand).odds.tolist()),
            hand.knuckles_px,
            hand.palm_px,
            hand.presence,
            is_fist=hand.is_fist,
            is_upright=bool(self.view.seat.taught)
            or math.cos(hand.region.turn_rad) > math.cos(math.radians(UPRIGHT_DEG)),
            is_at_face=time_s == track.frame.time_s and hand.is_fist and self._is_at_face(track),
            stirred_s=trace.stirred_s,
            swept=trace.swept,
            renewed=trace.renewed,
        )
