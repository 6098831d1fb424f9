"""Colours that survive OBS's Chroma Key filter at its default settings.

The filter measures a pixel's distance from the key in the Cb-Cr plane. Under its similarity the pixel is
erased, and over the next stretch, its smoothness, it fades in. A key must be fully saturated, or every grey
is within its reach.
"""

import math
import re
from functools import lru_cache

from ui.looks.colour import channels, on_the_way

KEYS = {"green": "#00ff00", "blue": "#0000ff", "magenta": "#ff00ff"}
SIMILARITY, SMOOTHNESS = 0.4, 0.08
_SAFE = SIMILARITY + SMOOTHNESS + 0.005  # the margin is for rounding


def distance(colour: str, key: str) -> float:
    return math.dist(_chroma(colour), _chroma(KEYS[key]))


@lru_cache(maxsize=1024)
def surviving(colour: str, key: str) -> str:
    """The colour, moved no further towards the key's complement than it must be."""
    if not key:
        return colour
    away = "#" + bytes(255 - value for value in channels(KEYS[key])).hex()
    return next(each for each in on_the_way(colour, away) if distance(each, key) >= _SAFE)


def repainted(svg: str, key: str) -> str:
    whole = re.sub(r"#fff\b", "#ffffff", svg)
    return re.sub(r"#[0-9a-f]{6}\b", lambda colour: surviving(colour[0], key), whole)


def _chroma(colour: str) -> tuple[float, float]:
    """By BT.709, in video range."""
    red, green, blue = (value / 255 for value in channels(colour))
    return -0.1006 * red - 0.3386 * green + 0.4392 * blue, 0.4392 * red - 0.3989 * green - 0.0403 * blue
