"""The keys that work now, as buttons. At large text there is room for few, and the menu has the rest."""

from functools import partial
from typing import TYPE_CHECKING

from game.core.gestures import Gesture
from game.kit.menus import Do, Item, Menu, Then
from ui.window.keys import CORRECT_KEYS, Key
from ui.window.widgets import Button

if TYPE_CHECKING:
    from ui.window.app import App

_EVERYDAY = {
    Key.UNDO: "Undo",
    Key.PLAYERS: "Players",
    Key.COMMAND: "Command",
    Key.MENU: "Menu",
    Key.HELP: "Help",
}


def _button(app: "App", key: Key, label: str) -> Button:
    return Button(label, app.table.controls.actions[key], key=app.devices.keymap.label(key))


def everyday_buttons(app: "App") -> list[Button]:
    buttons = [_button(app, key, label) for key, label in _EVERYDAY.items()]
    return buttons[-2:] if app.theme.large_text else buttons


def offer_buttons(app: "App") -> list[Button]:
    return [_button(app, key, item.label) for key, item in app.table.controls.offers().items()]


def moment_buttons(app: "App") -> list[Button]:
    conductor, controls = app.conductor, app.table.controls
    if app.leave_by_escape:
        return [Button("Leave the demo", app.leave_by_escape, key="Esc")]
    if conductor.busy:
        return [Button("Cancel", conductor.cancel, key="Esc")]
    offers = [] if conductor.round else offer_buttons(app)
    if not conductor.seating.pairings:
        go, offers = [offer.label for offer in offers[:1]], offers[1:]
    elif conductor.waiting_for:
        go = ["Go on"] * controls.revealing
    else:
        go = ["Throw again" if conductor.round else "Count down"]
    first = [_button(app, Key.GO, label) for label in go]
    if app.theme.large_text:
        return first
    several = (
        any(map(controls.correctable, (0, 1))) and not conductor.round and len(app.referee.view.reveal) > 1
    )
    return [*first, *offers, *_corrections(app), *[_button(app, Key.NEXT_DUEL, "Next duel")] * several]


def _corrections(app: "App") -> list[Button]:
    buttons = []
    for side, place in enumerate(("left", "right")):
        if name := app.table.controls.correctable(side):
            label = f"What {name} threw" if app.conductor.round else f"Correct {place}"
            keys = " ".join(app.devices.keymap.shape_labels(CORRECT_KEYS, side))
            buttons.append(Button(label, partial(_ask_shape, app, side, name), key=keys))
    return buttons


def _ask_shape(app: "App", side: int, name: str) -> None:
    correct = app.table.controls.correct
    items = tuple(Item(shape.title(), Do(partial(correct, side, shape), Then.CLOSE)) for shape in Gesture)
    app.show(lambda state: Menu(f"What did {name} throw?", items))
