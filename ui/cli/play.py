"""`throwdown play` and `throwdown demo`."""

from contextlib import ExitStack
from dataclasses import replace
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
)
from ui.cli.read import parse_beats

_VICTORY_SHOWN_S = 6.0


def play(
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="A camera's number or name, a video file or a URL.")
    ] = None,
    at: Annotated[str | None, typer.Option(metavar="SECONDS", help="A video file's beats: 1.3,3.7")] = None,
    own_count: Annotated[
        bool, typer.Option("--own-count", help="No countdown: read throws by the players' own rhythm.")
    ] = False,
    keyboard: Annotated[bool, typer.Option("--keyboard", help="Play without a camera.")] = False,
    speak: Annotated[bool, typer.Option("--speak", help="Speak, even with no screen reader.")] = False,
    campaign: CampaignFile = None,
    with_overlay: WithOverlay = False,
    port: Port = DEFAULT_PORT,
    restore: Restore = False,
    with_phones: Annotated[
        bool | None,
        typer.Option(
            "--phones/--no-phones",
            help="Serve a page for each phone on the local network. Default: yes, unless a video is played.",
            show_default=False,
        ),
    ] = None,
    phones_host: PhonesHost = "",
    phones_port: PhonesPort = DEFAULT_PHONES_PORT,
    public_url: PublicUrl = "",
    phones_https: PhonesHttps = None,
) -> None:
    """Open the table. This is what `throwdown` alone does."""
    from msgspec import structs

    from game.store.restoring import Restorable
    from ui.host.host import Host
    from ui.host.opening import close_referee, open_referee
    from ui.web.phones.address import Where
    from ui.window import launch
    from ui.window.shell.shell import Leaving
    from vision.capture.source import Source, SourceKind

    where = Where(phones_host, phones_port, public_url, phones_https)
    beats_s = [] if at is None else parse_beats(at)
    named = None if source is None else Source(source)
    if keyboard and named:
        raise Refusal("--keyboard plays without a camera, so it cannot go with --source. Leave one out.")
    if beats_s and not (named and named.kind is SourceKind.FILE):
        raise Refusal("--at gives the beats of a video file. Name the file with --source.")
    if own_count and (keyboard or beats_s):
        raise Refusal("--own-count finds the beats in the picture, so it cannot go with --at or --keyboard.")
    if named:
        named.check()
    with ExitStack() as opened:
        try:
            referee, damage = open_referee(campaign, restoring=restore), None
        except Restorable as restorable:
            referee, damage = open_referee(None, keep=False), restorable
        opened.callback(close_referee, referee)
        devices = opened.enter_context(launch.open_devices())
        if own_count:
            devices.settings = structs.replace(devices.settings, own_count=True)
        camera = launch.room_camera(devices)
        app = opened.enter_context(launch.open_app(devices, Host(referee), camera, beats_s, port))
        if speak:
            devices.speech.mode = "on"
        if damage and launch.offer_to_restore(app, damage) is Leaving.QUIT:
            return
        if with_overlay:
            try:
                app.stream.start()
                print(f"Browser source: {app.stream.address}", flush=True)
            except Refusal as refusal:
                devices.problem = str(refusal)
                typer.echo(refusal, err=True)
        app.phones.where = where
        if with_phones or (with_phones is None and not (named and named.kind is SourceKind.FILE)):
            try:
                print(app.phones.start().door.directions, flush=True)
            except Refusal as refusal:
                devices.problem = str(refusal)
                typer.echo(refusal, err=True)
        if named and named.kind is SourceKind.FILE and (beats_s or devices.settings.own_count):
            launch.play_recording(app, named)
            return
        if named and named.kind is SourceKind.FILE:
            camera.start(named)
        elif not keyboard:
            usual = camera.profile.source()
            camera.start(replace(usual, name=named.name) if named else usual)
        launch.play(app)


def demo(as_json: AsJson = False) -> None:
    """Watch a rendered duel, read from its pixels by the real reader, rules and window."""
    from game.referee.reply import Reply
    from ui.host.json_lines import json_line, write_line
    from ui.window import launch

    def report(reply: Reply) -> None:
        if as_json:
            write_line(json_line(reply))
        else:
            print(reply.text, end="\n\n", flush=True)

    with launch.open_devices(allow_no_display=True) as devices:
        launch.demo(devices, 0.0 if as_json else _VICTORY_SHOWN_S, report)
