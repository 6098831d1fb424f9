"""A picture file as upright 8-bit BGR, however it was saved."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.capture.files import check_file
from vision.core.errors import VisionError
from vision.core.frame import Pixels

BACKDROP = (255, 255, 255, 255)  # what a viewer shows behind a cut-out


def load_image(path: Path | str) -> Pixels:
    path = Path(path)
    check_file(path, "picture")
    try:
        # Pillow warns about odd EXIF data and very large pictures, and reads both.
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            rgb = _flattened(_eight_bit(ImageOps.exif_transpose(image)))
    except UnidentifiedImageError:
        raise VisionError(
            f"{path} is not a picture that Throwdown can read. Save it as JPEG or PNG."
        ) from None
    except Image.DecompressionBombError:
        raise VisionError(f"{path} is too large to read. Save a smaller copy.") from None
    except (OSError, SyntaxError, ValueError):
        raise VisionError(f"{path} is damaged or cut short. Copy or save the picture again.") from None
    return np.ascontiguousarray(np.asarray(rgb, dtype=np.uint8)[:, :, ::-1])


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow clips deep grey to white instead of scaling it."""
    if not image.mode.startswith(("I", "F")):
        return image
    grey = np.nan_to_num(np.asarray(image, dtype=np.float32))
    white = next((level for level in (1, 255) if grey.max() <= level), 65535)
    return Image.fromarray((grey * (255 / white)).round().clip(0, 255).astype(np.uint8))


def _flattened(image: Image.Image) -> Image.Image:
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, BACKDROP), image.convert("RGBA"))
    return image.convert("RGB")
