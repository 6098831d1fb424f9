"""Drawing a tree's controls as rows and chips, and remembering where each went."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import pygame
from pygame import Event, Rect, Surface

from game.core.nodes import Node
from game.core.story import Picture
from ui.window.drawing import art, boxes, canvas
from ui.window.drawing.boxes import Box
from ui.window.drawing.theme import Theme, Type

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
_SPELLED = {".": "Full stop", ",": "Comma"}  # too small to read on a key cap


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


def keycap(theme: Theme, key: str) -> Box:
    return canvas.badge(theme, _SPELLED.get(key, key), theme.colours.raised, theme.colours.text)


@lru_cache(maxsize=48)
def _row(theme: Theme, width: int, focused: bool, node: Node) -> Surface:
    """Focus turns the colours inside out, so it never rests on hue alone."""
    colours, label, detail = theme.colours, node.name, node.value
    ink, faint = (colours.on_colour,) * 2 if focused else (colours.text, colours.muted)
    pictured = isinstance(node.subject, Picture)
    picture = art.thumbnail(theme, node.subject.id, (theme.px(128), theme.px(72))) if pictured else None
    lead = canvas.row(
        [keycap(theme, node.key) if node.key else None, _tick(theme, node.ticked, ink), picture], theme.gap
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
def _chip(theme: Theme, width: int, focused: bool, label: str, key: str) -> Box:
    colours = theme.colours
    cap = keycap(theme, key) if key else None
    room = width - 3 * theme.gap - (cap.width if cap else 0)
    words = canvas.text(theme, label, Type.SMALL, colours.on_colour if focused else colours.text, room)
    fill = colours.sides[0] if focused else colours.panel
    padding = (theme.gap, theme.px(2 if theme.large_text else 5))
    return canvas.plated(theme, boxes.row([cap, words], theme.gap), fill, padding)


def chips(theme: Theme, buttons: Iterable[Node], focus: Node | None, width: int, align: float) -> Box:
    parts = (_chip(theme, width, each is focus, each.name, each.key).showing(each) for each in buttons)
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
        self._places, self._first, self._focus = places, 0, 0

    def draw(
        self,
        theme: Theme,
        buttons: Sequence[Node],
        focus: int,
        surface: Surface,
        area: Rect,
        headings: Mapping[int, str] | None = None,
    ) -> None:
        """`headings` stand above the buttons at those places. A focus of -1 leaves the list where it is."""
        gap, width = theme.px(5), area.width - theme.margin

        def heading(index: int) -> Surface:
            return canvas.text(theme, (headings or {}).get(index, ""), Type.LABEL, theme.colours.muted, width)

        def image(index: int) -> Surface:
            return _row(theme, width, index == focus, buttons[index])

        def height(index: int) -> int:
            return heading(index).get_height() + image(index).get_height() + gap

        def first_that_shows(last: int) -> int:
            first, room = last, area.height + gap - height(last)
            while first > 0 and (room := room - height(first - 1)) >= 0:
                first -= 1
            return first

        if 0 <= focus < len(buttons):
            earliest = first_that_shows(focus)
            if earliest > self._first and focus > self._focus + 1:  # a jump turns the page
                earliest = min(focus, first_that_shows(len(buttons) - 1))
            self._first, self._focus = max(earliest, min(self._first, focus)), focus
        top, shown = area.top, 0
        for index in range(self._first, len(buttons)):
            fits = top + height(index) - gap <= area.bottom
            if not (fits or index == focus):
                break
            above = surface.blit(heading(index), (area.left, top)).height if fits else 0
            self._places[buttons[index]] = surface.blit(image(index), (area.left, top + above))
            top, shown = top + height(index), shown + 1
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
        surface.set_clip(area)
        surface.fblits([(part, (area.left + x, area.top + y - self.top)) for part, (x, y) in parts])
        surface.set_clip(None)
        _scroll_bar(theme, surface, area.inflate(theme.px(24), 0), self.top, area.height, height)


def _scroll_bar(theme: Theme, surface: Surface, area: Rect, first: int, shown: int, total: int) -> None:
    if shown < total:
        track = Rect(area.right - theme.px(7), area.top, theme.px(7), area.height)
        thumb = Rect(track.left, track.top + track.height * first / total, track.width, 0)
        thumb.height = max(theme.gap, track.height * shown // total)
        pygame.draw.rect(surface, theme.colours.raised, track, border_radius=theme.px(3))
        pygame.draw.rect(surface, theme.colours.muted, thumb, border_radius=theme.px(3))
