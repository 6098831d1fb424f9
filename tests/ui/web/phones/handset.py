"""A page without a browser: bare requests, and every screen that they are sent."""

import itertools
import json
from contextlib import suppress

from tests.ui.web.overlay.serving import fetch

_TABS = itertools.count()


def walk(part):
    yield part
    for child in part.get("children", ()):
        yield from walk(child)


class Line:
    """In place of a polled line, for a test that calls the table's side itself."""

    is_open, screen = True, b""

    def send(self, screen):
        self.screen = screen


class Handset:
    def __init__(self, laptop, *keys, code="", browser=""):
        self.laptop, self.keys, self.code, self.browser = laptop, list(keys), code, browser
        self.tab, self.heard, self.screen = f"tab number {next(_TABS):08}", [], None
        self.connect()

    def connect(self):
        self.token, self.seen = "", "0"
        hello = {"tab": self.tab, "keys": self.keys, "code": self.code, "browser": self.browser}
        self.token = self.ask("/line", hello).json["line"]
        self.look()

    def close(self):
        with suppress(OSError):
            self.ask("/line", method="DELETE")

    def ask(self, path, message=None, method=None):
        body = None if message is None else json.dumps(message).encode()
        return fetch(self.laptop.port, path, {"Line": self.token}, body, method)

    def look(self):
        """Catch up. A screen's number counts all that were sent, so it is part of what is heard."""
        self.laptop.settle()
        answer = self.ask("/line")
        if answer.headers["Screen"] != self.seen:
            self.seen, self.screen = answer.headers["Screen"], answer.json
            self.heard.append(self.seen.encode() + answer.body)
        return self.screen

    @property
    def labels(self):
        return [part["name"] for part in walk(self.look()["page"]) if "id" in part]

    @property
    def shapes(self):
        return [part["name"] for part in walk(self.look()["page"]) if "gesture" in part]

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
        number = self.screen["taps"] if number is None else number
        assert self.ask("/line/tap", {"number": number, "control": control, "text": text}).status == 204

    def tap(self, *labels, text=""):
        for label in labels:
            self.press(label if label in ("back", "home") else self.control(label), text)
            self.look()
        return self.screen
