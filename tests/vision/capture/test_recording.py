import shutil
import subprocess
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from vision.capture.recording import Recording, Timeline
from vision.core.errors import VisionError


def marked(size_wh=(64, 48), shade=0):
    """Grey, with a red top left quarter."""
    picture = Image.new("RGB", size_wh, (100 + shade,) * 3)
    picture.paste((255, 0, 0), (0, 0, size_wh[0] // 2, size_wh[1] // 2))
    return picture


def is_upright(bgr):
    height, width = bgr.shape[:2]
    red = bgr[..., 2].astype(int) - bgr[..., 0] > 128
    return width > height and red[: height // 2, : width // 2].mean() > 0.9 and red.mean() < 0.3


@pytest.fixture
def encode(tmp_path):
    if not shutil.which("ffmpeg"):
        pytest.skip("these files are made with ffmpeg")
    marked().save(tmp_path / "still.png")

    def run(name, *options, source=("-loop", "1", "-t", "1", "-r", "10", "-i", "still.png")):
        subprocess.run(["ffmpeg", "-v", "error", *source, *options, f"./{name}"], cwd=tmp_path, check=True)
        return tmp_path / name

    return run


@pytest.mark.parametrize("name", ["Zoë’s größter Wurf 100%.MP4", "a.webm", "a.mkv", "a.avi", "a.mov"])
def test_containers_and_names(encode, name):
    recording = Recording(encode(name, "-pix_fmt", "yuv420p"))
    frames = list(recording.frames())
    assert [frame.time_s for frame in frames] == pytest.approx(np.arange(10) / 10)
    assert recording.duration_s == pytest.approx(1)
    assert is_upright(frames[-1].bgr)


def test_a_file_written_live_has_its_length_measured(encode):
    assert Recording(encode("live.webm", "-live", "1")).duration_s == pytest.approx(1)


def test_a_phones_rotation_flag_is_obeyed(encode):
    video = encode("sideways.mp4", "-vf", "transpose=cclock")
    data, one = video.read_bytes(), 0x10000
    level, turned = (
        np.array(matrix, ">i4").tobytes() for matrix in ([one, 0, 0, 0, one], [0, one, 0, -one, 0])
    )
    track = data.index(b"tkhd")
    video.write_bytes(data[:track] + data[track:].replace(level, turned, 1))
    assert is_upright(next(Recording(video).frames()).bgr)


def test_a_variable_rate_keeps_its_times(encode):
    video = encode("variable.mp4", "-vf", "select='lt(n,3)+gt(n,6)'", "-vsync", "vfr")
    assert [frame.time_s for frame in Recording(video).frames()] == pytest.approx(
        [0, 0.1, 0.2, 0.7, 0.8, 0.9]
    )


def test_4k(encode):
    video = encode("4k.avi", "-vf", "scale=3840:2160", "-frames:v", "2")
    assert is_upright(next(Recording(video).frames()).bgr)


@pytest.fixture
def gif(tmp_path):
    pictures = [marked(shade=shade) for shade in (0, 10, 20)]
    pictures[0].save(tmp_path / "a.gif", save_all=True, append_images=pictures[1:], duration=[100, 300, 100])
    return tmp_path / "a.gif"


def test_gif_and_unwanted_frames(gif):
    frames = list(Recording(gif).frames(lambda time_s: time_s > 0))
    assert [frame.time_s for frame in frames] == pytest.approx([0.1, 0.4])
    assert is_upright(frames[0].bgr)


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.mp4", ()), ("b.mp4", ("-movflags", "faststart")), ("a.mkv", ()), ("a.avi", ()), ("a.gif", ())],
)
def test_a_truncated_file_is_refused(encode, name, options):
    video = encode(name, *options)
    video.write_bytes(video.read_bytes()[:-40])
    with pytest.raises(VisionError, match="cut short"):
        Recording(video)


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("gone.mp4", None, "There is no file"),
        ("empty.mp4", b"", "is empty"),
        ("junk.mp4", bytes(range(256)) * 20, "not a video"),
        ("notes.txt", b"The party enters the saloon.\n" * 500, "not a video"),
        ("", None, "is a folder"),
    ],
)
def test_bad_files_get_one_message_and_no_noise(tmp_path, capfd, name, content, complaint):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(VisionError, match=complaint):
        Recording(tmp_path / name)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.webm"])
def test_av1_is_played_or_named_with_its_cure(encode, capfd, name):
    video = encode(name, "-c:v", "libaom-av1", "-cpu-used", "8", "-pix_fmt", "yuv420p")
    try:
        assert is_upright(next(Recording(video).frames()).bgr)  # an OpenCV that was built with a decoder
    except VisionError as error:
        assert "is AV1 video" in str(error) and "H.264" in str(error) and "damaged" not in str(error)
    assert capfd.readouterr() == ("", "")


def test_a_photo_is_not_a_video(tmp_path):
    marked().save(tmp_path / "a.jpg")
    with pytest.raises(VisionError, match="classify"):
        Recording(tmp_path / "a.jpg")


@pytest.mark.parametrize(
    ("stamps_s", "times_s"),
    [
        ([5, 5.1, 5.4], [0, 0.1, 0.4]),
        ([0, 0.1, 0.1, 0.3], [0, 0.1, 0.2, 0.3]),
        ([0, 0.1, 0.2, 0, 0], [0, 0.1, 0.2, 0.3, 0.4]),
        ([0, 0.1, 9000, 0.3, 0.5], [0, 0.1, 0.2, 0.3, 0.5]),
        ([7, 7.1, 0, 0.1, 0.4], [0, 0.1, 0.2, 0.3, 0.6]),
    ],
)
def test_stamps_are_repaired(stamps_s, times_s):
    assert list(map(Timeline(10).place, stamps_s)) == pytest.approx(times_s)


@given(st.lists(st.floats(-1e6, 1e6) | st.just(float("nan"))))
def test_time_always_moves_forward(stamps_s):
    assert all(first < second for first, second in pairwise(map(Timeline(30).place, stamps_s)))
