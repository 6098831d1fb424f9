"""What every child process does first."""

import multiprocessing
import os
import signal
import threading


def settle_in() -> None:
    """Leave Ctrl-C and the terminal to the parent, and die with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if not os.environ.get("THROWDOWN_DEBUG"):
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)
        os.dup2(nowhere, 2)
    # Without this, Windows' Media Foundation can take 20 s to open a camera.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
