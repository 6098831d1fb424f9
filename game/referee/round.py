"""One throw, from the countdown to the command that reveals it.

    COUNTING --beat--> READING --calls--> COMPLETE
        ^                 |                  ^
        '----again---- UNREAD ----entered----'

A round with no hand to read goes from COUNTING straight to COMPLETE. Nothing in a round touches the
campaign, so one that is cancelled or unread costs nothing. Locked throws stay on the table, unseen.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from game.core.gestures import Gesture
from game.core.view import Pairing, Thrower
from game.play.steps import AS_LOCKED
from game.referee.countdown import Countdown


class Phase(Enum):
    COUNTING = auto()
    READING = auto()
    UNREAD = auto()
    COMPLETE = auto()


@dataclass(frozen=True)
class Round:
    pairings: Sequence[Pairing]
    countdown: Countdown
    watched: tuple[str, ...]  # whose hands the camera has still to call
    seen: Mapping[str, Gesture] = field(default_factory=dict)

    @property
    def throwers(self) -> list[Thrower]:
        return [thrower for pairing in self.pairings for thrower in pairing]

    @property
    def missing(self) -> list[str]:
        """A side with one gesture left is never missing: its throw is a formality."""
        return [t.name for t in self.throwers if not t.locked and len(t.live) > 1 and t.name not in self.seen]

    def phase(self, now_s: float) -> Phase:
        if now_s < self.countdown.beat_s:
            return Phase.COUNTING
        if self.watched:
            return Phase.READING
        return Phase.UNREAD if self.missing else Phase.COMPLETE

    def called(self, calls: Mapping[str, Gesture | None]) -> "Round":
        read = {name: gesture for name, gesture in calls.items() if gesture}
        return replace(self, watched=(), seen={**self.seen, **read})

    def entered(self, name: str, gesture: Gesture) -> "Round":
        return replace(self, seen={**self.seen, name: gesture})

    def kept(self) -> dict[str, Gesture]:
        """What stands if the round is thrown again: both hands of an unread contest are void."""
        missing = self.missing
        whole = [
            t.name
            for a, b in self.pairings
            if a.name not in missing and b.name not in missing
            for t in (a, b)
        ]
        return {name: gesture for name, gesture in self.seen.items() if name in whole}

    def command(self) -> str:
        return "throw " + " ".join(self.seen.get(thrower.name, AS_LOCKED) for thrower in self.throwers)
