"""What a page says to the table, and the line by which it is answered."""

from typing import Annotated, Protocol

from msgspec import Meta, Struct

from game.core.words import MAX_LINE_CHARS

_Short = Annotated[str, Meta(max_length=200)]


class Hello(Struct):
    """It opens a line."""

    tab: Annotated[str, Meta(min_length=16, max_length=64)]  # random, and the same after a reload
    keys: Annotated[list[_Short], Meta(max_length=16)] = []  # newest first; each campaign has its own
    code: _Short = ""
    browser: _Short = ""  # random, and shared by the pages that share a browser's few connections


class Tap(Struct):
    number: int  # how many of this page's taps were answered before it. A resend repeats the number
    control: _Short
    text: Annotated[str, Meta(max_length=MAX_LINE_CHARS)] = ""


Message = Hello | Tap


class Line(Protocol):
    """One page's connection, as the table's thread sees it. Nothing here waits."""

    @property
    def is_open(self) -> bool: ...

    def send(self, screen: bytes) -> None:
        """It replaces any screen that has yet to go."""


class _NoLine:
    is_open = False

    def send(self, screen: bytes) -> None:
        pass


NO_LINE: Line = _NoLine()
