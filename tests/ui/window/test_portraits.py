import io

from PIL import Image

from tests.ui.window.driving import DUEL, Window
from vision.core.calls import Picture


def portrait(window, name):
    data = window.referee.picture(window.view.characters[name].portrait)
    return data and Image.open(io.BytesIO(data))


def test_a_file_becomes_a_portrait_and_is_drawn(tmp_path):
    Image.new("RGB", (50, 80), (200, 10, 250)).save(tmp_path / "my face.png")
    with Window(*DUEL) as window:
        before = window.pixels()
        window.press("m")
        window.choose("Portraits", "Larry", "Choose a file")
        window.type(f'"{tmp_path / "my face.png"}"')
        window.press("return")
        window.app.to_table()
        window.wait(20, 10)
        colour = bytes(portrait(window, "Larry").getpixel((160, 160))[:3])
        assert colour * 9 in window.pixels() and colour * 9 not in before


def test_a_snapshot_is_of_the_framed_face_and_is_stored_only_if_kept(monkeypatch):
    room = Image.new("RGB", (320, 180), "blue")
    room.paste("red", (0, 0, 110, 180))  # on the right, once it is mirrored
    with Window(*DUEL) as window:
        window.press("m")
        window.choose("Portraits", "Larry", "Take a snapshot")
        assert "no picture from a camera" in window.spoken[-1]
        picture = Picture(room.size, room.tobytes())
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
