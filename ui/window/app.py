"""The window's one loop, and the one place where the game, camera, screens and outputs are wired together."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import partial

import pygame
from pygame import Event, Surface

from game.core.errors import Refusal
from game.core.events import Kind
from game.kit.menus import Action, Page
from game.referee.countdown import Countdown
from game.referee.referee import Referee, Reply
from ui.sound import Cue
from ui.speech import NO_VOICE
from ui.window import settings_menus
from ui.window.announcer import Announcer
from ui.window.camera import Camera
from ui.window.devices import Devices
from ui.window.errands import add_errands
from ui.window.keys import as_menu_key
from ui.window.menu_actions import carry_out
from ui.window.menu_screen import MenuScreen
from ui.window.screen import Screen
from ui.window.stream import Stream
from ui.window.table.conductor import Conductor
from ui.window.table.screen import TableScreen
from ui.window.text_screens import ReadingScreen
from vision.core.errors import VisionError

FRAME_S = 1 / 60
_KEY_REPEAT_MS = (400, 40)
_HISTORY_LINES = 100


class Leaving(Enum):
    QUIT = auto()
    DEMO = auto()
    FINISHED = auto()


class App:
    def __init__(
        self,
        devices: Devices,
        referee: Referee,
        camera: Camera,
        stream: Stream,
        script: Iterable[float] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.devices, self.referee, self.camera, self.stream, self.clock = (
            devices,
            referee,
            camera,
            stream,
            clock,
        )
        self.theme = devices.theme
        self.announcer = Announcer(devices)
        self.say, self.tell = self.announcer.say, self.announcer.tell
        self.history: deque[str] = deque(maxlen=_HISTORY_LINES)
        self.leaving: Leaving | None = None
        self.leave_by_escape: Callable[[], None] | None = None
        self.conductor = Conductor(self, script)
        self.table = TableScreen(self)
        self._screens: list[Screen] = [self.table]
        self._front: Screen | None = None
        self._place = (referee.campaign, referee.view.game)
        self._long_answer = self._drawn_notice = ""
        self._stale = self._dirty = True
        self._drop_text = self._quiet = False
        referee.listeners.append(self._hear)
        add_errands(self)

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    def run(self, each_frame: Callable[[], None] = lambda: None) -> Leaving:
        due_s = time.monotonic()
        while self.leaving is None:
            self.step()
            each_frame()
            due_s = max(due_s + FRAME_S, time.monotonic() - FRAME_S)  # one late frame is made up for
            time.sleep(max(0.0, due_s - time.monotonic()))
        self.referee.listeners.remove(self._hear)
        return self.leaving

    def step(self) -> None:
        """One frame."""
        self._settle()
        for event in self.devices.events():
            if event.type != pygame.MOUSEMOTION:
                self._dirty = True
                self.announcer.next_breath()
                self.attempt(partial(self._handle, event))
                self._settle()
        self.announcer.next_breath()
        self.camera.poll()
        self.conductor.update(self.screen is self.table)
        self.stream.update(self.camera.picture(), self.devices.settings.camera_feed)
        self._watch_for_faults()
        self._settle()
        if self.screen.update() or self._dirty or self.announcer.notice != self._drawn_notice:
            self._settle()
            self._draw(self.devices.window.get_surface())
        elif self.screen is self.table and self.table.draw_new_picture(self.devices.window.get_surface()):
            self.devices.window.flip()

    # What screens ask of the window

    def open(self, screen: Screen, *, quietly: bool = False) -> None:
        if self.conductor.busy and not self.conductor.scripted:  # or the throw would be made unseen
            self.conductor.cancel()
            self.tell("The countdown is cancelled.")
        self._screens.append(screen)
        self._quiet = quietly

    def show(self, page: Page) -> None:
        self.open(MenuScreen(self, page))

    def close_screen(self, *, quietly: bool = False) -> None:
        if self.screen is not self.table:
            self._screens.pop().leave()
            self._quiet = quietly

    def to_table(self) -> None:
        while self.screen is not self.table:
            self.close_screen()

    def ask_for_demo(self) -> None:
        self.leaving = Leaving.DEMO

    def ignore_typed_text(self) -> None:
        """The key just pressed has been dealt with, so its character, if it has one, is not typing."""
        self._drop_text = True

    def attempt(self, effect: Callable[[], object]) -> bool:
        try:
            effect()
        except (Refusal, VisionError) as refusal:
            self.tell(str(refusal), problem=True)
            return False
        return True

    def run_line(self, line: str) -> bool:
        return self.attempt(lambda: self.referee.run(line))

    def perform(self, action: Action, answering: Screen | None = None) -> None:
        carry_out(self, action, answering)
        self._stale = True
        self._settle()

    # What the conductor reports

    def countdown_began(self, countdown: Countdown, now_s: float) -> None:
        if not (self.conductor.scripted or self.screen.holds_typing):
            self.to_table()
        self._front, self._stale = self.screen, True
        self.announcer.clear()
        self.stream.show(countdown, now_s)

    def hand_unread(self, why: str) -> None:
        self.devices.play(Cue.PROBLEM)
        self.say(self.table.introduction())
        self.stream.show(notice=why)

    def round_ended(self) -> None:
        self.stream.show()

    def _handle(self, event: Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.leaving = Leaving.QUIT
        elif event.type == pygame.TEXTINPUT and self._drop_text:
            self._drop_text = False
        elif event.type == pygame.KEYDOWN and event.key in _ANYWHERE:
            _ANYWHERE[event.key](self)
        else:
            screen = self.screen
            if event.type == pygame.KEYDOWN:
                self._drop_text = False
            screen.handle(event if screen is self.table else as_menu_key(event))
            prints = event.type == pygame.KEYDOWN and pygame.K_SPACE <= event.key < pygame.K_CAPSLOCK
            self._drop_text = prints and (self._drop_text or self.screen is not screen)

    def _hear(self, reply: Reply) -> None:
        self._stale = True
        if self._place != (place := (self.referee.campaign, reply.view.game)):
            self._place = place
            self.to_table()  # the open pages are about the game that was left
        if reply.changed:
            self.announcer.report(reply)
        elif not reply.remote:  # an answer is for whoever asked
            if self.announcer.fits(reply.text):
                self.announcer.report(reply)
            else:
                self._long_answer = reply.text
        self.conductor.hear(reply)
        kinds = {event.kind for event in reply.events}
        if Kind.REVEAL in kinds and (reply.view.prompt or not reply.view.pairings):
            self.say(self.table.offers_spoken())
        elif reply.changed and self.screen is not self.table and kinds == {Kind.ASIDE}:
            self.announcer.clear()  # the page shows the tick itself
        elif reply.changed and self.screen is self._front is self.table and not self.conductor.busy:
            self.say("" if Kind.REVEAL in kinds else self.table.introduction())

    def _watch_for_faults(self) -> None:
        saving = ""
        try:
            self.referee.tick()
        except Refusal as refusal:
            saving = str(refusal)
        for subject, fault in (("saving", saving), ("speech", NO_VOICE * self.devices.speech.missing)):
            if self.announcer.is_news(subject, fault) and fault:
                self.tell(fault, problem=True)
        if self.announcer.is_news("camera", self.camera.message):
            self._stale = True  # the screens that use the camera show its state for as long as it lasts
            self.devices.speech.say(self.camera.message or "The camera is ready.", interrupt=False)

    def _settle(self) -> None:
        """Bring the front screen up to date, and introduce it if it is new."""
        if self.theme != (theme := self.devices.theme):
            self.theme, self._stale = theme, True
        if self._long_answer:
            self.open(ReadingScreen(self, self._long_answer))
            self._long_answer = ""
            self.announcer.clear()
        while self._stale or self._front is not self.screen:
            screen, self._stale, self._dirty = self.screen, False, True
            screen.refresh()
            if screen is self.screen and screen is not self._front:
                self._front = screen
                pygame.key.set_repeat(*(_KEY_REPEAT_MS if screen.takes_text else ()))
                self.announcer.clear(unless_new=True)  # an old notice is about the screen that was left
                self.say("" if self._quiet else screen.introduction())
        self._quiet = False

    def _draw(self, surface: Surface) -> None:
        theme, self._dirty, self._drawn_notice = self.theme, False, self.announcer.notice
        surface.fill(theme.colours.background)
        area = surface.get_rect().inflate(-2 * theme.margin, -2 * theme.px(12))
        if not self.screen.shows_notice:
            area = self.announcer.draw(theme, surface, area)
        self.screen.draw(surface, area)
        self.devices.window.flip()


_ANYWHERE: dict[int, Callable[[App], object]] = {
    pygame.K_F1: settings_menus.show_help,
    pygame.K_F2: lambda app: app.announcer.repeat(),
    pygame.K_F3: settings_menus.toggle_speech,
    pygame.K_F11: lambda app: app.devices.toggle_fullscreen(),
}
