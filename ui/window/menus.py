"""The pages that all games share: the main menu, games, inputs, campaigns and the stream."""

import itertools
import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from game.core.view import Input, Thrower
from game.core.words import quote
from game.kit.menus import Ask, Do, Item, Menu, Open, Run, Then
from game.kit.ruleset import rulesets
from game.play.computer import Style
from game.play.table import Table
from ui.window import settings_menus
from ui.window.command_bar import CommandBar
from ui.window.settings_menus import ON_OFF, choice

if TYPE_CHECKING:
    from ui.window.app import App

NARRATE = Ask("What happened? It goes in the chronicle", lambda text: Run(f"say {text}"))
_INPUTS: dict[str, str] = {
    Input.HAND: "At the camera",
    Input.KEYS: "Three keys, hidden until the reveal",
    Input.MOUSE: "Left button, wheel, right button",
    Input.GAMEPAD: "Pad left, up, right, or the first three buttons",
    Input.SWITCH: "One, two or three presses",
}
_STYLES = {
    Style.RANDOM: "Any live throw",
    Style.OPTIMAL: "The best chances, without stalling",
    Style.LEARNER: "Learns the rival's habits",
}


def main(app: "App", state: Any) -> Menu:
    ruleset = app.referee.table.ruleset
    own = ruleset.menu(state).items
    labels = {item.label for item in own}
    offers = (item for item in ruleset.offers(state) if item.label not in labels)
    shared = (
        Item("How each player throws", Open(partial(inputs, app)), "Hand, keys, switch or the computer"),
        Item("Add to the story", NARRATE),
        Item("Undo", Run("undo", Then.STAY)),
        Item("Redo", Run("redo", Then.STAY)),
        Item("Log", Run("log 200", Then.STAY), "What has happened"),
        Item("Statistics", Run("stats", Then.STAY), "What each player throws"),
        Item("Change game", Open(partial(games, app)), ruleset.title),
        Item("Campaigns", Open(partial(campaigns, app)), "Open, start or export"),
        camera_item(app),
        Item("Stream overlay", Do(partial(show_stream, app))),
        Item("Access and settings", Open(partial(settings_menus.access, app))),
        Item("Type a command", Do(lambda: app.open(CommandBar(app)))),
        Item("Help and keys", Do(partial(settings_menus.show_help, app))),
        Item("Quit", Do(lambda: pygame.event.post(pygame.Event(pygame.QUIT))), "Every step is saved already"),
    )
    return Menu(ruleset.title, (*offers, *own, *shared))


def camera_item(app: "App") -> Item:
    def set_up() -> None:
        from ui.window.setup.screen import SetupScreen

        app.conductor.cancel()
        app.open(SetupScreen(app))

    return Item("Set up the camera", Do(set_up), "Seats for up to six")


def quick_start(app: "App") -> None:
    """Ready-made characters, thrown for in the ways chosen in the settings."""
    referee, settings = app.referee, app.devices.settings
    for line in referee.table.ruleset.quick_start(referee.table.state):
        referee.run(line)
    me, rival = referee.view.pairings[0]
    if me.input is not Input(settings.my_input):
        referee.run(f"input {quote(me.name)} {settings.my_input}")
    if settings.against_computer != (rival.input is Input.COMPUTER):
        referee.run(
            f"input {quote(rival.name)} {Input.COMPUTER if settings.against_computer else Input.HAND}"
        )


def games(app: "App", state: object) -> Menu:
    def ready_made(name: str) -> None:
        app.referee.run(f"game {name}")
        quick_start(app)

    items = []
    for name, ruleset in sorted(rulesets().items(), reverse=True):
        items.append(Item(ruleset.title, Run(f"game {name}"), "With your own characters"))
        items.append(
            Item(f"{ruleset.title}: quick start", Do(partial(ready_made, name), Then.CLOSE), "Ready-made")
        )
    return Menu("Games", tuple(items), ("Each game keeps its own characters, so changing loses nothing.",))


def inputs(app: "App", state: object) -> Menu:
    table = app.referee.table
    names = {**table.throwers(), **app.referee.view.characters}
    items = (Item(name, Open(partial(_input_of, app, name)), _way_of(table, name)) for name in names)
    return Menu("How each player throws", tuple(items))


def _way_of(table: Table, name: str) -> str:
    """As the `input` command writes it."""
    thrower = table.throwers().get(name) or Thrower(name)
    method = table.input_of(thrower)
    return f"{method} {table.style_of(thrower)}" if method is Input.COMPUTER else method


def _input_of(app: "App", name: str, state: object) -> Menu:
    now_words = _way_of(app.referee.table, name)
    ways = {**_INPUTS, **{f"{Input.COMPUTER} {style}": detail for style, detail in _STYLES.items()}}
    items = (
        Item(
            way.capitalize().replace(" ", ": "),
            Run(f"input {quote(name)} {way}"),
            detail,
            way == now_words,
            str(key),
        )
        for key, (way, detail) in enumerate(ways.items(), 1)
    )
    return Menu(f"{name} throws by", tuple(items))


def campaigns(app: "App", state: object) -> Menu:
    campaign, shelf = app.referee.campaign, app.referee.shelf

    def export(label: str, which: str, suffix: str) -> Item:
        def run(name: str) -> Run:
            return Run(f"export {which} {quote(name)}", Then.STAY)

        names = (f"~/{campaign.name}{f' {n}' * (n > 1)}{suffix}" for n in itertools.count(1))
        unused = next(name for name in names if not os.path.lexists(Path(name).expanduser()))
        return Item(label, Ask("Write to this file", run, unused))

    items = (
        Item("Start a new campaign", Ask("Its name", lambda name: Run(f"campaign new {quote(name)}"))),
        *(
            Item(name, Run(f"campaign open {quote(name)}"), ticked=shelf.path(name) == campaign.path)
            for name in shelf.names()
        ),
        export("Export this night as Markdown", "", ".md"),
        export("Export this night as JSON", "", ".json"),
        export("Export every night as Markdown", "all", " (all).md"),
    )
    return Menu("Campaigns", items)


def show_stream(app: "App") -> None:
    app.attempt(app.stream.start)
    app.show(partial(_stream, app))


def _stream(app: "App", state: object) -> Menu:
    def copy(label: str, text: str, detail: str) -> Item:
        def effect() -> None:
            pygame.scrap.put_text(text)
            app.tell("Copied.")

        return Item(label, Do(effect), detail)

    chroma = choice(app, "Chroma key", "chroma", ON_OFF, "A green table, for window capture")
    overlay = app.stream.overlay
    if overlay is None:
        return Menu("Stream overlay", (Item("Start the overlay", Do(app.stream.start)), chroma))
    items = (
        copy("Copy the address", overlay.address, "Paste it into an OBS browser source"),
        copy("Copy the local page's path", str(overlay.local_page), "Use it if OBS may start first"),
        copy(
            "Copy the path of the button links",
            str(overlay.links_file),
            "It holds the token: keep it off stream",
        ),
        choice(app, "Camera feed for OBS", "camera_feed", ON_OFF, "The clean picture"),
        chroma,
        Item("Stop the overlay", Do(app.stream.close)),
    )
    return Menu("Stream overlay", items, (overlay.address,))
