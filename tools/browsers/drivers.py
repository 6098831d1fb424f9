"""Just enough WebDriver for WebKitGTK, and of its Marionette dialect for Firefox. Both stay on loopback."""

import http.client
import json
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Send = Callable[[str, dict[str, Any]], Any]

_PATIENCE_S = 60
_ROUTES = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
}
_KEEP_TO_ITSELF = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def until(attempt: Callable[[], T], what: str) -> T:
    until_s = time.perf_counter() + _PATIENCE_S
    while time.perf_counter() < until_s:
        with suppress(ConnectionRefusedError):
            if found := attempt():
                return found
        time.sleep(0.1)
    raise TimeoutError(f"Waited in vain for {what}")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


@contextmanager
def _running(command: Sequence[str]) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def webkit() -> Iterator[Send]:
    port = free_port()

    def request(method: str, path: str, body: object = None) -> Any:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=_PATIENCE_S)) as line:
            line.request(method, path, None if body is None else json.dumps(body))
            answer = line.getresponse()
            if answer.status != http.client.OK:
                raise RuntimeError(answer.read().decode())
            return json.load(answer)["value"]

    def send(command: str, details: dict[str, Any]) -> Any:
        return request("POST", f"{session}/{_ROUTES[command]}", details)

    with _running(["WebKitWebDriver", f"--port={port}"]):
        wish = {"capabilities": {"alwaysMatch": {"acceptInsecureCerts": True}}}
        session = "/session/" + until(lambda: request("POST", "/session", wish), "WebKit")["sessionId"]
        try:
            yield send
        finally:
            request("DELETE", session)


@contextmanager
def firefox() -> Iterator[Send]:
    port = free_port()

    def receive() -> Any:
        size = b"".join(iter(lambda: stream.read(1), b":"))
        return json.loads(stream.read(int(size)))

    def send(command: str, details: dict[str, Any]) -> Any:
        message = json.dumps([0, 0, f"WebDriver:{command}", details]).encode()
        line.sendall(b"%d:%b" % (len(message), message))
        _, _, error, answer = receive()
        if error:
            raise RuntimeError(error["message"])
        return answer.get("value")

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        settings = {**_KEEP_TO_ITSELF, "marionette.port": port}
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
        Path(profile, "user.js").write_text("".join(lines), encoding="utf-8")
        with (
            _running(["firefox-esr", "--marionette", "--no-remote", "--profile", profile]),
            until(lambda: socket.create_connection(("127.0.0.1", port), _PATIENCE_S), "Firefox") as line,
            line.makefile("rb") as stream,
        ):
            receive()
            send("NewSession", {"acceptInsecureCerts": True})
            yield send
