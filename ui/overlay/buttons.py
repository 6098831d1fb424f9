"""The few actions that a plain link may take, for button decks that can only send GET."""

from functools import partial

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.words import quote
from ui.overlay.audience import Show
from ui.overlay.inbox import Wording

SIDES = ("left", "right")


def verbatim(line: str) -> Wording:
    return lambda show: line


def _correction(side: int, gesture: Gesture, show: Show) -> str:
    if show.notice:
        return f"saw {SIDES[side]} {gesture}"
    if show.countdown:  # the reveal on hand is then the round before's
        raise Refusal("This throw is not revealed, so there is none to correct. Wait for it, or throw again.")
    if not show.view.reveal:
        raise Refusal("There is no throw to correct. Undo back to the throw, then correct it.")
    return f"correct {quote(show.view.reveal[0].sides[side].name)} {gesture}"


BUTTONS: dict[str, Wording] = {verb: verbatim(verb) for verb in ("count", "go", "undo", "redo")} | {
    f"{name}-{gesture}": partial(_correction, side, gesture)
    for side, name in enumerate(SIDES)
    for gesture in Gesture
}
