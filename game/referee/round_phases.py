"""One throw, from the count to the reveal. Every move between its phases is in `_PHASES`.

Nothing in a round touches the campaign, so one that is cancelled or unread costs nothing. A count may start
whoever is ready: those who have neither locked nor been read by its end are asked for their shapes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from game.core.gestures import Gesture
from game.core.observations import Landed, Unread
from game.core.view import Pairing, Thrower, as_one, in_order
from game.referee.countdown import Countdown


class Phase(StrEnum):
    IDLE = auto()
    WAITING = auto()  # for the camera to start
    COUNTING = auto()
    READING = auto()  # the hands are out, and the camera has yet to call them all
    UNREAD = auto()  # someone's shape is not known


class Move(StrEnum):
    WAIT = auto()
    COUNT = auto()
    LAST_BEAT = auto()
    OWN_COUNT = auto()  # the throwers have counted for themselves
    MISS = auto()
    END = auto()  # revealed, cancelled, or overtaken by another step


_PHASES = {
    Phase.IDLE: {Move.COUNT: Phase.COUNTING, Move.WAIT: Phase.WAITING, Move.OWN_COUNT: Phase.READING},
    Phase.WAITING: {Move.COUNT: Phase.COUNTING, Move.END: Phase.IDLE},
    Phase.COUNTING: {Move.LAST_BEAT: Phase.READING, Move.END: Phase.IDLE},
    Phase.READING: {Move.MISS: Phase.UNREAD, Move.END: Phase.IDLE},
    Phase.UNREAD: {
        Move.COUNT: Phase.COUNTING,
        Move.WAIT: Phase.WAITING,
        Move.OWN_COUNT: Phase.READING,
        Move.MISS: Phase.UNREAD,
        Move.END: Phase.IDLE,
    },
}


@dataclass(frozen=True)
class Round:
    phase: Phase = Phase.IDLE
    countdown: Countdown | None = None
    beats: int = 0  # sounded so far
    duels: int | None = None  # how many of the due throws it is for, if not all. None of them in a rehearsal
    watched: tuple[str, ...] = ()  # whose hands the camera is to call
    pumping: tuple[str, ...] = ()  # who is behind the beat, and waited for
    calls: Mapping[str, Landed | Unread] = field(default_factory=dict)  # secret until the reveal
    entered: Mapping[str, Gesture] = field(default_factory=dict)

    def allows(self, move: Move) -> bool:
        return move in _PHASES[self.phase]

    def after(self, move: Move, **changes: Any) -> "Round":
        return replace(Round() if move is Move.END else self, phase=_PHASES[self.phase][move], **changes)

    @property
    def shapes(self) -> dict[str, Gesture]:
        landed = {name: call.gesture for name, call in self.calls.items() if isinstance(call, Landed)}
        return landed | dict(self.entered)

    def missing(self, pairings: Sequence[Pairing]) -> tuple[str, ...]:
        """A side with one gesture left is never missing: its throw is a formality."""
        throwers = in_order(pairings)
        return tuple(
            t.name for t in throwers if not t.locked and len(t.live) > 1 and t.name not in self.shapes
        )

    def for_a_rethrow(self, pairings: Sequence[Pairing]) -> "Round":
        """Both hands of an unread contest are void, and the others stand. Many against one is one contest."""
        if as_one(pairings):
            return replace(self, calls={}, entered={})
        whole = {thrower.name for pairing in pairings if not self.missing([pairing]) for thrower in pairing}
        calls = {name: call for name, call in self.calls.items() if name in whole and name in self.shapes}
        return replace(self, calls=calls, entered={n: g for n, g in self.entered.items() if n in whole})


@dataclass(frozen=True)
class RoundView:
    """What anyone may know of the round."""

    phase: Phase
    countdown: Countdown | None  # while it is counted or read, on the referee's clock
    beats: int
    pairings: tuple[Pairing, ...]  # the due throws that go on one count
    watched: tuple[str, ...]  # whose hands the camera looks for
    waiting_for: tuple[str, ...]  # who has yet to lock or, after the count, to be entered
    listening_to: tuple[str, ...]  # whose own count would make the next throw
    choosing: frozenset[str]  # by switch
    readiness: float  # how near the raised fists are to starting a count
    notice: str  # why a shape is not known, or who is still pumping
    # Of the throw on show:
    remarks: str  # who was late, for the GM to judge
    by_hand: frozenset[str]
    by_lock: frozenset[str]

    @property
    def busy(self) -> bool:
        return self.phase in (Phase.COUNTING, Phase.READING)

    @property
    def awaits_camera(self) -> bool:
        return self.phase is Phase.WAITING

    @property
    def under_way(self) -> bool:
        return self.busy or self.phase is Phase.UNREAD

    @property
    def throwers(self) -> list[Thrower]:
        return in_order(self.pairings)

    def unread_on(self, side: int) -> str:
        """Who is next to be entered on that side, if anyone."""
        names = (pairing[side].name for pairing in self.pairings if self.phase is Phase.UNREAD)
        return next((name for name in names if name in self.waiting_for), "")
