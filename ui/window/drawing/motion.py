"""How things move. Each function takes a box, and gives one of the same size that ends where it stood.

All motion is a function of the time since a cue, so skipping it, or doing without, is drawing `AT_REST`.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache

import pygame
from pygame import Surface

from ui.window.drawing.boxes import Box, Layer, Painter, Part, Sprite, boxed

Span = tuple[float, float]  # from and until, in seconds after the cue


def progress(age_s: float, span: Span) -> float:
    return min(1.0, max(0.0, (age_s - span[0]) / (span[1] - span[0])))


def slowing(share: float) -> float:
    return 1 - (1 - share) ** 3


def effect(span: Span, paint: Callable[[float], Iterable[Sprite]], *, in_front: bool = True) -> Box:
    """Something that takes no room and is gone by the end of its span. It is painted by its progress."""

    def while_it_lasts(age_s: float) -> Iterable[Sprite]:
        return paint(progress(age_s, span)) if span[0] <= age_s < span[1] else ()

    return Box(own=(Layer(while_it_lasts, in_front=in_front),))


def _repainted(part: Part, wrap: Callable[[Painter], Painter]) -> Box:
    box = boxed(part)
    return box.painted_by(*(layer._replace(paint=wrap(layer.paint)) for layer in box.layers))


def during(part: Part, span: Span) -> Box:
    """Seen only then. A span that ends at infinity includes the rest."""

    def showing(age_s: float) -> bool:
        return span[0] <= age_s and (age_s < span[1] or span[1] == math.inf)

    return _repainted(part, lambda paint: lambda age_s: paint(age_s) if showing(age_s) else ())


def along(part: Part, span: Span, path: Callable[[float], tuple[float, float]]) -> Box:
    """Moved by `path`, which is given the progress and should end at no offset."""

    def wrap(paint: Painter) -> Painter:
        def moved(age_s: float) -> Iterable[Sprite]:
            dx, dy = map(round, path(progress(age_s, span)))
            return [(image, (x + dx, y + dy)) for image, (x, y) in paint(age_s)]

        return moved

    return _repainted(part, wrap)


def lunged(part: Part, strike_s: float, by_px: float) -> Box:
    """It gathers speed until it strikes, and takes twice as long to come back."""

    def path(share: float) -> tuple[float, float]:
        out = (3 * share) ** 2 if share < 1 / 3 else 1 - slowing(1.5 * share - 0.5)
        return by_px * out, 0

    return along(part, (0, 3 * strike_s), path)


def knocked(part: Part, span: Span, by_px: float) -> Box:
    """A shudder that dies away."""
    return along(part, span, lambda share: (by_px * math.sin(share * 5 * math.pi) * (1 - share) ** 2, 0))


def pumped(part: Part, span: Span, by_px: float) -> Box:
    """Up from the beat, and down again for the next."""
    return along(part, span, lambda share: (0, -by_px * math.sin(share * math.pi)))


def zoomed(part: Part, span: Span, start: float) -> Box:
    """It comes to its own size from `start` times that."""
    box = boxed(part)
    whole = cache(box.image)

    def paint(age_s: float) -> Iterable[Sprite]:
        scale = start + (1 - start) * slowing(progress(age_s, span))
        image = whole() if scale == 1 else pygame.transform.smoothscale_by(whole(), scale)
        return [centred(image, (box.width / 2, box.height / 2))]

    return box.painted_by(Layer(paint))


def centred(image: Surface, at_xy: tuple[float, float]) -> Sprite:
    return image, (round(at_xy[0] - image.get_width() / 2), round(at_xy[1] - image.get_height() / 2))
