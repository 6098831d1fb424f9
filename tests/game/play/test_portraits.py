import io
import shutil
import sqlite3
import struct
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from PIL import Image

from game.core.errors import Forbidden, Refusal
from game.core.intents import BY_TOKEN, Actor
from game.core.words import quote
from game.kit import pictures
from game.play.intents import SetPortrait
from game.store.campaign import Campaign
from tests.game.playing import player, playing

KEPT = Path(__file__).parents[1] / "kept"
CAST = ("hero Ann 2/2/1", "foe Wolf 1/1/1")
ORIENTATION, MAKER = 0x0112, 0x010F


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def flat(colour):
    return pictures.portrait(saved(Image.new("RGB", (9, 9), colour), "PNG"))


def claiming(width, height):
    """A PNG whose header says that it is this large."""
    data = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def rows(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def test_a_phone_photo_is_turned_upright_scaled_down_and_stripped():
    photo = Image.new("RGB", (1600, 1200), "blue")
    photo.paste("red", (0, 0, 800, 1200))
    exif = Image.Exif()
    exif[ORIENTATION], exif[MAKER] = 6, "Tell-tale"
    data = pictures.portrait(saved(photo, "JPEG", exif=exif, comment="Tell-tale", icc_profile=b"Tell-tale"))
    made = Image.open(io.BytesIO(data))
    assert made.size == (pictures.SIDE_PX, pictures.SIDE_PX)
    assert made.getpixel((300, 9))[0] > 240 and made.getpixel((9, 310))[2] > 240
    assert b"Tell-tale" not in data and not made.getexif()


@pytest.mark.parametrize(
    ("mode", "level", "kind"),
    [("P", (128, 128, 128), "GIF"), ("CMYK", (0, 0, 0, 127), "JPEG"), ("I;16", 32768, "PNG"),
     ("LA", (128, 255), "PNG"), ("RGB", "grey", "WEBP"), ("RGB", "grey", "BMP")],
)  # fmt: skip
def test_grey_stays_grey_however_it_was_saved(mode, level, kind):
    made = Image.open(io.BytesIO(pictures.portrait(saved(Image.new(mode, (40, 7), level), kind))))
    assert made.getpixel((99, 99))[:3] == pytest.approx((128, 128, 128), abs=4)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a JPEG"),
        (lambda: b"<svg></svg>", "not a JPEG"),
        (lambda: saved(Image.effect_noise((99, 99), 50), "JPEG")[:999], "damaged"),
        (lambda: saved(Image.effect_noise((99, 99), 50), "PNG")[:999], "damaged"),
        (lambda: claiming(11_000, 11_000), "megapixels"),
        (lambda: claiming(90_000, 90_000), "megapixels"),
        (lambda: bytes(pictures.MAX_PICTURE_BYTES + 1), "50 MB"),
    ],
)
def test_a_broken_or_oversized_picture_is_refused_with_its_cause(tmp_path, make, cause):
    (path := tmp_path / "face.jpg").write_bytes(make())
    referee = playing(*CAST)
    with pytest.raises(Refusal, match=cause):
        referee.run(f"portrait Ann {quote(str(path))}")
    assert referee.campaign.number == len(CAST)


def test_a_portrait_travels_in_the_campaign_once_and_follows_undo(tmp_path):
    photo, path = tmp_path / "my face.png", tmp_path / "Tuesday.throwdown"
    Image.new("RGB", (9, 9), "red").save(photo)
    lines = (f"portrait ann {photo}", f"portrait wolf {photo}", "say Hello", "portrait Ann none")
    playing(*CAST, *lines, path=path).close()
    photo.unlink()
    assert rows(path, "SELECT count(*) FROM pictures") == [(1,)]
    with closing(playing(path=path)) as referee:
        assert not referee.view.characters["Ann"].portrait
        assert referee.picture(referee.run("undo").view.characters["Ann"].portrait) == flat("red")


def test_a_picture_that_is_taken_back_at_once_leaves_no_trace(tmp_path):
    path = tmp_path / "Tuesday.throwdown"
    with closing(playing(*CAST, path=path)) as referee:
        referee.submit(BY_TOKEN, SetPortrait("Ann", flat("red")))
        referee.run("undo")
        referee.run("say Never mind")
    assert flat("red") not in path.read_bytes()


def test_a_portrait_follows_a_new_name_and_goes_with_its_character():
    referee = playing(*CAST)
    referee.submit(BY_TOKEN, SetPortrait("Ann", flat("red")))
    assert referee.run("rename Ann Anna").view.characters["Anna"].portrait
    referee.run("remove Anna")
    assert not referee.run("hero Anna 1/2/2").view.characters["Anna"].portrait


def test_a_player_sets_only_their_own_and_reads_no_file():
    referee = playing(*CAST)
    assert referee.submit(player("Ann"), SetPortrait("Ann", flat("red"))).view.characters["Ann"].portrait
    with pytest.raises(Forbidden):
        referee.submit(player("Ann"), SetPortrait("Wolf", flat("red")))
    for actor in (player("Ann"), BY_TOKEN):
        with pytest.raises(Refusal, match=r"the GM|cannot read"):
            referee.run(f"portrait Ann {__file__}", actor)


def test_a_hidden_foes_portrait_is_as_secret_as_the_foe():
    referee, gm, heard = playing(*CAST, "hide Wolf"), Actor(gm=True, private=True), []
    referee.listeners.append(heard.append)
    referee.submit(gm, SetPortrait("Wolf", flat("red")))
    secret = referee.view_for(gm).characters["Wolf"].portrait
    public = msgspec.json.encode([heard, referee.view_for(player("Ann")), referee.run("log")]).decode()
    assert secret and secret not in public and "Wolf" not in public
    assert referee.run("show Wolf").view.characters["Wolf"].portrait == secret


def test_a_campaign_of_the_release_is_copied_then_upgraded_and_undo_reaches_its_old_steps(tmp_path):
    path = Path(shutil.copy(KEPT / "campaign-v1.throwdown", tmp_path))
    steps, ((head, _),) = (
        rows(path, "SELECT number, label, events, state FROM steps"),
        rows(path, "SELECT * FROM head"),
    )
    Campaign(path).close()
    assert rows(path, "SELECT number, label, events, state FROM steps") == steps
    with closing(playing(path=path)) as referee:
        assert referee.submit(BY_TOKEN, SetPortrait("Zoë", flat("red"))).view.characters["Zoë"].portrait
        assert "Zoë" in referee.run("undo 2").view.characters
        assert not referee.run(f"undo {head - 1}").view.characters
    (copy,) = tmp_path.glob("*.bak")
    assert rows(copy, "SELECT number, label, events, state FROM steps") == steps
    assert (rows(copy, "PRAGMA user_version"), rows(path, "PRAGMA user_version")) == ([(1,)], [(3,)])


def test_the_kept_sample_of_format_2_opens_with_its_portrait_and_its_look(tmp_path):
    with closing(playing(path=Path(shutil.copy(KEPT / "campaign-v2.throwdown", tmp_path)))) as referee:
        assert Image.open(io.BytesIO(referee.picture(referee.view.characters["Vega"].portrait))).width == 320
        assert referee.view.look.backdrop == "space"
