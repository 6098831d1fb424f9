"""Where lines of text break. A word that is a little too wide is condensed rather than split."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache

from ui.window.drawing.fonts import LEFT_TO_RIGHT, line_width

_ONE_LINE_CHARS = 160  # nothing longer is worth measuring whole
_NARROWEST = 0.7  # of its own width; a word condensed further is hard to read
# A line may end after a space, a hyphen or a slash, or any character of the scripts that have no spaces.
_PIECE = re.compile(r".*?(?:[-/\u2e80-\u9fff]+? *| +|$)")


@lru_cache(maxsize=2048)
def lines(words: str, face: str, size_px: int, width: int) -> tuple[str, ...]:
    paragraphs = words.expandtabs(1).splitlines()
    if len(paragraphs) == 1 and len(words) < _ONE_LINE_CHARS and line_width(words, face, size_px) <= width:
        return (paragraphs[0],)
    return tuple(line for each in paragraphs for line in _wrapped(each, face, size_px, width))


def splits_a_word(words: str, face: str, size_px: int, width: int) -> bool:
    return any(_too_long(piece, face, size_px, width) for piece in _PIECE.findall(" ".join(words.split())))


def cut(whole: tuple[str, ...], most_lines: int, face: str, size_px: int, width: int) -> tuple[str, ...]:
    """So many lines at most, the last of them ending in an ellipsis after a whole word."""
    if len(whole) <= most_lines:
        return whole
    words = whole[most_lines - 1].split()

    def ending(count: int) -> str:
        return " ".join(words[:count]).rstrip(",.") + "…"

    fitting = bisect(range(len(words)), width, key=lambda last: line_width(ending(last + 1), face, size_px))
    return (*whole[: most_lines - 1], ending(fitting))


def _too_long(piece: str, face: str, size_px: int, width: int) -> bool:
    return line_width(piece.rstrip(), face, size_px) * _NARROWEST > width


def _wrapped(paragraph: str, face: str, size_px: int, width: int) -> list[str]:
    """Each part is measured once, by itself, which is what keeps a long passage quick."""
    found, room = [""], width
    for part in _parts(paragraph, face, size_px, width):
        if found[-1] and line_width(part.rstrip(), face, size_px) > room:
            found.append("")
            room = width
        found[-1] += part
        room -= line_width(part, face, size_px)
    # A line that holds only Hebrew names must keep them in the order of their sentence.
    mark = LEFT_TO_RIGHT if {"L"} < {"L", "R", "AL"} & set(map(unicodedata.bidirectional, paragraph)) else ""
    return [line.rstrip() + mark for line in found]


def _parts(paragraph: str, face: str, size_px: int, width: int) -> Iterator[str]:
    """What stays together: a word, or if it must, a piece of one, or a letter."""
    for word in re.findall(r" *[^ ]+ *", paragraph):
        fits = line_width(word.rstrip(), face, size_px) <= width
        for piece in [word] if fits else filter(None, _PIECE.findall(word)):
            yield from piece if _too_long(piece, face, size_px, width) else [piece]
