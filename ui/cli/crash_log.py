"""What is left behind by an error that nobody expected."""

import platform
import traceback
from datetime import UTC, datetime

from ui.host.home import home


def report_crash(error: BaseException) -> str:
    """Append the traceback to the log, and return what to tell the user."""
    from importlib.metadata import version  # slow to import

    path = home() / "errors.log"
    trace = "".join(traceback.format_exception(error))
    head = (
        f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC, Throwdown {version('throwdown')}, {platform.platform()}"
    )
    apology = "Throwdown met an unexpected error and has stopped. Every step shown is saved."
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{head}\n{trace}\n")
    except OSError:
        return f"{trace}\n{apology}"
    return f"{apology} Start it again to carry on, and send {path} with a bug report."
