"""Runs the rounds: counts, switches, calls, guesses and entered shapes, up to the throw that reveals them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from game.core import observations as seen
from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.gestures import Gesture
from game.core.intents import Intent
from game.core.phrasing import worded
from game.core.view import SIDES, Input, Pairing, in_order
from game.play.intents import Lock, Throw
from game.referee import intents as do
from game.referee import round_events as events
from game.referee import round_intents as asks
from game.referee.countdown import Countdown, Pace
from game.referee.ledger import Ledger
from game.referee.reply import Reply
from game.referee.round_phases import Aftermath, Move, Phase, Round, RoundView
from game.referee.round_seats import RoomSeats
from game.referee.round_situation import Situation

_LAST_WORD_S = 0.5  # "Shoot!" is on show for this long before anyone is asked what was thrown
_TURNS_OF_PLAY = (Kind.REVEAL, Kind.CONTEST, Kind.VERDICT, Kind.NIGHT, Kind.MOVE)


class Rounds:
    def __init__(
        self, ledger: Ledger, submit: Callable[[Intent], Reply], announce: Callable[[Event], Reply]
    ) -> None:
        self.pace = Pace()
        self.now_s = 0.0
        self.seats = RoomSeats(ledger, submit, announce)
        self._ledger, self._submit, self._announce = ledger, submit, announce
        self._round, self._after = Round(), Aftermath()
        self._coverage, self._own_cameras = seen.Coverage(), seen.OwnCameras()
        self._readiness = 0.0
        self._presses: dict[str, tuple[int, float]] = {}  # secret: how many, and the last one's time
        self._has_thrown: frozenset[str] = frozenset()
        self._has_locked: frozenset[str] = frozenset()
        self._called_off: Event | None = None
        self._to_announce: list[Event] = []  # once the step that caused them has been told
        self._known: Situation | None = None

    @property
    def view(self) -> RoundView:
        return self._situation.view

    @property
    def _situation(self) -> Situation:
        """Surfaces ask many times in a frame, so an equal one is kept, with all that it has worked out."""
        table = self._ledger.view
        fresh = Situation(
            self._round,
            self._after,
            table.pairings,
            table.reveal,
            self._coverage,
            self._own_cameras.people,
            self.seats.room,
            self._readiness,
            frozenset(self._presses),
            self.pace.own_count,
            self._has_thrown,
            self._has_locked,
            self._called_off,
        )
        if self._known is None or self._known != fresh:
            self._known = fresh
        return self._known

    def carry_out(self, wish: asks.RoundIntent) -> Reply:
        now = self.view
        match wish:
            case asks.Accept(name):
                return self._accept(name)
            case asks.AtTheSeats() | asks.SitDown() | asks.StayAway():
                return self.seats.carry_out(wish)
            case asks.PutAway():
                self._after = replace(self._after, put_away=bool(self._ledger.view.reveal))
                return self._announce(events.RevealPutAway())
            case asks.ShapeKey(side, gesture) | asks.CorrectCall(side, gesture) if self._is_asking():
                return self.enter(do.Enter(side, gesture))
            case asks.ShapeKey(side, gesture) if now.phase is not Phase.READING:
                if thrower := now.at_the_keys(side):
                    return self._submit(Lock(thrower.name, gesture))
            case asks.CorrectCall(side, gesture, duel) if not now.busy:
                if name := now.correctable(side, duel):
                    return self._submit(do.Correct(name, gesture))
                raise Refusal(_why_not_correctable(now, side, duel))
        return self._ledger.answer("")

    def count(self, beat_in_s: float | None = None) -> Reply:
        self._ledger.table.due_pairings()
        now = self.view
        in_the_room = (t for t in now.throwers if t.name not in now.at_own_camera)
        by_hand = any(t.input is Input.HAND and not t.locked for t in in_the_room)
        if self._coverage.warming_up and by_hand and beat_in_s is None and not now.busy:
            self._move(Move.WAIT)
            return self._announce(events.AwaitingCamera())
        if self._round.phase is Phase.UNREAD:
            self._round = self._round.for_a_rethrow(self._situation.pairings)
        watched = tuple(name for name in self._situation.watchable if name not in self._round.shapes)
        return self.begin(watched, self._coverage.duels, beat_in_s)

    def begin(self, watched: tuple[str, ...], duels: int | None, beat_in_s: float | None = None) -> Reply:
        if not self._round.allows(Move.COUNT):  # a second press must not break the players' rhythm
            return self._ledger.answer(worded(events.Counting()))
        countdown = Countdown.starting(self.now_s, self.pace, beat_in_s)
        own = tuple(name for name in self._situation.at_own_camera if name in watched)
        self._move(Move.COUNT, countdown=countdown, beats=0, duels=duels, watched=watched, at_own_camera=own)
        return self._announce(events.Counting())

    def cancel(self) -> Reply:
        return self._announce(events.Cancelled()) if self._move(Move.END) else self._ledger.answer("")

    def press(self, name: str) -> Reply:
        plural = self._ledger.table.thrower(name).plural
        count = self._presses.get(name, (0, 0.0))[0]
        self._presses[name] = (count + 1, self.now_s)
        return self._ledger.answer("") if count else self._announce(events.Choosing(name, plural))

    def settle_switches(self, *, at_once: bool = False) -> list[Reply]:
        """Lock each switch that has rested for long enough."""
        pause_s, shapes = self.pace.switch_pause_s, list(Gesture)
        rested = [n for n, (_, at_s) in self._presses.items() if at_once or 0 < pause_s <= self.now_s - at_s]
        return [self._submit(Lock(n, shapes[(self._presses.pop(n)[0] - 1) % len(shapes)])) for n in rested]

    def enter(self, wish: do.Enter) -> Reply:
        if self._is_asking() and (name := self.view.unread_on(wish.side)):
            return self._take({name: wish.gesture})
        reveal = self._ledger.view.reveal
        if not isinstance(wish, do.Amend) or self._round.phase is Phase.UNREAD:
            raise Refusal(f"No hand on the {SIDES[wish.side]} is waiting to be entered.")
        if self.view.busy:  # the reveal on show is then the round before's
            raise Refusal(
                "This throw is not revealed, so there is none to correct. Wait for it, or throw again."
            )
        if not reveal:
            raise Refusal("There is no throw to correct. Undo back to the throw, then correct it.")
        return self._submit(do.Correct(reveal[wish.duel % len(reveal)].sides[wish.side].name, wish.gesture))

    def observe(self, observation: seen.Observation) -> None:
        match observation:
            case seen.Coverage():
                self._coverage = observation
                if self._round.phase is Phase.WAITING and not observation.warming_up:
                    self.count()
            case seen.Room():
                self.seats.observe(observation)
            case seen.OwnCameras():
                self._own_cameras = observation
            case seen.Ready(progress):
                self._readiness = progress if self._situation.is_up_to(self._situation.watchable) else 0.0
                if self._readiness >= 1:
                    self.count()
            case seen.Pumping(names):
                self._wait_for(names)
            case seen.OwnCount() if names := self._situation.listening_to:
                self._round = replace(self._round.for_a_rethrow(self._situation.pairings), at_own_camera=())
                self._move(Move.OWN_COUNT, countdown=None, beats=0, duels=self._coverage.duels, watched=names)
            case seen.Landed(name) | seen.Unread(name) if self.view.busy and name in self._round.watched:
                self._round = replace(self._round, calls={**self._round.calls, name: observation})
                self._conclude_if_called()
            case seen.OpenedLate(name, gesture):
                self._wind_up(name, gesture)

    def tick(self) -> None:
        while self._to_announce:
            self._announce(self._to_announce.pop(0))
        self.settle_switches()
        while (now := self._round).phase is Phase.COUNTING and now.countdown:
            if now.beats >= now.countdown.beats_by(self.now_s):
                break
            self._round = replace(now, beats=now.beats + 1)
            if last := self._round.beats == len(now.countdown.words):
                self._move(Move.LAST_BEAT)
            self._announce(events.Beat(now.countdown.words[now.beats], last))
        self._conclude_if_called()
        if self._round.phase is Phase.UNREAD and not self._round.missing(self._situation.pairings):
            self._conclude()  # the computer has taken over the hand that was missing

    def follow(self, intent: Intent, before: tuple[Pairing, ...], reply: Reply) -> None:
        """After each step. A round goes on for as long as the throw that it is for is still due."""
        self._called_off = None
        why = self._overtaken(intent, before, reply)
        if why is not None and self._move(Move.END) and not reply.has(Kind.REVEAL):
            self._called_off, self._to_announce = why, [why]
        if isinstance(intent, do.Correct):
            others = {name: shape for name, shape in self._after.wind_ups.items() if name != intent.name}
            self._after = replace(self._after, wind_ups=others, put_away=False)
        elif reply.has(Kind.REVEAL) or reply.has(Kind.MOVE):
            thrown = self._ledger.table.thrown() if isinstance(intent, Throw) else {}
            locked = (t.name for t in in_order(before) if t.locked and t.name in thrown)
            self._after = Aftermath(by_lock=frozenset(locked))
            self._has_locked |= {t.person for t in in_order(before) if t.name in self._after.by_lock}
            self._has_thrown |= {t.name for t in in_order(before) if t.name in thrown}
        due = {thrower.name for thrower in self.view.throwers if not thrower.locked}
        self._presses = {name: presses for name, presses in self._presses.items() if name in due}

    def _overtaken(self, intent: Intent, before: Sequence[Pairing], reply: Reply) -> Event | None:
        """Why the round cannot go on after this step, if it cannot."""
        if isinstance(intent, Lock) and self._round.phase in (Phase.READING, Phase.UNREAD):
            return events.LockedLate(intent.name)  # they may have seen the other hands
        if any(map(reply.has, _TURNS_OF_PLAY)):
            return events.PlayMoved()
        was, now = ([(t.name, t.live) for t in in_order(due)] for due in (before, reply.view.pairings))
        return None if was == now else events.ThrowChanged()

    def _wait_for(self, names: tuple[str, ...]) -> None:
        """A name stays up until the call, so that the pauses of a pump do not make it flicker."""
        now = self._round
        if now.phase is Phase.READING:
            pumping = tuple(name for name in now.watched if name in (*names, *now.pumping))
            if pumping != now.pumping and self._situation.pairings:
                self._round = replace(now, pumping=pumping)
                self._announce(events.StillPumping(pumping))

    def _wind_up(self, name: str, gesture: Gesture) -> None:
        """Before the reveal the call is simply put right. After it, that is for the GM to say."""
        now, shown = self._round, self._ledger.table.thrown().get(name)
        if isinstance(now.calls.get(name), seen.Landed):
            landed = seen.Landed(name, gesture, changed_from=Gesture.ROCK)
            self._round = replace(now, calls={**now.calls, name: landed})
        elif self.view.revealing and name in self.view.by_hand and shown is Gesture.ROCK:
            self._after = replace(self._after, wind_ups={**self._after.wind_ups, name: gesture})
            self._announce(events.RockRevised(name, gesture))

    def _accept(self, whose: str) -> Reply:
        now = self.view
        shapes = {name: shape for name, shape in (now.guesses | now.wind_ups).items() if whose in ("", name)}
        if not shapes:
            raise Refusal("The camera has no guess to accept. Enter or correct the shape yourself.")
        if now.guesses:
            return self._take(shapes)
        return [self._submit(do.Correct(name, shape)) for name, shape in shapes.items()][-1]

    def _take(self, shapes: Mapping[str, Gesture]) -> Reply:
        self._round = replace(self._round, entered={**self._round.entered, **shapes})
        return self._conclude()

    def _move(self, move: Move, **changes: object) -> bool:
        if allowed := self._round.allows(move):
            self._round, self._readiness = self._round.after(move, **changes), 0.0
            self._called_off, self._to_announce = None, []
        return allowed

    def _is_asking(self) -> bool:
        """Whether a shape is wanted. One who is quick with it need not wait for the last word to fade."""
        if self._situation.is_called and not self._situation.ready_duels:
            self._conclude()
        return self._round.phase is Phase.UNREAD

    def _conclude_if_called(self) -> None:
        now = self._round
        just_said = now.countdown and not now.watched and self.now_s < now.countdown.beat_s + _LAST_WORD_S
        if self._situation.is_called and (self._situation.ready_duels or not just_said):
            self._conclude()

    def _conclude(self) -> Reply:
        now, pairings, ready = self._round, self._situation.pairings, self._situation.ready_duels
        if not pairings:
            self._move(Move.END)
            return self._announce(events.Rehearsed())
        if not ready:
            self._move(Move.MISS, pumping=())
            return self._announce(events.shapes_missing(now, pairings))
        self._move(Move.END)
        locked = {thrower.name for thrower in in_order(pairings) if thrower.locked}
        reply = self._submit(Throw(ready, {n: shape for n, shape in now.shapes.items() if n not in locked}))
        calls = tuple(c for c in now.calls.values() if isinstance(c, seen.Landed) and c.name not in locked)
        accepted = (seen.Landed(name, shape) for name, shape in now.entered.items() if name in now.calls)
        self._after = replace(self._after, calls=(*calls, *accepted))
        for remark in events.remarks(calls):
            self._announce(remark)
        return reply


def _why_not_correctable(now: RoundView, side: int, duel: int) -> str:
    if not now.on_show:
        return "That key corrects a throw, and none is on show."
    shown = now.on_show[duel % len(now.on_show)].sides[side]
    why = f"{shown.name} locked that throw" if shown.gesture else "That throw was skipped"
    return f"{why}, so there is no call to correct. Undo takes it back."
