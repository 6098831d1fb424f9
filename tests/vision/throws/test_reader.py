from itertools import islice

import cv2
import numpy as np
import pytest

from game.core.gestures import Gesture
from game.core.observations import Reason
from tests.vision.stills import still
from vision.capture.recording import Recording
from vision.core.calls import Call
from vision.core.frame import Frame
from vision.core.seats import PictureBox, Seat, grid
from vision.inference.stills import find_hands
from vision.inference.taught import teach
from vision.throws.calling import with_lateness
from vision.throws.reader import Reader

# Whole scenes: a video's name, and a moment in it.
FISTS = ("practice", 7.5)
PAPERS = ("practice", 11.5)
SCISSORS = ("practice", 15.5)
NOBODY = ("empty-table", 1.0)


def show(reader, *cuts, until_s=2.0, fps=30):
    """Each cut is a picture and the time from which it is shown. The beat is at 1 s."""
    reader.expect(1.0)
    for time_s in np.arange(0, until_s, 1 / fps):
        picture, from_s = [cut for cut in cuts if cut[1] <= time_s][-1]
        if isinstance(picture, tuple):
            # A video goes on from a cut, since a picture that stops dead is a gap.
            picture = np.roll(still(*picture), round(2 * np.sin(12 * time_s)) if from_s else 0, axis=1)
        if reading := reader.see(Frame(picture, time_s)):
            return reading
    return reader.finish()


def gestures(reading):
    return [call.gesture for call in reading.calls.values()]


@pytest.fixture
def reader():
    return Reader(grid(2, 1))


def test_a_fist_that_opens_within_the_punctual_time_is_not_a_rock(reader):
    assert gestures(show(reader, (FISTS, 0), (SCISSORS, 1.25))) == ["scissors", "scissors"]


def test_a_fist_that_never_moves_is_a_rock(reader):
    assert gestures(show(reader, (FISTS, 0))) == ["rock", "rock"]


def test_a_hand_that_leaves_before_the_beat_is_no_hand(reader):
    calls = show(reader, (FISTS, 0), (NOBODY, 0.9)).calls
    assert (calls[0].gesture, calls[0].reason) == (None, Reason.NO_HAND)
    assert calls[1].gesture is None  # though the models take the mug there for a fist


def test_letting_go_of_a_throw_does_not_change_it(reader):
    assert gestures(show(reader, (FISTS, 0), (PAPERS, 1.0), (FISTS, 1.25))) == ["paper", "paper"]


def test_a_resting_hand_does_not_stand_in_for_a_thrower_who_cannot_be_read():
    resting = still("onto-palm", 3.5).copy()
    palm = min((h for h in find_hands(resting) if h.gesture == "paper"), key=lambda hand: hand.wrist)
    x, y = round(palm.region.x), round(palm.region.y)
    resting[: y - 25, :400] = 90
    mitten = [cv2.circle(resting.copy(), (x, y - lift), 40, (200, 60, 0), -1) for lift in (150, 100, 60)]
    pumps = [(mitten[n % 2], n / 4) for n in range(4)]
    assert gestures(show(Reader(grid(2, 1)[:1]), *pumps, (mitten[2], 1.0))) == [None]


def test_a_hand_that_keeps_pumping_is_not_called(reader, samples):
    one_pump = list(islice(Recording(samples / "practice.mp4").frames(lambda time_s: time_s > 5.49), 15))
    pumps = [(one_pump[n % 15].bgr, n / 30) for n in range(60)]
    reading = show(reader, *pumps)
    assert gestures(reading) == [None, None]
    assert {call.reason for call in reading.calls.values()} <= {Reason.MOVING, Reason.UNCLEAR}
    assert reading.decided_s < 2


def test_a_slow_camera_is_read_too(reader):
    assert gestures(show(reader, (FISTS, 0), (PAPERS, 1.0), fps=6)) == ["paper", "paper"]


