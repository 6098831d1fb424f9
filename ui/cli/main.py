"""The `throwdown` command. Each command imports its heavy libraries only when it runs."""

import io
import os
import signal
import sys

import typer

from game.errors import Refusal
from ui.cli.calibrate import calibrate
from ui.cli.classify import classify
from ui.cli.console import console
from ui.cli.doctor import doctor
from ui.cli.play import demo, play
from ui.cli.read import read
from ui.cli.record import record
from ui.crash_log import report_crash
from vision.errors import VisionError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(play)
app.command()(demo)
app.command()(classify)
app.command()(read)
app.command()(console)
app.command()(calibrate)
app.command()(doctor)
app.command()(record)


@app.callback()
def _about() -> None:
    """A table assistant for role-playing games that use rock-paper-scissors instead of dice."""


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Being asked to stop is handled like Ctrl-C, so that the camera and the campaign are closed in order.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal cannot encode
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "play")
    try:
        app(arguments, prog_name="throwdown")
    except (Refusal, VisionError) as error:
        sys.exit(str(error))
    except Exception as error:
        sys.exit(report_crash(error))
