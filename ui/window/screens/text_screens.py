"""Screens for typing one line, and for reading many."""

import textwrap
from itertools import pairwise

import pygame
from pygame import Event, Rect, Surface

from game.core.intents import Intent
from game.core.nodes import Ask, Do, Node, Role, Then
from game.core.prose import sentence
from game.kit.cast import AskOdds
from game.kit.verbs import MASK
from game.pages.story import NARRATE
from game.play.intents import ReadOut, Stats
from game.referee.intents import ReadLog
from ui.window.drawing import boxes, canvas
from ui.window.drawing.theme import Type
from ui.window.drawing.widgets import ENTER, ButtonList, Pane, chips, column, draw_chips, draw_title
from ui.window.screens.menu_screen import headings
from ui.window.shell.shell import BACK, Screen, Shell, doing, toolbar
from ui.window.shell.text_field import TextField, render_field

_MOST_LINE_CHARS = 220  # a longer line is split, so that each fits the screen at the largest text
_TITLES: dict[type[Intent] | None, str] = {
    ReadLog: "Log",
    ReadOut: "The table",
    AskOdds: "The odds",
    Stats: "Statistics",
}


def dock(app: Shell, surface: Surface, area: Rect, height: int) -> Rect:
    """Draw the table in the top of the area, and return a plain strip of that height at its bottom."""
    strip, gap = Rect(area.left, area.bottom - height, area.width, height), app.theme.gap
    app.screens[0].draw_behind(surface, Rect(area.topleft, (area.width, area.height - height - 2 * gap)))
    surface.fill(app.theme.colours.background, (0, strip.top - gap, surface.get_width(), height + 2 * gap))
    return strip


class AskScreen(Screen):
    """It stays, with what was typed, until the answer is accepted."""

    takes_text = is_form = True

    def __init__(self, app: Shell, ask: Ask) -> None:
        super().__init__(app)
        self._ask = ask
        self._field = TextField(ask.initial)
        self.holds_typing = not ask.secret  # a bid left open would land on the next round
        self._untouched = self.in_field = True
        self._pane = Pane()

    def build(self) -> Node:
        field = self._field.node(self._ask.question, MASK if self._ask.secret else "")
        return Node(
            Role.PAGE, self._ask.question, children=(field, doing("OK", self._submit, key="Enter"), BACK)
        )

    def introduction(self) -> str:
        return f"{sentence(self.page.name)} Type, then Enter. {self._field.value}"

    def handle(self, event: Event) -> None:
        if self._untouched and event.type in (pygame.TEXTINPUT, pygame.DROPFILE):
            self._field.set("")  # typing replaces the suggestion; an arrow or Backspace edits it
        if self._field.handle(event):
            self._untouched, self.in_field, self.focus = False, True, 0
            self.refresh()
            if not self._ask.secret:
                self.app.announcer.echo(self._field)
        elif not self._pane.handle(event):
            super().handle(event)

    def draw(self, surface: Surface, area: Rect) -> None:
        docked = self._ask is NARRATE or self.app.screens[1:] == [self]
        (self._draw_under_the_table if docked else self._draw_alone)(surface, area)

    def _draw_under_the_table(self, surface: Surface, area: Rect) -> None:
        theme, field = self.app.theme, self.page.children[0]
        keys = chips(theme, self.buttons, self.focused, area.width, canvas.RIGHT)
        question = canvas.text(theme, self.page.name, Type.LABEL, width=area.width - keys.width - theme.gap)
        typed = boxes.boxed(render_field(theme, field, area.width)).showing(field)
        form = boxes.stack([boxes.spread(question, keys, area.width, 0), typed], theme.px(4))
        placed = boxes.pinned(
            surface.get_size(), [(form, dock(self.app, surface, area, form.height).topleft)]
        )
        surface.fblits(placed.sprites())
        self.places.update(placed.places)

    def _draw_alone(self, surface: Surface, area: Rect) -> None:
        theme = self.app.theme
        area = column(area, theme.px(900 * theme.text_scale))
        area = draw_chips(theme, self.buttons, self.focused, self.places, surface, area)
        question = canvas.text(theme, self.page.name, Type.HEADING, width=area.width)
        field = render_field(theme, self.page.children[0], area.width)
        form = canvas.stack([question, field], theme.margin)
        top = max(0, (area.height - form.get_height()) // 3)
        self._pane.draw(theme, [(form, (0, top))], surface, area)
        bottom = area.top + top + form.get_height() - self._pane.top
        self.places[self.page.children[0]] = field.get_rect(bottomleft=(area.left, bottom))

    def _submit(self) -> None:
        typed = self._field.value.strip()
        if self._ask.secret:
            self._field.set("")
        self.app.perform(self._ask.answer(typed), answering=self)


class ReadingScreen(Screen):
    """A long answer, a line at a time, so that speech can follow it."""

    def __init__(self, app: Shell, text: str, question: type[Intent] | None = None, title: str = "") -> None:
        super().__init__(app)
        self._text, self._title = text, _TITLES.get(question, title)
        self._from_the_end = from_the_end = question is ReadLog
        self.announces_itself = not from_the_end
        self.how_to = "Up reads the lines before. Esc goes back." if from_the_end else ""
        self.focus = len(text) if from_the_end else -1  # or a screen reader would repeat the first line
        self._list = ButtonList(self.places)

    def build(self) -> Node:
        """A line that ends in a colon heads those after it, except among the players' words in the log."""
        sections: list[tuple[str, list[Node]]] = [("", [])]
        for line, following in pairwise([*self._text.splitlines(), ""]):
            if line.endswith(":") and following and not following.endswith(":") and not self._from_the_end:
                sections.append((line.removesuffix(":"), []))
            else:
                parts = textwrap.wrap(line, _MOST_LINE_CHARS)
                sections[-1][1].extend(Node(Role.LINE, "", part, Do(then=Then.BACK)) for part in parts)
        groups = (Node(Role.GROUP, name, children=tuple(lines)) for name, lines in sections[1:])
        return Node(Role.PAGE, self._title or "Answer", children=(*sections[0][1], *groups, toolbar(BACK)))

    def introduction(self) -> str:
        if self._from_the_end and self.focused:
            return f"{self.focused.value}\n{self.how_to}"
        return f"{self._text}\nEsc goes back."

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and pygame.K_SPACE <= event.key < pygame.K_CAPSLOCK:
            self.app.close_screen(quietly=event.key != pygame.K_SPACE)
            if event.key != pygame.K_SPACE and self.app.at_table:  # play goes straight on
                self.app.screen.handle(event)
        elif (event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT) or (
            event.type == pygame.KEYDOWN and event.key in ENTER
        ):
            self.app.close_screen()
        else:
            super().handle(event)

    def draw(self, surface: Surface, area: Rect) -> None:
        theme = self.app.theme
        area = draw_chips(
            theme, self.hints, None, self.places, surface, column(area, theme.px(1000 * theme.text_scale))
        )
        area = draw_title(theme, self._title, surface, area)
        self._list.draw(theme, self.buttons, self.focus, surface, area, headings(self))
