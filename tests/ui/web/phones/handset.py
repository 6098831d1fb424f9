"""A page without a browser: a bare WebSocket that keeps every byte that it is sent."""

import itertools
import json
import socket

from tests.ui.web.overlay.serving import PATIENCE_S, UPGRADE

_TABS = itertools.count()


def walk(part):
    yield part
    for child in part.get("children", ()):
        yield from walk(child)


class Line:
    """In place of a socket, for a test that calls the table's side itself."""

    is_open, screen = True, b""

    def send(self, screen):
        self.screen = screen


class Handset:
    def __init__(self, laptop, *keys, code=""):
        self.laptop, self.keys, self.code = laptop, list(keys), code
        self.tab, self.heard, self.screen = f"tab number {next(_TABS):08}", [], None
        self.connect()

    def connect(self):
        self.socket = socket.create_connection(("127.0.0.1", self.laptop.port), PATIENCE_S)
        self._stream = self.socket.makefile("rb")
        headers = {"Host": f"127.0.0.1:{self.laptop.port}", **UPGRADE}
        lines = ["GET /ws HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        self.socket.sendall("\r\n".join(lines).encode())
        assert b" 101 " in self._stream.readline()
        while self._stream.readline().strip():
            pass
        self.send(type="hello", tab=self.tab, keys=self.keys, code=self.code)
        self.look()

    def close(self):
        self._stream.close()
        self.socket.close()

    def send(self, **message):
        data = json.dumps(message).encode()
        size = bytes([0x80 | len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
        self.socket.sendall(b"\x81" + size + bytes(4) + data)

    def read(self):
        """The next message, or None once the socket is closed."""
        try:
            head = self._stream.read(2)
        except ConnectionError:  # it was closed with some of ours unread
            return None
        if len(head) < 2 or head[0] == 0x88:
            return None
        size = int.from_bytes(self._stream.read({126: 2, 127: 8}[head[1]])) if head[1] > 125 else head[1]
        data = self._stream.read(size)
        return data if head[0] == 0x81 else self.read()

    def look(self):
        """Catch up. One ping shows that all we sent was dealt with, and the second that all has come."""
        for _ in range(2):
            self.send(type="ping")
            while (data := self.read()) != b"{}":
                self.heard.append(data)
                self.screen = json.loads(data)
            self.laptop.settle()
        return self.screen

    @property
    def labels(self):
        return [part["name"] for part in walk(self.look()["page"]) if "id" in part]

    @property
    def notice(self):
        return self.look()["notice"]["text"]

    def control(self, label):
        found = [
            part["id"]
            for part in walk(self.look()["page"])
            if part["name"].startswith(label) and "id" in part
        ]
        assert found, (label, self.labels)
        return found[0]

    def press(self, control, text="", number=None):
        self.send(
            type="tap", number=self.screen["taps"] if number is None else number, control=control, text=text
        )

    def tap(self, *labels, text=""):
        for label in labels:
            self.press(label if label in ("back", "home") else self.control(label), text)
            self.look()
        return self.screen
