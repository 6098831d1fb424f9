"""The `throwdown` command. Each command imports its heavy libraries only when it runs."""

import sys

import typer

from game.errors import Refusal
from ui.cli.classify import classify
from ui.cli.console import console
from ui.cli.read import read
from vision.errors import VisionError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(classify)
app.command()(read)
app.command()(console)


def main() -> None:
    try:
        app()
    except (Refusal, VisionError) as error:
        sys.exit(str(error))
