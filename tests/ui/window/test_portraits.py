import io

import numpy as np
from PIL import Image

from tests.ui.window.driving import DUEL, Window
from vision.core.calls import RgbImage


def portrait(window, name):
    data = window.referee.picture(window.view.characters[name].portrait)
    return data and Image.open(io.BytesIO(data))


def violet_pixels(window):
    pixels = np.frombuffer(window.pixels(), np.uint8).reshape(-1, 3)
    return (np.abs(pixels - np.array((200, 10, 250))).max(axis=1) < 9).sum()


def test_a_file_becomes_a_portrait_and_is_drawn(tmp_path):
    Image.new("RGB", (50, 80), (200, 10, 250)).save(tmp_path / "my face.png")
    with Window(*DUEL) as window:
        assert violet_pixels(window) == 0
        window.press("m")
        window.choose("Portraits", "Larry", "Choose a file")
        window.type(f'"{tmp_path / "my face.png"}"')
        window.press("return")
        window.app.to_table()
        window.wait(20, 10)
        assert violet_pixels(window) > 1000


def test_a_snapshot_is_of_the_framed_face_and_is_stored_only_if_kept(monkeypatch):
    room = Image.new("RGB", (320, 180), "blue")
    room.paste("red", (0, 0, 110, 180))  # on the right, once it is mirrored
    with Window(*DUEL) as window:
        window.press("m")
        window.choose("Portraits", "Larry", "Take a snapshot")
        assert "no picture from a camera" in window.spoken[-1]
        picture = RgbImage(room.size, room.tobytes())
        monkeypatch.setattr(window.app.camera, "picture", lambda: picture)
        window.press("return")
        window.press(*["right"] * 9, "return")
        window.wait(3, 1)
        assert window.labels == ["Keep it", "Try again"]
        assert not window.referee.campaign.pictures
        window.press("return")
        assert portrait(window, "Larry").getpixel((9, 160))[0] > 240


def test_a_key_hides_and_shows_the_overlay():
    with Window(*DUEL) as window:
        window.press("x")
        assert "overlay is off" in window.spoken[-1]
        window.app.stream._port = 0
        window.app.stream.start()
        window.press("x")
        assert window.app.stream.overlay.hidden
        window.press("x")
        assert not window.app.stream.overlay.hidden
