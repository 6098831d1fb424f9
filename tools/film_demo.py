"""Makes the README's animated picture from the real window: `python -m tools.film_demo`. Needs ffmpeg."""

import subprocess
from pathlib import Path

import pygame

from tools.rig import rigged_window
from ui.window.launch import DEMO_BEATS_S, DEMO_VIDEO
from ui.window.shell.shell import Leaving
from vision.capture.source import Source

_PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "demo.gif"
_SPANS_S = ((1.0, 5.6), (26.2, 31.8))  # the first round and the last
_RATE_HZ = 12.5
_SPEED = 0.25  # the video is played slowly, so that a busy machine drops no frame
_FILTERS = (
    "scale=880:-1:flags=lanczos,split[a][b];[a]palettegen=160[p];"
    "[b][p]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle"
)


def main() -> None:
    due_s = [start + n / _RATE_HZ for start, end in _SPANS_S for n in range(round((end - start) * _RATE_HZ))]
    frames: list[bytes] = []
    with rigged_window(["showdown"], Source(str(DEMO_VIDEO), speed=_SPEED, loop=True), DEMO_BEATS_S) as app:
        width, height = app.devices.window.get_surface().get_size()
        assert app.camera.supervisor
        app.clock = app.camera.supervisor.clock_s  # so that the reveal is slowed with it

        def film() -> None:
            while due_s and app.clock() >= due_s[0]:
                frames.append(pygame.image.tobytes(app.devices.window.get_surface(), "RGB"))
                del due_s[0]
            app.leaving = None if due_s else Leaving.FINISHED

        app.run(film)
    raw = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{width}x{height}", "-r", str(_RATE_HZ), "-i", "-"]
    command = ["ffmpeg", "-v", "error", "-y", *raw, "-vf", _FILTERS, str(_PICTURE)]
    subprocess.run(command, input=b"".join(frames), check=True)


if __name__ == "__main__":
    main()
