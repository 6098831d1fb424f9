"""Arithmetic on colours written as #rrggbb."""

from collections.abc import Iterator
from functools import lru_cache

BLACK, WHITE = "#000000", "#ffffff"
_STEPS = 40


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(own + (far - own) * share) for own, far in pairs).hex()


def luminance(colour: str) -> float:
    levels = (value / 255 for value in channels(colour))
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(colour: str, other: str) -> float:
    dark, light = sorted((luminance(colour), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


@lru_cache(maxsize=256)
def opposite(colour: str) -> str:
    """Black or white, whichever reads better on it."""
    return max(BLACK, WHITE, key=lambda ink: contrast(ink, colour))


def on_the_way(colour: str, towards: str) -> Iterator[str]:
    """From one colour to another in small steps, for moving it no further than it must go."""
    return (mixed(colour, towards, step / _STEPS) for step in range(_STEPS + 1))
