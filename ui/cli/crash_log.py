"""What is left behind by an error that nobody expected."""

import logging
import platform
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from ui.host.home import home


class FaultLog(logging.Handler):
    """For faults that cost one step and no more."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            _append(self.format(record) + "\n")


def report_crash(error: BaseException) -> str:
    """Append the traceback to the log, and return what to tell the user."""
    trace = "".join(traceback.format_exception(error))
    apology = "Throwdown met an unexpected error and has stopped. Every step shown is saved."
    try:
        return f"{apology} Start it again to carry on, and send {_append(trace)} with a bug report."
    except OSError:
        return f"{trace}\n{apology}"


def _append(trace: str) -> Path:
    from importlib.metadata import version  # slow to import

    path, now = home() / "errors.log", datetime.now(UTC)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8", errors="replace") as log:
        log.write(f"{now:%Y-%m-%d %H:%M:%S} UTC, Throwdown {version('throwdown')}, {platform.platform()}\n")
        log.write(f"{trace}\n")
    return path
