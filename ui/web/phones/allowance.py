"""How often something may be done: so many at once, then at a steady rate."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Rate:
    at_once: int
    per_s: float


class Allowance:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._whole_at_s = -math.inf  # when all that was spent will have come back

    def wait_s(self, now_s: float) -> float:
        """Until one more may be spent."""
        return max(0.0, self._whole_at_s - now_s - (self._rate.at_once - 1) / self._rate.per_s)

    def spend(self, now_s: float) -> None:
        self._whole_at_s = max(self._whole_at_s, now_s) + 1 / self._rate.per_s

    def is_whole(self, now_s: float) -> bool:
        return self._whole_at_s <= now_s
