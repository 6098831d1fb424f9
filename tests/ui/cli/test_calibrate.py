import json

import pytest
from typer.testing import CliRunner

from tests.vision.stream_server import StreamServer, still
from ui.cli.main import command_line
from vision.core.seats import PictureBox


def report(source):
    result = CliRunner().invoke(command_line(), ["calibrate", "--source", str(source), "--json"])
    assert result.exit_code == 0, result.exception
    found = json.loads(result.stdout)
    assert all(problem["advice"] for problem in found["problems"])
    return [PictureBox(*seat["box"]) for seat in found["seats"]], [
        problem["code"] for problem in found["problems"]
    ]


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr("calibration.unattended.SNAPSHOTS", 4)


@pytest.mark.parametrize(
    ("name", "seats", "codes"),
    [("six-seats", 6, []), ("dim", 2, ["too_dark"]), ("empty-table", 0, ["no_hands"])],
)
def test_the_sample_tables(quick, samples, name, seats, codes):
    boxes, problems = report(samples / f"{name}.mp4")
    assert (len(boxes), problems) == (seats, codes)


def test_two_real_hands(quick, real_hands):
    left, right = report(real_hands / "clips" / "two-hands-paper-scissors-b.mp4")[0]
    assert left.holds(0.3, 0.4)
    assert right.holds(0.8, 0.4)


def test_a_stream(quick, samples):
    camera = StreamServer().start()
    camera.show(still(samples / "practice.mp4", 2))
    try:
        assert len(report(camera.url)[0]) == 2
    finally:
        camera.cut()
