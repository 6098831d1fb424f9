"""Starts a countdown when every thrower holds a fist still. It must never start one by accident."""

import math
from collections.abc import Sequence

from game.core.gestures import Gesture
from vision.core.calls import Sighting
from vision.core.seats import PictureBox

HOLD_S = 1.0  # longer than a fist lasts in the gestures of talk, and short enough to beat reaching for a key
STALE_S = 1.3  # between throws a seat is looked at twice a second, and one look may be late or missed
RELEASE_S = 0.5  # a hand must be open or away this long to have let go; one missed look is shorter
STILL_HANDS = 0.35  # drift allowed during the hold, in hand sizes; a held fist sways by about a tenth
MOVED_HANDS = 1.0  # a fist carried this far has been raised anew


class _Thrower:
    """A fist counts only once it has been raised: not a rock just thrown, nor a chin resting on it."""

    def __init__(self) -> None:
        self.raised = False
        self._resting: PictureBox | None = None
        self._away_since_s: float | None = None
        self._held: PictureBox | None = None
        self.held_since_s = self.seen_s = 0.0

    @property
    def ready(self) -> bool:
        return self.raised and self._held is not None

    def update(self, now_s: float, sighting: Sighting | None) -> None:
        if sighting is None or sighting.gesture is not Gesture.ROCK or now_s - sighting.time_s > STALE_S:
            self._held = None
            if self._away_since_s is None:
                self._away_since_s = now_s
            self.raised |= now_s - self._away_since_s >= RELEASE_S
            return
        self._away_since_s, self.seen_s = None, sighting.time_s
        self._resting = self._resting or sighting.box
        self.raised |= _hands_apart(self._resting, sighting.box) > MOVED_HANDS
        if self._held is None or _hands_apart(self._held, sighting.box) > STILL_HANDS:
            self._held, self.held_since_s = sighting.box, now_s


class HandsFree:
    def __init__(self) -> None:
        self._throwers: list[_Thrower] = []

    def reset(self) -> None:
        """Call after a throw. Fists that are up now must be lowered, opened or moved before they count."""
        self._throwers = []

    def update(self, now_s: float, sightings: Sequence[Sighting | None]) -> float:
        """Progress from 0 to 1, given an entry per thrower. It returns 1 once, and starts over."""
        if len(sightings) != len(self._throwers):
            self._throwers = [_Thrower() for _ in sightings]
        for thrower, sighting in zip(self._throwers, sightings, strict=True):
            thrower.update(now_s, sighting)
        if not self._throwers or not all(thrower.ready for thrower in self._throwers):
            return 0.0
        since_s = max(thrower.held_since_s for thrower in self._throwers)
        # A sighting lingers after its hand has gone, so each fist must have been seen late in the hold.
        confirmed = all(thrower.seen_s - since_s >= HOLD_S / 2 for thrower in self._throwers)
        if now_s - since_s >= HOLD_S and confirmed:
            self.reset()
            return 1.0
        return min((now_s - since_s) / HOLD_S, 0.99)


def _hands_apart(first: PictureBox, second: PictureBox) -> float:
    across = (second.x0 + second.x1 - first.x0 - first.x1) / 2 / max(first.x1 - first.x0, 1e-6)
    down = (second.y0 + second.y1 - first.y0 - first.y1) / 2 / max(first.y1 - first.y0, 1e-6)
    return math.hypot(across, down)
