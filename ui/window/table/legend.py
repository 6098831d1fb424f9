"""Which shape is which attribute, and how it is chosen, as it is spoken."""

from game.core.gestures import Gesture
from game.core.prose import listed
from game.core.view import Input, Thrower
from ui.window.shell.keys import LOCK_KEYS
from ui.window.shell.shell import Shell
from ui.window.table.choosers import WAYS_TO_CHOOSE


def legend(app: Shell) -> str:
    """For everyone still to throw. Those with the same choices share a sentence."""
    sharing: dict[str, dict[str, None]] = {}
    for pairing in app.referee.round.pairings:
        for side, thrower in enumerate(pairing):
            if len(thrower.live) > 1 and not thrower.locked and thrower.input is not Input.COMPUTER:
                ways = WAYS_TO_CHOOSE.get(thrower.input) or app.devices.keymap.shape_labels(LOCK_KEYS, side)
                choices = "; ".join(_choice(thrower, shape, ways[shape.position]) for shape in thrower.live)
                sharing.setdefault(choices, {})[thrower.name] = None
    return " ".join(f"{listed(tuple(names))}: {choices}." for choices, names in sharing.items())


def _choice(thrower: Thrower, shape: Gesture, way: str) -> str:
    label = thrower.labels[shape.position]
    meaning = shape if label.casefold() == shape else f"{label} is {shape}"
    return f"{meaning}, {way if thrower.input in WAYS_TO_CHOOSE else f'key {way}'}"
