"""Tries other values for each number in turn, and keeps those that cost least."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from game.core.observations import Reason
from tools.pumps.acting import Performance, played, raiser, talker, thrower
from vision.throws.observation import Observation
from vision.throws.phases import SeatPhases
from vision.throws.tuning import FITTED, Tuning

TRIALS = 700
# A wrong call is worse than none, and none is worse than a wait.
COSTS = {"wrong": 10.0, "false": 3.0, "extra": 10.0, "unread": 1.0, "wait_s": 3.0}
WORTH = 0.98  # a value is changed only if that brings the cost below this share; less is chance
VALUES = {
    "pause_factor": (1.0, 1.3, 1.6),
    "pause_margin_s": (0.07, 0.1, 0.14, 0.2),
    "on_the_beat_margin_s": (0.14, 0.2, 0.27, 0.35),
    "turned_margin_s": (0.2, 0.27, 0.35, 0.45),
    "top_pause_s": (0.45, 0.6, 0.7),
    "raised_still_s": (0.15, 0.25, 0.35),
    "open_still_s": (0.25, 0.35, 0.45, 0.55),
    "narrow_palms": (0.25, 0.35, 0.45),
    "slowest_pump_s": (0.75, 0.9, 1.05),
    "rhythm_ratio": (1.4, 1.7, 2.0),
}


@dataclass(frozen=True)
class Trial:
    hand: Performance
    seen: list[Observation]
    beat_s: float | None


def main() -> None:
    fitting, held_out = trials(seed=0), trials(seed=1)
    best = FITTED
    for name, values in VALUES.items():
        costs = {value: cost(tally(fitting, replace(best, **{name: value}))) for value in values}
        cheapest = min(costs, key=lambda value: costs[value])
        if costs[cheapest] < WORTH * costs.get(getattr(best, name), math.inf):
            best = replace(best, **{name: cheapest})
        print(name, {value: round(each) for value, each in costs.items()}, flush=True)
    print(f"For vision/throws/tuning.py: {best}")
    print("On other simulated hands:", {name: round(count) for name, count in tally(held_out, best).items()})


def trials(seed: int, count: int = TRIALS) -> list[Trial]:
    """Of those who pump or talk, a third have no beat, and a third of the rest are behind it."""
    rng, made = Random(seed), []
    for number in range(count):
        kind = rng.choices([thrower, raiser, talker], [6, 1, 3])[0]
        hand = kind(rng)
        behind, uncounted = (kind is not raiser and rng.random() < 1 / 3 for _ in range(2))
        late_s = rng.uniform(0.3, 1.1) if behind else rng.uniform(-0.1, 0.25)
        beat_s = None if uncounted else hand.lands_s - late_s
        made.append(Trial(hand, list(hand.observations(number)), beat_s))
    return made


def tally(trials: list[Trial], tuning: Tuning) -> dict[str, float]:
    counts: Counter[str] = Counter()
    waits_s = 0.0
    for trial in trials:
        phases = played(trial.seen, SeatPhases(trial.beat_s, tuning=tuning))
        reason, landing = phases.outcome()
        called = landing.hold.shape if landing and reason is Reason.SETTLED else None
        if trial.hand.thrown is None:
            counts["refused" if not called else "extra" if trial.beat_s is None else "false"] += 1
        elif called is trial.hand.thrown:
            counts["right"] += 1
            waits_s += max(phases.now_s - trial.hand.lands_s, 0)
        else:
            counts["wrong" if called else "unread"] += 1
    return {**counts, "wait_s": waits_s}


def cost(counts: dict[str, float]) -> float:
    return sum(COSTS.get(name, 0) * count for name, count in counts.items())


if __name__ == "__main__":
    main()
