"""Where lines of text break. A word that is a little too wide is condensed rather than split."""

import re
from bisect import bisect
from functools import lru_cache

from ui.window.drawing.fonts import line_width

_NARROWEST = 0.7  # of its own width; a word condensed further is hard to read
# A line may end after a space, a hyphen or a slash, or any character of the scripts that have no spaces.
_PIECE = re.compile(r".*?(?:[-/\u2e80-\u9fff]+? *| +|$)")


@lru_cache(maxsize=2048)
def lines(words: str, face: str, size_px: int, width: int) -> tuple[str, ...]:
    paragraphs = words.expandtabs(1).splitlines()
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
    def fits(line: str) -> bool:
        return line_width(line.rstrip(), face, size_px) <= width

    if fits(paragraph):
        return [paragraph]
    found = [""]
    for word in re.findall(r"[^ ]+ *", paragraph):
        for piece in [word] if fits(word) else filter(None, _PIECE.findall(word)):
            for part in piece if _too_long(piece, face, size_px, width) else [piece]:
                if found[-1] and not fits(found[-1] + part):
                    found.append("")
                found[-1] += part
    return [line.rstrip() for line in found]
