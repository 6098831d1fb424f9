"""A page of words and pictures with nothing to choose, such as the recap: large, and a leaf at a time."""

import textwrap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import Event, Rect, Surface

from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE
from game.core.nodes import Node, Place, Role, note
from game.core.story import Picture
from ui.window.drawing import boxes, canvas, illustrated
from ui.window.drawing.boxes import CENTRE, Box
from ui.window.drawing.theme import Type
from ui.window.drawing.widgets import draw_chips
from ui.window.screens.menu_screen import MenuScreen
from ui.window.shell.shell import BACK, Screen, Shell, doing

_LEAF_CHARS, _LARGE_LEAF_CHARS = 620, 300
_LEAST_CHARS = 45  # a paragraph takes a line, however short it is
_TURNS = {pygame.K_RIGHT: 1, pygame.K_PAGEDOWN: 1, pygame.K_LEFT: -1, pygame.K_PAGEUP: -1}


@dataclass(frozen=True)
class BookPage:
    heading: str
    picture: str = ""
    paragraphs: tuple[str, ...] = ()


def screen_for(app: Shell, place: Place) -> Screen:
    """A book for chapters and pictures, and a menu for any other page."""
    with suppress(LookupError, Refusal):  # which the menu deals with
        page = app.referee.page(AT_THE_TABLE, place)
        if not page.controls and any(
            each.children or isinstance(each.subject, Picture) for each in page.children
        ):
            return PictureBook(app, page)
    return MenuScreen(app, place)


class PictureBook(Screen):
    def __init__(self, app: Shell, page: Node) -> None:
        super().__init__(app)
        self._title, self._open_at = page.name, 0
        self._leaves = [*_leaves(page, _LARGE_LEAF_CHARS if app.theme.large_text else _LEAF_CHARS)] or [
            BookPage("")
        ]

    def build(self) -> Node:
        leaf, count = self._leaves[self._open_at], len(self._leaves)
        place = f", {self._open_at + 1} of {count}" if count > 1 else ""
        onward = doing("Next" if self._open_at + 1 < count else "Done", partial(self._turn, 1), key="Space")
        earlier = [doing("Earlier", partial(self._turn, -1), key="Left")] if self._open_at else []
        notes = map(note, filter(None, (leaf.heading, *leaf.paragraphs)))
        return Node(
            Role.PAGE,
            self._title.rstrip("…") + place if place else self._title,
            children=(*notes, onward, *earlier, BACK),
        )

    def other_keys(self) -> dict[str, int]:
        return {}

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_SPACE and self.focused:
            self.press(self.focused)
        elif key in _TURNS:
            self._turn(_TURNS[key])
        else:
            super().handle(event)

    def draw(self, surface: Surface, area: Rect) -> None:
        theme, leaf = self.app.theme, self._leaves[self._open_at]
        area = draw_chips(theme, self.buttons, self.focused, self.places, surface, area)
        title = canvas.text(
            theme,
            self.page.name,
            Type.LABEL if leaf.heading else Type.HEADING,
            theme.colours.accent,
            area.width,
            CENTRE,
        )
        kinds = (Type.BANNER, Type.HEADING, Type.NAME)[2 if theme.large_text else 0 :]
        heading = boxes.boxed(canvas.fitted(theme, leaf.heading, kinds, "", area.width, CENTRE))
        head = boxes.stack([title, heading.showing(note(leaf.heading))], 0, CENTRE, area.width)
        room_wh = (area.width, area.height - head.height - theme.gap)
        words = (partial(self._words, leaf, kind) for kind in illustrated.prose_types(theme))
        body = illustrated.arranged(theme, leaf.picture, [*words], room_wh)
        placed = boxes.pinned(surface.get_size(), [(boxes.stack([head, body], theme.gap), area.topleft)])
        surface.fblits(placed.sprites())
        self.places.update(placed.places)

    def _words(self, leaf: BookPage, kind: Type, width: int) -> Box:
        return illustrated.prose(self.app.theme, [*map(note, leaf.paragraphs)], kind, width)

    def _turn(self, step: int) -> None:
        if self._open_at + step >= len(self._leaves):
            self.app.close_screen()
        elif self._open_at + step >= 0:
            self._open_at, self.focus = self._open_at + step, 0
            self.refresh()
            self.app.describe(self.introduction())


def _leaves(page: Node, most_chars: int) -> Iterator[BookPage]:
    loose = Node(Role.GROUP, "", children=tuple(each for each in page.children if not each.children))
    for chapter in (loose, *page.find(Role.GROUP)):
        leaf, room = BookPage(chapter.name), most_chars
        for node in chapter.children:
            if isinstance(node.subject, Picture):
                if leaf.picture or leaf.paragraphs:
                    yield leaf
                leaf, room = BookPage(chapter.name, node.subject.id), most_chars
            for paragraph in textwrap.wrap(node.name, most_chars):
                if len(paragraph) > room:
                    yield leaf
                    leaf, room = replace(leaf, paragraphs=()), most_chars
                leaf = replace(leaf, paragraphs=(*leaf.paragraphs, paragraph))
                room -= len(paragraph) + _LEAST_CHARS
        if leaf.picture or leaf.paragraphs:
            yield leaf
