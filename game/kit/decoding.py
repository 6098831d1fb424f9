"""Bytes into text. A few names cannot tell code pages apart, so anything but Unicode has to be named."""

import json

from game.core.errors import Refusal


def decode(data: bytes, called: str = "That file", encoding: str = "", other_cure: str = "") -> str:
    """With Unix line ends. `other_cure` says how this caller's user can name an encoding."""
    try:
        return _unix(data.decode(encoding or json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        line = _unix(error.object[: error.start].decode(error.encoding, "replace")).count("\n") + 1
        raise unreadable(f"{called}, line {line}", encoding, other_cure) from None
    except (LookupError, ValueError):
        raise unknown_encoding(encoding) from None


def unreadable(place: str, encoding: str, other_cure: str) -> Refusal:
    cures = ", or ".join(filter(None, ("Save it as UTF-8", other_cure)))
    stray = "" if encoding else " If the rest is UTF-8 already, only retype that line."
    return Refusal(f"{place}: this is not {encoding or 'UTF-8'} text. {cures}.{stray}")


def unknown_encoding(name: str) -> Refusal:
    return Refusal(f"There is no encoding called {name[:40]!r}. Name one such as windows-1252, or use UTF-8.")


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
