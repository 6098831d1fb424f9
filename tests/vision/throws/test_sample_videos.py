"""Every labelled video, your own included, through the real decoder, MediaPipe and reader."""

import json
from functools import cache
from pathlib import Path

import pytest

from game.core.observations import Reason
from vision.capture.recording import Recording
from vision.core.seats import PictureBox, Seat, grid
from vision.throws.playback import read_throws
from vision.throws.reader import Reader

FOLDER = Path(__file__).parents[3] / "sample_videos"
THROWS = ("rock", "paper", "scissors")


def play(folder, labels, *, counted=True):
    layout = labels.get("layout") or f"{len(labels['throws'][0]['seats'])}x1"
    reader = Reader(grid(*map(int, layout.split("x"))))
    beats_s = [throw["at"] for throw in labels["throws"]] if counted else None
    return list(read_throws(Recording(folder / labels["file"]), reader, beats_s))


@cache
def sample(name):
    labels = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8-sig"))
    assert labels["version"] == 1, f"{name}.json was made by a newer Throwdown"
    return labels, play(FOLDER, labels)


def facts(name, fact):
    return [[getattr(call, fact) for call in reading.calls.values()] for reading in sample(name)[1]]


@pytest.mark.parametrize("name", sorted(file.stem for file in FOLDER.glob("*.json")))
def test_a_video_is_read_as_labelled_within_a_second_of_its_beat_or_last_hand(name):
    labels, readings = sample(name)
    # A label is the shape that the hand landed as.
    landed_as = [[call.changed_from or call.gesture for call in r.calls.values()] for r in readings]
    assert landed_as == [throw["seats"] for throw in labels["throws"]]
    for reading in readings:
        last_s = max(call.landed_s or 0 for call in reading.calls.values())
        assert reading.decided_s < max(reading.beat_s + 1, last_s + 0.5)


@pytest.mark.parametrize("name", ["duel", "six-seats", "dim", "spare-hand", "onto-palm", "touching"])
def test_punctual_hands_are_called_quickly_and_without_remark(name):
    for reading in sample(name)[1]:
        assert reading.decided_s - reading.beat_s < 0.55
        for call in reading.calls.values():
            assert (call.reason, call.late_by_s, call.changed_from) == (Reason.SETTLED, None, None)
            assert call.landed_s == pytest.approx(reading.beat_s, abs=0.15)
            assert 0.8 < call.confidence <= 1


def test_a_late_hand_is_waited_for_and_reported():
    late = pytest.approx(0.4, abs=0.12)
    assert facts("late-hand", "late_by_s") == [[None, late], [late, None]]
    assert facts("late-hand", "changed_from") == [[None, None], [None, None]]


def test_a_change_of_shape_comes_too_late_for_the_call_or_is_reported():
    assert facts("changed-shape", "gesture") == [["paper", "paper"], ["paper", "rock"]]
    # An empty seat keeps the reading open for long enough to see the change.
    seats = [*grid(2, 1), Seat(PictureBox(0.45, 0, 0.55, 0.1))]
    (reading,) = read_throws(Recording(FOLDER / "changed-shape.mp4"), Reader(seats), [7])
    assert (reading.calls[0].gesture, reading.calls[0].changed_from) == ("scissors", "paper")


def test_a_player_pumps_behind_is_waited_for_and_those_who_rest_or_talk_get_no_call():
    late_s = [seats[1] for seats in facts("mixed-table", "late_by_s")]
    assert late_s == pytest.approx([0.5, 1.0], abs=0.12)
    for reasons in facts("mixed-table", "reason"):
        assert reasons[2] is Reason.IDLE
        assert reasons[3] is not Reason.SETTLED


@pytest.mark.parametrize("name", ["four-seats", "hands-free", "mixed-table", "onto-palm", "own-count"])
def test_throws_are_found_by_their_rhythm_and_talk_is_not(name):
    labels = sample(name)[0]
    found = play(FOLDER, labels, counted=False)
    assert [[call.gesture for call in r.calls.values()] for r in found] == [
        t["seats"] for t in labels["throws"]
    ]
    assert [r.beat_s for r in found] == pytest.approx([t["at"] for t in labels["throws"]], abs=0.2)


def test_a_fist_that_hangs_is_waited_for_and_a_rock_that_goes_on_is_revised():
    assert facts("wind-up", "gesture") == [["paper", "scissors"], ["rock", "paper"]]
    revised = {}
    for name, beat_s in (("wind-up", 7), ("duel", 13)):
        reader = Reader(grid(2, 1))
        reader.expect(beat_s)
        for frame in Recording(FOLDER / f"{name}.mp4").frames(reader.wants):
            if reader.see(frame) is None and frame.time_s > beat_s + 2:
                break
        revised[name] = [(each.beat_s, each.seat, each.call.gesture) for each in reader.take_revisions()]
    assert revised == {"wind-up": [(7, 0, "scissors")], "duel": []}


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
