"""Frames in, one call per seat out."""

from collections.abc import Collection, Sequence

import numpy as np

from vision.calls import Call, Picture, Reading, Reason, Sighting
from vision.frame import Frame
from vision.hands import MIN_CONFIDENCE, Hand
from vision.landmarker import Landmarker, shared_landmarker
from vision.regions import Region
from vision.search import MIN_PRESENCE, hands_in, look
from vision.seats import Seat
from vision.shapes import SHAPES

GLANCE_EVERY_S = 0.5
WINDOW_S = (0.3, 0.5)  # after the beat
EVIDENCE_PX = 256


class Reader:
    """Give it every frame that it `wants`. After `expect`, one `see` or `finish` returns the reading."""

    def __init__(self, seats: Sequence[Seat], landmarker: Landmarker | None = None) -> None:
        self._landmarker = landmarker or shared_landmarker()
        self._now_s = -np.inf
        self.set_seats(seats)

    def set_seats(self, seats: Sequence[Seat]) -> None:
        self._seats = tuple(seats)
        self._hands: dict[int, Hand] = {}
        self.sightings: dict[int, Sighting] = {}
        self.cancel()

    def expect(self, beat_s: float, seats: Collection[int] | None = None) -> None:
        self._beat_s: float | None = beat_s
        self._looks: dict[int, list[tuple[Frame, Hand]]] = {
            n: [] for n in (range(len(self._seats)) if seats is None else seats)
        }

    def cancel(self) -> None:
        self._beat_s = None

    def wants(self, time_s: float) -> bool:
        throwing = self._beat_s is not None and time_s >= self._beat_s + WINDOW_S[0]
        return throwing or not 0 <= time_s - self._now_s < GLANCE_EVERY_S

    def see(self, frame: Frame) -> Reading | None:
        if not self.wants(frame.time_s):
            return None
        self._now_s = frame.time_s
        self._hands = {n: hand for n in range(len(self._seats)) if (hand := self._find(frame, n))}
        self.sightings = {n: Sighting(h.box, h.gesture, frame.time_s) for n, h in self._hands.items()}
        if self._beat_s is None or frame.time_s < self._beat_s + WINDOW_S[0]:
            return None
        for number in self._looks.keys() & self._hands.keys():
            self._looks[number].append((frame, self._hands[number]))
        return self.finish() if frame.time_s >= self._beat_s + WINDOW_S[1] else None

    def finish(self) -> Reading | None:
        if self._beat_s is None:
            return None
        reading = Reading(self._beat_s, max(self._now_s, 0), {n: self._call(n) for n in self._looks})
        self.cancel()
        return reading

    def _find(self, frame: Frame, number: int) -> Hand | None:
        box, (height, width) = self._seats[number].box, frame.bgr.shape[:2]
        if number in self._hands:
            hand = look(self._landmarker, frame.bgr, self._hands[number].region)
            if hand.presence >= MIN_PRESENCE and box.holds(*hand.wrist):
                return hand
        side = max((box.x1 - box.x0) * width, (box.y1 - box.y0) * height)
        region = Region((box.x0 + box.x1) / 2 * width, (box.y0 + box.y1) / 2 * height, side)
        return next(
            (h for h in hands_in(self._landmarker, frame.bgr, region, []) if box.holds(*h.wrist)), None
        )

    def _call(self, number: int) -> Call:
        if not self._looks[number]:
            return Call(None, 0, Reason.NO_HAND)
        odds = np.mean([hand.odds for _, hand in self._looks[number]], axis=0)
        frame, hand = self._looks[number][-1]
        cut = Region(hand.region.x, hand.region.y, hand.region.side).cut(frame.bgr, EVIDENCE_PX)
        evidence = Picture((EVIDENCE_PX, EVIDENCE_PX), cut.tobytes())
        if odds.max() < MIN_CONFIDENCE:
            return Call(None, float(odds.max()), Reason.UNCLEAR, evidence)
        gesture = SHAPES[int(odds.argmax())]
        return Call(gesture, float(odds.max()), Reason.SETTLED if gesture else Reason.NO_THROW, evidence)
