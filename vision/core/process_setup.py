"""Child processes keep native libraries, with their crashes and their chatter, away from the user."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

_Result = TypeVar("_Result")


def apart(work: Callable[..., _Result], *arguments: object) -> Future[_Result]:
    """Runs one job in a process of its own."""
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=settle_in)
    future = pool.submit(work, *arguments)
    pool.shutdown(wait=False)
    return future


def settle_in() -> None:
    """Leave Ctrl-C and the terminal to the parent, and die with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if not os.environ.get("THROWDOWN_DEBUG"):
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)
        os.dup2(nowhere, 2)
    tune_drivers()
    threading.Thread(target=_die_with_parent, daemon=True).start()


def tune_drivers() -> None:
    """Call before importing OpenCV."""
    # Without this, Windows' Media Foundation can take 20 s to open a camera.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    # V4L2 waits 10 s by default before it admits that a camera has stalled.
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "4")


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
