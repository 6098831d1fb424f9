"""The way on from a damaged campaign: its latest good copy becomes a campaign of its own."""

from contextlib import closing, suppress
from pathlib import Path

from game.core.errors import Refusal
from game.store.campaign import Campaign
from game.store.copies import Copies
from game.store.database import CampaignFile, Damaged, continues, explained, value
from game.store.keeper import new_file, whereabouts
from game.store.shelf import Shelf, tagged


class Restorable(Refusal):
    """A damaged campaign that has a good copy. A surface with buttons shows only the `finding`."""

    def __init__(self, path: Path, day: str, steps: int, cure: str) -> None:
        count = "1 step" if steps == 1 else f"{steps} steps"
        self.path = path
        self.finding = (
            f"{path.name} is damaged, and was left as it is. There is a good copy from {day}, with {count}."
        )
        super().__init__(f"{self.finding} {cure}")


def open_campaign(path: Path, shelf: Shelf, cure: str) -> Campaign:
    """`cure` says how to take up the offer of a copy."""
    try:
        return Campaign(path, shelf)
    except Damaged as damage:
        with Copies(shelf.copies_of(path)).latest() as copy:
            if not copy:
                raise
            steps = value(copy.db, "SELECT number FROM head")
            raise Restorable(path, copy.path.stem, steps, cure) from damage


def restore(path: Path, shelf: Shelf) -> Campaign:
    """The damaged file is untouched, so it may be met again: the campaign restored before then carries on."""
    with Copies(shelf.copies_of(path)).latest() as copy, explained(path.name):
        if not copy:
            raise Refusal(f"There is no good copy of {path.name} on this computer. Open another campaign.")
        for target in tagged(path, "restored"):
            if not target.exists():
                with closing(new_file(path, "restored", copy.db, shelf)) as made:
                    target = made.path
                break
            with suppress(Damaged), closing(CampaignFile(target)) as earlier, explained(target.name):
                if continues(earlier.db, copy.db):
                    break
    campaign = Campaign(target, shelf)
    campaign.notices.append(f"Play goes on in the restored copy, {whereabouts(target, path)}.")
    return campaign
