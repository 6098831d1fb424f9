import json

import pytest
from typer.testing import CliRunner

from game.core.errors import Refusal
from tests.vision.stream_server import StreamServer, still
from ui.cli.main import command_line
from ui.cli.record import parse_shapes, planned_shapes
from vision.capture.recording import Recording
from vision.core.seats import grid
from vision.throws.playback import read_throws
from vision.throws.reader import Reader


def record(*arguments, typed=""):
    return CliRunner().invoke(
        command_line(), ["record", *map(str, arguments)], input=typed, catch_exceptions=False
    )


def test_a_labelled_video_plays_back_as_labelled(samples, tmp_path):
    duel = json.loads((samples / "duel.json").read_text(encoding="utf-8"))["throws"][0]
    typed = f"lizard\n{', '.join(duel['seats']).upper()}\n"
    result = record(tmp_path / "café", "--source", samples / "duel.mp4", "--at", duel["at"], typed=typed)
    assert "Give one of" in result.stdout
    labels = json.loads((tmp_path / "café.json").read_text(encoding="utf-8"))
    assert labels == {"version": 1, "file": "café.mp4", "layout": "2x1", "rendered": False, "throws": [duel]}
    [reading] = read_throws(Recording(tmp_path / "café.mp4"), Reader(grid(2, 1)), [duel["at"]])
    assert [call.gesture for call in reading.calls.values()] == duel["seats"]


def test_a_camera_is_counted_down_and_filmed_in_real_time(samples, tmp_path, monkeypatch):
    monkeypatch.setattr("ui.cli.record.THROW_EVERY_S", 1.0)
    monkeypatch.setattr("ui.cli.record.HOLD_S", 0.5)
    camera = StreamServer().start()
    camera.show(still(samples / "duel.mp4", 0))
    try:
        result = record(
            tmp_path / "mine.mp4", "--source", camera.url, "--throws", 1, "--seats", 2, typed="\n"
        )
    finally:
        camera.cut()
    assert "seat 1 rock, seat 2 paper\n  One  Two  Three  Shoot!" in result.stdout
    assert json.loads((tmp_path / "mine.json").read_text(encoding="utf-8"))["throws"] == [
        {"at": 1, "seats": ["rock", "paper"]}
    ]
    assert Recording(tmp_path / "mine.mp4").duration_s == pytest.approx(1.5, abs=0.1)


def test_nothing_is_written_over(samples, tmp_path):
    (tmp_path / "mine.json").write_text("precious", encoding="utf-8")
    with pytest.raises(Refusal, match="exists already"):
        record(tmp_path / "mine.mp4", "--source", samples / "duel.mp4", "--at", 3)
    assert (tmp_path / "mine.json").read_text(encoding="utf-8") == "precious"


def test_a_beat_after_the_end_leaves_nothing_behind(samples, tmp_path):
    with pytest.raises(Refusal, match="before the throw at 99 s"):
        record(tmp_path / "mine.mp4", "--source", samples / "empty-table.mp4", "--at", 99)
    assert not list(tmp_path.glob("mine.*"))


@pytest.mark.parametrize(
    ("typed", "shapes"),
    [
        ("rp", ["rock", "paper"]),
        (" S, none ", ["scissors", None]),
        ("r-", ["rock", None]),
        ("rock spock", None),
    ],
)
def test_labels_as_people_type_them(typed, shapes):
    assert parse_shapes(typed) == shapes


def test_nine_throws_cover_every_pairing():
    assert len({tuple(planned_shapes(throw, 2)) for throw in range(9)}) == 9
