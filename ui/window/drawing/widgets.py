"""Drawing a tree's controls as rows and chips, and remembering where each went."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import pygame
from pygame import Event, Rect, Surface

from game.core.nodes import Node
from game.core.words import MAX_LINE_CHARS
from ui.window.drawing import art, boxes, canvas
from ui.window.drawing.boxes import Box
from ui.window.drawing.theme import Theme, Type

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
_FIELD_SHOWS_CHARS = 150  # of a longer line, only the part round the caret
_SPELLED = {".": "Dot", ",": "Comma"}  # too small to read on a key cap


class Places(dict[Node, Rect]):
    """Where each control in sight was last drawn."""

    def at(self, position: tuple[int, int], controls: Iterable[Node]) -> Node | None:
        return next((each for each in controls if each in self and self[each].collidepoint(position)), None)


def draw_title(theme: Theme, title: str, surface: Surface, area: Rect) -> Rect:
    """Returns the area below it."""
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


def keycap(theme: Theme, key: str) -> Surface:
    return canvas.tag(theme, _SPELLED.get(key, key), theme.colours.raised, theme.colours.text)


@lru_cache(maxsize=48)
def _row(theme: Theme, width: int, focused: bool, node: Node) -> Surface:
    """Focus turns the colours inside out, so it never rests on hue alone."""
    colours, label, detail = theme.colours, node.name, node.value
    ink, faint = (colours.on_colour,) * 2 if focused else (colours.text, colours.muted)
    lead = canvas.row(
        [keycap(theme, node.key) if node.key else None, _tick(theme, node.ticked, ink)], theme.gap
    )
    room = width - 2 * theme.margin - (lead.get_width() + theme.px(12) if lead.get_width() else 0)
    if label:
        name = canvas.text(theme, label, Type.STRONG, ink, room)
        words = canvas.spread(name, canvas.text(theme, detail, Type.SMALL, faint, room), room, theme.px(4))
    else:  # a line to read
        words = canvas.text(theme, detail, Type.SMALL if theme.large_text else Type.BODY, ink, room)
    content = canvas.stack([canvas.row([lead, words], theme.px(12))], 0, width=width - 2 * theme.margin)
    return canvas.panel(
        theme, content, colours.sides[0] if focused else colours.panel, (theme.margin, theme.gap)
    )


def _tick(theme: Theme, ticked: bool | None, colour: str) -> Surface | None:
    return None if ticked is None else art.disc(theme.text_px(20), colour, 0 if ticked else theme.px(2))


@lru_cache(maxsize=48)
def _chip(theme: Theme, width: int, focused: bool, label: str, key: str) -> Surface:
    colours = theme.colours
    cap = keycap(theme, key) if key else None
    room = width - 3 * theme.gap - (cap.get_width() if cap else 0)
    words = canvas.text(theme, label, Type.SMALL, colours.on_colour if focused else colours.text, room)
    fill = colours.sides[0] if focused else colours.panel
    padding = (theme.gap, theme.px(2 if theme.large_text else 5))
    return canvas.panel(theme, canvas.row([cap, words], theme.gap), fill, padding)


def chips(theme: Theme, buttons: Iterable[Node], focus: Node | None, width: int, align: float) -> Box:
    parts = (boxes.boxed(_chip(theme, width, each is focus, each.name, each.key)).showing(each) for each in buttons)
    return boxes.flow(parts, width, theme.gap, align, theme.px(5))


def draw_chips(
    theme: Theme,
    buttons: Sequence[Node],
    focus: Node | None,
    places: Places,
    surface: Surface,
    area: Rect,
    align: float = canvas.CENTRE,
) -> Rect:
    """Lay buttons along the bottom of an area, and return what is left of it."""
    bar = chips(theme, buttons, focus, area.width, align)
    corner = (area.left + (area.width - bar.width) * align, area.bottom - bar.height)
    placed = boxes.pinned(surface.get_size(), [(bar, corner)])
    surface.fblits(placed.sprites())
    places.update(placed.places)
    return Rect(area.topleft, (area.width, area.height - bar.height - (theme.px(12) if buttons else 0)))


class ButtonList:
    """A column of buttons that scrolls to keep the focused one in sight."""

    def __init__(self, places: Places) -> None:
        self._places, self._first = places, 0

    def draw(self, theme: Theme, buttons: Sequence[Node], focus: int, surface: Surface, area: Rect) -> None:
        gap, width = theme.px(5), area.width - theme.margin

        def image(index: int) -> Surface:
            return _row(theme, width, index == focus, buttons[index])

        earliest, room = focus, area.height - (image(focus).get_height() if buttons else 0)
        while earliest > 0 and (room := room - image(earliest - 1).get_height() - gap) >= 0:
            earliest -= 1
        self._first = max(earliest, min(self._first, focus))
        top, shown = area.top, 0
        for index, button in enumerate(buttons):
            if index >= self._first and top < area.bottom:
                if top + image(index).get_height() <= area.bottom or index == focus:
                    self._places[button] = surface.blit(image(index), (area.left, top))
                    shown += 1
                top += image(index).get_height() + gap
        _scroll_bar(theme, surface, area, self._first, shown, len(buttons))


class Pane:
    """Shows as much as fits; Page Up, Page Down and the wheel reach the rest."""

    def __init__(self) -> None:
        self.top = 0
        self._area = Rect()
        self._most = 0

    def handle(self, event: Event) -> bool:
        if event.type == pygame.MOUSEWHEEL:
            pages = -event.y / 4
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            pages = 0.8 if event.key == pygame.K_PAGEDOWN else -0.8
        else:
            return False
        self.top = max(0, min(self.top + round(pages * self._area.height), self._most))
        return self._most > 0

    def draw(
        self, theme: Theme, parts: Sequence[tuple[Surface, tuple[int, int]]], surface: Surface, area: Rect
    ) -> None:
        """Each part has its place from the top left of the whole."""
        height = max((y + part.get_height() for part, (_, y) in parts), default=0)
        self._area, self._most = area.copy(), max(0, height - area.height)
        self.top = min(self.top, self._most)
        self.redraw(parts, Rect(0, self.top, *area.size), surface)
        _scroll_bar(theme, surface, area.inflate(theme.px(24), 0), self.top, area.height, height)

    def redraw(self, parts: Sequence[tuple[Surface, tuple[int, int]]], patch: Rect, surface: Surface) -> None:
        """One patch of the whole, where the pane was last drawn."""
        left, top = self._area.left, self._area.top - self.top
        surface.set_clip(patch.move(left, top).clip(self._area))
        for part, (x, y) in parts:
            surface.blit(part, (left + x, top + y))
        surface.set_clip(None)


def _scroll_bar(theme: Theme, surface: Surface, area: Rect, first: int, shown: int, total: int) -> None:
    if shown < total:
        track = Rect(area.right - theme.px(7), area.top, theme.px(7), area.height)
        thumb = Rect(track.left, track.top + track.height * first / total, track.width, 0)
        thumb.height = max(theme.gap, track.height * shown // total)
        pygame.draw.rect(surface, theme.colours.raised, track, border_radius=theme.px(3))
        pygame.draw.rect(surface, theme.colours.muted, thumb, border_radius=theme.px(3))


class TextField:
    def __init__(self, value: str = "") -> None:
        self.set(value)

    def set(self, value: str) -> None:
        self.value, self._caret = value, len(value)

    def handle(self, event: Event) -> bool:
        """Whether the event was an edit."""
        before, after = self.value[: self._caret], self.value[self._caret :]
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.TEXTINPUT:
            before += event.text
        elif key == pygame.K_v and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            before += pygame.scrap.get_text()
        elif key == pygame.K_BACKSPACE:
            before = before[:-1]
        elif key == pygame.K_DELETE:
            after = after[1:]
        elif key == pygame.K_LEFT:
            before, after = before[:-1], before[-1:] + after
        elif key == pygame.K_RIGHT:
            before, after = before + after[:1], after[1:]
        elif key in (pygame.K_HOME, pygame.K_END):
            before, after = ("", self.value) if key == pygame.K_HOME else (self.value, "")
        else:
            return False
        before = "".join(char if char >= " " else " " for char in before)[: MAX_LINE_CHARS - len(after)]
        self.value, self._caret = before + after, len(before)
        return True

    def render(self, theme: Theme, width: int, mask: str = "") -> Surface:
        """A mask is drawn in place of the text and the caret."""
        before, after = self.value[: self._caret], self.value[self._caret :]
        before = before if len(before) <= _FIELD_SHOWS_CHARS else f"…{before[-_FIELD_SHOWS_CHARS:]}"
        after = after if len(after) <= _FIELD_SHOWS_CHARS // 3 else f"{after[: _FIELD_SHOWS_CHARS // 3]}…"
        shown = mask or f"{before}|{after}"
        room = width - 2 * theme.margin
        words = canvas.stack([canvas.text(theme, shown, Type.BODY, width=room)], 0, width=room)
        return canvas.panel(
            theme, words, theme.colours.panel, (theme.margin, theme.px(10)), theme.colours.sides[0]
        )
