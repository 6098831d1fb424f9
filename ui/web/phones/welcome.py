"""All that is answered in the clear under HTTPS: a page that prepares a guest for their browser's warning."""

from pathlib import Path

from aiohttp import web

from ui.web.answers import Rejected, file, page_parts

_FOLDER = Path(__file__).with_name("porch")
_FILES = {"/": _FOLDER / "welcome.html", **dict(page_parts(_FOLDER))}
# It tries the encrypted address, to skip itself for a browser that has been here before.
_POLICY = (
    "default-src 'self'; connect-src https:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


async def answer(request: web.Request) -> web.Response:
    if request.method not in ("GET", "HEAD") or request.path not in _FILES:
        raise Rejected(
            403, "Throwdown takes nothing in the clear here. Use https://, or start it with --phones-http."
        )
    page = await file(_FILES[request.path], request)
    page.headers["Content-Security-Policy"] = _POLICY
    return page
