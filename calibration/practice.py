"""A few practice throws: they show each player that all three shapes are read, and teach us the lag."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import median, median_low

from calibration.lag import seat_lag_s
from calibration.profile import LAG_RANGE_S, Profile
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
        self._lags_s: dict[int, list[float]] = {seat: [] for seat in self.calls}
        self._tried_s: dict[int, float] = {}  # for a seat that was behind the rest, until it is timed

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
        self._time(beat_s, reading, asked)
        in_turn = [asked.counter, asked.victim, asked]
        self.asked = next((g for g in in_turn if not all(self.passed(seat, g) for seat in self.calls)), None)

    @property
    def is_timed(self) -> bool:
        return bool(self._typical_s)

    @property
    def lag_s(self) -> float:
        """From the beat to the room's hands landing in the picture: TV, habit and camera together."""
        if not self.is_timed:
            return self._known_lag_s
        lag_s = min(max(median_low(self._typical_s.values()), LAG_RANGE_S[0]), LAG_RANGE_S[1])
        return 0.0 if abs(lag_s) < SAME_LAG_S else round(lag_s, 2)

    def applied_to(self, profile: Profile) -> Profile:
        """With the room's lag, and each seat's behind that, as far as they are known."""
        profile = replace(profile, lag_s=self.lag_s) if self.is_timed else profile
        behind_s = self._tried_s | {seat: lag_s - profile.lag_s for seat, lag_s in self._typical_s.items()}
        for number, lag_s in behind_s.items():
            seat = replace(profile.seats[number], lag_s=seat_lag_s(lag_s, profile.lag_s))
            profile = profile.with_seat(number, seat)
        return profile

    @property
    def _typical_s(self) -> dict[int, float]:
        return {seat: median(lags) for seat, lags in self._lags_s.items() if len(lags) >= MIN_TIMED_THROWS}

    def _time(self, beat_s: float, reading: Reading, asked: Gesture) -> None:
        # A misread hand may have been caught before it opened, so only right calls are timed.
        for seat, call in reading.calls.items():
            if call.gesture is asked and call.landed_s is not None:
                self._lags_s[seat].append(call.landed_s - beat_s)
        behind = [
            seat for seat, call in reading.calls.items() if asked is not Gesture.ROCK and _was_behind(call)
        ]
        for seat in behind:
            self._lags_s[seat].clear()  # any "rock" timed so far was a fist yet to open, too
            if len(behind) < len(reading.calls):
                self._tried_s[seat] = self._tried_s.get(seat, 0.0) + TRY_LATER_S
        if len(behind) == len(reading.calls):
            self.window_lag_s = min(self.window_lag_s + TRY_LATER_S, LAG_RANGE_S[1])
        if self.is_timed:
            self.window_lag_s = self.lag_s


def _was_behind(call: Call) -> bool:
    return call.gesture is Gesture.ROCK or call.reason is Reason.MOVING
