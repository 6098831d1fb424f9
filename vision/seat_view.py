"""One seat's share of the picture: which hands are in it, and where to search for more."""

import math
from dataclasses import replace

from game.gestures import Gesture
from vision.calls import Sighting
from vision.frame import Frame
from vision.hands import Hand
from vision.motion import Motion
from vision.regions import Region
from vision.seats import Seat
from vision.taught import taught_odds
from vision.tracks import Track, Tracker

MAX_HANDS = 3  # followed in one seat: a player's two and a spectator's
SEAT_MARGIN = 1.15  # a hand reaches beyond the seat that its wrist is in
MOTION_MARGIN = 1.5  # the palm model wants room round a hand
MIN_SEARCH_PX = 96
RECENT_S = 0.3  # motion this fresh marks where a hand has just landed
IDLE_SEARCH_EVERY_S = 2.0  # of a seat in which nothing moves
RAISED_LATELY_S = 5.0  # a fist that moved within this time is being held up, not leant on


class SeatView:
    def __init__(self, seat: Seat, tracker: Tracker, motion: Motion) -> None:
        self.seat, self.tracker, self.motion = seat, tracker, motion
        self.last_throw: Region | None = None  # people land in much the same place each time
        self._glanced_s = self._searched_s = -math.inf
        self._idle_searches = 0

    def tracks(self) -> list[Track]:
        return [track for track in self.tracker.tracks if self.seat.box.holds(*track.hand.wrist)]

    def as_thrown(self, hand: Hand) -> Hand:
        """The hand read by this seat's own shapes, if it has any."""
        return replace(hand, odds=taught_odds(self.seat.taught, hand.features)) if self.seat.taught else hand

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
            if rank >= MAX_HANDS:
                self.tracker.tracks.remove(track)
            elif track.tried_s < frame.time_s:
                self.tracker.follow(track, frame)

    def glance(self, frame: Frame) -> None:
        """Keep up with the seat's hands at the least cost: one palm search at most."""
        self.follow(frame)
        seen = [track.hand.region for track in self.tracker.tracks if not track.misses]
        moved = self.motion.region(self.seat.box, max(self._glanced_s + 1e-3, frame.time_s - RECENT_S), seen)
        self._glanced_s = frame.time_s
        if moved or frame.time_s - self._searched_s >= IDLE_SEARCH_EVERY_S:
            self._searched_s = frame.time_s
            self._idle_searches += 1
            whole = self._whole(frame)
            near = self._round(moved, whole) if moved else self._parts(whole)[self._idle_searches // 2 % 4]
            self.tracker.search(frame, whole if self._idle_searches % 2 else near)

    def search(self, frame: Frame, attempt: int, since_s: float, doubted: Track | None) -> None:
        """Try one way of finding a thrown hand. Later attempts take less likely ways."""
        whole = self._whole(frame)
        fresh = self.motion.region(self.seat.box, frame.time_s - RECENT_S)
        swept = self.motion.region(self.seat.box, since_s)
        moved = fresh or swept
        if moved is None:
            regions = [whole, *self._parts(whole), whole.varied(scale=1.4, turn_deg=180, gamma=0.6)]
            self.tracker.search(frame, regions[attempt % len(regions)], doubted)
            return
        near = self._round(moved, whole)
        latest = self.motion.region(self.seat.box, frame.time_s - RECENT_S / 3) or moved
        ways = [
            (self.tracker.search, near),
            (self.tracker.search, whole.varied(turn_deg=90)),
            (self.tracker.search, self._round(latest, whole).varied(scale=0.7, turn_deg=180, gamma=0.6)),
            (self.tracker.probe, latest.varied(scale=1.2)),
            (self.tracker.search, self._round(self.last_throw or swept or moved, whole).varied(turn_deg=270)),
            (self.tracker.search, whole.varied(scale=1.3, mirror=True, gamma=0.6)),
        ]
        way, region = ways[attempt % len(ways)]
        way(frame, region.varied(turn_deg=45 * (attempt // len(ways))), doubted)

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
