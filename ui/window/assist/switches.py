"""One switch scans and two step, through every control of the front screen. Throws are still counted."""

import math
import textwrap

import pygame
from pygame import Event, Rect, Surface

from game.core.nodes import Run
from game.referee.intents import Go, Press
from ui.audio.reading import spoken
from ui.window.assist.scan import Scan
from ui.window.assist.stops import rows_of
from ui.window.drawing import canvas
from ui.window.drawing.theme import Type
from ui.window.shell.gamepads import PAD, Pad
from ui.window.shell.keys import Key
from ui.window.shell.shell import Screen, Shell

_ROUNDS_BEFORE_REST = 3
_PAD_SWITCHES = {Pad.A: Key.SWITCH, Pad.Y: Key.SWITCH, Pad.B: Key.GO}
_RESTING = "Resting. Press the switch to scan."
_BAR_CHARS = 110  # at ordinary text size


def switch_of(app: Shell, event: Event) -> Key | None:
    """`Key.SWITCH` for the switch that chooses and `Key.GO` for the one that steps, pressed or released."""
    if event.type in (pygame.KEYDOWN, pygame.KEYUP):
        key = app.devices.keymap.key_at(event.scancode)
        return key if key in (Key.SWITCH, Key.GO) else None
    return _PAD_SWITCHES.get(event.control) if event.type == PAD else None


def is_press(event: Event) -> bool:
    return event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) or (event.type == PAD and event.down)


