"""The shipped scores, on simulated hands that they were not fitted on."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from game.core.gestures import Gesture
from tools.pumps.judging import judged, outcome
from tools.pumps.trials import trial
from vision.inference.shapes import load_weights
from vision.throws.decision import Bars, SeatDecision
from vision.throws.evidence import Evidence, Glimpse
from vision.throws.scores import WEIGHTS_FILE, Verdict, weigh
from vision.tracking.trace import TICK_S, TICKS, Channel


def test_most_simulated_throws_are_called_and_few_idle_hands_are():
    weights, bars = load_weights(WEIGHTS_FILE), Bars.fitted()
    rngs = (Random(f"test {number}") for number in range(24))
    outcomes = Counter(outcome(judged(trial(rng), rng, weights), bars)[0] for rng in rngs)
    assert outcomes["right"] > outcomes["unread"]  # some hands are never found, and some rooms stall
    assert outcomes["refused"] >= 3 * (outcomes["false"] + outcomes["extra"] + outcomes["wrong"])


@pytest.mark.parametrize(("paper", "is_called"), [(0.55, False), (0.95, True)])
def test_looks_that_share_one_doubt_do_not_add_up_to_a_call(paper, is_called):
    odds = np.array([0, paper, 0, 1 - paper], np.float32)
    glimpses = [Glimpse(number * TICK_S, odds, odds, 1, 0, 50, 1) for number in range(13)]
    seen = weigh(Evidence(0.8, np.zeros((TICKS, len(Channel)), np.float32), glimpses), None, 0, -9)
    decision = SeatDecision(0, Bars.fitted())
    decision.update({0: Verdict(**vars(seen) | {"thrown": 1, "coming": 0, "idle": 0})})
    assert (seen.guess, decision.landing is not None) == (Gesture.PAPER, is_called)
