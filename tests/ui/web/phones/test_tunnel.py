"""A guest far away, through a stand-in for cloudflared on loopback."""

import os
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from game.core.errors import Refusal
from tests.conftest import ROOT
from tests.ui.web.overlay.serving import until
from tests.ui.web.phones.browsing import Phone, new_context
from tests.ui.web.phones.laptop import DUEL

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The stand-in is started by a shell script")


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    """The only folder in which programs are looked for, so that a real cloudflared is never started."""
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    return folder


@pytest.fixture
def installed(programs):
    stand_in = Path(__file__).with_name("cloudflared.py")
    script = f'#!/bin/sh\nPYTHONPATH="{ROOT}" exec "{sys.executable}" "{stand_in}" "$@"\n'
    (programs / "cloudflared").write_text(script, encoding="utf-8")
    (programs / "cloudflared").chmod(0o700)


def test_without_cloudflared_the_gm_is_told_how_to_get_it(serve, phone):
    laptop = serve(*DUEL)
    gm = phone(laptop, "gm")
    assert "brew install cloudflared" in str(gm.tap("Phones", "Invite someone far away")["page"])
    assert gm.labels == ["Not now"]
    with pytest.raises(Refusal, match="not installed"):
        laptop.run("tunnel start")


def test_a_player_cannot_open_a_tunnel(serve, installed):
    laptop = serve(*DUEL)
    assert laptop.command(laptop.invite("Ada"), "tunnel start").status == 403


def test_a_guest_far_away_joins_and_throws_while_the_room_keeps_its_address(
    browser, serve, phone, opened, installed
):
    laptop = serve(*DUEL)
    gm, in_the_room = phone(laptop, "gm"), laptop.door.lobby_link
    assert "Cloudflare can read" in str(gm.tap("Phones", "Invite someone far away")["page"])
    assert not laptop.door.tunnel.is_running
    gm.tap("Open the tunnel")
    until(lambda: "Get the link" in gm.labels)
    link = gm.tap("Get the link")["page"]["children"][0]["link"]
    assert laptop.door.lobby_link == in_the_room != link
    assert laptop.run("tunnel invite Bo").link.partition("#")[0] == link.partition("#")[0]
    with (
        new_context(browser, ignore_https_errors=True) as context,
        Phone(browser, laptop, link, context=context) as guest,
    ):
        guest.tap("Ada")
        laptop.run("admit 1")
        guest.shows("Your throw")
        guest.tap("Cool")
        laptop.run("throw rock")
        guest.shows("Ada beats Ogre")
        laptop.run("tunnel stop")
        guest.shows("Offline")
    far = urlsplit(link)
    assert laptop.ask(gm.keys[0], "/me", Host=far.netloc).status == 403
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", far.port))


def test_a_tunnel_that_fails_says_why_and_can_be_opened_again(serve, installed, monkeypatch):
    monkeypatch.setenv("STAND_IN_FAILS", "failed to request quick Tunnel")
    laptop = serve(*DUEL)
    laptop.run("tunnel start")
    assert "cloudflared said: failed to request quick Tunnel" in until(lambda: laptop.news)[0]
    with pytest.raises(Refusal, match="did not open"):
        laptop.run("tunnel invite Ada")
    assert "opening" in laptop.run("tunnel start").text
