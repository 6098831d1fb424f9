"""What each key does at the table. Keys are places on the keyboard, so any layout has the same shape."""

from collections.abc import Mapping
from enum import Enum
from functools import cache

import pygame

from game.core.gestures import Gesture

_KEY_NAMES = {"Return": "Enter", "Escape": "Esc", ".": "Full stop"}  # a dot can be neither seen nor spoken
_SCANCODES = 512
_LAST_LETTER = 0x6FF  # Latin, Greek, Cyrillic, Hebrew and Arabic layouts


class Key(Enum):
    """Each has its usual scancode and what the help sheet says of it."""

    GO = (pygame.KSCAN_SPACE, "Count down, or go on")
    LEFT_ROCK = (pygame.KSCAN_A, "Left side: lock rock")
    LEFT_PAPER = (pygame.KSCAN_S, "Left side: lock paper")
    LEFT_SCISSORS = (pygame.KSCAN_D, "Left side: lock scissors")
    RIGHT_ROCK = (pygame.KSCAN_J, "Right side: lock rock")
    RIGHT_PAPER = (pygame.KSCAN_K, "Right side: lock paper")
    RIGHT_SCISSORS = (pygame.KSCAN_L, "Right side: lock scissors")
    LEFT_WAS_ROCK = (pygame.KSCAN_Q, "Left side really threw rock")
    LEFT_WAS_PAPER = (pygame.KSCAN_W, "Left side really threw paper")
    LEFT_WAS_SCISSORS = (pygame.KSCAN_E, "Left side really threw scissors")
    RIGHT_WAS_ROCK = (pygame.KSCAN_U, "Right side really threw rock")
    RIGHT_WAS_PAPER = (pygame.KSCAN_I, "Right side really threw paper")
    RIGHT_WAS_SCISSORS = (pygame.KSCAN_O, "Right side really threw scissors")
    NEXT_DUEL = (pygame.KSCAN_G, "Choose which duel to correct")
    SWITCH = (pygame.KSCAN_RETURN, "Switch: choose a throw, or go on")
    SECOND_SWITCH = (pygame.KSCAN_B, "A second player's switch")
    UNDO = (pygame.KSCAN_Z, "Undo")
    REDO = (pygame.KSCAN_Y, "Redo")
    MENU = (pygame.KSCAN_M, "Menu")
    COMMAND = (pygame.KSCAN_SLASH, "Type a command")
    NARRATE = (pygame.KSCAN_N, "Type a line of the story")
    PLAYERS = (pygame.KSCAN_P, "How each player throws")
    STATE = (pygame.KSCAN_T, "Read out the table")
    REPEAT = (pygame.KSCAN_R, "Repeat the last announcement")
    SLOWER = (pygame.KSCAN_MINUS, "Slower countdown")
    FASTER = (pygame.KSCAN_EQUALS, "Faster countdown")
    OVERLAY = (pygame.KSCAN_V, "Stream overlay")
    HIDE_OVERLAY = (pygame.KSCAN_X, "Hide or show the overlay")
    FULLSCREEN = (pygame.KSCAN_F, "Full screen")
    HELP = (pygame.KSCAN_H, "Help")
    PHONES = (pygame.KSCAN_C, "Connect phones")
    OFFER_1 = (pygame.KSCAN_1, "First button")
    OFFER_2 = (pygame.KSCAN_2, "Second button")
    OFFER_3 = (pygame.KSCAN_3, "Third button")
    OFFER_4 = (pygame.KSCAN_4, "Fourth button")
    OFFER_5 = (pygame.KSCAN_5, "Fifth button")
    OFFER_6 = (pygame.KSCAN_6, "Sixth button")
    OWN_COUNT = (pygame.KSCAN_0, "Count for yourselves, with no countdown: on or off")
    ACCEPT = (pygame.KSCAN_PERIOD, "Accept the camera's guess, or what else the round offers")
    SCENE = (pygame.KSCAN_7, "Read the scene's text again")
    NOTES = (pygame.KSCAN_8, "The GM's notes on this scene")
    JOURNAL = (pygame.KSCAN_9, "The journal")

    @property
    def purpose(self) -> str:
        return self.value[1]


def _shape_keys(pattern: str) -> dict[Key, tuple[int, Gesture]]:
    sides = enumerate(("LEFT", "RIGHT"))
    return {Key[pattern.format(name, shape.name)]: (side, shape) for side, name in sides for shape in Gesture}


LOCK_KEYS = _shape_keys("{}_{}")
CORRECT_KEYS = _shape_keys("{}_WAS_{}")
OFFER_KEYS = [key for key in Key if key.name.startswith("OFFER_")]
# These work on every screen, so they cannot be given another job.
RESERVED = {
    pygame.KSCAN_ESCAPE: "Go back, or cancel a countdown",
    pygame.KSCAN_TAB: "Move between controls",
    pygame.KSCAN_PAGEUP: "Scroll up",
    pygame.KSCAN_PAGEDOWN: "Scroll down",
    pygame.KSCAN_F1: "Help",
    pygame.KSCAN_F2: "Repeat the last announcement",
    pygame.KSCAN_F3: "Speech on or off",
    pygame.KSCAN_F11: "Full screen",
}


class Keymap:
    def __init__(self, changed: Mapping[str, int]) -> None:
        self._scancodes = {key: changed.get(key.name.lower(), key.value[0]) for key in Key}
        # A key that is newer than the settings may find its place taken. It gets the one that was left.
        moved = {changed[key.name.lower()]: key for key in Key if key.name.lower() in changed}
        for key in Key:
            while key.name.lower() not in changed and self._scancodes[key] in moved:
                self._scancodes[key] = moved.pop(self._scancodes[key]).value[0]

    def key_at(self, scancode: int) -> Key | None:
        return next((key for key, code in self._scancodes.items() if code == scancode), None)

    def label(self, key: Key) -> str:
        return scancode_label(self._scancodes[key])

    def shape_labels(self, keys: Mapping[Key, tuple[int, Gesture]], side: int) -> tuple[str, ...]:
        return tuple(self.label(key) for key, (whose, _) in keys.items() if whose == side)

    def rebound(self, key: Key, scancode: int) -> dict[str, int]:
        """The changes to store. Whatever had that place takes this key's old one, so nothing is lost."""
        codes = dict(self._scancodes)
        if other := self.key_at(scancode):
            codes[other] = codes[key]
        codes[key] = scancode
        return {each.name.lower(): code for each, code in codes.items() if code != each.value[0]}


def key_down(key: int) -> pygame.Event:
    """As if that key were pressed, in no place that the table's keys could have."""
    return pygame.Event(pygame.KEYDOWN, key=key, scancode=0, mod=0)


def scancode_label(scancode: int) -> str:
    """What is printed on that key in the current layout."""
    keycode = layout().get(scancode)
    if keycode is None:
        return f"Key {scancode}"
    name = pygame.key.name(keycode, use_compat=False)
    return _KEY_NAMES.get(name, name.upper() if len(name) == 1 else name)


@cache
def layout() -> dict[int, int]:
    """Keycodes by scancode. pygame has no call for this, but indexing its key state does the look-up."""
    scancode_of = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    named = [value for name, value in vars(pygame).items() if name.startswith("K_")]
    return {int(scancode_of[keycode]): keycode for keycode in (*range(1, _LAST_LETTER), *named)}
