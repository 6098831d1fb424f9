"""The editor's addresses. All are the GM's alone, which is checked before a body is read."""

import re
from collections.abc import Callable
from datetime import date
from functools import partial
from urllib.parse import quote

import msgspec
from aiohttp import web

from game.adventure import archive, filing
from game.core.errors import Forbidden
from game.core.intents import Actor
from game.editor import writing
from game.editor.controls import Leaf
from game.kit import pictures
from game.referee.referee import Referee
from game.story.intents import ShowHandout
from ui.web.answers import Rejected
from ui.web.phones.editor import wire
from ui.web.phones.extension import Caller, Desk

_MOST_TEXT_BYTES = 200_000
_UPLOAD_WAIT_S = 120


class EditorRoutes:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def all(self) -> list[web.RouteDef]:
        return [
            web.get("/editor/leaf", self._leaf),
            web.post("/editor/text", self._text),
            web.post("/editor/picture", partial(self._picture, pictures.whole)),
            web.post("/editor/face", partial(self._picture, pictures.portrait)),
            web.post("/editor/adventure", self._take_in),
            web.get("/editor/adventure", self._send),
            web.post("/editor/handout", self._handout),
            web.get("/editor/night", self._night),
        ]

    async def _leaf(self, request: web.Request) -> web.Response:
        return await _showing(await self._gm(request), lambda referee, actor: _leaf_in(request))

    async def _text(self, request: web.Request) -> web.Response:
        gm = await self._gm(request)
        body = await self._desk.body(
            request, _MOST_TEXT_BYTES, "That is too long. Shorten it.", _UPLOAD_WAIT_S
        )
        return await _answering(gm, request, body.decode(errors="replace"))

    async def _picture(self, fitted: Callable[[bytes], bytes], request: web.Request) -> web.Response:
        gm = await self._gm(request)
        return await _answering(gm, request, "", await self._uploaded_picture(request, fitted))

    async def _take_in(self, request: web.Request) -> web.Response:
        gm, name = await self._gm(request), request.query.get("name", "That file")[:100]
        too_long = f"{name} is over {archive.MOST_BYTES // 1_000_000} MB. Check that it is the right file."
        data = await self._desk.body(request, archive.MOST_BYTES, too_long, _UPLOAD_WAIT_S)
        bundle = await self._desk.decode(lambda data: filing.read(data, name), data)
        return await _showing(gm, lambda referee, actor: writing.take_in(referee, actor, bundle))

    async def _send(self, request: web.Request) -> web.Response:
        gm, key = await self._gm(request), request.query.get("draft", "")
        title, data = await gm.ask(lambda referee, actor: writing.as_file(referee, actor, key))
        return _download(f"{title}.zip", data, "application/zip")

    async def _handout(self, request: web.Request) -> web.Response:
        gm = await self._gm(request)
        return await gm.run(ShowHandout(data=await self._uploaded_picture(request, pictures.whole)))

    async def _night(self, request: web.Request) -> web.Response:
        gm = await self._gm(request)
        title, page = await gm.ask(lambda referee, actor: (referee.info.name, referee.night_as_page()))
        return _download(f"{title} {date.today()}.html", page.encode(), "text/html")

    async def _uploaded_picture(self, request: web.Request, fitted: Callable[[bytes], bytes]) -> bytes:
        too_long = f"That picture is over {pictures.MAX_PICTURE_BYTES // 1_000_000} MB. Choose a smaller one."
        data = await self._desk.body(request, pictures.MAX_PICTURE_BYTES, too_long, _UPLOAD_WAIT_S)
        return await self._desk.decode(fitted, data)

    async def _gm(self, request: web.Request) -> Caller:
        caller = self._desk.caller(request)
        if not (await caller.actor()).gm:
            raise Forbidden("That is for the GM to do. Open this from the GM's page.")
        return caller


def _leaf_in(request: web.Request) -> Leaf:
    try:
        return msgspec.convert(dict(request.query), Leaf, strict=False)
    except msgspec.ValidationError:
        raise Rejected(400, "There is no such scene. Choose one from the list.") from None


async def _answering(gm: Caller, request: web.Request, text: str, picture: bytes = b"") -> web.Response:
    leaf, control = _leaf_in(request), request.query.get("control", "")
    return await _showing(
        gm, lambda referee, actor: writing.answer(referee, actor, leaf, control, text, picture)
    )


async def _showing(gm: Caller, turn_to: Callable[[Referee, Actor], Leaf]) -> web.Response:
    now = await gm.ask(lambda referee, actor: writing.opened(referee, actor, turn_to(referee, actor)))
    return web.Response(body=msgspec.json.encode(wire.screen(now)), content_type="application/json")


def _download(name: str, data: bytes, media_type: str) -> web.Response:
    safe = quote(re.sub(r'[\\/:*?"<>|]', " ", name))
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{safe}"}
    return web.Response(body=data, content_type=media_type, headers=headers)
