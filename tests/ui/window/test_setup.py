"""The guided set-up, walked with posted keys and a rendered video as the camera."""

import time
from contextlib import ExitStack, closing
from unittest.mock import patch

import pygame
import pytest

from calibration.profile import FILE_NAME, HALVES, load_profile
from game.referee.countdown import Countdown
from tests.ui.window.driving import VIDEO_PATIENCE_S, small_video_steps
from ui.audio.reading import spoken
from ui.host.host import Host
from ui.host.opening import open_referee
from ui.window.launch import open_app, open_devices, room_camera
from ui.window.setup import light_screen, seats_screen
from ui.window.setup.marks import rect_of
from ui.window.setup.screen import SetupScreen
from vision.capture.source import Source
from vision.core.seats import PictureBox


class Walk:
    def __init__(self, app, home):
        self.app, self._home = app, home

    @property
    def saved(self):
        return load_profile(self._home / FILE_NAME)

    @property
    def notes(self):
        return " ".join(note.name for note in self.app.screen.notes())

    def post(self, kind, **fields):
        """The video stands still meanwhile, so that slow frames do not use up its open hands."""
        pygame.event.post(pygame.Event(kind, fields))
        with patch("vision.process.supervisor.FILE_STEP_S", 0.0):
            self.app.step()

    def press(self, *keys):
        for key in keys:
            self.post(pygame.KEYDOWN, key=key, scancode=0, mod=0)

    def choose(self, label):
        for _ in self.app.screen.buttons:
            if self.app.screen.focused.name != label:
                self.press(pygame.K_TAB)
                assert spoken(self.app.screen.focused) in self.app.devices.speech.last
        assert self.app.screen.focused.name == label
        self.press(pygame.K_RETURN)

    def answer(self, text):
        self.press(pygame.K_LSHIFT)
        self.post(pygame.TEXTINPUT, text=text)
        self.press(pygame.K_RETURN)

    def until(self, done):
        deadline_s = time.perf_counter() + VIDEO_PATIENCE_S
        while not done():
            assert time.perf_counter() < deadline_s, self.app.screen.introduction()
            self.app.step()
            time.sleep(0.002)


@pytest.fixture
def walk(home):
    def start(source):
        devices = opened.enter_context(open_devices())
        devices.speech.mode = "off"
        referee = opened.enter_context(closing(open_referee(None, keep=False)))
        app = opened.enter_context(open_app(devices, Host(referee), room_camera(devices)))
        app.camera.start(source)
        app.open(SetupScreen(app))
        setup = Walk(app, home)
        setup.until(lambda: not app.camera.starting)  # or that news might come with any key
        return setup

    with ExitStack() as opened:
        opened.enter_context(small_video_steps())
        yield start


def test_seats_light_and_practice_by_keyboard(walk, samples, monkeypatch):
    monkeypatch.setattr(seats_screen, "SNAPSHOTS", 3)
    monkeypatch.setattr(light_screen, "SNAPSHOTS", 2)
    setup = walk(Source(str(samples / "practice.mp4"), speed=10))
    app, supervisor = setup.app, setup.app.camera.supervisor
    setup.choose("Next")
    setup.choose("Find the seats")
    setup.until(lambda: "Found 2 seats" in setup.notes)
    setup.choose("Next")
    setup.until(lambda: "looks good" in setup.notes)
    setup.choose("Next")

    # The video cannot hear our count, so the count is set 0.3 s ahead of its throws.
    for shape, lands_s in (("rock", 7), ("paper", 11), ("scissors", 15)):
        assert shape in app.screen.title()

        def starting(now_s, pace, _, at_s=lands_s - 0.3):
            return Countdown(now_s + at_s - app.watch._camera_s, pace.interval_s, pace.words)

        monkeypatch.setattr(Countdown, "starting", starting)
        setup.choose("Count down")
        setup.until(lambda: not supervisor.expecting)
    assert setup.notes == "Read in every seat: rock, paper, scissors."
    setup.choose("Finish")
    assert app.screen is app.table
    assert setup.saved.lag_s == pytest.approx(0.3, abs=0.1)
    assert setup.saved.camera == "", "a video is not remembered as the room's camera"


def test_with_no_camera_seats_are_made_claimed_and_moved_by_keys_and_mouse(walk):
    setup = walk(Source("no such camera"))
    app = setup.app
    app.devices.change(theme="contrast", text_percent=200)
    setup.choose("Next")
    setup.choose("Add a seat")
    setup.choose("Seat 1")
    setup.choose("Who sits here")
    setup.choose("Type a name")
    setup.answer("Zoë")
    setup.choose("Resize")
    setup.press(*[pygame.K_LEFT] * 4, *[pygame.K_UP] * 20, pygame.K_RETURN)
    setup.choose("Move")
    setup.press(pygame.K_DOWN, pygame.K_DOWN, pygame.K_ESCAPE, pygame.K_ESCAPE)

    def shown():
        [seat] = [seat for seat in setup.saved.seats if seat.player == "Zoë"]
        return setup.saved.shown(seat.box)

    assert shown() == pytest.approx(PictureBox(0, 0.05, 0.4, 0.55))
    picture = app.screen.picture_rect
    x, y = rect_of(shown(), picture).move(-3, -3).bottomright
    setup.post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=(x, y))
    setup.post(pygame.MOUSEBUTTONUP, button=pygame.BUTTON_LEFT, pos=(x + picture.width / 10, y))
    assert shown() == pytest.approx(PictureBox(0, 0.05, 0.5, 0.55), abs=0.005)

    arranged = setup.saved.seats
    setup.choose("Just left and right")
    assert setup.saved.seats == HALVES
    setup.choose("Bring the last seats back")
    assert setup.saved.seats == arranged

    setup.choose("Next")
    setup.choose("Next")
    setup.choose("Count down")
    assert (app.announcer.problem, app.camera.supervisor.expecting) == (True, False)
    setup.choose("Lag after the beat")
    setup.answer("soon")
    assert "whole number" in app.announcer.notice
    setup.press(*[pygame.K_BACKSPACE] * 4)
    setup.answer("120 ms")
    assert setup.saved.lag_s == 0.12
