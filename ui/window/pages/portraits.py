"""Choosing each character's picture."""

from functools import partial

from game.core.nodes import Node, Open, Run, Then, asked, button, file_button, menu, numbered
from game.kit import pictures
from game.play.intents import SetPortrait
from game.referee.intents import LoadPortrait
from ui.window.shell.shell import Shell, doing


def everyone(app: Shell, state: object) -> Node:
    items = numbered(
        button(name, Open(partial(_one, app, name)), "A picture" if card.portrait else "A drawn face")
        for name, card in app.referee.view.characters.items()
    )
    return menu("Portraits", items, [] if items else ["Nobody is here yet. Make a character first."])


def _one(app: Shell, name: str, state: object) -> Node:
    card = app.referee.view.characters.get(name)
    from_file = asked("The picture's file", lambda words: LoadPortrait(name, words.path()))
    items = [
        file_button("Choose a file", from_file, "A photo or any picture", opens=pictures.SUFFIXES),
        doing("Take a snapshot", partial(_snapshot, app, name), "With the table's camera"),
    ]
    if card and card.portrait:
        items.append(button("Go back to a drawn face", Run(SetPortrait(name, b""), Then.STAY)))
    return menu(f"{name}'s portrait", numbered(items), card=name)


def _snapshot(app: Shell, name: str) -> None:
    from ui.window.pages.snapshot_screen import SnapshotScreen  # the set-up's screens are slow to import

    if app.camera.picture():
        app.open(SnapshotScreen(app, name))
    else:
        app.tell("There is no picture from a camera. Set one up first, or choose a file.", problem=True)
