"""One seat's share of the picture: which hands are in it, and where to search for more."""

import math
from dataclasses import replace

from game.core.gestures import Gesture
from vision.core.calls import Sighting
from vision.core.frame import Frame
from vision.core.seats import Seat
from vision.inference.hands import Hand
from vision.inference.regions import Light, Region
from vision.inference.search import Effort
from vision.inference.taught import taught_odds, with_habits
from vision.tracking.limbs import limb_ends
from vision.tracking.motion import MEMORY_S, RECENT_S, Motion
from vision.tracking.trace import LATELY_S, Outline, has_stirred
from vision.tracking.tracks import Track, Tracker

MAX_HANDS = 3  # followed in one seat: a player's two and a spectator's
SEAT_MARGIN = 1.15  # a hand reaches beyond the seat that its wrist is in
MOTION_MARGIN = 1.5  # the palm model wants room round a hand
MIN_SEARCH_PX = 96
QUICK_SEARCH_PALMS = 10  # in a region no wider, the quick palm model sees a palm as 13 pixels or more
HALF_FINGER_PALMS = 0.08  # an area, in palm lengths squared
PROBE_EVERY = 3  # attempts
HARD_ATTEMPTS = range(3, 14)  # follow faint leads; given enough tries, one finds a hand in any room
TRUSTED_S = 1.0  # for so long, the hands that are known are taken to be all there is, and as they were
RAISED_LATELY_S = 5.0  # a fist that moved within this time is being held up, not leant on


