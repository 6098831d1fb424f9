"""One line of typing: its edits, how each is echoed in speech, and how it is drawn."""

import unicodedata
from dataclasses import dataclass

import pygame
from pygame import Event, Surface

from game.core.nodes import Node, Role
from game.core.words import MAX_LINE_CHARS, quote
from ui.window.drawing import canvas
from ui.window.drawing.theme import Theme, Type

_SHOWS_CHARS = 150  # of a longer line, only the part round the caret


@dataclass(frozen=True)
class Caret:
    """A field node's subject."""

    at: int
    secret: bool = False


class TextField:
    def __init__(self, value: str = "") -> None:
        self.echo = ""  # the last edit, in words
        self.only_moved = False  # it moved the caret, and changed nothing
        self.set(value)

    def set(self, value: str) -> None:
        self.value, self._caret = value, len(value)

    def node(self, name: str, mask: str = "") -> Node:
        """A mask stands in for the text, so that not even its length is given away."""
        caret = Caret(len(mask), secret=True) if mask else Caret(self._caret)
        return Node(Role.FIELD, name, mask or self.value, subject=caret)

    def handle(self, event: Event) -> bool:
        """Whether the event was an edit."""
        before, after = self.value[: self._caret], self.value[self._caret :]
        key = event.key if event.type == pygame.KEYDOWN else None
        self.only_moved = key in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_HOME, pygame.K_END)
        if event.type == pygame.TEXTINPUT:
            before, self.echo = before + event.text, pronounced(event.text)
        elif key == pygame.K_v and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            before, self.echo = before + pygame.scrap.get_text(), "Pasted"
        elif event.type == pygame.DROPFILE:
            before, self.echo = before + quote(event.file), "Dropped"
        elif key == pygame.K_BACKSPACE:
            before, self.echo = before[:-1], _deleted(before[-1:])
        elif key == pygame.K_DELETE:
            after, self.echo = after[1:], _deleted(after[:1])
        elif self.only_moved:
            places = {
                pygame.K_LEFT: max(0, self._caret - 1),
                pygame.K_RIGHT: self._caret + 1,
                pygame.K_HOME: 0,
            }
            at = places.get(event.key, len(self.value))
            before, after = self.value[:at], self.value[at:]
            self.echo = pronounced(after[:1]) or "end"
        else:
            return False
        before = "".join(char if char >= " " else " " for char in before)[: MAX_LINE_CHARS - len(after)]
        self.value, self._caret = before + after, len(before)
        return True


def render_field(theme: Theme, field: Node, width: int) -> Surface:
    """A secret one shows no caret."""
    shows = round(_SHOWS_CHARS / theme.text_scale**2)
    before, after = field.value[: field.subject.at], field.value[field.subject.at :]
    before = before if len(before) <= shows else f"…{before[-shows:]}"
    after = after if len(after) <= shows // 3 else f"{after[: shows // 3]}…"
    shown, room = field.value if field.subject.secret else f"{before}|{after}", width - 2 * theme.margin
    words = canvas.stack([canvas.text(theme, shown, Type.BODY, width=room)], 0, width=room)
    return canvas.panel(
        theme, words, theme.colours.panel, (theme.margin, theme.px(10)), theme.colours.sides[0]
    )


def pronounced(text: str) -> str:
    """A voice is silent on a space or a sign by itself."""
    if len(text) != 1 or text.isalnum():
        return f"capital {text}" if len(text) == 1 and text.isupper() else text
    return "slash" if text == "/" else unicodedata.name(text, "sign").lower()


def _deleted(char: str) -> str:
    return f"{pronounced(char)} deleted" if char else "Nothing to delete"
