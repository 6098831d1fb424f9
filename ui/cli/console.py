"""`throwdown console`."""

import sys
from contextlib import closing

from ui.cli.options import AsJson, CampaignFile


def console(campaign: CampaignFile = None, as_json: AsJson = False) -> None:
    """Play as text, a command a line."""
    from ui.console import Console
    from ui.opening import open_referee

    # A reader of its own, since Python aborts at exit if a thread still waits on sys.stdin.
    source = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    with closing(open_referee(campaign)) as referee:
        Console(referee, as_json=as_json).run(source)
