"""Films throws, and labels them in the format of sample_videos/. Nothing else stores a picture."""

import json
import time
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import cast

import cv2

from calibration.storing import replace_file
from game.core.gestures import Gesture
from vision.capture import cameras
from vision.capture.feed import upright
from vision.capture.recording import Recording
from vision.capture.source import Source, SourceKind
from vision.core.errors import VisionError
from vision.core.frame import Frame, Pixels

LABELS_VERSION = 1
FPS = 30
WARM_UP_S = 1.0  # a camera finds its exposure, and a stream's buffer drains


def film(source: Source, video: Path, length_s: float) -> Generator[float, None, None]:
    """Writes the video, yielding its length so far. Closing this early leaves a playable file."""
    writer, written = None, 0
    frames = Recording(source.path).frames() if source.kind is SourceKind.FILE else _live_frames(source)
    try:
        for frame in frames:
            bgr = upright(frame.bgr, source.quarter_turns)
            writer = writer or _open_writer(video, (bgr.shape[1], bgr.shape[0]))
            # A camera's rate wanders. Frames are repeated or dropped so that video time is clock time.
            while written <= round(min(frame.time_s, length_s) * FPS):
                writer.write(bgr)
                written += 1
            yield frame.time_s
            if frame.time_s >= length_s:
                return
    finally:
        if writer:
            writer.release()


def write_labels(video: Path, layout: str, throws: Sequence[tuple[float, Sequence[Gesture | None]]]) -> None:
    labels = {
        "version": LABELS_VERSION,
        "file": video.name,
        "layout": layout,
        "rendered": False,
        "throws": [{"at": round(beat_s, 3), "seats": list(shapes)} for beat_s, shapes in throws],
    }
    replace_file(video.with_suffix(".json"), json.dumps(labels, indent=2).encode() + b"\n")


def _open_writer(video: Path, size_wh: tuple[int, int]) -> cv2.VideoWriter:
    # The only MP4 encoder that every OpenCV wheel has.
    writer = cv2.VideoWriter(
        str(video.absolute()), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mp4v"), FPS, size_wh
    )
    if not writer.isOpened():
        raise VisionError(f"{video} cannot be written. Check the folder's permissions and free space.")
    return writer


def _live_frames(source: Source) -> Iterator[Frame]:
    if source.kind is SourceKind.STREAM:
        capture, refusal = cameras.open_stream(source.name), cameras.why_silent(source.label)
    else:
        camera = cameras.find_camera(source.name, source.backend)
        capture, refusal = cameras.open_camera(camera), cameras.why_refused(camera)[1]
    try:
        if not capture.grab():
            raise VisionError(refusal)
        zero_s = time.perf_counter() + WARM_UP_S
        while (read := capture.read())[0]:
            if (time_s := time.perf_counter() - zero_s) >= 0:
                yield Frame(cast(Pixels, read[1]), time_s)
    finally:
        capture.release()
