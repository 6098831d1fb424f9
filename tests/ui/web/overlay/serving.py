"""An overlay over a referee in memory. The test's own thread plays the window, and pumps while it waits."""

import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

PATIENCE_S = 60  # it only turns a hang into a failure
DUEL = ("genre western", 'hero "Lucky Larry" 2/2/1', "foe Bandit 1/1/1", 'conflict "Lucky Larry" vs Bandit')
ACTION = (
    "game diceless",
    "hero Garth premade fighter",
    "adventure start",
    "act Garth difficulty 2 with Tall",
)
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def until(condition, meanwhile=lambda: None, patience_s=PATIENCE_S):
    deadline_s = time.perf_counter() + patience_s
    while not (found := condition()):
        assert time.perf_counter() < deadline_s, "waited in vain"
        meanwhile()
        time.sleep(0.002)
    return found


def token_of(overlay):
    return json.loads((overlay.folder / "token.json").read_text(encoding="utf-8"))["token"]


def bearer(overlay):
    return {"Authorization": f"Bearer {token_of(overlay)}"}


def fetch(port, path, headers=None, body=None, method=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)
    try:
        connection.request(method or ("GET" if body is None else "POST"), path, body, headers or {})
        response = connection.getresponse()
        endless = "multipart" in response.getheader("Content-Type", "")
        return Answer(response.status, response.headers, b"" if endless else response.read())
    finally:
        connection.close()


def ask(overlay, path, headers=None, body=None, method=None):
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(fetch, overlay.port, path, headers, body, method)
        until(future.done, overlay.pump)
        return future.result()


def command(overlay, line):
    return ask(overlay, "/command", bearer(overlay), line.encode() if isinstance(line, str) else line)


def press(overlay, button):
    return ask(overlay, f"/do/{button}?token={token_of(overlay)}")
