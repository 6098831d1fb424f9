"""Which shape a skeleton makes."""

import numpy as np

from game.gestures import Gesture
from vision.features import pose_features
from vision.landmarker import Skeleton
from vision.regions import Floats

SHAPES: tuple[Gesture | None, ...] = (*Gesture, None)  # the order of all odds; None is "no throw"
STRAIGHT_FINGERS = np.array([(0, 0, 0, 0), (1, 1, 1, 1), (1, 1, 0, 0)])


def shape_odds(skeleton: Skeleton) -> Floats:
    """(4,) summing to 1, in the order of SHAPES."""
    straight = 1 / (1 + np.exp(-8 * (pose_features(skeleton.joints_px)[-4:] - 0.4)))
    throws = np.where(STRAIGHT_FINGERS, straight, 1 - straight).prod(1)
    return np.append(throws, 1 - throws.sum()).astype(np.float32)
