"""A player's own three shapes, and their habits in making the usual ones. Both go by nearest example."""

import math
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

SAME_HABIT = 0.2  # from an example of a habit: as far as one shape differs between two views of it
HABITS_KEPT = 6  # for each shape, the newest
# How much of the other throws' odds a habit takes, after one lesson and after more. One lesson, which may
# have been a slip of the GM's, can turn a call of another shape into a question, but not into a call.
HABIT_WEIGHTS = (0.55, 0.95)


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


def with_lesson(habits: TaughtShapes, gesture: Gesture, poses: Sequence[Sequence[float]]) -> TaughtShapes:
    """These looks at one hand were that shape. Any lesson that said otherwise of such a pose is dropped."""
    pose = np.median(np.array(poses, float), 0).round(3).tolist()
    kept = {
        shape: [each for each in examples if shape is gesture or not _is_like(each, pose)]
        for shape, examples in habits.items()
    }
    kept[gesture] = [*kept.get(gesture, ()), pose][-HABITS_KEPT:]
    return {shape: examples for shape, examples in kept.items() if examples}


def with_habits(habits: TaughtShapes, features: Sequence[float], odds: Floats) -> Floats:
    """(4,) odds of rock, paper, scissors and none, moved towards a shape that this player makes like this."""
    lessons = {shape: sum(_is_like(each, features) for each in habits[shape]) for shape in habits}
    alike = [shape for shape, count in lessons.items() if count]
    if len(alike) != 1:
        return odds
    weight = HABIT_WEIGHTS[min(lessons[alike[0]], len(HABIT_WEIGHTS)) - 1]
    moved = np.asarray(odds * [1 - weight, 1 - weight, 1 - weight, 0], np.float32)
    moved[alike[0].position] += 1 - moved.sum()
    return moved


def _is_like(example: Sequence[float], pose: Sequence[float]) -> bool:
    return len(example) == len(pose) and math.dist(example, pose) < SAME_HABIT * math.sqrt(len(pose))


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
