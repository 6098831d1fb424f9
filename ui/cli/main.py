"""The `throwdown` command. Each command imports its heavy libraries only when it runs."""

import importlib
import io
import os
import signal
import sys

import typer

from game.core.errors import Refusal
from ui.cli.crash_log import report_crash
from vision.core.errors import VisionError

_ABOUT = "A table assistant for role-playing games that use rock-paper-scissors instead of dice."
_MODULES = {
    "play": "play", "demo": "play", "console": "console", "calibrate": "calibrate", "doctor": "doctor",
    "classify": "classify", "read": "read", "record": "record",
}  # fmt: skip


def command_line(wanted: str = "") -> typer.Typer:
    """With only the wanted command in it, if there is one by that name, so that it starts sooner."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help=_ABOUT)(lambda: None)
    for name in [wanted] if wanted in _MODULES else _MODULES:
        app.command()(getattr(importlib.import_module(f"ui.cli.{_MODULES[name]}"), name))
    return app


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Being asked to stop is handled like Ctrl-C, so that the camera and the campaign are closed in order.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal cannot encode
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "play")
    try:
        command_line(arguments[0])(arguments, prog_name="throwdown")
    except (Refusal, VisionError) as error:
        sys.exit(str(error))
    except Exception as error:
        sys.exit(report_crash(error))
