import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from tests.vision.stills import still
from ui.cli.main import command_line
from vision.core.errors import VisionError


@pytest.fixture
def pictures(tmp_path):
    files = [tmp_path / "Zoë’s throw.png", tmp_path / "room.jpg"]
    for file, scene in zip(files, [("empty-seat", 3.5), ("empty-table", 1.0)], strict=True):
        Image.fromarray(still(*scene)[..., ::-1]).save(file)
    return [str(file) for file in files]


def test_json_has_a_line_per_picture_in_order(pictures):
    throw, room = map(
        json.loads, CliRunner().invoke(command_line(), ["classify", *pictures, "--json"]).stdout.splitlines()
    )
    assert room == {"file": pictures[1], "hands": []}
    assert throw["file"] == pictures[0]
    (hand,) = throw["hands"]
    assert hand["gesture"] == "scissors"
    assert hand["confidence"] > 0.9
    assert 0 < hand["box"][0] < hand["box"][2] < 0.5


def test_people_get_words(pictures):
    throw, room = CliRunner().invoke(command_line(), ["classify", *pictures]).stdout.splitlines()
    assert throw.startswith(f"{pictures[0]}: scissors (")
    assert room == f"{pictures[1]}: no hand"


def test_one_bad_file_is_reported_and_the_rest_are_still_read(pictures, tmp_path):
    result = CliRunner().invoke(
        command_line(), ["classify", str(tmp_path / "gone.png"), pictures[0], "--json"]
    )
    gone, throw = map(json.loads, result.stdout.splitlines())
    assert isinstance(result.exception, VisionError)
    assert "gone.png" in gone["error"]
    assert throw["hands"][0]["gesture"] == "scissors"
