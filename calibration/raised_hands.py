"""Notices the open hands that people hold up to ask for a seat, and remembers them once they are lowered."""

import itertools
import math
from dataclasses import dataclass

from calibration.profile import PlayerSeat, Point
from calibration.seating import SURE
from game.core.gestures import Gesture
from vision.core.snapshot import SeenHand, Snapshot

# Distances are in palms, as in `seating`.
SAME_HAND = 1.5
OWN_SEAT = 2.5  # a hand this near to where a seat's player last held theirs up is that player's
LOOKS = 3  # a second of snapshots: longer than a hand stays open in one place in talk
MISSES = 2  # snapshots in a row without it, and a hand was only passing. Seconds would fail a slow computer
KEPT_S = 120.0  # long enough to name everyone, so no arm has to stay up


@dataclass
class RaisedHand:
    number: int  # 0 until it has been seen for long enough
    seen: SeenHand
    size_wh: tuple[int, int]
    seen_s: float
    looks: int = 1
    misses: int = 0
    ignored: bool = False

    def palms_to(self, point: Point) -> float:
        (x, y), (width, height) = self.seen.wrist, self.size_wh
        return math.hypot((point[0] - x) * width, (point[1] - y) * height) / self.seen.palm_px

    def belongs_to(self, seat: PlayerSeat) -> bool:
        return bool(seat.player) and seat.box.holds(*self.seen.wrist) and self.palms_to(seat.spot) < OWN_SEAT


class RaisedHands:
    def __init__(self) -> None:
        self._hands: list[RaisedHand] = []
        self._numbers = itertools.count(1)

    @property
    def hands(self) -> list[RaisedHand]:
        return [hand for hand in self._hands if hand.number and not hand.ignored]

    def free(self, seats: tuple[PlayerSeat, ...]) -> list[RaisedHand]:
        """A seat accounts for one hand at most: the nearest to its player's place."""
        free = self.hands
        for seat in seats:
            if own := [
                (hand.palms_to(seat.spot), hand.number, hand) for hand in free if hand.belongs_to(seat)
            ]:
                free.remove(min(own)[2])
        return free

    def see(self, snapshot: Snapshot, *, mirrored: bool = False) -> None:
        """Hands that go up together are numbered from the left of the screen."""
        now_s = snapshot.time_s
        for hand in self._hands:
            hand.misses += 1
        open_hands = (h for h in snapshot.hands if h.gesture is Gesture.PAPER and h.presence >= SURE)
        for seen in sorted(open_hands, key=lambda hand: hand.wrist, reverse=mirrored):
            self._take(seen, snapshot)
        self._hands = [
            hand
            for hand in self._hands
            if (now_s - hand.seen_s < KEPT_S if hand.number else hand.misses < MISSES)
        ]

    def _take(self, seen: SeenHand, snapshot: Snapshot) -> None:
        unmatched = (hand for hand in self._hands if hand.misses)
        known = min(unmatched, key=lambda hand: hand.palms_to(seen.wrist), default=None)
        if known is None or known.palms_to(seen.wrist) > SAME_HAND:
            self._hands.append(RaisedHand(0, seen, snapshot.size_wh, snapshot.time_s))
            return
        known.seen, known.seen_s, known.looks, known.misses = seen, snapshot.time_s, known.looks + 1, 0
        if known.looks == LOOKS:
            known.number = next(self._numbers)
