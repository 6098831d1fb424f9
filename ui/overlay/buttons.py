"""The few actions that a plain link may take, for button decks that can only send GET."""

from functools import partial

from game.errors import Refusal
from game.gestures import Gesture
from game.view import View
from game.words import quote
from ui.overlay.inbox import Wording

SIDES = ("left", "right")


def verbatim(line: str) -> Wording:
    return lambda view: line


def _correction(side: int, gesture: Gesture, view: View) -> str:
    if not view.reveal:
        raise Refusal("There is no throw to correct. Undo back to the throw, then correct it.")
    return f"correct {quote(view.reveal[0].sides[side].name)} {gesture}"


BUTTONS: dict[str, Wording] = {verb: verbatim(verb) for verb in ("count", "go", "undo", "redo")} | {
    f"{name}-{gesture}": partial(_correction, side, gesture)
    for side, name in enumerate(SIDES)
    for gesture in Gesture
}
