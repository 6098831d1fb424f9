"""The beat of players who count for themselves."""

from collections.abc import Iterable
from statistics import median_low

from vision.core.calls import Act
from vision.inference.search import CLEAR
from vision.throws.watch import Watch


def first_beat_s(watches: Iterable[Watch]) -> float | None:
    """The first hand to land a throw of its own gives the others their beat."""
    return min(_beats_s(watches), default=None)


def shared_beat_s(watches: Iterable[Watch], together: int) -> float | None:
    """When most hands landed; None if too few took part, as when one player only practises."""
    watches = list(watches)
    beats_s = _beats_s(watches)
    unread = [watch for watch in watches if not watch.decision.landing and watch.decision.pumped > CLEAR]
    held = [watch for watch in watches if watch.view.seat.takes_held]
    enough = len(beats_s) + len(unread) >= min(together, len(watches) - len(held))
    return median_low(beats_s) if beats_s and enough else None


def _beats_s(watches: Iterable[Watch]) -> list[float]:
    return [
        landing.verdict.landed_s - watch.view.seat.lag_s
        for watch in watches
        if (landing := watch.decision.landing) and landing.verdict.act in (Act.PUMPED, Act.FORMED)
    ]
