"""The lines of a console script, however it was saved, handed over as soon as each arrives."""

import codecs
import json
from collections.abc import Iterator
from io import BufferedIOBase, BufferedReader, RawIOBase, TextIOWrapper
from itertools import count
from typing import Any

from game.core.errors import Refusal
from game.core.words import MAX_LINE_CHARS
from game.kit.decoding import unreadable

_BAD_BYTES = "\udfff"  # no decoder makes half of a surrogate pair
_OTHER_CURE = "name its encoding, as in: throwdown console --encoding windows-1252"

codecs.register_error("mark", lambda error: (_BAD_BYTES, getattr(error, "end", 0)))


class _AsItArrives(RawIOBase):
    def __init__(self, source: BufferedIOBase) -> None:
        self._source = source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._source.readinto1(buffer)


def lines_of(source: BufferedIOBase, encoding: str = "") -> Iterator[str | Refusal]:
    """A command that is not in the encoding is refused by itself, and spoils no other."""
    arriving = BufferedReader(_AsItArrives(source))
    text = TextIOWrapper(arriving, encoding or json.detect_encoding(arriving.peek(4)[:4]), errors="mark")
    for number in count(1):
        line = rest = text.readline(MAX_LINE_CHARS + 1)  # enough that a longer one is refused for its length
        if not line:
            return
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE_CHARS)
        if _BAD_BYTES in line and not line.lstrip().startswith("#"):
            yield unreadable(f"The script, line {number}", encoding, _OTHER_CURE)
        else:
            yield line.removesuffix("\n")
