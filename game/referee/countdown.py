"""The shared countdown: steady beats, the last of which is the throw."""

from dataclasses import dataclass

ON_SHOOT = ("One", "Two", "Three", "Shoot!")
ON_THREE = ("One", "Two", "Three!")
NO_COUNT = ("Shoot!",)
# Time to lift a hand from the key before the first beat.
_READY_S = 0.6


@dataclass(frozen=True)
class Countdown:
    beat_s: float  # when the hands land
    interval_s: float
    words: tuple[str, ...]

    @classmethod
    def starting(cls, now_s: float, interval_s: float, words: tuple[str, ...]) -> "Countdown":
        return cls(now_s + _READY_S + interval_s * (len(words) - 1), interval_s, words)

    @property
    def first_s(self) -> float:
        return self.beat_s - self.interval_s * (len(self.words) - 1)

    def beats_by(self, now_s: float) -> int:
        """How many beats have sounded."""
        return sum(now_s >= self.first_s + index * self.interval_s for index in range(len(self.words)))
