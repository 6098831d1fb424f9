"""The clock that the table's motion runs by, and that times the result's sounds."""

import math

from game.core.view import View
from game.referee.round_phases import RoundView
from ui.audio.sound import Cue
from ui.window.drawing.boxes import AT_REST
from ui.window.drawing.effects import COST_S, FALL_S
from ui.window.shell.shell import Shell

_SOUND_AT_S = {"impact": 0.0, "cost": COST_S, "fall": FALL_S}


class Animation:
    """Each beat and each new result is a cue. One that is come back to, by undo or reopening, is not."""

    def __init__(self, app: Shell) -> None:
        self._app = app
        self._cue_s = -math.inf
        self._beats = 0
        self._view = app.referee.view
        self._sounds: list[tuple[float, Cue]] = []

    @property
    def age_s(self) -> float:
        return self._app.clock() - self._cue_s if self._app.devices.settings.motion else AT_REST

    def hear(self, view: View, *, revisited: bool) -> None:
        before, self._view = self._view, view
        ends = view.ending and not before.ending
        if not ends and (view.result, view.throws) == (before.result, before.throws):
            return
        self.skip()
        if ends and not revisited:
            self._cue_s, self._sounds = self._app.clock() - FALL_S, [(FALL_S, Cue.VICTORY)]
        elif view.result and not revisited:
            thrown = (view.reveal, view.throws) != (before.reveal, before.throws) and view.reveal
            starts_s = 0.0 if thrown else FALL_S  # a verdict that comes later does not replay the throw
            sounds = ((_SOUND_AT_S[each.at], Cue(each.cue)) for each in view.result.sounds)
            self._cue_s = self._app.clock() - starts_s
            self._sounds = [each for each in sounds if each[0] >= starts_s]
        self._play()

    def follow(self, now: RoundView) -> None:
        """Every frame."""
        if now.countdown and now.beats != self._beats:
            self._cue_s, self._sounds = self._app.clock(), []
        self._beats = now.beats
        self._play()

    def skip(self) -> None:
        self._cue_s, self._sounds = -math.inf, []

    def _play(self) -> None:
        while self._sounds and self._app.clock() - self._cue_s >= self._sounds[0][0] - 1e-9:
            self._app.devices.play(self._sounds.pop(0)[1])
