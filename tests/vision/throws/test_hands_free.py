import json

import pytest

from game.core.gestures import Gesture
from vision.capture.recording import Recording
from vision.core.calls import Sighting
from vision.core.seats import PictureBox, grid
from vision.throws.hands_free import HandsFree
from vision.throws.reader import Reader

ROCK, PAPER = Gesture.ROCK, Gesture.PAPER


def hand(gesture, time_s, y=0.4):
    return Sighting(PictureBox(0.2, y, 0.3, y + 0.1), gesture, time_s)


def starts_s(*throwers):
    """When it fires in six seconds, with each thrower looked at four times a second."""
    hands_free = HandsFree()
    return [
        tick / 60
        for tick in range(360)
        if hands_free.update(tick / 60, [thrower(tick // 15 / 4) for thrower in throwers]) == 1
    ]


def raises_at(start_s):
    return lambda time_s: hand(ROCK, time_s) if time_s >= start_s else None


def test_it_fires_once_a_second_after_the_last_fist_is_up():
    assert starts_s(raises_at(1), raises_at(2)) == [3]


def test_a_thrown_rock_counts_again_once_it_is_lifted():
    assert starts_s(lambda time_s: hand(ROCK, time_s, 0.6 if time_s < 2 else 0.3)) == [3]


@pytest.mark.parametrize(
    "other",
    [
        pytest.param(lambda t: None, id="absent"),
        pytest.param(lambda t: hand(PAPER, t), id="open hand"),
        pytest.param(lambda t: hand(ROCK, t), id="the rock just thrown"),
        pytest.param(lambda t: None if t == 1 else hand(ROCK, t), id="the same, missed for one look"),
        pytest.param(lambda t: hand(ROCK if t % 1.5 > 0.7 else PAPER, t), id="talking"),
        pytest.param(lambda t: hand(ROCK, t, 0.2 + t % 1 / 4), id="shaking a fist"),
        pytest.param(lambda t: hand(ROCK, 2) if t >= 2 else None, id="seen once"),
    ],
)
def test_it_does_not_fire_by_accident(other):
    assert starts_s(raises_at(1), other) == []


def test_nobody_starts_nothing():
    assert starts_s() == []


def test_from_pixels_it_waits_out_the_talk_and_fires_on_the_fists(samples):
    up_s, down_s = json.loads((samples / "hands-free.json").read_text(encoding="utf-8"))["fists_up"]
    reader, hands_free, fired_s = Reader(grid(2, 1)), HandsFree(), []
    for frame in Recording(samples / "hands-free.mp4").frames():
        if reader.wants(frame.time_s):
            reader.see(frame)
        if hands_free.update(frame.time_s, [reader.sightings.get(seat) for seat in (0, 1)]) == 1:
            fired_s.append(frame.time_s)
            break
    assert len(fired_s) == 1
    assert up_s < fired_s[0] < down_s
