"""The commands that only the window can carry out. They are how a button deck runs the table."""

from typing import TYPE_CHECKING

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.words import Words
from game.kit.ruleset import Context
from game.referee.referee import Referee, Reply

if TYPE_CHECKING:
    from ui.window.app import App

_SIDES = ("left", "right")


def add_errands(app: "App") -> None:
    errands, controls = app.referee.errands, app.table.controls

    @errands.add("count", "Start the countdown.")
    def count(referee: Referee, words: Words, context: Context) -> Reply:
        words.end()
        app.conductor.start()
        return referee.answer("Get ready." * context.remote)

    @errands.add("go", "Count down, or go on.")
    def go(referee: Referee, words: Words, context: Context) -> Reply:
        words.end()
        controls.go(menus_too=not context.remote)
        return referee.answer("Going on." * context.remote)

    @errands.add("saw left|right SHAPE", "Enter what people saw, for a hand that was not read.")
    def saw(referee: Referee, words: Words, context: Context) -> Reply:
        side, shape = _SIDES.index(words.pick(_SIDES, "side")), Gesture(words.pick(Gesture, "shape"))
        words.end()
        if not (app.conductor.round and controls.correctable(side)):
            raise Refusal("No hand on that side is waiting to be entered.")
        controls.correct(side, shape)
        return referee.answer("Entered." * context.remote)
