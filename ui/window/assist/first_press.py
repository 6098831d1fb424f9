"""Turning scanning on from the first screen with the switch alone: by holding it, or pressing five times."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event

from ui.window.assist.switches import is_press, switch_of
from ui.window.pages import switch_menu
from ui.window.pages.start_screen import StartScreen
from ui.window.shell.keys import Key
from ui.window.shell.shell import Shell

_HOLD_S = 2.0
_PRESSES = 5
_MOST_GAP_S = 3.0
_STEERING_S = 30.0  # after another key, for which its user is taken to be still there


class FirstPress:
    """On the first screen a press counts when it is let go, so that a hold chooses nothing."""

    def __init__(self, app: Shell, handle: Callable[[Event], None]) -> None:
        self._app, self._handle = app, handle
        self._first: Event | None = None
        self._down = False  # the first press has not been let go
        self._held_back: list[Event] = []  # that press, and the character that it typed
        self._presses, self._pressed_s, self._throws = 0, 0.0, 0
        self._other_key_s = -math.inf

    def take(self, event: Event) -> bool:
        """Whether the event has been dealt with."""
        app, switch = self._app, switch_of(self._app, event)
        same = switch and self._first and switch is switch_of(app, self._first)
        if self._down and event.type == pygame.TEXTINPUT:
            self._held_back += [event] if len(self._held_back) == 1 else []
            return True
        if self._down and same:
            if not is_press(event):
                self._let_go()
            return True
        if not is_press(event):
            return False
        self._let_go()
        if not switch:
            self._other_key_s = app.clock()
        if switch and isinstance(app.screen, StartScreen) and app.devices.settings.switches != "scan":
            self._first, self._held_back, self._down = event, [event], True
            self._presses = 0 if self._steered() else 1
            self._pressed_s, self._throws = app.clock(), app.referee.view.throws
            return True
        if same and self._keeps_pressing():
            self._presses, self._pressed_s = self._presses + 1, app.clock()
        else:
            self._presses = 0
        if enough := self._presses == _PRESSES:
            app.drop_text = True
            self._turn_on()
        return enough

    def update(self) -> None:
        if self._held_back and self._app.clock() - self._pressed_s >= _HOLD_S:
            self._held_back = []
            self._turn_on()

    def _let_go(self) -> None:
        held_back, self._held_back, self._down = self._held_back, [], False
        for event in held_back:
            self._handle(event)

    def _steered(self) -> bool:
        """Whoever just moved off the first choice has more than a switch, and means each Enter."""
        return self._app.screen.focus > 0 and self._app.clock() - self._other_key_s < _STEERING_S

    def _keeps_pressing(self) -> bool:
        """Presses that play the game, or come slowly, are no call for help."""
        app = self._app
        playing = app.referee.round.choosing or app.referee.view.throws != self._throws
        in_time = app.clock() - self._pressed_s <= _MOST_GAP_S
        return self._presses > 0 and in_time and not playing and app.devices.settings.switches == "off"

    def _turn_on(self) -> None:
        """A switch that sends the go key changes places with the switch key."""
        app, first, self._presses = self._app, self._first, 0
        keys = app.devices.settings.keys
        if first and first.type == pygame.KEYDOWN:
            keys = app.devices.keymap.rebound(Key.SWITCH, first.scancode)
        app.attempt(partial(app.devices.change, switches="scan", my_input="switch", keys=keys))
        app.show(partial(switch_menu.switches, app))
