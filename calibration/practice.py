"""A few practice throws: they show each player that all three shapes are read, and teach us the lag."""

from collections.abc import Iterable
from statistics import median

from calibration.profile import LAG_RANGE_S
from game.core.gestures import Gesture
from game.core.observations import Reason
from vision.core.calls import Call, Reading

MIN_TIMED_THROWS = 2  # a group's first throw together is often ragged
TRY_LATER_S = 0.3  # well within how far from the beat the reader still finds a landing
SAME_LAG_S = 0.04  # about a frame: less cannot be measured


class Practice:
    """Everyone throws the shape that is `asked` for. Each shape comes once, then those that were missed."""

    def __init__(self, seats: Iterable[int], lag_s: float) -> None:
        self.calls: dict[int, dict[Gesture, Call]] = {seat: {} for seat in seats}
        self.asked: Gesture | None = Gesture.ROCK
        self.window_lag_s = lag_s  # to add to the next beat when asking the reader
        self._known_lag_s = lag_s
        self._lags_s: list[float] = []

    def passed(self, seat: int, gesture: Gesture) -> bool:
        call = self.calls[seat].get(gesture)
        return call is not None and call.gesture is gesture

    def record(self, beat_s: float, reading: Reading) -> None:
        """`beat_s` is when the last beat was shown, without any lag added."""
        asked = self.asked
        if asked is None:
            return
        for seat, call in reading.calls.items():
            if not self.passed(seat, asked):
                self.calls[seat][asked] = call
        # A misread hand may have been caught while it pumped, so only right calls are timed.
        landings_s = [
            call.landed_s
            for call in reading.calls.values()
            if call.gesture is asked and call.landed_s is not None
        ]
        if landings_s:
            self._lags_s.append(median(landings_s) - beat_s)
        elif asked is not Gesture.ROCK and all(map(_was_pumping, reading.calls.values())):
            # The lag is longer than the reader waits, so any "rock" timed so far was a pump too.
            self.window_lag_s = min(self.window_lag_s + TRY_LATER_S, LAG_RANGE_S[1])
            self._lags_s.clear()
        if self.is_timed:
            self.window_lag_s = self.lag_s
        in_turn = [asked.counter, asked.victim, asked]
        self.asked = next((g for g in in_turn if not all(self.passed(seat, g) for seat in self.calls)), None)

    @property
    def is_timed(self) -> bool:
        return len(self._lags_s) >= MIN_TIMED_THROWS

    @property
    def lag_s(self) -> float:
        """From the beat to the hands landing in the picture: TV, habit and camera together."""
        if not self.is_timed:
            return self._known_lag_s
        lag_s = min(max(median(self._lags_s), LAG_RANGE_S[0]), LAG_RANGE_S[1])
        return 0.0 if abs(lag_s) < SAME_LAG_S else round(lag_s, 2)


def _was_pumping(call: Call) -> bool:
    return call.gesture is Gesture.ROCK or call.reason is Reason.MOVING
