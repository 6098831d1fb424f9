"""The main menu and campaigns."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.core.intents import AT_THE_TABLE
from game.core.nodes import Ask, Node, Open, Run, Then, asked, button, file_button, menu
from game.core.view import Input
from game.core.words import checked_name
from game.pages import shared
from game.pages.shared import group
from game.play.intents import ReadOut
from game.referee.intents import Cancel, Export, OpenCampaign, QuickStart
from ui.window.pages import help_page, lobby, portraits, settings_menus, stream_menu
from ui.window.pages.tonight import tonight_button
from ui.window.screens.command_bar import CommandBar
from ui.window.screens.folded_menu import FoldedMenu
from ui.window.shell.shell import Shell, doing


def show_main(app: Shell) -> None:
    app.open(FoldedMenu(app, partial(_main, app)))


def _main(app: Shell, state: Any) -> Node:
    own = (
        group(
            "Characters",
            button("Read out the table", Run(ReadOut(), Then.STAY), "Who is here, and how they are"),
            button("Portraits", Open(partial(portraits.everyone, app)), "From a file or the camera"),
        ),
        group("Story", lobby.editor_button(app)),
        group("Players", tonight_button(app), camera_button(app), lobby.lobby_button(app)),
        group("History", button("Campaigns", Open(partial(campaigns, app)), "Open, start or export")),
        group(
            "Settings and help",
            button("Access and settings", Open(partial(settings_menus.access, app))),
            doing("Stream overlay", partial(stream_menu.show, app)),
            doing("Help and keys", partial(help_page.show_help, app)),
            doing("Type a command", lambda: app.open(CommandBar(app))),
        ),
    )
    page = shared.main(app.referee, partial(quick_start, app), state, own)
    return replace(page, children=(*page.children, quit_button("Every step is saved already")))


def quit_button(detail: str = "") -> Node:
    return doing("Quit", lambda: pygame.event.post(pygame.Event(pygame.QUIT)), detail)


def camera_button(app: Shell) -> Node:
    return doing("Set up the camera", partial(set_up_camera, app), "Light, practice and own shapes")


def set_up_camera(app: Shell) -> None:
    from ui.window.setup.screen import SetupScreen  # it brings numpy, which a keyboard game does without

    app.referee.submit(AT_THE_TABLE, Cancel())
    app.open(SetupScreen(app))


def quick_start(app: Shell, game: str) -> QuickStart:
    return QuickStart(game, Input(app.devices.settings.my_input), app.devices.settings.against_computer)


def campaigns(app: Shell, state: object) -> Node:
    campaign, known = app.referee.info, app.referee.campaigns()

    def export(label: str, suffix: str, every_night: bool = False) -> Node:
        ask = asked("Write to this file", lambda w: Export(w.path(), every_night), f"{campaign.name}{suffix}")
        return file_button(label, ask, opens=(Path(suffix).suffix or suffix,))

    items = (
        button(
            "Start a new campaign",
            Ask("Its name", lambda name: Run(OpenCampaign(checked_name(name), new=True))),
        ),
        *(button(name, Run(OpenCampaign(name)), ticked=known[name] == campaign.path) for name in known),
        export("Export this night as Markdown", ".md"),
        export("Export this night as JSON", ".json"),
        export("Export every night as Markdown", " (all).md", every_night=True),
    )
    return menu("Campaigns", items)
