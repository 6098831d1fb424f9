"""The folder of campaigns, which also holds their spare copies and the name of the one played last."""

import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import msgspec

from game.core.errors import Refusal
from game.core.words import find
from game.kit.files import identity

SUFFIX = ".throwdown"
_FIRST = "My campaign"
# File systems allow 255, and SQLite adds "-journal" after the suffix.
_MOST_NAME_BYTES = 230
# Leaves room for a tag, the suffix and "-journal" within a file system's 255.
_MOST_STEM_BYTES = 210
# What Windows forbids in a file name, which covers what other systems do.
_NOT_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^\.|^(con|prn|aux|nul|com\d|lpt\d)$', re.IGNORECASE)
# How file managers and sync tools name a duplicate. It matters only until a campaign has been played here.
_DUPLICATE = re.compile(
    r"\b(copy|copie|copia|kopie|kopia|копия|コピー|conflict(ed)?)\b|\(\d+\)$", re.IGNORECASE
)
_LAST_PLAYED = "last-played.json"


class _LastPlayed(msgspec.Struct):
    version: int
    name: str


@dataclass(frozen=True)
class Shelf:
    folder: Path

    def names(self) -> list[str]:
        """The one played last comes first."""
        # macOS leaves a hidden "._" file beside each one that it copies to another system's disk.
        paths = [path for path in self.folder.glob(f"[!.]*{SUFFIX}") if path.is_file()]
        last = self._last_played()
        paths.sort(
            key=lambda path: (path.stem != last, bool(_DUPLICATE.search(path.stem)), -_changed_s(path))
        )
        return [path.stem for path in paths]

    def note_played(self, path: Path) -> None:
        """A campaign kept elsewhere is opened by naming it, so it leaves the note as it is."""
        with suppress(OSError, UnicodeError):
            if identity(path) == identity(self.path(path.stem)) and path.stem != self._last_played():
                (self.folder / _LAST_PLAYED).write_bytes(msgspec.json.encode(_LastPlayed(1, path.stem)))

    def copies_of(self, path: Path) -> Path:
        """Campaigns of one name in different folders are told apart by a checksum of the folder."""
        path = path.resolve()
        if path.parent == self.folder.resolve():
            return self.folder / "copies" / path.name.removesuffix(SUFFIX)
        return self.folder / "copies" / f"{path.stem[:40]} {zlib.crc32(os.fsencode(path)):08x}"

    def path(self, name: str) -> Path:
        return self.folder / f"{name}{SUFFIX}"

    def latest(self) -> Path:
        return self.path(next(iter(self.names()), _FIRST))

    def new_path(self, name: str) -> Path:
        if _NOT_A_FILE_NAME.search(name):
            raise Refusal(f'"{name}" cannot be a file name. Use letters, digits and spaces.')
        if len(name.encode()) > _MOST_NAME_BYTES:
            raise Refusal("That name is too long for a file. Shorten it.")
        if taken := find(name, self.names()):
            raise Refusal(f'There is already a campaign called "{taken}". Open it, or choose another name.')
        return self.path(name)

    def _last_played(self) -> str | None:
        try:
            return msgspec.json.decode((self.folder / _LAST_PLAYED).read_bytes(), type=_LastPlayed).name
        except (OSError, ValueError, msgspec.DecodeError):
            return None


def tagged(path: Path, tag: str) -> Iterator[Path]:
    stem = path.stem.encode(errors="ignore")[:_MOST_STEM_BYTES].decode(errors="ignore")
    for number in count(1):
        label = tag if number == 1 else f"{tag} {number}"
        yield path.with_name(f"{stem} ({label}){path.suffix or SUFFIX}")


def _changed_s(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # a sync tool has just taken it away
        return 0
