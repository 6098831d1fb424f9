"""Opening the window for play or for the demo, and closing everything again whatever happens."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pygame

from calibration import profile as profiles
from game.core.errors import Refusal
from game.core.events import Kind
from game.referee.referee import Referee, Reply
from ui import settings
from ui.home import home
from ui.opening import open_referee
from ui.window import menus
from ui.window.app import App, Leaving
from ui.window.camera import Camera
from ui.window.devices import Devices
from ui.window.start_screen import StartScreen
from ui.window.stream import Stream
from ui.window.table.conductor import SCRIPTED_LEAD_S
from vision.capture.source import Source
from vision.core.status import Condition

DEMO_VIDEO = Path(__file__).parent.parent.parent / "sample_videos" / "duel.mp4"
DEMO_BEATS_S = (3.0, 8.0, 13.0, 18.0, 23.0, 28.0)


@contextmanager
def open_devices(*, unseen_will_do: bool = False) -> Iterator[Devices]:
    with closing(Devices(home() / settings.FILE_NAME)) as devices:
        # With no display SDL falls back to drawing nowhere, and the game would seem to hang.
        chosen = "SDL_VIDEODRIVER" in os.environ
        if pygame.display.get_driver() in ("offscreen", "dummy") and not (chosen or unseen_will_do):
            raise Refusal("There is no display for a window. Play as text with `throwdown console`.")
        yield devices


def open_camera(devices: Devices) -> Camera:
    """With this room's profile, not yet started."""
    path = home() / profiles.FILE_NAME
    try:
        return Camera(profiles.load_profile(path), path)
    except Refusal as refusal:
        devices.problem = f"{devices.problem} {refusal}".strip()
        return Camera(profiles.Profile(), path)


def with_lead_in(source: Source, beats: Sequence[float]) -> Source:
    """A recording waits at its start until there is time for a whole countdown."""
    return replace(source, lead_in_s=max(0.0, SCRIPTED_LEAD_S - min(beats))) if beats else source


def play(devices: Devices, referee: Referee, camera: Camera, stream: Stream) -> None:
    while True:
        app = App(devices, referee, camera, stream)
        app.open(StartScreen(app, app.ask_for_demo))
        app.step()
        app.tell(devices.problem, problem=bool(devices.problem))
        if app.run() is not Leaving.DEMO:
            return
        source = camera.supervisor and camera.supervisor.source
        camera.close()
        if demo(devices, linger_s=8.0) is Leaving.QUIT:
            return
        if source:
            camera.start(source)


def play_recording(app: App, video: Source) -> None:
    """Its throws go to whatever contest is on, so it waits for one. A new campaign gets a ready-made duel."""

    def start_when_due() -> None:
        if app.camera.supervisor is None and app.referee.view.pairings and app.screen is app.table:
            app.camera.start(with_lead_in(video, app.conductor.script))

    if not app.referee.campaign.number:
        menus.quick_start(app)
    app.step()
    waiting = "" if app.referee.view.pairings else "The video starts when a throw is due."
    app.tell(app.devices.problem or waiting, problem=bool(app.devices.problem))
    app.run(start_when_due)


def demo(
    devices: Devices, linger_s: float, on_throw: Callable[[Reply], None] = lambda reply: None
) -> Leaving:
    """The bundled video, in a campaign that is not kept. It ends `linger_s` after its last throw."""
    with closing(open_referee(None, keep=False)) as referee, closing(Camera(profiles.Profile())) as camera:
        for line in referee.table.ruleset.quick_start(referee.table.state):
            referee.run(line)
        referee.listeners.append(lambda reply: on_throw(reply) if _is_throw(reply) else None)
        camera.start(Source(str(DEMO_VIDEO)))
        with closing(Stream(referee, port=0)) as stream:
            app = App(devices, referee, camera, stream, DEMO_BEATS_S)
            ending = _Ending(app, linger_s)
            app.leave_by_escape = ending.end
            return app.run(ending.watch)


def _is_throw(reply: Reply) -> bool:
    return any(event.kind is Kind.REVEAL for event in reply.events)


class _Ending:
    def __init__(self, app: App, linger_s: float) -> None:
        self._app = app
        self._linger_s = linger_s
        self._over_s: float | None = None

    def watch(self) -> None:
        app = self._app
        if app.camera.supervisor and app.camera.supervisor.status.condition is Condition.LOST:
            raise Refusal("The hand reader stopped, so the demo cannot go on. Run `throwdown doctor`.")
        if self._over_s is None and not app.conductor.script and not app.conductor.busy:
            self._over_s = app.clock()
        if self._over_s is not None and app.clock() - self._over_s >= self._linger_s:
            self.end()

    def end(self) -> None:
        self._app.leaving = self._app.leaving or Leaving.FINISHED
