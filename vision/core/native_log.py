"""Keeping the chatter of native libraries off the user's terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def native_log_hidden() -> Iterator[None]:
    """MediaPipe and ALSA write straight to file descriptor 2, and no setting silences all of it."""
    if sys.stderr is None:  # started without a console
        yield
        return
    sys.stderr.flush()
    saved = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
