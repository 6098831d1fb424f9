import io
import struct

import pillow_heif
import pytest
from PIL import Image

from game.core.errors import Refusal
from game.kit import pictures
from tests.game.play.test_portraits import claiming, saved

ORIENTATION, RESOLUTION = 0x0112, 0x011A


def halves(size):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    return image


def opened(data):
    return Image.open(io.BytesIO(data)).convert("RGB")


def sideways():
    exif = Image.Exif()
    exif[ORIENTATION], exif[RESOLUTION] = 6, 72.0
    return exif.tobytes()


def heic(image):
    file = io.BytesIO()
    pillow_heif.from_pillow(image).save(file, exif=sideways())
    return file.getvalue()


def mistyped_jpeg(image):
    """Its resolution is typed as text, and not as a fraction."""
    exif = sideways().replace(struct.pack(">HH", RESOLUTION, 5), struct.pack(">HH", RESOLUTION, 2))
    assert exif != sideways()
    return saved(image, "JPEG", exif=exif)


def webp_claiming(side):
    data = saved(Image.new("RGBA", (1, 1)), "WEBP", lossless=True)
    return data[:21] + struct.pack("<I", side - 1 | side - 1 << 14 | 1 << 28) + data[25:]


@pytest.mark.parametrize("save", [heic, lambda image: saved(image, "AVIF", exif=sideways()), mistyped_jpeg])
def test_a_sideways_photo_is_turned_upright(save):
    made = opened(pictures.whole(save(halves((128, 64)))))
    assert made.size == (64, 128)
    assert made.getpixel((32, 9))[0] > 230 and made.getpixel((32, 120))[2] > 230


def test_a_photo_of_64_megapixels_is_scaled_down_whole():
    data = saved(Image.new("L", (9248, 6936), 128), "JPEG")
    made = opened(pictures.whole(data))
    assert (made.size, round(pictures.megapixels(data))) == ((1920, 1440), 64)
    assert all(126 <= low <= high <= 130 for low, high in made.getextrema())


@pytest.mark.parametrize(
    "data", [webp_claiming(16_383), webp_claiming(9000), claiming(1, 50_000_000)], ids=len
)
def test_a_few_bytes_that_ask_for_gigabytes_are_refused_and_the_next_picture_is_read(data):
    with pytest.raises(Refusal, match="megapixels"):
        pictures.portrait(data)
    assert opened(pictures.whole(saved(halves((8, 4)), "PNG"))).size == (8, 4)


def test_a_picture_that_is_passed_on_stays_the_same_unless_it_carries_more_than_pixels():
    made = pictures.whole(saved(Image.new("RGBA", (40, 30), (9, 99, 9, 99)), "PNG"))
    assert pictures.whole(made) == made
    assert b"Tell-tale" not in pictures.whole(made + b"Tell-tale")
    assert b"Tell-tale" not in pictures.whole(saved(halves((8, 4)), "WEBP", xmp=b"Tell-tale"))
