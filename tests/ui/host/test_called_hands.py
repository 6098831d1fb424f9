"""What the GM makes of a call teaches that person's way of making the shape."""

import pytest

from calibration.profile import Profile, load_profile
from game.core.gestures import Gesture
from game.core.observations import Coverage, Reason
from tests.game.playing import playing
from ui.host.called_hands import CalledHands
from ui.host.camera import Camera
from vision.core.calls import Call, RgbImage

ROCK, PAPER, SCISSORS = Gesture
POSE, FRAME = [0.5, 0.25], RgbImage((1, 1), b"rgb")


def called(gesture=None, reason=Reason.SETTLED, guess=None):
    return Call(gesture, 0.9, reason, FRAME, guess=guess, poses=(POSE,))


@pytest.fixture
def throw(tmp_path):
    def make(call):
        cast = ("hero Ann 2/2/1", "player Sam plays Ann", "foe Imp 2/2/2", "conflict Ann vs Imp")
        referee = playing(*cast, "lock Imp rock")
        hands = CalledHands(referee, Camera(Profile(), tmp_path / "camera.json"))
        referee.observe(Coverage(("Ann",)))
        referee.run("count")
        referee.wait(3)
        hands.report("Ann", call)
        return referee, hands, lambda name="Sam": load_profile(tmp_path / "camera.json").ways_of(name).habits

    return make


@pytest.mark.parametrize(
    ("call", "lines", "learnt"),
    [
        (called(None, Reason.UNCLEAR, PAPER), [], []),
        (called(None, Reason.UNCLEAR, PAPER), ["accept"], [PAPER]),
        (called(None, Reason.UNCLEAR, PAPER), ["accept", "undo"], []),
        (called(None, Reason.UNCLEAR, PAPER), ["accept", "undo", "redo"], [PAPER]),
        (called(None, Reason.UNCLEAR, PAPER), ["accept", "undo", "throw s r"], []),
        (called(None, Reason.UNCLEAR, PAPER), ["accept", "say Hah", "undo"], [PAPER]),
        (called(None, Reason.UNCLEAR, PAPER), ["accept", "throw s r", "undo"], [PAPER]),
        (called(None, Reason.UNCLEAR, PAPER), ["accept", "correct Ann scissors"], [SCISSORS]),
        (called(None, Reason.UNCLEAR, PAPER), ["lock Ann paper", "throw"], []),
        (called(None, Reason.NO_THROW), ["saw left scissors"], [SCISSORS]),
        (called(None, Reason.IDLE, PAPER), ["saw left scissors"], []),  # it may have been their other hand
        (called(PAPER), [], []),
        (called(PAPER), ["correct Ann scissors"], [SCISSORS]),
        (called(PAPER), ["correct Ann scissors", "correct Ann paper"], []),
        (called(PAPER), ["correct Ann scissors", "undo", "redo"], [SCISSORS]),
        (called(ROCK), ["correct Ann paper"], []),  # a fist that had yet to open
    ],
)
def test_what_is_learnt(throw, call, lines, learnt):
    referee, _, habits = throw(call)
    for line in lines:
        referee.run(line)
    assert habits() == {shape: [POSE] for shape in learnt}


def test_a_lesson_goes_to_a_person_who_was_renamed_while_their_hand_waited(throw):
    referee, _, habits = throw(called(None, Reason.UNCLEAR, PAPER))
    referee.run("player Sam renamed Kit")
    referee.run("accept")
    assert (habits("Sam"), habits("Kit")) == ({}, {PAPER: [POSE]})


def test_a_freeze_frame_is_there_only_from_the_reveal_until_it_is_undone(throw):
    referee, hands, _ = throw(called(None, Reason.UNCLEAR, PAPER))
    assert hands.evidence == {}
    referee.run("accept")
    assert hands.evidence == {"Ann": FRAME}
    referee.run("undo")
    assert hands.evidence == {}


def test_a_wind_up_is_offered_and_teaches_nothing(throw):
    referee, hands, habits = throw(called(ROCK))
    hands.revise("Ann", called(PAPER))
    referee.run("accept")
    assert (referee.view.reveal[0].sides[0].gesture, habits()) == (PAPER, {})


def test_the_gms_hand_is_learnt_too():
    referee = playing("hero Ann 2/2/1", "foe Imp 2/2/2", "conflict Ann vs Imp", "lock Ann rock")
    camera = Camera(Profile())
    hands = CalledHands(referee, camera)
    referee.observe(Coverage(("Imp",)))
    referee.run("count")
    referee.wait(3)
    hands.report("Imp", called(None, Reason.UNCLEAR, PAPER))
    referee.run("accept")
    assert camera.profile.ways_of("GM").habits == {PAPER: [POSE]}
