"""The keys that work now, as buttons. At large text, the menu has most of the everyday ones."""

from collections.abc import Iterable
from functools import partial

from game.core.gestures import Gesture
from game.core.nodes import Do, Node, Open, Role, Run, Then, button, menu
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
    if now.under_way:
        return [*first, *(_entry(controls, side) for side in (0, 1) if controls.correctable(side))]
    return [*first, *offers, *_correction_buttons(controls)]


def _keys(controls: Controls, side: int) -> str:
    return " ".join(controls.app.devices.keymap.shape_labels(CORRECT_KEYS, side))


def _shapes(controls: Controls, side: int, duel: int) -> tuple[Node, ...]:
    def correct(shape: Gesture) -> None:
        controls.duel = duel
        controls.correct(side, shape)

    return tuple(button(shape.title(), Do(partial(correct, shape), Then.CLOSE)) for shape in Gesture)


def _entry(controls: Controls, side: int) -> Node:
    name = controls.correctable(side)
    page = menu(f"What did {name} throw?", _shapes(controls, side, 0))
    return button(f"What {name} threw", Open(lambda state: page), key=_keys(controls, side))


def corrections(controls: Controls, duels: Iterable[int]) -> list[Node]:
    """Three shapes for each hand that was called in those of the pairs on show."""
    hands = {controls.correctable(side, duel): (side, duel) for duel in duels for side in (0, 1)}
    return [
        Node(Role.GROUP, f"{name} threw", children=_shapes(controls, *hand))
        for name, hand in hands.items()
        if name
    ]


def _correction_buttons(controls: Controls) -> list[Node]:
    app, duels = controls.app, range(len(controls.app.referee.view.reveal))
    if not (groups := corrections(controls, duels)):
        return []
    keys = " · ".join(_keys(controls, side) for side in (0, 1) if controls.correctable(side))
    page = Open(lambda state: menu("Correct a throw", groups))
    return [button("Correct", page, key="" if app.theme.large_text else keys)]
