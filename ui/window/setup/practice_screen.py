"""The last step: everyone throws each shape once, on a real countdown, which also measures the lag."""

import re
from dataclasses import replace
from functools import partial

from pygame import Rect, Surface

from calibration.practice import Practice
from calibration.profile import LAG_RANGE_S
from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE
from game.core.nodes import Ask, Do, Node, Role, note
from game.core.observations import Reason
from game.referee.intents import Cancel
from ui.audio.sound import Cue
from ui.window.drawing import art, canvas
from ui.window.drawing.theme import Type
from ui.window.drawing.widgets import below
from ui.window.setup.step import StepScreen
from ui.window.shell.shell import Shell, doing
from vision.core.calls import Reading

_WHY = {
    Reason.NO_HAND: "no hand was seen",
    Reason.NO_THROW: "it did not look like a throw",
    Reason.IDLE: "the hand made no throw. A seat can be set to take held shapes",
    Reason.UNCLEAR: "it was unclear",
    Reason.MOVING: "the hand was still moving",
    Reason.NO_PICTURE: "the camera gave no picture",
}


class PracticeScreen(StepScreen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._restart()

    def title(self) -> str:
        asked = self._practice.asked
        return f"4 of 4: Everyone throw {asked}" if asked else "All three shapes are read"

    def notes(self) -> list[Node]:
        practice, notes = self._practice, []
        for seat in self.profile.left_to_right():
            for shape, call in practice.calls[seat].items():
                if call.gesture is not shape:
                    why = f"it looked like {call.gesture}" if call.gesture else _WHY[call.reason]
                    notes.append(note(f"{self.seat_name(seat)}: {shape} was not read; {why}.", bad=True))
        if read := [
            shape for shape in Gesture if all(practice.passed(seat, shape) for seat in practice.calls)
        ]:
            notes.append(note(f"Read in every seat: {', '.join(read)}."))
        if any(each.role is Role.ALERT for each in notes):
            notes.append(
                note("Missed shapes come round again. A seat can also be taught its own, in step 2.")
            )
        last_word = self.app.devices.settings.pace.words[-1].strip("!").lower()
        return notes or [
            note(f"Pump a fist with the count, and throw on “{last_word}”, as you will in play.")
        ]

    def draw_choices(self, surface: Surface, area: Rect) -> None:
        """The count goes beside the picture, where it hides nobody's hand."""
        theme, asked, now = self.app.theme, self._practice.asked, self.app.referee.round
        if asked and (now.countdown or not theme.large_text):
            word = ("Ready", *now.countdown.words)[now.beats] if now.countdown else asked.title()
            shape = art.hand_on_disc(asked, theme.px(150), theme.colours.sides[0])
            parts = [shape, canvas.text(theme, word, Type.GIANT if now.countdown else Type.TITLE)]
            area = below(
                surface, area, canvas.stack(parts, 0, canvas.CENTRE, area.width - theme.margin), theme.gap
            )
        super().draw_choices(surface, area)

    def choices(self) -> list[Node]:
        if self.app.referee.round.busy:
            return [doing("Stop the count", self._stop)]
        finish = doing("Finish", self.finish, "Everything is saved")
        lag = doing("Lag after the beat", self._ask_lag, f"{self.profile.lag_s * 1000:.0f} ms")
        if self._practice.asked:
            return [doing("Count down", self._count, self._practice.asked.title()), finish, lag]
        return [finish, doing("Practise again", self._restart), lag]

    def leave(self) -> None:
        super().leave()
        self._stop()

    def _restart(self) -> None:
        self._practice = Practice(range(len(self.profile.seats)), self.profile.lag_s)
        self.focus = 0

    def _count(self) -> None:
        if not self.app.camera.live:
            raise Refusal(self.app.camera.message)
        self.app.watch.rehearse(self._practice.window_lag_s, self._take)

    def _stop(self) -> None:
        self.app.referee.submit(AT_THE_TABLE, Cancel())

    def _take(self, beat_s: float, reading: Reading) -> None:
        asked = self._practice.asked
        self._practice.record(beat_s, reading)
        if (timed := self._practice.applied_to(self.profile)) != self.profile:
            self.keep(timed)
        all_read = all(call.gesture is asked for call in reading.calls.values())
        self.app.devices.play(Cue.REVEAL if all_read else Cue.PROBLEM)
        self.refresh()
        self.app.say(self.introduction())

    def _ask_lag(self) -> None:
        question = "How many milliseconds after the beat do hands land?"
        now = f"{self.profile.lag_s * 1000:.0f}"
        self.app.perform(Ask(question, lambda typed: Do(partial(self._set_lag, typed)), now))

    def _set_lag(self, typed: str) -> None:
        number = re.fullmatch(r"([-+]?\d{1,4})\s*(ms)?", typed.replace("−", "-"), re.IGNORECASE)
        least_s, most_s = LAG_RANGE_S
        if not number or not least_s <= int(number[1]) / 1000 <= most_s:
            raise Refusal(f"Type a whole number from {least_s * 1000:.0f} to {most_s * 1000:.0f}.")
        self.keep(replace(self.profile, lag_s=int(number[1]) / 1000))
        self._practice.window_lag_s = self.profile.lag_s
