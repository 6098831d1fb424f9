"""Plays simulated hands through the reader's decision, and fits its bars by what each mistake costs."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from tools.pumps.acting import THROWS, HandPart
from tools.pumps.fitting import least
from tools.pumps.seeing import seen
from tools.pumps.trials import Trial
from vision.throws.decision import LATEST_S, Bars, SeatDecision
from vision.throws.scores import Verdict, Weights, weigh

# A wrong call is worse than none, and none is worse than a wait. An extra throw is one with no beat given.
COSTS = {"wrong": 15.0, "false": 2.0, "extra": 10.0, "unread": 1.0, "wait_s": 1.0}
FIRST_BARS = Bars(7, 2, 0.2, 0.15, 0.45, 0.15, 0.08)
STRAYING = 0.05  # of the cost, for a bar that is e times its first value; a smaller gain is chance


@dataclass(frozen=True)
class Judged:
    part: HandPart
    counted: bool
    frames: list[tuple[float, dict[int, Verdict], Verdict | None]]


def judged(trial: Trial, rng: Random, weights: Weights) -> Judged:
    beat_s, frames = 0.0 if trial.counted else None, []
    for sight in seen(trial, rng):
        hands = {
            number: weigh(hand, hand.rival_among(sight.lately), beat_s, -math.inf, weights)
            for number, hand in sight.hands.items()
        }
        blur = weigh(sight.blur, None, beat_s, -math.inf, weights) if sight.blur else None
        frames.append((sight.frame.time_s, hands, blur))
    return Judged(trial.parts[-1], trial.counted, frames)


def played(trial: Judged, bars: Bars, *, takes_held: bool = False) -> tuple[SeatDecision, float]:
    """Up to the moment at which the reader would answer, and that moment."""
    decision, time_s = SeatDecision(0.0 if trial.counted else None, bars, takes_held=takes_held), 0.0
    for time_s, hands, blur in trial.frames:
        if hands or blur:
            decision.update(hands, blur)
        if decision.is_decided(time_s) and (time_s >= 0 or not trial.counted):
            break
    if time_s > LATEST_S:
        decision.close()
    return decision, time_s


def outcome(trial: Judged, bars: Bars) -> tuple[str, float]:
    """What came of it, and the wait."""
    (decision, time_s), part = played(trial, bars), trial.part
    called = decision.landing.verdict.shape if decision.landing else None
    if part.thrown not in THROWS or not (trial.counted or part.is_count):
        return "refused" if not called else "false" if trial.counted or part.is_count else "extra", 0
    wait_s = max(time_s - max(part.lands_s, 0), 0)
    return "right" if called == part.thrown else "wrong" if called else "unread", wait_s


def tally(trials: Sequence[Judged], bars: Bars) -> dict[str, float]:
    outcomes = [outcome(trial, bars) for trial in trials]
    return {**Counter(name for name, _ in outcomes), "wait_s": sum(wait_s for _, wait_s in outcomes)}


def fit_bars(trials: Sequence[Judged]) -> Bars:
    def cost(values: Sequence[float]) -> float:
        price = sum(COSTS.get(name, 0) * count for name, count in tally(trials, Bars(*values)).items())
        return price * (1 + STRAYING * float(abs(np.log(np.divide(values, FIRST_BARS))).sum()))

    return Bars(*least(cost, FIRST_BARS, lambda value, step: value * float(np.exp(step)), rounds=4))
