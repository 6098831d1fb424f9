"""Every address the server answers, and who may use it."""

from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from game.core.errors import Refusal
from game.core.intents import BY_TOKEN
from game.text import parser
from ui.web.answers import carry_out, file, page_parts, read_command, refusal, refused
from ui.web.inbox import Inbox
from ui.web.overlay.audience import Audience
from ui.web.overlay.buttons import BUTTONS
from ui.web.overlay.feed import Feed
from ui.web.overlay.folder import PAGE_FOLDER
from ui.web.overlay.guard import HEADERS, OBS_LOCAL_FILE, Access, Guard


def application(guard: Guard, audience: Audience, feed: Feed, inbox: Inbox) -> web.Application:
    app = web.Application()
    app.on_response_prepare.append(_add_headers)

    def route(method: str, path: str, access: Access, handler: Handler) -> None:
        async def guarded(request: web.Request) -> web.StreamResponse:
            objection = guard.objection(request, access)
            try:
                return await handler(request) if objection is None else objection
            except Refusal as why:
                return refused(why)

        app.router.add_route(method, path, guarded)

    for path in ("/", "/overlay", "/overlay/"):
        route("GET", path, Access.PAGE, partial(file, PAGE_FOLDER / "overlay.html"))
    for address, part in page_parts(PAGE_FOLDER):
        route("GET", address, Access.OWN, partial(file, part))
    route("GET", "/state", Access.STATE, partial(_state, audience))
    route("GET", "/ws", Access.STATE, audience.serve)
    route("GET", "/feed", Access.OWN, feed.serve)
    route("POST", "/command", Access.BEARER, partial(_command, inbox))
    route("GET", "/do/{button}", Access.LINK, partial(_button, inbox))
    return app


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


async def _state(audience: Audience, request: web.Request) -> web.Response:
    response = web.Response(body=audience.view_json, content_type="application/json")
    if request.headers.get("Origin") == OBS_LOCAL_FILE:
        response.headers["Access-Control-Allow-Origin"] = OBS_LOCAL_FILE
    return response


async def _command(inbox: Inbox, request: web.Request) -> web.Response:
    command = await read_command(request)
    wish = partial(parser.run, actor=BY_TOKEN, line=command.text)
    return await carry_out(inbox, wish, command.remark("The command"))


async def _button(inbox: Inbox, request: web.Request) -> web.Response:
    if intent := BUTTONS.get(request.match_info["button"]):
        return await carry_out(inbox, lambda referee: referee.submit(BY_TOKEN, intent))
    return refusal(404, f"There is no such button. Choose from: {', '.join(BUTTONS)}.")
