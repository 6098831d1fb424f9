"""Takes any console command, with completion, its usage, and a history that keeps no secrets."""

from functools import partial

import pygame
from pygame import Event, Rect, Surface

from game.core.intents import AT_THE_TABLE
from game.core.nodes import Node, Role, note
from game.text.completion import completions, masked, verb_of
from game.text.grammar import Typist
from ui.window.drawing import canvas
from ui.window.drawing.theme import Type
from ui.window.drawing.widgets import ENTER, ButtonList, below, draw_chips
from ui.window.screens.text_screens import dock
from ui.window.shell.shell import BACK, Screen, Shell, doing, toolbar
from ui.window.shell.text_field import TextField, render_field


class CommandBar(Screen):
    takes_text = is_form = True

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._field = TextField()
        self._list = ButtonList(self.places)
        self._back_in_history = 0
        self._typist = Typist(app.referee, AT_THE_TABLE)

    def introduction(self) -> str:
        return "Command. Type, then Enter. Tab completes."

    def build(self) -> Node:
        line, self.focus, self.in_field = self._field.value, 0, True
        summaries = {f"{name} ": verb.summary for name, verb in self._typist.verbs().items()}
        usage = [note(verb.usage), note(verb.summary)] if (verb := verb_of(self._typist, line)) else []
        wholes = completions(self._typist, line)
        choices = (
            doing(whole.strip(), partial(self._fill, whole), summaries.get(whole, "")) for whole in wholes
        )
        keys = {
            "Enter": ("Run", self._submit),
            "Tab": ("Complete", self._complete),
            "Up": ("Earlier", self._recall),
        }
        hints = toolbar(*(doing(name, effect, key=key) for key, (name, effect) in keys.items()), BACK)
        return Node(
            Role.PAGE,
            "Command",
            children=(self._field.node("Command", self._mask), *usage, *choices, hints),
        )

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        was_secret = bool(self._mask)
        if key in ENTER:
            self._submit()
        elif key == pygame.K_TAB:
            self._complete()
        elif key == pygame.K_UP and self.focus == 0:
            self._recall()
        elif self._field.handle(event):
            self.refresh()
            if not (was_secret or self._mask):
                self.app.announcer.echo(self._field)
        else:
            super().handle(event)

    def draw(self, surface: Surface, area: Rect) -> None:
        theme = self.app.theme
        if not theme.large_text:  # the table stays in sight
            area = dock(self.app, surface, area, theme.text_px(60) * 4 + theme.margin)
        area = draw_chips(theme, self.hints, None, self.places, surface, area)
        field = render_field(theme, self.page.children[0], area.width - theme.margin)
        self.places[self.page.children[0]] = field.get_rect(topleft=area.topleft)
        area = below(surface, area, field, theme.gap)
        if notes := self.page.find(Role.NOTE):
            usage = canvas.text(theme, notes[0].name, Type.LABEL, width=area.width)
            summary = canvas.text(theme, notes[1].name, Type.SMALL, theme.colours.muted, area.width)
            self.places[notes[0]] = usage.get_rect(topleft=area.topleft)
            self.places[notes[1]] = summary.get_rect(topleft=self.places[notes[0]].bottomleft)
            area = below(surface, area, canvas.stack([usage, summary], 0), theme.gap)
        self._list.draw(theme, self.buttons, self.focus, surface, area)

    @property
    def _mask(self) -> str:
        shown = masked(self._typist, self._field.value)
        return shown if shown != self._field.value else ""

    def _fill(self, line: str) -> None:
        self._field.set(line)
        self.refresh()
        self.app.say(line)

    def _complete(self) -> None:
        if self.focused:
            self.press(self.focused)

    def _recall(self) -> None:
        if history := self.app.history:
            self._back_in_history = self._back_in_history % len(history) + 1
            self._fill(history[-self._back_in_history])

    def _submit(self) -> None:
        line = self._field.value
        verb = verb_of(self._typist, line)
        public = f"{verb.name} " if verb and verb.secret else line
        # It closes first, so that a countdown or a long answer finds the table in front.
        self.app.close_screen(quietly=True)
        if not line.strip() or self.app.run_line(line):
            self.app.history.extend([public] if line.strip() else [])
        else:
            self._field.set(public)
            self.app.open(self, quietly=True)
