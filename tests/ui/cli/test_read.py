import json

import pytest
from typer.testing import CliRunner

from game.core.errors import Refusal
from ui.cli.main import command_line
from ui.cli.read import parse_beats, parse_seats
from vision.core.errors import VisionError
from vision.core.seats import grid


def read(*arguments):
    return CliRunner().invoke(command_line(), ["read", *map(str, arguments)], catch_exceptions=False).stdout


def test_json_has_a_line_per_beat_even_past_the_end(samples):
    lines = read(samples / "empty-seat.mp4", "--seats", "2x1", "--at", "3,99", "--json").splitlines()
    first, second = map(json.loads, lines)
    assert (first["at"], second["at"]) == (3, 99)
    assert 3 < first["decided_at"] < 4
    assert [(s["gesture"], s["reason"]) for s in first["seats"]] == [
        ("scissors", "settled"),
        (None, "no_hand"),
    ]
    assert first["seats"][0]["confidence"] > 0.9
    assert [seat["reason"] for seat in second["seats"]] == ["no_picture"] * 2


def test_people_are_told_of_a_late_hand_the_same_way_each_time(samples):
    text = read(samples / "late-hand.mp4", "--at", "3")
    assert "seat 1: rock (" in text
    assert "seat 2: paper (" in text
    assert "s after the others" in text
    assert read(samples / "late-hand.mp4", "--at", "3") == text


def test_with_no_beats_each_throw_is_found_and_an_empty_table_prints_nothing(samples):
    lines = [json.loads(line) for line in read(samples / "dim.mp4", "--json").splitlines()]
    assert [line["at"] for line in lines] == pytest.approx([3, 7], abs=0.15)
    assert [[seat["gesture"] for seat in line["seats"]] for line in lines] == [
        ["paper", "rock"],
        ["rock", "scissors"],
    ]
    assert read(samples / "empty-table.mp4", "--json") == ""


def test_a_missing_video_is_named(tmp_path):
    with pytest.raises(VisionError, match=r"gone\.mp4"):
        read(tmp_path / "gone.mp4", "--at", "1")


@pytest.mark.parametrize("text", ["3x2", "3X2", " 3 × 2 ", "3*2"])
def test_seats_as_people_type_them(text):
    assert parse_seats(text) == grid(3, 2)


@pytest.mark.parametrize("text", ["", "0x1", "2x", "two", "-1x2", "99x99", "2x1x1"])
def test_impossible_seats_are_refused(text):
    with pytest.raises(Refusal, match="such as 2x1"):
        parse_seats(text)


@pytest.mark.parametrize("text", ["1.3,3.7", "1.3, 3.7,", "3.7 1.3"])
def test_beats_as_people_type_them(text):
    assert parse_beats(text) == [1.3, 3.7]


@pytest.mark.parametrize("text", ["", ",", "soon", "-1", "nan", "inf"])
def test_impossible_beats_are_refused(text):
    with pytest.raises(Refusal, match="takes seconds"):
        parse_beats(text)
