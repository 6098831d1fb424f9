"""Opens the window for the set-up alone, and closes it when the set-up is left."""

from contextlib import ExitStack, closing
from dataclasses import replace

from game.core.errors import Refusal
from game.referee.referee import Referee
from ui.opening import open_referee
from ui.window.app import App, Leaving
from ui.window.launch import open_camera, open_devices
from ui.window.setup.screen import SetupScreen
from ui.window.stream import Stream
from vision.capture.source import Kind, Source


def run_setup(name: str | None) -> None:
    if name:
        Source(name).check()
    with ExitStack() as opened:
        devices = opened.enter_context(open_devices())
        referee = opened.enter_context(closing(_with_known_characters()))
        camera = opened.enter_context(closing(open_camera(devices)))
        if name and Source(name).kind is Kind.FILE:
            camera.start(Source(name, loop=True))
        elif name:
            camera.start(replace(camera.profile.source(), name=name))
        app = App(devices, referee, camera, opened.enter_context(closing(Stream(referee, port=0))))
        app.open(SetupScreen(app))
        app.step()
        app.tell(devices.problem, problem=bool(devices.problem))

        def leave_with_the_setup() -> None:
            if app.screen is app.table:
                app.leaving = Leaving.FINISHED

        app.run(leave_with_the_setup)


def _with_known_characters() -> Referee:
    """The last campaign only offers its names for the seats, so any trouble with it can wait."""
    try:
        return open_referee(None)
    except Refusal:
        return open_referee(None, keep=False)
