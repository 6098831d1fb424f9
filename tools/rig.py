"""The real window for benchmarks, with the overlay on and a campaign saved in a temporary folder."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from calibration.profile import Profile
from game.core.intents import AT_THE_TABLE
from game.text import parser
from ui.host.camera import Camera
from ui.host.host import Host
from ui.host.opening import open_referee
from ui.window.app import App
from ui.window.drawing.theme import DESIGN_WH
from ui.window.launch import open_app, open_devices
from vision.capture.source import Source


def type_in(app: App, line: str) -> None:
    parser.run(app.referee, AT_THE_TABLE, line)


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
            open_devices(allow_no_display=True) as devices,
            closing(open_referee(None)) as referee,
            open_app(devices, Host(referee), Camera(profile or Profile()), beats_s) as app,
        ):
            devices.window.size = DESIGN_WH  # whatever the desktop
            for line in lines:
                type_in(app, line)
            app.stream.start()
            if video:
                app.camera.start(video)
            yield app
