"""Checks on a picture or video file that need no decoder."""

import struct
from pathlib import Path
from typing import BinaryIO

from vision.core.errors import VisionError

_MP4_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MATROSKA = b"\x1a\x45\xdf\xa3"
_GIF_TRAILER = b"\x00;"


def check_file(path: Path, kind: str) -> None:
    """Refuse a file that is missing, unreadable, empty or cut short. `kind` is "video" or "picture"."""
    try:
        if path.is_dir():
            raise VisionError(f"{path} is a folder. Name a {kind} file inside it.")
        size = path.stat().st_size
        if size == 0:
            raise VisionError(f"{path} is empty. Copy or save the {kind} again.")
        with path.open("rb") as file:
            if _is_cut_short(file, size):
                raise VisionError(f"{path} is cut short. Copy or save the {kind} again.")
    except (FileNotFoundError, NotADirectoryError):
        raise VisionError(f"There is no file {path}. Check the name and the folder.") from None
    except OSError as error:
        raise VisionError(
            f"{path} cannot be read: {error.strerror}. Check its name and permissions."
        ) from None


def _is_cut_short(file: BinaryIO, size: int) -> bool:
    # FFmpeg plays what is left of such a file and reports an ordinary end, so ask the container instead.
    head = file.read(12)
    if head[4:8] in _MP4_FIRST_BOXES:
        return _mp4_length(file, size) > size
    if head.startswith(b"RIFF"):
        length = int.from_bytes(head[4:8], "little")
        return length != 0xFFFFFFFF and length + 8 > size
    if head.startswith(_MATROSKA):
        return _matroska_length(file) > size
    if head.startswith(b"GIF8"):
        file.seek(max(0, size - 16))
        return _GIF_TRAILER not in file.read()
    return False


def _mp4_length(file: BinaryIO, size: int) -> int:
    end = 0
    while end + 16 <= size:
        file.seek(end)
        length, name, long_length = struct.unpack(">I4sQ", file.read(16))
        length = long_length if length == 1 else length
        if length < 8 or not name.isalnum():  # runs to the end, or a phone maker's trailer
            return size
        end += length
    return end


def _matroska_length(file: BinaryIO) -> int:
    end = 0
    for _element in ("header", "segment"):
        file.seek(end + 4)
        field = file.read(8).ljust(8, b"\0")
        width = min(8, 9 - field[0].bit_length())
        unknown = (1 << 7 * width) - 1
        length = int.from_bytes(field[:width]) & unknown
        if length == unknown:  # written live, as browsers and OBS do
            return 0
        end += 4 + width + length
    return end
