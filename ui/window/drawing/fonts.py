"""One line of text in the bundled typefaces, with the system's fonts for scripts and emoji that they lack."""

import itertools
import unicodedata
import warnings
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame
import pygame.freetype
from pygame import Surface

_FOLDER = Path(__file__).parents[2] / "assets" / "fonts"
_PREFERRED = ("notosans", "segoeui", "arialunicodems", "dejavusans", "notosanscjksc")
# Scripts whose letters join or reorder, by the first word of a character's Unicode name.
_SHAPED = {
    "ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng", "TAMIL": "Taml",
    "TELUGU": "Telu", "GUJARATI": "Gujr", "GURMUKHI": "Guru", "KANNADA": "Knda", "MALAYALAM": "Mlym",
    "SINHALA": "Sinh", "THAI": "Thai", "KHMER": "Khmr", "MYANMAR": "Mymr",
}  # fmt: skip
_RIGHT_TO_LEFT = ("Arab", "Hebr")
LEFT_TO_RIGHT = "\u200e"  # a mark, for a line of a sentence that runs that way
_NO_MARKS = dict.fromkeys((0x200E, *range(0x2066, 0x206A)))  # each run here is isolated already
_EMOJI = "Zsye"
_FIRST_EMOJI, _AS_EMOJI = "\U0001f000", "\ufe0f"  # a symbol below the first is one if the second follows it
# As shares of the type size. Every face gets these, so that a look's own does not upset the layout.
_LINE_HEIGHT, _BASELINE = 1.24, 0.97


class _Run(NamedTuple):
    font: pygame.font.Font
    text: str
    scale: float = 1.0  # emoji fonts come in one size

    @property
    def width(self) -> int:
        return round(self.font.size(self.text)[0] * self.scale)

    def render(self, colour: str) -> Surface:
        image = self.font.render(self.text, True, colour)
        if self.scale == 1:
            return image
        return pygame.transform.smoothscale(image, (self.width, round(image.get_height() * self.scale)))


def line_height(size_px: int) -> int:
    return round(size_px * _LINE_HEIGHT)


@lru_cache(maxsize=4096)
def line_width(text: str, face: str, size_px: int) -> int:
    return sum(run.width for run in _runs(text, face, size_px))


@lru_cache(maxsize=256)
def render_line(text: str, face: str, size_px: int, colour: str) -> Surface:
    """Lines of one size are equally tall, whatever fonts they need. Nobody may draw on one."""
    line = Surface((line_width(text, face, size_px), line_height(size_px)), pygame.SRCALPHA)
    left = 0
    for run in _runs(text, face, size_px):
        if run.width:
            line.blit(
                run.render(colour), (left, round(size_px * _BASELINE - run.font.get_ascent() * run.scale))
            )
            left += run.width
    return line


def _runs(text: str, face: str, size_px: int) -> list[_Run]:
    """From left to right."""
    if text.isascii():
        return [_Run(_font(_file(face), size_px, ""), text)]
    directions = set(map(unicodedata.bidirectional, text))
    text = text.translate(_NO_MARKS)
    keys: list[tuple[str, str]] = []
    for char, following in itertools.pairwise(text + " "):
        # A space belongs to a run only between two of its words, or a right-to-left run would swallow it.
        between_words = char == " " and keys[-1:] == [_font_for(following, face)]
        joins = keys and (between_words or unicodedata.category(char) in ("Cf", "Mn", "Me"))
        keys.append(keys[-1] if joins else _font_for(char, face, following == _AS_EMOJI))
    runs = []
    for (path, script), pairs in itertools.groupby(zip(keys, text, strict=True), key=lambda pair: pair[0]):
        font = _font(path, size_px, script, path != _file(face) and "Hyperlegible-Regular" not in face)
        scale = size_px * _BASELINE / font.get_ascent() if script == _EMOJI else 1.0
        runs.append(_Run(font, "".join(char for _, char in pairs), scale))
    if (
        directions & {"R", "AL"} and "L" not in directions
    ):  # such as a name with a number or an ellipsis after it
        return [run._replace(text=_spaces_swapped(run.text)) for run in reversed(runs)]
    return runs


def _spaces_swapped(text: str) -> str:
    """For a left-to-right run in a right-to-left line, whose spaces belong on its other side."""
    if not text.strip():
        return text
    return text[len(text.rstrip()) :] + text.strip() + text[: -len(text.lstrip())]


def _file(face: str) -> str:
    """A face is the name of a bundled one, or a look's own file."""
    return face if Path(face).is_absolute() else str(_FOLDER / f"{face}.ttf")


@lru_cache(maxsize=96)
def _font(path: str, size_px: int, script: str, embolden: bool = False) -> pygame.font.Font:
    font = pygame.font.Font(path, size_px)
    if script != _EMOJI:
        font.bold = embolden
    if script in _SHAPED.values():
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL if script in _RIGHT_TO_LEFT else pygame.DIRECTION_LTR)
    return font


@lru_cache(maxsize=4096)
def _font_for(char: str, face: str, as_emoji: bool = False) -> tuple[str, str]:
    own = _file(face)
    if _covers(own, char):
        return own, ""
    emoji = as_emoji or (char >= _FIRST_EMOJI and unicodedata.category(char) != "Lo")
    script_name = "emoji" if emoji else unicodedata.name(char, "?").split()[0]
    candidates = (_file("AtkinsonHyperlegible-Bold"), *_system_fonts(script_name.lower()))
    path = next((path for path in candidates if _covers(path, char)), own)
    return path, _EMOJI if emoji or "emoji" in path.lower() else _SHAPED.get(script_name, "")


def _covers(path: str, char: str) -> bool:
    pygame.freetype.init()
    try:
        font = pygame.freetype.Font(path, 20)
        if not font.scalable:
            if "emoji" not in path.lower():
                return False
            font.size = font.get_sizes()[0][3:]
        return bool(font.get_metrics(char)[0])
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
