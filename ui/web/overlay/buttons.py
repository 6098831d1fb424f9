"""The few actions that a plain link may take, for button decks that can only send GET."""

from collections.abc import Callable

from game.core.gestures import Gesture
from game.core.intents import Intent
from game.core.view import SIDES
from game.referee import intents as do
from game.referee.round_intents import Accept

BUTTONS: dict[str, Intent] = {"count": do.Count(), "go": do.Go(), "undo": do.Undo(), "redo": do.Redo()}
BUTTONS["accept"] = Accept()
BUTTONS |= {f"{name}-{shape}": do.Amend(side, shape) for side, name in enumerate(SIDES) for shape in Gesture}

Hide = Callable[[bool | None], str]
HIDING: dict[str, bool | None] = {"overlay-hide": True, "overlay-show": False, "overlay-toggle": None}
NAMES = (*BUTTONS, *HIDING)
