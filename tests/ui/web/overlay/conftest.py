from contextlib import ExitStack, closing

import pytest

from tests.game.playing import playing
from tests.ui.web.overlay.serving import DUEL
from ui.web.overlay.overlay import Overlay


@pytest.fixture
def serve():
    with ExitStack() as opened:
        yield lambda referee, port=0: opened.enter_context(closing(Overlay(referee, port)))


@pytest.fixture
def referee():
    return playing(*DUEL)


@pytest.fixture
def overlay(serve, referee):
    return serve(referee)
