"""An adventure as one file: sent to another GM, zipped by a person, or made by a stranger."""

import io
import zipfile
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from game.adventure import filing
from game.core.errors import Refusal
from tests.game.playing import playing
from tests.game.story.own_adventures import picture

TOML = 'name = "A"\ngame = "rps"\nheroes = "Ann 2/2/1"\n[[scene]]\nname = "One"\npicture = "{}"\n'


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("game", filing.SHIPPED)
def test_a_saved_adventure_plays_whole_in_another_campaign(tmp_path, game):
    playing(f"story {game}", f"story save {tmp_path / 'sent.zip'}")
    other = playing(f"story {tmp_path / 'sent.zip'}")
    adventure, pictures = filing.shipped(game)
    assert other.table.bookmark.adventure == adventure
    assert len(pictures) == 6 and all(other.picture(key) == data for key, data in pictures.items())


def test_the_kept_archive_opens():
    view = playing(f"story {Path(__file__).parents[1] / 'kept/adventure-v2.zip'}").view
    assert (view.title, view.story.scene) == ("Space Opera, night 1", "The airlock")
    assert view.story.picture and view.look.picture and view.characters["Drone"].portrait == "creatures/robot"


def test_a_folder_that_a_person_zipped_opens():
    files = {
        "Quest/My Quest.TOML": TOML.format("Maps/Café.JPG").encode("utf-16"),
        "Quest/maps/cafe\u0301.jpg": picture(size=(3000, 1500), kind="JPEG"),
        "__MACOSX/Quest/._My Quest.TOML": b"\0\5",
    }
    (kept,) = filing.read(zipped(files), "Quest.zip").pictures.values()
    assert Image.open(io.BytesIO(kept)).size == (1920, 960)


@pytest.mark.parametrize("in_a_zip", [False, True])
@pytest.mark.parametrize("path", ["own.png", "../own.png", "{folder}/own.png"])
def test_an_adventure_reads_no_other_file(tmp_path, monkeypatch, path, in_a_zip):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.png").write_bytes(picture())
    toml = TOML.format(path.format(folder=tmp_path.as_posix())).encode()
    (tmp_path / "sent").write_bytes(zipped({"adventure.toml": toml}) if in_a_zip else toml)
    with pytest.raises(Refusal, match="has no picture called" if in_a_zip else "reads no other file"):
        playing("story sent")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "not a zip file"),
        (lambda: zipped({"adventure.toml": TOML})[:-30], "not a zip file"),
        (lambda: zipped({"notes.txt": "hello"}), "no adventure"),
        (lambda: zipped({"a.toml": TOML, "b.toml": TOML}), "several adventures"),
        (lambda: zipped({"a.toml": TOML, "zeros": bytes(50_000_001)}), "unpacks to over 50 MB"),
        (lambda: zipped({"a.toml": "#" * 1_000_001}), "over 1 MB"),
        (lambda: zipped({f"{n}": "" for n in range(1001)}), "over 1000 files"),
        (lambda: zipped({"a.toml": TOML}, zipfile.ZIP_BZIP2), "rare compression"),
        (lambda: zipped({"a.toml": TOML.format("x.png"), "x.png": "text"}), "a.zip, x.png: "),
    ],
)
def test_a_bad_archive_is_refused_with_its_cause(make, message):
    with pytest.raises(Refusal, match=message):
        filing.read(make(), "a.zip")


def test_damage_anywhere_is_refused_or_harmless():
    whole, random = zipped({"adventure.toml": TOML.format("")}), Random(0)
    refused = 0
    for _ in range(1500):
        data = bytearray(whole)
        data[random.randrange(len(data))] = random.randrange(256)
        try:
            assert filing.read(bytes(data), "a.zip").adventure.name == "A"
        except Refusal:
            refused += 1
    assert refused > 500
