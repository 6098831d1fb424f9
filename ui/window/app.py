"""The window's one loop, and the one place where the game, camera, screens and outputs are wired together."""

import textwrap
import time
from collections import deque
from collections.abc import Callable, Iterable
from enum import Enum, auto

import pygame
from pygame import Event, Rect, Surface

from game.countdown import Countdown
from game.errors import Refusal
from game.events import Kind
from game.menus import Action, Ask, Do, Item, Menu, Open, Page, Run, Then
from game.referee import Referee, Reply
from game.ruleset import Context
from game.words import Words
from ui.sound import Cue
from ui.speech import NO_VOICE
from ui.window import canvas, settings_menus
from ui.window.camera import Camera
from ui.window.desk import Desk
from ui.window.keys import as_menu_key
from ui.window.menu_screen import MenuScreen
from ui.window.screen import Screen
from ui.window.stream import Stream
from ui.window.table.conductor import Conductor
from ui.window.table.screen import TableScreen
from ui.window.text_screens import AskScreen, ReadingScreen
from ui.window.theme import Type
from vision.errors import VisionError

FRAME_S = 1 / 60
_KEY_REPEAT_MS = (400, 40)
_NOTICE_CHARS = 260  # a longer answer gets a screen of its own; fewer at large text
_HISTORY_LINES = 100


class Leaving(Enum):
    QUIT = auto()
    DEMO = auto()
    FINISHED = auto()


