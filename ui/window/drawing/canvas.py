"""Text, plates, and their composition into surfaces that are just big enough for what is in them.

Text wraps to the width it is given, so nothing is clipped sideways; a `Pane` scrolls what is too tall.
Surfaces from here may be cached, so callers never draw on them. To compose without drawing, use `boxes`.
"""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from ui.window.drawing import art, boxes
from ui.window.drawing.boxes import Box, Part
from ui.window.drawing.fonts import line_width, render_line
from ui.window.drawing.theme import Theme, Type

LEFT, CENTRE, RIGHT = boxes.LEFT, boxes.CENTRE, boxes.RIGHT
blank = art.blank
_UNBOUNDED_PX = 1_000_000
_SMOOTHING = 4  # corners are drawn this many times too big, then shrunk


@lru_cache(maxsize=512)
def text(
    theme: Theme,
    words: str,
    kind: Type,
    colour: str = "",
    width: int = _UNBOUNDED_PX,
    align: float = LEFT,
    most_lines: int = _UNBOUNDED_PX,
) -> Surface:
    """What would go past `most_lines` gives way to an ellipsis."""
    face, size_px = theme.font(kind)
    lines = _lines(theme, words, kind, width)
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [
            _cut(" ".join(map(str.strip, lines[most_lines - 1 :])), face, size_px, width)
        ]
    images = [render_line(line, face, size_px, colour or theme.colours.text) for line in lines]
    image = images[0] if len(images) == 1 else stack(images, 0, align)
    return art.fit_for_the_key(theme, image) if "So" in map(unicodedata.category, words) else image  # emoji


def line(theme: Theme, words: str, kind: Type, colour: str, width: int) -> Surface:
    """For a name, where there is room for one line only."""
    return text(theme, words, kind, colour, width, LEFT, 1)


def largest(theme: Theme, words: str, kinds: Sequence[Type], width: int, most_lines: int = 1) -> Type:
    """The first of those types in which the words fit with none of them broken, or else the last."""

    def fits(kind: Type) -> bool:
        longest_px = max((line_width(word, *theme.font(kind)) for word in words.split()), default=0)
        return longest_px <= width and len(_lines(theme, words, kind, width)) <= most_lines

    return next(filter(fits, kinds), kinds[-1])


def _lines(theme: Theme, words: str, kind: Type, width: int) -> list[str]:
    return [
        line for part in words.expandtabs(1).splitlines() for line in _wrap(part, *theme.font(kind), width)
    ]


def _cut(words: str, face: str, size_px: int, width: int) -> str:
    """A number at the end is kept, since it is all that tells one goblin from the next."""
    stem, _, number = words.rpartition(" ")
    kept, ending = (stem, f"… {number}") if number.isdigit() else (words, "…")
    fitting = bisect(
        range(len(kept)), width, key=lambda count: line_width(kept[: count + 1] + ending, face, size_px)
    )
    kept = kept[:fitting].rstrip(" ,\u200d")
    return kept + ending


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
        else:  # a double-barrelled name, an address, or a script without spaces
            lines[-1] += " " if lines[-1] else ""
            barrels = re.split(r"(?<=-)", word)
            for piece in barrels if all(map(fits, barrels)) else word:
                if lines[-1] and not fits(lines[-1] + piece):
                    lines.append("")
                lines[-1] += piece
    return lines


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
def tag(theme: Theme, words: str, fill: str, colour: str, width: int = _UNBOUNDED_PX) -> Surface:
    label = text(theme, words, Type.LABEL, colour, width - 2 * theme.gap)
    return panel(theme, label, fill, (theme.gap, theme.px(2)))
