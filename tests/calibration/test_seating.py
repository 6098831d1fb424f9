from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.profile import PlayerSeat
from calibration.seating import SMALLEST_SEAT, find_seats, moved, reseat, resized, turned
from game.core.gestures import Gesture
from tests.calibration.hands import hand, snapshot
from vision.core.seats import PictureBox, grid

PLACES = [(x / 8, y / 4) for x in (1, 3, 5, 7) for y in (1, 3)]


@given(st.lists(st.sampled_from(PLACES), min_size=1, max_size=6, unique=True))
def test_every_hand_gets_a_seat_of_its_own_and_the_seats_fill_the_picture(wrists):
    seats = find_seats([snapshot(*(hand(*wrist) for wrist in wrists))] * 4)
    assert [sum(seat.holds(*wrist) for wrist in wrists) for seat in seats] == [1] * len(wrists)
    assert sum((seat.x1 - seat.x0) * (seat.y1 - seat.y0) for seat in seats) == pytest.approx(1)


def test_seats_come_in_reading_order():
    hands = [hand(x / 6, y / 4) for x in (5, 1, 3) for y in (3, 1)]
    assert find_seats([snapshot(*hands)] * 3) == [pytest.approx(seat.box, abs=0.001) for seat in grid(3, 2)]


def test_a_moving_hand_is_one_seat_and_a_passing_hand_none():
    looks = [snapshot(hand(0.3, 0.4 + 0.15 * (n % 2))) for n in range(10)]
    assert len(find_seats([*looks, snapshot(hand(0.3, 0.4), hand(0.9))])) == 1


def test_a_lamp_that_half_looks_like_a_fist_gets_no_seat():
    assert find_seats([snapshot(replace(hand(0.5, 0.2, Gesture.ROCK), presence=0.7))] * 8) == []


def test_a_spare_hand_gets_no_seat():
    shapes = [Gesture.ROCK, Gesture.PAPER] * 3
    spare = hand(0.25, 0.7, Gesture.ROCK)
    looks = [snapshot(hand(0.25, 0.5, shape), hand(0.75, 0.5, shape), spare) for shape in shapes]
    assert len(find_seats(looks, at_play=True)) == 2
    assert len(find_seats(looks)) == 3, "when each was asked for one hand, a still one is a player's too"


def test_players_keep_their_names_when_seats_are_found_again():
    old = [PlayerSeat(seat.box, name) for seat, name in zip(grid(2, 1), ["Ann", "Bo"], strict=True)]
    assert [seat.player for seat in reseat(old, [seat.box for seat in grid(3, 1)])] == ["Ann", "", "Bo"]


@given(st.lists(st.tuples(st.sampled_from([moved, resized]), st.floats(-2, 2), st.floats(-2, 2))))
def test_no_edit_loses_a_seat(edits):
    box = PictureBox(0, 0, 0.5, 1)
    for edit, across, down in edits:
        box = edit(box, across, down)
        assert 0 <= min(box) <= max(box) <= 1
        assert min(box.x1 - box.x0, box.y1 - box.y0) > SMALLEST_SEAT * 0.9


def test_the_left_half_turns_into_the_top_half():
    assert turned(PictureBox(0, 0, 0.5, 1)) == PictureBox(0, 0, 1, 0.5)
