"""The real window for benchmarks, with the overlay on and a campaign saved in a temporary folder."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from calibration.profile import Profile
from ui.opening import open_referee
from ui.window.app import App
from ui.window.camera import Camera
from ui.window.launch import open_devices
from ui.window.stream import Stream
from vision.capture.source import Source


@contextmanager
def rigged_window(
    lines: Sequence[str],
    video: Source | None = None,
    beats_s: Sequence[float] = (),
    profile: Profile | None = None,
) -> Iterator[App]:
    """Without a display it draws into memory."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["THROWDOWN_HOME"] = home
        with (
            open_devices(unseen_will_do=True) as devices,
            closing(open_referee(None)) as referee,
            closing(Camera(profile or Profile())) as camera,
            closing(Stream(referee, port=0)) as stream,
        ):
            for line in lines:
                referee.run(line)
            stream.start()
            if video:
                camera.start(video)
            yield App(devices, referee, camera, stream, beats_s)
