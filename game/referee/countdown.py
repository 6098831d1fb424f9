"""The shared countdown: steady beats, the last of which is the throw."""

from dataclasses import dataclass

ON_SHOOT = ("One", "Two", "Three", "Shoot!")
ON_THREE = ("One", "Two", "Three!")
NO_COUNT = ("Shoot!",)
# Time to lift a hand from the key before the first beat.
_READY_S = 0.6


@dataclass(frozen=True)
class Pace:
    """How this table likes its time kept."""

    interval_s: float = 0.5  # the pace at which people chant it
    words: tuple[str, ...] = ON_SHOOT
    switch_pause_s: float = 1.5  # 0 waits for Go
    count_once_locked: bool = False
    own_count: bool = False  # the throwers may count for themselves, with no countdown
    # Without this, what the Luck clock brings goes into the next step: a script expects a line a command.
    clock_makes_steps: bool = True


@dataclass(frozen=True)
class Countdown:
    beat_s: float  # when the hands land
    interval_s: float
    words: tuple[str, ...]

    @classmethod
    def starting(cls, now_s: float, pace: Pace, beat_in_s: float | None = None) -> "Countdown":
        """A beat that cannot be moved hurries the count, if it must."""
        if beat_in_s is None:
            return cls(
                now_s + _READY_S + pace.interval_s * (len(pace.words) - 1), pace.interval_s, pace.words
            )
        return cls(now_s + beat_in_s, min(pace.interval_s, max(0, beat_in_s) / len(ON_SHOOT)), pace.words)

    @property
    def first_s(self) -> float:
        return self.beat_s - self.interval_s * (len(self.words) - 1)

    def beats_by(self, now_s: float) -> int:
        """How many beats have sounded."""
        return sum(now_s >= self.first_s + index * self.interval_s for index in range(len(self.words)))
