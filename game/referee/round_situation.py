"""All that a round's view is made from, and what follows from it. Nothing here changes anything."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from game.core.events import Event
from game.core.gestures import Gesture
from game.core.observations import Coverage, Room
from game.core.phrasing import worded
from game.core.view import GM, Pairing, Result, as_one, in_order
from game.referee import round_events as events
from game.referee.round_offers import offers
from game.referee.round_phases import Aftermath, Move, Phase, Round, RoundView


@dataclass(frozen=True)
class Situation:
    round: Round
    aftermath: Aftermath
    due: tuple[Pairing, ...]
    reveal: tuple[Result, ...]
    coverage: Coverage
    own_cameras: frozenset[str]
    room: Room
    readiness: float
    choosing: frozenset[str]
    own_count: bool
    has_thrown: frozenset[str]  # those for whom somebody has thrown tonight
    has_locked: frozenset[str]  # the people who have thrown by a lock tonight
    called_off: Event | None  # why the last count was, until the next count or step

    @cached_property
    def pairings(self) -> tuple[Pairing, ...]:
        """Those that go on one count."""
        under_way = self.round.phase not in (Phase.IDLE, Phase.WAITING)
        duels = self.round.duels if under_way else self.coverage.duels
        return self.due if duels and as_one(self.due) else self.due[:duels]

    @cached_property
    def at_own_camera(self) -> tuple[str, ...]:
        """A person's one hand throws for all theirs on one side, so never against itself."""
        sides: dict[str, int] = {}
        names = (
            each.name
            for pairing in self.pairings
            for side, each in enumerate(pairing)
            if each.person in self.own_cameras and not each.locked
            if sides.setdefault(each.person, side) == side
        )
        return tuple(dict.fromkeys(names))

    @property
    def watchable(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.coverage.names, *self.at_own_camera)))

    def is_up_to(self, watched: tuple[str, ...]) -> bool:
        """Whether the next throw lacks nothing but the shapes of these hands."""
        return self.round.allows(Move.OWN_COUNT) and {*self.round.missing(self.pairings)} <= {*watched}

    @property
    def listening_to(self) -> tuple[str, ...]:
        if not (self.own_count and self.pairings and self.is_up_to(self.coverage.names)):
            return ()
        standing = self.round.for_a_rethrow(self.pairings).shapes
        return tuple(name for name in self.coverage.names if name not in standing)

    @property
    def is_called(self) -> bool:
        """The hands are out, and no camera has anything more to say."""
        now, locked = self.round, {t.name for t in in_order(self.pairings) if t.locked}
        return now.phase is Phase.READING and {*now.watched} <= {*now.calls, *locked}

    @property
    def ready_duels(self) -> int:
        """How many can be revealed. With no hand to read, the first that are locked need not wait."""
        now, pairings = self.round, self.pairings
        ready = next((n for n, pairing in enumerate(pairings) if now.missing([pairing])), len(pairings))
        together = now.calls or now.entered or as_one(pairings)
        return 0 if together and ready < len(pairings) else ready

    @cached_property
    def view(self) -> RoundView:
        now, after = self.round, self.aftermath
        unread, busy = now.phase is Phase.UNREAD, now.phase in (Phase.COUNTING, Phase.READING)
        watched = now.watched if busy else self.watchable
        known = now if unread else Round()  # until then, who has been called is as secret as their shape
        missing, guesses = known.missing(self.pairings), known.guesses(self.pairings)
        on_show = () if busy or unread or self.choosing or after.put_away else self.reveal
        wind_ups = dict(after.wind_ups) if on_show else {}
        view = RoundView(
            phase=now.phase,
            countdown=now.countdown if busy else None,
            beats=now.beats,
            pairings=self.pairings,
            watched=watched,
            waiting_for=tuple(name for name in missing if unread or name not in watched),
            listening_to=self.listening_to,
            choosing=self.choosing,
            readiness=self.readiness,
            notice=" ".join(map(worded, self._news(wind_ups))),
            remarks=" ".join(map(worded, events.remarks(after.calls))),
            by_hand=frozenset(call.name for call in after.calls),
            by_lock=after.by_lock,
            on_show=on_show,
            wind_ups=wind_ups,
            guesses=guesses,
            trouble=any(name in known.calls and name not in guesses for name in missing),
            at_own_camera=now.at_own_camera if busy else self.at_own_camera,
            room=self.room,
            own_cameras=self.own_cameras,
        )
        return replace(view, offers=offers(view, self.has_thrown, self.has_locked))

    def _news(self, wind_ups: Mapping[str, Gesture]) -> list[Event]:
        """Only the most pressing kind."""
        now = self.round
        if now.phase is Phase.UNREAD:
            return [events.shapes_missing(now, self.pairings)]
        if now.phase is not Phase.IDLE:
            return [events.StillPumping(now.pumping)] if now.pumping else []
        if self.room.seeking:
            return [events.SeatSought(self.room.seeking)]
        if self.called_off is not None:
            return [self.called_off]
        if wind_ups:
            return [events.RockRevised(*each) for each in wind_ups.items()]
        # One who has no seat and has thrown in some other way knows, and is not told again.
        new_to_it = {t.person for t in in_order(self.pairings) if t.name not in self.has_thrown} - {GM}
        seatless = tuple(name for name in self.room.seatless if name in new_to_it)
        return [events.Seatless(seatless)] if seatless else []
