"""A way in for a guest far away: the quick tunnel of a `cloudflared` that the user has installed."""

import http.client
import re
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from collections import deque
from contextlib import closing, suppress
from typing import IO

import msgspec

from game.core.errors import Refusal
from game.core.words import printable
from ui.web.phones.address import LOOPBACK

_PROGRAM = "cloudflared"
START_WAIT_S = 45
_ASK_EVERY_S = 0.2
_STOP_WAIT_S = 1
_MOST_QUOTED = 200
WHO_SEES = (
    "A tunnel puts this table on the internet, at a random address of Cloudflare's. Cloudflare can read all "
    "that passes through it: your guest's page, their key and their camera's pictures. "
    "Phones in the room stay on your own network."
)
HOW_TO_GET_IT = (
    "This needs Cloudflare's free program cloudflared, which is not installed. It needs no account. "
    "On Windows: winget install Cloudflare.cloudflared. On a Mac: brew install cloudflared. "
    "On Linux: pkg.cloudflare.com. Then start Throwdown again."
)


class _QuickTunnel(msgspec.Struct):
    hostname: str = ""


class Tunnel:
    def __init__(self, origin: str) -> None:
        """`origin` is where it leads, on this computer."""
        self._origin = origin
        self._attempt: _Attempt | None = None
        self._news: deque[str] = deque()

    @property
    def is_installed(self) -> bool:
        return shutil.which(_PROGRAM) is not None

    @property
    def is_running(self) -> bool:
        return bool(self._attempt and not self._attempt.failure)

    @property
    def address(self) -> str:
        """Empty until it is open. Any thread may ask."""
        attempt = self._attempt
        return attempt.address if attempt and not attempt.failure else ""

    @property
    def state(self) -> object:
        return self.is_running, self.address

    def news(self) -> str:
        """That it has opened, or failed. Each is given once."""
        return self._news.popleft() if self._news else ""

    def about(self, how_to_start: str = "") -> list[str]:
        if self.address:
            return ["The tunnel is open until you close it or stop the phones. The next has new links."]
        if self.is_running:
            return ["The tunnel is opening. That takes a few seconds."]
        if not self.is_installed:
            return [HOW_TO_GET_IT]
        return list(filter(None, (self._attempt.failure if self._attempt else "", WHO_SEES, how_to_start)))

    def require(self) -> str:
        if address := self.address:
            return address
        raise Refusal(" ".join(self.about("Type tunnel start to open it.")))

    def start(self) -> str:
        if not self.is_running:
            if not (program := shutil.which(_PROGRAM)):
                raise Refusal(HOW_TO_GET_IT)
            self._attempt = _Attempt(program, self._origin, self._news)
        return self.about()[0]

    def stop(self) -> None:
        if attempt := self._attempt:
            self._attempt = None
            attempt.stop()


class _Attempt:
    """One run of the program, watched by a thread of its own."""

    def __init__(self, program: str, origin: str, news: deque[str]) -> None:
        self.address = self.failure = ""
        self._news, self._stopped = news, False
        with socket.create_server((LOOPBACK, 0)) as free:
            self._port = free.getsockname()[1]
        command = [
            program,
            "tunnel",
            "--no-autoupdate",
            "--metrics",
            f"{LOOPBACK}:{self._port}",
            "--url",
            origin,
        ]
        command += ["--no-tls-verify"] if origin.startswith("https") else []
        log = tempfile.TemporaryFile()  # noqa: SIM115 - the watching thread closes it
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        except OSError as error:
            log.close()
            raise Refusal(f"{program} would not start: {error.strerror}. Install it again.") from error
        threading.Thread(target=self._watch, args=(log,), name="tunnel", daemon=True).start()

    def stop(self) -> None:
        self._stopped = True
        self._process.kill()  # asked politely, it would wait half a minute for the guests' polls
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_WAIT_S)

    def _watch(self, log: IO[bytes]) -> None:
        until_s = time.perf_counter() + START_WAIT_S
        while not self.address and self._process.poll() is None and time.perf_counter() < until_s:
            time.sleep(_ASK_EVERY_S)
            self.address = self._asked_for_its_address()
        if self.address:
            self._news.append(
                "The tunnel is open. Invite someone far away, or the command tunnel, has its link."
            )
        else:
            self._process.kill()
        self._process.wait()
        with log:
            log.seek(0)
            *_, last = ["", *log.read().decode(errors="replace").strip().splitlines()]
        if not self._stopped:
            said = f" cloudflared said: {printable(last)[-_MOST_QUOTED:]}" if last else ""
            what = "has closed" if self.address else "did not open"
            self.failure = f"The tunnel {what}. Check the internet connection, and open it again.{said}"
            self._news.append(self.failure)

    def _asked_for_its_address(self) -> str:
        with (
            suppress(OSError, http.client.HTTPException, msgspec.DecodeError),
            closing(http.client.HTTPConnection(LOOPBACK, self._port, timeout=2)) as metrics,
        ):
            metrics.request("GET", "/quicktunnel")
            name = msgspec.json.decode(metrics.getresponse().read(), type=_QuickTunnel).hostname
            if re.fullmatch(r"[a-z0-9.-]+(:[0-9]{1,5})?", name):
                return f"https://{name}"
        return ""