class App:
    def __init__(
        self,
        desk: Desk,
        referee: Referee,
        camera: Camera,
        stream: Stream,
        script: Iterable[float] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.desk, self.referee, self.camera, self.stream, self.clock = desk, referee, camera, stream, clock
        self.theme = desk.theme
        self.notice, self.problem = "", False
        self.history: deque[str] = deque(maxlen=_HISTORY_LINES)
        self.leaving: Leaving | None = None
        self.leave_by_escape: Callable[[], None] | None = None
        self.conductor = Conductor(self, script)
        self.table = TableScreen(self)
        self._screens: list[Screen] = [self.table]
        self._front: Screen | None = None
        self._place = (referee.campaign, referee.view.game)
        self._long_answer = ""
        self._standing = {"camera": "", "speech": "", "clock": ""}  # faults already announced
        self._stale = self._dirty = True
        self._spoke = self._drop_text = self._quiet = False
        referee.listeners.append(self._hear)
        referee.errands.add("count", "Start the countdown.")(self._errand(self.conductor.start))
        referee.errands.add("go", "Count down, or go on.")(self._errand(self.table.controls.go))

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    def run(self, each_frame: Callable[[], None] = lambda: None) -> Leaving:
        due_s = time.monotonic()
        while self.leaving is None:
            self.step()
            each_frame()
            due_s = max(due_s + FRAME_S, time.monotonic())
            time.sleep(max(0.0, due_s - time.monotonic()))
        self.referee.listeners.remove(self._hear)
        return self.leaving

    def step(self) -> None:
        """One frame."""
        self._settle()
        for event in self.desk.events():
            if event.type != pygame.MOUSEMOTION:
                self._spoke, self._dirty = False, True
                self.attempt(lambda: self._handle(event))  # noqa: B023
                self._settle()
        self._spoke = False
        self.camera.poll()
        self.conductor.update(self.screen is self.table)
        self.stream.update(self.camera.picture(), self.desk.settings.camera_feed)
        self._watch_for_faults()
        self._settle()
        if self.screen.update() or self._dirty:
            self._settle()
            self._draw(self.desk.window.get_surface())

    # What screens ask of the window

    def open(self, screen: Screen, *, quietly: bool = False) -> None:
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

    def say(self, text: str) -> None:
        """Each key or frame cuts off what was being said; what it says itself is said in order."""
        if text.strip():
            self.desk.speech.say(text, interrupt=not self._spoke)
            self._spoke = True

    def tell(self, text: str, *, problem: bool = False) -> None:
        """Show a line until the next thing happens, and say it."""
        self.notice, self.problem, self._dirty = text, problem, True
        self.say(text)
        if problem:
            self.desk.play(Cue.PROBLEM)

    def repeat(self) -> None:
        self.say(self.desk.speech.last)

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
        """Carry out a menu's action. A screen that asked for text stays until its answer is accepted."""
        if isinstance(action, Run) and not self.run_line(action.line):
            if action.overrule:
                self._offer_overrule(action, answering)
        elif not isinstance(action, Do) or self.attempt(action.effect):
            if answering is self.screen:
                self.close_screen()
            self._go_on_from(action)
        self._stale = True
        self._settle()

    # What the conductor reports

    def countdown_began(self, countdown: Countdown, now_s: float) -> None:
        if not self.conductor.scripted:
            self.to_table()
        self._front, self.notice, self.problem = self.screen, "", False
        self.stream.show(countdown, now_s)

    def hand_unread(self, why: str) -> None:
        self.desk.play(Cue.PROBLEM)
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

    def _go_on_from(self, action: Action) -> None:
        match action:
            case Open(page):
                self.show(page)
            case Ask():
                self.open(AskScreen(self, action))
            case Run(then=Then.CLOSE) | Do(then=Then.CLOSE):
                self.to_table()
            case Run(then=Then.BACK) | Do(then=Then.BACK):
                self.close_screen()
            case Run(then=page) if not isinstance(page, Then):
                self.close_screen()
                self.show(page)

    def _offer_overrule(self, refused: Run, answering: Screen | None) -> None:
        def overrule() -> None:
            self.close_screen()
            self.perform(Run(refused.overrule, refused.then), answering)

        items = (Item("Leave it", Do(lambda: None, Then.BACK)), Item("The GM overrules it", Do(overrule)))
        reason, self.notice = self.notice, ""
        self.show(lambda state: Menu("Refused", items, (reason,)))

    def _errand(self, effect: Callable[[], None]) -> Callable[[Referee, Words, Context], Reply]:
        def errand(referee: Referee, words: Words, context: Context) -> Reply:
            words.end()
            effect()
            return referee.answer("")

        return errand

    def _hear(self, reply: Reply) -> None:
        self._stale = True
        if self._place != (place := (self.referee.campaign, reply.view.game)):
            self._place = place
            self.to_table()  # the open pages are about the game that was left
        kinds = {event.kind for event in reply.events}
        if Kind.REVEAL in kinds:
            self.desk.play(Cue.VICTORY if Kind.VERDICT in kinds else Cue.REVEAL)
        if not reply.changed and len(reply.text) * self.theme.text_scale**2 > _NOTICE_CHARS:
            self._long_answer = reply.text
        elif reply.text:
            self.tell(reply.text)
            if reply.events:  # the reveal, the verdict and the question have places of their own
                rest = (event.text for event in reply.events if event.kind not in (Kind.REVEAL, Kind.VERDICT))
                self.notice = " ".join(rest)
            if kinds == {Kind.ASIDE} and isinstance(self.screen, MenuScreen):  # the page shows the tick
                self.notice = ""
        self.conductor.hear(reply)
        if Kind.REVEAL in kinds and (reply.view.prompt or not reply.view.pairings):
            self.say(self.table.offers_spoken())

    def _watch_for_faults(self) -> None:
        faults = {"camera": self.camera.message, "speech": NO_VOICE if self.desk.speech.missing else ""}
        try:
            self.referee.tick()
        except Refusal as refusal:
            faults["clock"] = str(refusal)
        for kind, text in faults.items():
            if text != self._standing[kind]:
                self._standing[kind], self._stale = text, True
                if kind == "camera":  # the screens that use the camera show its state for as long as it lasts
                    self.desk.speech.say(text or "The camera is ready.", interrupt=False)
                elif text:
                    self.tell(text, problem=True)

    def _settle(self) -> None:
        """Bring the front screen up to date, and introduce it if it is new."""
        if self.theme != (theme := self.desk.theme):
            self.theme, self._stale = theme, True
        if self._long_answer:
            self.open(ReadingScreen(self, self._long_answer))
            self._long_answer = self.notice = ""
        while self._stale or self._front is not self.screen:
            screen, self._stale, self._dirty = self.screen, False, True
            screen.refresh()
            if screen is self.screen and screen is not self._front:
                self._front = screen
                pygame.key.set_repeat(*(_KEY_REPEAT_MS if screen.takes_text else ()))
                if not self._spoke:  # a notice is about the screen that was left
                    self.notice, self.problem = "", False
                self.say("" if self._quiet else screen.introduction())
        self._quiet = False

    def _draw(self, surface: Surface) -> None:
        theme, self._dirty = self.theme, False
        surface.fill(theme.colours.background)
        area = surface.get_rect().inflate(-2 * theme.margin, -2 * theme.px(12))
        if self.notice and not self.screen.shows_notice:
            area = self._draw_notice(surface, area)
        self.screen.draw(surface, area)
        self.desk.window.flip()

    def _draw_notice(self, surface: Surface, area: Rect) -> Rect:
        theme, colours = self.theme, self.theme.colours
        text = textwrap.shorten(self.notice, _NOTICE_CHARS, placeholder="…")
        words = canvas.text(
            theme, text, Type.LABEL, colours.on_colour, area.width - 2 * theme.margin, canvas.CENTRE
        )
        banner = canvas.panel(
            theme, words, colours.bad if self.problem else colours.good, (theme.margin, theme.px(4))
        )
        surface.blit(banner, banner.get_rect(midbottom=area.midbottom))
        return Rect(area.topleft, (area.width, area.height - banner.get_height() - theme.gap))


_ANYWHERE: dict[int, Callable[[App], object]] = {
    pygame.K_F1: lambda app: app.show(lambda state: settings_menus.keys(app, state)),
    pygame.K_F2: App.repeat,
    pygame.K_F3: settings_menus.toggle_speech,
    pygame.K_F11: lambda app: app.desk.toggle_fullscreen(),
}
