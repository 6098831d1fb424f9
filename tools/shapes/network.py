"""Fits the classifier's layers with Adam. NumPy is enough for a network this small."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from vision.inference.regions import Floats

Layers = list[tuple[Floats, Floats]]  # weights and bias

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
    """Rows are drawn by their `chances`, and each input column is shaken by its `noise`."""
    count = int(classes.max()) + 1
    sizes = (inputs.shape[1], *hidden, count)
    layers = [
        (rng.standard_normal((a, b), np.float32) / np.float32(a**0.5), np.zeros(b, np.float32))
        for a, b in pairwise(sizes)
    ]
    values = [value for layer in layers for value in layer]
    means, squares = ([np.zeros_like(value) for value in values] for _ in range(2))
    targets = (np.eye(count) * (1 - SMOOTHING) + SMOOTHING / count).astype(np.float32)
    shakes = rng.standard_normal((32 * BATCH, len(noise)), np.float32) * noise
    for step, rows in enumerate(rng.choice(len(inputs), (steps, BATCH), p=chances / chances.sum()), start=1):
        batch = inputs[rows] + shakes[rng.integers(len(shakes), size=BATCH)]
        rate = PEAK_RATE * min(step / 100, 1 - step / (steps + 1))
        slopes = _slopes(layers, batch, targets[classes[rows]])
        for value, slope, mean, square in zip(values, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            value -= rate * (mean / (np.sqrt(square) + 1e-8) + WEIGHT_DECAY * value)
    return layers


def _slopes(layers: Layers, batch: Floats, targets: Floats) -> list[Floats]:
    """The cross-entropy's gradient for each layer's weights and bias."""
    activations = [batch]
    for weights, bias in layers[:-1]:
        activations.append(np.maximum(activations[-1] @ weights + bias, 0))
    scores = activations[-1] @ layers[-1][0] + layers[-1][1]
    odds = np.exp(scores - scores.max(1, keepdims=True))
    error = (odds / odds.sum(1, keepdims=True) - targets) / len(batch)
    slopes: list[Floats] = []
    for (weights, _), below in zip(reversed(layers), reversed(activations), strict=True):
        slopes = [below.T @ error, error.sum(0), *slopes]
        if below is not batch:
            error = error @ weights.T * (below > 0)
    return slopes
