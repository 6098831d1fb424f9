"""Every labelled video, your own included, through the real decoder, MediaPipe and reader."""

import json
from functools import cache
from pathlib import Path

import pytest

from vision.capture.recording import Recording
from vision.core.calls import Reason
from vision.core.seats import grid
from vision.throws.playback import read_beats
from vision.throws.reader import Reader

FOLDER = Path(__file__).parents[3] / "sample_videos"
THROWS = ("rock", "paper", "scissors")


def play(folder, labels):
    layout = labels.get("layout") or f"{len(labels['throws'][0]['seats'])}x1"
    reader = Reader(grid(*map(int, layout.split("x"))))
    return list(read_beats(Recording(folder / labels["file"]), reader, [t["at"] for t in labels["throws"]]))


@cache
def sample(name):
    labels = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8-sig"))
    assert labels["version"] == 1, f"{name}.json was made by a newer Throwdown"
    return labels, play(FOLDER, labels)


def facts(name, fact):
    return [[getattr(call, fact) for call in reading.calls.values()] for reading in sample(name)[1]]


@pytest.mark.parametrize("name", sorted(file.stem for file in FOLDER.glob("*.json")))
def test_a_video_is_read_as_labelled_within_a_second_of_each_beat(name):
    labels, readings = sample(name)
    # A label is the shape that the hand landed as.
    landed_as = [[call.changed_from or call.gesture for call in r.calls.values()] for r in readings]
    assert landed_as == [throw["seats"] for throw in labels["throws"]]
    assert all(reading.decided_s - reading.beat_s < 1 for reading in readings)


@pytest.mark.parametrize("name", ["duel", "six-seats", "dim", "spare-hand", "onto-palm", "touching"])
def test_punctual_hands_are_called_quickly_and_without_remark(name):
    for reading in sample(name)[1]:
        assert reading.decided_s - reading.beat_s < 0.4
        for call in reading.calls.values():
            assert (call.reason, call.late_by_s, call.changed_from) == (Reason.SETTLED, None, None)
            assert call.landed_s == pytest.approx(reading.beat_s, abs=0.15)
            assert 0.8 < call.confidence <= 1


def test_a_late_hand_is_waited_for_and_reported():
    late = pytest.approx(0.4, abs=0.12)
    assert facts("late-hand", "late_by_s") == [[None, late], [late, None]]
    assert facts("late-hand", "changed_from") == [[None, None], [None, None]]


def test_a_change_of_shape_comes_too_late_for_the_call_or_is_reported():
    # Two papers are called before the change begins; a rock takes longer, and the change is seen.
    assert facts("changed-shape", "gesture") == [["paper", "paper"], ["scissors", "rock"]]
    assert facts("changed-shape", "changed_from") == [[None, None], ["paper", None]]


def test_no_call_says_why():
    assert facts("empty-seat", "reason") == [[Reason.SETTLED, Reason.NO_HAND]] * 2
    assert facts("no-throw", "reason") == [
        [Reason.NO_THROW, Reason.SETTLED],
        [Reason.SETTLED, Reason.NO_THROW],
    ]


def test_evidence_is_a_square_picture_of_any_hand_that_was_seen():
    (seen, empty), _ = facts("empty-seat", "evidence")
    assert empty is None
    assert seen.size_wh == (256, 256)
    assert len(seen.rgb) == 256 * 256 * 3
    assert all(facts("no-throw", "evidence")[0])


def test_real_recordings_are_read_right_with_no_false_call(real_hands):
    clips = [
        clip
        for clip in json.loads((real_hands / "clips" / "labels.json").read_text(encoding="utf-8"))
        if clip["throws"]
    ]
    called = {
        clip["file"]: [[call.gesture for call in r.calls.values()] for r in play(real_hands / "clips", clip)]
        for clip in clips
    }
    assert called == {
        clip["file"]: [[seat if seat in THROWS else None for seat in t["seats"]] for t in clip["throws"]]
        for clip in clips
    }
