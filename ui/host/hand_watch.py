"""Between the camera and the referee: seats become names, calls become observations, counts become beats."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from calibration.lag import LagLearner
from game.core.errors import Refusal
from game.core.events import Kind
from game.core.intents import AT_THE_TABLE
from game.core.observations import Coverage, OwnCount, Pumping, Ready
from game.referee.intents import Count, Rehearse
from game.referee.reply import Reply
from game.referee.round_events import Counting
from ui.host.called_hands import CalledHands
from ui.host.camera import Camera
from ui.host.host import Host
from ui.host.seating import Seating, seat
from ui.host.usher import Usher
from vision.capture.source import SourceKind
from vision.core.calls import Reading, RgbImage
from vision.process.supervisor import CameraSupervisor
from vision.throws.hands_free import HandsFree

SCRIPTED_LEAD_S = 2.1  # a recording's countdown is put up this long before its beat


@dataclass(frozen=True)
class _Request:
    """What the camera was asked to read."""

    supervisor: CameraSupervisor
    beat_s: float  # on its clock
    lag_s: float
    numbers: dict[str, int]
    on_reading: Callable[[float, Reading], None]


class HandWatch:
    def __init__(self, host: Host, camera: Camera, script: Iterable[float] = ()) -> None:
        """`script` holds the beats of a recording, in its own seconds."""
        self.camera, self.script = camera, sorted(script)
        self.scripted = bool(self.script)
        self.seating = Seating((), (), {})
        self.hands = CalledHands(host.referee, camera)
        self.usher = Usher(host, camera)
        self.has_read = False  # any throw, since the window opened
        self._host, self._referee = host, host.referee
        self._hands_free = HandsFree()
        self._lags = LagLearner()
        self._request: _Request | None = None
        self._last_read: tuple[float, dict[str, int]] | None = None  # its beat, and whose seats it was of
        self._seated_for: object = None
        self._camera_s = 0.0  # its clock, at the referee's last tick
        self._referee.listeners.insert(0, self._hear)  # first, so that the others find everyone seated
        self._seat()

    @property
    def evidence(self) -> dict[str, RgbImage]:
        return self.hands.evidence

    def step(self, *, attentive: bool, hands_free: bool) -> None:
        """One frame, with the host's. `attentive` means that the table is on show, and not a menu."""
        self.camera.poll()
        supervisor, before_s = self.camera.supervisor, self._camera_s
        self._camera_s = supervisor.clock_s() if supervisor else 0.0
        following = self._request and self._request.supervisor is supervisor
        self._host.step(self._camera_s - before_s if following else None)
        if self._request:
            self._take_calls(self._request)
        self._take_own_count()
        self._take_revisions()
        self.usher.step()
        self._seat()
        if supervisor and not self._referee.round.busy:
            if attentive:
                supervisor.set_seats(self.seating.seats)
            unasked = attentive and not self.scripted
            self._listen(supervisor, self._own_counters() if unasked else {})
            # Fists that are raised for the players' own count must not set off the beeps.
            self._start_unasked(supervisor, unasked and hands_free and not supervisor.listening)

    def rehearse(self, lag_s: float, on_reading: Callable[[float, Reading], None]) -> None:
        """A count for every seat, with nothing at stake. `on_reading` also gets the beat."""
        numbers = {str(number): number for number in range(len(self.camera.profile.seats))}
        self._referee.submit(AT_THE_TABLE, Rehearse(tuple(numbers)))
        self._ask(numbers, lag_s, on_reading)

    def _hear(self, reply: Reply) -> None:
        now = self._referee.round
        if self._request and not now.busy:
            self._request.supervisor.cancel()
            self._request = None
        if reply.has(Kind.ROUND) or reply.has(Kind.REVEAL):
            self._hands_free.reset()
        if reply.told(Counting) and now.pairings and (numbers := self._seats_of(now.watched)):
            if self.camera.supervisor:  # a count can start from elsewhere while another screen is up
                self.camera.supervisor.set_seats(self.seating.seats)
            lag_s = 0.0 if self.scripted else self.camera.profile.lag_s
            self._ask(numbers, lag_s, lambda _, reading: self._learn_from(reading))
        self._seat()

    def _ask(
        self, numbers: dict[str, int], lag_s: float, on_reading: Callable[[float, Reading], None]
    ) -> None:
        if (supervisor := self.camera.supervisor) and (countdown := self._referee.round.countdown):
            beat_s = self._camera_s + countdown.beat_s - self._referee.now_s
            self._request = _Request(supervisor, beat_s, lag_s, numbers, on_reading)
            supervisor.expect(beat_s + lag_s, numbers.values())

    def _take_calls(self, asked: _Request) -> None:
        reading = next(
            (each for each in self.camera.readings if each.beat_s == asked.beat_s + asked.lag_s), None
        )
        if reading or asked.supervisor is not self.camera.supervisor:
            self._request = None  # the round may go on, for hands at other cameras
            self._observe(asked.numbers, reading)
        else:
            pumping = (name for name, number in asked.numbers.items() if number in asked.supervisor.pumping)
            self._referee.observe(Pumping(tuple(pumping)))
        if reading:
            asked.on_reading(asked.beat_s, reading)

    def _listen(self, supervisor: CameraSupervisor, numbers: dict[str, int]) -> None:
        if numbers:
            supervisor.listen(sorted(set(numbers.values())))
        elif supervisor.listening:
            supervisor.cancel()

    def _take_own_count(self) -> None:
        for reading in self.camera.readings:
            if not reading.counted and (numbers := self._own_counters()):
                self._referee.observe(OwnCount())
                self._observe(numbers, reading)
                self._learn_from(reading)

    def _own_counters(self) -> dict[str, int]:
        return self._seats_of(self._referee.round.listening_to)

    def _seats_of(self, names: tuple[str, ...]) -> dict[str, int]:
        return {name: number for name, number in self.seating.numbers.items() if name in names}

    def _observe(self, numbers: dict[str, int], reading: Reading | None) -> None:
        self._last_read = (reading.beat_s, numbers) if reading else None
        for name, number in numbers.items():
            self.hands.report(name, reading.calls.get(number) if reading else None)

    def _take_revisions(self) -> None:
        beat_s, numbers = self._last_read or (None, {})
        for revision in self.camera.supervisor.revisions if self.camera.supervisor else ():
            for name, number in numbers.items():
                if (revision.beat_s, revision.seat) == (beat_s, number):
                    self.hands.revise(name, revision.call)

    def _learn_from(self, reading: Reading) -> None:
        self.has_read, camera = True, self.camera
        own_seats = [each.box for each in self.seating.seats] == [each.box for each in camera.profile.seats]
        if self.scripted or not camera.supervisor or not own_seats:
            return
        learned = self._lags.after(reading, camera.profile)
        if camera.supervisor.source.kind is SourceKind.FILE:  # a recording says nothing of this room
            camera.profile = learned
        elif learned != camera.profile:
            with suppress(Refusal):  # it holds for tonight, and is soon learned again
                camera.keep(learned)

    def _seat(self) -> None:
        camera, view, now = self.camera, self._referee.view, self._referee.round
        present = camera.supervisor and (camera.picture() or self.script)
        reads = camera.live or bool(self.script)
        inputs = (view, camera.profile if present else None, now.own_cameras, reads, camera.starting)
        if inputs != self._seated_for and not now.busy:
            profile = camera.profile.among(self.usher.party) if present else None
            self._seated_for, self.seating = inputs, seat(view.pairings, profile, now.own_cameras)
            watched = tuple(self.seating.numbers) if reads else ()
            self._referee.observe(Coverage(watched, len(self.seating.pairings), camera.starting))
            self.usher.report()

    def _start_unasked(self, supervisor: CameraSupervisor, hands_free: bool) -> None:
        """On a recording's beat, or when every thrower holds up a fist."""
        if self.script and self._camera_s >= self.script[0] - SCRIPTED_LEAD_S:
            if self.seating.numbers:
                self._referee.submit(AT_THE_TABLE, Count(self.script[0] - self._camera_s))
            del self.script[0]
        else:
            numbers = self.seating.numbers.values() if hands_free else ()
            sightings = [supervisor.sightings.get(number) for number in numbers]
            self._referee.observe(Ready(self._hands_free.update(self._camera_s, sightings)))
