"""The files that users name in commands: read however an editor saved them, and never written over."""

import codecs
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import chardet

from game.core.errors import Refusal

MAX_FILE_BYTES = 1_000_000
WESTERN = ("cp1252",)
# What Windows saves in. With every encoding that chardet knows, it misreads more Western names.
CODE_PAGES = (
    *WESTERN,
    *(f"cp{n}" for n in (1250, 1251, *range(1253, 1258), 874, 932, 949)),
    "gb18030",
    "big5",
)
_UNICODE = ("ascii", "utf-8", "utf-8-sig", *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")))
# Keys and traits are English in every group's files, and would outvote a few Russian names.
_ASCII_LINES = re.compile(rb"(?<![^\r\n])[\t -~]++(?=[\r\n])")
# A close call between Bjørn and Bjřrn goes to the commonest code page. `tools.bench_files` scores it.
_WEIGHTS: dict[str | None, float] = {"Windows-1252": 1.6}
# Each holder of a lock, and its file. POSIX drops the lock when the process closes any descriptor of it.
LOCKED: WeakKeyDictionary[object, tuple[int, int]] = WeakKeyDictionary()


class Decoded(NamedTuple):
    text: str  # with Unix line ends
    encoding: str

    @property
    def codec(self) -> str:
        return codecs.lookup(self.encoding).name

    def remark(self, what: str) -> str:
        """Empty for UTF-8. Any other encoding is said, so that a wrong guess can be seen and put right."""
        if self.codec in ("ascii", "utf-8", "utf-8-sig"):
            return ""
        return (
            f"{what} is not plain UTF-8, and was read as {self.encoding}. "
            "If a name looks wrong, undo, save it as UTF-8 and try again."
        )


def decoded(data: bytes, code_pages: Sequence[str] = CODE_PAGES) -> Decoded:
    guesses = chardet.detect_all(
        _ASCII_LINES.sub(b"", data),
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, *code_pages),
        no_match_encoding=code_pages[0],
    )
    guess = max(guesses, key=lambda each: each["confidence"] * _WEIGHTS.get(each["encoding"], 1))
    encoding = guess["encoding"] or "utf-8"  # None stands for control characters, which are refused later
    return Decoded(data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n"), encoding)


def decode(data: bytes) -> str:
    """For settings and single commands: too short to tell code pages apart, and nowhere to say a guess."""
    return decoded(data, WESTERN).text


def identity(path: Path) -> tuple[int, int]:
    """The same for every path and link to one file."""
    status = path.stat()
    return status.st_dev, status.st_ino or hash(path.resolve())  # some cloud drives number no files


class Files:
    def read(self, name: str) -> str:
        path = self._path(name)
        try:
            if not path.is_file():
                raise Refusal(f"There is no file called {name}. Check its name and folder.")
            if identity(path) in LOCKED.values():
                raise Refusal(f"{name} is the open campaign, or its spare copy. Name a TOML file to load.")
            with path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise Refusal(f"{name} cannot be read: {error.strerror}. Check its permissions.") from error
        if len(data) > MAX_FILE_BYTES:
            raise Refusal(
                f"{name} is over {MAX_FILE_BYTES // 1_000_000} MB. Check that it is the right file."
            )
        return decoded(data).text

    def write(self, name: str, text: str) -> None:
        path = self._path(name)
        created = False
        try:
            with path.open("x", encoding="utf-8") as file:
                created = True
                file.write(text)
        except FileExistsError as error:
            raise Refusal(f"{name} already exists. Choose another name, or move it first.") from error
        except OSError as error:
            if created:
                path.unlink(missing_ok=True)
            raise Refusal(f"{name} cannot be written: {error.strerror}. Choose another folder.") from error

    def require(self) -> None:
        """Refuse if this caller may not choose files."""

    def _path(self, name: str) -> Path:
        self.require()
        try:
            return Path(name).expanduser()
        except RuntimeError:  # "~someone" who has no home folder
            return Path(name)


class NoFiles(Files):
    """What a command from the network gets."""

    def require(self) -> None:
        raise Refusal("Commands over HTTP cannot read or write files. Use the window or the console.")
