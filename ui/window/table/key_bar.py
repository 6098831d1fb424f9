"""The keys that work now, as buttons. At large text, the menu has the everyday ones, and a result its corrections."""

from functools import partial

from game.core.gestures import Gesture
from game.core.nodes import Do, Node, Open, Run, Then, button, menu
from game.referee.intents import Cancel
from ui.window.shell.keys import CORRECT_KEYS, Key
from ui.window.shell.shell import doing
from ui.window.table.controls import Controls

_EVERYDAY = {
    Key.UNDO: "Undo",
    Key.PLAYERS: "Players",
    Key.COMMAND: "Command",
    Key.MENU: "Menu",
    Key.HELP: "Help",
}


def _button(controls: Controls, key: Key, label: str) -> Node:
    return doing(label, controls.actions[key], key=controls.app.devices.keymap.label(key))


def everyday_buttons(controls: Controls) -> list[Node]:
    buttons = [_button(controls, key, label) for key, label in _EVERYDAY.items()]
    return buttons[-2:] if controls.app.theme.large_text else buttons


def offer_buttons(controls: Controls) -> list[Node]:
    return [_button(controls, key, offer.name) for key, offer in controls.offers().items()]


def moment_buttons(controls: Controls) -> list[Node]:
    app, now = controls.app, controls.app.referee.round
    if app.leave_by_escape:
        return [doing("Leave the demo", app.leave_by_escape, key="Esc")]
    if now.busy:
        return [button("Cancel", Run(Cancel()), key="Esc")]
    offers = [] if now.under_way else offer_buttons(controls)
    if not now.pairings:
        go, offers = [offer.name for offer in offers[:1]], offers[1:]
    elif now.waiting_for and not now.under_way:
        go = ["Go on"] if controls.revealing else []
    else:
        go = ["Throw again" if now.under_way else "Count down"]
    first = [_button(controls, Key.GO, label) for label in go]
    if app.theme.large_text and not now.under_way:
        return [*first, *offers]
    mending = corrections(controls)
    several = mending and not now.under_way and len(app.referee.view.reveal) > 1
    return [*first, *offers, *mending, *([_button(controls, Key.NEXT_DUEL, "Next pair")] if several else [])]


def corrections(controls: Controls) -> list[Node]:
    return [_correction(controls, side) for side in (0, 1) if controls.correctable(side)]


def _correction(controls: Controls, side: int) -> Node:
    app, name = controls.app, controls.correctable(side)
    shapes = [
        button(shape.title(), Do(partial(controls.correct, side, shape), Then.CLOSE)) for shape in Gesture
    ]
    label = f"What {name} threw" if app.referee.round.under_way else f"Correct {('left', 'right')[side]}"
    keys = " ".join(app.devices.keymap.shape_labels(CORRECT_KEYS, side))
    return button(label, Open(lambda state: menu(f"What did {name} throw?", shapes)), key=keys)
