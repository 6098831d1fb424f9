"""Gamepads as one kind of event, by SDL's mappings. One that SDL does not know gives its hat and buttons."""

from enum import Enum, auto

import pygame
from pygame import Event
from pygame._sdl2 import controller

PAD = pygame.event.custom_type()  # with `instance_id`, `control` and `down`
_STICK_PUSHED, _STICK_BACK = 20_000, 12_000  # of 32,767; apart, so that a trembling stick moves once


class Pad(Enum):
    """The face buttons have an Xbox pad's letters."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    A = auto()
    B = auto()
    X = auto()
    Y = auto()
    START = auto()
    LEFT_SHOULDER = auto()
    RIGHT_SHOULDER = auto()


_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: Pad.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Pad.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Pad.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Pad.RIGHT,
    pygame.CONTROLLER_BUTTON_A: Pad.A,
    pygame.CONTROLLER_BUTTON_B: Pad.B,
    pygame.CONTROLLER_BUTTON_X: Pad.X,
    pygame.CONTROLLER_BUTTON_Y: Pad.Y,
    pygame.CONTROLLER_BUTTON_START: Pad.START,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Pad.LEFT_SHOULDER,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Pad.RIGHT_SHOULDER,
}
_STICK = {
    pygame.CONTROLLER_AXIS_LEFTX: (Pad.LEFT, Pad.RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (Pad.UP, Pad.DOWN),
}
_RAW_BUTTONS = dict(enumerate((Pad.A, Pad.B, Pad.X)))  # any other is Y
_RAW_HAT = {(0, 1): Pad.UP, (0, -1): Pad.DOWN, (-1, 0): Pad.LEFT, (1, 0): Pad.RIGHT}


class Gamepads:
    def __init__(self) -> None:
        pygame.joystick.init()
        controller.init()
        self.plugged: dict[int, pygame.joystick.JoystickType] = {}  # by instance, in the order they came
        self._mapped: dict[int, controller.Controller] = {}
        self._pushed: set[tuple[int, int]] = set()  # instances and axes

    def translate(self, event: Event) -> Event:
        """A `PAD` event for a press or a release. Any other is returned as it is."""
        if event.type == pygame.JOYDEVICEADDED and event.device_index < pygame.joystick.get_count():
            gamepad = pygame.joystick.Joystick(event.device_index)
            self.plugged[gamepad.get_instance_id()] = gamepad
            if controller.is_controller(event.device_index):
                self._mapped[gamepad.get_instance_id()] = controller.Controller(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self.plugged.pop(event.instance_id, None)
            self._mapped.pop(event.instance_id, None)
        elif control := self._control(event):
            down = event.type not in (pygame.CONTROLLERBUTTONUP, pygame.JOYBUTTONUP)
            return Event(PAD, instance_id=event.instance_id, control=control, down=down)
        return event

    def _control(self, event: Event) -> Pad | None:
        """A mapped pad sends its raw events too."""
        match event.type:
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                return _BUTTONS.get(event.button)
            case pygame.CONTROLLERAXISMOTION if event.axis in _STICK:
                return self._flick(event)
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP if event.instance_id not in self._mapped:
                return _RAW_BUTTONS.get(event.button, Pad.Y)
            case pygame.JOYHATMOTION if event.instance_id not in self._mapped:
                return _RAW_HAT.get(event.value)
        return None

    def _flick(self, event: Event) -> Pad | None:
        """One direction for each push, even a slanting one."""
        axis = (event.instance_id, event.axis)
        if abs(event.value) < _STICK_BACK:
            self._pushed.discard(axis)
        elif abs(event.value) > _STICK_PUSHED:
            at_rest = not any(instance == event.instance_id for instance, _ in self._pushed)
            self._pushed.add(axis)
            return _STICK[event.axis][event.value > 0] if at_rest else None
        return None
