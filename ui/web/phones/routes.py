"""Every address that the phones' server answers. Only the page and its art are given without a key."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from game.core.errors import Forbidden, Refusal
from game.core.intents import Actor
from game.core.view import View
from game.kit import pictures
from game.play.intents import SetPortrait
from game.referee.referee import Referee
from ui.web.answers import art, bearer, command_text, file, page_parts, refused, secure
from ui.web.phones import welcome
from ui.web.phones.allowance import Rate
from ui.web.phones.desk import FrontDesk
from ui.web.phones.extension import Extension
from ui.web.phones.guard import CONTENT_POLICY, GM_RATE, KEYLESS_RATE, PICTURE_RATE, PLAYER_RATE, POLL_RATE
from ui.web.phones.keys import digest_of
from ui.web.phones.polling import Lines

PAGE_FOLDER = Path(__file__).with_name("page")
_PICTURE_WAIT_S = 60


def application(desk: FrontDesk, extensions: Sequence[Extension]) -> web.Application:
    lines = Lines(desk)
    routes = _Routes(desk, lines, {each.name: each.rate for each in extensions})
    app = web.Application(middlewares=[routes.guarded])
    secure(app, CONTENT_POLICY)
    app.add_routes(
        (
            web.get("/", partial(file, PAGE_FOLDER / "phone.html")),
            *(web.get(address, partial(file, part)) for address, part in page_parts(PAGE_FOLDER)),
            web.get("/look/{name:.+}", partial(art, portrait=desk.table.picture)),
            web.post("/line", lines.hello),
            web.get("/line", lines.poll),
            web.delete("/line", lines.hang_up),
            web.post("/line/tap", lines.tap),
            web.get("/me", routes.me),
            web.post("/command", routes.command),
            web.post("/portrait", routes.portrait),
            web.delete("/portrait", routes.portrait),
        )
    )
    for each in extensions:
        app.add_routes((*_files_of(each), *each.routes(desk)))
    return app


def _files_of(extension: Extension) -> Iterator[web.RouteDef]:
    for path in extension.folder.iterdir() if extension.folder else ():
        if path.suffix in (".js", ".css", ".svg", ".html"):
            yield web.get(f"/{extension.name}/{path.name.removesuffix('index.html')}", partial(file, path))


class _Routes:
    def __init__(self, desk: FrontDesk, lines: Lines, own_rates: dict[str, Rate]) -> None:
        self._desk, self._lines, self._own_rates = desk, lines, own_rates

    @web.middleware
    async def guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        desk = self._desk
        desk.connections.keep(request)
        try:
            if desk.connections.is_in_the_clear(request):
                await desk.guard.count(request.remote or "", KEYLESS_RATE)
                handler = welcome.answer
            else:
                await desk.guard.count(*self._account(request))
            desk.guard.check(request)
            return await handler(request)
        except Refusal as why:
            return refused(why)

    async def me(self, request: web.Request) -> web.Response:
        caller = self._desk.caller(request)

        def look(referee: Referee, actor: Actor) -> tuple[Actor, View]:
            self._desk.table.door.note_use_of(caller.digest)
            return actor, referee.view_for(actor)

        actor, view = await caller.ask(look)
        me = {"role": "gm" if actor.gm else "player", "characters": sorted(actor.characters), "state": view}
        return web.Response(body=msgspec.json.encode(me) + b"\n", content_type="application/json")

    async def command(self, request: web.Request) -> web.Response:
        return await self._desk.caller(request).run(await command_text(request))

    async def portrait(self, request: web.Request) -> web.Response:
        desk, name, picture = self._desk, request.query.get("name", ""), b""
        caller = desk.caller(request)
        actor = await caller.actor()
        if not (actor.gm or name in actor.characters):
            raise Forbidden("That character is not yours. Choose a portrait for your own.")
        if request.method == "POST":
            await desk.guard.count(f"{caller.digest} pictures", PICTURE_RATE)
            most = pictures.MAX_PICTURE_BYTES
            too_long = f"That picture is over {most // 1_000_000} MB. Choose a smaller one."
            picture = await desk.decode(
                pictures.portrait, await desk.body(request, most, too_long, _PICTURE_WAIT_S)
            )
        return await caller.run(SetPortrait(name, picture))

    def _account(self, request: web.Request) -> tuple[str, Rate]:
        """Whose allowance a request comes out of."""
        door, line = self._desk.table.door, self._lines.of(request)
        if line and request.method == "GET" and request.path == "/line":
            return request.headers["Line"], POLL_RATE
        digest = digest_of(bearer(request) or "")
        if line and not door.holder(digest):
            digest = line.digest
        if not door.holder(digest):
            return request.remote or "", KEYLESS_RATE
        if (folder := request.path.lstrip("/").partition("/")[0]) in self._own_rates:
            return f"{digest} {folder}", self._own_rates[folder]
        return digest, GM_RATE if door.is_gm(digest) else PLAYER_RATE
