"""Nothing in the clear: the certificate, the welcome page, and which address gets which."""

import http.client
import json
import socket
import ssl
import sys
from contextlib import closing, suppress
from datetime import timedelta

import pytest
from playwright.sync_api import Error, expect

from tests.ui.web.overlay.serving import PATIENCE_S, fetch, until
from tests.ui.web.phones.browsing import new_context
from tests.ui.web.phones.laptop import DUEL
from tests.ui.web.tabs import new_tab
from ui.web.phones import connections
from ui.web.phones.address import Reach, Where

if sys.platform == "win32":  # Wine 8 lacks bcryptprimitives.dll, without which it does not load
    pytest.importorskip("cryptography.x509", exc_type=ImportError)

from cryptography import x509

from ui.web.phones import certificate
from ui.web.phones.certificate import certificate_file, tls_for

COUNT_WAKE_LOCKS = """{
    window.wakeLocks = 0;
    if (navigator.wakeLock) navigator.wakeLock.request = async () => ++window.wakeLocks && new EventTarget();
}"""


def me_over_tls(port, key):
    """It trusts the stored certificate alone, and checks the name in it."""
    context = ssl.create_default_context(cafile=certificate_file())
    with closing(http.client.HTTPSConnection("127.0.0.1", port, timeout=PATIENCE_S, context=context)) as line:
        line.request("GET", "/me", headers={"Authorization": f"Bearer {key}"})
        return json.load(line.getresponse())


@pytest.mark.parametrize(
    ("host", "said", "address"),
    [
        ("10.0.0.7", None, "https://10.0.0.7:7378"),
        ("10.0.0.7", False, "http://10.0.0.7:7378"),
        ("fd00::7", None, "https://[fd00::7]:7378"),
        ("127.0.0.1", None, "http://127.0.0.1:7378"),
        ("127.0.0.1", True, "https://127.0.0.1:7378"),
    ],
)
def test_https_is_the_default_on_any_address_but_loopback(host, said, address):
    reach = Reach(Where(https=said), host, 7378)
    assert (reach.address, reach.welcome) == (address, address.replace("https", "http"))


def test_a_key_works_over_tls_and_on_no_route_in_the_clear(serve):
    laptop = serve(*DUEL, https=True)
    link, _, key = laptop.run("invite gm").link.partition("#")
    assert link == f"https://127.0.0.1:{laptop.port}/"
    assert me_over_tls(laptop.port, key)["role"] == "gm"
    hello = json.dumps({"tab": "x" * 16, "keys": [key]}).encode()
    asked = (("/me", None), ("/command", b"end"), ("/line", hello), ("/page/phone.js", None), ("/", b"x"))
    assert {laptop.ask(key, path, body).status for path, body in asked} == {403}
    assert laptop.view.pairings


@pytest.mark.parametrize("said", [b"", b"\x16\x03"])
def test_a_caller_who_falls_silent_before_or_in_the_handshake_is_dropped(serve, monkeypatch, said):
    monkeypatch.setattr(connections, "_SWEEP_EVERY_S", 0.01)
    laptop = serve(*DUEL, https=True)
    with (
        monkeypatch.context() as hurried,
        socket.socket() as caller,
        suppress(ConnectionError),
    ):
        hurried.setattr(connections, "IDLE_S", 0.1)
        caller.settimeout(PATIENCE_S)
        caller.connect(("127.0.0.1", laptop.port))
        caller.sendall(said)
        assert caller.recv(1) == b""
    assert me_over_tls(laptop.port, laptop.run("invite gm").link.partition("#")[2])["role"] == "gm"


def test_the_welcome_page_is_the_same_for_every_table(serve):
    first, second = serve(*DUEL, https=True), serve(https=True)
    assert first.door.lobby_link == f"http://127.0.0.1:{first.port}/#{first.door.lobby.code}"
    assert b"One warning" in fetch(first.port, "/").body == fetch(second.port, "/").body


def test_on_a_network_this_computers_own_browser_has_a_plain_address_on_loopback(serve, monkeypatch):
    monkeypatch.setattr(connections, "is_one_networks", lambda host: True)
    try:
        laptop = serve(*DUEL, host="127.0.0.2", https=True)
    except connections.Refusal:
        pytest.skip("This system has only one loopback address")
    link, _, key = laptop.door.link_here(laptop.run("invite gm").link).partition("#")
    assert link == f"http://127.0.0.1:{laptop.port}/"
    assert laptop.ask(key, "/me").json["role"] == "gm"


def test_the_certificate_is_one_that_apple_takes_and_is_kept_until_it_will_not_do(monkeypatch):
    def stored_after(*hosts):
        tls_for(hosts)
        return x509.load_pem_x509_certificate(certificate_file().read_bytes())

    first = stored_after("10.0.0.7")
    assert first.not_valid_after_utc - first.not_valid_before_utc <= timedelta(days=825)
    assert first.signature_hash_algorithm.name == "sha256"
    (usage,) = first.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert usage == x509.ExtendedKeyUsageOID.SERVER_AUTH
    assert stored_after("10.0.0.7") == first
    assert first != (both := stored_after("192.168.1.5")) == stored_after("10.0.0.7")
    certificate_file().write_bytes(certificate_file().read_bytes()[100:])
    assert (mended := stored_after("10.0.0.7")) != both
    monkeypatch.setattr(certificate, "_MARGIN", timedelta(days=821))
    assert stored_after("10.0.0.7") != mended


def test_a_guest_scans_passes_the_warning_once_and_their_screen_stays_awake(serve, browser):
    laptop = serve(*DUEL, https=True)
    with new_context(browser) as context, new_tab(context) as page:
        page.add_init_script(COUNT_WAKE_LOCKS)
        page.goto(laptop.door.lobby_link)
        expect(page.locator("section:visible")).to_contain_text("Advanced")
        with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
            page.goto(page.get_by_role("link", name="Go to the table").get_attribute("href"))
        page.click("#details-button")
        page.click("#proceed-link")
        page.get_by_role("button", name="Ada").dispatch_event("click")
        until(lambda: laptop.news)
        laptop.run("admit 1")
        expect(page.locator("h1")).to_have_text("Ada")
        assert page.evaluate("wakeLocks") == 1
        page.goto(laptop.door.lobby_link, wait_until="commit")
        expect(page.locator("h1")).to_have_text("Ada")
