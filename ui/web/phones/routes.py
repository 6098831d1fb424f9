"""Every address that the phones' server answers. Only the page and its art are given without a key."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Protocol

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from game.core.errors import Forbidden, Refusal
from game.core.intents import Actor, Intent
from game.core.view import View
from game.kit import pictures
from game.play.intents import SetPortrait
from game.referee.reply import Reply
from ui.web.answers import (
    Rejected,
    art,
    bearer,
    carry_out,
    file,
    page_parts,
    read_body,
    read_command,
    refused,
    secure,
)
from ui.web.inbox import Inbox
from ui.web.phones.allowance import Rate
from ui.web.phones.door import Door
from ui.web.phones.guard import CONTENT_POLICY, GM_RATE, KEYLESS_RATE, PICTURE_RATE, PLAYER_RATE, Guard
from ui.web.phones.keys import digest_of
from ui.web.phones.messages import Hello, Line, Message
from ui.web.phones.sockets import Socket

PAGE_FOLDER = Path(__file__).with_name("page")
_PICTURE_WAIT_S = 60
BAD_KEY = "The key is missing, wrong or ended. Ask the GM for a new invitation."


class Table(Protocol):
    """`door.holder` and `picture` may be called from any thread, and the rest only through the inbox."""

    door: Door

    def viewer(self, digest: str) -> tuple[Actor, View]: ...

    def run(self, digest: str, wish: str | Intent) -> Reply: ...

    def picture(self, picture_id: str) -> bytes | None: ...

    def receive(self, line: Line, message: Message) -> None: ...


def application(guard: Guard, inbox: Inbox, table: Table) -> web.Application:
    routes = _Routes(guard, inbox, table)
    app = web.Application(middlewares=[routes.guarded])
    secure(app, CONTENT_POLICY)
    app.router.add_get("/", partial(file, PAGE_FOLDER / "phone.html"))
    for address, part in page_parts(PAGE_FOLDER):
        app.router.add_get(address, partial(file, part))
    app.router.add_get("/look/{name:.+}", partial(art, portrait=table.picture))
    app.router.add_get("/ws", routes.socket)
    app.router.add_get("/me", routes.me)
    app.router.add_post("/command", routes.command)
    app.router.add_post("/portrait", routes.portrait)
    app.router.add_delete("/portrait", routes.portrait)
    return app


class _Routes:
    def __init__(self, guard: Guard, inbox: Inbox, table: Table) -> None:
        self._guard, self._inbox, self._table = guard, inbox, table
        self._one_picture_at_a_time = asyncio.Lock()  # a large one takes 200 MB to decode

    @web.middleware
    async def guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            await self._guard.count(*self._account(request, digest_of(bearer(request) or "")))
            self._guard.check(request)
            return await handler(request)
        except Refusal as why:
            return refused(why)

    async def me(self, request: web.Request) -> web.Response:
        digest = self._digest(request)
        actor, view = await self._inbox.ask(lambda referee: self._table.viewer(digest))
        me = {"role": "gm" if actor.gm else "player", "characters": sorted(actor.characters), "state": view}
        return web.Response(body=msgspec.json.encode(me) + b"\n", content_type="application/json")

    async def command(self, request: web.Request) -> web.Response:
        digest, command = self._digest(request), await read_command(request)
        return await carry_out(
            self._inbox, lambda referee: self._table.run(digest, command.text), command.remark("The command")
        )

    async def portrait(self, request: web.Request) -> web.Response:
        digest, picture = self._digest(request), b""
        name = request.query.get("name", "")
        actor, _ = await self._inbox.ask(lambda referee: self._table.viewer(digest))
        if not (actor.gm or name in actor.characters):
            raise Forbidden("That character is not yours. Choose a portrait for your own.")
        if request.method == "POST":
            await self._guard.count(f"{digest} pictures", PICTURE_RATE)
            self._guard.keep(request, 2 * _PICTURE_WAIT_S)
            too_long = (
                f"That picture is over {pictures.MAX_PICTURE_BYTES // 1_000_000} MB. Choose a smaller one."
            )
            upload = await read_body(request, pictures.MAX_PICTURE_BYTES, too_long, _PICTURE_WAIT_S)
            async with self._one_picture_at_a_time:
                picture = await asyncio.to_thread(pictures.portrait, upload)
        return await carry_out(
            self._inbox, lambda referee: self._table.run(digest, SetPortrait(name, picture))
        )

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        socket, digest = Socket(), ""

        async def hear(message: Message) -> None:
            nonlocal digest
            if isinstance(message, Hello):
                self._guard.keep(request, None)
                digest = next(filter(self._table.door.holder, map(digest_of, message.keys)), "")
            await self._inbox.ask(lambda referee: self._table.receive(socket, message))

        return await socket.serve(request, lambda: self._guard.pace(*self._account(request, digest)), hear)

    def _digest(self, request: web.Request) -> str:
        if not self._table.door.holder(digest := digest_of(bearer(request) or "")):
            raise Rejected(401, BAD_KEY)
        return digest

    def _account(self, request: web.Request, digest: str) -> tuple[str, Rate]:
        if not self._table.door.holder(digest):
            return request.remote or "", KEYLESS_RATE
        return digest, GM_RATE if self._table.door.is_gm(digest) else PLAYER_RATE
