"""The last step: everyone throws each shape once, on a real countdown, which also measures the lag."""

import re
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from calibration.practice import Practice
from calibration.profile import LAG_RANGE_S
from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.kit.menus import Ask, Do
from game.referee.countdown import Countdown
from ui.sound import Cue
from ui.window import art, canvas
from ui.window.screen import below
from ui.window.setup.step import Note, StepScreen
from ui.window.theme import Type
from ui.window.widgets import Button
from vision.core.calls import Reading, Reason

if TYPE_CHECKING:
    from ui.window.app import App

_WHY = {
    Reason.NO_HAND: "no hand was seen",
    Reason.NO_THROW: "it did not look like a throw",
    Reason.UNCLEAR: "it was unclear",
    Reason.MOVING: "the hand was still moving",
    Reason.NO_PICTURE: "the camera gave no picture",
}


class PracticeScreen(StepScreen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._countdown: Countdown | None = None
        self._beats = 0
        self._restart()

    def title(self) -> str:
        asked = self._practice.asked
        return f"4 of 4: Everyone throw {asked}" if asked else "All three shapes are read"

    def notes(self) -> list[Note]:
        practice, notes = self._practice, []
        for seat in self.profile.left_to_right():
            for shape, call in practice.calls[seat].items():
                if call.gesture is not shape:
                    why = f"it looked like {call.gesture}" if call.gesture else _WHY[call.reason]
                    notes.append(Note(f"{self.seat_name(seat)}: {shape} was not read; {why}.", bad=True))
        if read := [
            shape for shape in Gesture if all(practice.passed(seat, shape) for seat in practice.calls)
        ]:
            notes.append(Note(f"Read in every seat: {', '.join(read)}."))
        if any(note.bad for note in notes):
            notes.append(
                Note("Missed shapes come round again. A seat can also be taught its own, in step 2.")
            )
        last_word = self.app.devices.settings.count_words[-1].strip("!").lower()
        return notes or [
            Note(f"Pump a fist with the count, and throw on “{last_word}”, as you will in play.")
        ]

    def draw_choices(self, surface: Surface, area: Rect) -> None:
        """The count goes beside the picture, where it hides nobody's hand."""
        theme, asked = self.app.theme, self._practice.asked
        if asked and (self._countdown or not theme.large_text):
            word = ("Ready", *self._countdown.words)[self._beats] if self._countdown else asked.title()
            shape = art.hand_on_disc(asked, theme.px(150), theme.colours.sides[0])
            parts = [shape, canvas.text(theme, word, Type.GIANT if self._countdown else Type.TITLE)]
            area = below(
                surface, area, canvas.stack(parts, 0, canvas.CENTRE, area.width - theme.margin), theme.gap
            )
        super().draw_choices(surface, area)

    def choices(self) -> list[Button]:
        if self._countdown:
            return [Button("Stop the count", self._stop)]
        finish = Button("Finish", self.finish, "Everything is saved")
        lag = Button("Lag after the beat", self._ask_lag, f"{self.profile.lag_s * 1000:.0f} ms")
        if self._practice.asked:
            return [Button("Count down", self._count, self._practice.asked.title()), finish, lag]
        return [finish, Button("Practise again", self._restart), lag]

    def advance(self) -> None:
        supervisor, countdown = self.app.camera.supervisor, self._countdown
        if supervisor is None or countdown is None:
            return
        if (beats := countdown.beats_by(supervisor.clock_s())) > self._beats:
            self._beats = beats
            self.redraw()
            self.app.devices.play(Cue.SHOOT if beats == len(countdown.words) else Cue.BEAT)
            self.app.say(countdown.words[beats - 1])
        for reading in self.app.camera.readings:
            self._take(countdown.beat_s, reading)

    def refresh(self) -> None:
        # A help page in front of this screen may have hidden the countdown, and swallowed its reading.
        supervisor = self.app.camera.supervisor
        if self._countdown and not (supervisor and (supervisor.expecting or self.app.camera.readings)):
            self._countdown = None
        super().refresh()

    def leave(self) -> None:
        super().leave()
        self._stop()

    def _restart(self) -> None:
        self._practice = Practice(range(len(self.profile.seats)), self.profile.lag_s)
        self.focus = 0

    def _count(self) -> None:
        supervisor, settings = self.app.camera.supervisor, self.app.devices.settings
        if supervisor is None or not self.app.camera.live:
            raise Refusal(self.app.camera.message)
        self._countdown = Countdown.starting(supervisor.clock_s(), settings.beat_s, settings.count_words)
        self._beats = 0
        supervisor.expect(self._countdown.beat_s + self._practice.window_lag_s)

    def _stop(self) -> None:
        self._countdown = None
        if self.app.camera.supervisor:
            self.app.camera.supervisor.cancel()

    def _take(self, beat_s: float, reading: Reading) -> None:
        asked, self._countdown = self._practice.asked, None
        self._practice.record(beat_s, reading)
        if self._practice.is_timed:
            self.keep(replace(self.profile, lag_s=self._practice.lag_s))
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
