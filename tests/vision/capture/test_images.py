import numpy as np
import pytest
from PIL import Image

from tests.vision.capture.test_recording import is_upright, marked
from vision.capture.images import load_image
from vision.core.errors import VisionError


@pytest.mark.parametrize(
    ("name", "mode"),
    [("mão direita.JPG", "RGB"), ("a.png", "RGBA"), ("a.gif", "P"), ("a.jpg", "CMYK"), ("a.webp", "RGB")],
)
def test_colour_modes(tmp_path, name, mode):
    marked().convert(mode).save(tmp_path / name)
    assert is_upright(load_image(tmp_path / name))


def test_exif_rotation(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    marked().rotate(90, expand=True).save(tmp_path / "a.jpg", exif=exif)
    assert is_upright(load_image(tmp_path / "a.jpg"))


@pytest.mark.parametrize(
    ("picture", "level"),
    [
        (Image.new("L", (4, 2), 128), 128),
        (Image.fromarray(np.full((2, 4), 128 * 257, np.uint16)), 128),
        (Image.new("LA", (4, 2), (0, 0)), 255),
        (Image.new("RGBA", (4, 2), (0, 0, 0, 127)), 128),
    ],
)
def test_grey_deep_and_transparent(tmp_path, picture, level):
    picture.save(tmp_path / "a.png")
    assert load_image(tmp_path / "a.png").tolist() == [[[level] * 3] * 4] * 2


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [(lambda _: b"", "empty"), (lambda data: data[:-60], "cut short"), (lambda _: b"text", "not a JPEG")],
)
def test_bad_files(tmp_path, damage, complaint):
    path = tmp_path / "a.jpg"
    marked().save(path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(VisionError, match=complaint):
        load_image(path)
