"""The streamer's menu."""

import webbrowser
from functools import partial

import pygame

from game.core.nodes import Node, menu
from ui.window.pages.choices import ON_OFF, choice
from ui.window.shell.keys import Key
from ui.window.shell.shell import Shell, doing


def show(app: Shell) -> None:
    app.attempt(app.stream.start)
    app.show(partial(_page, app))


def hide_or_show(app: Shell) -> None:
    overlay = app.stream.overlay
    start = f"The overlay is off. Press {app.devices.keymap.label(Key.OVERLAY)} to start it."
    app.tell(overlay.hide() if overlay else start)


def _page(app: Shell, state: object) -> Node:
    def copy(label: str, text: object, detail: str) -> Node:
        def effect() -> None:
            pygame.scrap.put_text(str(text))
            app.tell("Copied.")

        return doing(label, effect, detail)

    def browse(address: str) -> None:
        app.tell(
            "It is open in your browser." if webbrowser.open(address) else f"Open {address} in a browser."
        )

    chroma = choice(app, "Chroma key", "chroma", ON_OFF, "A green table, for window capture")
    overlay = app.stream.overlay
    if overlay is None:
        return menu("Stream overlay", (doing("Start the overlay", app.stream.start), chroma))
    hide_key = f"{app.devices.keymap.label(Key.HIDE_OVERLAY)} does this at the table"
    items = (
        doing("Open the set-up page", partial(browse, overlay.setup_address), "Layouts, looks and a preview"),
        copy("Copy the address", overlay.address, "Paste it into an OBS browser source"),
        copy("Copy the local page's path", overlay.local_page, "Use it if OBS may start first"),
        copy(
            "Copy the path of the button links", overlay.links_file, "It holds the token: keep it off stream"
        ),
        doing("Hide the overlay", overlay.hide, hide_key, ticked=overlay.hidden),
        choice(app, "Camera feed for OBS", "camera_feed", ON_OFF, "The clean picture, and freeze-frames"),
        chroma,
        doing("Stop the overlay", app.stream.close),
    )
    return menu("Stream overlay", items, [overlay.address])
