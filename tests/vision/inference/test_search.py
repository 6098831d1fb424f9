import cv2
import numpy as np
import pytest

from tests.vision.stills import still
from vision.inference.stills import find_hands


def left_to_right(bgr):
    return [
        hand.gesture for hand in sorted(find_hands(np.ascontiguousarray(bgr)), key=lambda hand: hand.wrist)
    ]


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda bgr: bgr, id="as rendered"),
        pytest.param(lambda bgr: bgr[::-1], id="upside down and mirrored"),
        pytest.param(lambda bgr: bgr // 7, id="dark"),
        pytest.param(lambda bgr: (bgr * (1, 0.3, 0.8)).astype(np.uint8), id="purple light"),
        pytest.param(lambda bgr: cv2.blur(bgr, (1, len(bgr) // 25)), id="blurred"),
        pytest.param(lambda bgr: cv2.resize(bgr, (3840, 2160)), id="4K"),
        pytest.param(lambda bgr: cv2.resize(bgr, (256, 144), interpolation=cv2.INTER_AREA), id="small"),
    ],
)
def test_both_hands_are_found_once_and_read(spoil):
    assert left_to_right(spoil(still("duel", 3.5))) == ["paper", "scissors"]


def test_a_whole_table_is_found_with_each_wrist_in_its_seat():
    hands = find_hands(still("six-seats", 3.5))
    seats = {int(hand.wrist[1] * 2) * 3 + int(hand.wrist[0] * 3): hand.gesture for hand in hands}
    assert len(hands) == 6
    assert [seats[n] for n in range(6)] == ["rock", "paper", "scissors", "scissors", "rock", "paper"]
    assert all(0 <= hand.box.x0 < hand.box.x1 <= 1 and 0 <= hand.box.y0 < hand.box.y1 <= 1 for hand in hands)


def test_thumbs_up_and_pointing_are_hands_but_no_throws():
    assert left_to_right(still("no-throw", 3.5)) == [None, "paper"]
    assert left_to_right(still("no-throw", 7.5)) == ["scissors", None]


def test_a_spectator_comes_after_the_players():
    assert [hand.gesture == "paper" for hand in find_hands(still("spectator", 3.5))] == [False, False, True]


def test_pictures_without_a_hand_hold_none():
    noise = np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8)
    for bgr in (still("empty-table", 1.0), noise, np.zeros((1, 1, 3), np.uint8)):
        assert find_hands(bgr) == []
