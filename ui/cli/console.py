"""`throwdown console`."""

import sys
from contextlib import ExitStack, closing
from typing import Annotated

import typer

from game.core.errors import Refusal
from ui.cli.options import (
    DEFAULT_PHONES_PORT,
    DEFAULT_PORT,
    AsJson,
    CampaignFile,
    PhonesHost,
    PhonesHttps,
    PhonesPort,
    Port,
    PublicUrl,
    Restore,
    WithOverlay,
    WithPhones,
)


def console(
    campaign: CampaignFile = None,
    as_json: AsJson = False,
    with_overlay: WithOverlay = False,
    port: Port = DEFAULT_PORT,
    restore: Restore = False,
    with_phones: WithPhones = False,
    phones_host: PhonesHost = "",
    phones_port: PhonesPort = DEFAULT_PHONES_PORT,
    public_url: PublicUrl = "",
    encoding: Annotated[str, typer.Option(help="The code page of a script that is not Unicode.")] = "",
    phones_https: PhonesHttps = None,
) -> None:
    """Play as text, a command a line."""
    from game.kit.decoding import decode
    from game.store.restoring import Restorable
    from ui.console import Console
    from ui.host.host import Host
    from ui.host.opening import close_referee, open_referee
    from ui.web.phones.address import Where
    from ui.web.phones.service import PhoneService

    decode(b"    ", encoding=encoding)  # an unknown name is refused before a campaign is opened
    where = Where(phones_host, phones_port, public_url, phones_https)
    # A reader of its own, since Python aborts at exit if a thread still waits on sys.stdin.
    source = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    with ExitStack() as opened:
        try:
            referee = open_referee(campaign, restoring=restore)
        except Restorable as damage:
            if as_json or not source.isatty():  # a script's first line is no answer
                raise
            typer.confirm(f"{damage.finding} Play on in that copy?", default=True, abort=True)
            referee = open_referee(campaign, restoring=True)
        opened.callback(close_referee, referee)
        host = Host(referee)
        if with_overlay:
            from ui.web.overlay.overlay import Overlay

            try:
                overlay = opened.enter_context(closing(Overlay(referee, port)))
            except Refusal as refusal:
                print(refusal, file=sys.stderr)
            else:
                host.chores.append(overlay.pump)
                print(f"Browser source: {overlay.address}", file=sys.stderr)
                if overlay.hidden:
                    print("It is still hidden. The overlay-show link brings it back.", file=sys.stderr)
                print(f"Set-up page: {overlay.setup_address}", file=sys.stderr)
                print(f"Or, as a local file that waits for Throwdown: {overlay.local_page}", file=sys.stderr)
                print(f"Token and button links (keep off stream): {overlay.links_file}", file=sys.stderr)
        phones = opened.enter_context(closing(PhoneService(host, _tell_of_a_guest)))
        phones.where = where
        if with_phones:
            from ui.web.cameras.routes import browser_cameras

            phones.extensions.append(opened.enter_context(browser_cameras(host)))
            try:
                print(phones.start().door.directions, "Or type invite and a name.", file=sys.stderr)
            except Refusal as refusal:
                print(refusal, file=sys.stderr)
        Console(host, as_json=as_json).run(source, encoding)


def _tell_of_a_guest(news: str) -> None:
    print(news, "Type admit or refuse, and their number.", file=sys.stderr, flush=True)
