"""One throw, from the count to the reveal. Every move between its phases is in `_PHASES`.

Nothing in a round touches the campaign, so one that is cancelled or unread costs nothing. A count may start
whoever is ready: those who have neither locked nor been read by its end are asked for their shapes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from game.core.gestures import Gesture
from game.core.intents import Intent
from game.core.nodes import Node, Run, Then, button
from game.core.observations import Landed, Room, Unread
from game.core.view import Input, Pairing, Result, Thrower, as_one, in_order
from game.play.intents import SetInput
from game.referee.countdown import Countdown
from game.referee.intents import Count, Go, Press
from game.referee.round_intents import PutAway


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
    at_own_camera: tuple[str, ...] = ()  # those of them whose camera is a browser's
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

    def guesses(self, pairings: Sequence[Pairing]) -> dict[str, Gesture]:
        calls = (self.calls.get(name) for name in self.missing(pairings))
        return {call.name: call.guess for call in calls if isinstance(call, Unread) and call.guess}

    def for_a_rethrow(self, pairings: Sequence[Pairing]) -> "Round":
        """Both hands of an unread contest are void, and the others stand. Many against one is one contest."""
        if as_one(pairings):
            return replace(self, calls={}, entered={})
        whole = {thrower.name for pairing in pairings if not self.missing([pairing]) for thrower in pairing}
        calls = {name: call for name, call in self.calls.items() if name in whole and name in self.shapes}
        return replace(self, calls=calls, entered={n: g for n, g in self.entered.items() if n in whole})


@dataclass(frozen=True)
class Aftermath:
    """What the rounds remember of the throw on show."""

    calls: tuple[Landed, ...] = ()
    by_lock: frozenset[str] = frozenset()
    wind_ups: Mapping[str, Gesture] = field(default_factory=dict)
    put_away: bool = False


@dataclass(frozen=True)
class RoundView:
    """What anyone may know of the round, and whom each key, button and switch would serve."""

    phase: Phase
    countdown: Countdown | None  # while it is counted or read, on the referee's clock
    beats: int
    pairings: tuple[Pairing, ...]  # the due throws that go on one count
    watched: tuple[str, ...]  # whose hands a camera looks for
    waiting_for: tuple[str, ...]  # who has yet to lock or, after the count, to be entered
    listening_to: tuple[str, ...]  # whose own count would make the next throw
    choosing: frozenset[str]  # by switch
    readiness: float  # how near the raised fists are to starting a count
    notice: str  # what the round has to say: who is still pumping, or why a shape is not known
    # Of the throw on show:
    remarks: str  # who was late, for the GM to judge
    by_hand: frozenset[str]
    by_lock: frozenset[str]
    on_show: tuple[Result, ...] = ()  # the reveal, until the table goes on from it
    wind_ups: dict[str, Gesture] = field(default_factory=dict, hash=False)  # what a called rock became
    # Of the throw that is due:
    guesses: dict[str, Gesture] = field(default_factory=dict, hash=False)  # what an unread hand looked like
    trouble: bool = False  # the notice tells of a hand that was missed, and is no mere question
    at_own_camera: tuple[str, ...] = ()  # those of the watched whose camera is a browser's
    offers: tuple[Node, ...] = ()  # for the GM
    # Of the people:
    room: Room = field(default_factory=Room, hash=False)
    own_cameras: frozenset[str] = frozenset()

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
    def revealing(self) -> bool:
        return bool(self.on_show)

    @property
    def throwers(self) -> list[Thrower]:
        return in_order(self.pairings)

    @property
    def go(self) -> Node | None:
        """The button behind the one key of play, while a throw is due and not being counted."""
        if self.busy or not self.pairings:
            return None
        if self.choosing:
            return button("Lock it", Run(Go(), Then.STAY))
        if self.revealing and self.waiting_for:
            return button("Go on", Run(PutAway(), Then.STAY))
        return button("Throw again" if self.under_way else "Count down", Run(Count(), Then.STAY))

    def unread_on(self, side: int) -> str:
        """Who is next to be entered on that side, if anyone."""
        names = (pairing[side].name for pairing in self.pairings if self.phase is Phase.UNREAD)
        return next((name for name in names if name in self.waiting_for), "")

    def correctable(self, side: int, duel: int = 0) -> str:
        """Whose throw a `CorrectCall` would set, if anyone's."""
        if not self.on_show:
            return self.unread_on(side)
        shown = self.on_show[duel % len(self.on_show)].sides[side]
        return shown.name if shown.gesture and shown.name not in self.by_lock else ""

    def using(self, method: Input) -> list[Thrower]:
        """Who could choose a shape in that way now."""
        return [] if self.under_way else [thrower for thrower in self.throwers if thrower.input is method]

    def at_the_keys(self, side: int) -> Thrower | None:
        """A side's keys serve its throwers in turn, those with no other way first.

        One who has chosen the keys keeps them, so that their second thought does not throw for a neighbour.
        """

        def rank(thrower: Thrower) -> tuple[bool, ...]:
            by_keys, locked = thrower.input is Input.KEYS, thrower.locked
            other_way = thrower.name in self.watched or thrower.input not in (Input.HAND, Input.KEYS)
            return locked and not by_keys, other_way, locked, len(thrower.live) == 1, not by_keys

        people = (pairing[side] for pairing in self.pairings if pairing[side].input is not Input.COMPUTER)
        return min(people, key=rank, default=None)

    def by_switch(self, number: int) -> Intent | None:
        """What a press of that switch chooses. With nothing to choose, it goes on as the one key does.

        After a count for which no rival threw, it takes the offer of the computer.
        """
        for each in self.using(Input.SWITCH)[number : number + 1]:
            if not each.locked and len(each.live) > 1:
                return Press(each.name)
        wishes = (offer.action.intent for offer in self.offers if isinstance(offer.action, Run))
        stuck = self.phase is Phase.UNREAD and not self.guesses
        return next((wish for wish in wishes if stuck and isinstance(wish, SetInput)), None)
