"""The phones' lobby and invitations, in the window."""

import json
from random import Random

import cv2
import numpy as np
import pytest

from tests.ui.web.phones.handset import Line, walk
from tests.ui.window.driving import DUEL, Window
from ui.web.phones.address import Where
from ui.web.phones.keys import digest_of
from ui.web.phones.messages import Hello, Tap


@pytest.fixture
def window(request, monkeypatch):
    """The keys, the code and the address are fixed, so that the scanner always meets the same picture."""
    random = Random(0)
    monkeypatch.setattr("secrets.choice", random.choice)
    monkeypatch.setattr("secrets.token_bytes", random.randbytes)
    with Window(*DUEL, **getattr(request, "param", {})) as shown:
        shown.app.phones.where = Where("127.0.0.1", public_url="http://127.0.0.1:7378")
        yield shown


def scanned(window):
    picture = np.frombuffer(window.pixels(), np.uint8).reshape(720, 1280, 3)
    return cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]


@pytest.mark.parametrize("window", [{}, {"theme": "day", "text_percent": 200}], indirect=True)
def test_one_key_starts_the_phones_and_shows_a_code_that_scans(window):
    assert window.app.phones.running is None
    window.press("c")
    assert scanned(window) == window.app.phones.running.door.lobby_link
    window.choose("Stop the phones")
    assert window.app.phones.running is None
    assert window.app.at_table


@pytest.mark.parametrize(
    ("line", "at_table"), [("throw rock paper", True), ("rematch", True), ("foe Rat 1/1/1", False)]
)
def test_a_contest_or_a_throw_from_a_phone_takes_the_lobby_off_the_tv(window, line, at_table):
    if line == "rematch":
        window.referee.run("end")
    window.press("c")
    window.app.host.chores.append(lambda: window.referee.run(line))
    window.app.step()
    assert window.app.at_table is at_table


def test_a_guest_is_announced_and_let_in(window):
    window.press("c", "escape")
    phones, line = window.app.phones.running, Line()
    phones.receive(line, Hello("a tab with a long name", code=phones.door.lobby.code))
    window.app.step()
    larry = next(part["id"] for part in walk(json.loads(line.screen)["page"]) if part["name"] == "Larry")
    phones.receive(line, Tap(0, larry))
    assert window.spoken[-1] == "Guest 1 asks to play Larry. Press C for the lobby."
    window.press("c")
    window.press("1")
    assert json.loads(line.screen)["me"]["name"] == "Larry"


def test_an_invitation_is_neither_shown_nor_spoken_until_its_qr_code_is_asked_for(window):
    window.press("c", "escape")
    window.command("invite gm")
    assert not scanned(window)
    page = [(node.name, node.value) for node in window.app.screen.tree.walk()]
    window.choose("Show its QR code")
    key = scanned(window).partition("#")[2]
    assert window.app.phones.running.door.is_gm(digest_of(key))
    assert key not in f"{page}{window.spoken}{window.app.history}"


def test_the_lobby_names_what_keeps_phones_out(window):
    window.app.phones.where = Where("127.0.0.1")
    window.press("c")
    window.choose("Nobody can connect")
    said = " ".join(node.name for node in window.app.screen.page.walk())
    assert all(cause in said for cause in ("firewall", "Guest Wi-Fi", "The wrong", "--public-url"))
