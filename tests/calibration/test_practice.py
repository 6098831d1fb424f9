import pytest

from calibration.practice import Practice
from calibration.profile import Profile
from game.core.gestures import Gesture
from game.core.observations import Reason
from vision.capture.recording import Recording
from vision.core.calls import Call, Reading
from vision.core.seats import grid
from vision.throws.reader import Reader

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
    ("late_s", "lag_s"), [([0.9, 0.2, 0.24], 0.24), ([0.02, -0.01, 0.03], 0), ([3, 3, 3], 1.0), ([0.3], 0.1)]
)
def test_the_lag_is_the_typical_landing(late_s, lag_s):
    practice = Practice([0], lag_s=0.1)
    for shape, late in zip(Gesture, late_s, strict=False):
        throw(practice, [shape], late)
    assert practice.lag_s == lag_s


def test_a_guest_gets_a_lag_of_their_own_behind_the_room():
    practice = Practice([0, 1], 0)
    for shape in Gesture:
        calls = {n: Call(shape, 1, Reason.SETTLED, landed_s=10 + s) for n, s in enumerate((0.1, 0.8))}
        practice.record(10, Reading(10, 11, calls))
    profile = practice.applied_to(Profile())
    assert (profile.lag_s, [seat.lag_s for seat in profile.seats]) == (0.1, [0, 0.7])


def test_a_seat_whose_fist_had_yet_to_open_is_looked_at_later():
    practice = Practice([0, 1], 0)
    for shapes in ([ROCK, ROCK], [PAPER, ROCK], [SCISSORS, ROCK]):
        throw(practice, shapes)
    assert [seat.lag_s for seat in practice.applied_to(Profile()).seats] == [0, 0.6]


def test_misread_hands_teach_no_lag():
    practice = Practice([0], 0)
    for _ in range(3):
        throw(practice, [None], 0.5)
    assert (practice.is_timed, practice.lag_s) == (False, 0)


def test_a_lag_longer_than_the_reader_waits_is_still_learned_from_pixels(samples):
    lag_s, lands_s = 0.7, {ROCK: 7, PAPER: 11, SCISSORS: 15}
    practice, recording = Practice([0, 1], 0), Recording(samples / "practice.mp4")

    def read(beat_s):
        reader = Reader(grid(2, 1))
        reader.expect(beat_s)
        frames = recording.frames(lambda time_s: time_s > beat_s - 1.2 and reader.wants(time_s))
        return next(filter(None, map(reader.see, frames)))

    for _ in range(5):
        if practice.asked:
            beat_s = lands_s[practice.asked] - lag_s
            practice.record(beat_s, read(beat_s + practice.window_lag_s))
    assert practice.asked is None
    assert practice.lag_s == pytest.approx(lag_s, abs=0.1)
