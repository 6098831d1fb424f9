"""Opening the window for play, the demo or the set-up, and closing everything again whatever happens."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from calibration import profile as profiles
from game.core.errors import Refusal
from game.core.events import Kind
from game.core.intents import AT_THE_TABLE
from game.referee.intents import QuickStart
from game.referee.reply import Reply
from game.store.restoring import Restorable
from ui.host import settings
from ui.host.browser_cameras import BrowserCameras
from ui.host.camera import Camera
from ui.host.hand_watch import SCRIPTED_LEAD_S, HandWatch
from ui.host.home import home
from ui.host.host import Host
from ui.host.opening import open_referee
from ui.web.cameras.routes import CameraRoutes
from ui.window.app import App
from ui.window.pages import menus, restore_page
from ui.window.pages.start_screen import StartScreen
from ui.window.shell.devices import Devices
from ui.window.shell.shell import Leaving
from ui.window.shell.stream import Stream
from vision.capture.source import Source
from vision.core.status import Condition

DEMO_VIDEO = Path(__file__).parent.parent.parent / "sample_videos" / "duel.mp4"
DEMO_BEATS_S = (3.0, 8.0, 13.0, 18.0, 23.0, 28.0)


@contextmanager
def open_devices(*, allow_no_display: bool = False) -> Iterator[Devices]:
    with closing(Devices(home() / settings.FILE_NAME)) as devices:
        # With no display SDL falls back to drawing nowhere, and the game would seem to hang.
        chosen = "SDL_VIDEODRIVER" in os.environ
        if pygame.display.get_driver() in ("offscreen", "dummy") and not (chosen or allow_no_display):
            raise Refusal("There is no display for a window. Play as text with `throwdown console`.")
        yield devices


def room_camera(devices: Devices) -> Camera:
    """With this room's profile, not yet started."""
    path = home() / profiles.FILE_NAME
    try:
        return Camera(profiles.load_profile(path), path)
    except Refusal as refusal:
        devices.problem = f"{devices.problem} {refusal}".strip()
        return Camera(profiles.Profile(), path)


@contextmanager
def open_app(
    devices: Devices, host: Host, camera: Camera, script: Iterable[float] = (), port: int = 0
) -> Iterator[App]:
    with closing(camera), closing(Stream(host.referee, port)) as stream:
        app = App(devices, host, HandWatch(host, camera, script), stream)
        with closing(BrowserCameras(host, camera, app.watch.hands)) as browsers, closing(app.phones):
            app.phones.extensions.append(CameraRoutes(browsers))
            yield app


def with_lead_in(source: Source, beats: Sequence[float]) -> Source:
    """A recording waits at its start until there is time for a whole countdown."""
    return replace(source, lead_in_s=max(0.0, SCRIPTED_LEAD_S - min(beats))) if beats else source


def play(app: App) -> None:
    app.open(StartScreen(app))
    campaign = app.referee.info.id

    def open_a_new_night() -> None:
        nonlocal campaign
        if campaign != app.referee.info.id:
            campaign = app.referee.info.id
            app.to_table()
            app.open(StartScreen(app))

    while _run(app, open_a_new_night) is Leaving.DEMO:
        source = app.camera.supervisor and app.camera.supervisor.source
        app.camera.close()
        if demo(app.devices, linger_s=8.0) is Leaving.QUIT:
            return
        app.repaint()
        if source:
            app.camera.start(source)


def offer_to_restore(app: App, damage: Restorable) -> Leaving:
    """Until some campaign is open, since nothing that is played without one would be saved."""

    def finish_once_open() -> None:
        if app.referee.info.path:
            app.leaving = app.leaving or Leaving.FINISHED
        elif app.at_table:
            app.show(partial(restore_page.offer, app, damage))

    finish_once_open()
    return app.run(finish_once_open)


def play_recording(app: App, video: Source) -> None:
    """Its throws go to whatever contest is on, so it waits for one. A new campaign gets a ready-made duel."""

    def start_when_due() -> None:
        if app.camera.supervisor is None and app.referee.view.pairings and app.at_table:
            app.camera.start(with_lead_in(video, app.watch.script))

    if not app.referee.info.steps:
        app.submit(menus.quick_start(app, app.referee.view.game))
    _run(app, start_when_due, "" if app.referee.view.pairings else "The video starts when a throw is due.")


def set_up(app: App) -> None:
    def leave_with_the_set_up() -> None:
        app.leaving = Leaving.FINISHED if app.at_table else app.leaving

    menus.set_up_camera(app)
    _run(app, leave_with_the_set_up)


def demo(
    devices: Devices, linger_s: float, on_throw: Callable[[Reply], None] = lambda reply: None
) -> Leaving:
    """The bundled video, in a campaign that is not kept. It ends `linger_s` after its last throw."""
    with closing(open_referee(None, keep=False)) as referee:
        referee.submit(AT_THE_TABLE, QuickStart(referee.view.game))
        referee.listeners.append(lambda reply: on_throw(reply) if reply.has(Kind.REVEAL) else None)
        with open_app(devices, Host(referee), Camera(profiles.Profile()), DEMO_BEATS_S) as app:
            app.camera.start(Source(str(DEMO_VIDEO)))
            playing_s = app.clock()

            def end() -> None:
                app.leaving = app.leaving or Leaving.FINISHED

            def watch() -> None:
                nonlocal playing_s
                if app.camera.supervisor and app.camera.supervisor.status.condition is Condition.LOST:
                    raise Refusal(
                        "The hand reader stopped, so the demo cannot go on. Run `throwdown doctor`."
                    )
                if app.watch.script or referee.round.busy:
                    playing_s = app.clock()
                elif app.clock() - playing_s >= linger_s:
                    end()

            app.leave_by_escape = end
            return app.run(watch)


def _run(app: App, each_frame: Callable[[], None] = lambda: None, greeting: str = "") -> Leaving:
    app.step()
    app.tell(app.devices.problem or greeting, problem=bool(app.devices.problem))
    return app.leaving if app.leaving is Leaving.QUIT else app.run(each_frame)
