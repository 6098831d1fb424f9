"""An adventure as one zip file: its TOML, and the pictures that this names.

An archive may be a stranger's. It is read in memory, nothing in it names a file outside it, and its sizes are
checked before anything is unpacked.
"""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from game.core.errors import Refusal
from game.core.words import fold
from game.kit.files import MAX_FILE_BYTES

MOST_BYTES = 50_000_000  # packed, and unpacked too
MOST_ENTRIES = 1000
TOML_NAME = "adventure.toml"
_ENTRY_MARK = b"PK\x01\x02"
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile cannot stop the others at a stated size
_SEND_AGAIN = "Ask for it again."


def is_archive(data: bytes, name: str) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06")) or name.casefold().endswith(".zip")


def packed(toml: str, pictures: Mapping[str, bytes]) -> bytes:
    """The same adventure always gives the same bytes."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(TOML_NAME), toml, zipfile.ZIP_DEFLATED)
        for name, picture in pictures.items():
            archive.writestr(zipfile.ZipInfo(name), picture)
    return buffer.getvalue()


class Archive:
    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        if data.count(_ENTRY_MARK) > MOST_ENTRIES:  # zipfile would take seconds to list a million
            raise Refusal(f"{name} holds over {MOST_ENTRIES} files. Zip only the adventure and its pictures.")
        with self._if_broken():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        entries = self._zip.infolist()
        if sum(entry.file_size for entry in entries) > MOST_BYTES:
            raise Refusal(
                f"{name} unpacks to over {MOST_BYTES // 1_000_000} MB. Use fewer or smaller pictures."
            )
        self._entries = {path: entry for entry in entries if not _is_litter(path := _path_of(entry))}
        typed = [path for path in self._entries if path.endswith((".toml", ".toml.txt"))]
        typed = [path for path in typed if posixpath.basename(path) == TOML_NAME] or typed
        if len(typed) != 1:
            trouble = "several adventures" if typed else "no adventure"
            raise Refusal(f"{name} holds {trouble}. Zip one {TOML_NAME} together with its pictures.")
        self._toml = typed[0]

    def toml(self) -> bytes:
        if self._entries[self._toml].file_size > MAX_FILE_BYTES:
            raise Refusal(f"The text in {self._name} is over {MAX_FILE_BYTES // 1_000_000} MB. Shorten it.")
        return self._unpacked(self._entries[self._toml])

    def picture(self, name: str) -> bytes:
        """By its path from the TOML file, in any case."""
        path = posixpath.join(posixpath.dirname(self._toml), _comparable(name))
        if not (entry := self._entries.get(posixpath.normpath(path))):
            raise Refusal(f'{self._name} has no picture called "{name[:80]}". Add it, or mend its name.')
        return self._unpacked(entry)

    def _unpacked(self, entry: zipfile.ZipInfo) -> bytes:
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in _BOUNDED:
            raise Refusal(
                f"{self._name} has a password or a rare compression. Zip it again in the usual way."
            )
        with self._if_broken(), self._zip.open(entry) as file:
            return file.read(entry.file_size)

    @contextmanager
    def _if_broken(self) -> Iterator[None]:
        try:
            yield
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            NotImplementedError,
            ValueError,
            OverflowError,
        ) as error:
            raise Refusal(f"{self._name} is not a zip file, or is damaged. {_SEND_AGAIN}") from error


def _path_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and zipfile then reads them as code page 437."""
    name = entry.filename
    return _comparable(
        name if entry.flag_bits & _UTF8_NAME else name.encode("cp437").decode(errors="replace")
    )


def _comparable(path: str) -> str:
    return posixpath.normpath(fold(path).replace("\\", "/"))


def _is_litter(path: str) -> bool:
    return path.startswith("__macosx/") or posixpath.basename(path).startswith(".")
