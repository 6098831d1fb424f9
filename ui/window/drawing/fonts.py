"""One line of text in the bundled typefaces, with the system's fonts for scripts that they lack."""

import itertools
import unicodedata
import warnings
from functools import cache, lru_cache
from pathlib import Path

import pygame
import pygame.freetype

_FOLDER = Path(__file__).parents[2] / "assets" / "fonts"
_PREFERRED = ("notosans", "segoeui", "arialunicodems", "dejavusans", "notosanscjksc")
# Scripts whose letters join or reorder, by the first word of a character's Unicode name.
_SHAPED = {
    "ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng", "TAMIL": "Taml",
    "TELUGU": "Telu", "GUJARATI": "Gujr", "GURMUKHI": "Guru", "KANNADA": "Knda", "MALAYALAM": "Mlym",
    "SINHALA": "Sinh", "THAI": "Thai", "KHMER": "Khmr", "MYANMAR": "Mymr",
}  # fmt: skip
_RIGHT_TO_LEFT = ("Arab", "Hebr")


def line_width(text: str, face: str, size_px: int) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, face, size_px))


def render_line(text: str, face: str, size_px: int, colour: str) -> pygame.Surface:
    """Lines of one size are equally tall, whatever fonts they need."""
    own = _font(_bundled(face), size_px, "")
    runs = [
        (font, font.render(run, True, colour))
        for font, run in _runs(text, face, size_px)
        if font.size(run)[0]
    ]
    line = pygame.Surface((sum(image.get_width() for _, image in runs), own.get_linesize()), pygame.SRCALPHA)
    left = 0
    for font, image in runs:
        line.blit(image, (left, own.get_ascent() - font.get_ascent()))
        left += image.get_width()
    return line


def _runs(text: str, face: str, size_px: int) -> list[tuple[pygame.font.Font, str]]:
    if text.isascii():
        return [(_font(_bundled(face), size_px, ""), text)]
    keys: list[tuple[str, str]] = []
    for char, following in zip(text, text[1:] + " ", strict=True):
        # A space belongs to a run only between two of its words, or a right-to-left run would swallow it.
        between_words = char == " " and keys[-1:] == [_font_for(following, face)]
        joins = keys and (between_words or unicodedata.category(char) in ("Cf", "Mn"))
        keys.append(keys[-1] if joins else _font_for(char, face))
    groups = itertools.groupby(zip(keys, text, strict=True), key=lambda pair: pair[0])
    return [
        (
            _font(path, size_px, script, path != _bundled(face) and "Bold" in face),
            "".join(char for _, char in run),
        )
        for (path, script), run in groups
    ]


def _bundled(face: str) -> str:
    return str(_FOLDER / f"{face}.ttf")


@lru_cache(maxsize=64)
def _font(path: str, size_px: int, script: str, embolden: bool = False) -> pygame.font.Font:
    font = pygame.font.Font(path, size_px)
    font.bold = embolden
    if script:
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL if script in _RIGHT_TO_LEFT else pygame.DIRECTION_LTR)
    return font


@lru_cache(maxsize=4096)
def _font_for(char: str, face: str) -> tuple[str, str]:
    own = _bundled(face)
    if _covers(own, char):
        return own, ""
    script_name = unicodedata.name(char, "?").split()[0]
    path = next((path for path in _system_fonts(script_name.lower()) if _covers(path, char)), own)
    return path, _SHAPED.get(script_name, "")


def _covers(path: str, char: str) -> bool:
    pygame.freetype.init()
    try:
        font = pygame.freetype.Font(path, 20)
        return bool(font.scalable and font.get_metrics(char)[0])
    except (OSError, pygame.error):
        return False


@cache
def _system_fonts(script: str) -> list[str]:
    """The likeliest first: a font named after the script, then the broad sans-serifs."""
    with warnings.catch_warnings(action="ignore"):
        names = sorted(
            pygame.font.get_fonts(),
            key=lambda name: (script not in name, name not in _PREFERRED, "sans" not in name, name),
        )
        return [path for name in names if (path := pygame.font.match_font(name))]
