"""Listing campaigns, and going from one to another."""

from dataclasses import dataclass
from pathlib import Path

from game.core.words import quote
from game.kit.files import Files
from game.referee import intents as do
from game.referee.ledger import Ledger
from game.referee.reply import Reply
from game.store.campaign import Campaign
from game.store.restoring import open_campaign, restore
from game.store.shelf import Shelf


@dataclass(frozen=True)
class CampaignInfo:
    """What a surface may know of the open campaign."""

    id: str  # it never changes, whatever the file is called and wherever it goes
    name: str
    path: Path | None
    steps: int  # played, and not undone
    was_upgraded: bool  # from a format that had no id


def known(campaign: Campaign, shelf: Shelf) -> dict[str, Path]:
    """Those on the shelf, and wherever the open one is, it and the histories that were kept beside it."""
    found = {name: shelf.path(name) for name in shelf.names()}
    near = Shelf(campaign.path.parent) if campaign.path else shelf
    stem = campaign.name.partition(" (")[0]
    return found | {n: near.path(n) for n in near.names() if n not in found and n.partition(" (")[0] == stem}


def carry_out(
    ledger: Ledger, shelf: Shelf, wish: do.ListCampaigns | do.OpenCampaign | do.RestoreCampaign, files: Files
) -> Reply:
    campaign = ledger.campaign
    if isinstance(wish, do.ListCampaigns):
        others = [name for name, path in known(campaign, shelf).items() if not campaign.is_at(path)]
        return ledger.answer("\n".join([f"{campaign.name} (open)", *others]))
    files.require()
    if isinstance(wish, do.RestoreCampaign):
        return ledger.change_to(restore(Path(wish.path), shelf))
    path = (
        shelf.new_path(wish.name)
        if wish.new
        else known(campaign, shelf).get(wish.name, shelf.path(wish.name))
    )
    cure = f"To play on in it, type: campaign restore {quote(path.stem)}"
    return ledger.change_to(campaign if campaign.is_at(path) else open_campaign(path, shelf, cure))
