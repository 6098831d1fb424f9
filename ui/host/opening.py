"""Opening a campaign with real chance."""

import sys
from pathlib import Path
from random import SystemRandom

from game.referee.referee import Referee
from game.store.campaign import Campaign
from game.store.restoring import Restorable, open_campaign, restore
from game.store.shelf import Shelf
from ui.host.home import home
from ui.looks.keepsake import look_css


def open_referee(path: Path | None, *, keep: bool = True, restoring: bool = False) -> Referee:
    """With no path, the campaign played last; unless `keep`, one that is never saved.

    A damaged one raises Restorable if it has a good copy, and with `restoring` that copy opens instead.
    """
    shelf = Shelf(home() / "campaigns")
    cure = "To play on in it, start again with --restore."
    try:
        campaign = open_campaign(path or shelf.latest(), shelf, cure) if keep else Campaign(None)
    except Restorable as damage:
        if not restoring:
            raise
        campaign = restore(damage.path, shelf)
    referee = Referee(campaign, shelf, SystemRandom())
    referee.look_css = look_css
    return referee


def close_referee(referee: Referee) -> None:
    """A mishap may come to light only now, when no surface is left to tell of it."""
    for notice in referee.close():
        print(notice, file=sys.stderr)
