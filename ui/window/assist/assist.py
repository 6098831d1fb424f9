"""Stands between the window's events and the front screen."""

from collections.abc import Callable

import pygame
from pygame import Event

from ui.window.assist import gamepad
from ui.window.assist.access_tree import AccessTree
from ui.window.assist.first_press import FirstPress
from ui.window.assist.hands_seen import HandsSeen
from ui.window.assist.switches import Switches, is_press
from ui.window.shell.bridge import REQUEST
from ui.window.shell.gamepads import PAD
from ui.window.shell.shell import Shell


class Assist:
    def __init__(self, app: Shell, pass_on: Callable[[Event], None]) -> None:
        """`pass_on` gets every event that is not a switch's, a gamepad's or a screen reader's."""
        self._app, self._pass_on = app, pass_on
        self.switches, self.access_tree = Switches(app), AccessTree(app)
        self._first_press = FirstPress(app, self._route)
        self._hands_seen = HandsSeen(app)
        self.keyless = False  # the last press was a switch's or a gamepad's, so typing needs keys on screen

    def handle(self, event: Event) -> None:
        if not self._first_press.take(event):
            self._route(event)

    def update(self) -> bool:
        """Every frame. True asks for a redraw."""
        self._first_press.update()
        self._hands_seen.update()
        return self.switches.update()

    def _route(self, event: Event) -> None:
        is_switch = self.switches.owns(event)
        if is_press(event):
            self.keyless = is_switch or event.type == PAD
        if is_switch:
            self.switches.handle(event)
            return
        if event.type == pygame.TEXTINPUT and self._app.drop_text:  # such as a stepping switch's space
            self._app.drop_text = False
            return
        if event.type == REQUEST:
            self.access_tree.answer(event)
        elif event.type != PAD:
            self._pass_on(event)
        elif event.down:
            gamepad.drive(self._app, event)
        self.switches.follow(event)
