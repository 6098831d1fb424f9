from contextlib import ExitStack, closing

import pytest

from tests.ui.web.phones.handset import Handset
from tests.ui.web.phones.laptop import Laptop
from ui.web.phones import routes
from ui.web.phones.allowance import Rate


@pytest.fixture(autouse=True)
def quicker_than_any_thumb(monkeypatch):
    for rate in ("PLAYER_RATE", "KEYLESS_RATE"):
        monkeypatch.setattr(routes, rate, Rate(10_000, 10_000))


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
