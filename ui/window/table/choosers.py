"""The lock that a mouse button or a gamepad makes. Neither shows the shape."""

import pygame
from pygame import Event

from game.core.gestures import Gesture
from game.core.view import Input
from game.play.intents import Lock
from game.referee.round_phases import RoundView
from ui.window.shell.gamepads import Pad

WAYS_TO_CHOOSE = {
    Input.MOUSE: ("Left click", "Wheel", "Right click"),
    Input.GAMEPAD: ("Pad left", "Pad up", "Pad right"),
    Input.SWITCH: ("1 press", "2 presses", "3 presses"),
}
_MOUSE = dict(zip((pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT), Gesture, strict=True))
_PAD = dict(zip((Pad.LEFT, Pad.UP, Pad.RIGHT, Pad.A, Pad.B, Pad.X), [*Gesture, *Gesture], strict=True))


def by_mouse(now: RoundView, event: Event) -> Lock | None:
    """By button, not by place, since everyone can see the pointer. The wheel stands in for the middle."""
    gesture = Gesture.PAPER if event.type == pygame.MOUSEWHEEL else _MOUSE.get(event.button)
    waiting = [thrower for thrower in now.using(Input.MOUSE) if not thrower.locked]
    return Lock(waiting[0].name, gesture) if gesture and waiting else None


def by_gamepad(now: RoundView, event: Event, gamepads: list[int]) -> Lock | None:
    players = now.using(Input.GAMEPAD)
    if len(players) <= len(gamepads) and event.instance_id in gamepads[: len(players)]:
        players = [players[gamepads.index(event.instance_id)]]
    gesture = _PAD.get(event.control)
    return (
        Lock(min(players, key=lambda thrower: thrower.locked).name, gesture) if gesture and players else None
    )
