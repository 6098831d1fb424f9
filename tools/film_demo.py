"""Makes the README's animated picture from the real window: `python -m tools.film_demo`. Needs ffmpeg."""

import subprocess
from pathlib import Path

import pygame

from tools.rig import rigged_window
from ui.window.launch import DEMO_BEATS_S, DEMO_VIDEO
from ui.window.shell.shell import Leaving
from vision.capture.source import Source

_PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "demo.gif"
_SPANS_S = ((1.0, 5.8), (26.0, 31.0))  # the first round and the last
_RATE_HZ = 10
_FILTERS = (
    "scale=880:-1:flags=lanczos,split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=bayer:bayer_scale=4"
)


def main() -> None:
    due_s = [start + n / _RATE_HZ for start, end in _SPANS_S for n in range(round((end - start) * _RATE_HZ))]
    frames: list[bytes] = []
    with rigged_window(["showdown"], Source(str(DEMO_VIDEO)), DEMO_BEATS_S) as app:
        width, height = app.devices.window.get_surface().get_size()

        def film() -> None:
            assert app.camera.supervisor
            while due_s and app.camera.supervisor.clock_s() >= due_s[0]:
                frames.append(pygame.image.tobytes(app.devices.window.get_surface(), "RGB"))
                del due_s[0]
            app.leaving = None if due_s else Leaving.FINISHED

        app.run(film)
    raw = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{width}x{height}", "-r", str(_RATE_HZ), "-i", "-"]
    command = ["ffmpeg", "-v", "error", "-y", *raw, "-vf", _FILTERS, str(_PICTURE)]
    subprocess.run(command, input=b"".join(frames), check=True)


if __name__ == "__main__":
    main()
