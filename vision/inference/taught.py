"""A player's own three shapes, learned from a few examples of each and read by nearest example."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from game.core.gestures import Gesture
from vision.core.errors import VisionError
from vision.core.seats import TaughtShapes
from vision.inference.features import FEATURE_COUNT
from vision.inference.regions import Floats

MIN_EXAMPLES = 3
MAX_EXAMPLES = 24  # kept for each shape
NEIGHBOURS = 2  # averaged, so that one stray example decides nothing

# Distances are the root mean square of the features' differences. In the fitting part of HaGRID, one
# shape seen from two sides differs by 0.1 to 0.2, and shapes with other fingers out by 0.37 or more.
MIN_APART = 0.2  # between two shapes' typical examples
TOO_FAR = 0.32  # from every example: no throw
SOFTNESS = 0.03  # being this much nearer makes a shape e times as likely
MAX_MIX_UPS = 0.2  # share of two shapes' examples that may look more like the other


class CannotTeach(VisionError):
    """`gestures` are the shapes to show again."""

    def __init__(self, message: str, gestures: tuple[Gesture, ...] = ()) -> None:
        super().__init__(message)
        self.gestures = gestures


def teach(examples: Mapping[Gesture, Sequence[Sequence[float]]]) -> TaughtShapes:
    """What a `Seat` takes as `taught`, from several `Hand.features` for each of the three throws."""
    shapes = {gesture: _checked(gesture, examples.get(gesture, ())) for gesture in Gesture}
    for first, second in combinations(Gesture, 2):
        if _alike(shapes[first], shapes[second]):
            raise CannotTeach(
                f"The shapes for {first} and {second} look too much alike to the camera. "
                "Change one of them, so that different fingers stick out.",
                (first, second),
            )
    return {gesture: rows.astype(float).round(3).tolist() for gesture, rows in shapes.items()}


def taught_odds(taught: TaughtShapes, features: Sequence[float]) -> Floats:
    """(4,) summing to 1: rock, paper, scissors, and none of them."""
    pose = np.array([features], np.float32)
    distances = [_nearness(pose, np.array(taught[gesture], np.float32))[0] for gesture in Gesture]
    excess = np.array([*distances, TOO_FAR]) - min(*distances, TOO_FAR)
    weights = np.exp(-excess / SOFTNESS)
    return np.asarray(weights / weights.sum(), np.float32)


def _checked(gesture: Gesture, examples: Sequence[Sequence[float]]) -> Floats:
    usable = [row for row in examples if len(row) == FEATURE_COUNT and np.isfinite(row).all()]
    if len(usable) < MIN_EXAMPLES:
        raise CannotTeach(
            f"The shape for {gesture} was not seen for long enough. Hold it still in front of the camera.",
            (gesture,),
        )
    spread_out = np.linspace(0, len(usable) - 1, min(len(usable), MAX_EXAMPLES)).round().astype(int)
    return np.array([usable[index] for index in spread_out], np.float32)


def _alike(first: Floats, second: Floats) -> bool:
    typical = np.median(first, 0, keepdims=True), np.median(second, 0, keepdims=True)
    mix_ups = [
        _nearness(own, other) < _nearness(own, own, skip=1)
        for own, other in ((first, second), (second, first))
    ]
    return bool(_nearness(*typical)[0] < MIN_APART or np.concatenate(mix_ups).mean() > MAX_MIX_UPS)


def _nearness(poses: Floats, examples: Floats, skip: int = 0) -> Floats:
    """Each pose's distance from its nearest examples. `skip` leaves out the pose itself."""
    distances = np.sqrt(((poses[:, None] - examples[None]) ** 2).mean(-1))
    return np.asarray(np.sort(distances)[:, skip : skip + NEIGHBOURS].mean(1), np.float32)
