"""Opening a campaign with real chance."""

from pathlib import Path
from random import SystemRandom

from game.referee.referee import Referee
from game.store.campaign import Campaign
from game.store.shelf import Shelf
from ui.host.home import home


def open_referee(path: Path | None, *, keep: bool = True) -> Referee:
    """With no path, the campaign played last; unless `keep`, one that is never saved."""
    shelf = Shelf(home() / "campaigns")
    campaign = Campaign((path or shelf.latest()) if keep else None)
    return Referee(campaign, shelf, SystemRandom())
