"""A gamepad on any screen. At the table, a player who throws by gamepad locks with it first."""

import pygame
from pygame import Event

from ui.window.screens.menu_screen import MenuScreen
from ui.window.screens.on_screen_keyboard import OnScreenKeyboard
from ui.window.shell.gamepads import Pad
from ui.window.shell.keys import Key, key_down
from ui.window.shell.shell import Shell
from ui.window.table import choosers
from ui.window.table.screen import TableScreen

_KEYS = {
    Pad.UP: pygame.K_UP,
    Pad.DOWN: pygame.K_DOWN,
    Pad.LEFT: pygame.K_LEFT,
    Pad.RIGHT: pygame.K_RIGHT,
    Pad.A: pygame.K_RETURN,
    Pad.B: pygame.K_ESCAPE,
    Pad.X: pygame.K_BACKSPACE,
    Pad.LEFT_SHOULDER: pygame.K_PAGEUP,
    Pad.RIGHT_SHOULDER: pygame.K_PAGEDOWN,
}
_STEPS = {Pad.UP: -1, Pad.LEFT: -1, Pad.DOWN: 1, Pad.RIGHT: 1}


def drive(app: Shell, event: Event) -> None:
    screen, control = app.screen, event.control
    if isinstance(screen, TableScreen):
        _at_the_table(app, screen, event)
    elif control is Pad.START:
        app.to_table()
    elif control is Pad.Y and isinstance(screen, MenuScreen):
        screen.ask_for_a_search()
    elif control is Pad.Y and screen.is_form:
        app.open(OnScreenKeyboard(app, screen))
    elif control is Pad.A and screen.focused:
        screen.press(screen.focused)
    elif control in _KEYS:
        screen.handle(key_down(_KEYS[control]))


def _at_the_table(app: Shell, table: TableScreen, event: Event) -> None:
    """Down, which locks nothing, leads to the buttons. While one has the focus, nothing locks."""
    control, focused = event.control, table.focused
    table.handle(event)  # any button skips the animation
    if not focused and (
        lock := choosers.by_gamepad(app.referee.round, event, [*app.devices.gamepads.plugged])
    ):
        app.submit(lock)
    elif control in _STEPS:
        table.move_focus(_STEPS[control])
    elif control is Pad.START:
        table.focus = -1
        table.controls.press(Key.MENU)
    elif control is Pad.A and focused:
        table.focus = -1
        table.press(focused)
    elif control in (Pad.B, Pad.LEFT_SHOULDER, Pad.RIGHT_SHOULDER):
        table.handle(key_down(_KEYS[control]))
    else:
        table.focus = -1
        table.controls.press(Key.SWITCH)
