import cv2
import numpy as np
import pytest

from vision.core.frame import Frame
from vision.core.seats import PictureBox
from vision.tracking.limbs import limb_ends
from vision.tracking.motion import Motion
from vision.tracking.steadying import whitened
from vision.tracking.trace import Channel, Outline, trace

WHOLE = PictureBox(0, 0, 1, 1)


def room(seed=0):
    return cv2.resize(np.random.default_rng(seed).integers(90, 200, (9, 16, 3), np.uint8), (640, 360))


def motion_of(*pictures):
    motion = Motion()
    for number, bgr in enumerate(pictures):
        motion.add(Frame(bgr, number / 10))
    return motion


def test_what_moved_is_framed_and_only_in_its_own_seat():
    motion = motion_of(room(), cv2.circle(room(), (480, 100), 30, (0, 0, 0), -1))
    moved = motion.region(PictureBox(0.5, 0, 1, 1), since_s=0)
    assert (moved.x, moved.y, moved.side) == pytest.approx((480, 100, 65), abs=6)
    assert motion.region(PictureBox(0, 0, 0.5, 1), since_s=0) is None


def test_noise_and_a_change_of_exposure_are_not_motion():
    grain = np.random.default_rng(1).normal(0, 5, (360, 640, 3))
    assert motion_of(room(), (room() * 0.8 + grain).astype(np.uint8)).region(WHOLE, since_s=0) is None


@pytest.mark.parametrize("shape", [(360, 1, 1), (1, 640, 1)])
def test_bands_of_flickering_light_are_not_motion_and_hide_none(shape):
    waves = np.linspace(0, 20, max(shape)).reshape(shape)
    banded = [(room() * (0.87 + 0.13 * np.sin(waves + 2 * n))).astype(np.uint8) for n in range(4)]
    assert motion_of(*banded).region(WHOLE, since_s=0) is None
    cv2.circle(banded[-1], (480, 100), 30, (0, 0, 0), -1)
    assert motion_of(*banded).region(WHOLE, since_s=0).side == pytest.approx(65, abs=8)


def test_a_camera_that_shakes_is_not_motion():
    wall = cv2.resize(np.random.default_rng(0).integers(40, 220, (24, 40, 3), np.uint8), (700, 420))
    shaken = motion_of(wall[:360, :640], wall[6:366, 8:648])
    assert shaken.moments[-1].changed[8:-8, 8:-8].mean() < 0.01
    assert shaken.moments[-1].shift == pytest.approx([-4, -3], abs=0.3)


def ball(x, y=100):
    return cv2.circle(room(), (x, y), 30, (0, 0, 0), -1)


@pytest.mark.parametrize("grain", [0, 3])
def test_a_picture_that_stops_dead_is_a_gap_until_it_moves_or_has_lasted(grain):
    rng, motion = np.random.default_rng(0), Motion()
    places = [100, 140, 140, 140, 200, *[200] * 10]
    pictures = [(ball(x) + rng.normal(0, grain, (360, 640, 1))).clip(0, 255).astype(np.uint8) for x in places]
    told = [motion.add(Frame(bgr, number * 0.11)) for number, bgr in enumerate(pictures)]
    assert told == [True, True, False, False, True, *[False] * 8, True, True]


def test_a_grey_card_is_a_gap_and_leaves_no_motion_behind():
    motion = motion_of(room(), np.full((360, 640, 3), 128, np.uint8), room())
    assert (len(motion.moments), motion.region(WHOLE, since_s=0)) == (2, None)


def test_a_hand_that_rests_has_none_of_the_motion_of_one_that_pumps_beside_it():
    motion = motion_of(
        *(cv2.circle(ball(300, 100 + 60 * (n % 2)), (400, 180), 30, (0,) * 3, -1) for n in range(12))
    )
    pumping, resting = (Outline(np.full((21, 2), at, np.float32), 50) for at in ((300, 160), (400, 180)))
    pumped, rested = trace(motion, pumping, WHOLE, [resting]), trace(motion, resting, WHOLE, [pumping])
    assert rested[:, [Channel.PALM_AWAY, Channel.NEAR]].max() < 0.05
    assert pumped[:, Channel.PALM_AWAY].max() > 0.5
    assert pumped[-1, Channel.SPEED_Y] > 0 > pumped[-3, Channel.SPEED_Y]


def test_another_picture_is_motion_everywhere():
    assert motion_of(room(0), room(1)).region(WHOLE, since_s=0).side > 550


def test_a_hand_is_expected_at_the_end_of_an_arm_pointing_along_it():
    arm = cv2.rectangle(room(), (0, 160), (300, 210), (10, 10, 10), -1)
    tip = max(limb_ends(motion_of(*[room()] * 5, arm), WHOLE, since_s=0), key=lambda end: end.x)
    assert (tip.x, tip.y) == pytest.approx((275, 185), abs=6)
    assert tip.turn_rad == pytest.approx(np.pi / 2, abs=0.1)


def test_mood_light_is_whitened_and_warm_light_is_left_alone():
    blue, warm = (cv2.multiply(room(), (*tint, 0)) for tint in ((1, 0.2, 0.35), (0.65, 0.85, 1)))
    assert whitened(blue).mean((0, 1)) == pytest.approx(room().mean((0, 1)), rel=0.25)
    assert whitened(warm) is warm
