"""A gamepad that SDL itself simulates. Like a PS4's or a Switch's, its D-pad is buttons and it has no hat."""

import ctypes
import sys
from contextlib import contextmanager

import pygame

from game.core.nodes import Role
from tests.ui.window.driving import DUEL, Window

GAME_CONTROLLER, AXES, BUTTONS = 1, 6, 15
SMALL = {"size_wh": (640, 360), "motion": False}


class Pad:
    def __init__(self, window, sdl, stick):
        self._window, self._sdl, self._stick = window, sdl, stick

    def press(self, *names):
        for name in names:
            for down in (1, 0):
                self._sdl.SDL_JoystickSetVirtualButton(
                    self._stick, getattr(pygame, f"CONTROLLER_BUTTON_{name}"), down
                )
                self._window.app.step()

    def tilt(self, *values):
        for value in values:
            self._sdl.SDL_JoystickSetVirtualAxis(self._stick, pygame.CONTROLLER_AXIS_LEFTY, value)
            self._window.app.step()


@contextmanager
def plugged_into(window):
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    index = sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, AXES, BUTTONS, 0)
    try:
        stick = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
        window.app.step()
        yield Pad(window, sdl, stick)
    finally:
        sdl.SDL_JoystickDetachVirtual(index)


def test_the_d_pad_and_the_stick_each_move_one_choice_at_a_time():
    with Window(*DUEL, **SMALL) as window, plugged_into(window) as pad:
        pad.press("START", "DPAD_DOWN", "DPAD_DOWN", "DPAD_UP")
        assert window.app.screen.focus == 1
        pad.tilt(25_000, 19_000, 30_000, 0, 25_000)
        assert window.app.screen.focus == 3
        pad.press("B")
        assert window.app.at_table


def test_the_d_pad_locks_a_throw_and_down_leads_to_the_tables_buttons():
    with (
        Window(*DUEL, "input Larry gamepad", "lock Joe rock", **SMALL) as window,
        plugged_into(window) as pad,
    ):
        pad.press("DPAD_UP", "Y")
        window.wait(2.5, step_s=2.5)
        assert window.scores("Joe") == (0, 1, 2)
        pad.press(*["DPAD_DOWN"] * (window.labels.index("Undo") + 1), "A")
        assert window.scores("Joe") == (1, 1, 2)


def test_a_gamepad_types_on_the_keys_on_screen():
    with Window(**SMALL) as window, plugged_into(window) as pad:
        pad.press(*["DPAD_DOWN"] * (window.labels.index("New hero") + 1), "A")
        pad.press("DPAD_DOWN", "DPAD_RIGHT", "A", "A", "X", "DPAD_LEFT", "A")
        assert window.app.screen.page.find(Role.FIELD)[0].value == "Ba"
        pad.press("DPAD_UP", "A", "A")
        assert "Ba" in window.view.characters
