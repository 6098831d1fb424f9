from itertools import permutations

import pytest

from calibration.profile import PlayerSeat, Profile
from calibration.raised_hands import RaisedHands
from calibration.seating import seated
from game.core.gestures import Gesture
from tests.calibration.hands import hand, snapshot
from vision.core.seats import grid

SIZE_WH = (1280, 720)
SEVEN = {"GM": (0.5, 0.25), **{name: (0.08 + n / 6, 0.7) for n, name in enumerate("ABCDEF")}}


def watched(*looks):
    raised = RaisedHands()
    for number, hands in enumerate(looks):
        raised.see(snapshot(*hands, time_s=number * 2.5))
    return raised


def palm(x):
    return hand(x, gesture=Gesture.PAPER)


def test_only_an_open_hand_that_stays_counts_and_it_may_then_be_lowered():
    held = [(palm(0.2), hand(0.5, gesture=Gesture.ROCK), palm(x)) for x in (0.6, 0.75, 0.9)]
    assert [each.seen.wrist for each in watched(*held, *[()] * 20).hands] == [(0.2, 0.5)]


def test_a_hand_at_its_owners_place_is_not_free():
    ann = PlayerSeat(grid(1, 1)[0].box, "Ann", wrist=(0.22, 0.5))
    raised = watched(*[(palm(0.2), palm(0.3), palm(0.7))] * 3)
    assert [each.seen.wrist[0] for each in raised.free((ann,))] == [0.3, 0.7]


@pytest.mark.parametrize("order", list(permutations(SEVEN))[::700])
def test_a_gm_and_six_players_get_a_seat_each_in_any_order(order):
    profile = Profile(seats=tuple(PlayerSeat(each.box, "Last week") for each in grid(3, 1)))
    for name in order:
        profile = seated(profile, name, SEVEN[name], SEVEN, SIZE_WH)
    assert len(profile.seats) == 7
    for name, wrist in SEVEN.items():
        assert [seat.player for seat in profile.seats if seat.box.holds(*wrist)] == [name]


def test_seats_that_were_placed_by_hand_stay_but_for_the_one_that_is_shared():
    ann, bo = (PlayerSeat(each.box, name) for each, name in zip(grid(2, 1), ("Ann", "Bo"), strict=True))
    seats = seated(Profile(seats=(ann, bo)), "Cy", (0.95, 0.5), ["Ann", "Bo"], SIZE_WH).seats
    assert [(seat.player, seat.box.x0) for seat in seats] == [("Ann", 0), ("Bo", 0.5), ("Cy", 0.85)]
