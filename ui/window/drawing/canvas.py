"""Layout by composition: each function returns a surface just big enough for what is in it.

Text wraps to the width it is given, so nothing is clipped sideways; a `Pane` scrolls what is too tall.
Surfaces from here may be cached, so callers never draw on them.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from ui.window.drawing.fonts import line_width, render_line
from ui.window.drawing.theme import Theme, Type

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_UNBOUNDED_PX = 1_000_000
_SMOOTHING = 4  # corners are drawn this many times too big, then shrunk


def blank(width: float, height: float) -> Surface:
    return Surface((max(0, round(width)), max(0, round(height))), pygame.SRCALPHA)


@lru_cache(maxsize=256)
def text(
    theme: Theme, words: str, kind: Type, colour: str = "", width: int = _UNBOUNDED_PX, align: float = LEFT
) -> Surface:
    face, size = kind.value
    size_px = theme.text_px(size)
    lines = [line for part in words.expandtabs(1).splitlines() for line in _wrap(part, face, size_px, width)]
    return stack([render_line(line, face, size_px, colour or theme.colours.text) for line in lines], 0, align)


def _wrap(paragraph: str, face: str, size_px: int, width: int) -> list[str]:
    def fits(line: str) -> bool:
        return line_width(line, face, size_px) <= width

    if fits(paragraph):
        return [paragraph]
    lines = [""]
    for word in paragraph.split(" "):
        if fits(joined := f"{lines[-1]} {word}".lstrip()):
            lines[-1] = joined
        elif fits(word):
            lines.append(word)
        else:  # an address, or a script without spaces
            lines[-1] += " " if lines[-1] else ""
            for char in word:
                if lines[-1] and not fits(lines[-1] + char):
                    lines.append("")
                lines[-1] += char
    return lines


def _present(parts: Iterable[Surface | None]) -> list[Surface]:
    return [part for part in parts if part and part.get_height()]


def stack(parts: Iterable[Surface | None], gap: int, align: float = LEFT, width: int = 0) -> Surface:
    shown = _present(parts)
    width = max([width, *(part.get_width() for part in shown)])
    whole = blank(width, sum(part.get_height() + gap for part in shown) - gap)
    top = 0
    for part in shown:
        whole.blit(part, ((width - part.get_width()) * align, top))
        top += part.get_height() + gap
    return whole


def row(parts: Iterable[Surface | None], gap: int, align: float = CENTRE) -> Surface:
    shown = _present(parts)
    height = max((part.get_height() for part in shown), default=0)
    whole = blank(sum(part.get_width() + gap for part in shown) - gap, height)
    left = 0
    for part in shown:
        whole.blit(part, (left, (height - part.get_height()) * align))
        left += part.get_width() + gap
    return whole


def into_lines(parts: Sequence[Surface], width: int, gap: int) -> list[list[Surface]]:
    lines: list[list[Surface]] = []
    room = 0
    for part in parts:
        if not lines or part.get_width() > room:
            lines.append([])
            room = width
        lines[-1].append(part)
        room -= part.get_width() + gap
    return lines


def flow(parts: Iterable[Surface | None], width: int, gap: int, align: float = LEFT) -> Surface:
    """Side by side, going on to a new line when the width is used up."""
    return stack([row(line, gap) for line in into_lines(_present(parts), width, gap)], gap // 3, align)


def spread(left: Surface, right: Surface, width: int, gap: int) -> Surface:
    """At the two ends of a line, or one above the other if they do not fit."""
    room = width - left.get_width() - right.get_width()
    return row([left, blank(room, 1), right], 0) if room >= gap else stack([left, right], gap // 2)


def panel(theme: Theme, content: Surface, fill: str, padding: tuple[int, int], edge: str = "") -> Surface:
    size = (content.get_width() + 2 * padding[0], content.get_height() + 2 * padding[1])
    whole = plate(theme, size, fill, edge)
    whole.blit(content, padding)
    return whole


def plate(theme: Theme, size_wh: tuple[int, int], fill: str, edge: str = "") -> Surface:
    """A rounded rectangle with smooth corners, which the caller may draw on."""
    whole = blank(*size_wh)
    radius = min(theme.px(12), min(whole.get_size()) // 2)
    border = theme.px(3 if edge else 2) if edge or theme.colours.edge else 0
    edge = edge or theme.colours.edge or fill
    whole.fill(edge)
    whole.fill(fill, whole.get_rect().inflate(-2 * border, -2 * border))
    disc = _disc(radius, fill, edge, border)
    for x, y in ((0, 0), (1, 0), (0, 1), (1, 1)):
        corner = pygame.Rect(x * (size_wh[0] - radius), y * (size_wh[1] - radius), radius, radius)
        whole.fill((0, 0, 0, 0), corner)
        whole.blit(disc, corner, (x * radius, y * radius, radius, radius))
    return whole


@lru_cache(maxsize=64)
def _disc(radius: int, fill: str, edge: str, border: int) -> Surface:
    big = blank(2 * radius * _SMOOTHING, 2 * radius * _SMOOTHING)
    big.fill((*pygame.Color(edge)[:3], 0))
    pygame.draw.circle(big, edge, big.get_rect().center, radius * _SMOOTHING)
    pygame.draw.circle(big, fill, big.get_rect().center, (radius - border) * _SMOOTHING)
    return pygame.transform.smoothscale(big, (2 * radius, 2 * radius))


def tag(theme: Theme, words: str, fill: str, colour: str, width: int = _UNBOUNDED_PX) -> Surface:
    label = text(theme, words, Type.LABEL, colour, width - 2 * theme.gap)
    return panel(theme, label, fill, (theme.gap, theme.px(2)))


def centred_on_plate(theme: Theme, content: Surface, least_wh: tuple[int, int]) -> Surface:
    height = max(least_wh[1], content.get_height() + 2 * theme.gap)
    whole = plate(theme, (least_wh[0], height), theme.colours.panel)
    whole.blit(content, content.get_rect(center=whole.get_rect().center))
    return whole
