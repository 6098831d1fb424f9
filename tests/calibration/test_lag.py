import pytest

from calibration.lag import LagLearner
from calibration.profile import Profile
from game.core.gestures import Gesture
from game.core.observations import Reason
from vision.core.calls import Call, Reading


def lags_after(guest_late_s, profile=None, *, counted=True):
    learner, profile = LagLearner(), profile or Profile()
    for late_s in guest_late_s:
        calls = {n: Call(Gesture.ROCK, 1, Reason.SETTLED, landed_s=10 + s) for n, s in enumerate((0, late_s))}
        profile = learner.after(Reading(10, 11, calls, counted), profile)
    return [seat.lag_s for seat in profile.reader_seats()]


@pytest.mark.parametrize("counted", [True, False])
@pytest.mark.parametrize(
    ("late_s", "lag_s"),
    [
        ([0.6, 0.6], 0),  # too few to tell
        ([0.6, 0.7, 0.62], 0.62),
        ([0, 0.9, 0.05], 0),  # one fumble
        ([0.15, 0.15, 0.15], 0),
        ([1.6, 1.6, 1.6], 1.0),
        ([0.6, 0.6, 0.6, 0, 0, 0], 0),  # the connection got better
    ],
)
def test_a_seat_learns_its_own_lag_in_play(late_s, lag_s, counted):
    assert lags_after(late_s, counted=counted) == [0, lag_s]


def test_the_room_and_a_seat_together_lag_by_a_second_at_most():
    assert lags_after([0.9] * 3, Profile(lag_s=0.3)) == [0, 0.7]
