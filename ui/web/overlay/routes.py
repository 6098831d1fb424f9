"""Every address the server answers, and who may use it."""

import asyncio
import queue
from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from game.core.errors import Refusal
from game.core.intents import BY_TOKEN
from game.core.words import MAX_LINE_CHARS
from game.kit.files import decode
from game.text import parser
from ui.host.json_lines import json_line
from ui.web.inbox import Inbox, Request
from ui.web.overlay.audience import Audience
from ui.web.overlay.buttons import BUTTONS
from ui.web.overlay.feed import Feed
from ui.web.overlay.folder import PAGE_FOLDER
from ui.web.overlay.guard import HEADERS, OBS_LOCAL_FILE, Access, Guard, refusal

MOST_BODY_BYTES = 4 * MAX_LINE_CHARS
BODY_WAIT_S = 2  # over loopback, a whole command takes microseconds
# Past this the command is dropped, so that a button pressed in vain does not act a minute later.
GAME_WAIT_S = 5

_ASSETS = PAGE_FOLDER.parents[2] / "assets"
# Not `mimetypes`, which on Windows reads the registry and often calls a script plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


def application(guard: Guard, audience: Audience, feed: Feed, inbox: Inbox) -> web.Application:
    app = web.Application(client_max_size=MOST_BODY_BYTES)
    app.on_response_prepare.append(_add_headers)

    def route(method: str, path: str, access: Access, handler: Handler) -> None:
        async def guarded(request: web.Request) -> web.StreamResponse:
            objection = guard.objection(request, access)
            return await handler(request) if objection is None else objection

        app.router.add_route(method, path, guarded)

    for path in ("/", "/overlay", "/overlay/"):
        route("GET", path, Access.PAGE, partial(_file, PAGE_FOLDER / "overlay.html"))
    for file in (*PAGE_FOLDER.iterdir(), *_ASSETS.glob("hands/*"), *_ASSETS.glob("fonts/*")):
        if file.suffix in _TYPES and file.suffix != ".html":
            route("GET", f"/{file.parent.name}/{file.name}", Access.OWN, partial(_file, file))
    route("GET", "/state", Access.STATE, partial(_state, audience))
    route("GET", "/ws", Access.STATE, audience.serve)
    route("GET", "/feed", Access.OWN, feed.serve)
    route("POST", "/command", Access.BEARER, partial(_command, inbox))
    route("GET", "/do/{button}", Access.LINK, partial(_button, inbox))
    return app


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


async def _file(path: Path, request: web.Request) -> web.Response:
    return web.Response(body=path.read_bytes(), headers={"Content-Type": _TYPES[path.suffix]})


async def _state(audience: Audience, request: web.Request) -> web.Response:
    response = web.Response(body=audience.view_json, content_type="application/json")
    if request.headers.get("Origin") == OBS_LOCAL_FILE:
        response.headers["Access-Control-Allow-Origin"] = OBS_LOCAL_FILE
    return response


async def _command(inbox: Inbox, request: web.Request) -> web.Response:
    too_long = refusal(413, f"That is too long. Keep a command under {MAX_LINE_CHARS} characters.")
    if (request.content_length or 0) > MOST_BODY_BYTES:
        return too_long
    if "Content-Encoding" in request.headers:
        return refusal(415, "The command is compressed. Send it as plain text.")
    try:
        body = await asyncio.wait_for(request.read(), BODY_WAIT_S)
    except web.HTTPRequestEntityTooLarge:
        return too_long
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        return refusal(400, "The command did not arrive whole. Send it again.")
    return await _carry_out(inbox, partial(parser.run, actor=BY_TOKEN, line=decode(body)))


async def _button(inbox: Inbox, request: web.Request) -> web.Response:
    if intent := BUTTONS.get(request.match_info["button"]):
        return await _carry_out(inbox, lambda referee: referee.submit(BY_TOKEN, intent))
    return refusal(404, f"There is no such button. Choose from: {', '.join(BUTTONS)}.")


async def _carry_out(inbox: Inbox, wish: Request) -> web.Response:
    try:
        future = inbox.post(wish)
        answer = asyncio.wrap_future(future)
        await asyncio.wait([answer], timeout=GAME_WAIT_S)
        if future.cancel():  # fails if the command has begun, and then its answer is on the way
            return refusal(503, "Throwdown is busy, and did not run that command. Send it again.")
        reply = await answer
    except queue.Full:
        return refusal(503, "Too many commands are waiting. Send it again in a moment.")
    except Refusal as refused:
        return refusal(422, str(refused))
    return web.Response(text=json_line(reply) + "\n", content_type="application/json")
