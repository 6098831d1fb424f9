"""The clock that the table's motion runs by, and the sounds that go with a reveal."""

import math

from game.core.view import Tone, View
from game.referee.round_phases import RoundView
from ui.audio.sound import Cue
from ui.window.drawing.boxes import AT_REST
from ui.window.drawing.effects import COST_S, FALL_S
from ui.window.shell.shell import Shell

TRIUMPHS = (Tone.GOOD, Tone.EVEN)  # when two players are matched, one of them has won


class Animation:
    """Each beat and each new reveal is a cue. A reveal that is come back to, by undo or reopening, is not."""

    def __init__(self, app: Shell) -> None:
        self.fell: frozenset[str] = frozenset()  # whom the throw on show put out
        self.fresh_scene = not app.referee.view.reveal  # nothing was played since the story moved on
        self._app = app
        self._cue_s = -math.inf
        self._beats = 0
        self._before = self._view = app.referee.view
        self._sounds: list[tuple[float, Cue]] = []

    @property
    def age_s(self) -> float:
        return self._app.clock() - self._cue_s if self._app.devices.settings.motion else AT_REST

    def follow(self, view: View, now: RoundView) -> None:
        played = view.throws != self._view.throws or (view.verdict and not self._view.verdict)
        if played or _place(view) != _place(self._view):
            self.fresh_scene = _place(view) != _place(self._view)
        if view.reveal != self._view.reveal or view.throws != self._view.throws:
            fresh, corrected = view.throws > self._view.throws, view.throws == self._view.throws
            self._before = self._view if fresh else self._before if corrected else view
            standing = {name for name, card in self._before.characters.items() if not card.out}
            self.fell = frozenset(
                name for name, card in view.characters.items() if card.out and name in standing
            )
            self.skip()
            if view.reveal and (fresh or corrected):
                self._cue_s, self._sounds = self._app.clock(), _consequences(view, bool(self.fell))
        elif now.countdown and now.beats != self._beats:
            self._cue_s, self._sounds = self._app.clock(), []
        self._view, self._beats = view, now.beats
        while self._sounds and self._app.clock() - self._cue_s >= self._sounds[0][0]:
            self._app.devices.play(self._sounds.pop(0)[1])

    def skip(self) -> None:
        self._cue_s, self._sounds = -math.inf, []


def ending(view: View) -> Tone | None:
    """The tone of a contest that has been won. The GM's ruling on an action is no such occasion."""
    cards = [view.characters[name] for side in view.on_stage for name in side if name in view.characters]
    fought = any(card.out or card.meters for card in cards)
    return view.verdict_tone if view.verdict and view.winner and fought else None


def _place(view: View) -> object:
    """Where the story has got to."""
    return view.story and (view.story.number, view.story.text)


def _consequences(view: View, anyone_fell: bool) -> list[tuple[float, Cue]]:
    """What is heard after the impact, and when."""
    cost = any(meter.lost for card in view.characters.values() for meter in card.meters)
    sounds = [(COST_S, Cue.BREAK)] if cost else []
    if view.tone is Tone.GRAVE and not cost:
        sounds = [(COST_S, Cue.MORTAL)]
    elif anyone_fell and ending(view) not in TRIUMPHS:
        sounds.append((FALL_S, Cue.DEFEAT))
    return [*sounds, (FALL_S, Cue.VICTORY)] if ending(view) in TRIUMPHS else sounds
