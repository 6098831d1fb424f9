"""What a campaign keeps of a picture that someone brings: a WebP with nothing in it but its pixels."""

import hashlib
import io
import math
from typing import TYPE_CHECKING

from game.kit.picture_reader import MAX_PICTURE_BYTES as MAX_PICTURE_BYTES
from game.kit.picture_reader import picture_size, read_picture

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".avif", ".webp", ".gif", ".bmp", ".tif", ".tiff")
SIDE_PX = 320  # as large as a card's portrait on a 4K screen
WHOLE_SIDE_PX = 1920  # a handout or backdrop fills a TV
_QUALITY = 82
_FACE_HEIGHT = 0.25  # in a tall picture, the part kept is this far down, since heads are near the top
_MOST_ASPECT = 4  # a portrait is sharp if its picture is at most this many times as long as it is wide


def picture_id(picture: bytes) -> str:
    """Nobody can guess it without the picture itself."""
    return hashlib.sha256(picture).hexdigest()[:24]


def whole(data: bytes, side_px: int = WHOLE_SIDE_PX, called: str = "That picture") -> bytes:
    """All of a picture file, scaled down to fit. What it made before comes back as it is."""
    image = read_picture(data, side_px, called)
    return data if _is_bare_webp(data) and picture_size(data) == image.size else _webp(image)


def megapixels(data: bytes, called: str = "That picture") -> float:
    return math.prod(picture_size(data, called)) / 1_000_000


def portrait(data: bytes, called: str = "That picture") -> bytes:
    """A small square of a picture file."""
    return portrait_of(read_picture(data, _MOST_ASPECT * SIDE_PX, called))


def portrait_of(image: "Image") -> bytes:
    from PIL import Image, ImageOps  # the console starts faster without them

    size, centre = (SIDE_PX, SIDE_PX), (0.5, _FACE_HEIGHT)
    return _webp(ImageOps.fit(image.convert("RGBA"), size, Image.Resampling.LANCZOS, centering=centre))


def _is_bare_webp(data: bytes) -> bool:
    """True if every byte of it belongs to a chunk of pixels."""
    at = 12
    for chunk in (b"VP8X", b"ALPH", b"VP8 "):
        if data.startswith(chunk, at):
            length = int.from_bytes(data[at + 4 : at + 8], "little")
            at += 8 + length + length % 2
    return data[8:12] == b"WEBP" and at == len(data)


def _webp(image: "Image") -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=_QUALITY)
    return encoded.getvalue()
