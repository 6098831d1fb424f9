"""A progress bar for long commands, kept out of the way of what they print."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], total: int | None, label: str, *, hidden: bool) -> Iterator[Item]:
    if hidden or not sys.stderr.isatty():
        yield from items
        return

    from rich.console import Console
    from rich.progress import Progress

    # Lines bound for the same terminal must scroll above the bar; those bound for a file must reach it.
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(items, total, description=label)
