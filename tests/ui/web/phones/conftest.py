from contextlib import ExitStack, closing

import pytest

from tests.ui.web.overlay.serving import PATIENCE_S
from tests.ui.web.phones.browsing import PHONE, Phone, named_address, new_context
from tests.ui.web.phones.handset import Handset
from tests.ui.web.phones.laptop import Laptop
from ui.web.phones import connections, polling, routes
from ui.web.phones.allowance import Rate


@pytest.fixture(autouse=True)
def quicker_than_any_thumb(monkeypatch):
    for rate in ("PLAYER_RATE", "KEYLESS_RATE", "POLL_RATE"):
        monkeypatch.setattr(routes, rate, Rate(10_000, 10_000))


@pytest.fixture(autouse=True)
def unhurried_lines(monkeypatch):
    for module, name in ((connections, "IDLE_S"), (polling, "BETWEEN_POLLS_S"), (polling, "_MESSAGE_WAIT_S")):
        monkeypatch.setattr(module, name, 2 * PATIENCE_S)


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def serve(opened):
    return lambda *lines, **options: opened(Laptop(*lines, **options))


@pytest.fixture
def phone(opened):
    """An invited page, or with no name a guest who has scanned the QR code."""
    return lambda laptop, name="": opened(
        Handset(laptop, laptop.invite(name)) if name else Handset(laptop, code=laptop.door.lobby.code)
    )


@pytest.fixture(scope="module")
def context(browser):
    """Each table has a port, and so a storage, of its own. A blank tab keeps the browser's window open."""
    shared = new_context(browser)
    shared.new_page()
    return shared


@pytest.fixture
def table(serve, opened, browser, context, port):
    def lay(*lines, name="Ada", context=context, size_wh=PHONE):
        laptop = serve(*lines, **named_address(port))
        return laptop, opened(Phone(browser, laptop, laptop.run(f"invite {name}").link, size_wh, context))

    return lay
