"""Which shape a skeleton makes, by a small network. `python -m tools.shapes` refits its weights."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from game.core.gestures import Gesture
from vision.core.errors import VisionError
from vision.inference.features import pose_features
from vision.inference.landmarker import Skeleton
from vision.inference.regions import Floats

SHAPES: tuple[Gesture | None, ...] = (*Gesture, None)  # the order of all odds; None is "no throw"
WEIGHTS_FILE = Path(__file__).with_name("shapes.npz")
WEIGHTS_VERSION = 1
LAYERS = 3
MAX_DEVIATIONS = 6  # an input further than this from its mean comes from a collapsed skeleton


def shape_odds(skeleton: Skeleton) -> Floats:
    """(4,) summing to 1, in the order of SHAPES."""
    inputs = network_inputs(skeleton.joints_px, skeleton.world_m, skeleton.embedding)
    return network_odds(load_weights(WEIGHTS_FILE), inputs)


def network_inputs(joints_px: Floats, world_m: Floats, embedding: Floats) -> Floats:
    """The pose by both of MediaPipe's skeletons, then the hidden layer that they were drawn from."""
    return np.concatenate([pose_features(joints_px), pose_features(world_m), embedding], -1, dtype=np.float32)


def standardised(weights: Mapping[str, Floats], inputs: Floats) -> Floats:
    return ((inputs - weights["mean"]) / weights["deviation"]).clip(-MAX_DEVIATIONS, MAX_DEVIATIONS)


def network_odds(weights: Mapping[str, Floats], inputs: Floats) -> Floats:
    """(..., inputs) to (..., 4)."""
    values = standardised(weights, inputs)
    for layer in range(LAYERS):
        values = np.maximum(values, 0) if layer else values
        # Not `@`: that wakes the BLAS threads, which then spin on the core that the window needs.
        values = np.einsum("...i,io->...o", values, weights[f"weights{layer}"]) + weights[f"bias{layer}"]
    return softmax(values)


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True), np.float32)


@cache
def load_weights(file: Path) -> dict[str, Floats]:
    with np.load(file, allow_pickle=False) as arrays:
        if arrays["version"] != WEIGHTS_VERSION:
            raise VisionError(f"{file} belongs to another version of Throwdown. Reinstall Throwdown.")
        return {name: array.astype(np.float32) for name, array in arrays.items()}
