"""Bringing a hand to a seat by ear."""

import pytest

from calibration.profile import PlayerSeat, Profile
from tests.ui.window.driving import DUEL, Window
from ui.window.pages import aim_screen
from ui.window.pages.aim_screen import IN_PLACE, NO_HAND, AimScreen, guide
from vision.core.seats import Box

SEAT = Box(0.5, 0.5, 1.0, 1.0)


def at(x, y):
    return Box(x, y, x, y)


@pytest.mark.parametrize(
    ("hands", "words"),
    [
        ([], NO_HAND),
        ([at(0.1, 0.1)], "Move right and down."),
        ([at(0.52, 0.75)], "Move right."),  # inside, with no room to pump
        ([at(0.75, 0.98)], "Move up."),
        ([at(0.1, 0.1), at(0.7, 0.8)], IN_PLACE),
    ],
)
def test_words_say_which_way(hands, words):
    assert guide(SEAT, hands).words == words


def test_the_tone_rises_all_the_way_in():
    nearness = [guide(SEAT, [at(x, 0.75)]).nearness for x in (0.0, 0.2, 0.4, 0.55, 0.7)]
    assert nearness == sorted(set(nearness))


@pytest.mark.parametrize(("mirror", "way"), [(True, "left"), (False, "right")])
def test_a_hand_in_a_rendered_video_is_led_to_a_seat(samples, monkeypatch, mirror, way):
    tones = []
    monkeypatch.setattr(aim_screen, "play_tone", tones.append)
    profile = Profile(mirror=mirror, seats=(PlayerSeat(Box(0.98, 0.0, 1.0, 1.0)),))
    with Window(video=samples / "duel.mp4", profile=profile, speed=1, size_wh=(640, 360)) as window:
        window.app.open(AimScreen(window.app))
        window.press("return")
        window.watch_until(
            lambda: window.wait(0.25) or any(line.startswith("Move") for line in window.spoken)
        )
        assert window.spoken[-1].startswith(f"Move {way}")
        assert tones


def test_in_play_each_hand_is_told_once_that_it_is_seen(samples):
    with Window(*DUEL, video=samples / "duel.mp4", speed=1, say_when_seen=True, hands_free=False) as window:
        window.watch_until(lambda: len(window.app.camera.supervisor.sightings) == 2)
        window.wait(0.5)
        assert sorted(line for line in window.spoken if "seen" in line) == [
            "Joe's hand is seen.",
            "Larry's hand is seen.",
        ]
