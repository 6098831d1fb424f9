"""A picture file as upright 8-bit BGR, however it was saved."""

from pathlib import Path

import numpy as np
from PIL import Image

from game.core.errors import Refusal
from game.kit.picture_reader import MAX_PICTURE_BYTES, read_picture
from vision.capture.files import check_file
from vision.core.errors import VisionError
from vision.core.frame import Pixels

BACKDROP = (255, 255, 255)  # what a viewer shows behind a cut-out
_MOST_SIDE_PX = 3000  # the models see a hand at 224


def load_image(path: Path | str) -> Pixels:
    path = Path(path)
    check_file(path, "picture")
    try:
        with path.open("rb") as file:
            picture = read_picture(file.read(MAX_PICTURE_BYTES + 1), _MOST_SIDE_PX, str(path))
    except Refusal as refusal:
        raise VisionError(str(refusal)) from None
    rgb = Image.new("RGB", picture.size, BACKDROP)
    rgb.paste(picture, mask=picture)
    return np.ascontiguousarray(np.asarray(rgb, dtype=np.uint8)[:, :, ::-1])
