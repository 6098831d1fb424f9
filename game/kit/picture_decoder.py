"""The program that decodes pictures for `picture_reader`, which starts it and watches its memory.

It writes its process id, then answers each pickled (file's bytes, longest side) with (size, RGBA bytes), or
with one of the faults below. A side of 0 asks only for the size.
It imports nothing of ours, so that it starts quickly.
"""

import io
import math
import os
import pickle
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image
    from pillow_heif import HeifFile

MOST_MEMORY_BYTES = 275_000_000
MOST_MEGAPIXELS = 110  # the largest that a phone's camera is usually set to
MOST_SIDE_PX = 65_535  # JPEG's own limit
UNKNOWN, DAMAGED, TOO_LARGE = "unknown", "damaged", "too large"

Size = tuple[int, int]
Box = tuple[int, int, int, int]
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP", "TIFF", "PPM", "JPEG2000", "ICO", "TGA")
_STRIP_PIXELS = 1_000_000
_LANCZOS_REACH = 3
_ORIENTATION = 0x0112
_TURNS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}


def upright(data: bytes, side_px: int) -> "Image":
    """RGBA, with no side longer than `side_px`."""
    from PIL import Image, UnidentifiedImageError

    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except UnidentifiedImageError:
        return _heif(data, side_px)
    image.draft(None, _fitted(image.size, side_px))  # a JPEG can be decoded at a half, a quarter or an eighth
    image.load()
    turn, white = _turn(image), _white(image)
    small = _scaled(image.size, side_px, lambda box: _eight_bit(image.crop(box), white))
    image.close()
    return small.transpose(Image.Transpose[turn]) if turn else small


def _size(data: bytes) -> Size:
    from PIL import Image, UnidentifiedImageError

    try:
        return Image.open(io.BytesIO(data), formats=_FORMATS).size
    except UnidentifiedImageError:
        size: Size = _open_heif(data).size
        return size


def _open_heif(data: bytes) -> "HeifFile":
    """Not through the Pillow plugin, whose second copy of a 48-megapixel photo would not fit."""
    import pillow_heif
    from PIL import UnidentifiedImageError

    if not pillow_heif.is_supported(data):
        raise UnidentifiedImageError
    pillow_heif.options.DECODE_THREADS = 1
    return pillow_heif.open_heif(data, remove_stride=False)


def _heif(data: bytes, side_px: int) -> "Image":
    from PIL.Image import frombytes

    photo = _open_heif(data)
    _fitted(photo.size, side_px)
    pixels, stride = photo.data, photo.stride  # libheif turns it upright

    def rows(box: Box) -> "Image":
        _, top, width, bottom = box
        part = pixels[top * stride : bottom * stride]
        strip = frombytes(photo.mode, (width, bottom - top), part, "raw", photo.mode, stride)
        return _eight_bit(strip, 65_535 if photo.mode.startswith("I") else 255)

    return _scaled(photo.size, side_px, rows)


def _fitted(size: Size, side_px: int) -> Size:
    width, height = size
    if max(size) > MOST_SIDE_PX or width * height > MOST_MEGAPIXELS * 1_000_000:
        raise MemoryError
    scale = min(1, side_px / max(size))
    return max(1, round(width * scale)), max(1, round(height * scale))


def _scaled(size: Size, side_px: int, rows: Callable[[Box], "Image"]) -> "Image":
    """A strip at a time, since converting or resizing the whole would copy it."""
    from PIL import Image

    (width, height), small = size, Image.new("RGBA", _fitted(size, side_px))
    scale = height / small.height
    margin = math.ceil(_LANCZOS_REACH * scale)
    at_once = max(1, int(_STRIP_PIXELS / width / scale))
    for top in range(0, small.height, at_once):
        bottom = min(top + at_once, small.height)
        first, last = max(0, int(top * scale) - margin), min(height, math.ceil(bottom * scale) + margin)
        within = (0, top * scale - first, width, min(bottom * scale, height) - first)
        strip = rows((0, first, width, last))
        small.paste(strip.resize((small.width, bottom - top), Image.Resampling.LANCZOS, within), (0, top))
    return small


def _turn(image: "Image") -> str | None:
    """Only this tag is read, so that a mistake in another does no harm."""
    try:
        return _TURNS.get(int(image.getexif().get(_ORIENTATION, 1)))
    except (OSError, SyntaxError, TypeError, ValueError):
        return None


def _white(image: "Image") -> int:
    if not image.mode.startswith(("I", "F")):
        return 255
    top = (image.convert("I") if image.mode.endswith(("B", "L")) else image).getextrema()[1]
    return next((level for level in (1, 255) if isinstance(top, int | float) and top <= level), 65_535)


def _eight_bit(strip: "Image", white: int) -> "Image":
    """Pillow would clip deep grey to white instead of scaling it."""
    if strip.mode.startswith(("I", "F")):
        strip = strip.convert("F").point(lambda level: level * (255 / white) + 0.5).convert("L")
    return strip.convert("RGBA")


def _answer(data: bytes, side_px: int) -> tuple[Size, bytes] | str:
    from PIL import Image, UnidentifiedImageError

    try:
        if not side_px:
            return _size(data), b""
        image = upright(data, side_px)
        return image.size, image.tobytes()
    except UnidentifiedImageError:
        return UNKNOWN
    except (MemoryError, Image.DecompressionBombError):
        return TOO_LARGE
    except Exception as error:  # each decoder has its own
        return TOO_LARGE if "memory" in str(error).casefold() else DAMAGED


def _serve() -> None:
    answer: object = os.getpid()  # on Windows the process that was started is only a launcher
    while True:
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        del answer
        answer = _answer(*pickle.load(sys.stdin.buffer))


if __name__ == "__main__":
    _serve()
