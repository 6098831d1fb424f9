"""Runs the rounds: counts, switches, calls and entered shapes, up to the throw that reveals them."""

from collections.abc import Callable
from dataclasses import replace

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.gestures import Gesture
from game.core.intents import Intent
from game.core.observations import Coverage, Landed, Observation, OwnCount, Pumping, Ready, Unread
from game.core.prose import shapes_wanted
from game.core.view import Input, Pairing, as_one, in_order
from game.play.intents import Lock, Throw
from game.referee import intents as do
from game.referee.countdown import Countdown, Pace
from game.referee.ledger import Ledger
from game.referee.phrases import say, why_unread
from game.referee.reply import Reply
from game.referee.round_phases import Move, Phase, Round, RoundView


class Rounds:
    def __init__(
        self, ledger: Ledger, submit: Callable[[Intent], Reply], announce: Callable[[Event], Reply]
    ) -> None:
        self.pace = Pace()
        self.now_s = 0.0
        self._ledger, self._submit, self._announce = ledger, submit, announce
        self._round = Round()
        self._coverage = Coverage()
        self._readiness = 0.0
        self._presses: dict[str, tuple[int, float]] = {}  # secret: how many, and the last one's time
        self._on_show: list[Landed] = []
        self._by_lock: frozenset[str] = frozenset()
        self._viewed: tuple[object, RoundView] | None = None

    @property
    def view(self) -> RoundView:
        """Surfaces ask many times in a frame, so it is made again only when what it is made from changes."""
        seen = (self._coverage, self._readiness, self._on_show, self._by_lock)
        inputs = (self._round, self._ledger.view.pairings, self.pace, *seen, *self._presses)
        if self._viewed is None or self._viewed[0] != inputs:
            self._viewed = inputs, self._new_view()
        return self._viewed[1]

    def _new_view(self) -> RoundView:
        now, unread = self._round, self._round.phase is Phase.UNREAD
        busy = now.phase in (Phase.COUNTING, Phase.READING)
        watched = now.watched if busy else self._coverage.names
        known = now if unread else Round()  # until then, who has been called is as secret as their shape
        return RoundView(
            now.phase,
            now.countdown if busy else None,
            now.beats,
            self._pairings,
            watched,
            tuple(name for name in known.missing(self._pairings) if unread or name not in watched),
            self._listening_to,
            frozenset(self._presses),
            self._readiness,
            self._notice(),
            " ".join(event.text for event in self._remarks()),
            frozenset(call.name for call in self._on_show),
            self._by_lock,
        )

    def count(self, beat_in_s: float | None = None) -> Reply:
        self._ledger.table.due_pairings()
        by_hand = any(t.input is Input.HAND and not t.locked for t in self.view.throwers)
        if self._coverage.warming_up and by_hand and beat_in_s is None and not self.view.busy:
            self._move(Move.WAIT)
            return self._announce(say("awaiting_camera"))
        self._round = (
            self._round.for_a_rethrow(self._pairings) if self._round.phase is Phase.UNREAD else self._round
        )
        watched = tuple(name for name in self._coverage.names if name not in self._round.shapes)
        return self.begin(watched, self._coverage.duels, beat_in_s)

    def begin(self, watched: tuple[str, ...], duels: int | None, beat_in_s: float | None = None) -> Reply:
        if not self._round.allows(Move.COUNT):  # a second press must not break the players' rhythm
            return self._ledger.answer(say("counting").text)
        countdown = Countdown.starting(self.now_s, self.pace, beat_in_s)
        self._move(Move.COUNT, countdown=countdown, beats=0, duels=duels, watched=watched)
        return self._announce(say("counting"))

    def cancel(self) -> Reply:
        return self._announce(say("cancelled")) if self._move(Move.END) else self._ledger.answer("")

    def press(self, name: str) -> Reply:
        plural = self._ledger.table.thrower(name).plural
        count = self._presses.get(name, (0, 0.0))[0]
        self._presses[name] = (count + 1, self.now_s)
        return self._ledger.answer("") if count else self._announce(say("choosing", name=name, plural=plural))

    def settle_switches(self, *, at_once: bool = False) -> list[Reply]:
        """Lock each switch that has rested for long enough."""
        pause_s, shapes = self.pace.switch_pause_s, list(Gesture)
        rested = [n for n, (_, at_s) in self._presses.items() if at_once or 0 < pause_s <= self.now_s - at_s]
        return [self._submit(Lock(n, shapes[(self._presses.pop(n)[0] - 1) % len(shapes)])) for n in rested]

    def enter(self, wish: do.Enter) -> Reply:
        if name := self.view.unread_on(wish.side):
            self._round = replace(self._round, entered={**self._round.entered, name: wish.gesture})
            return self._conclude()
        reveal = self._ledger.view.reveal
        if not isinstance(wish, do.Amend) or self._round.phase is Phase.UNREAD:
            raise Refusal("No hand on that side is waiting to be entered.")
        if self.view.busy:  # the reveal on show is then the round before's
            raise Refusal(
                "This throw is not revealed, so there is none to correct. Wait for it, or throw again."
            )
        if not reveal:
            raise Refusal("There is no throw to correct. Undo back to the throw, then correct it.")
        return self._submit(do.Correct(reveal[wish.duel % len(reveal)].sides[wish.side].name, wish.gesture))

    def observe(self, seen: Observation) -> None:
        match seen:
            case Coverage():
                self._coverage = seen
                if self._round.phase is Phase.WAITING and not seen.warming_up:
                    self.count()
            case Ready(progress):
                self._readiness = progress if self._is_up_to_hands else 0.0
                if self._readiness >= 1:
                    self.count()
            case Pumping(names):
                self._wait_for(names)
            case OwnCount() if names := self._listening_to:
                self._round = self._round.for_a_rethrow(self._pairings)
                self._move(Move.OWN_COUNT, countdown=None, beats=0, duels=self._coverage.duels, watched=names)
            case Landed() | Unread() if self.view.busy and seen.name in self._round.watched:
                self._round = replace(self._round, calls={**self._round.calls, seen.name: seen})
                self._conclude_if_called()

    def tick(self) -> None:
        self.settle_switches()
        while (now := self._round).phase is Phase.COUNTING and now.countdown:
            if now.beats >= now.countdown.beats_by(self.now_s):
                break
            self._round = replace(now, beats=now.beats + 1)
            if last := self._round.beats == len(now.countdown.words):
                self._move(Move.LAST_BEAT)
            self._announce(say("beat", word=now.countdown.words[now.beats], last=last))
        self._conclude_if_called()

    def follow(self, intent: Intent, before: tuple[Pairing, ...], reply: Reply) -> None:
        """A step overtakes a round, unless it is an aside, such as a tick or a lock made in time."""
        late_lock = isinstance(intent, Lock) and self._round.phase is not Phase.COUNTING
        aside = all(event.kind is Kind.ASIDE for event in reply.events) and reply.view.pairings
        if not aside or (late_lock and self._round.phase is not Phase.WAITING):
            self._move(Move.END)
        if (reply.has(Kind.REVEAL) or reply.has(Kind.MOVE)) and not isinstance(intent, do.Correct):
            thrown = self._ledger.table.thrown() if isinstance(intent, Throw) else {}
            self._by_lock = frozenset(
                t.name for pairing in before for t in pairing if t.locked and t.name in thrown
            )
            self._on_show = []
        due = {thrower.name for thrower in self.view.throwers if not thrower.locked}
        self._presses = {name: presses for name, presses in self._presses.items() if name in due}

    @property
    def _pairings(self) -> tuple[Pairing, ...]:
        under_way = self._round.phase not in (Phase.IDLE, Phase.WAITING)
        due, duels = self._ledger.view.pairings, self._round.duels if under_way else self._coverage.duels
        return due if duels and as_one(due) else due[:duels]

    @property
    def _is_up_to_hands(self) -> bool:
        """Whether the next throw lacks nothing but shapes that the camera can see."""
        missing = self._round.missing(self._pairings)
        return self._round.allows(Move.OWN_COUNT) and set(missing) <= set(self._coverage.names)

    @property
    def _listening_to(self) -> tuple[str, ...]:
        if not (self.pace.own_count and self._pairings and self._is_up_to_hands):
            return ()
        standing = self._round.for_a_rethrow(self._pairings).shapes
        return tuple(name for name in self._coverage.names if name not in standing)

    def _wait_for(self, names: tuple[str, ...]) -> None:
        """A name stays up until the call, so that the pauses of a pump do not make it flicker."""
        now = self._round
        if now.phase is Phase.READING:
            pumping = tuple(name for name in now.watched if name in (*names, *now.pumping))
            if pumping != now.pumping and self._pairings:
                self._round = replace(now, pumping=pumping)
                self._announce(say("pumping", names=pumping))

    def _notice(self) -> str:
        if self._round.phase is Phase.UNREAD:
            return self._why_unread().text
        return say("pumping", names=self._round.pumping).text if self._round.pumping else ""

    def _move(self, move: Move, **changes: object) -> bool:
        if allowed := self._round.allows(move):
            self._round, self._readiness = self._round.after(move, **changes), 0.0
        return allowed

    def _conclude_if_called(self) -> None:
        if self._round.phase is Phase.READING and self._round.calls.keys() >= set(self._round.watched):
            self._conclude()

    def _conclude(self) -> Reply:
        now, pairings = self._round, self._pairings
        if not pairings:
            self._move(Move.END)
            return self._announce(say("rehearsed"))
        ready = next((n for n, pairing in enumerate(pairings) if now.missing([pairing])), len(pairings))
        # With no hand to read, the first duels that are locked need not wait for the rest.
        if ready < (len(pairings) if now.calls or now.entered or as_one(pairings) else 1):
            self._move(Move.MISS, pumping=())
            return self._announce(self._why_unread())
        self._move(Move.END)
        locked = {thrower.name for thrower in self.view.throwers if thrower.locked}
        reply = self._submit(
            Throw(ready, {name: shape for name, shape in now.shapes.items() if name not in locked})
        )
        self._on_show = [
            call for call in now.calls.values() if isinstance(call, Landed) and call.name not in locked
        ]
        for remark in self._remarks():
            self._announce(remark)
        return reply

    def _why_unread(self) -> Event:
        now, missing = self._round, self._round.missing(self._pairings)
        reasons = {name: call.reason for name in missing if isinstance(call := now.calls.get(name), Unread)}
        contests = [self._pairings] if as_one(self._pairings) else [(each,) for each in self._pairings]
        unwatched = next((in_order(c) for c in contests if set(now.missing(c)) - reasons.keys()), [])
        give = [t.name for t in unwatched if t.name in missing and t.name not in now.calls]
        why = [
            why_unread(reason, [t for t in in_order(self._pairings) if reasons.get(t.name) is reason])
            for reason in dict.fromkeys(reasons.values())
        ]
        return say("unread", reasons=reasons, why=[*why, shapes_wanted(give)] if give else why, give=give)

    def _remarks(self) -> list[Event]:
        late = [say("late", name=c.name, late_by_s=c.late_by_s) for c in self._on_show if c.late_by_s]
        return late + [
            say("changed", name=c.name, gesture=c.changed_from) for c in self._on_show if c.changed_from
        ]
