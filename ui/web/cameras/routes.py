"""What a page with its camera on may send. A key speaks only for its own person's hand."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import Meta, Struct

from calibration.profile import FILE_NAME, Profile, load_profile
from game.core.errors import Forbidden, Refusal
from game.core.intents import Actor
from game.referee.referee import Referee
from ui.host.browser_cameras import MOST_FRAMES, BrowserCameras
from ui.host.called_hands import CalledHands
from ui.host.camera import Camera
from ui.host.home import home
from ui.host.host import Host
from ui.web.phones.allowance import Rate
from ui.web.phones.extension import Desk, Extension

if TYPE_CHECKING:
    from aiohttp import web

MOST_BYTES = 2_000_000  # a whole throw in one request is about a third of it
_BODY_WAIT_S = 10


class CameraState(Struct):
    on: bool


class TryOut(Struct): ...


class FrameBatch(Struct):
    take: int
    page: Annotated[str, Meta(max_length=40)]
    frames: Annotated[list[tuple[float, bytes]], Meta(max_length=MOST_FRAMES)]  # seconds from the beat, JPEG
    last: bool = False


class CameraRoutes(Extension):
    name = "camera"
    folder = Path(__file__).with_name("page")
    rate = Rate(120, 30)  # a page sends up to 20 batches a second as its hand lands

    def __init__(self, cameras: BrowserCameras) -> None:
        self._cameras = cameras

    def routes(self, desk: Desk) -> "Iterable[web.RouteDef]":
        from aiohttp import web

        cameras = self._cameras
        actions: dict[str, tuple[type[Struct], Callable[[str, Any], object]]] = {
            "state": (CameraState, lambda person, state: cameras.switch(person, state.on)),
            "try": (TryOut, lambda person, _: cameras.try_out(person)),
            "frames": (FrameBatch, lambda who, b: cameras.receive(who, b.take, b.page, b.frames, b.last)),
        }
        posts = (web.post(f"/camera/{name}", partial(_answer, desk, *each)) for name, each in actions.items())
        return [*posts, web.get("/camera/hand", partial(self._hand, desk))]

    def for_page(self, referee: Referee, viewer: Actor) -> object:
        person = _person(referee, viewer)
        return self._cameras.panel(person) if person else None

    def state(self) -> object:
        return self._cameras.state

    async def _hand(self, desk: Desk, request: "web.Request") -> "web.Response":
        from aiohttp import web
        from PIL import Image

        name = request.query.get("name", "")
        hand = await desk.caller(request).ask(lambda referee, actor: self._cameras.freeze_frames.get(name))
        if hand is None:
            raise Refusal("That hand is not on show.")
        Image.frombytes("RGB", hand.size_wh, hand.rgb).save(jpeg := io.BytesIO(), "JPEG")
        return web.Response(
            body=jpeg.getvalue(), content_type="image/jpeg", headers={"Cache-Control": "no-store"}
        )


@contextmanager
def browser_cameras(host: Host) -> Iterator[CameraRoutes]:
    """For a table that has no window, and so no webcam."""
    path = home() / FILE_NAME
    try:
        camera = Camera(load_profile(path), path)
    except Refusal:  # the window tells of it. Here it costs only what was learnt
        camera = Camera(Profile())
    with closing(BrowserCameras(host, camera, CalledHands(host.referee, camera))) as cameras:
        yield CameraRoutes(cameras)


async def _answer(
    desk: Desk, kind: type[Struct], action: Callable[[str, Any], object], request: "web.Request"
) -> "web.Response":
    from aiohttp import web

    caller = desk.caller(request)
    body = await desk.body(request, MOST_BYTES, "That is too much for one batch of frames.", _BODY_WAIT_S)
    try:
        message = msgspec.json.decode(body, type=kind)
    except msgspec.MsgspecError:
        raise Refusal("That is not what the camera's page sends. Reload the page.") from None

    def act(referee: Referee, actor: Actor) -> object:
        if not (person := _person(referee, actor)):
            raise Forbidden("Only someone with a hero can throw at a camera. Make one first.")
        return action(person, message)

    return web.json_response({"more": bool(await caller.ask(act))})


def _person(referee: Referee, viewer: Actor) -> str:
    *players, gm = referee.view.people
    theirs = (each.name for each in players if viewer.characters & {*each.characters})
    return gm.name if viewer.gm else next(theirs, "")
