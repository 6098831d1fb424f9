"""Locking a throw without a hand: by keys, mouse, gamepad or one switch. None of them shows the shape."""

from typing import TYPE_CHECKING

import pygame
from pygame import Event

from game.core.gestures import Gesture
from game.core.view import Input, Thrower
from game.core.words import quote
from ui.window.table.seating import Seating

if TYPE_CHECKING:
    from ui.window.app import App

WAYS_TO_CHOOSE = {
    Input.MOUSE: ("Left click", "Wheel", "Right click"),
    Input.GAMEPAD: ("Pad left", "Pad up", "Pad right"),
    Input.SWITCH: ("1 press", "2 presses", "3 presses"),
}
_SHAPES = tuple(Gesture)
_MOUSE = dict(zip((pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT), _SHAPES, strict=True))
_HAT = dict(zip(((-1, 0), (0, 1), (1, 0)), _SHAPES, strict=True))


def next_at_the_keys(seating: Seating, side: int) -> Thrower | None:
    """With several duels, a side's keys serve its throwers in turn, those with no other way first."""
    people = [pairing[side] for pairing in seating.pairings if pairing[side].input is not Input.COMPUTER]

    def rank(thrower: Thrower) -> tuple[bool, ...]:
        has_a_way = thrower.name in seating.numbers or thrower.input in WAYS_TO_CHOOSE
        return (thrower.locked, len(thrower.live) == 1, has_a_way)

    return min(people, key=rank, default=None)


class Choosers:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._presses: dict[
            str, tuple[int, float]
        ] = {}  # by switch player: how many, and the last one's time

    @property
    def choosing(self) -> frozenset[str]:
        return frozenset(self._presses)

    def by_keys(self, side: int, gesture: Gesture) -> None:
        if thrower := next_at_the_keys(self._app.conductor.seating, side):
            self._lock(thrower.name, gesture)

    def by_mouse(self, event: Event) -> bool:
        """By button, not by place, since everyone can see the pointer. The wheel stands in for the middle."""
        gesture = Gesture.PAPER if event.type == pygame.MOUSEWHEEL else _MOUSE.get(event.button)
        waiting = [thrower for thrower in self._using(Input.MOUSE) if not thrower.locked]
        if gesture and waiting:
            self._lock(waiting[0].name, gesture)
        return bool(gesture and waiting)

    def by_gamepad(self, event: Event) -> bool:
        players, gamepads = self._using(Input.GAMEPAD), list(self._app.devices.gamepads)
        if len(players) <= len(gamepads) and event.instance_id in gamepads[: len(players)]:
            players = [players[gamepads.index(event.instance_id)]]
        is_hat = event.type == pygame.JOYHATMOTION
        gesture = _HAT.get(event.value) if is_hat else dict(enumerate(_SHAPES)).get(event.button)
        if gesture and players:
            self._lock(min(players, key=lambda thrower: thrower.locked).name, gesture)
        return bool(gesture and players)

    def by_switch(self, number: int) -> bool:
        """Presses count rock, paper, scissors, rock… so three more hide the count from anyone listening."""
        players = self._using(Input.SWITCH)[number : number + 1]
        if not players or players[0].locked or len(players[0].live) == 1:
            return False
        name = players[0].name
        if name not in self._presses:
            self._app.say(f"{name} is choosing.")
        self._presses[name] = (self._presses.get(name, (0, 0.0))[0] + 1, self._app.clock())
        return True

    def settle(self, *, at_once: bool = False) -> bool:
        """Lock each switch that has rested for long enough, and say whether any was."""
        pause_s, now_s = self._app.devices.settings.switch_pause_s, self._app.clock()
        due = {thrower.name for thrower in self._using(Input.SWITCH)}
        self._presses = {name: presses for name, presses in self._presses.items() if name in due}
        rested = [name for name, (_, at_s) in self._presses.items() if at_once or 0 < pause_s <= now_s - at_s]
        for name in rested:
            self._lock(name, _SHAPES[(self._presses.pop(name)[0] - 1) % len(_SHAPES)])
        return bool(rested)

    def _using(self, method: Input) -> list[Thrower]:
        conductor = self._app.conductor
        return [] if conductor.round else [t for t in conductor.seating.throwers if t.input is method]

    def _lock(self, name: str, gesture: Gesture) -> None:
        self._app.run_line(f"lock {quote(name)} {gesture}")
