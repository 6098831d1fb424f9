"""Text, plates, and their composition into surfaces that are just big enough for what is in them.

Text wraps to the width it is given, so nothing is clipped sideways; a `Pane` scrolls what is too tall.
Surfaces from here may be cached, so callers never draw on them. To compose without drawing, use `boxes`.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from ui.window.drawing import art, boxes, wrapping
from ui.window.drawing.boxes import Box, Part
from ui.window.drawing.fonts import line_width, render_line
from ui.window.drawing.theme import Theme, Type

LEFT, CENTRE, RIGHT = boxes.LEFT, boxes.CENTRE, boxes.RIGHT
blank = art.blank
_UNBOUNDED_PX = 1_000_000
WHOLE = 10_000  # lines
_SMOOTHING = 4  # corners are drawn this many times too big, then shrunk


class Lettering(Surface):
    """Words as they were set."""

    words = ""
    size_px = 0
    split = False  # a word was too long for a line, even condensed
    cut = False  # it ends in an ellipsis, before the words do


@lru_cache(maxsize=768)
def text(
    theme: Theme,
    words: str,
    kind: Type,
    colour: str = "",
    width: int = _UNBOUNDED_PX,
    align: float = LEFT,
    most_lines: int = WHOLE,
) -> Lettering:
    """Only a long passage is given `most_lines`. A name is never cut."""
    face, size_px = theme.font(kind)
    width = max(width, size_px)
    lines = wrapping.lines(words, face, size_px, width)
    shown = wrapping.cut(lines, most_lines, face, size_px, width)
    images = [render_line(line, face, size_px, colour or theme.colours.text) for line in shown]
    block = boxes.stack((_condensed(image, width) for image in images), 0, align)
    whole = Lettering(block.size, pygame.SRCALPHA)
    whole.fblits(block.sprites())
    whole.words, whole.size_px, whole.cut = words, size_px, shown != lines
    whole.split = wrapping.splits_a_word(words, face, size_px, width)
    if "So" in map(unicodedata.category, words):  # emoji
        art.fit_for_the_key(theme, whole)
    return whole


def fitted(
    theme: Theme, words: str, kinds: Sequence[Type], colour: str, width: int, align: float = LEFT
) -> Lettering:
    """In the first of those types that keeps it on one line, or else wrapped in the last."""
    return text(theme, words, largest(theme, words, kinds, width), colour, width, align)


def largest(theme: Theme, words: str, kinds: Sequence[Type], width: int, most_lines: int = 1) -> Type:
    """The first of those types in which the words fit with none of them broken, or else the last."""

    def fits(kind: Type) -> bool:
        whole_words = longest_word_px(theme, words, kind) <= width
        return whole_words and len(wrapping.lines(words, *theme.font(kind), width)) <= most_lines

    return next(filter(fits, kinds), kinds[-1])


def longest_word_px(theme: Theme, words: str, kind: Type) -> int:
    return max((line_width(word, *theme.font(kind)) for word in words.split()), default=1)


def read_on(theme: Theme, *passages: Lettering) -> Lettering:
    """The way to the rest, if any was cut short."""
    hint = "Page Down reads the rest." if any(each.cut for each in passages) else ""
    return text(theme, hint, Type.SMALL, theme.colours.muted)


def _condensed(line: Surface, width: int) -> Surface:
    if line.get_width() <= width:
        return line
    return pygame.transform.smoothscale(line, (width, line.get_height()))


def stack(parts: Iterable[Part], gap: int, align: float = LEFT, width: int = 0) -> Surface:
    return boxes.stack(parts, gap, align, width).image()


def row(parts: Iterable[Part], gap: int, align: float = CENTRE) -> Surface:
    return boxes.row(parts, gap, align).image()


def spread(left: Part, right: Part, width: int, gap: int) -> Surface:
    return boxes.spread(left, right, width, gap).image()


def panel(theme: Theme, content: Part, fill: str, padding: tuple[int, int], edge: str = "") -> Surface:
    return plated(theme, content, fill, padding, edge).image()


def plated(theme: Theme, content: Part, fill: str, padding: tuple[int, int], edge: str = "") -> Box:
    inner = boxes.boxed(content)
    size = (inner.width + 2 * padding[0], inner.height + 2 * padding[1])
    return boxes.over(boxes.later(size, lambda: _shared_plate(theme, size, fill, edge)), inner)


def plate(theme: Theme, size_wh: tuple[int, int], fill: str, edge: str = "") -> Surface:
    """A rounded rectangle with smooth corners, which the caller may draw on."""
    whole = blank(*size_wh)
    radius = min(theme.px(12 * theme.look.corner), min(whole.get_size()) // 2)
    on_art = theme.look.backdrop and fill == theme.colours.panel  # which may be of much the same colour
    outline = theme.colours.edge or (theme.colours.raised if on_art else "")
    border = theme.px(3) if edge else theme.px(2) if outline else 0
    edge = edge or outline or fill
    whole.fill(edge)
    whole.fill(fill, whole.get_rect().inflate(-2 * border, -2 * border))
    disc = _disc(radius, fill, edge, border)
    for x, y in ((0, 0), (1, 0), (0, 1), (1, 1)):
        corner = pygame.Rect(x * (size_wh[0] - radius), y * (size_wh[1] - radius), radius, radius)
        whole.fill((0, 0, 0, 0), corner)
        whole.blit(disc, corner, (x * radius, y * radius, radius, radius))
    return whole


_shared_plate = lru_cache(maxsize=64)(plate)


@lru_cache(maxsize=64)
def _disc(radius: int, fill: str, edge: str, border: int) -> Surface:
    big = blank(2 * radius * _SMOOTHING, 2 * radius * _SMOOTHING)
    big.fill((*pygame.Color(edge)[:3], 0))
    pygame.draw.circle(big, edge, big.get_rect().center, radius * _SMOOTHING)
    pygame.draw.circle(big, fill, big.get_rect().center, (radius - border) * _SMOOTHING)
    return pygame.transform.smoothscale(big, (2 * radius, 2 * radius))


@lru_cache(maxsize=128)
def badge(theme: Theme, words: str, fill: str, colour: str, width: int = _UNBOUNDED_PX) -> Box:
    label = text(theme, words, Type.LABEL, colour, width - 2 * theme.gap)
    return plated(theme, label, fill, (theme.gap, theme.px(2)))


def tag(theme: Theme, words: str, fill: str, colour: str, width: int = _UNBOUNDED_PX) -> Surface:
    return badge(theme, words, fill, colour, width).image()
