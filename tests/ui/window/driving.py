"""The real window, driven by posted events. Without a video its clock is moved by hand."""

import time
from contextlib import ExitStack, closing
from random import Random
from unittest.mock import patch

import pygame
from msgspec import structs

from calibration.profile import Profile
from game.store.campaign import Campaign
from game.store.shelf import Shelf
from tests.game.playing import Clock, Playing
from ui.host import settings
from ui.host.camera import Camera
from ui.host.home import home
from ui.host.host import Host
from ui.window.launch import open_app, with_lead_in
from ui.window.pages.start_screen import StartScreen
from ui.window.shell.devices import Devices
from vision.capture.source import Source

DUEL = ("genre western", "hero Larry 2/2/1", "foe Joe 1/1/2", "conflict Larry vs Joe")
VIDEO_PATIENCE_S = 120


def small_video_steps():
    """However long a frame takes on a busy machine, the video moves well under a beat in it."""
    return patch("vision.process.supervisor.FILE_STEP_S", 0.1)


class Window(ExitStack):
    def __init__(self, *lines, video=None, beats=(), profile=None, size_wh=(1280, 720), speed=4, **chosen):
        super().__init__()
        self.clock = Clock()
        self.referee = self._keep(Playing(Campaign(None), Shelf(home() / "campaigns"), self.clock, Random(0)))
        for line in lines:
            self.referee.run(line)
        self.devices = self._keep(Devices(home() / settings.FILE_NAME, size_wh))
        self.devices.settings = structs.replace(self.devices.settings, **chosen)
        self.devices.speech.mode = "off"
        self.spoken, self.cues = [], []
        self._overhear(self.devices.speech, "say", self.spoken)
        self._overhear(self.devices, "play", self.cues)
        camera = Camera(profile or Profile())
        if video:
            self.enter_context(small_video_steps())
            camera.start(with_lead_in(Source(str(video), speed=speed), beats))
        pygame.event.clear()
        self.app = self.enter_context(open_app(self.devices, Host(self.referee, self.clock), camera, beats))
        self.app.step()

    @property
    def view(self):
        return self.referee.view

    @property
    def labels(self):
        return [button.name for button in self.app.screen.buttons]

    def scores(self, name):
        return self.view.characters[name].scores

    def pixels(self):
        return pygame.image.tobytes(self.devices.window.get_surface(), "RGB")

    def open_start(self):
        self.app.open(StartScreen(self.app))
        self.app.step()

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.app.step()

    def press(self, *names):
        """Keys by name, each followed by the character that a keyboard would send."""
        for name in names:
            key = pygame.key.key_code(name)
            scancode = pygame.key.ScancodeWrapper(range(512))[key]
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=0))
            if len(name) == 1 or name == "space":
                pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=chr(key)))
            pygame.event.post(pygame.Event(pygame.KEYUP, key=key, scancode=scancode, mod=0))
            self.app.step()

    def type(self, text):
        for char in text:
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=char))
        self.app.step()

    def command(self, line):
        self.press("/")
        self.type(line)
        self.press("return")

    def choose(self, *labels):
        """Menu items, by search and Enter."""
        for label in labels:
            self.type(label)
            assert self.labels and label.casefold() in self.labels[0].casefold(), self.labels
            self.press("return")

    def click(self, label):
        button = next(button for button in self.app.screen.buttons if button.name == label)
        self.post(
            pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=self.app.screen.places[button].center
        )

    def wait(self, seconds, step_s=0.25):
        for _ in range(round(seconds / step_s)):
            self.clock.now_s += step_s
            self.app.step()

    def watch_until(self, done):
        """Let a video play. The limit only turns a hang into a failure."""
        limit_s = time.perf_counter() + VIDEO_PATIENCE_S
        while not done():
            assert time.perf_counter() < limit_s, f"stuck after: {self.spoken[-3:]}"
            time.sleep(0.01)
            self.app.step()

    def _keep(self, thing):
        return self.enter_context(closing(thing))

    @staticmethod
    def _overhear(owner, method, heard):
        real = getattr(owner, method)

        def both(what, **options):
            heard.append(what)
            real(what, **options)

        setattr(owner, method, both)
