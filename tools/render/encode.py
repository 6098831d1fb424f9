"""Writes a scene as an H.264 video with its labels beside it."""

import json
import subprocess
from pathlib import Path

from tools.render.frames import FPS, frames
from tools.render.scene import Staging

# x264's constant rate factor: at this the whole set stays well under its 8 MB allowance.
QUALITY = 25


def write_scene(scene: Staging, folder: Path) -> Path:
    video = folder / f"{scene.name}.mp4"
    # Written aside first, so that an interrupted run leaves the old video whole.
    partial = video.with_suffix(".partial")
    width, height = scene.size_px
    command = (
        f"ffmpeg -y -loglevel error -f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {FPS} -i - "
        f"-c:v libx264 -preset faster -crf {QUALITY} -threads 1 -pix_fmt yuv420p -movflags +faststart -f mp4"
    ).split()
    try:
        with subprocess.Popen([*command, str(partial)], stdin=subprocess.PIPE) as ffmpeg:
            assert ffmpeg.stdin
            for frame in frames(scene):
                ffmpeg.stdin.write(frame.tobytes())
        if ffmpeg.returncode:
            raise subprocess.CalledProcessError(ffmpeg.returncode, "ffmpeg")
        partial.replace(video)
    finally:
        partial.unlink(missing_ok=True)
    video.with_suffix(".json").write_text(json.dumps(scene.labels(), indent=2) + "\n", encoding="utf-8")
    return video
