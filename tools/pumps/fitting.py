"""Fits the two scores to what is known of the simulated hands."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tools.pumps.acting import HandPart
from tools.pumps.seeing import CLASSES, retold, seen
from tools.pumps.trials import Trial
from tools.shapes.network import BATCH, Batch, descend, new_layers
from vision.core.calls import Act
from vision.inference.regions import Floats
from vision.inference.shapes import softmax
from vision.throws.evidence import shape_inputs, throw_inputs
from vision.throws.scores import ACTS, shape_scores
from vision.tracking.trace import TICKS, Channel

COMING, IDLE = len(ACTS), len(ACTS) + 1
GLIMPSES = 8  # the latest, in fitting the shape's score
SHAKE = 0.3  # in standard deviations: real rooms and hands are not quite like simulated ones
LEFT_OUT = 0.08  # of the channels, so that no answer hangs on one
Columns = tuple[NDArray[np.float16], NDArray[np.int_]]  # inputs and states


def state(part: HandPart, shown_s: float, *, counted: bool, since_s: float = -math.inf) -> int:
    """The answer that the throw's score should give."""
    if part.act is None or shown_s > part.shown_s[1] or part.lands_s < since_s:
        return IDLE
    if not counted and not part.is_count:
        return IDLE
    return COMING if shown_s < part.shown_s[0] else ACTS.index(part.act)


def throw_examples(trials: Sequence[Trial], rng: Random) -> Columns:
    inputs, states = [], []
    for trial in (each for filmed in trials for each in retold(filmed, rng)):
        act = trial.parts[-1].act
        counted = rng.random() < (0.78 if trial.counted else 0.45 * (act is Act.PUMPED))
        # One who pumped with no beat also stands for one who is behind it.
        off_s = rng.gauss(0, 0.06 if act else 0.2) if trial.counted else -rng.uniform(0, 1.15)
        beat_s = off_s if counted else None
        since_s = -math.inf if rng.random() < 0.7 else rng.uniform(-2.2, -1)
        if not counted and trial.parts[-1].act and rng.random() < 0.1:  # it has just been read
            since_s = trial.parts[-1].lands_s + rng.uniform(0.05, 0.4)
        for sight in seen(trial, rng):
            frame = sight.frame
            if frame.time_s <= since_s or (beat_s is not None and frame.time_s < beat_s - 0.15):
                continue
            rows = [(trial.parts[n], hand, hand.rival_among(sight.lately)) for n, hand in sight.hands.items()]
            rows += [(trial.parts[-1], sight.blur, None)] if sight.blur and rng.random() < 0.5 else []
            for part, hand, rival in rows:
                inputs.append(throw_inputs(hand, rival, beat_s, since_s).astype(np.float16))
                states.append(state(part, frame.shown_s, counted=counted, since_s=since_s))
    return np.array(inputs), np.array(states)


def fit_throw(examples: Columns, steps: int, rng: Generator) -> dict[str, Floats]:
    inputs, states = examples
    sample = inputs[:: max(len(inputs) // 4000, 1)].astype(np.float32)
    mean, deviation = sample.mean((0, 1)), sample.std((0, 1)) + np.float32(0.1)
    width = inputs.shape[2]
    layers = new_layers([(2 * width, 40), (80, 40), (80, 48), (TICKS // 8 * 48, 64), (64, IDLE + 1)], rng)
    shakes = SHAKE * rng.standard_normal((16 * BATCH, TICKS, width), np.float32)
    shakes[..., len(Channel) :] *= 0.3
    shakes[..., : len(Channel)] += SHAKE * rng.standard_normal((16 * BATCH, 1, len(Channel)), np.float32)

    def batches() -> Iterator[Batch]:
        while True:
            rows, pace = rng.integers(len(inputs), size=BATCH), math.exp(rng.normal(0, 0.08))
            ticks = (TICKS - 1 - np.arange(TICKS)[::-1] * pace).round().clip(0).astype(int)
            batch = inputs[rows[:, None], ticks].astype(np.float32)
            batch[::2, :, [Channel.WHERE_X, Channel.SPEED_X]] *= -1  # in a mirror
            first = rng.integers(len(shakes) - BATCH)
            shaken = (batch - mean) / deviation + shakes[first : first + BATCH]
            shaken[..., 1 : len(Channel)] *= rng.random((BATCH, 1, len(Channel) - 1)) > LEFT_OUT
            yield shaken, _throw_slope(states[rows])

    descend(layers, batches(), steps)
    weights = {"mean": mean, "deviation": deviation}
    for number, (matrix, bias) in enumerate(layers):
        weights |= {f"weights{number}": matrix, f"bias{number}": bias}
    return weights


def _throw_slope(states: NDArray[np.int_]) -> Callable[[Floats], Floats]:
    return lambda answers: softmax(answers) - np.eye(IDLE + 1, dtype=np.float32)[states]


def fit_shape(trials: Sequence[Trial], rng: Random) -> dict[str, Floats]:
    rows = [
        (*shape_inputs(hand), CLASSES[str(trial.parts[number].thrown)])
        for trial in trials
        for sight in seen(trial, rng)
        for number, hand in sight.hands.items()
        if state(trial.parts[number], sight.frame.shown_s, counted=True) < COMING
    ]
    facts, log_odds = np.array([_padded(row[0]) for row in rows]), np.array([_padded(row[1]) for row in rows])
    facts[..., 0][~facts.any(-1)] = 99  # padding is too old to count
    shapes = np.array([row[2] for row in rows])

    def weights(values: Sequence[float]) -> dict[str, Floats]:
        return {"counts": np.array(values[:-1], np.float32), "firmness": np.array(values[-1], np.float32)}

    def loss(values: Sequence[float]) -> float:
        odds = softmax(shape_scores(weights(values), facts, log_odds))
        return (
            float(-np.log(odds[np.arange(len(odds)), shapes] + 1e-4).mean()) if values[0] < -1 else math.inf
        )

    start = [-3, 0, 0, 0, 0, 1]
    return weights(least(loss, start, lambda value, step: value + 2 * step, rounds=12))


def _padded(rows: Floats) -> Floats:
    return np.vstack([np.zeros((GLIMPSES, rows.shape[1]), np.float32), rows])[-GLIMPSES:]


def least(
    cost: Callable[[Sequence[float]], float],
    start: Sequence[float],
    moved: Callable[[float, float], float],
    rounds: int,
) -> list[float]:
    """Tries each value a step higher and lower, keeps what costs less, and goes on with smaller steps."""
    best, lowest = list(start), cost(start)
    for step in np.geomspace(0.6, 0.1, rounds):
        for index in range(len(best)):
            for sign in (1, -1):
                tried = [*best[:index], moved(best[index], sign * step), *best[index + 1 :]]
                if (price := cost(tried)) < lowest:
                    best, lowest = tried, price
                    break
    return best
