"""Every piece of art by name. The window reads a name here, and a page fetches it from /look/NAME."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ui.looks import backdrops, faces, keying, sounds
from ui.looks.look import ASSETS

Pictures = Callable[[str], bytes | None]
_SVG = "image/svg+xml"
_MEDIA_TYPES = {"svg": _SVG, "ttf": "font/ttf"}


class File(NamedTuple):
    data: bytes
    media_type: str


def read(name: str, pictures: Pictures = lambda picture_id: None) -> File | None:
    """None for a name that is not ours. `pictures` gives the campaign's own, by id."""
    if match := re.fullmatch(r"pictures/([0-9a-f]+)\.webp", name):
        data = pictures(match[1])
        return File(data, "image/webp") if data else None
    if match := re.fullmatch(rf"keyed/({'|'.join(keying.KEYS)})/(.+\.svg)", name):
        drawing = _own(match[2])
        return drawing and File(keying.repainted(drawing.data.decode(), match[1]).encode(), _SVG)
    return _own(name)


def picture_name(picture_id: str) -> str:
    return f"pictures/{picture_id}.webp"


@lru_cache(maxsize=256)
def _own(name: str) -> File | None:
    if name == "fonts.css":
        return File(_font_faces().encode(), "text/css")
    if match := re.fullmatch(r"(?:emblems|fonts|hands)/[A-Za-z-]{1,60}\.(svg|ttf)", name):
        path = ASSETS / name
        return File(path.read_bytes(), _MEDIA_TYPES[match[1]]) if path.is_file() else None
    if match := re.fullmatch(r"backdrops/([a-z]{1,20})((?:-[0-9a-f]{6}){5})\.svg", name):
        return _backdrop(match[1], [f"#{paint}" for paint in match[2].split("-")[1:]])
    if match := re.fullmatch(r"faces/([a-z]+)-(hero|foe)-([0-9]{1,6})\.svg", name):
        drawing = faces.drawn(match[1], match[2], int(match[3]))
        return File(drawing.encode(), _SVG) if drawing else None
    if match := re.fullmatch(r"creatures/([a-z]+)\.svg", name):
        drawing = faces.drawn_creature(match[1])
        return File(drawing.encode(), _SVG) if drawing else None
    if match := re.fullmatch(r"sounds/([a-z]+)-([a-z]+)\.wav", name):
        wave = sounds.wave_file(match[1], match[2])
        return File(wave, "audio/wav") if wave else None
    return None


def _font_faces() -> str:
    return "\n".join(
        f'@font-face {{ font-family: "{path.stem}"; src: url("/look/fonts/{path.name}"); }}'
        for path in sorted((ASSETS / "fonts").glob("*.ttf"))
    )


def _backdrop(drawing: str, paints: list[str]) -> File | None:
    path = ASSETS / "backdrops" / f"{drawing}.svg"
    if not path.is_file():
        return None
    return File(backdrops.painted(path.read_text(encoding="utf-8"), paints).encode(), _SVG)