class Switches:
    def __init__(self, app: Shell) -> None:
        self._app = app
        self.scan = Scan()
        self._screen: Screen | None = None
        self._shape: object = None
        self._due_s = self._deaf_until_s = 0.0
        self._pressed_s: dict[Key, float] = {}
        self._resting = self._overtaken = False
        self._throwing = ""  # whose throw the presses are counting
        self._drawn: object = None

    @property
    def on(self) -> bool:
        return self._app.devices.settings.switches != "off"

    def owns(self, event: Event) -> bool:
        key, way = switch_of(self._app, event), self._app.devices.settings.switches
        return (key is Key.SWITCH and way != "off") or (key is Key.GO and way == "step")

    def handle(self, event: Event) -> None:
        app, key = self._app, switch_of(self._app, event)
        if key and is_press(event):
            app.drop_text = event.type == pygame.KEYDOWN and event.key >= pygame.K_SPACE
            if app.clock() - self._pressed_s.get(key, -math.inf) >= app.devices.settings.repeat_guard_s:
                self._pressed_s[key] = app.clock()
                self._keep_up()
                (self._choose if key is Key.SWITCH else self._step)()

    def follow(self, event: Event) -> None:
        """After any other input, the scan goes on from wherever that left the focus."""
        self._overtaken = self._overtaken or is_press(event) or event.type == pygame.TEXTINPUT

    def update(self) -> bool:
        """Every frame. True asks for a redraw."""
        app = self._app
        if not self.on:
            if self._screen:
                self._screen, app.screens[0].focus = None, -1
                for screen in app.screens[1:]:
                    screen.focus = max(0, screen.focus)
            return False
        self._keep_up()
        if self._throwing or app.devices.speech.talking:
            self._due_s = max(self._due_s, app.clock() + app.devices.settings.scan_s / 2)
        elif app.devices.settings.switches == "scan" and not self._resting and app.clock() >= self._due_s:
            self.scan.advance()
            self._resting = self.scan.rounds >= _ROUNDS_BEFORE_REST
            app.announcer.next_utterance(cut_in=True)
            self._arrive()
        drawn, self._drawn = self._drawn, (self._words(), self.scan.lit)
        return drawn != self._drawn

    def draw_bar(self, surface: Surface, area: Rect) -> Rect:
        """What a press would choose, in one line along the bottom. Returns the area above it."""
        if not (self.on and self.scan.rows):
            return area
        theme = self._app.theme
        words = textwrap.shorten(self._words(), round(_BAR_CHARS / theme.text_scale), placeholder="…")
        label = canvas.text(theme, words, Type.LABEL, theme.colours.background)
        bar = Rect(area.left, 0, area.width, label.get_height() + theme.px(4))
        bar.bottom = area.bottom
        surface.blit(canvas.plate(theme, bar.size, theme.colours.text), bar)
        surface.blit(label, label.get_rect(center=bar.center))
        return Rect(area.topleft, (area.width, area.height - bar.height - theme.gap))

    def draw_ring(self, surface: Surface) -> None:
        if self.on and self.scan.rows and not (self._resting or self._throwing):
            theme, places = self._app.theme, self._app.screen.places
            for place in (places[stop] for stop in self.scan.lit if stop in places):
                ring = place.inflate(theme.px(4), theme.px(4))
                pygame.draw.rect(surface, theme.colours.text, ring, theme.px(4), theme.px(12))

    def _keep_up(self) -> None:
        """With the screen, which starts the scan again when its choices change."""
        app, screen = self._app, self._app.screen
        self.scan.rows = rows = rows_of(app)
        shape = [(row.name if app.at_table else "", len(row.stops)) for row in rows]
        if self._throwing not in app.referee.round.choosing:
            self._throwing = ""
        if screen is not self._screen or shape != self._shape:
            self._screen, self._shape = screen, shape
            self._start()
        elif self._overtaken:
            self.scan.start(screen.focused, exactly=True)
            self._resting, self._due_s = False, app.clock() + 2 * app.devices.settings.scan_s
        self._overtaken = False
        self._focus()

    def _start(self) -> None:
        screen, self._resting = self._app.screen, False
        introduced = None if self._app.at_table or screen.scans_afresh else screen.focused
        self.scan.start(introduced)
        self._arrive(quietly=introduced is not None and self.scan.stop is introduced, dwells=2)

    def _arrive(self, *, quietly: bool = False, dwells: int = 1) -> None:
        app, stop = self._app, self.scan.stop
        self._due_s = app.clock() + dwells * app.devices.settings.scan_s
        self._focus()
        if not (quietly or self._throwing or app.referee.round.busy):  # nothing may talk over the count
            in_tree = stop is not None and stop is app.screen.focused
            app.announcer.point_out(self._words(), in_tree=in_tree)

    def _focus(self) -> None:
        """A list scrolls to a row only if the focus is in it."""
        screen, first = self._app.screen, self.scan.lit[0]
        unlit = self._resting or self._throwing or (screen.scans_afresh and not self.scan.stop)
        screen.focus = (
            -1 if unlit else next((place for place, each in enumerate(screen.buttons) if each is first), -1)
        )
        screen.in_field = screen.in_field and screen.focus < 0

    def _words(self) -> str:
        if self._resting or self._throwing:
            return _RESTING if self._resting else "Rock is one press, paper two, scissors three."
        stop, brief = self.scan.stop, self._app.devices.settings.brief_speech
        return spoken(stop, brief=brief, keys=False) if stop else self.scan.row.name

    def _step(self) -> None:
        if self._throwing:
            self._app.submit(Go())  # it locks the count at once
        else:
            self.scan.advance()
            self._arrive()

    def _choose(self) -> None:
        app, stop, self.scan.rounds = self._app, self.scan.stop, 0
        if self._throwing:
            app.submit(Press(self._throwing))
        elif self._resting:  # presses that were meant as a throw must not land on the first stop
            self._start()
            self._deaf_until_s = app.clock() + app.devices.settings.scan_s
        elif app.clock() < self._deaf_until_s:
            return
        elif stop is None:
            self.scan.enter()
            self._arrive(dwells=2)
        else:
            screen = app.screen
            if isinstance(stop.action, Run) and isinstance(stop.action.intent, Press):
                self._throwing = stop.action.intent.name
            screen.press(stop)
            self._due_s = app.clock() + 2 * app.devices.settings.scan_s  # it stays, to be pressed again
            if (screen.scans_afresh or app.at_table) and stop not in self.scan.rows[-1].stops:
                self._screen = None
