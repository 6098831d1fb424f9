"""Screens for typing one line, and for reading many."""

import textwrap
from typing import TYPE_CHECKING

import pygame
from pygame import Event, Rect, Surface

from game.core.wording import sentence
from game.kit.commands import MASK
from game.kit.menus import Ask
from ui.window import canvas
from ui.window.screen import Screen, column
from ui.window.theme import Type
from ui.window.widgets import Button, ButtonList, Pane, TextField, draw_chips

if TYPE_CHECKING:
    from ui.window.app import App

_MOST_LINE_CHARS = 220  # a longer line is split, so that each fits the screen at the largest text


class AskScreen(Screen):
    """It stays, with what was typed, until the answer is accepted."""

    takes_text = True

    def __init__(self, app: "App", ask: Ask) -> None:
        super().__init__(app)
        self._ask = ask
        self._field = TextField(ask.initial)
        self.holds_typing = not ask.secret  # a bid left open would land on the next round
        self._untouched = True
        self._pane = Pane()
        self.buttons = [Button("OK", self._submit, key="Enter"), Button("Back", app.close_screen, key="Esc")]

    def introduction(self) -> str:
        return f"{sentence(self._ask.question)} Type, then Enter. {self._ask.initial}"

    def handle(self, event: Event) -> None:
        if self._untouched and event.type == pygame.TEXTINPUT:
            self._field.set("")  # typing replaces the suggestion; an arrow or Backspace edits it
        if self._field.handle(event):
            self._untouched = False
            if not self._ask.secret:
                self.app.say(event.text if event.type == pygame.TEXTINPUT else self._field.value)
        elif not self._pane.handle(event):
            super().handle(event)

    def draw(self, surface: Surface, area: Rect) -> None:
        theme = self.app.theme
        area = column(area, theme.px(900 * theme.text_scale))
        area = draw_chips(theme, self.buttons, self.focused, surface, area)
        question = canvas.text(theme, self._ask.question, Type.HEADING, width=area.width)
        field = self._field.render(theme, area.width, MASK if self._ask.secret else "")
        form = canvas.stack([question, field], theme.margin)
        self._pane.draw(theme, [(form, (0, max(0, (area.height - form.get_height()) // 3)))], surface, area)

    def _submit(self) -> None:
        self.app.perform(self._ask.answer(self._field.value.strip()), answering=self)
        if self._ask.secret:
            self._field.set("")


class ReadingScreen(Screen):
    """A long answer, a line at a time, so that speech can follow it."""

    def __init__(self, app: "App", text: str) -> None:
        super().__init__(app)
        self._text = text
        self._list = ButtonList()
        self._hints = [Button("Back", app.close_screen, key="Esc")]
        lines = [part for line in text.splitlines() for part in textwrap.wrap(line, _MOST_LINE_CHARS)]
        self.buttons = [Button("", app.close_screen, line) for line in lines]

    def introduction(self) -> str:
        return f"{self._text}\nEsc goes back."

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and pygame.K_SPACE <= event.key < pygame.K_CAPSLOCK:
            self.app.close_screen(quietly=event.key != pygame.K_SPACE)
            if event.key != pygame.K_SPACE and self.app.screen is self.app.table:  # play goes straight on
                self.app.table.handle(event)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.app.close_screen()
        else:
            super().handle(event)

    def draw(self, surface: Surface, area: Rect) -> None:
        theme = self.app.theme
        area = draw_chips(theme, self._hints, None, surface, column(area, theme.px(1000 * theme.text_scale)))
        self._list.draw(theme, self.buttons, self.focus, surface, area)
