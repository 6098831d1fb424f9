"""What flies about in a reveal, and when.

Things shrink away and never fade, since half a colour over the chroma key would be keyed out. Nothing
flashes more than twice a second.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from random import Random

import pygame
from pygame import Surface

from ui.window.drawing import art, boxes, motion, shapes
from ui.window.drawing.boxes import Box, Part, Sprite
from ui.window.drawing.theme import Theme

# Seconds after the reveal. The outcome is in words from 0, and every key works throughout.
IMPACT_S = 0.16  # the hands meet
COST_S = 0.55  # a pip breaks, a mob thins, the sums are struck
FALL_S = 0.95  # whoever is out is stamped so, and a victory begins
OVER_S = 3.2

_SPARKS, _SHOWER = 22, 72


def breaking(theme: Theme, whole: Surface, after: Part, delay_s: float = 0.0) -> Box:
    """`whole` bursts into shards, leaving `after`."""
    at_s = COST_S + delay_s
    before = motion.during(motion.knocked(whole, (IMPACT_S, at_s), theme.px(4)), (0, at_s))
    box = boxes.over(motion.during(after, (at_s, math.inf)), before)

    @cache
    def quarters() -> list[Surface]:
        width, height = whole.get_width() // 2, whole.get_height() // 2
        return [whole.subsurface(x * width, y * height, width, height) for x in (0, 1) for y in (0, 1)] * 2

    def shards(share: float) -> Iterator[Sprite]:
        for number, shard in enumerate(quarters()):
            turn = number * 2.4  # near the golden angle, which spreads any number evenly
            reach = theme.px(40 + 7 * number) * motion.slowing(share)
            at = (reach * math.cos(turn), reach * math.sin(turn) + theme.px(60) * share**2)
            yield motion.centred(pygame.transform.rotozoom(shard, 300 * share, 1.7 * (1 - share**2)), at)

    return boxes.over(box, motion.effect((at_s, at_s + 0.7), shards))


def impact(theme: Theme, colour: str, reach_px: int) -> Box:
    """The look's particles, thrown out from a point."""

    def sparks(share: float) -> Iterator[Sprite]:
        for number in range(_SPARKS):
            turn, reach = number * 2.4, reach_px * (0.45 + number % 5 / 8) * motion.slowing(share)
            speck = _particle(theme, colour if number % 3 else theme.colours.text)
            image = pygame.transform.rotozoom(speck, -math.degrees(turn), 1.2 * (1 - share))
            yield motion.centred(image, (reach * math.cos(turn), reach * math.sin(turn)))

    return motion.effect((IMPACT_S, IMPACT_S + 0.55), sparks)


def shower(theme: Theme, colours: tuple[str, ...], size_wh: tuple[int, int]) -> Box:
    """A victory's confetti, or the look's emblems, thrown up from both bottom corners."""
    width, height = size_wh
    dice = Random(0)
    flights = [
        (dice.uniform(0.1, 0.75), dice.uniform(0.5, 1.0), dice.uniform(-700, 700)) for _ in range(_SHOWER)
    ]

    def specks(share: float) -> Iterator[Sprite]:
        for number, (across, up, spin) in enumerate(flights):
            x = width * across * motion.slowing(share)
            y = height * (1 - up * (1.25 * (1 - (1 - share) ** 6) - 0.9 * share**1.5))
            colour, emblem = colours[number % len(colours)], theme.look.emblems[number % 3]
            confetti = theme.look.burst == "confetti"
            speck = _particle(theme, colour) if confetti else art.emblem(emblem, theme.px(30), colour)
            image = pygame.transform.rotozoom(speck, spin * share, min(0.6 + number % 4 / 5, 5 * (1 - share)))
            yield motion.centred(image, (width - x if number % 2 else x, y))

    return motion.effect((FALL_S, OVER_S), specks, in_front=False)


def alarm(theme: Theme, colour: str, size_wh: tuple[int, int]) -> Box:
    """The window's edge throbs twice, like a pulse."""
    width, height = size_wh
    most = theme.px(16)

    @cache
    def bars() -> tuple[Surface, Surface]:
        across, down = Surface((width, most), depth=32), Surface((most, height), depth=32)
        across.fill(colour)
        down.fill(colour)
        return across, down

    def frame(share: float) -> list[Sprite]:
        (across, down), deep = bars(), round(most * math.sin(2 * math.pi * share) ** 2)
        return [
            (across, (0, deep - most)),
            (across, (0, height - deep)),
            (down, (deep - most, 0)),
            (down, (width - deep, 0)),
        ]

    return motion.effect((IMPACT_S, IMPACT_S + 1.5), frame, in_front=False)


@lru_cache(maxsize=32)
def _particle(theme: Theme, colour: str) -> Surface:
    size = theme.px(26)
    match theme.look.burst:
        case "stars":
            return shapes.star(size, colour, 5, 0.45)
        case "sparks":
            return shapes.polygon(
                (2 * size, size // 3),
                colour,
                [(0, size / 6), (1.6 * size, 0), (2 * size, size / 6), (1.6 * size, size / 3)],
            )
        case "dust":
            puffs = [
                (art.disc(size * 2 // 3, colour), (size * x // 6, size * y // 6))
                for x, y in ((0, 2), (2, 0), (4, 2), (2, 2))
            ]
            return boxes.pinned((size * 4 // 3, size), puffs).image()
        case "ink":
            return shapes.star(size, colour, 7, 0.62)
        case _:
            return shapes.polygon(
                (size, size // 2), colour, [(0, 0), (size, 0), (size, size / 2), (0, size / 2)]
            )
