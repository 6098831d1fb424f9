"""Fits a small network's layers with Adam. NumPy is enough for networks of this size."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from vision.inference.regions import Floats
from vision.inference.shapes import softmax

Layers = list[tuple[Floats, Floats]]  # weights and bias
Batch = tuple[Floats, Callable[[Floats], Floats]]  # inputs, and the loss's slope at the answers to them

BATCH = 256
PEAK_RATE = 0.003
WEIGHT_DECAY = 0.05
SMOOTHING = 0.02  # about the share of labels and skeletons that are simply wrong


def fit_layers(
    inputs: Floats,
    classes: NDArray[np.int_],
    chances: NDArray[np.float64],
    hidden: tuple[int, ...],
    noise: Floats,
    steps: int,
    rng: Generator,
) -> Layers:
    """A classifier. Rows are drawn by their `chances`, and each input column is shaken by its `noise`."""
    count = int(classes.max()) + 1
    layers = new_layers(pairwise((inputs.shape[1], *hidden, count)), rng)
    targets = (np.eye(count) * (1 - SMOOTHING) + SMOOTHING / count).astype(np.float32)
    shakes = rng.standard_normal((32 * BATCH, len(noise)), np.float32) * noise

    def batch(rows: NDArray[np.int_]) -> Batch:
        shaken = inputs[rows] + shakes[rng.integers(len(shakes), size=BATCH)]
        return shaken, lambda scores: softmax(scores) - targets[classes[rows]]

    descend(layers, map(batch, rng.choice(len(inputs), (steps, BATCH), p=chances / chances.sum())), steps)
    return layers


def new_layers(sizes: Iterable[tuple[int, int]], rng: Generator) -> Layers:
    """A layer with more inputs than the last has outputs reads several of that one's rows at a time."""
    return [
        (rng.standard_normal((a, b), np.float32) / np.float32(a**0.5), np.zeros(b, np.float32))
        for a, b in sizes
    ]


def descend(layers: Layers, batches: Iterator[Batch], steps: int) -> None:
    values = [value for layer in layers for value in layer]
    means, squares = ([np.zeros_like(value) for value in values] for _ in range(2))
    for step, batch in zip(range(1, steps + 1), batches, strict=False):
        rate = PEAK_RATE * min(step / 100, 1 - step / (steps + 1))
        for value, slope, mean, square in zip(values, _slopes(layers, batch), means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            value -= rate * (mean / (np.sqrt(square) + 1e-8) + WEIGHT_DECAY * value)


def activations(layers: Layers, inputs: Floats) -> list[Floats]:
    """What goes into each layer, and then the answers."""
    passed, values = [], inputs
    for number, (weights, bias) in enumerate(layers):
        passed.append((np.maximum(values, 0) if number else values).reshape(-1, len(weights)))
        values = passed[-1] @ weights + bias
    return [*passed, values]


def _slopes(layers: Layers, batch: Batch) -> list[Floats]:
    """The loss's gradient for each layer's weights and bias."""
    *passed, answers = activations(layers, batch[0])
    error = batch[1](answers) / len(answers)
    slopes: list[Floats] = []
    for (weights, _), below in zip(reversed(layers), reversed(passed), strict=True):
        error = error.reshape(len(below), -1)
        slopes = [below.T @ error, error.sum(0), *slopes]
        if below is not passed[0]:
            error = np.where(below > 0, error @ weights.T, 0)
    return slopes
