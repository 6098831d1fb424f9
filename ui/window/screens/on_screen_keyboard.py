"""Typing without a keyboard: its keys are buttons, which type into the screen beneath."""

from functools import partial

import pygame
from pygame import Event, Rect, Surface

from game.core.nodes import Do, Node, Role, note
from ui.window.drawing import canvas
from ui.window.drawing.theme import Type
from ui.window.drawing.widgets import below, column
from ui.window.shell.keys import key_down
from ui.window.shell.shell import Screen, Shell, doing
from ui.window.shell.text_field import pronounced, render_field

_ROWS = {"A to I": "abcdefghi", "J to R": "jklmnopqr", "S to Z": "stuvwxyz", "Digits": "1234567890"}
_SIGNS = "/.,'-:~?!_"
_MOVES = {pygame.K_LEFT: (0, -1), pygame.K_RIGHT: (0, 1), pygame.K_UP: (-1, 0), pygame.K_DOWN: (1, 0)}
_TALLEST_KEY = 64


class OnScreenKeyboard(Screen):
    takes_text = True  # a real keyboard still types
    scans_afresh = True

    def __init__(self, app: Shell, form: Screen) -> None:
        super().__init__(app)
        self._form = form
        self.holds_typing = form.holds_typing
        self._capital = True

    def build(self) -> Node:
        self._form.refresh()
        field = self._form.page.find(Role.FIELD)[0]
        edits = (
            doing("Done", self._finish),
            doing("Space", partial(self._type, " ")),
            doing("Delete", partial(self._pass_on, key_down(pygame.K_BACKSPACE))),
            doing("Capital", self._shift, ticked=self._capital),
            doing("Left", partial(self._pass_on, key_down(pygame.K_LEFT))),
            doing("Right", partial(self._pass_on, key_down(pygame.K_RIGHT))),
            doing("Hide", self.app.close_screen),
        )
        rows = [Node(Role.GROUP, "Done, space and delete", children=edits)]
        for name, chars in {**_ROWS, "Signs": _SIGNS}.items():
            keys = (
                Node(Role.BUTTON, pronounced(c), action=Do(partial(self._type, c)), subject=c) for c in chars
            )
            rows.append(Node(Role.GROUP, name, children=tuple(keys)))
        warning = [note("Others can see which keys you choose.")] if field.subject.secret else []
        return Node(Role.PAGE, self._form.page.name, children=(*warning, field, *rows))

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key in _MOVES:
            self._move(*_MOVES[key])
        elif key == pygame.K_ESCAPE:
            self.app.close_screen()
            self.app.close_screen()
        elif event.type == pygame.TEXTINPUT or key == pygame.K_BACKSPACE:
            self._pass_on(event)
        else:
            super().handle(event)

    def draw(self, surface: Surface, area: Rect) -> None:
        theme = self.app.theme
        area = column(area, theme.px(900 * theme.text_scale))
        kind = Type.LABEL if theme.large_text else Type.HEADING
        area = below(surface, area, canvas.text(theme, self.page.name, kind, width=area.width), theme.gap)
        for node in self.page.find(Role.NOTE, Role.FIELD):
            is_field = node.role is Role.FIELD
            image = (
                render_field(theme, node, area.width)
                if is_field
                else canvas.text(theme, node.name, Type.SMALL)
            )
            self.places[node] = image.get_rect(topleft=area.topleft)
            area = below(surface, area, image, theme.gap)
        height = min(area.height // len(self.groups), theme.px(_TALLEST_KEY))
        for number, row in enumerate(self.groups):
            width = area.width // (10 if number else len(row.children))
            for place, key in enumerate(row.children):
                cell = Rect(area.left + place * width, area.top + number * height, width, height)
                self.places[key] = self._draw_key(surface, cell.inflate(-theme.px(4), -theme.px(4)), key)

    def _draw_key(self, surface: Surface, cell: Rect, key: Node) -> Rect:
        theme, focused = self.app.theme, key is self.focused
        colours, label = theme.colours, self._cased(key.subject) if key.subject else key.name
        fill, ink = (colours.sides[0], colours.on_colour) if focused else (colours.panel, colours.text)
        surface.blit(canvas.plate(theme, cell.size, fill, colours.text if key.ticked else ""), cell)
        words = canvas.text(theme, label, Type.LABEL if theme.large_text else Type.STRONG, ink)
        surface.blit(words, words.get_rect(center=cell.center))
        return cell

    def _move(self, down: int, right: int) -> None:
        rows = [group.children for group in self.groups]
        row, place = next(
            ((r, keys.index(self.focused)) for r, keys in enumerate(rows) if self.focused in keys), (0, 0)
        )
        keys = rows[(row + down) % len(rows)]
        self.focus = self.buttons.index(keys[(min(place, len(keys) - 1) + right) % len(keys)])
        self.describe_focus(with_place=False)

    def _cased(self, char: str) -> str:
        return char.upper() if self._capital else char

    def _type(self, char: str) -> None:
        char, self._capital = self._cased(char), False
        self._pass_on(Event(pygame.TEXTINPUT, text=char))

    def _shift(self) -> None:
        self._capital = not self._capital

    def _pass_on(self, event: Event) -> None:
        self._form.handle(event)
        self.refresh()

    def _finish(self) -> None:
        """A refused answer brings the keys back."""
        self.app.close_screen()
        self._form.focus = 0
        self.app.attempt(lambda: self._form.handle(key_down(pygame.K_RETURN)))
        if self.app.screen is self._form:
            self.app.open(self, quietly=True)
