"""Who may ask for what.

Any web page can make a browser call loopback. Host stops one that has pointed its own name at 127.0.0.1,
Origin stops its scripts and sockets, and Sec-Fetch-Site stops its pictures and frames, which send no Origin.
"""

import hmac
from enum import Enum, auto

from aiohttp import web

from ui.web.answers import Rejected, bearer

OBS_LOCAL_FILE = "http://absolute"  # the origin that OBS gives to a browser source's local file

# OBS adds a source's Custom CSS as an inline style.
CONTENT_POLICY = f"style-src 'self' 'unsafe-inline'; frame-ancestors 'self' file: {OBS_LOCAL_FILE}"


class Access(Enum):
    PAGE = auto()  # holds no data, so a link from anywhere may lead to it
    STATE = auto()  # our page, programs on this machine, and a streamer's own local page in OBS
    OWN = auto()  # our page and programs on this machine
    BEARER = auto()  # as OWN, with the token in a header
    LINK = auto()  # as OWN, with the token in a header or in the address


class LoopbackGuard:
    def __init__(self, port: int, token: str) -> None:
        self._token = token.encode()
        names = ("127.0.0.1", "localhost")
        self._hosts = {f"{name}:{port}" for name in names} | set(names if port == 80 else ())
        self._origins = {f"http://{host}" for host in self._hosts}

    def check(self, request: web.Request, access: Access) -> None:
        if access in (Access.BEARER, Access.LINK) and not self._has_token(request, access):
            raise Rejected(401, "The token is missing or wrong. Copy it from the overlay's links.txt.")
        if request.headers.get("Host", "").lower() not in self._hosts:
            raise Rejected(403, "Throwdown answers only as 127.0.0.1 or localhost. Use the address it shows.")
        if not self._is_local(request, access):
            raise Rejected(403, "Web pages from elsewhere may not use Throwdown. Use the address it shows.")
        if access is Access.LINK and "prefetch" in request.headers.get("Sec-Purpose", ""):
            raise Rejected(403, "A link does nothing when a browser only looks ahead. Open it.")

    def _has_token(self, request: web.Request, access: Access) -> bool:
        if (offered := bearer(request)) is None:
            offered = request.query.get("token", "") if access is Access.LINK else ""
        return hmac.compare_digest(offered.strip().encode(errors="replace"), self._token)

    def _is_local(self, request: web.Request, access: Access) -> bool:
        if (origin := request.headers.get("Origin")) is not None:
            return origin in self._origins or (access is Access.STATE and origin == OBS_LOCAL_FILE)
        site = request.headers.get("Sec-Fetch-Site", "none")
        return access is Access.PAGE or site in ("none", "same-origin")
