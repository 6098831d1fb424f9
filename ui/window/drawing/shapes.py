"""Flat shapes with smooth edges: the ribbon behind a headline, the rays behind a winner, a pip in two."""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from ui.window.drawing.art import blank

_SLANT = 0.2  # of a ribbon's height
_RAYS = 14


def polygon(size_wh: tuple[int, int], colour: str, points: Sequence[tuple[float, float]]) -> Surface:
    image = blank(*size_wh)
    image.fill((*pygame.Color(colour)[:3], 0))
    pygame.draw.aalines(image, colour, True, points)
    pygame.draw.polygon(image, colour, points)
    return image


def star(size_px: int, colour: str, spikes: int, waist: float) -> Surface:
    middle = (size_px - 1) / 2
    reach = [middle * (waist if step % 2 else 1) for step in range(2 * spikes)]
    turn = math.pi / spikes
    points = [
        (middle + far * math.sin(step * turn), middle - far * math.cos(step * turn))
        for step, far in enumerate(reach)
    ]
    return polygon((size_px, size_px), colour, points)


@lru_cache(maxsize=8)
def rays(size_px: int, colour: str) -> Surface:
    return pygame.transform.smoothscale_by(star(2 * size_px, colour, _RAYS, 0.8), 0.5)


@lru_cache(maxsize=12)
def ribbon(size_wh: tuple[int, int], colour: str) -> Surface:
    width, height = size_wh
    slant = max(1, round(min(height * _SLANT, width / 30)))
    big = 4  # only the two ends need smoothing, so only they are drawn large
    end = polygon(
        (slant * big, height * big),
        colour,
        [(slant * big, 0), (slant * big, height * big), (0, height * big)],
    )
    end = pygame.transform.smoothscale(end, (slant, height))
    image = blank(width, height)
    image.fill(colour, (slant, 0, width - 2 * slant, height))
    image.fblits([(end, (0, 0)), (pygame.transform.flip(end, True, True), (width - slant, 0))])
    return image


def in_two(image: Surface) -> Surface:
    """The same size, with a crack down it and its halves slipping apart."""
    width, height = image.get_size()
    small = pygame.transform.smoothscale_by(image, 0.72)
    half = small.get_width() // 2
    whole = blank(width, height)
    for side, (turn, drop) in enumerate(((16, 0.45), (-16, 0.58))):
        piece = pygame.transform.rotozoom(
            small.subsurface((side * half, 0, half, small.get_height())), turn, 1
        )
        whole.blit(piece, piece.get_rect(center=(width * (0.22 + 0.56 * side), height * drop)))
    return whole
