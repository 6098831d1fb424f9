import cv2
import numpy as np
import pytest

from vision.core.frame import Frame
from vision.core.seats import Box
from vision.tracking.motion import Motion

WHOLE = Box(0, 0, 1, 1)


def room(seed=0):
    return cv2.resize(np.random.default_rng(seed).integers(90, 200, (9, 16, 3), np.uint8), (640, 360))


def motion_of(*pictures):
    motion = Motion()
    for number, bgr in enumerate(pictures):
        motion.add(Frame(bgr, number / 10))
    return motion


def test_what_moved_is_framed_and_only_in_its_own_seat():
    motion = motion_of(room(), cv2.circle(room(), (480, 100), 30, (0, 0, 0), -1))
    moved = motion.region(Box(0.5, 0, 1, 1), since_s=0)
    assert (moved.x, moved.y, moved.side) == pytest.approx((480, 100, 65), abs=6)
    assert motion.region(Box(0, 0, 0.5, 1), since_s=0) is None


def test_noise_and_a_change_of_exposure_are_not_motion():
    grain = np.random.default_rng(1).normal(0, 5, (360, 640, 3))
    assert motion_of(room(), (room() * 0.8 + grain).astype(np.uint8)).region(WHOLE, since_s=0) is None


def test_a_bumped_camera_is_motion_everywhere():
    assert motion_of(room(0), room(1)).region(WHOLE, since_s=0).side > 550


def test_a_hand_is_expected_at_the_end_of_an_arm_pointing_along_it():
    arm = cv2.rectangle(room(), (0, 160), (300, 210), (10, 10, 10), -1)
    tip = max(motion_of(*[room()] * 5, arm).limb_ends(WHOLE, since_s=0), key=lambda end: end.x)
    assert (tip.x, tip.y) == pytest.approx((275, 185), abs=6)
    assert tip.turn_rad == pytest.approx(np.pi / 2, abs=0.1)
