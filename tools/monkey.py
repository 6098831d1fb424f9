"""Random keys, clicks, gamepad buttons, typing and resizes, to show that no screen crashes.

Run `python -m tools.monkey [SEEDS] [EVENTS]` for a long spell; the tests run a short one.
"""

import os
import sys
import tempfile
from contextlib import ExitStack, chdir, closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from unittest.mock import patch

import pygame
from pygame import Event

from calibration.profile import Profile
from game.referee.referee import Referee
from game.rulesets.games import GAMES
from game.store.campaign import Campaign
from game.store.shelf import Shelf
from ui.host.camera import Camera
from ui.host.host import Host
from ui.web.phones.address import Where
from ui.window.launch import DEMO_VIDEO, open_app
from ui.window.pages import menus
from ui.window.pages.start_screen import StartScreen
from ui.window.shell.devices import Devices
from ui.window.shell.gamepads import PAD, Pad
from ui.window.shell.keys import layout
from vision.capture.source import Source

_KEYS = [*"abcdefghijklmnopqrstuvwxyz1234567890/-=", "left", "right", "backspace", "page down", "f1", "f2"]
_KEYS += ["return"] * 22 + ["down"] * 22 + ["up"] * 8 + ["escape"] * 6 + ["space"] * 6 + ["tab", "m"] * 4
_TEXTS = ("3", "2/2/1", "Zoë", "李小龙", "W" * 70, '"', "<b>", "-1", "rock", "lock ", "999999999999", " ")


@dataclass
class _Clock:
    now_s: float = 0.0

    def __call__(self) -> float:
        return self.now_s


def mash(folder: Path, seed: int, events: int, *, video: bool = False) -> set[str]:
    """Returns the screens that were reached. Exports land in the working and home folders."""
    random, clock, reached = Random(seed), _Clock(), set()
    with ExitStack() as opened:
        referee = opened.enter_context(closing(Referee(Campaign(None), Shelf(folder), random)))
        devices = opened.enter_context(closing(Devices(folder / "settings.json", (640, 360))))
        app = opened.enter_context(open_app(devices, Host(referee, clock), Camera(Profile())))
        opened.enter_context(patch("webbrowser.open", return_value=False))
        app.phones.where = Where("127.0.0.1")
        devices.change(switches=("off", "scan", "off", "step")[seed % 4])
        if video:
            app.camera.start(Source(str(DEMO_VIDEO), loop=True, speed=4))
        app.submit(menus.quick_start(app, GAMES[seed % len(GAMES)]))
        app.open(StartScreen(app))
        for _ in range(events):
            devices.speech.mode = "off"
            if random.random() < 0.01:
                devices.window.size = (random.randint(640, 1000), random.randint(360, 800))
            for event in _random_input(random, devices.window.size):
                pygame.event.post(event)
            clock.now_s += random.choice((0, 0.1, 1, 200))
            app.step()
            reached.add("TableScreen" if app.at_table else app.screen.page.name)
    return reached


def _random_input(random: Random, size_wh: tuple[int, int]) -> list[Event]:
    roll = random.random()
    place = (random.randrange(size_wh[0]), random.randrange(size_wh[1]))
    if roll < 0.12:
        kind = random.choice((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
        return [Event(kind, button=random.choice((1, 1, 1, 2, 3)), pos=place)]
    if roll < 0.14:
        return [Event(pygame.MOUSEMOTION, pos=place, rel=(9, 9), buttons=(1, 0, 0))]
    if roll < 0.16:
        return [Event(pygame.MOUSEWHEEL, x=0, y=random.choice((-3, 1)))]
    if roll < 0.22:
        return [Event(PAD, instance_id=0, control=random.choice(list(Pad)), down=True)]
    if roll < 0.26:
        return [Event(pygame.TEXTINPUT, text=random.choice(_TEXTS))]
    name = random.choice(_KEYS)
    key = pygame.key.key_code(name)
    scancode = next(code for code, keycode in layout().items() if keycode == key)
    typed = [Event(pygame.TEXTINPUT, text=name)] if len(name) == 1 else []
    return [
        Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=0),
        *typed,
        Event(pygame.KEYUP, key=key, scancode=scancode, mod=0),
    ]


def main() -> None:
    seeds, events = (int(word) for word in [*sys.argv[1:], *("12", "5000")[len(sys.argv) - 1 :]])
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    reached: set[str] = set()
    for seed in range(seeds):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            os.environ.update(HOME=folder, THROWDOWN_HOME=folder)
            reached |= mash(Path(folder), seed, events, video=seed % 4 == 3)
    print(f"{seeds * events} events reached {len(reached)} screens without a crash.")


if __name__ == "__main__":
    main()
