"""Bringing a hand to a seat by ear."""

import pytest

from calibration.profile import PlayerSeat, Profile
from tests.ui.window.driving import DUEL, Window
from ui.window.pages import aim_screen
from ui.window.pages.aim_screen import IN_PLACE, NO_HAND, AimScreen, guide
from vision.core.seats import PictureBox

SEAT = PictureBox(0.5, 0.5, 1.0, 1.0)


def at(x, y):
    return PictureBox(x, y, x, y)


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


def test_hands_in_a_rendered_video_are_told_once_as_seen_and_led_to_a_seat(samples, monkeypatch):
    tones = []
    monkeypatch.setattr(aim_screen, "play_tone", tones.append)
    chosen = {"say_when_seen": True, "hands_free": False, "size_wh": (640, 360)}
    with Window(*DUEL, video=samples / "duel.mp4", speed=1, **chosen) as window:
        window.watch_until(lambda: len(window.app.camera.supervisor.sightings) == 2)
        window.wait(0.5)
        seen = sorted(line for line in window.spoken if "seen" in line)
        assert seen == ["Joe's hand is seen.", "Larry's hand is seen."]

        window.app.camera.profile = Profile(mirror=True, seats=(PlayerSeat(PictureBox(0.98, 0.0, 1.0, 1.0)),))
        window.app.open(AimScreen(window.app))
        window.press("return")
        window.watch_until(lambda: window.wait(0.25) or window.spoken[-1].startswith("Move"))
        assert window.spoken[-1].startswith("Move left")  # the picture's right is their left
        assert tones
