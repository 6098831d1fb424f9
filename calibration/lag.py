"""How long after the beat each seat's hand lands in the picture, learned from its throws."""

from collections import defaultdict, deque
from dataclasses import replace
from statistics import median

from calibration.profile import LAG_RANGE_S, Profile
from vision.core.calls import Reading

THROWS_KEPT = 5
MIN_THROWS = 3  # their median forgives one fumble
PUNCTUAL_S = 0.2  # the reader waits this long for any hand, so a smaller lag would only slow it down
WORTH_SAVING_S = 0.1


class LagLearner:
    """Follows each seat through an evening, as a guest's connection gets better or worse."""

    def __init__(self) -> None:
        self._lags_s: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=THROWS_KEPT))

    def after(self, reading: Reading, profile: Profile) -> Profile:
        """The profile with any lag that has changed. The reading's beat includes the room's own lag."""
        timed = {n: call.landed_s for n, call in reading.calls.items() if call.gesture and call.landed_s}
        if not reading.counted and len(timed) < 2:
            return profile
        # With no count, hands can only be late for each other.
        beat_s = reading.beat_s if reading.counted else min(timed.values())
        for number, landed_s in timed.items():
            lags_s = self._lags_s[number]
            lags_s.append(landed_s - beat_s)
            if len(lags_s) >= MIN_THROWS and number < len(profile.seats):
                seat, lag_s = profile.seats[number], seat_lag_s(median(lags_s), profile.lag_s)
                if abs(lag_s - seat.lag_s) >= WORTH_SAVING_S:
                    profile = profile.with_seat(number, replace(seat, lag_s=lag_s))
        return profile


def seat_lag_s(behind_s: float, room_lag_s: float) -> float:
    """What to store for a seat that lands this far behind the rest of the room."""
    return 0.0 if behind_s < PUNCTUAL_S else round(min(behind_s, LAG_RANGE_S[1] - room_lag_s), 2)
