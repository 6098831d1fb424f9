"""Any picture that someone brings becomes a small square one, with nothing in it but its pixels."""

import hashlib
import io
import warnings
from typing import TYPE_CHECKING

from game.core.errors import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PICTURE_BYTES = 15_000_000
MAX_MEGAPIXELS = 51  # a phone's largest usual photo
SIDE_PX = 320  # as large as a card's portrait on a 4K screen
_QUALITY = 82
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_FACE_HEIGHT = 0.25  # in a tall picture, the part kept is this far down, since heads are near the top
_TOO_LARGE = f"That picture has over {MAX_MEGAPIXELS} megapixels. Scale it down, or take a screenshot of it."


def picture_id(picture: bytes) -> str:
    """Nobody can guess it without the picture itself."""
    return hashlib.sha256(picture).hexdigest()[:24]


def portrait(data: bytes) -> bytes:
    """WebP, from the bytes of a picture file."""
    from PIL import Image, ImageOps, UnidentifiedImageError  # the console starts faster without them

    if len(data) > MAX_PICTURE_BYTES:
        raise Refusal(f"That picture is over {MAX_PICTURE_BYTES // 1_000_000} MB. Choose a smaller one.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise Refusal(_TOO_LARGE)
            image.draft("RGB", (SIDE_PX, SIDE_PX))
            ImageOps.exif_transpose(image, in_place=True)
            return portrait_of(image)
    except Image.DecompressionBombError as error:
        raise Refusal(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise Refusal(
            "That is not a JPEG, PNG, WebP, GIF or BMP picture. Save it as one, or take a screenshot of it."
        ) from error
    except (OSError, ValueError, SyntaxError) as error:  # Pillow has a SyntaxError for a broken PNG
        raise Refusal("That picture is damaged or cut short. Save it again, or choose another.") from error


def portrait_of(image: "Image") -> bytes:
    from PIL import Image, ImageOps

    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        image = image.point(lambda level: level / 256).convert("L")
    size = (SIDE_PX, SIDE_PX)
    square = ImageOps.fit(
        image.convert("RGBA"), size, Image.Resampling.LANCZOS, centering=(0.5, _FACE_HEIGHT)
    )
    encoded = io.BytesIO()
    Image.frombytes("RGBA", size, square.tobytes()).save(encoded, "WEBP", quality=_QUALITY)
    return encoded.getvalue()
