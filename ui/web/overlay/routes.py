"""Every address the server answers, and who may use it."""

import asyncio
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from game.core.errors import Refusal
from game.core.intents import BY_TOKEN
from game.referee.reply import Reply
from game.text import parser
from ui.web.answers import Rejected, art, carry_out, command_text, file, page_parts, refused, secure
from ui.web.inbox import Inbox
from ui.web.overlay import samples
from ui.web.overlay.buttons import BUTTONS, HIDING, NAMES, Hide
from ui.web.overlay.feed import CameraFeed, as_jpeg
from ui.web.overlay.folder import PAGE_FOLDER
from ui.web.overlay.guard import CONTENT_POLICY, OBS_LOCAL_FILE, Access, LoopbackGuard
from ui.web.overlay.onlookers import Onlookers
from ui.web.overlay.styling import Styling


def application(
    guard: LoopbackGuard,
    onlookers: Onlookers,
    feed: CameraFeed,
    full_feed: CameraFeed,
    inbox: Inbox,
    hide: Hide,
) -> web.Application:
    app = web.Application()
    secure(app, CONTENT_POLICY)

    def route(method: str, path: str, access: Access, handler: Handler) -> None:
        async def guarded(request: web.Request) -> web.StreamResponse:
            try:
                guard.check(request, access)
                return await handler(request)
            except Refusal as why:
                return refused(why)

        app.router.add_route(method, path, guarded)

    for path in ("/", "/overlay", "/overlay/"):
        route("GET", path, Access.PAGE, partial(file, PAGE_FOLDER / "overlay.html"))
    route("GET", "/setup", Access.PAGE, partial(file, PAGE_FOLDER / "setup.html"))
    route(
        "GET", "/look/{name:.+}", Access.OWN, lambda request: art(request, onlookers.broadcast.pictures.get)
    )
    for address, part in page_parts(PAGE_FOLDER):
        route("GET", address, Access.OWN, partial(file, part))
    route("GET", "/state", Access.STATE, partial(_state, onlookers))
    route("GET", "/ws", Access.STATE, onlookers.serve)
    route("GET", "/sample/{name}", Access.OWN, partial(_sample, onlookers))
    route("GET", "/feed", Access.OWN, feed.serve)
    route("GET", "/feed/full", Access.OWN, full_feed.serve)
    route("GET", "/hand/{place:[0-9]{1,3}}", Access.OWN, partial(_hand, onlookers))
    route("POST", "/command", Access.BEARER, partial(_command, inbox))
    route("GET", "/do/{button}", Access.LINK, partial(_button, inbox, hide))
    return app


async def _state(onlookers: Onlookers, request: web.Request) -> web.Response:
    response = web.Response(body=onlookers.view_json, content_type="application/json")
    if request.headers.get("Origin") == OBS_LOCAL_FILE:
        response.headers["Access-Control-Allow-Origin"] = OBS_LOCAL_FILE
    return response


async def _hand(onlookers: Onlookers, request: web.Request) -> web.Response:
    hands, place = list(onlookers.broadcast.hands.values()), int(request.match_info["place"])
    if place >= len(hands):
        raise Rejected(404, "That throw is no longer on show.")
    return web.Response(body=as_jpeg(hands[place]), content_type="image/jpeg")


async def _sample(live: Onlookers, request: web.Request) -> web.StreamResponse:
    if (name := request.match_info["name"]) not in samples.SAMPLES:
        raise Rejected(404, f"There is no such sample. Choose from: {', '.join(samples.SAMPLES)}.")
    look = Styling.asked(request.query).spec or live.broadcast.view.look
    before, after = await asyncio.to_thread(samples.played, name, look)
    onlookers = Onlookers(before)
    playing = asyncio.create_task(samples.repeat(onlookers, before, after))
    try:
        return await onlookers.serve(request)
    finally:
        playing.cancel()


async def _command(inbox: Inbox, request: web.Request) -> web.Response:
    command = await command_text(request)
    wish = partial(parser.run, actor=BY_TOKEN, line=command)
    return await carry_out(inbox, wish)


async def _button(inbox: Inbox, hide: Hide, request: web.Request) -> web.Response:
    if (name := request.match_info["button"]) in HIDING:
        return await carry_out(inbox, lambda referee: Reply(hide(HIDING[name]), referee.view))
    if intent := BUTTONS.get(name):
        return await carry_out(inbox, lambda referee: referee.submit(BY_TOKEN, intent))
    raise Rejected(404, f"There is no such button. Choose from: {', '.join(NAMES)}.")
