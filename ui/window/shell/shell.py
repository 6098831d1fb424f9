"""The stack of screens, and what a screen and the window may ask of each other."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

import pygame
from pygame import Event, Rect, Surface

from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE, Intent
from game.core.nodes import Action, Do, Node, Place, Role, Run, Then, button
from game.referee.intents import Cancel
from ui.audio import reading
from ui.host.hand_watch import HandWatch
from ui.host.host import Host
from ui.web.phones.service import PhoneService
from ui.window.drawing.widgets import ENTER, Places
from ui.window.shell.announcer import Announcer
from ui.window.shell.devices import Devices
from ui.window.shell.keys import Key
from ui.window.shell.stream import Stream
from vision.core.errors import VisionError

BACK = button("Back", Do(then=Then.BACK), key="Esc")
_HISTORY_LINES = 100
_STEPS = {pygame.K_DOWN: 1, pygame.K_TAB: 1, pygame.K_UP: -1}
_PAGES = {pygame.K_PAGEDOWN: 1, pygame.K_PAGEUP: -1}


class Leaving(Enum):
    QUIT = auto()
    DEMO = auto()
    FINISHED = auto()


class Screen(ABC):
    """It says what it holds as a tree of nodes, in `build`, and draws that tree."""

    takes_text = False  # held keys repeat, and the system offers its input method
    is_form = False  # it is there to take a line of text, in its first field
    takes_drops = False  # a dropped file is its answer, as it is a form's
    scans_afresh = False  # after each choice, a switch's scan starts from the top
    holds_typing = False  # a contest or countdown started from elsewhere leaves it open
    shows_notice = False  # it draws `app.announcer.notice` itself
    announces_itself = False  # its introduction says more than a screen reader would find in its tree
    how_to = ""  # which keys work here, for those who cannot see the hints

    def __init__(self, app: "Shell") -> None:
        self.app = app
        self.page = Node(Role.PAGE, "")
        self.buttons: list[Node] = []  # the controls that take focus
        self.hints: list[Node] = []  # those in a toolbar, which have keys of their own
        self.groups: list[Node] = []  # those that have a name and controls
        self.focus = 0
        self.in_field = False  # a screen reader's focus is in the text field, and not on a button
        self.places = Places()

    @abstractmethod
    def build(self) -> Node: ...

    @abstractmethod
    def draw(self, surface: Surface, area: Rect) -> None: ...

    @property
    def focused(self) -> Node | None:
        return self.buttons[self.focus] if 0 <= self.focus < len(self.buttons) else None

    @property
    def tree(self) -> Node:
        """The page, with its focus marked."""

        def marked(node: Node) -> Node:
            return replace(node, focused=self.has_focus(node), children=tuple(map(marked, node.children)))

        return marked(self.page)

    def has_focus(self, node: Node) -> bool:
        return node.role is Role.FIELD if self.in_field else node is self.focused

    def introduction(self) -> str:
        """Spoken when the screen comes to the front."""
        return reading.introduction(self.tree, brief=self.app.devices.settings.brief_speech)

    def refresh(self) -> None:
        """The screen has come to the front, or the game or a setting has changed."""
        self.page = self.build()
        self.hints = [hint for bar in self.page.find(Role.TOOLBAR) for hint in bar.children]
        self.buttons = [node for node in self.page.controls if not any(node is hint for hint in self.hints)]
        self.groups = [group for group in self.page.find(Role.GROUP) if group.name and group.controls]
        self.focus = min(self.focus, max(0, len(self.buttons) - 1))

    def update(self) -> bool:
        """Called every frame while in front. True asks for a redraw; input and commands always get one."""
        return False

    def draw_behind(self, surface: Surface, area: Rect) -> None:  # noqa: B027
        """What it shows above a form that takes only the bottom of the window."""

    def other_keys(self) -> dict[str, int]:
        """Keys that do something here and have no button, by name, for a switch to send."""
        return {"Page down": pygame.K_PAGEDOWN, "Page up": pygame.K_PAGEUP}

    def leave(self) -> None:  # noqa: B027
        """The screen has been closed."""

    def press(self, control: Node) -> None:
        if control.action:
            self.app.perform(control.action)

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if control := self.places.at(event.pos, self.page.controls):
                self.focus = self.buttons.index(control) if control in self.buttons else self.focus
                self.press(control)
        elif event.type == pygame.MOUSEWHEEL and self.buttons:
            self.focus = max(0, min(self.focus - event.y, len(self.buttons) - 1))
        elif event.type == pygame.KEYDOWN:
            if event.key == pygame.K_ESCAPE:
                self.app.close_screen()
            elif event.key in _STEPS:
                self.move_focus(-1 if event.mod & pygame.KMOD_SHIFT else _STEPS[event.key])
            elif event.key in _PAGES:
                in_sight = sum(control in self.places for control in self.buttons)
                self.focus_on(self.focus + _PAGES[event.key] * max(1, in_sight))
            elif event.key in (pygame.K_HOME, pygame.K_END):
                self.focus_on(0 if event.key == pygame.K_HOME else len(self.buttons))
            elif event.key in ENTER and self.focused:
                self.press(self.focused)

    def move_focus(self, step: int) -> None:
        if self.buttons:
            self.focus_on((max(self.focus, -1 if step > 0 else 0) + step) % len(self.buttons))

    def focus_on(self, index: int) -> None:
        """Or on the nearest control that there is."""
        if self.buttons:
            left = self._group_in_focus()
            self.focus, self.in_field = max(0, min(index, len(self.buttons) - 1)), False
            if (entered := self._group_in_focus()) != left and not self.app.at_table:
                self.app.describe(entered)
            self.describe_focus()

    def describe_focus(self, *, with_place: bool = True) -> None:
        brief = self.app.devices.settings.brief_speech
        place = f", {self.focus + 1} of {len(self.buttons)}" if with_place and not brief else ""
        self.app.describe(reading.spoken(self.buttons[self.focus], brief=brief) + place)

    def _group_in_focus(self) -> str:
        return next(
            (group.name for group in self.groups if any(c is self.focused for c in group.controls)), ""
        )


class Shell(ABC):
    def __init__(self, devices: Devices, host: Host, watch: HandWatch, stream: Stream) -> None:
        self.devices, self.host, self.watch, self.stream = devices, host, watch, stream
        self.referee, self.clock, self.camera = host.referee, host.clock, watch.camera
        self.theme = replace(devices.theme, pictures=self.referee.picture)
        self.announcer = Announcer(devices)
        self.say, self.tell, self.describe = self.announcer.say, self.announcer.tell, self.announcer.describe
        self.phones = PhoneService(host, self._tell_of_a_guest, lambda: devices.settings.theme)
        self.history: deque[str] = deque(maxlen=_HISTORY_LINES)
        self.last_folder = Path.home()  # where a file was last looked for
        self.leaving: Leaving | None = None
        self.leave_by_escape: Callable[[], None] | None = None
        self.screens: list[Screen] = []  # the table, and whatever is open over it
        self.quiet = False  # the next screen to come to the front is not introduced
        self.drop_text = False  # the key just pressed has been dealt with, so its character is not typing

    @abstractmethod
    def perform(self, action: Action, answering: Screen | None = None) -> bool:
        """Whether it was carried out. A screen that asked for text stays until its answer is accepted."""

    @abstractmethod
    def show(self, place: Place) -> None: ...

    @abstractmethod
    def run_line(self, line: str) -> bool: ...

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def at_table(self) -> bool:
        return len(self.screens) == 1

    def submit(self, intent: Intent) -> bool:
        return self.perform(Run(intent, Then.STAY))

    def open(self, screen: Screen, *, quietly: bool = False) -> None:
        if not self.watch.scripted and (self.referee.round.busy or self.referee.round.awaits_camera):
            self.referee.submit(AT_THE_TABLE, Cancel())  # or the throw would be made unseen
        self.screens.append(screen)
        self.quiet = quietly

    def close_screen(self, *, quietly: bool = False) -> None:
        if not self.at_table:
            self.screens.pop().leave()
            self.quiet = quietly

    def to_table(self) -> None:
        while not self.at_table:
            self.close_screen()

    def attempt(self, effect: Callable[[], object]) -> bool:
        try:
            effect()
        except (Refusal, VisionError) as refusal:
            self.tell(str(refusal), problem=True)
            return False
        return True

    def _tell_of_a_guest(self, news: str) -> None:
        key = self.devices.keymap.label(Key.PHONES)
        self.tell(f"{news} Press {key} for the lobby." if self.at_table else news)


def toolbar(*hints: Node) -> Node:
    return Node(Role.TOOLBAR, "Keys", children=hints)


def doing(
    name: str, effect: Callable[[], object], value: str = "", ticked: bool | None = None, key: str = ""
) -> Node:
    """A button for something of the window's own."""
    return button(name, Do(effect), value, ticked, key)
