"""Runs each round: it sounds the countdown, asks the camera for calls, and makes them a `throw` command."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from game.core.errors import Refusal
from game.core.events import Kind
from game.core.gestures import Gesture
from game.core.view import Input, Pairing
from game.core.wording import listed
from game.referee.countdown import Countdown
from game.referee.referee import Reply
from game.referee.round import Phase, Round
from ui.sound import Cue
from ui.window.table.call_wording import timing_remarks, why_unread
from ui.window.table.seating import Seating, seat
from vision.core.calls import Call, Picture
from vision.throws.hands_free import HandsFree

if TYPE_CHECKING:
    from ui.window.app import App

SCRIPTED_LEAD_S = 2.1  # a recording's countdown is put up this long before its beat


class Conductor:
    def __init__(self, app: "App", script: Iterable[float] = ()) -> None:
        """`script` holds the beats of a recording, in its own seconds."""
        self.round: Round | None = None
        self.phase: Phase | None = None
        self.beats = 0  # sounded so far
        self.calls: dict[str, Call] = {}  # of the round under way, or else of the throw on show
        self.were_locked: set[str] = set()  # in the throw on show; a slipped key must not "correct" them
        self.readiness = 0.0  # how near the raised fists are to starting a countdown
        self.script = sorted(script)
        self._app = app
        self.scripted = bool(self.script)
        self._hands_free = HandsFree()
        self._clock: Callable[[], float] = app.clock
        self._asked: dict[str, int] = {}  # the seats that the camera was asked to read, by name
        self._expected_s = 0.0
        self._awaits_camera = False  # a countdown was asked for while it was starting
        self._seen_pairings = app.referee.view.pairings
        self._seated_for: object = None
        self.seating = Seating((), (), {})
        self._seat()

    @property
    def busy(self) -> bool:
        return self.phase in (Phase.COUNTING, Phase.READING)

    @property
    def waiting_for(self) -> list[str]:
        """Those who must lock a throw before a countdown can start."""
        watched = self.seating.numbers if self._app.camera.live else {}
        return [
            t.name for t in self.seating.throwers if not (t.locked or len(t.live) == 1 or t.name in watched)
        ]

    @property
    def why_unread(self) -> str:
        return why_unread(self.round.missing if self.round else (), self.calls)

    @property
    def evidence(self) -> dict[str, Picture]:
        return {name: call.evidence for name, call in self.calls.items() if call.evidence}

    def start(self) -> None:
        """Count down, or raise a Refusal that says who is not ready."""
        if not self.seating.pairings:
            raise Refusal(self._app.referee.view.prompt or "No throw is due. Start a contest first.")
        if self.busy:
            return
        by_hand = {thrower.name for thrower in self.seating.throwers if thrower.input is Input.HAND}
        if not self.waiting_for:
            self._begin(None)
        elif self._app.camera.starting and by_hand.issuperset(self.waiting_for):
            self._awaits_camera = True
            self._app.tell("The countdown starts as soon as the camera is ready.")
        else:
            raise Refusal(f"Waiting for {listed(self.waiting_for)} to lock a throw.")

    def cancel(self) -> None:
        if self.round:
            if self._app.camera.supervisor:
                self._app.camera.supervisor.cancel()
            self.calls = {}
            self._end_round()

    def enter(self, name: str, gesture: Gesture) -> None:
        """What people saw, for a hand that the camera could not call."""
        if self.round:
            self.round = self.round.entered(name, gesture)
            if self.round.missing:
                self._app.hand_unread(self.why_unread)

    def hear(self, reply: Reply) -> None:
        before, self._seen_pairings = self._seen_pairings, reply.view.pairings
        if not reply.changed:
            return
        kinds = {event.kind for event in reply.events}
        if Kind.REVEAL in kinds or _contests(before) != _contests(reply.view.pairings) or not kinds:
            corrected = reply.events and reply.events[0].kind is Kind.EDIT
            self.cancel()
            self.calls = self.calls if corrected else {}
        self._seat()
        was_locked = {t.name for pairing in before for t in pairing if t.locked}
        if Kind.REVEAL in kinds and reply.events[0].kind is not Kind.EDIT:
            self.were_locked = was_locked
        people = [t for t in self.seating.throwers if t.input is not Input.COMPUTER]
        if kinds and any(t.locked and t.name not in was_locked for t in people):
            self._app.devices.play(Cue.LOCK)
            if not (self.waiting_for or self.seating.numbers):
                self._begin(None)

    def update(self, table_in_front: bool) -> None:
        supervisor = self._app.camera.supervisor
        if self.round:
            self._advance(self.round)
        if not self.busy:
            self._seat()
            if supervisor and table_in_front:
                supervisor.set_seats(self.seating.seats)
            self._start_unasked(table_in_front)

    def _seat(self) -> None:
        camera = self._app.camera
        absent = camera.supervisor is None or not (camera.picture() or self.script)
        inputs = (self._app.referee.view.pairings, None if absent else camera.profile)
        if self._seated_for != inputs:
            self._seated_for, self.seating = inputs, seat(*inputs)

    def _start_unasked(self, table_in_front: bool) -> None:
        """On a recording's beat, once the camera is ready, or when every thrower holds up a fist."""
        supervisor, numbers, self.readiness = self._app.camera.supervisor, self.seating.numbers, 0.0
        if supervisor is None:
            return
        if self.script and supervisor.clock_s() >= self.script[0] - SCRIPTED_LEAD_S:
            beat_s = self.script.pop(0)
            if numbers:
                self._begin(beat_s)
        elif self._awaits_camera and not self._app.camera.starting:
            self._awaits_camera = False
            self._app.announcer.clear()
            if table_in_front and numbers and not self.waiting_for:
                self._begin(None)
        elif (
            self.scripted
            or not (table_in_front and self._app.devices.settings.hands_free)
            or self.waiting_for
        ):
            self._hands_free.reset()
        else:
            sightings = [supervisor.sightings.get(number) for number in numbers.values()]
            self.readiness = self._hands_free.update(supervisor.clock_s(), sightings)
            if self.readiness == 1:
                self._begin(None)

    def _begin(self, beat_s: float | None) -> None:
        app, settings = self._app, self._app.devices.settings
        kept = self.round.kept() if self.round else {}
        supervisor = app.camera.supervisor if app.camera.live or beat_s is not None else None
        self._asked = {
            name: number for name, number in self.seating.numbers.items() if supervisor and name not in kept
        }
        self._clock = supervisor.clock_s if supervisor and self._asked else app.clock
        if beat_s is None:
            countdown = Countdown.starting(self._clock(), settings.beat_s, settings.count_words)
        else:
            countdown = Countdown(beat_s, min(settings.beat_s, SCRIPTED_LEAD_S / 4), settings.count_words)
        if supervisor and self._asked:
            lag_s = app.camera.profile.lag_s if beat_s is None else 0.0
            supervisor.expect(countdown.beat_s + lag_s, self._asked.values())
            self._expected_s = countdown.beat_s + lag_s
        self.round = Round(self.seating.pairings, countdown, tuple(self._asked), kept)
        self.phase, self.beats, self.readiness, self._awaits_camera = Phase.COUNTING, 0, 0.0, False
        self.calls = {name: call for name, call in self.calls.items() if name in kept}
        app.countdown_began(countdown, self._clock())

    def _advance(self, current: Round) -> None:
        now_s = self._clock()
        if (beats := current.countdown.beats_by(now_s)) > self.beats:
            self.beats = beats
            self._app.devices.play(Cue.SHOOT if beats == len(current.countdown.words) else Cue.BEAT)
            self._app.say(current.countdown.words[beats - 1])
        for reading in self._app.camera.readings:
            if current.watched and reading.beat_s == self._expected_s:
                current = self._take_calls(current, reading.calls)
        if current.watched and self._app.camera.supervisor is None:
            current = current.called({})
        phase = current.phase(now_s)
        entering, self.round, self.phase = phase is not self.phase, current, phase
        if phase is Phase.COMPLETE:
            self._reveal(current)
        elif phase is Phase.UNREAD and entering:
            self._hands_free.reset()
            self._app.hand_unread(self.why_unread)

    def _take_calls(self, current: Round, calls: Mapping[int, Call]) -> Round:
        self.calls |= {name: calls[number] for name, number in self._asked.items() if number in calls}
        return current.called({name: call.gesture for name, call in self.calls.items()})

    def _reveal(self, complete: Round) -> None:
        calls = self.calls
        self._end_round()
        if self._app.run_line(complete.command()):
            self.calls = calls
            self._app.say(timing_remarks(calls))

    def _end_round(self) -> None:
        self.round, self.phase, self.beats = None, None, 0
        self._hands_free.reset()
        self._app.round_ended()


def _contests(pairings: Iterable[Pairing]) -> list[tuple[str, tuple[Gesture, ...], bool]]:
    """What a round under way depends on. A changed sum does not stop it."""
    return [(thrower.name, thrower.live, thrower.locked) for pairing in pairings for thrower in pairing]
