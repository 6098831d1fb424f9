"""Takes any console command, with completion, its usage, and a history that keeps no secrets."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Event, Rect, Surface

from game.text.completion import completions, masked, verb_of
from ui.window import canvas
from ui.window.screen import Screen, below
from ui.window.theme import Type
from ui.window.widgets import ENTER, Button, ButtonList, TextField, draw_chips

if TYPE_CHECKING:
    from ui.window.app import App


class CommandBar(Screen):
    takes_text = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._field = TextField()
        self._list = ButtonList()
        self._back_in_history = 0
        self._hints = [
            Button("Run", self._submit, key="Enter"),
            Button("Complete", self._complete, key="Tab"),
            Button("Earlier", self._recall, key="Up"),
            Button("Back", app.close_screen, key="Esc"),
        ]

    def introduction(self) -> str:
        return "Command. Type, then Enter. Tab completes."

    def refresh(self) -> None:
        referee, line = self.app.referee, self._field.value
        summaries = {f"{verb.name} ": verb.summary for verb in referee.verbs()}
        self.focus = 0
        self.buttons = [
            Button(whole.strip(), partial(self._fill, whole), summaries.get(whole, ""))
            for whole in completions(referee, line)
        ]

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key in ENTER:
            self._submit()
        elif key == pygame.K_TAB:
            self._complete()
        elif key == pygame.K_UP and self.focus == 0:
            self._recall()
        elif self._field.handle(event):
            self.refresh()
            if not self._mask:
                self.app.say(event.text if event.type == pygame.TEXTINPUT else self._field.value)
        elif event.type == pygame.MOUSEBUTTONDOWN and (hint := self._hint_at(event.pos)):
            hint.press()
        else:
            super().handle(event)

    def draw(self, surface: Surface, area: Rect) -> None:
        theme = self.app.theme
        if not theme.large_text:  # the table stays in sight
            self.app.table.draw(surface, area)
            area = Rect(area.left, area.bottom - theme.text_px(64) * 5, area.width, theme.text_px(64) * 5)
            surface.fill(theme.colours.background, area.inflate(2 * theme.margin, 2 * theme.margin))
        area = draw_chips(theme, self._hints, None, surface, area)
        area = below(
            surface, area, self._field.render(theme, area.width - theme.margin, self._mask), theme.gap
        )
        if verb := verb_of(self.app.referee, self._field.value):
            usage = canvas.text(theme, verb.usage, Type.LABEL, width=area.width)
            summary = canvas.text(theme, verb.summary, Type.SMALL, theme.colours.muted, area.width)
            area = below(surface, area, canvas.stack([usage, summary], 0), theme.gap)
        self._list.draw(theme, self.buttons, self.focus, surface, area)

    @property
    def _mask(self) -> str:
        shown = masked(self.app.referee, self._field.value)
        return shown if shown != self._field.value else ""

    def _hint_at(self, position: tuple[int, int]) -> Button | None:
        return next((hint for hint in self._hints if hint.rect.collidepoint(position)), None)

    def _fill(self, line: str) -> None:
        self._field.set(line)
        self.refresh()
        self.app.say(line)

    def _complete(self) -> None:
        if self.focused:
            self.focused.press()

    def _recall(self) -> None:
        if history := self.app.history:
            self._back_in_history = self._back_in_history % len(history) + 1
            self._fill(history[-self._back_in_history])

    def _submit(self) -> None:
        line = self._field.value
        verb = verb_of(self.app.referee, line)
        public = f"{verb.name} " if verb and verb.secret else line
        # It closes first, so that a countdown or a long answer finds the table in front.
        self.app.close_screen(quietly=True)
        if not line.strip() or self.app.run_line(line):
            self.app.history.extend([public] if line.strip() else [])
        else:
            self._field.set(public)
            self.app.open(self, quietly=True)
