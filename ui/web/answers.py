"""What the overlay's routes and the phones' have in common: headers, files, commands and refusals."""

import asyncio
from collections.abc import Callable, Iterator
from pathlib import Path

from aiohttp import web

from game.core.errors import Forbidden, Refusal
from game.core.words import MAX_LINE_CHARS
from game.kit.decoding import decode
from game.referee.reply import Reply
from ui.host.json_lines import json_line
from ui.looks import files
from ui.web.inbox import Busy, Inbox, Request

MOST_COMMAND_BYTES = 4 * MAX_LINE_CHARS
BODY_WAIT_S = 2  # a whole command fits in a few packets

_ASSETS = Path(__file__).parents[1] / "assets"
# Not `mimetypes`, which on Windows reads the registry and often calls a script plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


class Rejected(Refusal):
    """A refusal with an HTTP status of its own."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def refused(why: Refusal) -> web.Response:
    status = 403 if isinstance(why, Forbidden) else 503 if isinstance(why, Busy) else 422
    status = why.status if isinstance(why, Rejected) else status
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    text = json_line(why) + "\n"
    return web.Response(status=status, text=text, content_type="application/json", headers=challenge)


def secure(app: web.Application, policy: str) -> None:
    """Every answer gets these headers, unless it has its own. `policy` adds to the content policy."""
    headers = {
        "Cache-Control": "no-store",
        "Content-Security-Policy": f"default-src 'self'; base-uri 'none'; form-action 'none'; {policy}",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }

    async def add(request: web.Request, response: web.StreamResponse) -> None:
        for name, value in headers.items():
            response.headers.setdefault(name, value)

    app.on_response_prepare.append(add)


def bearer(request: web.Request) -> str | None:
    scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
    return offered.strip() if scheme.lower() == "bearer" else None


def page_parts(folder: Path) -> Iterator[tuple[str, Path]]:
    """The address and file of each script and style in a page's folder, and of the hands and fonts."""
    for path in (*folder.iterdir(), *_ASSETS.glob("hands/*"), *_ASSETS.glob("fonts/*")):
        if path.suffix in _TYPES and path.suffix != ".html":
            yield f"/{path.parent.name}/{path.name}", path


async def file(path: Path, request: web.Request) -> web.Response:
    return web.Response(body=path.read_bytes(), headers={"Content-Type": _TYPES[path.suffix]})


async def art(request: web.Request, portrait: Callable[[str], bytes | None]) -> web.Response:
    """A look's file, or a portrait by its id. It may be cached, or cards would flicker at each step."""
    if not (found := await asyncio.to_thread(files.read, request.match_info["name"], portrait)):
        raise Rejected(404, "There is no such picture, font or sound.")
    headers = {"Content-Type": found.media_type, "Cache-Control": "private, max-age=3600"}
    return web.Response(body=found.data, headers=headers)


async def read_body(request: web.Request, most_bytes: int, too_long: str, wait_s: float) -> bytes:
    """Raises Rejected."""
    if (request.content_length or 0) > most_bytes:
        raise Rejected(413, too_long)
    if "Content-Encoding" in request.headers:
        raise Rejected(415, "That is compressed. Send it plain.")
    try:
        return await asyncio.wait_for(request.clone(client_max_size=most_bytes).read(), wait_s)
    except web.HTTPRequestEntityTooLarge:
        raise Rejected(413, too_long) from None
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise Rejected(400, "That did not arrive whole. Send it again.") from None


async def command_text(request: web.Request) -> str:
    too_long = f"That is too long. Keep a command under {MAX_LINE_CHARS} characters."
    body = await read_body(request, MOST_COMMAND_BYTES, too_long, BODY_WAIT_S)
    other_cure = "name its encoding, as in: Content-Type: text/plain; charset=windows-1252"
    return decode(body, "The command", request.charset or "", other_cure)


async def carry_out(inbox: Inbox, wish: Request[Reply]) -> web.Response:
    reply = await inbox.ask(wish)
    line = json_line(reply, reply.notice)
    return web.Response(text=line + "\n", content_type="application/json")
