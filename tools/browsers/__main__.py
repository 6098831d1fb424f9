"""Joins and plays from a real browser, over HTTPS, against the real console, through a restart.

Run `xvfb-run python -m tools.browsers webkit FOLDER`, or `firefox`. It needs Debian's webkit2gtk-driver or
firefox-esr, and leaves its screenshots in FOLDER. The browser is told to accept the certificate.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import typer
from PIL import ImageGrab

from tools.browsers import drivers
from tools.browsers.drivers import Send, until

Type = Callable[[str], dict[str, Any]]
_LOOK_S = 0.6  # between taps, as a person takes
_AIM = """const wanted = (each) => each.offsetParent && each.innerText.trim().startsWith(arguments[0]);
    const button = [...document.querySelectorAll("button")].find(wanted);
    const box = () => button.getBoundingClientRect();
    if (!button) return null;
    if (button.closest("main")) scrollBy(0, box().top - innerHeight / 3);
    return [box().x + box().width / 2, box().y + box().height / 2].map(Math.round);"""


class Guest:
    def __init__(self, send: Send, pictures: Path) -> None:
        self._send, self._pictures = send, pictures
        send("SetWindowRect", {"width": 450, "height": 760})

    def go(self, address: str) -> None:
        self._send("Navigate", {"url": address})

    def ask(self, script: str, *arguments: object) -> Any:
        return self._send("ExecuteScript", {"script": script, "args": arguments})

    def sees(self, text: str) -> None:
        until(lambda: text in self.ask("return document.body?.innerText ?? ''"), text)

    def aim(self, label: str) -> list[int]:
        return list(until(lambda: self.ask(_AIM, label), label))

    def tap(self, label: str) -> None:
        time.sleep(_LOOK_S)
        x, y = self.aim(label)
        moves = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        self._send("PerformActions", {"actions": [{"type": "pointer", "id": "thumb", "actions": moves}]})

    def photograph(self, name: str) -> None:
        time.sleep(_LOOK_S)
        ImageGrab.grab().save(self._pictures.with_name(f"{self._pictures.name}-{name}.png"))


@contextmanager
def _table(home: str, port: int) -> Iterator[Type]:
    flags = ("--json", "--phones", "--phones-https", "--phones-host", "127.0.0.1", "--phones-port", str(port))
    with subprocess.Popen(
        [sys.executable, "-m", "ui", "console", *flags],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"THROWDOWN_HOME": home},
    ) as console:

        def type_in(line: str) -> dict[str, Any]:
            assert console.stdin
            assert console.stdout
            console.stdin.write(f"{line}\n".encode())
            console.stdin.flush()
            return dict(json.loads(console.stdout.readline()))

        yield type_in


def _join_and_throw(guest: Guest, table: Type, port: int) -> None:
    for line in ("game diceless", "hero Garth premade fighter", "adventure start", "act Garth difficulty 3"):
        table(line)
    guest.go(f"http://127.0.0.1:{port}/#{re.findall('code ([A-Z]{4})', table('lobby')['text'])[0]}")
    guest.tap("Garth")
    guest.sees("Waiting for the GM")
    table("admit 1")
    guest.tap("Tall")
    guest.sees("Tall +1")
    top = "return document.querySelector('[aria-checked=true].box:first-child').getBoundingClientRect().top"
    before = guest.ask(top)
    table("say The wind rises.")
    guest.sees("The wind rises.")
    assert abs(guest.ask(top) - before) < 1, "the page moved"
    guest.tap("Paper")
    guest.sees("Locked in")
    guest.photograph("ticks")
    guest.sees(table("throw rock")["state"]["result"]["headline"])
    guest.photograph("result")
    guest.tap("More")
    guest.tap("The rules")
    guest.sees("Home")
    guest.ask("history.back()")
    guest.sees("Leave the table")


def main(browser: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    port = drivers.free_port()
    with (
        tempfile.TemporaryDirectory() as home,
        {"webkit": drivers.webkit, "firefox": drivers.firefox}[browser]() as send,
    ):
        guest = Guest(send, folder / browser)
        with _table(home, port) as table:
            _join_and_throw(guest, table, port)
        guest.sees("Offline")
        with _table(home, port) as table:
            table("act Garth difficulty 1")
            guest.sees("Your throw")
            link = table("invite gm")["link"]
            guest.go(link)
            guest.tap("Undo")
            guest.sees("Undone")
            guest.photograph("gm")
            guest.go(link.replace("/#", "/editor/#"))
            guest.sees("dventure")
            guest.photograph("editor")
    print(f"{browser}: joined, ticked, threw, came back after a restart, and opened the GM's pages.")


if __name__ == "__main__":
    typer.run(main)
