import json
import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from tools.render.backdrop import backdrop
from tools.render.catalogue import SCENES
from tools.render.encode import write_scene
from tools.render.frames import FPS, frame_at, wrist_at
from tools.render.motion import pose_at, throw
from tools.render.skeleton import joints_cm

SAMPLES = Path(__file__).parents[2] / "sample_videos"


@pytest.mark.parametrize("name", SCENES)
def test_the_committed_video_and_labels_match_their_scene(name):
    scene = SCENES[name]
    assert json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8")) == scene.labels()
    video = cv2.VideoCapture(str(SAMPLES / f"{name}.mp4"))
    assert video.get(cv2.CAP_PROP_FRAME_COUNT) == scene.length_s * FPS
    assert (video.get(cv2.CAP_PROP_FRAME_WIDTH), video.get(cv2.CAP_PROP_FRAME_HEIGHT)) == scene.size_px


def test_the_rendered_videos_stay_under_8_mb():
    assert sum((SAMPLES / f"{name}.mp4").stat().st_size for name in SCENES) < 8_000_000


@pytest.mark.parametrize("name", SCENES)
def test_each_label_is_the_first_shape_a_pumping_hand_lands_in_that_seat(name):
    scene = SCENES[name]
    columns, rows = map(int, scene.layout.split("x"))
    for label in scene.throws:
        landed = [None] * (columns * rows)
        for arm in (arm for arm in scene.arms if len(arm.keys) > 1):
            # A throw overshoots a little, as a pump does not; a hand at rest lies far lower.
            low = [key for key in arm.keys if key.at_s >= label.at_s and key.lift <= 0]
            landing = next((key for key in low if -0.5 < key.lift < 0), low[0])
            x, y = wrist_at(scene, arm, landing.at_s)[0] / scene.size_px
            if landing.shape in ("rock", "paper", "scissors"):
                landed[int(y * rows) * columns + int(x * columns)] = landing.shape
        assert tuple(landed) == label.seats


@pytest.mark.parametrize(
    ("shape", "straight"),
    [("rock", [0, 0, 0, 0]), ("paper", [1, 1, 1, 1]), ("scissors", [1, 1, 0, 0]), ("pointing", [1, 0, 0, 0])],
)
def test_shapes_straighten_the_right_fingers(shape, straight):
    reach_cm = np.linalg.norm(joints_cm("rock", shape, 1), axis=1)
    assert list(reach_cm[8::4] > 1.5 * reach_cm[5::4]) == straight


def test_a_throw_is_three_pumps_of_a_fist_and_lands_on_the_beat():
    keys = tuple(throw(3, "paper"))
    pumps = [pose_at(keys, at_s) for at_s in np.arange(1.25, 3, 0.25)]
    assert [pose.lift for pose in pumps] == [1, 0, 1, 0, 1, 0, 1]
    assert {pose.shapes for pose in pumps} == {("rock", "rock", 0)}
    assert pose_at(keys, 3).shapes == pose_at(keys, 4.2).shapes == ("paper", "paper", 0)


def test_a_noisy_frame_is_the_same_every_time():
    scene = replace(SCENES["dim"], size_px=(160, 90))
    first, second = (frame_at(scene, backdrop(scene), 1.4) for _ in range(2))
    assert np.array_equal(first, second)
    assert not np.array_equal(first, frame_at(scene, backdrop(scene), 1.5))


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
def test_a_scene_is_written_as_a_video_with_labels(tmp_path):
    video = write_scene(replace(SCENES["four-seats"], size_px=(160, 90), length_s=0.2), tmp_path)
    assert cv2.VideoCapture(str(video)).read()[1].shape == (90, 160, 3)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["four-seats.json", "four-seats.mp4"]
