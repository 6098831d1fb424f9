import shutil
import socket

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.ui.web.overlay.serving import PATIENCE_S
from ui.web import answers, inbox, serving
from ui.web.overlay import onlookers

_DEADLINES = (
    (answers, "BODY_WAIT_S"),
    (inbox, "GAME_WAIT_S"),
    (serving, "_CLOSE_WAIT_S"),
    (onlookers, "_PING_EVERY_S"),
)
_FLAGS = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
expect.set_options(timeout=PATIENCE_S * 1000)


@pytest.fixture(autouse=True)
def unhurried_servers(monkeypatch):
    """A busy machine must not meet a deadline. The test of one shortens it."""
    for module, name in _DEADLINES:
        monkeypatch.setattr(module, name, 2 * PATIENCE_S)


@pytest.fixture
def port():
    """One to serve on, and again after a restart. Bound but not listening, it is given to nobody else."""
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("", 0))
        yield reserved.getsockname()[1]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        pytest.skip("Chromium is not installed, so no page can be opened")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)
