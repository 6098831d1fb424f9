"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_PORT = 7377  # fixed, since OBS and button decks keep the address
DEFAULT_PHONES_PORT = 7378  # fixed, so that a phone finds the table again after a restart

CampaignFile = Annotated[
    Path | None, typer.Option("--campaign", metavar="FILE", help="Default: the campaign played last.")
]
Restore = Annotated[
    bool, typer.Option("--restore", help="If the campaign is damaged, open its latest good copy.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON lines and nothing else.")]
WithOverlay = Annotated[bool, typer.Option("--overlay", help="Serve the stream overlay to this computer.")]
Port = Annotated[
    int,
    typer.Option(
        "--port", min=0, max=65535, metavar="PORT", help="The overlay's port; 0 takes any free one."
    ),
]
WithPhones = Annotated[
    bool, typer.Option("--phones", help="Serve a page for each phone on the local network.")
]
PhonesHost = Annotated[
    str,
    typer.Option(
        "--phones-host",
        metavar="ADDRESS",
        help="Default: this computer's address on the local network.",
        show_default=False,
    ),
]
PhonesPort = Annotated[
    int,
    typer.Option(
        "--phones-port", min=0, max=65535, metavar="PORT", help="The phones' port; 0 takes any free one."
    ),
]
PhonesHttps = Annotated[
    bool | None,
    typer.Option(
        "--phones-https/--phones-http",
        help="Whether the phones' pages are encrypted. Default: yes, except on loopback.",
        show_default=False,
    ),
]
PublicUrl = Annotated[
    str,
    typer.Option(
        "--public-url",
        metavar="URL",
        help="The address to put in phones' links, for a tunnel.",
        show_default=False,
    ),
]
