"""The keys that work now, as buttons. At large text, the menu has most of the everyday ones."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from game.core.gestures import Gesture
from game.core.nodes import Do, Node, Open, Role, Run, Then, button, menu, numbered
from game.referee.intents import Cancel
from ui.window.shell.keys import CORRECT_KEYS, Key
from ui.window.shell.shell import doing
from ui.window.table.controls import PUT_AWAY, Controls

_MOST_ROUND_OFFERS = 3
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
    if controls.way_on is PUT_AWAY:
        return []
    buttons = [_button(controls, key, label) for key, label in _EVERYDAY.items()]
    return buttons[-2:] if controls.app.theme.large_text else buttons


def offer_buttons(controls: Controls) -> list[Node]:
    return [_button(controls, key, offer.name) for key, offer in controls.offers().items()]


def _own_count_offer(controls: Controls) -> list[Node]:
    """Until the evening's first hands are read. After that it is in the settings, and its key still works."""
    app, now = controls.app, controls.app.referee.round
    if app.watch.has_read or app.watch.scripted or now.at_own_camera or not (now.pairings and now.watched):
        return []
    label = "Let the table count" if app.devices.settings.own_count else "We count for ourselves"
    return [_button(controls, Key.OWN_COUNT, label)]


def round_buttons(controls: Controls) -> list[Node]:
    """A guess to accept and the like. The first has a key of its own, which habit will not press."""
    offers, key = controls.app.referee.round.offers, controls.app.devices.keymap.label(Key.ACCEPT)
    others: Iterable[Node] = offers[1:]
    if len(offers) > _MOST_ROUND_OFFERS:
        others = [
            button("One at a time", Open(lambda state: menu("Which?", numbered(map(_closing, offers[1:])))))
        ]
    return [*(replace(first, key=key) for first in offers[:1]), *others]


def _closing(offer: Node) -> Node:
    return (
        replace(offer, action=replace(offer.action, then=Then.CLOSE))
        if isinstance(offer.action, Run)
        else offer
    )


def moment_buttons(controls: Controls) -> list[Node]:
    app, now, way_on = controls.app, controls.app.referee.round, controls.way_on
    if app.leave_by_escape:
        return [doing("Leave the demo", app.leave_by_escape, key="Esc")]
    if now.busy:
        return [button("Cancel", Run(Cancel()), key="Esc")]
    if way_on is PUT_AWAY:
        return [_button(controls, Key.GO, way_on.name)]
    first = [*round_buttons(controls), *([_button(controls, Key.GO, way_on.name)] if way_on else [])]
    if now.under_way:
        return [*first, *(_entry(controls, side) for side in (0, 1) if now.correctable(side))]
    offers = [
        _button(controls, key, each.name) for key, each in controls.offers().items() if each is not way_on
    ]
    return [*first, *offers, *_own_count_offer(controls), *_correction_buttons(controls)]


def _keys(controls: Controls, side: int) -> str:
    return " ".join(controls.app.devices.keymap.shape_labels(CORRECT_KEYS, side))


def _shapes(controls: Controls, side: int, duel: int) -> tuple[Node, ...]:
    def correct(shape: Gesture) -> None:
        controls.duel = duel
        controls.correct(side, shape)

    return tuple(button(shape.title(), Do(partial(correct, shape), Then.CLOSE)) for shape in Gesture)


def _entry(controls: Controls, side: int) -> Node:
    name = controls.app.referee.round.correctable(side)
    page = menu(f"What did {name} throw?", _shapes(controls, side, 0))
    return button(f"What {name} threw", Open(lambda state: page), key=_keys(controls, side))


def corrections(controls: Controls, duels: Iterable[int]) -> list[Node]:
    """Three shapes for each hand that was called in those of the pairs on show."""
    hands = {
        controls.app.referee.round.correctable(side, duel): (side, duel) for duel in duels for side in (0, 1)
    }
    return [
        Node(Role.GROUP, f"{name} threw", children=_shapes(controls, *hand))
        for name, hand in hands.items()
        if name
    ]


def _correction_buttons(controls: Controls) -> list[Node]:
    app, duels = controls.app, range(len(controls.app.referee.view.reveal))
    if not (groups := corrections(controls, duels)):
        return []
    sides = (side for side in (0, 1) if app.referee.round.correctable(side, controls.duel))
    keys = " · ".join(_keys(controls, side) for side in sides)
    page = Open(lambda state: menu("Correct a throw", groups))
    return [button("Correct", page, key="" if app.theme.large_text else keys)]
