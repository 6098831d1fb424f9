import pytest

from calibration.practice import Practice
from game.gestures import Gesture
from vision.calls import Call, Reading, Reason

ROCK, PAPER, SCISSORS = Gesture


def throw(practice, shapes, late_s=0.0):
    calls = {seat: Call(shape, 1, Reason.SETTLED, landed_s=10 + late_s) for seat, shape in enumerate(shapes)}
    practice.record(10, Reading(10, 11, calls))


def test_each_shape_is_asked_for_once_and_then_those_that_were_missed():
    practice, asked = Practice([0, 1], 0), []
    for shapes in ([ROCK, ROCK], [PAPER, None], [SCISSORS, SCISSORS], [ROCK, PAPER]):
        asked.append(practice.asked)
        throw(practice, shapes)
    assert (asked, practice.asked) == ([ROCK, PAPER, SCISSORS, PAPER], None)


@pytest.mark.parametrize(
    ("late_s", "lag_s"), [([0.9, 0.2, 0.24], 0.24), ([0.02, -0.01, 0.03], 0), ([3, 3, 3], 0.8), ([0.3], 0.1)]
)
def test_the_lag_is_the_typical_landing(late_s, lag_s):
    practice = Practice([0], lag_s=0.1)
    for shape, late in zip(Gesture, late_s, strict=False):
        throw(practice, [shape], late)
    assert practice.lag_s == lag_s


def test_misread_hands_teach_no_lag():
    practice = Practice([0], 0)
    for _ in range(3):
        throw(practice, [None], 0.5)
    assert (practice.is_timed, practice.lag_s) == (False, 0)
