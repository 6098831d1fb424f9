"""What every screen has in common: buttons, one focus among them, and a way back."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import pygame
from pygame import Event, Rect, Surface

from ui.window import canvas
from ui.window.theme import Type
from ui.window.widgets import ENTER, Button

if TYPE_CHECKING:
    from ui.window.app import App

_STEPS = {pygame.K_DOWN: 1, pygame.K_TAB: 1, pygame.K_UP: -1}


class Screen(ABC):
    takes_text = False  # held keys repeat, and the system offers its input method
    holds_typing = False  # a countdown started from elsewhere leaves it open
    shows_notice = False  # it draws `app.announcer.notice` itself

    def __init__(self, app: "App") -> None:
        self.app = app
        self.buttons: list[Button] = []
        self.focus = 0

    @property
    def focused(self) -> Button | None:
        return self.buttons[self.focus] if 0 <= self.focus < len(self.buttons) else None

    @abstractmethod
    def introduction(self) -> str:
        """Spoken when the screen comes to the front."""

    @abstractmethod
    def draw(self, surface: Surface, area: Rect) -> None: ...

    def refresh(self) -> None:  # noqa: B027
        """The screen has come to the front, or the game or a setting has changed."""

    def update(self) -> bool:
        """Called every frame while in front. True asks for a redraw; input and commands always get one."""
        return False

    def leave(self) -> None:  # noqa: B027
        """The screen has been closed."""

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for index, button in enumerate(self.buttons):
                if button.rect.collidepoint(event.pos):
                    self.focus = index
                    button.press()
                    return
        elif event.type == pygame.MOUSEWHEEL and self.buttons:
            self.focus = max(0, min(self.focus - event.y, len(self.buttons) - 1))
        elif event.type == pygame.KEYDOWN:
            if event.key == pygame.K_ESCAPE:
                self.app.close_screen()
            elif event.key in _STEPS:
                self.move_focus(-1 if event.mod & pygame.KMOD_SHIFT else _STEPS[event.key])
            elif event.key in ENTER and self.focused:
                self.focused.press()

    def move_focus(self, step: int) -> None:
        if self.buttons:
            self.focus = (self.focus + step) % len(self.buttons)
            self.app.say(f"{self.buttons[self.focus].spoken}, {self.focus + 1} of {len(self.buttons)}")

    def draw_title(self, title: str, surface: Surface, area: Rect) -> Rect:
        """Returns the area below it."""
        theme = self.app.theme
        kind = Type.HEADING if theme.large_text or len(title) > 40 else Type.TITLE
        return below(surface, area, canvas.text(theme, title, kind, width=area.width), theme.gap)


def below(surface: Surface, area: Rect, part: Surface, gap: int) -> Rect:
    """Draw a part at the top of an area, and return what is left."""
    surface.blit(part, area)
    used = min(area.height, part.get_height() + gap) if part.get_height() else 0
    return Rect(area.left, area.top + used, area.width, area.height - used)


def column(area: Rect, width: int) -> Rect:
    """The middle of an area, since very long lines are hard to read."""
    return area.inflate(min(0, width - area.width), 0)
