"""The devices that outlast any one game: the window, sound, speech, and the settings that govern them."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame
from msgspec import structs
from pygame import Event

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.looks import PLAIN
from ui.audio.sound import Cue, Sounds
from ui.audio.speech import Speech
from ui.audio.voices import Manner
from ui.host.settings import Settings, load_settings, save_settings
from ui.looks.look import look_for
from ui.window.drawing import art
from ui.window.drawing.theme import DESIGN_WH, Theme
from ui.window.shell.bridge import Bridge
from ui.window.shell.gamepads import Gamepads
from ui.window.shell.keys import Keymap, layout

_SMALLEST_WH = (640, 360)
# The window is centred, so each side needs room for a dock, and the top for a menu bar and a title bar.
_DESKTOP_CHROME_WH = (2 * 72, 2 * 64)
_KEY_REPEAT_MS = (400, 40)
_MAY_REPEAT = {
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN),
    *(pygame.K_BACKSPACE, pygame.K_DELETE),
}
_MOUSE_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION)


class Devices:
    def __init__(self, settings_path: Path, size_wh: tuple[int, int] | None = None) -> None:
        self.problem = ""  # found at start-up, for the first screen to show
        self._settings_path = settings_path
        try:
            self.settings = load_settings(settings_path)
        except Refusal as refusal:
            self.settings, self.problem = Settings(), str(refusal)
        self.window = _open_window(size_wh)
        self.keymap = Keymap(self.settings.keys)
        self.speech = Speech(self.settings.speech, _manner(self.settings))
        self.bridge = Bridge(self.window, self.speech.tree_is_read)
        self.window.show()
        self.gamepads = Gamepads()
        self.look = PLAIN  # the game's, which the access settings overrule
        self._sounds = Sounds()
        self._held: set[int] = set()  # scancodes
        self._typing = True  # as SDL starts
        if self.settings.fullscreen:
            self.window.set_fullscreen(desktop=True)

    @property
    def theme(self) -> Theme:
        chosen = self.settings
        look = look_for(self.look, chosen.theme, chosen.plain_type, "green" if chosen.chroma else "")
        theme = Theme.fitting(self.window.get_surface().get_size(), look, chosen.text_percent)
        return replace(theme, look=replace(look, backdrop="", veil="")) if theme.large_text else theme

    def change(self, **fields: Any) -> None:
        """The change holds even if saving it is refused."""
        self.settings = structs.replace(self.settings, **fields)
        self.keymap = Keymap(self.settings.keys)
        self.speech.manner = _manner(self.settings)
        if "speech" in fields:
            self.speech.mode = self.settings.speech
        save_settings(self._settings_path, self.settings)

    def play(self, cue: Cue) -> None:
        if self.settings.sound:
            self._sounds.play(cue, self.theme.look.sounds)

    def toggle_fullscreen(self) -> None:
        if self.settings.fullscreen:
            self.window.set_windowed()
        else:
            self.window.set_fullscreen(desktop=True)
        self.change(fullscreen=not self.settings.fullscreen)

    def take_text(self, wanted: bool) -> None:
        """While text is taken, an input method swallows keys, and on macOS a held one offers accents."""
        pygame.key.set_repeat(*(_KEY_REPEAT_MS if wanted else ()))
        if wanted != self._typing:
            self._typing = wanted
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()

    def events(self) -> Iterator[Event]:
        """Mouse positions are in the surface's pixels, which on a high-DPI screen are not the window's."""
        events, came_with_text = pygame.event.get(), self._typing
        density = self.window.get_surface().get_width() / self.window.size[0]
        for event in map(self.gamepads.translate, events):
            if self._is_unwanted_repeat(event):
                continue
            if event.type in _MOUSE_EVENTS:
                event.pos = (round(event.pos[0] * density), round(event.pos[1] * density))
            elif event.type == pygame.KEYMAPCHANGED:
                layout.cache_clear()
            # Keys that were already waiting when a field opened have no text events of their own.
            typed_ahead = self._typing and not came_with_text and event.type == pygame.KEYDOWN
            yield event
            if typed_ahead and (char := getattr(event, "unicode", "")) and char.isprintable():
                yield Event(pygame.TEXTINPUT, text=char)

    def _is_unwanted_repeat(self, event: Event) -> bool:
        """A slow finger, or a slow frame, must not choose twice."""
        if event.type == pygame.KEYUP:
            self._held.discard(event.scancode)
        elif event.type == pygame.KEYDOWN and event.scancode and event.key not in _MAY_REPEAT:
            if event.scancode in self._held:
                return True
            self._held.add(event.scancode)
        return False

    def close(self) -> None:
        self.speech.close()
        self.bridge.close()
        self.window.destroy()


def _manner(settings: Settings) -> Manner:
    return Manner(settings.speech_rate, settings.voice)


def first_size(desktop_wh: tuple[int, int]) -> tuple[int, int]:
    """The design's size, or less on a desktop that has no room for that. Both are in scaled points."""
    room_wh = (desktop_wh[0] - _DESKTOP_CHROME_WH[0], desktop_wh[1] - _DESKTOP_CHROME_WH[1])
    scale = max(_SMALLEST_WH[0] / DESIGN_WH[0], min(1, room_wh[0] / DESIGN_WH[0], room_wh[1] / DESIGN_WH[1]))
    return round(DESIGN_WH[0] * scale), round(DESIGN_WH[1] * scale)


def _open_window(size_wh: tuple[int, int] | None) -> pygame.Window:
    # A gamepad then works while OBS has the focus, and the first click on the window counts.
    os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    # Otherwise Windows stretches the picture. Scaling keeps the window's size in step with other programs'.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    try:
        pygame.display.init()
        # X11 can take the frame directly. Without a GPU, going through OpenGL costs 100 MB and time.
        if pygame.display.get_driver() == "x11":
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        size_wh = size_wh or first_size(pygame.display.get_desktop_sizes()[0])
        window = pygame.Window("Throwdown", size_wh, resizable=True, allow_high_dpi=True, hidden=True)
    except pygame.error as error:
        raise Refusal(f"No window can be opened ({error}). Play as text with `throwdown console`.") from error
    pygame.font.init()
    window.minimum_size = _SMALLEST_WH
    window.set_icon(art.hand_on_disc(Gesture.SCISSORS, 64, look_for().colours.sides[0]))
    return window
