"""Bytes into text, however an editor or a shell saved them. `tools.bench_files` scores the choices here."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import chardet

_UNICODE = ("utf-8", "utf-8-sig", *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")))
_WESTERN = ("cp1252",)
# In a line by itself "José" passes for Greek and "Dalí" for Arabic, so only files may be in those.
FOR_COMMANDS = (
    *_WESTERN,
    *(f"cp{n}" for n in (1250, 1251, 1254, 1255, 1257, 874, 932, 949)),
    "gb18030",
    "big5",
)
_FOR_FILES = (*FOR_COMMANDS, "cp1253", "cp1256")
# What all code pages share is no evidence. English keys would outvote a few Russian names, and one curly
# quote pasted from Word would rule out UTF-8. Given nothing at all, chardet does not load its models.
_SHARED = re.compile(
    rb"\A[\t\r\n -~]++\Z|(?<![^\r\n])[\t -~]++(?=[\r\n])|(?<![^\t-~])[\x85\x91-\x97\xa0](?!.?[^\t-~])"
)
# A close call between Bjørn and Bjřrn goes to the code page that the first release assumed.
_WEIGHTS: dict[str | None, float] = {"Windows-1252": 1.6}
_CURE = "If a name looks wrong, undo, save it as UTF-8 and try again."


class Decoded(NamedTuple):
    text: str  # with Unix line ends
    encoding: str

    @property
    def is_utf8(self) -> bool:
        return self.encoding.casefold().startswith(("ascii", "utf-8"))

    def remark(self, what: str) -> str:
        """Empty for sound UTF-8. Anything else is said, so that a wrong guess can be seen and put right."""
        if not self.is_utf8:
            return f"{what} is not UTF-8, and was read as {self.encoding}. {_CURE}"
        return (
            f"{what} has a stray byte that is not UTF-8, read as \ufffd. {_CURE}"
            if "\ufffd" in self.text
            else ""
        )


def decoded(data: bytes, code_pages: Sequence[str] = _FOR_FILES) -> Decoded:
    guesses = chardet.detect_all(
        _SHARED.sub(b"", data),
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=("ascii", *_UNICODE, *code_pages),
        no_match_encoding=code_pages[0],
        prefer_superset=not data.isascii(),  # the only marks in it may be those that were left out
    )
    guess = max(guesses, key=lambda each: each["confidence"] * _WEIGHTS.get(each["encoding"], 1))
    encoding = guess["encoding"] or "utf-8"  # None stands for control characters, which are refused later
    return Decoded(data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n"), encoding)


def decode(data: bytes) -> str:
    """For settings, which are too short to tell code pages apart and have nowhere to say a guess."""
    return decoded(data, _WESTERN).text
