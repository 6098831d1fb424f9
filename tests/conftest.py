import logging
import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # as the command line does
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("THROWDOWN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def faults():
    """The referee turns a bug into a refusal, which must not pass for a right one. A test that wants a fault
    takes it from this list."""
    handler, logged = logging.Handler(), []
    handler.emit = logged.append
    logging.getLogger("throwdown").addHandler(handler)
    yield logged
    logging.getLogger("throwdown").removeHandler(handler)
    if logged:
        raise logged[0].exc_info[1]


@pytest.fixture(scope="session")
def samples():
    return ROOT / "sample_videos"


@pytest.fixture(scope="session")
def real_hands():
    folder = ROOT.parent / "shared" / "hands"
    if not folder.is_dir():
        pytest.skip("other people's recordings are not part of the project, and ../shared/hands is absent")
    return folder
