"""A hand's two scores: that this is the throw, and its shape. `python -m tools.pumps` fits them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from game.core.gestures import Gesture
from vision.core.calls import Act
from vision.inference.regions import Floats
from vision.inference.search import CLEAR
from vision.inference.shapes import SHAPES, load_weights, softmax
from vision.throws.evidence import Evidence, shape_inputs, throw_inputs
from vision.tracking.trace import turned

WEIGHTS_FILE = Path(__file__).with_name("scores.npz")
ACTS = (Act.PUMPED, Act.FORMED, Act.RAISED)  # the network's answers; then "coming" and "idle"
GUESSING = 0.02  # a shape is still worth a guess at these odds against "no throw"
Weights = Mapping[str, Floats]


@dataclass(frozen=True)
class Verdict:
    """`thrown`, `coming` and `idle` are chances, and add up to 1."""

    time_s: float
    thrown: float  # the hand has thrown, and shows what it threw
    coming: float  # it is on its way: pumping, winding up or yet to open
    idle: float
    act: Act
    landed_s: float
    shape: Gesture | None  # None is a shape that is no throw
    confidence: float  # in that shape
    guess: Gesture | None  # the likeliest of the three, unless it is plainly none of them


def weigh(
    hand: Evidence,
    rival: Evidence | None,
    beat_s: float | None,
    since_s: float,
    weights: Weights | None = None,
) -> Verdict:
    weights = weights or load_weights(WEIGHTS_FILE)

    def chances(hand: Evidence) -> list[float]:
        return list(softmax(throw_scores(weights, throw_inputs(hand, rival, beat_s, since_s))).tolist())

    odds = np.eye(len(SHAPES))[-1] if hand.is_blur else softmax(shape_scores(weights, *shape_inputs(hand)))
    *acts, coming, idle = upright = chances(hand)
    if hand.is_from_above and idle < min(coming, 1 - CLEAR):
        # A fist that lands towards the top of the picture would pass for one that hangs before it lands.
        # Only a plain pump is tried in other turns, since they would give a talking hand four chances.
        turns = (replace(hand, trace=turned(hand.trace, quarters * np.pi / 2)) for quarters in (1, 2, 3))
        *acts, coming, idle = min([upright, *map(chances, turns)], key=lambda each: each[-2] + each[-1])
    act, landed_s = ACTS[int(np.argmax(acts))], hand.landed_s
    shape, guess = SHAPES[int(odds.argmax())], SHAPES[int((odds * (1, 1, 1, GUESSING)).argmax())]
    return Verdict(hand.now_s, sum(acts), coming, idle, act, landed_s, shape, float(odds.max()), guess)


def throw_scores(weights: Weights, inputs: Floats) -> Floats:
    """A small network that reads a few ticks at a time, then pairs of those, and so on up to the whole."""
    values, layer = ((inputs - weights["mean"]) / weights["deviation"]), 0
    while (matrix := weights.get(f"weights{layer}")) is not None:
        values = (np.maximum(values, 0) if layer else values).reshape(-1, len(matrix))
        # Not `@`: that wakes the BLAS threads, which then spin on the core that the window needs.
        values, layer = np.einsum("ti,io->to", values, matrix) + weights[f"bias{layer}"], layer + 1
    return np.asarray(values[0], np.float32)


def shape_scores(weights: Weights, facts: Floats, log_odds: Floats) -> Floats:
    """The glimpses' mean opinion, each counting less as it ages and as the fingers have moved since."""
    counts = softmax((facts * weights["counts"]).sum(-1))
    return np.asarray(weights["firmness"] * (counts[..., None] * log_odds).sum(-2), np.float32)
