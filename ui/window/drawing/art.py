"""The hands, pips and camera pictures that screens are drawn with."""

from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Surface

from game.core.gestures import Gesture
from ui.window.drawing.canvas import blank
from vision.core.calls import Picture

_HANDS = Path(__file__).parents[2] / "assets" / "hands"
_HAND_IN_DISC = 0.84


@lru_cache(maxsize=64)
def hand(gesture: Gesture, size_px: int, facing_left: bool = False) -> Surface:
    image = pygame.image.load_sized_svg(_HANDS / f"{gesture}.svg", (size_px, size_px))
    return pygame.transform.flip(image, facing_left, False)


def disc(size_px: int, colour: str, ring_px: int = 0) -> Surface:
    """A new surface. With `ring_px`, only the outline."""
    image = blank(size_px, size_px)
    pygame.draw.aacircle(image, colour, (size_px // 2, size_px // 2), max(1, size_px // 2 - 1), ring_px)
    return image


@lru_cache(maxsize=48)
def hand_on_disc(gesture: Gesture, size_px: int, colour: str, facing_left: bool = False) -> Surface:
    image = disc(size_px, colour)
    shape = hand(gesture, round(size_px * _HAND_IN_DISC), facing_left)
    image.blit(shape, shape.get_rect(center=image.get_rect().center))
    return image


def crossed(size_px: int, colour: str, line_px: int) -> Surface:
    big = blank(size_px * 3, size_px * 3)
    near, far = size_px // 2, size_px * 5 // 2
    pygame.draw.line(big, colour, (near, near), (far, far), line_px * 4)
    pygame.draw.line(big, colour, (near, far), (far, near), line_px * 4)
    return pygame.transform.smoothscale(big, (size_px, size_px))


def photo(picture: Picture, room_wh: tuple[int, int], mirror: bool) -> Surface:
    """As large as fits in the room."""
    image = Surface(picture.size_wh, depth=32)  # which scales and blits several times faster than 24 bits
    image.blit(pygame.image.frombuffer(picture.rgb, picture.size_wh, "RGB"))
    size = image.get_rect().fit((0, 0, *room_wh)).size
    return pygame.transform.flip(pygame.transform.smoothscale(image, size), mirror, False)
