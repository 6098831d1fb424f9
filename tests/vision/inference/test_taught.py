import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.gestures import Gesture
from tools.bench_taught import TAUGHT, features_by_pose, measure, read_as
from tools.render.skeleton import joints_cm
from vision.inference.features import pose_features
from vision.inference.taught import MAX_EXAMPLES, CannotTeach, teach, with_habits, with_lesson


def examples(shape, count=8, seed=0):
    jitter_cm = np.random.default_rng(seed).normal(0, 0.15, (count, 21, 3))
    return pose_features(joints_cm(shape, shape, 0) + jitter_cm).tolist()


def lesson(*shapes, count=8):
    return {
        gesture: examples(shape, count, gesture.position)
        for gesture, shape in zip(Gesture, shapes, strict=True)
    }


def test_taught_shapes_are_read_and_others_are_no_throw():
    taught = teach(lesson("pointing", "thumbs-up", "open"))
    calls = [
        read_as(taught, examples(shape, seed=9)[0]) for shape in ("pointing", "thumbs-up", "open", "scissors")
    ]
    assert calls == [*Gesture, None]


def test_two_shapes_that_look_alike_are_refused_by_name():
    with pytest.raises(CannotTeach, match="rock and scissors look too much alike") as refusal:
        teach(lesson("pointing", "open", "pointing"))
    assert refusal.value.gestures == (Gesture.ROCK, Gesture.SCISSORS)


@pytest.mark.parametrize(
    "seen", [[], examples("open", 2), [[0.5]] * 8, [[float("nan")] * len(examples("open")[0])] * 8]
)
def test_a_shape_that_was_hardly_seen_is_asked_for_again(seen):
    with pytest.raises(CannotTeach, match="paper was not seen for long enough") as refusal:
        teach(lesson("pointing", "open", "rock") | {Gesture.PAPER: seen})
    assert refusal.value.gestures == (Gesture.PAPER,)


def test_a_long_lesson_keeps_few_examples():
    assert {len(rows) for rows in teach(lesson("pointing", "open", "rock", count=200)).values()} == {
        MAX_EXAMPLES
    }


@given(st.integers(0, 1000), st.floats(0.1, 100))
def test_features_ignore_place_size_turn_and_mirror(seed, scale):
    rng = np.random.default_rng(seed)
    turn_or_mirror, _ = np.linalg.qr(rng.normal(size=(3, 3)))
    joints = joints_cm("scissors", "scissors", 0)
    moved = joints @ turn_or_mirror * scale + rng.normal(0, 300, 3)
    assert pose_features(moved) == pytest.approx(pose_features(joints), abs=1e-3)


def test_features_mean_what_they_meant_when_profiles_were_saved():
    assert pose_features(joints_cm("scissors", "scissors", 0))[::3].tolist() == pytest.approx(
        [0.96, 0.89, 0.88, 0.28, 0.90, 1.27, 0.59, 1.15, 0.15, -0.99], abs=0.01
    )


def test_shapes_taught_from_real_photos_are_read_on_other_people(real_hands):
    poses = features_by_pose(real_hands, tuple(TAUGHT))
    tally = measure(poses, lessons=20)
    assert tally["right"] / (tally["right"] + tally["wrong"] + tally["unread"]) >= 0.95


NO_THROW, SURE_ROCK = np.array([[0.02, 0.08, 0, 0.9], [0.99, 0.01, 0, 0]], np.float32)


def test_one_lesson_makes_a_habit_of_a_shape_that_was_no_throw_and_of_no_other():
    habits = with_lesson({}, Gesture.PAPER, examples("pointing"))
    assert with_habits(habits, examples("pointing", seed=9)[0], NO_THROW)[1] > 0.98
    assert with_habits(habits, examples("rock")[0], SURE_ROCK) is SURE_ROCK


def test_it_takes_two_lessons_to_overturn_a_clear_call_and_one_to_take_them_back():
    pose, once = examples("pointing", seed=9)[0], with_lesson({}, Gesture.PAPER, examples("pointing"))
    twice = with_lesson(once, Gesture.PAPER, examples("pointing", seed=1))
    assert 0.5 < with_habits(once, pose, SURE_ROCK)[1] < 0.6 < 0.9 < with_habits(twice, pose, SURE_ROCK)[1]
    assert list(with_lesson(twice, Gesture.ROCK, [pose])) == [Gesture.ROCK]
