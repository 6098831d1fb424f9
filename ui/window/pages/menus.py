"""The main menu, campaigns and the stream."""

import itertools
import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.core.intents import AT_THE_TABLE
from game.core.nodes import Ask, Node, Open, Run, Then, asked, button, menu
from game.core.view import Input
from game.core.words import checked_name
from game.play.intents import ReadOut
from game.referee import pages
from game.referee.intents import Cancel, Export, OpenCampaign, QuickStart
from ui.window.pages import help_page, lobby, settings_menus
from ui.window.pages.choices import ON_OFF, choice
from ui.window.screens.command_bar import CommandBar
from ui.window.shell.shell import Shell, doing


def main(app: Shell, state: Any) -> Node:
    page = pages.main(app.referee, partial(quick_start, app), state)
    own = (
        button("Read out the table", Run(ReadOut(), Then.STAY), "Who is here, and how they are"),
        button("Campaigns", Open(partial(campaigns, app)), "Open, start or export"),
        camera_button(app),
        lobby.lobby_button(app),
        doing("Stream overlay", partial(show_stream, app)),
        button("Access and settings", Open(partial(settings_menus.access, app))),
        doing("Type a command", lambda: app.open(CommandBar(app))),
        doing("Help and keys", partial(help_page.show_help, app)),
        quit_button("Every step is saved already"),
    )
    return replace(page, children=(*page.children, *own))


def quit_button(detail: str = "") -> Node:
    return doing("Quit", lambda: pygame.event.post(pygame.Event(pygame.QUIT)), detail)


def camera_button(app: Shell) -> Node:
    return doing("Set up the camera", partial(set_up_camera, app), "Seats for up to six")


def set_up_camera(app: Shell) -> None:
    from ui.window.setup.screen import SetupScreen  # it brings numpy, which a keyboard game does without

    app.referee.submit(AT_THE_TABLE, Cancel())
    app.open(SetupScreen(app))


def quick_start(app: Shell, game: str) -> QuickStart:
    return QuickStart(game, Input(app.devices.settings.my_input), app.devices.settings.against_computer)


def campaigns(app: Shell, state: object) -> Node:
    campaign, shelf = app.referee.campaign, app.referee.ledger.shelf

    def export(label: str, suffix: str, every_night: bool = False) -> Node:
        stems = itertools.chain([campaign.name], (f"{campaign.name} {n}" for n in itertools.count(2)))
        names = (f"~/{stem}{suffix}" for stem in stems)
        unused = next(name for name in names if not os.path.lexists(Path(name).expanduser()))
        return button(
            label, asked("Write to this file", lambda w: Export(w.rest("file name"), every_night), unused)
        )

    items = (
        button(
            "Start a new campaign",
            Ask("Its name", lambda name: Run(OpenCampaign(checked_name(name), new=True))),
        ),
        *(
            button(name, Run(OpenCampaign(name)), ticked=shelf.path(name) == campaign.path)
            for name in shelf.names()
        ),
        export("Export this night as Markdown", ".md"),
        export("Export this night as JSON", ".json"),
        export("Export every night as Markdown", " (all).md", every_night=True),
    )
    return menu("Campaigns", items)


def show_stream(app: Shell) -> None:
    app.attempt(app.stream.start)
    app.show(partial(_stream, app))


def _stream(app: Shell, state: object) -> Node:
    def copy(label: str, text: object, detail: str) -> Node:
        def effect() -> None:
            pygame.scrap.put_text(str(text))
            app.tell("Copied.")

        return doing(label, effect, detail)

    chroma = choice(app, "Chroma key", "chroma", ON_OFF, "A green table, for window capture")
    overlay = app.stream.overlay
    if overlay is None:
        return menu("Stream overlay", (doing("Start the overlay", app.stream.start), chroma))
    items = (
        copy("Copy the address", overlay.address, "Paste it into an OBS browser source"),
        copy("Copy the local page's path", overlay.local_page, "Use it if OBS may start first"),
        copy(
            "Copy the path of the button links", overlay.links_file, "It holds the token: keep it off stream"
        ),
        choice(app, "Camera feed for OBS", "camera_feed", ON_OFF, "The clean picture"),
        chroma,
        doing("Stop the overlay", app.stream.close),
    )
    return menu("Stream overlay", items, [overlay.address])
