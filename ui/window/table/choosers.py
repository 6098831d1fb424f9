"""Whose throw a key, a mouse button, a gamepad or a switch chooses. None of them shows the shape."""

import pygame
from pygame import Event

from game.core.gestures import Gesture
from game.core.view import Input, Thrower
from game.play.intents import Lock
from game.referee.intents import Press
from game.referee.round_phases import RoundView
from ui.window.shell.gamepads import Pad

WAYS_TO_CHOOSE = {
    Input.MOUSE: ("Left click", "Wheel", "Right click"),
    Input.GAMEPAD: ("Pad left", "Pad up", "Pad right"),
    Input.SWITCH: ("1 press", "2 presses", "3 presses"),
}
_MOUSE = dict(zip((pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT), Gesture, strict=True))
_PAD = dict(zip((Pad.LEFT, Pad.UP, Pad.RIGHT, Pad.A, Pad.B, Pad.X), [*Gesture, *Gesture], strict=True))


def next_at_the_keys(now: RoundView, side: int) -> Thrower | None:
    """A side's keys serve its throwers in turn, those with no other way first.

    One who has chosen the keys keeps them, so that their second thought does not throw for a neighbour.
    """

    def rank(thrower: Thrower) -> tuple[bool, ...]:
        by_keys = thrower.input is Input.KEYS
        other_way = thrower.name in now.watched or thrower.input in WAYS_TO_CHOOSE
        return (
            thrower.locked and not by_keys,
            other_way,
            thrower.locked,
            len(thrower.live) == 1,
            not by_keys,
        )

    people = (pairing[side] for pairing in now.pairings if pairing[side].input is not Input.COMPUTER)
    return min(people, key=rank, default=None)


def by_mouse(now: RoundView, event: Event) -> Lock | None:
    """By button, not by place, since everyone can see the pointer. The wheel stands in for the middle."""
    gesture = Gesture.PAPER if event.type == pygame.MOUSEWHEEL else _MOUSE.get(event.button)
    waiting = [thrower for thrower in _using(now, Input.MOUSE) if not thrower.locked]
    return Lock(waiting[0].name, gesture) if gesture and waiting else None


def by_gamepad(now: RoundView, event: Event, gamepads: list[int]) -> Lock | None:
    players = _using(now, Input.GAMEPAD)
    if len(players) <= len(gamepads) and event.instance_id in gamepads[: len(players)]:
        players = [players[gamepads.index(event.instance_id)]]
    gesture = _PAD.get(event.control)
    return (
        Lock(min(players, key=lambda thrower: thrower.locked).name, gesture) if gesture and players else None
    )


def by_switch(now: RoundView, number: int) -> Press | None:
    players = _using(now, Input.SWITCH)[number : number + 1]
    return next((Press(each.name) for each in players if not each.locked and len(each.live) > 1), None)


def _using(now: RoundView, method: Input) -> list[Thrower]:
    return [] if now.under_way else [thrower for thrower in now.throwers if thrower.input is method]
