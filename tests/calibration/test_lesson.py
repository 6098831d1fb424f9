from calibration.lesson import Lesson
from game.core.gestures import Gesture
from tests.calibration.hands import hand, snapshot
from vision.core.seats import PictureBox
from vision.inference.features import FEATURE_COUNT

LEFT = PictureBox(0, 0, 0.5, 1)


def show(lesson, pose, x=0.2):
    """The first half second still shows the hand that pressed the key."""
    lesson.start(0)
    for step in range(30):
        features = [pose + step / 1000 if step > 1 else 9.0] * FEATURE_COUNT
        lesson.see(step * 0.3, snapshot(hand(x, features=features), time_s=step * 0.3))


def test_two_shapes_alike_are_refused_and_only_they_are_asked_for_again():
    lesson = Lesson(LEFT)
    for pose in (0.0, 1.0, 1.0):
        show(lesson, pose)
    assert (lesson.taught, lesson.asked) == (None, Gesture.PAPER)
    assert "paper and scissors" in lesson.trouble
    for pose in (1.0, 2.0):
        show(lesson, pose)
    assert [{round(example[0]) for example in lesson.taught[shape]} for shape in Gesture] == [{0}, {1}, {2}]


def test_a_neighbours_hand_teaches_nothing():
    lesson = Lesson(LEFT)
    show(lesson, 0.0, x=0.8)
    assert (lesson.asked, lesson.watching) == (Gesture.ROCK, False)
    assert "No hand" in lesson.trouble