class SeatView:
    def __init__(self, seat: Seat, tracker: Tracker, motion: Motion, *, is_from_above: bool = False) -> None:
        self.seat, self.tracker, self.motion, self.is_from_above = seat, tracker, motion, is_from_above
        self.last_throw: Region | None = None  # people land in much the same place each time
        self.glanced_s = self._searched_s = -math.inf
        self._palm_px: float | None = None
        self._idle_searches = 0

    def tracks(self) -> list[Track]:
        return [track for track in self.tracker.tracks if self.seat.box.holds(*track.hand.wrist)]

    def as_thrown(self, hand: Hand) -> Hand:
        """The hand read by this seat's own shapes or habits, if it has any."""
        if self.seat.taught:
            return replace(hand, odds=taught_odds(self.seat.taught, hand.features))
        if self.seat.habits:
            return replace(hand, odds=with_habits(self.seat.habits, hand.features, hand.odds))
        return hand

    def sighting(self) -> Sighting | None:
        def rank(track: Track) -> tuple[bool, float, float]:
            lately = track.frame.time_s - track.moved_s < RAISED_LATELY_S
            fist = self.as_thrown(track.hand).gesture is Gesture.ROCK
            return lately and fist, track.moved_s, track.hand.palm_px

        track = max(self.tracks(), key=rank, default=None)
        if track is None:
            return None
        return Sighting(track.hand.box, self.as_thrown(track.hand).gesture, track.frame.time_s)

    def follow(self, frame: Frame) -> None:
        for rank, track in enumerate(sorted(self.tracks(), key=lambda track: -track.moved_s)):
            if track not in self.tracker.tracks:  # it was another track's twin
                continue
            if rank >= MAX_HANDS:
                self.tracker.tracks.remove(track)
            elif self._needs_no_look(track, frame):
                track.add(frame, track.hand)
            elif track.tried_s < frame.time_s:
                hand, since_s = track.hand, track.frame.time_s
                gone = self.motion.moved_px(hand.region, since_s) > hand.palm_px**2
                self.tracker.follow(track, frame, moved=gone and frame.time_s - since_s > RECENT_S)
        self._palm_px = min((t.hand.palm_px for t in self.tracks() if not t.is_faint), default=self._palm_px)

    def glance(self, frame: Frame) -> None:
        """Between throws, keep up with the hands at the least cost: one palm search at most."""
        self.glanced_s = frame.time_s
        self.follow(frame)
        seen = [track.hand.region for track in self.tracker.tracks if not track.misses]
        moved = self.motion.region(self.seat.box, frame.time_s - RECENT_S, seen)
        every_s = MEMORY_S if not moved else TRUSTED_S if self.tracks() else 0.0
        if frame.time_s - self._searched_s >= every_s:
            self._searched_s = frame.time_s
            self._idle_searches += 1
            whole = self._whole(frame)
            near = self._round(moved, whole) if moved else self._parts(whole)[self._idle_searches // 2 % 4]
            region = whole if self._idle_searches % 2 else near
            self.tracker.search(frame, region, self._least_effort(region))

    def search(self, frame: Frame, attempt: int, doubted: Track | None, *, pumped: bool) -> None:
        """Try one way of finding a thrown hand. Later attempts take less likely ways."""
        whole, since_s = self._whole(frame), frame.time_s - LATELY_S
        fresh = self.motion.region(self.seat.box, frame.time_s - RECENT_S)
        swept = self.motion.region(self.seat.box, since_s)
        moved = fresh or swept
        if moved is None:
            turned = whole.varied(scale=1.4, turn_deg=180, light=Light.LIFTED)
            regions = [whole, *self._parts(whole), turned, whole.varied(light=Light.WIPED)]
            region = regions[attempt % len(regions)]
            effort = self._least_effort(region) if attempt else Effort.USUAL  # the hand may be a smaller one
            self.tracker.search(frame, region, effort, doubted)
            return
        if attempt % PROBE_EVERY == 1 and attempt < HARD_ATTEMPTS.stop:
            # With no arm to go by, a mug would pass for a fist.
            ends = limb_ends(self.motion, self.seat.box, since_s) if pumped else []
            guesses = [end.varied(scale=scale) for end in ends for scale in (1.0, 1.35)]
            if self.last_throw:
                lights = Light.PLAIN, Light.PLAIN, Light.WIPED, Light.TINTED, Light.WIPED
                light = lights[attempt // PROBE_EVERY]
                guesses = [guess.varied(light=light) for guess in (*guesses, self.last_throw)]
            self.tracker.probe(frame, guesses)
            return
        latest = self.motion.region(self.seat.box, frame.time_s - RECENT_S / 3) or moved
        regions = [
            self._round(moved, whole).varied(light=Light.WIPED if self._is_gridded else Light.PLAIN),
            whole.varied(turn_deg=90),
            self._round(latest, whole).varied(scale=0.7, turn_deg=180, light=Light.LIFTED),
            self._round(moved, whole).varied(light=Light.PLAIN if self._is_gridded else Light.WIPED),
            self._round(self.last_throw or swept or moved, whole).varied(turn_deg=270),
            whole.varied(scale=1.3, mirror=True, light=Light.TINTED),
        ]
        rounds, way = divmod(attempt - (min(attempt, HARD_ATTEMPTS.stop) + 1) // PROBE_EVERY, len(regions))
        region = regions[way].varied(turn_deg=45 * rounds)
        effort = Effort.HARD if attempt in HARD_ATTEMPTS else self._least_effort(region)
        self.tracker.search(frame, region, effort, doubted)

    def _least_effort(self, region: Region) -> Effort:
        return Effort.QUICK if region.side < QUICK_SEARCH_PALMS * (self._palm_px or 0) else Effort.USUAL

    @property
    def _is_gridded(self) -> bool:
        return self.last_throw is not None and self.last_throw.light is Light.WIPED

    def _needs_no_look(self, track: Track, frame: Frame) -> bool:
        hand, since_s = track.hand, track.tried_s
        if not (0 < frame.time_s - since_s < TRUSTED_S and track.is_clear):
            return False
        # A fist or a palm cannot change its shape without moving its fingertips, so it may sway unwatched.
        may_sway = hand.is_fist or hand.gesture is Gesture.PAPER
        unchanged = self.motion.moved_px(hand.region, since_s) < HALF_FINGER_PALMS * hand.palm_px**2
        return unchanged or (may_sway and not has_stirred(self.motion, Outline.of(hand), since_s, 1 / 2))

    def _whole(self, frame: Frame) -> Region:
        (height, width), (x0, y0, x1, y1) = frame.bgr.shape[:2], self.seat.box
        side = max((x1 - x0) * width, (y1 - y0) * height)
        return Region((x0 + x1) / 2 * width, (y0 + y1) / 2 * height, side * SEAT_MARGIN)

    @staticmethod
    def _parts(whole: Region) -> list[Region]:
        """Four overlapping squares, in which a far hand is large enough to be seen."""
        step = whole.side / 5
        corners = ((-step, -step), (step, step), (step, -step), (-step, step))
        return [Region(whole.x + across, whole.y + down, whole.side / 2) for across, down in corners]

    @staticmethod
    def _round(spot: Region, whole: Region) -> Region:
        return Region(spot.x, spot.y, min(max(spot.side * MOTION_MARGIN, MIN_SEARCH_PX), whole.side))
