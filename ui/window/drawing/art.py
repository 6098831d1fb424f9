"""The look's art as surfaces: the backdrop, hands, emblems, faces and camera pictures."""

import math
from functools import lru_cache
from io import BytesIO

import numpy as np
import pygame
from pygame import Surface

from game.core.gestures import Gesture
from ui.looks import files
from ui.looks.keying import KEYS
from ui.window.drawing.theme import Theme
from vision.core.calls import RgbImage

_HAND_IN_DISC = 0.84
_BACKDROP_WH = (1920, 1080)
_SPARE_GREEN = 14  # how far green may pass the mean of red and blue before OBS's key starts to fade a pixel


def blank(width: float, height: float) -> Surface:
    return Surface((max(0, round(width)), max(0, round(height))), pygame.SRCALPHA)


def _load(file: files.File | None, size_wh: tuple[int, int] | None) -> Surface:
    """Nothing at all for a picture that is missing or broken, which is no reason to stop a game."""
    try:
        if file and size_wh and "svg" in file.media_type:
            image = pygame.image.load_sized_svg(BytesIO(file.data), size_wh)
        else:
            image = pygame.image.load(BytesIO(file.data if file else b""))
    except pygame.error:
        return blank(*size_wh or _BACKDROP_WH)
    whole = blank(*image.get_size())  # in the pixel order that blits fastest
    whole.blit(image)
    return (
        whole
        if size_wh is None or whole.get_size() == size_wh
        else pygame.transform.smoothscale(whole, size_wh)
    )


@lru_cache(maxsize=1)
def backdrop(theme: Theme, size_wh: tuple[int, int], keyed: bool) -> Surface:
    """It covers the window, standing on its bottom edge."""
    whole = Surface(size_wh, depth=32)
    whole.fill(KEYS[theme.look.key] if keyed else theme.colours.background)
    if theme.look.veil:
        image = _stored(theme.pictures, theme.look.backdrop)
        part = whole.get_rect().fit(image.get_rect())
        whole.blit(pygame.transform.smoothscale(image.subsurface(part), size_wh))
        veil = blank(*size_wh)
        veil.fill(theme.look.veil)
        whole.blit(veil)
    elif theme.look.backdrop:
        scale = max(size_wh[0] / _BACKDROP_WH[0], size_wh[1] / _BACKDROP_WH[1])
        covering_wh = (math.ceil(_BACKDROP_WH[0] * scale), math.ceil(_BACKDROP_WH[1] * scale))
        image = _load(files.read(theme.look.backdrop), covering_wh)
        whole.blit(image, image.get_rect(midbottom=whole.get_rect().midbottom))
    return whole


@lru_cache(maxsize=3)
def _stored(pictures: files.Pictures, name: str) -> Surface:
    return _load(files.read(name, pictures), None)


def size_within(theme: Theme, picture_id: str, room_wh: tuple[int, int]) -> tuple[int, int]:
    """Of one of the campaign's pictures, whole and as large as fits."""
    image = _stored(theme.pictures, files.picture_name(picture_id))
    width, height = image.get_rect().fit(0, 0, max(1, room_wh[0]), max(1, room_wh[1])).size
    return max(1, width), max(1, height)


@lru_cache(maxsize=12)
def whole_picture(theme: Theme, picture_id: str, size_wh: tuple[int, int]) -> Surface:
    image = _stored(theme.pictures, files.picture_name(picture_id))
    return fit_for_the_key(theme, pygame.transform.smoothscale(image, size_wh))


@lru_cache(maxsize=48)
def thumbnail(theme: Theme, picture_id: str, room_wh: tuple[int, int]) -> Surface:
    return whole_picture(theme, picture_id, size_within(theme, picture_id, room_wh))


@lru_cache(maxsize=64)
def hand(gesture: Gesture, size_px: int, facing_left: bool = False) -> Surface:
    image = _load(files.read(f"hands/{gesture}.svg"), (size_px, size_px))
    return pygame.transform.flip(image, facing_left, False)


@lru_cache(maxsize=128)
def emblem(name: str, size_px: int, colour: str) -> Surface:
    image = _load(files.read(name), (size_px, size_px))
    image.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return image


def disc(size_px: int, colour: str, ring_px: int = 0) -> Surface:
    """A new surface. With `ring_px`, only the outline."""
    image = blank(size_px, size_px)
    pygame.draw.aacircle(image, colour, (size_px // 2, size_px // 2), max(1, size_px // 2 - 1), ring_px)
    return image


shared_disc = lru_cache(maxsize=48)(disc)  # which nobody may draw on


def on_disc(image: Surface, size_px: int, colour: str) -> Surface:
    whole = disc(size_px, colour)
    whole.blit(image, image.get_rect(center=whole.get_rect().center))
    return whole


@lru_cache(maxsize=48)
def hand_on_disc(gesture: Gesture, size_px: int, colour: str, facing_left: bool = False) -> Surface:
    return on_disc(hand(gesture, round(size_px * _HAND_IN_DISC), facing_left), size_px, colour)


def _in_a_ring(theme: Theme, image: Surface, size_px: int, colour: str) -> Surface:
    """`image` is square and a little smaller than the ring. It is used up."""
    mask = blank(*image.get_size())
    mask.fill((255, 255, 255, 0))
    mask.blit(disc(image.get_width(), "white"), special_flags=pygame.BLEND_RGBA_MAX)
    image.blit(mask, special_flags=pygame.BLEND_RGBA_MIN)
    return on_disc(fit_for_the_key(theme, image), size_px, colour)


def _inside_ring(size_px: int) -> tuple[int, int]:
    side_px = size_px - 2 * max(2, size_px // 26)
    return side_px, side_px


@lru_cache(maxsize=96)
def face(theme: Theme, name: str, size_px: int, colour: str, grey: bool = False) -> Surface:
    """A portrait on its player's colour."""
    image = _load(files.read(name, theme.pictures), _inside_ring(size_px))
    return _in_a_ring(theme, pygame.transform.grayscale(image) if grey else image, size_px, colour)


def freeze_frame(theme: Theme, picture: RgbImage, size_px: int, colour: str, mirror: bool) -> Surface:
    image = blank(*_inside_ring(size_px))
    image.blit(photo(picture, image.get_size(), mirror))
    return _in_a_ring(theme, image, size_px, colour)


def photo(picture: RgbImage, room_wh: tuple[int, int], mirror: bool) -> Surface:
    """As large as fits in the room."""
    image = Surface(picture.size_wh, depth=32)  # which scales and blits several times faster than 24 bits
    image.blit(pygame.image.frombuffer(picture.rgb, picture.size_wh, "RGB"))
    image = pygame.transform.flip(image, True, False) if mirror else image
    return pygame.transform.smoothscale(image, image.get_rect().fit((0, 0, *room_wh)).size)


def fit_for_the_key(theme: Theme, image: Surface) -> Surface:
    """A picture's colours cannot be chosen, so in chroma mode its greens are taken out, in place."""
    if theme.look.key and all(image.get_size()):
        red, green, blue = np.moveaxis(pygame.surfarray.pixels3d(image), 2, 0)
        np.minimum(green, (red.astype(np.uint16) + blue) // 2 + _SPARE_GREEN, out=green, casting="unsafe")
    return image
