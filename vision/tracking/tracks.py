"""Hands followed from frame to frame. Tracks belong to the picture, so one hand can never fill two seats."""

import itertools
import math
from dataclasses import dataclass, field

from vision.core.frame import Frame
from vision.inference.hands import Hand
from vision.inference.landmarker import Landmarker
from vision.inference.regions import Region
from vision.inference.search import (
    CLEAR,
    SURE_PRESENCE,
    VIEWS,
    Effort,
    best_of,
    fitted,
    found,
    hands_in,
    is_at_face,
)
from vision.tracking.motion import MEMORY_S

MAX_MISSES = 2  # in a row; one blurred frame does not lose a hand
KEEP_PRESENCE = 0.3  # it takes less to keep a hand than to believe in a new one
PUMP_PALMS = 4.0  # a hand that is found this near to where one was lost is that hand
MOVED_PALMS = 0.5  # between two looks; a resting hand's skeleton jitters by a fifth of this


@dataclass(frozen=True)
class Detection:
    time_s: float
    hand: Hand


@dataclass(eq=False)
class Track:
    looks: list[Detection]
    frame: Frame  # of the last look
    moved_s: float
    number: int = field(default_factory=itertools.count().__next__)
    misses: int = 0
    tries: int = 0
    tried_s: float = -math.inf

    @property
    def hand(self) -> Hand:
        return self.looks[-1].hand

    @property
    def is_faint(self) -> bool:
        """A blurred fist looks like this to the landmark model, but so can a lampshade."""
        return all(look.hand.presence < SURE_PRESENCE for look in self.looks)

    @property
    def is_clear(self) -> bool:
        """Whether its last two looks, or its only look at a fist, leave no doubt."""
        last = [look.hand for look in self.looks[-2:]]
        alike = last[0].gesture is last[-1].gesture and (len(last) == 2 or last[0].is_fist)
        return alike and not self.misses and all(hand.clarity >= CLEAR for hand in last)

    def add(self, frame: Frame, hand: Hand) -> None:
        if hand.palms_from(self.hand) > MOVED_PALMS:
            self.moved_s = frame.time_s
        earlier = [look for look in self.looks if 0 < frame.time_s - look.time_s < MEMORY_S]
        self.looks, self.frame, self.misses = [*earlier, Detection(frame.time_s, hand)], frame, 0


class Tracker:
    def __init__(self, landmarker: Landmarker) -> None:
        self._landmarker = landmarker
        self.tracks: list[Track] = []
        self._lost: list[Track] = []  # a pumping fist is lost in its blur, and found again where it lands

    def follow(self, track: Track, frame: Frame, *, moved: bool) -> None:
        """Look where the hand last was. Each look takes another view, so that their errors differ."""
        track.tries, track.tried_s = track.tries + 1, frame.time_s
        if moved:
            hand = found(self._landmarker, frame.bgr, track.hand.region, KEEP_PRESENCE)
        else:
            view = VIEWS[track.tries % len(VIEWS)]
            hand = fitted(self._landmarker, frame.bgr, track.hand.region, view, KEEP_PRESENCE)
        if hand is None:
            track.misses += MAX_MISSES if moved else 1
            if track.misses >= MAX_MISSES:
                self.tracks.remove(track)
                self._lost.append(track)
            return
        twin = next((t for t in self._seen(frame) if t is not track and hand.is_same_as(t.hand)), None)
        track.add(frame, hand)
        if twin:
            self.tracks.remove(min(track, twin, key=lambda either: either.hand.clarity))

    def search(self, frame: Frame, region: Region, effort: Effort, doubted: Track | None = None) -> None:
        """Look for more hands by their palms. A `doubted` hand is fitted afresh, which may read better."""
        known = [track.hand for track in self._seen(frame) if track is not doubted]
        for hand in hands_in(self._landmarker, frame.bgr, region, known, effort):
            self._adopt(frame, hand)

    def is_at_face(self, track: Track) -> bool:
        return is_at_face(self._landmarker, track.frame.bgr, track.hand)

    def forget_stale(self, now_s: float) -> None:
        """Nobody follows a hand that is in no seat, so nobody would see it go."""
        for tracks in (self.tracks, self._lost):
            tracks[:] = [track for track in tracks if now_s - track.frame.time_s < MEMORY_S]

    def forget_faint(self) -> None:
        self.tracks = [track for track in self.tracks if not track.is_faint]

    def probe(self, frame: Frame, regions: list[Region]) -> None:
        """Look for a hand that shows no palm, where it is guessed to be."""
        if regions and (hand := best_of(self._landmarker, frame.bgr, regions)):
            self._adopt(frame, hand)

    def _adopt(self, frame: Frame, hand: Hand) -> None:
        track = next((track for track in self.tracks if hand.is_same_as(track.hand)), None)
        if track is None:
            missed = [*self._lost, *(track for track in self.tracks if track.misses)]
            lost = min(missed, key=lambda lost: hand.palms_from(lost.hand), default=None)
            past = lost.looks if lost and hand.palms_from(lost.hand) < PUMP_PALMS else []
            for tracks in (self.tracks, self._lost):
                tracks[:] = [each for each in tracks if each.looks is not past]
            self.tracks.append(Track([*past, Detection(frame.time_s, hand)], frame, moved_s=frame.time_s))
        elif track.frame is not frame or hand.clarity > track.hand.clarity:
            track.add(frame, hand)

    def _seen(self, frame: Frame) -> list[Track]:
        return [track for track in self.tracks if track.frame is frame]
