import cv2
import numpy as np
import pytest

from calibration.advice import Code, Problem, find_problems
from tests.calibration.hands import hand, snapshot
from vision.capture.recording import Recording
from vision.core.frame import Frame
from vision.core.seats import grid
from vision.tracking.survey import take_snapshot

HALVES = [seat.box for seat in grid(2, 1)]


@pytest.fixture(scope="module")
def open_hands(samples):
    return next(Recording(samples / "practice.mp4").frames(lambda time_s: time_s >= 2)).bgr


def on_the_right(change):
    return lambda bgr: np.hstack([bgr[:, : bgr.shape[1] // 2], change(bgr)[:, bgr.shape[1] // 2 :]])


def before_a_window(bgr):
    [box] = [hand.box for hand in take_snapshot(Frame(bgr, 0)).hands if hand.wrist[0] > 0.5]
    x0, y0, x1, y1 = (np.array(box) + np.array([-0.02, -0.04, 0.02, 0.04])) * (bgr.shape[1::-1] * 2)
    inside = np.s_[int(y0) : int(y1), int(x0) : int(x1)]
    lit = np.full_like(bgr, 250)
    lit[inside] = bgr[inside] // 2
    return lit


def fingertips_lost(bgr):
    top = max(hand.box.y0 for hand in take_snapshot(Frame(bgr, 0)).hands) + 0.02
    return bgr[int(top * len(bgr)) :]


@pytest.mark.parametrize(
    ("spoil", "problems"),
    [
        (lambda bgr: bgr, []),
        (on_the_right(lambda bgr: bgr // 5), [Problem(Code.TOO_DARK, 1)]),
        (on_the_right(lambda bgr: cv2.GaussianBlur(bgr, (0, 0), len(bgr) / 150)), [Problem(Code.BLURRED, 1)]),
        (on_the_right(before_a_window), [Problem(Code.BACKLIT, 1)]),
        (on_the_right(lambda bgr: np.full_like(bgr, 128)), [Problem(Code.NO_HANDS, 1)]),
        (lambda bgr: cv2.resize(bgr, (256, 144), interpolation=cv2.INTER_AREA), [Problem(Code.TOO_FAR)]),
        (fingertips_lost, [Problem(Code.CUT_OFF)]),
    ],
    ids=["good", "dark", "blurred", "backlit", "empty", "far", "cut off"],
)
def test_each_fault_in_a_picture_gets_its_own_advice(open_hands, spoil, problems):
    assert find_problems([take_snapshot(Frame(spoil(open_hands), 0))], HALVES, 30) == problems


@pytest.mark.parametrize(("fps", "problems"), [(7, [Problem(Code.SLOW_CAMERA)]), (15, []), (0, [])])
def test_a_slow_camera(fps, problems):
    assert find_problems([snapshot(hand(0.2), hand(0.8))], HALVES, fps) == problems
