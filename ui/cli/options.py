"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

CampaignFile = Annotated[
    Path | None, typer.Option("--campaign", metavar="FILE", help="Default: the campaign played last.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON lines and nothing else.")]
