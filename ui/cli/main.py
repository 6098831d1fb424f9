"""The `throwdown` command. Each command imports its heavy libraries only when it runs."""

import importlib
import io
import logging
import os
import signal
import sys
import textwrap
from contextlib import suppress

import typer

from game.core.errors import Refusal
from ui.cli.crash_log import FaultLog, report_crash
from vision.core.errors import VisionError
from vision.core.native_libraries import why_unloadable

_ABOUT = "A table assistant for role-playing games that use rock-paper-scissors instead of dice."
_UNSUPPORTED_PYTHON = (
    "Throwdown needs Python 3.11 or 3.12, and this is {}.{}. Install it with the README's command."
)
_FAULT_LOG = FaultLog()
_MODULES = {
    "play": "play", "demo": "play", "console": "console", "calibrate": "calibrate", "doctor": "doctor",
    "classify": "classify", "read": "read", "record": "record", "launcher": "launcher",
}  # fmt: skip


def command_line(wanted: str = "") -> typer.Typer:
    """With only the wanted command in it, if there is one by that name, so that it starts sooner."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help=_ABOUT)(lambda: None)
    for name in [wanted] if wanted in _MODULES else _MODULES:
        app.command()(getattr(importlib.import_module(f"ui.cli.{_MODULES[name]}"), name))
    return app


def main() -> None:
    if sys.version_info >= (3, 13):  # uv installs a wheel whatever its upper bound
        sys.exit(_UNSUPPORTED_PYTHON.format(*sys.version_info))
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Being asked to stop is handled like Ctrl-C, so that the camera and the campaign are closed in order.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    _set_encodings()
    logging.getLogger("throwdown").addHandler(_FAULT_LOG)
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "play")
    try:
        command_line(arguments[0])(arguments, prog_name="throwdown")
    except (Refusal, VisionError) as error:
        sys.exit(str(error))
    except ImportError as error:
        report_crash(error)
        sys.exit(why_unloadable(error))
    except Exception as error:
        sys.exit(report_crash(error))


def main_without_terminal() -> None:
    """What the launcher's icon runs. Nobody would see a printed reason for stopping."""
    try:
        main()
    except SystemExit as stop:
        if isinstance(stop.code, str):
            import pygame

            with suppress(pygame.error):  # no display
                pygame.display.message_box("Throwdown", textwrap.fill(stop.code), message_type="error")
        raise


def _set_encodings() -> None:
    """A pipe or a file gets UTF-8, where Windows would use its code page. A terminal keeps its own."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keep = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if keep else "utf-8", errors="replace")
