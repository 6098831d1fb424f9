"""The pages for access, the countdown and the keys."""

from functools import partial

import pygame
from pygame import Event, Rect, Surface

from game.core.errors import Refusal
from game.core.nodes import Node, Open, Role, button, menu
from ui.window.drawing import canvas
from ui.window.drawing.theme import Type
from ui.window.pages import speech_menu, switch_menu
from ui.window.pages.choices import ON_OFF, choice
from ui.window.shell.keys import RESERVED, Key, scancode_label
from ui.window.shell.shell import Screen, Shell, doing

_TEMPOS_S = (0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0, 60.0)


def access(app: Shell, state: object) -> Node:
    pick = partial(choice, app)
    inputs = {name: name for name in ("hand", "keys", "mouse", "gamepad", "switch")}
    items = (
        pick("Text size", "text_percent", {percent: f"{percent}%" for percent in range(100, 201, 25)}),
        pick("Colours", "theme", {"night": "night", "contrast": "high contrast", "day": "day"}),
        pick("Headings", "plain_type", {False: "in the game's own type", True: "plain"}),
        button("Speech", Open(partial(speech_menu.speech, app)), "Rate, voice and how much is said"),
        button("Switches", Open(partial(switch_menu.switches, app)), "Scanning, stepping and repeated keys"),
        doing("Aim a hand by ear", partial(_aim, app), "Words and a tone lead it to your seat"),
        pick("Sound", "sound", ON_OFF),
        pick("Motion", "motion", {True: "on", False: "reduced"}),
        button("Countdown", Open(partial(countdown, app)), "Tempo, words and hands-free start"),
        button("Keys", Open(partial(keys, app)), "See or change them"),
        pick("In a quick start I use", "my_input", inputs),
        pick("In a quick start I face", "against_computer", {False: "a friend", True: "the computer"}),
        doing("Full screen", app.devices.toggle_fullscreen, "F11 anywhere"),
    )
    return menu("Access and settings", items)


def _aim(app: Shell) -> None:
    from ui.window.pages.aim_screen import AimScreen  # it brings numpy, which a keyboard game does without

    app.open(AimScreen(app))


def countdown(app: Shell, state: object) -> Node:
    words = {"shoot": "on “shoot”", "three": "on “three”", "none": "with no countdown"}
    items = (
        doing("Slower", partial(nudge_tempo, app, 1), key="-"),
        doing("Faster", partial(nudge_tempo, app, -1), key="+"),
        choice(app, "Throw", "throw_on", words),
        choice(app, "Count down once everyone is locked", "count_once_locked", ON_OFF),
        choice(app, "We count for ourselves", "own_count", ON_OFF, "Pump together: no key and no beeps"),
        choice(app, "Hands-free start", "hands_free", ON_OFF, "All throwers hold up a fist"),
    )
    return menu("Countdown", items, (_tempo(app),))


def toggle_own_count(app: Shell) -> None:
    on = not app.devices.settings.own_count
    app.devices.change(own_count=on)
    app.tell("The table reads your rhythm." if on else "The table counts down.")


def _tempo(app: Shell) -> str:
    return f"A beat every {app.devices.settings.beat_s:g} seconds."


def nudge_tempo(app: Shell, step: int) -> None:
    nearest = min(_TEMPOS_S, key=lambda tempo_s: abs(tempo_s - app.devices.settings.beat_s))
    app.devices.change(beat_s=_TEMPOS_S[max(0, min(_TEMPOS_S.index(nearest) + step, len(_TEMPOS_S) - 1))])
    app.tell(_tempo(app))


def keys(app: Shell, state: object) -> Node:
    """What each does, which is also where they are changed."""

    def ask(key: Key) -> None:
        app.open(_KeyCapture(app, key))

    def explain() -> None:
        raise Refusal("That key works on every screen, so it cannot be changed.")

    label = app.devices.keymap.label
    items = [doing(key.purpose, partial(ask, key), label(key)) for key in Key]
    items += [doing(purpose, explain, scancode_label(code)) for code, purpose in RESERVED.items()]
    items.append(doing("Put every key back", partial(app.devices.change, keys={})))
    note = "Count down together and throw at the camera, or lock a throw by key. Enter changes a key."
    return menu("Keys", tuple(items), (note,))


class _KeyCapture(Screen):
    def __init__(self, app: Shell, key: Key) -> None:
        super().__init__(app)
        self._key = key

    def build(self) -> Node:
        return Node(Role.PAGE, f"Press the new key for “{self._key.purpose}”, or Esc to keep it.")

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.app.close_screen()
        elif event.type == pygame.KEYDOWN:
            devices = self.app.devices
            self.app.close_screen()
            displaced = devices.keymap.key_at(event.scancode)
            if event.scancode and event.scancode not in RESERVED:
                devices.change(keys=devices.keymap.rebound(self._key, event.scancode))
            changed = dict.fromkeys((self._key, displaced or self._key))
            self.app.tell(" ".join(f"{key.purpose}: {devices.keymap.label(key)}." for key in changed))

    def draw(self, surface: Surface, area: Rect) -> None:
        words = canvas.text(self.app.theme, self.page.name, Type.HEADING, "", area.width, canvas.CENTRE)
        surface.blit(words, words.get_rect(center=area.center))