def test_a_change_of_resolution_in_a_countdown_is_survived(reader):
    smaller = np.ascontiguousarray(still(*SCISSORS)[::2, ::2])
    assert gestures(show(reader, (FISTS, 0), (smaller, 0.9))) == ["scissors", "scissors"]


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900, 3), (360, 640, 3)])
def test_a_black_or_tiny_picture_holds_no_hand(reader, shape):
    calls = show(reader, (np.zeros(shape, np.uint8), 0), fps=10).calls
    assert [call.reason for call in calls.values()] == [Reason.NO_HAND] * 2


def test_an_open_hand_lying_in_the_seat_is_no_throw():
    below_the_thrower = Seat(PictureBox(0, 0.68, 0.5, 1))
    call = show(Reader([below_the_thrower]), (("spare-hand", 3.5), 0)).calls[0]
    assert (call.gesture, call.reason) == (None, Reason.IDLE)


def test_frames_that_end_before_the_beat_give_no_picture(reader):
    calls = show(reader, (FISTS, 0), until_s=0.8).calls
    assert [call.reason for call in calls.values()] == [Reason.NO_PICTURE] * 2
    assert reader.finish() is None


def test_only_the_seats_that_throw_are_read(reader):
    reader.expect(0.0, [1])
    reading = next(filter(None, (reader.see(Frame(still(*SCISSORS), n / 30)) for n in range(30))))
    assert {seat: call.gesture for seat, call in reading.calls.items()} == {1: "scissors"}


def test_a_cancelled_beat_is_never_answered(reader):
    reader.expect(0.0)
    reader.cancel()
    assert not any(reader.see(Frame(still(*FISTS), n / 10)) for n in range(12))
    assert reader.finish() is None


def test_between_throws_each_seat_is_refreshed_twice_a_second_from_few_frames(reader, samples):
    times_s = []
    for frame in Recording(samples / "practice.mp4").frames(reader.wants):
        if frame.time_s > 3:
            break
        reader.see(frame)
        times_s.append(frame.time_s)
        seen = {seat: (hand.gesture, hand.time_s) for seat, hand in reader.sightings.items()}
        assert seen == dict.fromkeys((0, 1), ("paper", frame.time_s))
    assert all(0.4 < gap_s <= 0.5 for gap_s in np.diff(times_s))
    for time_s in (3.5, 4.0):
        reader.see(Frame(still(*NOBODY), time_s))
    assert reader.sightings == {}


def test_a_seat_with_its_own_shapes_is_read_by_them_and_its_neighbour_is_not():
    def left_hand(scene):
        return [min(find_hands(still(*scene)), key=lambda hand: hand.wrist).features] * 3

    thumbs_up = ("no-throw", 3.5)
    examples = {
        Gesture.ROCK: left_hand(FISTS),
        Gesture.PAPER: left_hand(SCISSORS),
        Gesture.SCISSORS: left_hand(thumbs_up),
    }
    left, right = grid(2, 1)
    seats = [Seat(left.box, teach(examples)), right]
    thrown = [
        gestures(show(Reader(seats), (FISTS, 0), (scene, 1.0))) for scene in (thumbs_up, SCISSORS, PAPERS)
    ]
    assert thrown == [["scissors", "paper"], ["paper", "scissors"], [None, "paper"]]


@pytest.mark.parametrize(
    ("landings_s", "late_by_s"),
    [
        ([0.0, 0.2], [None, None]),
        ([0.0, 0.5], [None, 0.5]),
        ([-0.4, 0.1], [None, None]),  # the other was early
        ([0.5, 0.55], [None, None]),  # the whole table was slow
        ([0.0, 0.0, 0.0, 0.5, 0.5], [None, None, None, 0.5, 0.5]),
        ([0.6], [None]),
    ],
)
def test_late_means_clearly_after_the_others(landings_s, late_by_s):
    calls = {n: Call(Gesture.ROCK, 1, Reason.SETTLED, landed_s=8 + s) for n, s in enumerate(landings_s)}
    assert [call.late_by_s for call in with_lateness(calls, dict.fromkeys(calls, 8)).values()] == late_by_s
