"""The command line of the renderer."""

import argparse
import shutil
from pathlib import Path

import cv2

from tools.render.catalogue import SCENES
from tools.render.encode import write_scene

SAMPLE_VIDEOS = Path(__file__).parents[2] / "sample_videos"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.render", description="Render the sample videos.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"all unless named: {', '.join(SCENES)}")
    parser.add_argument("--out", type=Path, default=SAMPLE_VIDEOS, help="the folder to write to")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in SCENES]:
        parser.error(f"no scene is called {', '.join(unknown)}. Choose from: {', '.join(SCENES)}")
    if not shutil.which("ffmpeg"):
        parser.error("ffmpeg is not on the PATH. Install it, with libx264, and run this again.")
    # The sprites are too small for threads to pay.
    cv2.setNumThreads(1)
    arguments.out.mkdir(parents=True, exist_ok=True)
    for name in arguments.names or SCENES:
        video = write_scene(SCENES[name], arguments.out)
        print(f"{video.name}: {video.stat().st_size / 1000:.0f} kB", flush=True)


if __name__ == "__main__":
    main()
